"""Pétanque into twelve bodies: our engine, two threads, the first compile, and MuJoCo."""

import math
import time

import mujoco
import numpy as np
from measuring import fastest, rate, report, report_batches, report_compiling, report_throw

from jackhigh import Choice, Registry

STEPS = (0.008, 0.004, 0.002, 0.001, 0.0005)
MUJOCO_TRIES = 3


def model(balls, step):
    """The same balls on a rigid plane, with the same sliding and rolling friction."""
    bodies = "".join(
        f'<body pos="{b.x} {b.y} {b.z}">'
        f'<freejoint/><geom size="{b.radius}" mass="{b.mass}"/></body>'
        for b in balls
    )
    return mujoco.MjModel.from_xml_string(f"""
        <mujoco>
          <option timestep="{step}"/>
          <default><geom friction="0.16" solref="{2 * step} 1"/></default>
          <worldbody>
            <geom type="plane" size="0 0 1" priority="1" condim="6" friction="0.65 0.005 0.0054"/>
            {bodies}
          </worldbody>
        </mujoco>""")


def roll_out(world, data, values, stride):
    """One delivery, until every ball has stopped or left. Returns the lowest centre seen."""
    mujoco.mj_resetData(world, data)
    line, loft = math.radians(values["angle"]), math.radians(values["loft"])
    ahead, up = np.array([math.sin(line), math.cos(line), 0]), np.array([0, 0, 1])
    data.qvel[-6:-3] = values["speed"] * (math.cos(loft) * ahead + math.sin(loft) * up)
    data.qvel[-3:] = values["backspin"] * np.cross(ahead, up)
    at, velocity, lowest = data.qpos.reshape(-1, 7), data.qvel.reshape(-1, 6), math.inf
    while data.time < 10:
        mujoco.mj_step(world, data, stride)
        lowest = min(lowest, at[:, 2].min())
        live = (np.abs(at[:, 0]) < 2) & (at[:, 1] < 15)
        if np.abs(velocity[live, :3]).max(initial=0) < 0.02:
            break
    return lowest


def stable(game, work, step):
    """Whether the ground holds: no ball's centre is ever driven below it."""
    for state, deliveries in work[:8]:
        world = model(game.in_play(state, deliveries.intended.shot), step)
        if roll_out(world, mujoco.MjData(world), deliveries[0].values, 1) < 0:
            return False
    return True


def general_engine(game, work):
    step = next((step for step in STEPS if stable(game, work, step)), STEPS[-1])
    seconds = 0.0
    for state, deliveries in work:
        world = model(game.in_play(state, deliveries.intended.shot), step)
        data, began = mujoco.MjData(world), time.perf_counter()
        for row in range(MUJOCO_TRIES):
            roll_out(world, data, deliveries[row].values, round(0.1 / step))
        seconds += time.perf_counter() - began
    return MUJOCO_TRIES * len(work) / seconds, step


def main():
    registry = Registry()
    game = registry.game("petanque")
    work = registry.sport("petanque").lab(registry).workload(game, np.random.default_rng(0))
    theirs, step = general_engine(game, work)
    report(f"pétanque in MuJoCo at {step * 1000:g} ms, deliveries a second", f"{theirs:,.0f}")
    ours = rate(game, work)
    report("pétanque, refereed deliveries a second", f"{ours:,.0f}", "5,500")
    report("  against MuJoCo", f"{ours / theirs:,.0f} x", "150 x")
    report_batches(game, work)
    state = work[0][0]
    solving = fastest(lambda: game.aim(state, Choice("demi-portee", state.jack.at)), 200)
    report("  solving a point", f"{solving * 1000:.2f} ms", "under 1 ms")
    report_compiling("petanque", {"ground": "bounce"})
    report_throw("point_or_shoot.toml", "demi-portee", "--at", "0,10")


if __name__ == "__main__":
    main()
