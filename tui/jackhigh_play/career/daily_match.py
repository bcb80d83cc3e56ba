"""A Daily being played: a few sighters, and then heads to win with the last ball."""

from collections.abc import Sequence
from dataclasses import replace

from jackhigh import Action, Registry
from jackhigh.messages import filled, joined, msg, nmsg
from jackhigh_play.career.codes import Challenge
from jackhigh_play.career.daily_heads import BALLS, DailyHeads, game_of, venue_of
from jackhigh_play.career.exercise import Exercise, Task, out_of, shared_line
from jackhigh_play.career.marking import BEST, Mark
from jackhigh_play.config import Release
from jackhigh_play.protocol.views import Score

SIGHTERS, HEADS = 3, 5
MOST = BEST * HEADS
RULE = msg("Three sighters, then five heads. Score each {point} that you gain, up to five.")


class DailyMatch(Exercise):
    """It keeps nothing, which is for the player's book or a club to do.

    It goes on after the balls whose points are `played`, sighters included. If they all were, it no
    longer `counts`. With no error of hand there would be no game, so `exact` plays as `auto`.
    """

    challenge: Challenge
    fixed_shot = aided = False

    def __init__(
        self,
        registry: Registry,
        challenge: Challenge,
        name: str,
        release: Release,
        played: Sequence[int] = (),
    ) -> None:
        self.challenge, venue = challenge, venue_of(challenge)
        self.title = joined(" · ", (msg("The Daily"), venue.title if venue else ""))
        rule = filled(RULE, point=challenge.sport.words.point)
        self.about = joined(" ", (venue.help if venue else "", rule))
        release = "timed" if release == "timed" else "auto"
        super().__init__(registry, game_of(registry, challenge), name, release)
        self.counts = len(played) < SIGHTERS + HEADS
        self.marks = [Mark(0.0, 0.0, points) for points in played if self.counts]

    def aim_words(self) -> str:
        return joined(" · ", (super().aim_words(), "" if self.counts else msg("practice")))

    def set_tasks(self) -> list[Task]:
        setter = DailyHeads.of(self.given_game, self.challenge)
        self.game = setter.ground(self.given_game)
        learn = msg(
            "see how the {surface} runs, and move the marker to suit",
            surface=self.game.sport.words.surface,
        )
        tasks = [
            Task(setter.bare, _sighter(place), learn, scored=False) for place in range(SIGHTERS)
        ]
        for place, (head, words) in enumerate(setter.heads(), 1):
            title = msg("Head {place} of {count}", place=place, count=HEADS)
            down = nmsg("{n} down", "{n} down", -self.game.count(head).lead)
            tasks.append(Task(head, title, joined(", ", (down, words))))
        return tasks

    def mark(self, task: Task, action: Action) -> Mark:
        if not task.scored:
            return Mark(0.0, 0.0, 0)
        game, head = self.game, action.outcome.head
        if head.jack is None:
            return Mark(0.0, 0.0, 0, msg("The end is dead, so the head is not won"))
        before, after = game.count(task.head).lead, game.count(head).lead
        # A sport with fewer balls has fewer to gain.
        full = min(game.balls_each, BALLS) + 1
        points = round(BEST * min(max(after - before, 0), full) / full)
        return Mark(0.0, 0.0, points, _change_words(-before, after))

    def finish(self) -> Score:
        news = self.against_a_friend(sum(self.points))
        own = replace(self.challenge, score=sum(self.points), auto=self.release == "auto")
        line = shared_line(own, self.points)
        return Score(figure=own.score, unit=out_of(MOST), news=(news,), line=line)

    def again(self) -> Exercise:
        return DailyMatch(self.registry, self.challenge, self.name, self.release)


def _sighter(place: int) -> str:
    return msg("Sighter {place} of {count}", place=place + 1, count=SIGHTERS)


def _change_words(down: int, lead: int) -> str:
    if lead > 0:
        return msg("From {down} down to {up} up", down=down, up=lead)
    if lead == 0:
        return msg("From {down} down to level", down=down)
    if lead == -down:
        return msg("Still {down} down", down=down)
    return msg("From {down} down to {now} down", down=down, now=-lead)
