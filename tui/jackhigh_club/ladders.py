"""A ladder for each sport, by the career's method. Only results are stored."""

import time
from collections import Counter

from jackhigh import Registry, Sport, other
from jackhigh_club.database import Database
from jackhigh_club.tables import StoredTable
from jackhigh_play.career import ladder, terms
from jackhigh_play.career.rating import Rating
from jackhigh_play.career.standing import DAY
from jackhigh_play.session import Session


class Ladders:
    """Everybody begins level with the sport's usual opponent."""

    def __init__(self, registry: Registry, database: Database) -> None:
        self._registry, self._sql = registry, database.sql
        self._ratings: dict[str, dict[int, tuple[Rating, int]]] = {}

    def enter(self, table: StoredTable, session: Session) -> None:
        """Count a finished game of the club's, once.

        One of three ends does not count, nor one that was given up before the first end was over.
        """
        match, seat = session.match, table.seat_of(table.challenger)
        assert session.recorder
        header, sport = session.recorder.header, match.game.sport
        if seat is None or not match.state.card or terms.is_three_ends(sport, header):
            return
        side = seat.places[0][0]
        rival = next((s.member for s in table.seats.values() if s != seat), None)
        points = {side: 1.0, None: 0.5}.get(match.state.winner, 0.0)
        level, length = match.players[other(side)][0].level, terms.length(self._registry, header)
        row = table.record.name, sport.name, seat.member, rival, level, points, length, time.time()
        self._sql.execute("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        self._ratings.pop(sport.name, None)

    def ratings(self, sport: Sport) -> dict[int, tuple[Rating, int]]:
        """By member, their rating and how many games it rests on."""
        if sport.name not in self._ratings:
            self._ratings[sport.name] = self._worked_out(sport)
        return self._ratings[sport.name]

    def _worked_out(self, sport: Sport) -> dict[int, tuple[Rating, int]]:
        first = Rating(ladder.rating_of(sport, sport.usual_opponent_level))
        ratings, games, last = dict[int, Rating](), Counter[int](), dict[int, float]()
        query = "SELECT member, rival, level, points, length, ended FROM results WHERE sport = ?"
        for member, rival, level, points, length, ended in self._sql.execute(
            f"{query} ORDER BY ended", (sport.name,)
        ):
            own = ratings.get(member, first).value
            theirs = ratings.get(rival, first).value if rival else ladder.rating_of(sport, level)
            for who, against, scored in ((member, theirs, points), (rival, own, 1 - points)):
                if who:
                    days = (ended - last.get(who, ended)) / DAY
                    ratings[who] = ratings.get(who, first).after(against, scored, days, length)
                    games[who], last[who] = games[who] + 1, ended
        return {member: (rating, games[member]) for member, rating in ratings.items()}
