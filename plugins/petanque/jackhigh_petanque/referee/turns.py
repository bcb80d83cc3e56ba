"""Whose turn it is: which team (Art. 16, 29), and which of its players (Art. 1)."""

from collections.abc import Mapping
from dataclasses import replace

from jackhigh import SIDES, Count, Game, Side, State, Verdict, label, other
from jackhigh.messages import Message, filled, msg
from jackhigh_mechanisms.terms import SCORING
from jackhigh_petanque.notes import Reason, boules_left, notes, with_boules_left

WORTH_SHOOTING = 0.35
"""When the other team holds with a boule this near the jack, the shooter steps up."""

REASONS: dict[Reason, tuple[str, Message]] = {
    "toss": ("Art. 6", msg("The toss went to {us}")),
    "starts": ("Art. 16", msg("The jack goes to {us}, as the last to score")),
    "count": (SCORING, msg("The last head gives the jack to {us}")),
    "places": ("Art. 6", msg("{them:'s} throw failed, so the jack is for {us} to place")),
    "first": ("Art. 16", msg("The first boule goes to {us}, having thrown the jack")),
    "behind": ("Art. 16", msg("The point is with {them}")),
    "alone": ("Art. 16", msg("No boules are left to {them}")),
    "again": ("Art. 29", msg("Nobody holds the point now, so the turn stays with {us}")),
    "level": ("Art. 29", msg("The best boules are still level, so the turn passes to {us}")),
    "empty": ("Art. 16", msg("No boule is in play, so the turn passes to {us}")),
    "given": ("Art. 16", msg("This position leaves the turn with {us}")),
}


def why(state: State, side: Side, starts: Mapping[Side, int]) -> Verdict:
    reason = notes(state)["why"]
    if reason == "starts" and state.score == starts:
        reason = "toss"
    rule, text = REASONS[reason]
    return Verdict(rule, filled(text, us=label(side), them=label(other(side))))


def next_side(head: State, count: Count, last: Side, was_held: bool) -> tuple[Side, Reason]:
    """Who plays after `last`, and why. At least one team has a boule in hand."""
    for side in SIDES:
        if not head.in_hand[other(side)]:
            return side, "alone"
    if count.holder:
        return other(count.holder), "behind"
    # The team that undid the point plays again, once. Then the teams alternate.
    if was_held:
        return last, "again"
    return other(last), "level" if head.balls else "empty"


def turn_of(
    game: Game, state: State, side: Side, reason: Reason, count: Count | None = None
) -> State:
    """The state with that team to play, and the player whose role suits the head."""
    seats = seats_with_boules(game, state, side) or [0]
    threatened = count and count.holder == other(side) and count.gaps[0][1] < WORTH_SHOOTING
    seat = seats[-1] if threatened else seats[0]
    return replace(state, to_play=side, player=seat, notes=state.noting(why=reason))


def dealt(game: Game, state: State) -> State:
    """Share out the boules in hand, taking the first players' to have been played first."""
    seats = len(game.format.roles)
    each = game.balls_each // seats
    hands = {
        (side, seat): min(max(state.in_hand[side] - each * (seats - 1 - seat), 0), each)
        for side in SIDES
        for seat in range(seats)
    }
    return with_boules_left(state, hands)


def spent(state: State, side: Side) -> State:
    """A head that the side has thrown into, with the boule taken from the player who is up."""
    hand = {(side, state.player): boules_left(state, side, state.player) - 1}
    return with_boules_left(state, hand)


def seats_with_boules(game: Game, state: State, side: Side) -> list[int]:
    return [seat for seat in range(len(game.format.roles)) if boules_left(state, side, seat)]


def seats_to_come(game: Game, state: State, side: Side) -> list[int]:
    """Who plays each of a side's boules: the player who is up, and then in the order of seats."""
    seats = range(len(game.format.roles))
    order = [seat for seat in seats for _ in range(boules_left(state, side, seat))]
    if side == state.to_play and state.player in order:
        order.insert(0, order.pop(order.index(state.player)))
    return (order + [0] * state.in_hand[side])[: state.in_hand[side]]
