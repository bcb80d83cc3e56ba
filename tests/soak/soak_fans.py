"""Many ends from one jack, played out as arrays by `batch_across`.

An array has NaN for a dead ball, so these checks cannot tell it from one that an engine lost.
The first row can: it is played by `deliver` too, and must agree.
"""

from dataclasses import replace

import numpy as np
from soak_conditions import any_value, one_of

from jackhigh import SIDES, Choice, Game
from jackhigh.contracts import looping

OVERLAP = 0.001
"""Metres by which two balls at rest may be inside each other."""
SAME_PLACE = 0.002
ROUNDING = 1e-9
"""Contacts magnify any difference, so heads further apart than this are compared no more."""
WILD, WILDNESS = 0.1, 8.0
"""How often a hand slips, and by how many times its usual error."""
MEASURED = ("jack", "balls", "gaps", "lead", "over", "in_hand")


def faults(game, first, rows, rng, tally):
    states, shadow = game.as_states(first)[np.zeros(rows, int)], Game.as_states(game, first)
    skills = {side: float(rng.uniform(1, 10)) for side in SIDES}
    radii, scene = states.shared.radii, game.scene(first)
    while n := len(states):
        choice, targets = _choice(game, first, rng), _targets(states, rng)
        errors = rng.standard_normal((2, n)) * np.where(rng.random(n) < WILD, WILDNESS, 1)
        luck = rng.integers(1, 2**31, n)
        after = game.batch_across(states, choice, targets, skills, errors, luck)
        centres = np.concatenate([after.jack[:, None], after.balls], axis=1)
        faults = [
            *place_faults(scene, centres, radii),
            *_turn_faults(game, states, after),
            *_count_faults(game, after, radii),
        ]
        if shadow:
            hand = targets[:1], skills, errors[:, :1], luck[:1]
            shadow = _delivered(game, shadow, states[:1], choice, *hand)
            faults += _disagreements(after[:1], shadow)
            tally["balls in arrays checked against deliver"] += 1
            alike = np.allclose(after.balls[:1], shadow.balls, 0, ROUNDING, True)
            going_on = alike and _stays_alike(game) and not shadow.over[0]
            shadow = _unrounded(shadow, after) if going_on else None
        if faults:
            ball = 2 * game.balls_each - after.in_hand[0].sum()
            yield from (f"end {first.end} as arrays, ball {ball}: {fault}" for fault in faults)
            return
        ended = int(after.over.sum())
        tally.update({"ends": ended, "ends as arrays": ended, "balls in arrays": n})
        states = after[~after.over]


def _delivered(game, shadow, states, choice, targets, skills, errors, luck):
    """A launch that differs from the arrays' only by rounding is made the very same.

    When two like balls stop sliding together, a last digit decides which loose stone each meets.
    """
    state, _ = shadow.notes[0]
    meant = looping._aim(game, state, replace(choice, at=tuple(targets[0].tolist())))
    own = game.astray(state, meant, skills[state.to_play], errors, luck)[0].values
    speed, angle = np.ravel(
        states.shared.launches(states, choice, targets, skills, errors)
    ).tolist()
    if np.allclose((own["speed"], own["angle"]), (speed, angle), 0, ROUNDING):
        choice = replace(choice, controls={**choice.controls, "speed": speed, "angle": angle})
        errors = np.zeros_like(errors)
    return Game.batch_across(game, shadow, choice, targets, skills, errors, luck)


def _unrounded(shadow, states):
    """With its balls just where the first row has them. A cluster can magnify even a last digit."""
    state, columns = shadow.notes[0]

    def placed(ball, centre):
        return replace(ball, **dict(zip("xyz", centre.tolist(), strict=True)))

    balls = tuple(placed(ball, states.balls[0, columns[ball.id]]) for ball in state.balls)
    shadow.notes[0] = replace(state, jack=placed(state.jack, states.jack[0]), balls=balls), columns
    return shadow


def _stays_alike(game):
    """In arrays, pétanque keeps no new holes, and its team-mates play in the order of seats."""
    if game.sport.name != "petanque":
        return True
    return not game.living_ground and len(game.format.roles) == 1


def _choice(game, first, rng):
    thrown = [shot for shot in game.shots(first) if shot.thrown]
    shot = one_of([*thrown, *(shot for shot in thrown if shot.style == "point")], rng)
    return Choice(shot.name, None, {value.name: any_value(value, rng) for value in shot.controls})


def _targets(states, rng):
    """The jack or any live ball. The first row aims where the table of aims is exact."""
    spots = np.concatenate([states.jack[:, None], states.balls], axis=1)[..., :2]
    picks = np.where(np.isnan(spots[..., 0]), -1, rng.random(spots.shape[:2])).argmax(axis=1)
    jack = np.array(states.first.jack.at)
    # Each node of the table is slow to solve, so targets are kept to the nodes round the jack.
    targets = spots[np.arange(len(states)), picks].clip(jack - 0.7, jack + 0.7)
    targets[0] = jack
    return targets


def place_faults(scene, centres, radii):
    """For (n, m, 3) centres, in which a dead ball is all NaN."""
    dead, radii = np.isnan(centres), np.array(radii)
    if (dead != dead[..., :1]).any():
        yield "part of a ball's place is NaN"
    low, high = (*np.subtract(scene.low, 0.1), -0.25), (*np.add(scene.high, 0.1), 0.25)
    if ((centres < low) | (centres > high)).any():
        yield "a live ball is off the ground"
    somewhere = np.flatnonzero(~dead[..., 0].all(axis=0))
    i, j = somewhere[np.array(np.triu_indices(len(somewhere), 1))]
    apart = np.sqrt(sum((axis[i] - axis[j]) ** 2 for axis in np.ascontiguousarray(centres.T)))
    inside = (radii[i] + radii[j])[:, None] - apart
    if (inside > OVERLAP).any():
        yield f"two balls overlap by {1000 * np.nanmax(inside):.1f} mm"


def _turn_faults(game, before, after):
    rows, on = np.arange(len(before)), ~after.over
    if (before.in_hand - after.in_hand != np.eye(2)[before.to_play]).any():
        yield "the side to play did not use just one ball"
    appeared = np.isnan(before.balls[..., 0]) & ~np.isnan(after.balls[..., 0])
    appeared[rows, before.next_ball] = False
    if appeared.any():
        yield "a ball that was dead or in hand is in the head"
    if (on & np.isnan(after.jack[:, 0])).any():
        yield "play goes on without a jack"
    if (on & (after.in_hand[rows, after.to_play] < 1)).any():
        yield "the side to play has no ball"
    if game.sport.name == "bowls":
        wrong = after.to_play == before.to_play
    else:
        wrong = (after.lead != 0) & (after.to_play != (after.lead > 0))
    if (on & after.in_hand.all(axis=1) & wrong).any():
        yield "the wrong side is to play"


def _count_faults(game, states, radii):
    apart = np.linalg.norm(states.balls - states.jack[:, None], axis=-1) - radii[0] - radii[1:]
    if (np.isfinite(states.gaps) == np.isnan(apart)).any() or (states.gaps < apart - 1e-9).any():
        yield "a gap is missing, or is shorter than a straight line"
    by_places = game.scorer.name == "consistency"
    count_by = {"consistency": _by_places, "equal-balls": _with_equals}.get(game.scorer.name)
    counts = (count_by or _beating)(game, states.gaps, np.array(states.sides))
    if (states.lead != counts @ (1, -1))[~states.over].any():
        yield "the lead is not what the nearest balls count"
    # A cap or the target may cut what an end scores. A dead jack scores by balls in hand.
    measured, goal = states.over & ~np.isnan(states.jack[:, 0]), game.goal(states.first)
    count = counts * goal.factors @ (1, -1)
    if ((states.lead < count.clip(None, 0)) | (states.lead > count.clip(0)))[measured].any():
        yield "an end scores more than its count, or for the wrong side"
    most = min(max(game.balls_each, 10 * by_places), goal.most or np.inf, *goal.caps[:1])
    if (abs(states.lead[states.over]) > most * max(goal.factors)).any():
        yield f"an end scores more than {most}, which is the most that it may"


def _beating(game, gaps, sides):
    a, b = (gaps[:, sides == side] for side in SIDES)
    pairs = (a, b), (b, a)
    return np.transpose([(x + game.tolerance < y.min(axis=1)[:, None]).sum(1) for x, y in pairs])


def _with_equals(game, gaps, sides):
    """If neither side's best beats the other's, each ball that is as near scores."""
    beating, near = _beating(game, gaps, sides), gaps < gaps.min(axis=1)[:, None] + game.tolerance
    equal = np.transpose([near[:, sides == side].sum(axis=1) for side in SIDES])
    return np.where(beating.any(axis=1, keepdims=True), beating, equal)


def _by_places(game, gaps, sides):
    """A ball scores by how many are nearer, unless it or one of those is level with a rival."""
    own, each = gaps[:, :, None], gaps[:, None, :]
    places = gaps.argsort(axis=1).argsort(axis=1)
    level = ((own <= each) & (each <= own + game.tolerance) & (sides[:, None] != sides)).any(axis=2)
    first_level = np.where(level, gaps, np.inf).min(axis=1, keepdims=True)
    points = (4 - places).clip(0) * (gaps < first_level)
    return np.transpose([points[:, sides == side].sum(axis=1) for side in SIDES])


def _disagreements(quick, slow):
    for name in MEASURED:
        if not np.allclose(getattr(quick, name), getattr(slow, name), 0, SAME_PLACE, True):
            yield f"the arrays and deliver() disagree about {name}"
    if not slow.over[0] and quick.to_play[0] != slow.to_play[0]:
        yield "the arrays and deliver() disagree about who is to play"
