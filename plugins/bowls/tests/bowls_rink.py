"""Ways for the tests to set a head and play into it."""

from dataclasses import replace

import numpy as np

from jackhigh import Choice, Delivery, Registry, position

REGISTRY = Registry()


def rng(seed=0):
    return np.random.default_rng(seed)


def bowls(**settings):
    return REGISTRY.game("bowls", settings)


def bowl(side, x, y, **traits):
    return {"side": side, "at": [x, y], **traits}


def head(jack=(0.0, 28.0), *balls, settings=None, **fields):
    given = {"sport": "bowls", "jack": list(jack), "ball": list(balls), **fields}
    return position(given, REGISTRY, settings or {})


def play(game, state, shot, at=None, **controls):
    """One action by a perfect hand."""
    choice = game.checked(state, Choice(shot, at, controls))
    if game.shot(state, shot).thrown:
        return game.deliver(state, game.aim(state, choice), rng())
    return game.decide(state, choice, rng())


def launch(speed, angle, hand="forehand"):
    return Delivery("draw", {"hand": hand, "speed": speed, "angle": angle})


def first_where(game, state, choice, happened, skill="international"):
    """The outcome of the first scattered try whose events are the ones that a case describes."""
    tries = game.scatter(state, game.aim(state, choice), skill, rng(), 3000)
    for index in range(len(tries)):
        outcome = game.deliver(state, tries[index], rng())
        if happened([(event.kind, *event.balls) for event in outcome.events]):
            return outcome
    raise AssertionError("no try gave those events")


def in_order(events, *wanted):
    remaining = iter(events)
    return all(event in remaining for event in wanted)


def rules(outcome):
    return [verdict.rule for verdict in outcome.verdicts]


def lying(outcome):
    return {ball.id: ball for ball in outcome.head.balls}


def opened(game, starter="a"):
    """A new game at the first placing of the mat."""
    state = game.start(rng())
    return play(game, state, "take-mat" if state.to_play == starter else "give-mat").state


def win_end(game, state, side, shots=1):
    """Finish the present end with this many shots to a side, or tied if it is None."""
    if state.phase == "toss":
        state = play(game, state, "take-mat").state
    balls = [game.ball(f"x{n}", side, (0.2 * n + 0.2, 30.0), {}) for n in range(shots) if side]
    jack, none = game.ball("jack", None, (0.0, 30.0), {}), {"a": 0, "b": 0}
    finished = replace(state, jack=jack, balls=tuple(balls), in_hand=none, phase="measure")
    return play(game, finished, "measure")


def win_ends(game, state, *ends):
    """Each end as "a2" for two shots to side a, or "-" for a tie. Gives the last outcome."""
    for end in ends:
        outcome = win_end(game, state, *((None,) if end == "-" else (end[0], int(end[1:]))))
        state = outcome.state
    return outcome
