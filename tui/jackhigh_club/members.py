"""The club's members. Each is known by a name, and by the keys that their devices keep."""

from jackhigh import JackhighError
from jackhigh.errors import fold
from jackhigh.messages import YOU, msg
from jackhigh_club import limits
from jackhigh_club.database import CLUB, DEVICE, Database
from jackhigh_club.links import hashed


class Members:
    """Those who have not been removed."""

    def __init__(self, database: Database) -> None:
        self._database, self._sql = database, database.sql

    def names(self) -> dict[int, str]:
        """By id, in the order in which they joined."""
        return dict(self._sql.execute("SELECT id, name FROM members WHERE NOT removed"))

    def with_key(self, key: str) -> int | None:
        row = self._sql.execute("SELECT member FROM keys WHERE hash = ?", (hashed(key),)).fetchone()
        return int(row[0]) if row else None

    def named(self, name: str) -> int | None:
        """Whatever its case and accents."""
        return next((n for n, known in self.names().items() if fold(known) == fold(name)), None)

    def add(self, name: str, key: str) -> int:
        """A new member, with their first device."""
        if name in ("", YOU):
            raise JackhighError(msg("Give a name, so that the other members know you."))
        if self.named(name):
            raise JackhighError(msg("The club already has a member called {name}.", name=name))
        if len(self.names()) >= limits.MEMBERS:
            raise JackhighError(msg("The club is full, at {most} members.", most=limits.MEMBERS))
        with self._database.transaction():
            member = self._sql.execute("INSERT INTO members (name) VALUES (?)", (name,)).lastrowid
            assert member
            self._sql.execute("INSERT INTO keys VALUES (?, ?)", (hashed(key), member))
        return member

    def replace_link(self) -> str:
        """The token of a new link to the club. The old ones let nobody else join."""
        with self._database.transaction():
            self._database.retire(CLUB)
            return self._database.issue(CLUB)

    def device_link(self, member: int) -> str:
        """The token for one more device. Any earlier one that was not used dies."""
        self._database.revoke(DEVICE, member=member)
        return self._database.issue(DEVICE, member=member)

    def add_device(self, member: int, key: str) -> None:
        """It uses up their link. Past the limit, their oldest device is forgotten."""
        with self._database.transaction():
            self._database.retire(DEVICE, member)
            self._sql.execute("REPLACE INTO keys VALUES (?, ?)", (hashed(key), member))
            self._sql.execute(
                "DELETE FROM keys WHERE rowid IN "
                "(SELECT rowid FROM keys WHERE member = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                (member, limits.DEVICES),
            )

    def remove(self, member: int) -> None:
        """Their devices are shut out, and their tables go."""
        with self._database.transaction():
            self._database.revoke(DEVICE, member=member)
            for query in (
                "DELETE FROM keys WHERE member = ?",
                "DELETE FROM tables WHERE id IN (SELECT table_id FROM seats WHERE member = ?)",
                "UPDATE members SET removed = 1 WHERE id = ?",
            ):
                self._sql.execute(query, (member,))
