"""How one delivery changed a head, from which a sport finds the moments to cheer."""

import math
from dataclasses import dataclass
from functools import cached_property

from jackhigh import Ball, Count, Game, Outcome, State


@dataclass(frozen=True)
class HeadChange:
    """It is seen from the side that played."""

    game: Game
    before: State
    outcome: Outcome

    @cached_property
    def thrown(self) -> Ball | None:
        """Where the ball finished, if it is live."""
        lying = {ball.id for ball in self.before.balls}
        return next((ball for ball in self.outcome.head.balls if ball.id not in lying), None)

    @cached_property
    def first_met(self) -> Ball | None:
        """The first ball that it touched, as that lay before."""
        lying = {ball.id: ball for ball in (self.before.jack, *self.before.balls) if ball}
        met = (id for event in self.outcome.events if event.kind == "contact" for id in event.balls)
        return next((lying[id] for id in met if id in lying), None)

    @cached_property
    def their_best(self) -> Ball | None:
        """The other side's nearest ball, as it lay before."""
        return next((ball for ball, _ in self._was.gaps if ball.side != self.before.to_play), None)

    @cached_property
    def gain(self) -> int:
        """The points by which the head is now better for the side that played."""
        end, now = self.outcome.end, self._now.lead
        if end and (self.outcome.head.jack is None or not (end.doubled or self._both_score)):
            now = end.score["a"] - end.score["b"]
        return (now - self._was.lead) * (1 if self.before.to_play == "a" else -1)

    def holds(self, ball: Ball) -> bool:
        """Whether this ball is now the nearest, and counts."""
        return bool(self._now.holder and self._now.gaps) and self._now.gaps[0][0].id == ball.id

    def gap(self, ball: Ball) -> float:
        return next((gap for each, gap in self._now.gaps if each.id == ball.id), math.inf)

    def moved(self, ball: Ball) -> float:
        """How far a ball went from where it lay; infinite if it is dead."""
        head = self.outcome.head
        after = (each for each in (head.jack, *head.balls) if each and each.id == ball.id)
        return next((math.dist(each.at, ball.at) for each in after), math.inf)

    @property
    def _both_score(self) -> bool:
        return self.game.scorer.scores_both_sides

    @cached_property
    def _was(self) -> Count:
        return self._count(self.before)

    @cached_property
    def _now(self) -> Count:
        return self._count(self.outcome.head)

    def _count(self, head: State) -> Count:
        """A crowd goes by who is nearest, whatever that scores."""
        game = self.game
        return game.usual_scorer.count(game, head) if self._both_score else game.count(head)
