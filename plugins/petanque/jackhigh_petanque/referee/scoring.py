"""From a finished end to the score, the next end or the result (Art. 5 and 13)."""

import math
from dataclasses import replace

import numpy as np

from jackhigh import SIDES, End, Outcome, Side, State, Verdict, label, other
from jackhigh.messages import joined, msg, pmsg
from jackhigh_mechanisms.terms import Terms
from jackhigh_petanque.lane import LaneGame
from jackhigh_petanque.notes import noted, notes
from jackhigh_petanque.referee import opening

FANNY = (13, 0)
DECIDER = msg("Decider")


def end_number(state: State) -> int:
    """A position's card starts at its own end, and a record of version 1 numbers no end."""
    return max(state.end, len(state.card) + 1)


class GameOfEnds(LaneGame):
    """A lane with terms of play, which is all that the referee needs of a game."""

    terms: Terms

    def deciding(self, state: State) -> bool:
        """Whether the set ends are played, and this one is to break a tie."""
        return 0 < (self.terms.last_end(state) or 0) < end_number(state)

    def most(self, state: State, side: Side) -> int:
        """The most that this end can add to a side's score."""
        room = self.terms.room(state, side)
        return min((room, *self.goal(state).caps[:1]))

    def needs(self, state: State, side: Side) -> float:
        """The count with which a side wins in this end. It is infinite if a cap rules that out."""
        short = max(self.terms.targets[side] - state.score[side], 1)
        return short if short <= self.most(state, side) else math.inf


def finish(game: GameOfEnds, before: State, head: State, end: End, verdict: Verdict) -> Outcome:
    score, terms, number, verdicts = dict(head.score), game.terms, end_number(before), [verdict]
    starter = end.side
    if head.jack:
        starter = game.scorer.next_starter(game, head, game.count(head))
    named = starter and (terms.both_score or starter != end.side)
    if any(end.score.values()):
        if capped := terms.cap_verdict(number, max(end.score.values())):
            verdicts = [verdict, capped]
        gains = game.goal(before).gains(np.array([end.score[side] for side in SIDES])).tolist()
        end = End.of({s: min(n, terms.room(before, s)) for s, n in zip(SIDES, gains, strict=True)})
        score = {side: score[side] + end.score[side] for side in SIDES}
    if game.deciding(before):
        end = replace(end, part=DECIDER)
    head = replace(head, score=score, card=(*head.card, end))
    out_of_ends = 0 < (terms.last_end(before) or 0) <= number
    if (leader := terms.leader(score)) and (terms.reached(score) or out_of_ends):
        head = replace(head, to_play=None, player=0, winner=leader)
        verdicts.append(result(terms, head, leader))
        return Outcome(state=head, head=head, verdicts=tuple(verdicts), end=end)
    if out_of_ends:
        text = joined(": ", (terms.level_at(score), msg("a decider is played")))
        verdicts.append(Verdict("Art. 5", text))
    # Art. 13: after a dead jack, the circle goes where it lay before it was displaced.
    jack = head.jack or before.jack
    assert jack is not None
    after = opening.next_end(
        game, replace(head, end=number + 1), starter or notes(head)["starter"], jack.at
    )
    if named:
        after = noted(after, why="count")
    if head.jack is None:
        verdicts.append(Verdict("Art. 13", msg("The circle goes where the jack last lay")))
    return Outcome(state=after, head=head, verdicts=tuple(verdicts), end=end)


def result(terms: Terms, state: State, winner: Side) -> Verdict:
    if verdict := terms.won_on_handicap(state.score, winner):
        return verdict
    side, won, lost = label(winner), state.score[winner], state.score[other(winner)]
    if (won, lost) == FANNY:
        return Verdict("Art. 5", msg("Game to {side}, 13-0: a fanny", side=side), msg("Fanny!"))
    text = msg("Game to {side}, {won}-{lost}", side=side, won=won, lost=lost)
    return Verdict("Art. 5", text, pmsg("it is won", "Game"))
