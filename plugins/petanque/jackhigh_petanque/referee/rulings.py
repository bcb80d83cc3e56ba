"""What a boule leads to: dead balls, the count, and whether the end is over."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from jackhigh import (
    SIDES,
    Bools,
    Count,
    Delivery,
    End,
    IllegalChoice,
    Ints,
    Outcome,
    Point,
    State,
    Verdict,
    distance,
    label,
)
from jackhigh.messages import filled, msg, nmsg
from jackhigh_mechanisms import Throw, Throws
from jackhigh_mechanisms.terms import SCORING
from jackhigh_petanque.lane import side_up
from jackhigh_petanque.notes import dented, dents, noted, notes, with_dents
from jackhigh_petanque.referee import opening, turns
from jackhigh_petanque.referee.scoring import GameOfEnds, finish
from jackhigh_petanque.shots import TIR

NEAREST_JACK, FURTHEST_JACK = 3.0, 20.0
WITHIN_REACH = 0.3
"""How near to a hole a player must point, to fill it."""
NUDGE = 0.001
"""A jack that moves less than this gets no mention."""
CARREAU = 0.5
"""A carreau stays within this of its victim's place, and sends it at least twice as far."""
CARREAU_RULE = "Art. 16"
"""Of the verdicts that cite it, only a carreau has a banner."""


def played(game: GameOfEnds, state: State, delivery: Delivery) -> Outcome:
    throw, side = game.throw(state, delivery), side_up(state)
    unfilled = noted(throw.head, filled=False) if "filled" in notes(state) else throw.head
    head = turns.spent(dented(unfilled, throw.dent), side)
    verdicts = [
        *_boule_verdicts(game, throw),
        *_jack_verdicts(head, throw, "Art. 9" in throw.cited),
    ]
    if head.jack is None:
        outcome = finish(game, state, head, *_dead_jack(head))
    else:
        count = game.scorer.count(game, head, throw.events)
        if delivery.shot == TIR.name and _carreau(throw):
            text = msg(
                "Carreau: {side:'s} boule stays in the place of the one it shot", side=label(side)
            )
            verdicts.append(Verdict(CARREAU_RULE, text, msg("Carreau!")))
        outcome = counted(game, state, head, count)
    return replace(outcome, verdicts=(*verdicts, *outcome.verdicts), events=throw.events)


def judge(game: GameOfEnds, state: State, throws: Throws) -> dict[str, Bools]:
    lost = _lose_jacks(game, state, throws)
    marks, jacks = throws.before[:, 0], throws.after[:, 0]
    moved = np.hypot(jacks[:, 0] - marks[:, 0], jacks[:, 1] - marks[:, 1]) > NUDGE
    out = np.isnan(throws.after[:, 1:, 0]) & ~np.isnan(throws.before[:, 1:, 0])
    return {
        "Art. 9": lost,
        "Art. 12": moved & ~lost,
        "Art. 14": np.isnan(jacks[:, 0]),
        "Art. 19": np.asarray(out.any(axis=1)),
    }


def tally(
    game: GameOfEnds, state: State, lead: Ints, dead: Bools, a: Ints, b: Ints
) -> tuple[Ints, Bools]:
    """The leads in many heads, and which ends are over, with `a` and `b` boules still in hand."""
    lead = np.where(dead, np.where(a * b, 0, a - b), lead)
    over = _end_is_over(game, state, lead, dead, a, b)
    most_a, most_b = (game.most(state, side) for side in SIDES)
    return np.where(over, np.minimum(np.maximum(lead, -most_b), most_a), lead), over


def _end_is_over(game: GameOfEnds, state: State, lead: Any, dead: Any, a: Any, b: Any) -> Any:
    """The jack is dead, all is played, or a team has won and the other has no boule left.

    It takes the numbers of one head, or arrays of them.
    """
    to_a, to_b = game.needs(state, "a"), game.needs(state, "b")
    return dead | (a + b == 0) | ((lead >= to_a) & (b == 0)) | ((lead <= -to_b) & (a == 0))


def fill_hole(state: State, at: Point) -> Outcome:
    """Art. 10: the hole nearest to a spot is smoothed over."""
    holes = dents(state)
    hole = min(holes, key=lambda hole: math.dist(hole[:2], at))
    if math.dist(hole[:2], at) > WITHIN_REACH:
        text = msg("there is no hole within {reach} of that spot", reach=distance(WITHIN_REACH))
        raise IllegalChoice(text)
    holes.remove(hole)
    after = noted(with_dents(state, holes), filled=True)
    verdict = Verdict("Art. 10", msg("One hole is filled for {side}", side=label(side_up(state))))
    return Outcome(state=after, head=after, verdicts=(verdict,))


def _lose_jacks(game: GameOfEnds, state: State, throws: Throws) -> Bools:
    """Art. 9: take each dead jack off, or in a decider back to its mark. Says which were dead."""
    (x, y), centres = state.origin, throws.after
    length = np.hypot(centres[:, 0, 0] - x, centres[:, 0, 1] - y) - opening.CENTRES
    lost: Bools = ~((length >= NEAREST_JACK) & (length <= FURTHEST_JACK))
    centres[lost, 0] = np.nan
    if game.deciding(state):
        # If a boule covers the mark, the jack takes the first room on the way to mid-length.
        marks = throws.before[:, 0, :2]
        back = state.origin - marks
        long = np.linalg.norm(back, axis=1, keepdims=True) - opening.CENTRES > game.shortest
        throws.put_jack(lost, marks, np.where(long, back, -back))
    return lost


def _boule_verdicts(game: GameOfEnds, throw: Throw) -> Iterator[Verdict]:
    for before in throw.balls:
        after = throw.resting.get(before.id)
        if before.side is None or after == before:
            continue
        if after is None:
            text = msg("{side:'s} boule is dead: it went wholly over the line")
            yield Verdict("Art. 19", filled(text, side=label(before.side)))
        elif game.overhang(after) > -after.radius:
            text = msg("{side:'s} boule is on the line, and so still live")
            yield Verdict("Art. 18", filled(text, side=label(before.side)))


def _jack_verdicts(head: State, throw: Throw, lost: bool) -> Iterator[Verdict]:
    marked, jack = throw.balls[0], throw.resting.get("jack")
    if lost:
        if jack is None:
            text = msg("The jack is dead: it went wholly over the line")
        elif opening.jack_length(head.origin, jack.at) < NEAREST_JACK:
            text = msg("The jack is dead: it is under {limit:g m} from the circle", limit=3)
        else:
            text = msg("The jack is dead: it is over {limit:g m} from the circle", limit=20)
        yield Verdict("Art. 9", text)
        if head.jack:
            yield Verdict(
                "Art. 5", msg("In a decider the jack goes back on its mark"), msg("Jack replaced")
            )
    elif jack and (moved := math.dist(marked.at, jack.at)) > NUDGE:
        text = msg("The jack moved {moved}, and is good where it lies", moved=distance(moved))
        yield Verdict("Art. 12", text)


def _carreau(throw: Throw) -> bool:
    """Only a name for what the physics did."""
    shooter, before = throw.balls[-1], {ball.id: ball for ball in throw.balls}
    first = next((event for event in throw.events if event.kind == "contact"), None)
    if first is None or shooter.id not in throw.resting:
        return False
    victim = next(before[id] for id in first.balls if id != shooter.id)
    sent = throw.resting.get(victim.id)
    return (
        victim.side not in (None, shooter.side)
        and math.dist(throw.resting[shooter.id].at, victim.at) < CARREAU
        and (sent is None or math.dist(sent.at, victim.at) > 2 * CARREAU)
    )


def _dead_jack(head: State) -> tuple[End, Verdict]:
    """Art. 14: only the boules in hand matter."""
    armed = [side for side in SIDES if head.in_hand[side]]
    if len(armed) != 1:
        text = (
            msg("The end is void, as both teams have boules left")
            if armed
            else msg("The end is void, as neither team has boules left")
        )
        return End("dead"), Verdict("Art. 14", text, msg("Dead end"))
    side, points = armed[0], head.in_hand[armed[0]]
    text = nmsg(
        "{n} point to {side}: one for each boule in hand, as the other team has none",
        "{n} points to {side}: one for each boule in hand, as the other team has none",
        points,
        side=label(side),
    )
    return End("scored", side, points), Verdict("Art. 14", text)


def counted(game: GameOfEnds, before: State, head: State, count: Count) -> Outcome:
    """Play on from a head with a live jack, or count it if the end is over."""
    holder, (a, b) = count.holder, (head.in_hand[side] for side in SIDES)
    if not _end_is_over(game, head, count.lead, False, a, b):
        was_held = holder is None and game.count(before).holder is not None
        side, reason = turns.next_side(head, count, side_up(before), was_held)
        after = turns.turn_of(game, head, side, reason, count)
        return Outcome(state=after, head=after, verdicts=count.verdicts)
    if count.other_points:
        text = msg("End over: {count}", count=count.verdicts[0].text)
        return finish(game, before, head, End.of(count.score), Verdict(SCORING, text))
    if holder is None:
        text = (
            msg("The end is void: the best boules are level")
            if head.balls
            else msg("The end is void: no boule is in play")
        )
        return finish(game, before, head, End("tied"), Verdict("Art. 29", text, msg("Void end")))
    text = nmsg(
        "End over: {n} point to {side}",
        "End over: {n} points to {side}",
        count.points,
        side=label(holder),
    )
    verdict = Verdict("Art. 29", text)
    return finish(game, before, head, End("scored", holder, count.points), verdict)
