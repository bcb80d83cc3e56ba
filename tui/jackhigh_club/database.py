"""The host's SQLite file, and the links in it. Games themselves are ordinary records beside it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from jackhigh import JackhighError
from jackhigh.errors import plain
from jackhigh.folders import data_folder
from jackhigh.messages import msg
from jackhigh_club.links import hashed, new_token

MIGRATIONS = Path(__file__).with_name("migrations")
WATCH, CLUB, DEVICE = "watch", "club", "device"
MEMBERS_ONLY = "members"
"""A link to the club that has been used up or replaced. It still leads a member there."""


class LinkTarget(NamedTuple):
    """Where a link leads."""

    leads_to: str
    table_id: int | None
    member: int | None
    made: float


def club_folder() -> Path:
    """Apart from the player's own games, since an unfinished record has its secrets."""
    return data_folder() / "club"


def club_games() -> Path:
    return club_folder() / "games"


class Database:
    """Use it from one thread. Another process may change it meanwhile, as `jackhigh club` does."""

    def __init__(self) -> None:
        self.folder = club_folder()
        self.games = club_games()
        self.lock = self.folder / "host.lock"
        """A running host holds it."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = self.folder / "club.sqlite3"
        self.sql = sqlite3.connect(path, isolation_level=None)
        try:
            for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON"):
                self.sql.execute(f"PRAGMA {pragma}")
            self._migrate()
        except (sqlite3.Error, JackhighError) as error:
            self.close()
            reason = error.message if isinstance(error, JackhighError) else plain(str(error))
            text = msg("{file} cannot be opened: {reason}", file=plain(str(path)), reason=reason)
            raise JackhighError(text) from error

    def _migrate(self) -> None:
        scripts = sorted(MIGRATIONS.glob("*.sql"), key=lambda path: int(path.stem))
        if (version := self.count("PRAGMA user_version")) > len(scripts):
            raise JackhighError(msg("it was written by a later Jackhigh"))
        for script in scripts[version:]:
            steps = script.read_text(encoding="utf-8")
            self.sql.executescript(f"BEGIN; {steps}; PRAGMA user_version = {script.stem}; COMMIT")

    def close(self) -> None:
        self.sql.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is done inside is stored, or none of it."""
        self.sql.execute("BEGIN IMMEDIATE")
        with self.sql:
            yield

    def count(self, query: str, *values: object) -> int:
        """The one number that a query gives."""
        return int(self.sql.execute(query, values).fetchone()[0])

    @property
    def outside_changes(self) -> int:
        """It changes whenever another process has written."""
        return self.count("PRAGMA data_version")

    @property
    def is_served(self) -> bool:
        """Whether a host is running."""
        with suppress(Timeout), FileLock(self.lock, blocking=False):
            return False
        return True

    @property
    def address(self) -> str:
        """Where the club is being served, or was last. It is empty if it never has been."""
        return str(self.sql.execute("SELECT address FROM host").fetchone()[0])

    @address.setter
    def address(self, address: str) -> None:
        self.sql.execute("UPDATE host SET address = ?", (address,))

    def issue(self, leads_to: str, table_id: int | None = None, member: int | None = None) -> str:
        """The token of one more link. Only its hash is kept, so it can be shown only now."""
        row = hashed(token := new_token()), leads_to, table_id, member, time.time()
        self.sql.execute("INSERT INTO links VALUES (?, ?, ?, ?, ?)", row)
        return token

    def revoke(self, leads_to: str, table_id: int | None = None, member: int | None = None) -> None:
        """End every such link."""
        query = "DELETE FROM links WHERE leads_to = ? AND table_id IS ? AND member IS ?"
        self.sql.execute(query, (leads_to, table_id, member))

    def retire(self, leads_to: str, member: int | None = None) -> None:
        """Let nobody new into the club by any such link."""
        query = "UPDATE links SET leads_to = ? WHERE leads_to = ? AND member IS ?"
        self.sql.execute(query, (MEMBERS_ONLY, leads_to, member))

    def target_of(self, token: str) -> LinkTarget | None:
        """None for a link that was never issued, or has been revoked."""
        query = "SELECT leads_to, table_id, member, made FROM links WHERE hash = ?"
        row = self.sql.execute(query, (hashed(token),)).fetchone()
        return LinkTarget(*row) if row else None
