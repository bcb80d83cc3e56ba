"""What a boule leads to: dead balls, the count, and whether the end is over."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from jackhigh import (
    SIDES,
    Ball,
    Bools,
    Count,
    Deliveries,
    Delivery,
    End,
    Floats,
    Heads,
    IllegalChoice,
    Ints,
    Outcome,
    Point,
    Side,
    State,
    Verdict,
    distance,
    label,
    other,
)
from jackhigh_petanque.lane import side_up
from jackhigh_petanque.referee import opening, turns
from jackhigh_petanque.referee.notes import dents, noted, notes, with_dents
from jackhigh_petanque.referee.scoring import finish
from jackhigh_petanque.shots import TIR
from jackhigh_petanque.simulator import Run

if TYPE_CHECKING:
    from jackhigh_petanque.game import PetanqueGame

NEAREST_JACK, FURTHEST_JACK = 3.0, 20.0
WITHIN_REACH = 0.3
"""How near to a hole a player must point, to fill it."""
NUDGE = 0.001
"""A jack that moves less than this gets no mention."""
CARREAU = 0.5
"""A carreau stays within this of its victim's place, and sends it at least twice as far."""


def played(game: "PetanqueGame", state: State, delivery: Delivery) -> Outcome:
    throw, side = game.throw(state, delivery), side_up(state)
    marked, *boules = throw.balls
    centres = throw.centres[None].copy()
    lost = lose_jacks(game, state, throw.balls, np.array(marked.centre), centres)[0]
    x, y, z = centres[0, 0].tolist()
    marked_ground = throw.dented(noted(state, filled=False) if "filled" in notes(state) else state)
    head = replace(
        turns.spent(marked_ground, side),
        jack=None if math.isnan(x) else replace(marked, x=x, y=y, z=z),
        balls=tuple(throw.resting[b.id] for b in boules if b.id in throw.resting),
    )
    verdicts = [*_boule_verdicts(game, throw), *_jack_verdicts(head, throw, lost)]
    if head.jack is None:
        outcome = finish(game, state, head, *_dead_jack(head))
    else:
        count = game.scorer.count(game, head, throw.events)
        if delivery.shot == TIR.name and _carreau(throw):
            text = f"Carreau: {label(side)}'s boule stays in the place of the one it shot"
            verdicts.append(Verdict("Art. 16", text, "Carreau!"))
        outcome = counted(game, state, head, count)
    return replace(outcome, verdicts=(*verdicts, *outcome.verdicts), events=throw.events)


def played_many(game: "PetanqueGame", state: State, deliveries: Deliveries) -> Heads:
    """The rulings of `played`, as arrays."""
    balls, side = game.in_play(state, deliveries.intended.shot), side_up(state)
    values = {**deliveries.intended.values, **deliveries.launch}
    centres, contacts = game.simulator.throw_many(balls, values, deliveries.luck, game.lie(state))
    lost = lose_jacks(game, state, balls, np.array(balls[0].centre), centres)
    jack, boules = centres[:, 0], centres[:, 1:]
    dead, out = np.isnan(jack[:, 0]), np.isnan(boules[..., 0])
    sides, radii = tuple(b.side for b in balls[1:]), np.array([b.radius for b in balls[1:]])
    gaps = game.scorer.gaps(game, jack, balls[0].radius, boules, radii)
    gaps = np.where(out | dead[:, None], np.inf, gaps)
    a, b = (state.in_hand[s] - (s == side) for s in SIDES)
    lead, over = counts(game, state, game.scorer.lead(game, gaps, sides), dead, a, b)
    moved = np.hypot(jack[:, 0] - balls[0].x, jack[:, 1] - balls[0].y) > NUDGE
    return Heads(
        sides=sides,
        jack=jack,
        balls=boules,
        gaps=gaps,
        lead=lead,
        over=over,
        contacts=contacts,
        rulings={
            "Art. 9": lost,
            "Art. 12": moved & ~lost,
            "Art. 14": dead,
            "Art. 19": np.asarray(out.any(1)),
        },
    )


def counts(
    game: "PetanqueGame", state: State, lead: Ints, dead: Bools, a: Ints | int, b: Ints | int
) -> tuple[Ints, Bools]:
    """The leads in many heads, and which ends are over, with `a` and `b` boules still in hand."""
    lead = np.where(dead, np.where(a * b, 0, a - b), lead)
    to_a, to_b = (game.needs(state, side) for side in SIDES)
    over = dead | (a + b == 0) | ((lead >= to_a) & (b == 0)) | ((lead <= -to_b) & (a == 0))
    most_a, most_b = (game.most(state, side) for side in SIDES)
    return np.where(over, np.minimum(np.maximum(lead, -most_b), most_a), lead), over


def fill_hole(state: State, at: Point) -> Outcome:
    """Art. 10: the hole nearest to a spot is smoothed over."""
    holes = dents(state)
    hole = min(holes, key=lambda hole: math.dist(hole[:2], at))
    if math.dist(hole[:2], at) > WITHIN_REACH:
        raise IllegalChoice(f"there is no hole within {distance(WITHIN_REACH)} of that spot")
    holes.remove(hole)
    after = noted(with_dents(state, holes), filled=True)
    verdict = Verdict("Art. 10", f"One hole is filled for {label(side_up(state))}")
    return Outcome(state=after, head=after, verdicts=(verdict,))


def lose_jacks(
    game: "PetanqueGame", state: State, balls: Sequence[Ball], marks: Floats, centres: Floats
) -> Bools:
    """Art. 9: take each dead jack off, or in a decider back to its mark. Says which were dead."""
    x, y = state.origin
    length = np.hypot(centres[:, 0, 0] - x, centres[:, 0, 1] - y) - opening.CENTRES
    lost: Bools = ~((length >= NEAREST_JACK) & (length <= FURTHEST_JACK))
    centres[lost, 0] = np.nan
    if game.deciding(state):
        for row in np.flatnonzero(lost):
            mark = np.broadcast_to(marks, (len(centres), 3))[row]
            centres[row, 0] = _free_spot(game, balls, mark, centres[row, 1:], state.origin)
    return lost


def _free_spot(
    game: "PetanqueGame", balls: Sequence[Ball], mark: Floats, boules: Floats, origin: Point
) -> Floats:
    """The jack's mark, or if a boule covers it, the first room on the way to mid-length."""
    spot, touching = mark.copy(), [balls[0].radius + b.radius for b in balls[1:]]
    at = float(mark[0]), float(mark[1])
    line = np.array([*np.subtract(origin, at), 0.0]) / math.dist(origin, at)
    towards = line if opening.jack_length(origin, at) > game.shortest else -line
    while (np.linalg.norm(boules - spot, axis=1) < np.subtract(touching, 1e-4)).any():
        spot += towards * NUDGE
    return spot


def _boule_verdicts(game: "PetanqueGame", throw: Run) -> Iterator[Verdict]:
    for before in throw.balls:
        after = throw.resting.get(before.id)
        if before.side is None or after == before:
            continue
        whose = f"{label(before.side)}'s boule"
        if after is None:
            yield Verdict("Art. 19", f"{whose} is dead: it went wholly over the line")
        elif game.overhang(after) > -after.radius:
            yield Verdict("Art. 18", f"{whose} is on the line, and so still live")


def _jack_verdicts(head: State, throw: Run, lost: bool) -> Iterator[Verdict]:
    marked, jack = throw.balls[0], throw.resting.get("jack")
    if lost:
        if jack is None:
            cause = "it went wholly over the line"
        else:
            length = opening.jack_length(head.origin, jack.at)
            cause = f"it is {'under 3' if length < NEAREST_JACK else 'over 20'} m from the circle"
        yield Verdict("Art. 9", f"The jack is dead: {cause}")
        if head.jack:
            yield Verdict("Art. 5", "In a decider the jack goes back on its mark", "Jack replaced")
    elif jack and (moved := math.dist(marked.at, jack.at)) > NUDGE:
        yield Verdict("Art. 12", f"The jack moved {distance(moved)}, and is good where it lies")


def _carreau(throw: Run) -> bool:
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
        who = "both teams have" if armed else "neither team has"
        text = f"The end is void, as {who} boules left"
        return End("dead"), Verdict("Art. 14", text, "Dead end")
    side, points = armed[0], head.in_hand[armed[0]]
    text = f"{points_to(points, side)}: one for each boule in hand, as the other team has none"
    return End("scored", side, points), Verdict("Art. 14", text, _banner(points))


def counted(game: "PetanqueGame", before: State, head: State, count: Count) -> Outcome:
    """Play on from a head with a live jack, or count it if the end is over."""
    holder = count.holder
    won = (
        holder is not None
        and not head.in_hand[other(holder)]
        and count.points >= game.needs(head, holder)
    )
    if any(head.in_hand.values()) and not won:
        was_held = holder is None and game.count(before).holder is not None
        side, reason = turns.next_side(head, count, side_up(before), was_held)
        after = turns.turn_of(game, head, side, reason, count)
        return Outcome(state=after, head=after, verdicts=count.verdicts)
    if holder is None:
        cause = "the best boules are level" if head.balls else "no boule is in play"
        void = Verdict("Art. 29", f"The end is void: {cause}", "Void end")
        return finish(game, before, head, End("tied"), void)
    verdict = Verdict(
        "Art. 29", f"End over: {points_to(count.points, holder)}", _banner(count.points)
    )
    return finish(game, before, head, End("scored", holder, count.points), verdict)


def points_to(points: int, side: Side) -> str:
    return f"{_banner(points)} to {label(side)}"


def _banner(points: int) -> str:
    return f"{points} point{'s' * (points != 1)}"
