"""Bowls into eight bodies: our engine, two threads, the closed form, compiling, and MuJoCo."""

import math

import numpy as np
from baseline import TRIES, Head, report_against_mujoco
from measuring import fastest, report, report_batches, report_compiling, report_throw

from jackhigh import Choice, Registry
from jackhigh_bowls.engine.bodies import HAND_SPIN
from jackhigh_bowls.lab.experiments import spiral_error
from jackhigh_bowls.shots import TURNS
from jackhigh_mechanisms.bias.table import GRIP, REST_SPEED
from jackhigh_mechanisms.contact.laws import RESIN_FRICTION


def general_head(game, state, tries):
    """The same head as spheres on a plane, with the same frictions and the mass off centre."""
    bowl, thrown = game.green.bowl, game.ball("thrown", "a", state.origin, {})
    offset = -TURNS[tries.intended.values["hand"]] * bowl.offset
    balls = [
        (
            ball.centre,
            f"""<geom size="{ball.radius}"/>
            <inertial pos="{offset * bool(ball.side)} 0 0" mass="{ball.mass}"
              diaginertia="{f"{0.4 * ball.mass * ball.radius**2} " * 3}"/>""",
        )
        for ball in (state.jack, *state.balls, thrown)
    ]
    return Head(
        balls,
        [launch(tries[row].values, bowl.radius) for row in range(TRIES)],
        ground=f"{GRIP} 0 {1.4 * bowl.radius * bowl.deceleration / 9.81}",
        friction=RESIN_FRICTION,
        # A draw may run outside the rink and come back.
        half_width=2 * game.green.half_width,
        length=game.green.length,
        rest_speed=REST_SPEED,
    )


def launch(values, radius):
    speed, line = values["speed"], math.radians(values["angle"])
    spin = -min(speed, HAND_SPIN) / radius
    attitude = math.cos(line / 2), 0, 0, -math.sin(line / 2)
    return attitude, (speed * math.sin(line), speed * math.cos(line), 0, spin, 0, 0)


def main():
    registry = Registry()
    lab = registry.sport("bowls").lab(registry)
    games = {bias: registry.game("bowls", {"bias": bias}) for bias in ("precess", "lean", "arc")}
    works = {bias: lab.workload(game, np.random.default_rng(0)) for bias, game in games.items()}
    game, work = games["precess"], works["precess"]
    heads = [general_head(game, *each) for each in work]
    ours = {f"bowls with {bias}": (games[bias], works[bias]) for bias in games}
    club = registry.game("bowls", {"venue": "club"})
    ours["bowls at the club"] = club, lab.workload(club, np.random.default_rng(0))
    report_against_mujoco("bowls", heads, ours, ("35,000", "1,000 x"))
    report_batches(game, work)
    state = work[0][0]
    solving = fastest(lambda: game.aim(state, Choice("draw", state.jack.at)), 200)
    report("  solving a draw", f"{solving * 1000:.3f} ms", "under 1 ms")
    error = max(spiral_error(game, distance) for distance in (23, 29, 35))
    report("  against the closed form", f"{error * 1000:.4f} mm", "0.01 mm")
    report_compiling("bowls", {"bias": "lean", "pace": 16})
    report_throw("last_bowl.toml", "draw", "--at", "0,28")


if __name__ == "__main__":
    main()
