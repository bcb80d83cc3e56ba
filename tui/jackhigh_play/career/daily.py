"""A player's own Dailies: the first attempt at each, and the streak."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from msgspec import Struct, structs

from jackhigh import JackhighError, Registry, Sport
from jackhigh.messages import joined, msg, nmsg
from jackhigh_play.career import puzzle_book
from jackhigh_play.career.codes import Challenge
from jackhigh_play.career.daily_match import HEADS, MOST, SIGHTERS, DailyMatch
from jackhigh_play.career.exercise import shared_line
from jackhigh_play.career.marking import BEST
from jackhigh_play.career.store import Store
from jackhigh_play.config import Release
from jackhigh_play.protocol.views import Score
from jackhigh_play.session.events import SessionEvent, SwingChanged

DAY = timedelta(1)


class DailyAttempt(Struct):
    """The first, which is kept ball by ball, so that leaving takes nothing back."""

    begun: date
    sighters: int = 0
    points: list[int] = []
    """For each head so far."""
    auto: bool = False

    def __post_init__(self) -> None:
        sound = all(0 <= each <= BEST for each in self.points) and len(self.points) <= HEADS
        if not (sound and 0 <= self.sighters <= SIGHTERS):
            raise ValueError("no Daily has such a score")

    @property
    def score(self) -> int | None:
        """None until it is finished."""
        return sum(self.points) if len(self.points) == HEADS else None


@dataclass
class DailyBook:
    """By sport, and then by the Daily's date."""

    pages: dict[str, dict[date, DailyAttempt]] = field(default_factory=dict)
    last_sport: str = ""

    def attempt(self, sport: str, day: date) -> DailyAttempt | None:
        return self.pages.get(sport, {}).get(day)

    def score(self, sport: str, day: date) -> int | None:
        attempt = self.attempt(sport, day)
        return attempt.score if attempt else None

    def scores(self, sport: str) -> list[int]:
        return [each.score for each in self.pages.get(sport, {}).values() if each.score is not None]

    def streak(self, sport: str, today: date) -> int:
        """The run of days that includes today or yesterday. A Daily that is begun late mends none.

        A run may go past today, if the clock has been put back.
        """
        page = self.pages.get(sport, {})
        days = {day for day, each in page.items() if each.score is not None and each.begun <= day}
        puzzles, _ = puzzle_book.STORE.read_or_empty()
        days |= {day for day, won in puzzles.page(sport).days.items() if won}
        last, count = today if today in days else today - DAY, 0
        while last in days and last + DAY in days:
            last += DAY
        while last - count * DAY in days:
            count += 1
        return count

    def challenge(self, sport: Sport, day: date) -> Challenge:
        """For a friend. It has the player's score, once there is one."""
        attempt, score = self.attempt(sport.name, day), self.score(sport.name, day)
        auto = bool(attempt and score is not None and attempt.auto)
        return replace(Challenge.daily(sport, day), score=score, auto=auto)

    def line(self, sport: Sport, day: date) -> str:
        """What to send to a friend. It is empty until that Daily is finished."""
        attempt = self.attempt(sport.name, day)
        if attempt is None or attempt.score is None:
            return ""
        return shared_line(self.challenge(sport, day), attempt.points, self.streak(sport.name, day))


STORE = Store("daily", DailyBook)


def streak_words(streak: int) -> str:
    return nmsg("{n} day running", "{n} days running", streak) if streak else ""


def headline(sport: str) -> str:
    """How today's Daily stands."""
    (book, _), today = STORE.read_or_empty(), date.today()
    attempt, running = book.attempt(sport, today), streak_words(book.streak(sport, today))
    if attempt is None:
        words = msg("Today's is waiting") if running else msg("Five heads to win, in two minutes.")
    elif attempt.score is None:
        words = msg("Finish today's")
    else:
        words = msg("{score} of {most} today", score=attempt.score, most=MOST)
    return joined(" · ", (words, running))


class OwnDaily(DailyMatch):
    """The first attempt, from wherever it was left. Once that is finished, it is practice."""

    def __init__(
        self, registry: Registry, challenge: Challenge, name: str, release: Release
    ) -> None:
        (book, self._fault), self._sport = STORE.read_or_empty(), challenge.sport.name
        self._begun, attempt = date.today(), book.attempt(self._sport, challenge.day)
        played = []
        if attempt:
            played = [0] * (SIGHTERS if attempt.points else attempt.sighters) + attempt.points
        super().__init__(registry, challenge, name, release, played)
        self._forfeit: int | None = None
        """The head that this copy last stored as scoring nothing, as its swing began."""
        self.session.watch(self._hear)

    def _hear(self, event: SessionEvent) -> None:
        """A ball is spent once its swing begins, or a kill would take back a bad press."""
        swing = self.session.releasing.swing
        if isinstance(event, SwingChanged) and swing and not swing.presses:
            self._store(swinging=True)

    def keep(self) -> None:
        self._store(swinging=False)

    def _store(self, *, swinging: bool) -> None:
        if not self.counts:
            return
        balls = len(self.marks) + swinging
        points = self.points + [0] * (swinging and balls > SIGHTERS)
        try:
            with STORE.changing() as book:
                page, book.last_sport = book.pages.setdefault(self._sport, {}), self._sport
                attempt = page.setdefault(self.challenge.day, DailyAttempt(self._begun))
                attempt.sighters = max(attempt.sighters, min(balls, SIGHTERS))
                if self._forfeit is not None and self._forfeit < len(attempt.points):
                    attempt.points[self._forfeit] = points[self._forfeit]
                # Another copy may have played some of these heads first.
                new = points[len(attempt.points) :]
                attempt.points += new
                attempt.auto |= bool(new) and self.release == "auto"
            if swinging and new:
                self._forfeit = len(points) - 1
            self._fault = ""
        except JackhighError as error:
            self._fault = error.message

    def finish(self) -> Score:
        score, (book, fault) = super().finish(), STORE.read_or_empty()
        sport, day = self.challenge.sport, self.challenge.day
        if fault := self._fault or fault:
            remark = msg("This score could not be kept: {reason}", reason=fault)
            return structs.replace(score, remark=remark)
        first = book.attempt(sport.name, day)
        if first and (not self.counts or first.points != self.points):
            note = msg("Practice. Your first attempt, {score}, counts", score=first.score)
            return structs.replace(score, news=(*score.news, note), line=book.line(sport, day))
        *others, best = sorted(book.scores(sport.name)) or [0]
        record = msg("★ Your best yet!") if others and others[-1] < best == score.figure else ""
        news = streak_words(book.streak(sport.name, day))
        return structs.replace(score, news=(*score.news, record, news), line=book.line(sport, day))

    def again(self) -> "OwnDaily":
        return OwnDaily(self.registry, self.challenge, self.name, self.release)
