"""Today's Daily at the club. A member's first attempt counts, and leaving takes nothing back."""

import json
from collections.abc import Collection
from datetime import date

from jackhigh_club.database import Database
from jackhigh_club.guest import Guest
from jackhigh_club.live import LiveSession
from jackhigh_club.workers import Workers
from jackhigh_play.career.daily_match import HEADS, SIGHTERS, DailyMatch
from jackhigh_play.protocol.online import Hello, Welcome
from jackhigh_play.session import events
from jackhigh_play.session.releasing import Seat

BALLS = SIGHTERS + HEADS


class Dailies:
    """The points of each ball that members have played, sighters included."""

    def __init__(self, database: Database) -> None:
        self._sql = database.sql

    def attempts(self, sport: str, day: date) -> dict[int, tuple[list[int], bool]]:
        """By member, with whether any of it was played on auto."""
        query = "SELECT member, points, auto FROM dailies WHERE sport = ? AND day = ?"
        rows = self._sql.execute(query, (sport, day.isoformat()))
        return {member: (json.loads(points), bool(auto)) for member, points, auto in rows}

    def keep(self, sport: str, day: date, member: int, points: list[int], *, auto: bool) -> None:
        self._sql.execute(
            "INSERT INTO dailies VALUES (?, ?, ?, ?, ?) ON CONFLICT (sport, day, member) "
            "DO UPDATE SET points = excluded.points, auto = auto OR excluded.auto",
            (sport, day.isoformat(), member, json.dumps(points), auto),
        )


class LiveDaily(LiveSession):
    """One member's."""

    def __init__(self, daily: DailyMatch, workers: Workers, member: int, dailies: Dailies) -> None:
        super().__init__(daily.session, workers)
        self._daily, self._member, self._dailies = daily, member, dailies

    @property
    def is_idle(self) -> bool:
        """A result waits longer, since a phone drops its line while its owner shares the score."""
        return super().is_idle and (self.is_quiet or not self.session.finished)

    def is_spent(self, hello: Hello) -> bool:
        """Whether a member who comes now needs another: for a new try, or the other release."""
        if self.guests:
            return False
        if self.session.finished:
            return hello.resuming not in self._ids.values()
        return hello.auto != (self._daily.release == "auto")

    def seats_of(self, guest: Guest) -> Collection[Seat]:
        return self.session.people

    def welcome(self, guest: Guest) -> Welcome:
        return Welcome("daily", self._daily.challenge.code, member=True)

    def arrived(self, guest: Guest, count: int) -> None:
        """Nobody else is told."""

    def heard(self, event: events.SessionEvent) -> None:
        daily = self._daily
        if daily.counts and isinstance(event, events.SwingChanged | events.Played):
            # A ball whose swing has begun is worth nothing, unless the swing is finished.
            points = [mark.points for mark in daily.marks] + [0] * daily.session.aiming.swinging
            sport, day = daily.challenge.sport.name, daily.challenge.day
            self._dailies.keep(sport, day, self._member, points, auto=daily.release == "auto")
