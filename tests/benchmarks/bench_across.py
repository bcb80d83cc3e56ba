"""Deliveries a second when each has a head and a target of its own, against `batch`."""

import time

import numpy as np

from jackhigh import SIDES, Choice, Registry

TRIES, ROUNDS = 2000, 3
SKILLS = dict.fromkeys(SIDES, "international")


def seconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def compare(game, state, deliveries, rng):
    """Seconds for as many deliveries by `batch`, and by `batch_across` with nothing aimed yet."""
    intended = deliveries.intended
    dials = {k: v for k, v in intended.values.items() if k not in deliveries.launch}
    choice, rows = Choice(intended.shot, None, dials), np.zeros(TRIES, int)
    states = game.as_states(state)[rows]
    shifts = rng.normal(0, 0.2, (TRIES, 2))
    states.jack[:, :2] += shifts
    states.balls[..., :2] += shifts[:, None]
    strike = game.shot(state, choice.shot).style == "strike"
    target = game.count(state).gaps[0][0].at if strike else state.jack.at
    hand = rng.standard_normal((2, TRIES)), rng.integers(1, 2**31, TRIES)
    meant = game.aim(state, Choice(choice.shot, target, dials))
    return (
        seconds(game.batch, state, game.astray(state, meant, SKILLS["a"], *hand)),
        seconds(game.batch_across, states, choice, target + shifts, SKILLS, *hand),
    )


def main():
    registry = Registry()
    for sport in registry.sports:
        for venue in ("ideal", "club"):
            game, rng = registry.game(sport, {"venue": venue}), np.random.default_rng(0)
            game.prepare()
            work = game.sport.lab(registry).workload(game, rng)[:24]
            rounds = [[compare(game, *each, rng) for each in work] for _ in range(ROUNDS)]
            one, many = TRIES * len(work) / np.sum(rounds, axis=1).min(axis=0)
            print(f"{sport}, {venue}: {many:,.0f} across states, {one:,.0f} into one head")


if __name__ == "__main__":
    main()
