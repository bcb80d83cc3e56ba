"""Whose turn it is, and why (Laws 5, 10 and 55)."""

from dataclasses import replace

from jackhigh import Side, State, Verdict, label
from jackhigh.messages import Message, filled, msg, nmsg
from jackhigh_bowls.referee import powerplays
from jackhigh_bowls.referee.notes import Reason, noted, notes
from jackhigh_bowls.referee.scoring import Scoring
from jackhigh_mechanisms.terms import SCORING

REASONS: dict[Reason, tuple[str, Message]] = {
    "toss": ("5.2", msg("The toss goes to {side}: take the mat, or give it away")),
    "first": ("5.2", msg("The mat and jack go to {side}, after the toss")),
    "trial": ("5.1", msg("The mat goes to {side}: the sides start one trial end each")),
    "won": ("5.4", msg("The mat and jack go to {side}, for winning the last end")),
    "tied": ("24.3", msg("The mat and jack stay with {side} after a tied end")),
    "dead": ("20.3", msg("The mat and jack stay with {side} after a dead end")),
    "set": ("56.4", msg("The mat and jack go to {side}, for winning the last set")),
    "improper": ("10.2", msg("The mat and jack pass to {side} after an improper jack")),
    "twice": ("10.3", msg("The mat goes back to {side} after two improper jacks")),
    "lead": ("5.4", msg("The first bowl goes to {side}, for starting the end")),
    "turn": ("55.1", msg("{side:'s} bowl: the sides play in turn")),
    "measure": ("23.1", msg("Every bowl has been played, and the head can be counted")),
}


def why(scoring: Scoring, state: State) -> Verdict:
    if state.to_play is None:
        return scoring.result(state)
    side = label(state.to_play)
    if state.phase == powerplays.PHASE:
        left = scoring.powerplays_left(state, state.to_play)
        text = nmsg("{n} power play left to {side}", "{n} power plays left to {side}", left)
        return Verdict(powerplays.RULE, filled(text, side=side))
    if notes(state)["why"] == "count":
        return Verdict(SCORING, msg("The last head gives the mat and jack to {side}", side=side))
    law, text = REASONS[notes(state)["why"]]
    return Verdict(f"Law {law}", filled(text, side=side))


def turn_to(scoring: Scoring, state: State, side: Side) -> State:
    return seated(scoring, replace(noted(state, why="turn"), to_play=side))


def seated(scoring: Scoring, state: State) -> State:
    """With the player up whose bowl is next."""
    if state.to_play is None:
        return state
    played = scoring.balls_each - max(state.in_hand[state.to_play], 1)
    return replace(state, player=scoring.seat(state, played))
