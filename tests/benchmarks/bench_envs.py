"""Steps a second in the learning environments, by CPU time on one core.

An episode is one end of singles between club hands. A step is one of the agent's balls, and the
opponent's before its next. Actions are uniformly random, so every shot is played, at targets up
to 3 m from the head. The opponent plays the plainest shot at the jack. The time includes new
openings and the steps that only restart an environment, and those steps are not counted.
"""

import time

import numpy as np
from measuring import report

from jackhigh import Registry
from jackhigh.envs import GymnasiumEnv, VectorEnv

STEPS = 40
"""Long enough for every opening to be renewed."""
SINGLES = {"format": "singles"}


def vector_rate(env):
    env.reset(seed=0)
    rng, over = np.random.default_rng(0), np.zeros(env.num_envs, bool)
    began, steps = time.process_time(), 0
    for _ in range(STEPS):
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
        registry.game(sport).prepare()
        for venue in ("ideal", "club"):
            given = {"sport": sport, "settings": {**SINGLES, "venue": venue}, "registry": registry}
            for envs in (4096, 256):
                target = "20,000" if envs == 4096 else ""
                rate = vector_rate(VectorEnv(**given, num_envs=envs))
                report(f"{sport}, {venue}: VectorEnv of {envs:,}", f"{rate:,.0f}", target)
            rate = single_rate(GymnasiumEnv(**given, opponent="simple"))
            report(f"{sport}, {venue}: GymnasiumEnv against simple", f"{rate:,.0f}")


if __name__ == "__main__":
    main()
