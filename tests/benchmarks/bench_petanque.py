"""Pétanque into twelve bodies: our engine, two threads, the first compile, and MuJoCo."""

import math

import numpy as np
from baseline import TRIES, Head, report_against_mujoco
from measuring import fastest, report, report_batches, report_compiling, report_throw

from jackhigh import Choice, Registry


def general_head(game, state, tries):
    """The same balls on a rigid plane, with the same sliding and rolling friction."""
    balls = game.in_play(state, tries.intended.shot)
    return Head(
        [(ball.centre, f'<geom size="{ball.radius}" mass="{ball.mass}"/>') for ball in balls],
        [launch(tries[row].values) for row in range(TRIES)],
        ground="0.65 0.005 0.0054",
        friction=0.16,
        half_width=game.width / 2,
        length=game.length,
        rest_speed=0.02,
    )


def launch(values):
    line, loft = math.radians(values["angle"]), math.radians(values["loft"])
    ahead, up = np.array([math.sin(line), math.cos(line), 0]), np.array([0, 0, 1])
    velocity = values["speed"] * (math.cos(loft) * ahead + math.sin(loft) * up)
    return (1, 0, 0, 0), (*velocity, *(values["backspin"] * np.cross(ahead, up)))


def main():
    registry = Registry()
    game = registry.game("petanque")
    workload, rng = registry.sport("petanque").lab(registry).workload, np.random.default_rng
    work = workload(game, rng(0))
    heads = [general_head(game, *each) for each in work]
    club = registry.game("petanque", {"venue": "club"})
    ours = {"pétanque": (game, work), "pétanque at the club": (club, workload(club, rng(0)))}
    report_against_mujoco("pétanque", heads, ours, ("5,500", "1,000 x"))
    report_batches(game, work)
    state = work[0][0]
    solving = fastest(lambda: game.aim(state, Choice("demi-portee", state.jack.at)), 200)
    report("  solving a point", f"{solving * 1000:.2f} ms", "under 1 ms")
    report_compiling("petanque", {"ground": "bounce"})
    report_throw("point_or_shoot.toml", "demi-portee", "--at", "0,10")


if __name__ == "__main__":
    main()
