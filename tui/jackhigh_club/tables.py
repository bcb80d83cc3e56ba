"""The stored tables and their seats. A table has one game at a time."""

import json
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

import msgspec

from jackhigh import JackhighError, Side, State
from jackhigh.errors import plain
from jackhigh.messages import msg
from jackhigh.values import Frozen
from jackhigh_club import limits
from jackhigh_club.database import WATCH, Database
from jackhigh_club.links import hashed, new_token
from jackhigh_play.session import Session
from jackhigh_play.session.releasing import Seat

TableRelease: TypeAlias = Literal["either", "timed", "auto", "exact"]
"""With "either", each player chooses between a swing and an automatic release."""
TABLE_RELEASES: tuple[TableRelease, ...] = ("either", "timed", "auto", "exact")


class Progress(msgspec.Struct, frozen=True):
    """How a game stands."""

    names: dict[Side, str]
    score: dict[Side, int]
    up: Seat | None
    """None once it is over."""
    winner: Side | None

    @classmethod
    def of(cls, names: Mapping[Side, str], state: State) -> "Progress":
        """Of the sides that have `names`."""
        up = (state.to_play, state.player) if state.to_play else None
        score = {side: int(state.score[side]) for side in names}
        return cls({side: str(name) for side, name in names.items()}, score, up, state.winner)


@dataclass(frozen=True)
class StoredSeat:
    """One person's, which is labelled for its side and first place, as "a" or "b2"."""

    label: str
    places: tuple[Seat, ...]
    name: str
    member: int | None
    key_hash: bytes | None
    """None until it is taken."""
    wants_rematch: bool


@dataclass(frozen=True)
class StoredTable:
    """A row of `tables`, with its seats by their labels."""

    id: int
    record: Path
    sport: str
    release: TableRelease
    marks: str
    """What the swings' marks are drawn from, so that a restart gives a turn the same swing."""
    challenger: int | None
    progress: Progress
    size: int
    seats: dict[str, StoredSeat]

    @property
    def finished(self) -> bool:
        return self.progress.up is None

    def seat_of(self, member: int | None) -> StoredSeat | None:
        """None unless that member plays here."""
        return next((s for s in self.seats.values() if member and s.member == member), None)


class Tables:
    """Every table in the database."""

    def __init__(self, database: Database) -> None:
        self._database, self._sql = database, database.sql

    def add(
        self,
        session: Session,
        release: TableRelease,
        members: Mapping[Side, int] = Frozen(),
        challenger: int | None = None,
    ) -> StoredTable:
        """Give a new game a table, and close it. People of one name on one side share a seat.

        Its record must be in the database's folder of `games`.
        """
        if not session.people:
            raise JackhighError(msg("a hosted game needs at least one person"))
        open_now = self._database.count("SELECT count(*) FROM tables WHERE finished = 0")
        if open_now >= limits.OPEN_TABLES:
            raise JackhighError(
                msg("the host already has {most} unfinished games", most=limits.OPEN_TABLES)
            )
        record, people = _stored(session), defaultdict[tuple[Side, str], list[Seat]](list)
        for side, place in sorted(session.people):
            people[side, session.match.players[side][place].name].append((side, place))
        with self._database.transaction():
            table_id = self._sql.execute(
                "INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, ?, '', 0, 0, 0)",
                (record.name, session.match.game.sport.name, release, new_token(), challenger),
            ).lastrowid
            assert table_id
            self.note(table_id, record, progress_of(session))
            taken: set[str] = set()
            for (side, name), places in people.items():
                label = f"{side}{places[0][1] + 1}" if side in taken else side
                taken.add(side)
                row = table_id, label, json.dumps(places), name, members.get(side)
                self._sql.execute("INSERT INTO seats VALUES (?, ?, ?, ?, ?, NULL, 0)", row)
        return self.where("id = ?", table_id)[0]

    def move_on(self, table_id: int, session: Session) -> None:
        """Give a table its next game, and close that."""
        record = _stored(session)
        with self._database.transaction():
            query = "UPDATE tables SET record = ?, marks = ? WHERE id = ?"
            self._sql.execute(query, (record.name, new_token(), table_id))
            self._sql.execute("UPDATE seats SET wants_rematch = 0 WHERE table_id = ?", (table_id,))
            self.note(table_id, record, progress_of(session))

    def note(self, table_id: int, record: Path, progress: Progress) -> None:
        """Catch up with a table's record."""
        stands = msgspec.json.encode(progress).decode()
        self._sql.execute(
            "UPDATE tables SET progress = ?, size = ?, finished = ?, changed = ? WHERE id = ?",
            (stands, record.stat().st_size, progress.up is None, time.time(), table_id),
        )

    def get(self, table_id: int | None) -> StoredTable | None:
        return next(iter(self.where("id = ?", table_id)), None)

    def where(self, condition: str, *values: object, most: int = -1) -> list[StoredTable]:
        """The last played first. The `condition` is our own SQL, and never a user's text."""
        query = f"SELECT * FROM tables WHERE {condition} ORDER BY changed DESC LIMIT ?"
        return [self._table(*row) for row in self._sql.execute(query, (*values, most)).fetchall()]

    def _table(self, table_id: int, record: str, *rest: Any) -> StoredTable:
        sport, release, marks, challenger, progress, size, *_ = rest
        rows = self._sql.execute("SELECT * FROM seats WHERE table_id = ?", (table_id,))
        seats = {
            label: StoredSeat(label, msgspec.json.decode(places, type=tuple[Seat, ...]), *more)
            for _, label, places, *more in rows
        }
        path, stands = self._database.games / record, msgspec.json.decode(progress, type=Progress)
        return StoredTable(table_id, path, sport, release, marks, challenger, stands, size, seats)

    def links(self, table: StoredTable) -> dict[str, str]:
        """A token for each seat that is still to be taken, and one to `WATCH` by."""
        labels = [seat.label for seat in table.seats.values() if seat.key_hash is None]
        return {label: self._database.issue(label, table.id) for label in (*labels, WATCH)}

    def replace_link(self, table_id: int, label: str) -> str:
        """The token of a new link. The old ones die, and a seat is freed for whoever has this."""
        with self._database.transaction():
            self._database.revoke(label, table_id)
            self._change_seat(table_id, label, "key_hash = NULL")
            return self._database.issue(label, table_id)

    def take(self, table_id: int, label: str, key: str, name: str) -> None:
        """Bind a seat to a guest's key."""
        self._change_seat(table_id, label, "key_hash = ?, name = ?", hashed(key), name)

    def ask_rematch(self, table_id: int, label: str) -> None:
        self._change_seat(table_id, label, "wants_rematch = 1")

    def _change_seat(self, table_id: int, label: str, change: str, *values: object) -> None:
        query = f"UPDATE seats SET {change} WHERE table_id = ? AND label = ?"
        self._sql.execute(query, (*values, table_id, label))

    def remove(self, table_id: int) -> None:
        """Its links die. Its record stays on the disk."""
        self._sql.execute("DELETE FROM tables WHERE id = ?", (table_id,))


def progress_of(session: Session) -> Progress:
    match = session.match
    return Progress.of({side: session.names[side] for side in match.players}, match.state)


def _stored(session: Session) -> Path:
    """The record of a new game, which a table will open again when somebody comes."""
    assert session.recorder
    session.save()
    session.recorder.sync()
    session.close()
    if session.unsaved:
        raise JackhighError(
            msg("the host cannot store a game: {reason}", reason=plain(session.unsaved))
        )
    return session.recorder.path
