"""Where a link and a key let a guest in. Where the guest connects from counts for nothing."""

import time
from dataclasses import dataclass

from jackhigh import JackhighError, Registry
from jackhigh.errors import fold, within
from jackhigh.messages import YOU, msg
from jackhigh_club import limits
from jackhigh_club.database import CLUB, DEVICE, WATCH, Database, LinkTarget
from jackhigh_club.links import hashed
from jackhigh_club.members import Members
from jackhigh_club.summaries import DAILY_PAGE, GAME_PAGE, invitation_to
from jackhigh_club.tables import StoredTable, Tables
from jackhigh_play.config import player_name
from jackhigh_play.protocol.online import Hello, Invitation

DEAD = msg("This link does not work any more. Ask the host for a new one.")
NO_LINK = msg("Nothing can be seen here without a link. Ask the host for one.")
TAKEN = msg("Somebody else has taken this seat. Ask the host for a new link.")


@dataclass(frozen=True)
class Admitted:
    """To a table, to a sport's Daily, or with neither to the club."""

    member: int | None = None
    table_id: int | None = None
    seat: str = ""
    """Its label. A spectator has none."""
    daily: str = ""


class Admission:
    """It raises `JackhighError`, with a sentence for the guest, to turn one away."""

    def __init__(self, registry: Registry, database: Database) -> None:
        self._registry, self._database = registry, database
        self._tables, self._members = Tables(database), Members(database)

    def of(self, hello: Hello) -> Admitted | Invitation:
        """With the intent to "take", an invitation is used up."""
        member, link = self._members.with_key(hello.key), hello.link.lower()
        target = self._database.target_of(link)
        if target and (table := self._tables.get(target.table_id)):
            return self._by_link(hello, table, target.leads_to)
        if target and target.leads_to == DEVICE and target.member != member:
            return self._device(hello, target)
        if member:
            return self._member(hello, member, target)
        if target and target.leads_to == CLUB:
            if hello.intent == "take":
                return Admitted(self._members.add(_name(hello), hello.key))
            about = msg("Challenge the members, climb the ladder and play the Daily.")
            return Invitation("club", msg("The club"), about)
        raise JackhighError(DEAD if link and "." not in link else NO_LINK)

    def _by_link(self, hello: Hello, table: StoredTable, label: str) -> Admitted | Invitation:
        if label == WATCH:
            return Admitted(table_id=table.id)
        seat = table.seats[label]
        if seat.key_hash is None:
            if hello.intent != "take":
                return invitation_to(self._registry, table, seat)
            # A name that is already at the table would make the score unreadable.
            others = {fold(each.name) for each in table.seats.values() if each != seat}
            name = _name(hello)
            name = seat.name if name in ("", YOU) or fold(name) in others else name
            self._tables.take(table.id, label, hello.key, name)
        elif seat.key_hash != hashed(hello.key):
            raise JackhighError(TAKEN)
        return Admitted(table_id=table.id, seat=label)

    def _device(self, hello: Hello, target: LinkTarget) -> Admitted | Invitation:
        assert target.member
        if time.time() - target.made > limits.DEVICE_LINK_SECONDS:
            raise JackhighError(msg("This link has lapsed. Make another on your first device."))
        if hello.intent != "take":
            name = self._members.names()[target.member]
            about = msg("Play as {name} on this device too.", name=name)
            return Invitation("device", msg("The club"), about, name)
        self._members.add_device(target.member, hello.key)
        return Admitted(target.member)

    def _member(self, hello: Hello, member: int, target: LinkTarget | None) -> Admitted:
        link = hello.link
        if link.startswith(DAILY_PAGE):
            return Admitted(member, daily=self._registry.sport(link.removeprefix(DAILY_PAGE)).name)
        if not link.startswith(GAME_PAGE):
            if link and not target:
                raise JackhighError(DEAD)
            return Admitted(member)
        number = link.removeprefix(GAME_PAGE)
        table = self._tables.get(int(number[:15])) if number.isdecimal() else None
        if table is None or table.challenger is None:
            raise JackhighError(msg("That game is no longer at the club."))
        seat = table.seat_of(member)
        if seat and seat.key_hash is None and hello.intent != "peek":
            self._tables.take(table.id, seat.label, hello.key, seat.name)
        return Admitted(member, table.id, seat.label if seat else "")


def _name(hello: Hello) -> str:
    with within(msg("name")):
        return player_name(hello.name) if hello.name.strip() else ""
