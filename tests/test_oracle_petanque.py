"""The engine against the fixed-step oracle. `pytest -s` prints the agreement."""

import math
from dataclasses import replace

import numpy as np
import oracle_petanque as oracle
import pytest

from jackhigh import Choice, position

ENDS, STEP = 200, 5e-5


@pytest.fixture(scope="module")
def ends(registry):
    """Singles ends of varied shots by a county hand: each (state, delivery, outcome) in turn."""
    rng, played = np.random.default_rng(0), []
    for _ in range(ENDS):
        jack = [rng.uniform(-1, 1), rng.uniform(7.3, 11.2)]
        game, state = position({"sport": "petanque", "jack": jack}, registry)
        throws = []
        while not (throws and throws[-1][2].end):
            thrown = [c.choice for c in game.candidates(state) if c.choice.at]
            meant = game.aim(state, thrown[rng.integers(len(thrown))])
            delivery = replace(game.scatter(state, meant, "county", rng, 1)[0], luck=0)
            outcome = game.deliver(state, delivery, rng)
            throws.append((state, delivery, outcome, game.throw(state, delivery).centres))
            state = outcome.state
        played.append(throws)
    return played


def again(state, delivery, step=STEP, **physics):
    boules = [ball.centre for ball in state.balls]
    return oracle.throw(
        state.jack.centre, boules, state.origin, delivery.shot, delivery.values, step, **physics
    )


def worst_miss(ours, theirs):
    """The furthest that a ball is from its twin; infinite if only one of the two is dead."""
    if (np.isnan(ours) != np.isnan(theirs)).any():
        return math.inf
    return np.nan_to_num(np.linalg.norm(ours - theirs, axis=1)).max()


def test_each_delivery_rests_where_the_oracle_says(ends):
    misses = {False: [], True: []}
    for state, delivery, outcome, centres in (throw for end in ends for throw in end):
        touched = any(event.kind == "contact" for event in outcome.events)
        misses[touched].append(worst_miss(centres, again(state, delivery)))
    free, touching = np.array(misses[False]), np.array(misses[True])
    for name, found in (("without contact", free), ("with contact", touching)):
        print(
            f"\n{len(found)} deliveries {name}: median {np.median(found) * 1000:.1f} mm, "
            f"{np.mean(found < 0.01):.1%} within 1 cm, {np.mean(found < 0.05):.1%} within 5 cm"
        )
    assert len(touching) > 150
    assert np.mean(free < 0.01) > 0.97
    assert np.median(touching) < 0.01
    assert np.mean(touching < 0.05) > 0.85


def test_whole_ends_score_the_same(ends):
    """The oracle keeps its own head, so a difference grows from boule to boule."""
    same = []
    for throws in ends:
        jack, boules, sides = throws[0][0].jack.centre, [], []
        in_hand = {"a": 3, "b": 3}
        for state, delivery, *_ in throws:
            jack, *boules = oracle.throw(
                jack, boules, state.origin, delivery.shot, delivery.values, STEP
            )
            sides.append(state.to_play)
            in_hand[state.to_play] -= 1
            if np.isnan(jack[0]):
                break
        end = throws[-1][2].end
        same.append(
            oracle.score(jack, boules, sides, in_hand)
            == end.points * (1 if end.side == "a" else -1)
        )
    print(f"\n{sum(same)} of {len(same)} ends score the same")
    assert np.mean(same) >= 0.95


def test_control_a_three_percent_error_in_rolling_is_caught(ends):
    firsts = [end[0] for end in ends[:40]]
    misses = [worst_miss(c, again(s, d, rolling=oracle.ROLLING * 1.03)) for s, d, _, c in firsts]
    assert np.mean(np.array(misses) < 0.01) < 0.2


def test_the_oracle_converges_at_first_order(registry):
    game, state = position({"sport": "petanque", "jack": [1.9, 9]}, registry)
    throws = [game.aim(state, Choice("demi-portee", (0, y))) for y in np.linspace(7, 11, 12)]
    stops = {
        dt: np.array([again(state, d, dt)[-1, 1] for d in throws])
        for dt in (16e-4, 4e-4, 1e-4, 5e-6)
    }
    finest = stops.pop(5e-6)
    errors = [np.abs(found - finest).mean() for found in stops.values()]
    orders = -np.diff(np.log(errors)) / math.log(4)
    print(f"\norders {orders.round(2)}")
    assert orders == pytest.approx([1, 1], abs=0.25)
