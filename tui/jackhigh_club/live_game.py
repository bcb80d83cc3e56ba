"""A table's game while it is in memory."""

import asyncio
from collections.abc import Callable, Collection
from functools import partial

from jackhigh import Registry
from jackhigh.errors import blame
from jackhigh_club.guest import Guest
from jackhigh_club.ladders import Ladders
from jackhigh_club.live import LiveSession
from jackhigh_club.tables import StoredTable, Tables, progress_of
from jackhigh_club.workers import Workers
from jackhigh_play.protocol.online import Fetch, GameRecord, Moments, Welcome
from jackhigh_play.session import Session, events
from jackhigh_play.session.company import Company
from jackhigh_play.session.constraints import TurnConstraints
from jackhigh_play.session.releasing import Seat
from jackhigh_play.setup import matches
from jackhigh_play.showing.boards import rerun_of
from jackhigh_play.showing.highlights import deciding_shots


def resumed(registry: Registry, table: StoredTable) -> Session:
    """A table's game, from its record. It is slow."""
    session = matches.resume(registry, table.record)
    try:
        with blame(f"sport '{table.sport}'"):
            session.match.game.prepare()
    except BaseException:
        session.close()
        raise
    return session


class LiveGame(LiveSession):
    """`rematch` is called when everybody has asked for one."""

    def __init__(
        self,
        session: Session,
        workers: Workers,
        table: StoredTable,
        tables: Tables,
        ladders: Ladders,
        rematch: Callable[["LiveGame"], object],
    ) -> None:
        super().__init__(session, workers)
        self.table, self._tables, self._ladders = table, tables, ladders
        self._noted = table.size, table.progress
        self._moments: asyncio.Future[Moments] | None = None
        people = [seat.places[0] for seat in table.seats.values()]
        session.company = self._company = Company(people, table.release == "either")
        session.rematch = partial(rematch, self)
        session.aiming.constraints = TurnConstraints(coached=False)
        session.releasing.use("timed" if table.release == "either" else table.release)
        session.releasing.marks_seed = int(table.marks, 16)
        with self.containing_faults():
            self._catch_up()
            self._note()

    def _catch_up(self) -> None:
        """With the seats as they are stored."""
        self.table = self._tables.get(self.table.id) or self.table
        seats = self.table.seats.values()
        self._company.invited = {seat.places[0] for seat in seats if seat.key_hash is None}
        self._company.want_rematch |= {
            p for seat in seats if seat.wants_rematch for p in seat.places
        }
        for seat in seats:
            self.session.rename(seat.places, seat.name)

    def seats_of(self, guest: Guest) -> Collection[Seat]:
        label = guest.admitted.seat
        return self.table.seats[label].places if label else ()

    def welcome(self, guest: Guest) -> Welcome:
        return Welcome("game", self.table.record.stem, bool(guest.admitted.member))

    def arrived(self, guest: Guest, count: int) -> None:
        session, seats = self.session, self.seats_of(guest)
        self._company.here[min(seats, default=None)] += count
        if not seats:
            return  # The next view has the count, which spares a crowd one view each for each.
        if count > 0:
            self._catch_up()
        # Once a swing has begun, it is too late to have the ball played automatically.
        swinging = session.aiming.swinging and session.seat in seats
        if count > 0 and self._company.either_release and not swinging:
            for seat in seats:
                session.releasing.use("auto" if guest.hello.auto else "timed", seat)
        session.tell(events.CompanyChanged())

    def heard(self, event: events.SessionEvent) -> None:
        if isinstance(event, events.CompanyChanged):
            for seat in self.table.seats.values():
                if seat.places[0] in self._company.want_rematch and not seat.wants_rematch:
                    self._tables.ask_rematch(self.table.id, seat.label)
        changes = events.TurnBegan | events.BetweenEnds | events.Renamed | events.Finished
        if isinstance(event, changes) and not self.session.storing:
            self._note()

    def _note(self) -> None:
        """Bring the table's row up to its record. The result goes first, since it counts once."""
        session, table = self.session, self.table
        size, progress = table.record.stat().st_size, progress_of(session)
        if (size, progress) != self._noted:
            if session.match.state.over:
                self._ladders.enter(table, session)
            self._tables.note(table.id, table.record, progress)
            self._noted = size, progress

    def fetch(self, guest: Guest, asked: Fetch) -> None:
        """Only a finished game gives up its record, since that has the seed and the layout."""
        if not self.session.finished:
            return
        if asked.what == "record":
            read = partial(self.table.record.read_text, encoding="utf-8")
            self.then(
                self.workers.run("loading", read), lambda lines: guest.send(GameRecord(lines))
            )
        else:
            self._moments = self._moments or self.workers.run("thinking", self._deciding_shots)
            self.then(self._moments, guest.send)

    def _deciding_shots(self) -> Moments:
        match = self.session.match
        shots = deciding_shots(match.game, match.start, match.actions)
        return Moments(tuple(rerun_of(match.game, match.players, shot, shots) for shot in shots))
