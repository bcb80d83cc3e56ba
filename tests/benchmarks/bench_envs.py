"""Steps a second in the learning environments, by CPU time on one core.

An episode is one end of singles between club hands. A step is one of the agent's balls, and the
opponent's before its next. Actions are uniformly random, so every shot is played, at targets up
to 3 m from the head. The opponent plays the plainest shot at the jack. After one end to warm up,
the vector form is timed for as long as it takes to renew every opening. The steps that only
restart an environment are timed, but not counted.
"""

import time

import numpy as np
from measuring import report

from jackhigh import Registry
from jackhigh.envs import GymnasiumEnv, VectorEnv
from jackhigh.envs.vector import ENDS_AN_OPENING

SIZES = ((4096, 4), (4096, 1), (256, 1))
"""Environments and openings. The first is the default."""
SINGLES = {"format": "singles"}


def vector_rate(env, balls):
    env.reset(seed=0)
    rng, over = np.random.default_rng(0), np.zeros(env.num_envs, bool)
    for ends in (1, ENDS_AN_OPENING):
        began, steps = time.process_time(), 0
        for _ in range(ends * (balls + 1)):
            steps += np.sum(~over)
            over = env.step(rng.uniform(-1, 1, env.action_space.shape))[2]
    return steps / (time.process_time() - began)


def single_rate(env, steps=100):
    env.reset(seed=0)
    env.action_space.seed(0)
    began = time.process_time()
    for _ in range(steps):
        if env.step(env.action_space.sample())[2]:
            env.reset()
    return steps / (time.process_time() - began)


def main():
    registry = Registry()
    for sport in registry.sports:
        game = registry.game(sport, SINGLES)
        game.prepare()
        for venue in ("ideal", "club"):
            given = {"sport": sport, "settings": {**SINGLES, "venue": venue}, "registry": registry}
            for envs, openings in SIZES:
                env = VectorEnv(**given, num_envs=envs, openings=openings)
                measure = f"{sport}, {venue}: VectorEnv of {envs:,}, openings={openings}"
                rate = vector_rate(env, game.balls_each)
                report(measure, f"{rate:,.0f}", "20,000" * (envs > 1000))
            rate = single_rate(GymnasiumEnv(**given, opponent="simple"))
            report(f"{sport}, {venue}: GymnasiumEnv against simple", f"{rate:,.0f}")


if __name__ == "__main__":
    main()
