"""Everything that one host serves: it lets each guest in, and keeps games in memory for them."""

import asyncio
import gc
import logging
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from functools import partial

from msgspec import structs

from jackhigh import JackhighError, Registry
from jackhigh.errors import plain
from jackhigh.messages import laid_out, msg
from jackhigh_club import limits
from jackhigh_club.admission import DEAD, Admission, Admitted
from jackhigh_club.dailies import Dailies, LiveDaily
from jackhigh_club.database import Database
from jackhigh_club.guest import Guest
from jackhigh_club.ladders import Ladders
from jackhigh_club.live import LiveSession
from jackhigh_club.live_game import LiveGame, resumed
from jackhigh_club.lobby import Lobby
from jackhigh_club.summaries import summary_of
from jackhigh_club.tables import Tables
from jackhigh_club.workers import Workers
from jackhigh_play.career.codes import Challenge
from jackhigh_play.career.daily_match import DailyMatch
from jackhigh_play.protocol.commands import WHOLE, Command
from jackhigh_play.protocol.online import (
    ClubView,
    Fetch,
    FromGuest,
    Hello,
    Invitation,
    Welcome,
    Wish,
)
from jackhigh_play.protocol.views import Alert
from jackhigh_play.session import Session
from jackhigh_play.setup import matches

SWEEP = 1.0
"""Seconds between two looks at what is idle, and at what has changed in the database."""
FULL = msg("The host is full just now. Try again in a minute.")
TOO_FAST = msg("That was too much at once. Wait a few seconds.")
log = logging.getLogger(__name__)


class Club:
    """It knows no web framework. Call it from the event loop."""

    def __init__(self, registry: Registry, database: Database) -> None:
        self.registry, self.database, self.tables = registry, database, Tables(database)
        self.workers, self._ladders = Workers(registry), Ladders(registry, database)
        self._lobby = Lobby(registry, database, self._ladders, self.workers)
        self._admission, self._dailies = Admission(registry, database), Dailies(database)
        self._messages, self._rematches = limits.message_rate(), limits.new_game_rate()
        self.guests: dict[Guest, LiveSession | None] = {}
        """All who have been let in, and where each is."""
        self.live: dict[Hashable, asyncio.Task[LiveSession]] = {}
        self._freed = 0
        self._dozing: dict[Guest, Hashable] = {}
        """Those whose game has left memory, with its place. They keep their last view."""
        self._reseating: set[asyncio.Task[None]] = set()
        self._in_lobby: dict[Guest, ClubView | None] = {}
        """With the view that each last had."""
        self._outside_changes, self._lobby_state = database.outside_changes, object()

    async def enter(self, guest: Guest) -> None:
        """Let a guest in, or hang up with the reason."""
        try:
            if not self._messages.allows(guest.hello.key, limits.HEAVY):
                return guest.refuse(TOO_FAST, final=False)
            admitted = self._admission.of(guest.hello)
        except JackhighError as error:
            return guest.refuse(laid_out("{why:cap}", why=error.message))
        if isinstance(admitted, Invitation):
            guest.send(admitted)
            return guest.hang_up()
        guest.admitted = admitted
        if guest.hello.intent == "peek" and (table := self.tables.get(admitted.table_id)):
            guest.send(summary_of(self.registry, table, table.seats.get(admitted.seat)))
            return guest.hang_up()
        if crowded := self._crowding(guest):
            return guest.refuse(crowded, final=False)
        self.guests[guest] = None
        if admitted.table_id or admitted.daily:
            return await self._seat(guest)
        guest.send(Welcome("club", member=True))
        self._in_lobby[guest] = None
        return self._show_lobby([guest])

    def _crowding(self, guest: Guest) -> str:
        admitted, others = guest.admitted, [each for each in self.guests if not each.leaving]
        if admitted.member and not self._messages.allows(admitted.member, limits.HEAVY):
            return TOO_FAST
        # A client that has lost its socket is back before the host has noticed.
        own = [e for e in others if e.identity == guest.identity]
        if sum(e.hello.client != guest.hello.client or not e.hello.client for e in own) >= (
            limits.SOCKETS_EACH
        ):
            return msg("You have too many windows open on this host. Close one.")
        watching = admitted.table_id and not admitted.seat
        beside = (e for e in others if e.admitted.table_id == admitted.table_id)
        if watching and sum(not e.admitted.seat for e in beside) >= limits.SPECTATORS:
            return msg("This game has as many spectators as it can take.")
        return ""

    async def _seat(self, guest: Guest) -> None:
        try:
            live = await self._open(guest.admitted, guest.hello)
            if live is None:
                guest.refuse(FULL, final=False)
            elif guest in self.guests:
                self.guests[guest] = live
                live.join(guest)
        except JackhighError as error:
            log.error("%s", plain(str(error)))  # It may name the host's files, so it is not sent.
            guest.refuse(msg("The host cannot open this game."))

    async def _open(self, admitted: Admitted, hello: Hello | None = None) -> LiveSession | None:
        """None if there is no room for it."""
        day, auto = date.today(), bool(hello and hello.auto)
        place = admitted.table_id or (admitted.member, admitted.daily, day)
        if hello and isinstance(daily := self._loaded(place), LiveDaily) and daily.is_spent(hello):
            daily.close()
        while True:
            if (task := self.live.get(place)) is None or (task.done() and not self._loaded(place)):
                if task is None and not self._make_room():
                    return None
                task = self.live[place] = asyncio.create_task(self._load(admitted, day, auto=auto))
                for guest in (guest for guest, at in self._dozing.items() if at == place):
                    guest.hang_up()
            if not (live := await asyncio.shield(task)).closed:
                return live

    def _make_room(self) -> bool:
        """When the host is full, the game that has been quiet for longest leaves memory.

        Its guests are hung up on only once it is wanted again, or they would come straight back.
        """
        if len(self.live) >= limits.LIVE_TABLES:
            quiet = {p: live for p in self.live if (live := self._loaded(p)) and live.is_quiet}
            if not quiet:
                return False
            place = min(quiet, key=lambda place: quiet[place].touched)
            self._dozing |= dict.fromkeys(self._close_behind(quiet[place]), place)
            del self.live[place]
            self._freed += 1
        return True

    def _close_behind(self, live: LiveSession) -> list[Guest]:
        """Gives its guests, who stay connected."""
        guests, live.guests = list(live.guests), {}
        live.close()
        self.guests |= dict.fromkeys(guests)
        return guests

    async def _load(self, admitted: Admitted, day: date, *, auto: bool) -> LiveSession:
        workers = self.workers
        if admitted.daily and (member := admitted.member):
            sport = self.registry.sport(admitted.daily)
            await workers.compiled(sport.name)
            played = self._dailies.attempts(sport.name, day).get(member, ([], False))[0]
            terms = self.registry, Challenge.daily(sport, day), ""
            make = partial(DailyMatch, *terms, "auto" if auto else "timed", played)
            daily = await workers.run("loading", make)
            await workers.run("loading", daily.prepare)
            return LiveDaily(daily, workers, member, self._dailies)
        if (table := self.tables.get(admitted.table_id)) is None:
            raise JackhighError(DEAD)
        await workers.compiled(self.registry.sport(table.sport).name)
        session = await workers.run("loading", partial(resumed, self.registry, table))
        game = LiveGame(session, workers, table, self.tables, self._ladders, self._rematch)
        if game.closed:
            raise JackhighError(session.unsaved)
        return game

    def _loaded(self, place: Hashable) -> LiveSession | None:
        task = self.live.get(place)
        if task and task.done() and not task.cancelled() and not task.exception():
            return None if task.result().closed else task.result()
        return None

    def _rematch(self, game: LiveGame) -> None:
        """The same guests go on to the next game, at the same table."""

        def begun(session: Session) -> None:
            self.tables.move_on(game.table.id, session)
            for guest in self._close_behind(game):
                self._reseating.add(task := asyncio.create_task(self._seat(guest)))
                task.add_done_callback(self._reseating.discard)

        if not self._rematches.allows(game.table.id):
            raise JackhighError(limits.ENOUGH_GAMES)
        # Practice would keep its layout, which the record has now given away.
        again = partial(matches.again, game.session, folder=self.database.games, afresh=True)
        game.session.rematch = None
        game.then(self.workers.run("loading", again), begun)

    async def hear(self, guest: Guest, message: FromGuest) -> None:
        """Act on a message from a guest who has been let in."""
        light = isinstance(message, Command) and message.name != WHOLE
        live, member = self.guests.get(guest), guest.admitted.member
        if not self._messages.allows(guest.identity, 1 if light else limits.HEAVY):
            guest.refuse(TOO_FAST, final=False)
        elif guest in self._dozing:
            guest.hang_up()  # As after a restart, it comes back, and says that the move was lost.
        elif live and isinstance(message, Command):
            live.obey(guest, message)
        elif isinstance(live, LiveGame) and isinstance(message, Fetch):
            live.fetch(guest, message)
        elif member and guest in self._in_lobby and isinstance(message, Wish):
            try:
                if answer := await self._lobby.grant(member, message):
                    guest.send(answer)
            except JackhighError as error:
                guest.send(Alert(laid_out("{why:cap}", why=error.message), "warning"))
            self._show_lobby([guest])

    def leave(self, guest: Guest) -> None:
        self._in_lobby.pop(guest, None)
        self._dozing.pop(guest, None)
        if live := self.guests.pop(guest, None):
            live.leave(guest)

    async def keep_up(self) -> None:
        """For as long as the host runs."""
        with _logging_faults():
            await self._mend()
        while True:
            await asyncio.sleep(SWEEP)
            with _logging_faults():
                self.sweep()

    async def _mend(self) -> None:
        """A kill may have come between storing a ball and noting how the game then stood."""
        for table in self.tables.where("NOT finished"):
            with suppress(OSError, JackhighError):
                if table.record.stat().st_size != table.size:
                    await self._open(Admitted(table_id=table.id))

    def sweep(self) -> None:
        """Free what is idle, shut out whoever's link has died, and bring the lobby up to date."""
        for place, task in list(self.live.items()):
            live = self._loaded(place)
            if task.done() and (live is None or live.is_idle):
                del self.live[place]
                self._freed += 1
                if live:
                    live.close()
        # A session has circles of references, and an old one would otherwise linger for long.
        if self._freed > len(self.live) // 4:
            self._freed = 0
            gc.collect()
        outside, inside = self.database.outside_changes, self.database.sql.total_changes
        if outside != self._outside_changes:
            self._outside_changes = outside
            self._check_guests(lambda _: True)
        here = {guest.admitted.member for guest in self.guests}
        if (state := (outside, inside, here, date.today())) != self._lobby_state:
            self._lobby_state = state
            self._check_guests(lambda guest: bool(guest.admitted.member))
            self._show_lobby(list(self._in_lobby))

    def _check_guests(self, chosen: Callable[[Guest], bool]) -> None:
        for guest in [guest for guest in self.guests if chosen(guest)]:
            try:
                if (
                    self._admission.of(structs.replace(guest.hello, intent="open"))
                    != guest.admitted
                ):
                    raise JackhighError(DEAD)
            except JackhighError as error:
                guest.refuse(error.message)
                self.leave(guest)

    def _show_lobby(self, guests: list[Guest]) -> None:
        members = {guest: n for guest in guests if (n := guest.admitted.member)}
        here = {guest.admitted.member for guest in self.guests}
        views = self._lobby.views(members.values(), here) if members else {}
        for guest, member in members.items():
            view = views.get(member)
            if view and view != self._in_lobby.get(guest, view):
                self._in_lobby[guest] = view
                guest.send(view)

    def close(self) -> None:
        """Every game is already stored."""
        for place, task in self.live.items():
            if live := self._loaded(place):
                live.close()
            task.cancel()
        self.workers.close()


@contextmanager
def _logging_faults() -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception("the host could not tidy up")
