"""How a set or a game was won, in words (Laws 26, 28, 55 and 56)."""

from collections.abc import Mapping

from jackhigh import Side, State, Verdict, label, other
from jackhigh.messages import filled, joined, laid_out, msg, nmsg, pmsg
from jackhigh_bowls.referee.notes import notes
from jackhigh_bowls.referee.parts import HEADINGS, SETS, TIE_BREAKER, leader
from jackhigh_mechanisms.terms import RULE, Terms

IN_SETS = (
    (RULE, msg("Game to {side}, in one set")),
    ("Law 56.1", msg("Game to {side}, in two sets")),
    (RULE, msg("Game to {side}, in three sets")),
)


def tally(score: Mapping[Side, int], winner: Side | None = None) -> str:
    """The winner's first, which under a handicap may be the lower."""
    first = winner or leader(score) or "a"
    return laid_out("{first}-{second}", first=score[first], second=score[other(first)])


def of_set(head: State) -> Verdict:
    named, winner, score = HEADINGS[notes(head)["part"]], leader(head.score), tally(head.score)
    text = (
        msg("{set} to {side}, {score}", set=named, side=label(winner), score=score)
        if winner
        else msg("{set} is drawn, {score}", set=named, score=score)
    )
    return Verdict("Law 56.1", text, named)


def of_game(terms: Terms, state: State, left: int) -> Verdict:
    """`left` is how many of its ends were not played, and is below 0 after extra ends."""
    part, winner, score = notes(state)["part"], state.winner, tally(state.score, state.winner)
    if winner is None and leader(state.score):
        text = joined(": ", (terms.level_at(state.score), msg("a drawn game")))
        return Verdict(RULE, text, msg("Drawn"))
    if winner is None:
        return Verdict("Law 26", msg("The game is drawn, {score}", score=score), msg("Drawn"))
    side = label(winner)
    rule, text = "Law 26", msg("Game to {side}, {score}", side=side, score=score)
    if terms.reached(state.score):
        rule = "Law 55.1"
    elif part in SETS:
        rule, in_sets = IN_SETS[SETS.index(part)]
        text = filled(in_sets, side=side)
    elif part == TIE_BREAKER:
        rule = "Law 56.2"
        text = msg("Game to {side}, {score} in the tie-breaker", side=side, score=score)
    elif verdict := terms.won_on_handicap(state.score, winner):
        return verdict
    elif left > 0:
        text = nmsg(
            "Game to {side}, {score}, with {n} end to spare",
            "Game to {side}, {score}, with {n} ends to spare",
            left,
            side=side,
            score=score,
        )
    elif left < 0:
        rule = "Law 28"
    return Verdict(rule, text, pmsg("it is won", "Game"))
