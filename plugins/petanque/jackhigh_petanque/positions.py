"""Heads that people type: refuse what could not lie on a lane, and work out the rest."""

from dataclasses import replace

from jackhigh import SIDES, JackhighError, Setting, Side, State, other
from jackhigh.messages import joined, msg
from jackhigh_petanque.notes import PetanqueNotes, boules_left, noted, notes
from jackhigh_petanque.referee import opening, rulings, turns
from jackhigh_petanque.referee.scoring import DECIDER, GameOfEnds

PHASE = Setting("phase", "play", "", choices=("circle", "jack", "place", "play"))


def arrange(game: GameOfEnds, state: State) -> State:
    """The head, ready to play. With nobody named to play, the rules say whose turn it is."""
    origin, jack, balls, to_play = state.origin, state.jack, state.balls, state.to_play
    in_hand, score = state.in_hand, state.score
    assert jack is not None
    _check_origin(game, state)
    length = opening.jack_length(origin, jack.at)
    if not rulings.NEAREST_JACK <= length <= rulings.FURTHEST_JACK:
        text = msg(
            "jack: at {length:.2f} m from the circle it would be dead; "
            "it must be 3 to 20 m away (Art. 9)",
            length=length,
        )
        raise JackhighError(text)
    if game.terms.reached(score):
        return _won(game, state)
    # With no boule in play the teams alternate, so the one that has thrown more threw last.
    ahead: Side = "a" if in_hand["a"] < in_hand["b"] else "b"
    count, last = game.count(state), (balls[-1].side if balls else None) or ahead
    side, reason = turns.next_side(state, count, last, was_held=bool(balls))
    if to_play not in (None, side) or not any(in_hand.values()):
        side, reason = to_play or side, "given"
    if min(in_hand.values()) == game.balls_each:
        reason = "first"
    starter = side if in_hand["a"] == in_hand["b"] else ahead
    starter = (balls[0].side if balls else None) or starter
    state = turns.dealt(game, replace(state, notes=PetanqueNotes(starter=starter)))
    return turns.turn_of(game, state, side, reason, count)


def checked(game: GameOfEnds, state: State) -> State:
    """Any moment of a game, once its phase, player and notes are seen to fit together."""
    _check_origin(game, state)
    card = tuple(replace(end, part=DECIDER) if end.part == DECIDER else end for end in state.card)
    state = replace(state, phase=str(PHASE.parse(state.phase)), card=card)
    if (side := state.to_play) is None:
        if state.winner is None or state.winner != game.terms.leader(state.score):
            raise JackhighError(msg("winner: the score gives another result (Art. 5)"))
        return replace(state, notes={k: v for k, v in state.notes.items() if k == "dents"})
    if state.phase != "play":
        state = _opening(game, state)
    if state.phase != "circle" or state.card:  # Only the first circle may go anywhere.
        y = state.origin[1]
        least = min(y, opening.circle_line(game, game.longest))
        back = min(max(notes(state).get("back", least), least), y)
        state = noted(state, back=least if state.phase == "play" else back)
    seats = range(len(game.format.roles))
    held = {s: sum(boules_left(state, s, seat) for seat in seats) for s in SIDES}
    if state.phase == "play" and state.jack is None:
        return state if held == state.in_hand else turns.dealt(game, state)
    if held != state.in_hand:
        raise JackhighError(msg("referee: the players' hands must add up to in_hand"))
    if state.in_hand[side] and not boules_left(state, side, state.player):
        raise JackhighError(msg("player: that player has no boule left (Art. 1)"))
    return state


def _check_origin(game: GameOfEnds, state: State) -> None:
    if abs(state.origin[0]) > game.width / 2 or not 0 <= state.origin[1] <= game.length:
        raise JackhighError(msg("origin: the circle is off the lane (Art. 6)"))


def _opening(game: GameOfEnds, state: State) -> State:
    try:
        opening.check_circle(game, state.origin)
    except JackhighError as error:
        raise JackhighError(joined(": ", ("origin", error.message))) from error
    if min(state.in_hand.values()) < game.balls_each:
        raise JackhighError(msg("phase: no boule is played before the jack is good"))
    if state.jack and state.phase != "place":
        raise JackhighError(msg("phase: the jack is not on the lane before it is thrown"))
    return replace(state, jack=None)  # One that was not valid is picked up, to be placed.


def _won(game: GameOfEnds, head: State) -> State:
    """A position with the winning score is possible only as the game's last head."""
    winner = game.terms.leader(head.score)
    target = game.terms.targets[winner or "a"]
    if winner is None or head.in_hand[other(winner)] or not game.terms.is_final(head.score):
        raise JackhighError(msg("score: a game to {target} would be over (Art. 5)", target=target))
    return replace(head, to_play=None, winner=winner)
