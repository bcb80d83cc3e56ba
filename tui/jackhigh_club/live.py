"""A session in the host's memory, and the guests who are at it."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TypeVar
from weakref import WeakKeyDictionary

from msgspec import structs

from jackhigh import IllegalChoice, JackhighError
from jackhigh.errors import plain
from jackhigh.messages import msg
from jackhigh_club import limits
from jackhigh_club.guest import Guest
from jackhigh_club.links import new_token
from jackhigh_club.workers import Lane, Workers
from jackhigh_play.protocol.commands import Command
from jackhigh_play.protocol.online import Welcome
from jackhigh_play.session import Connection, Session, events
from jackhigh_play.session.dispatch import Step
from jackhigh_play.session.releasing import Seat

T = TypeVar("T")
FAULT = msg("The host has met a fault.")
log = logging.getLogger(__name__)


class LiveSession(ABC):
    """A player's connection outlives their socket, so a break in mid-swing costs them nothing."""

    def __init__(self, session: Session, workers: Workers) -> None:
        self.session, self.workers = session, workers
        self.guests: dict[Guest, Connection] = {}
        self.closed = False
        self._dropped: dict[tuple[str, str], Connection] = {}
        """By the seat's label and the client's id."""
        self._ids = WeakKeyDictionary[Connection, str]()
        self._emptied = self.touched = monotonic()
        """When somebody last came, or gave a command."""
        self._swing_timer: asyncio.TimerHandle | None = None
        self._started = False
        session.watch(self._hear)  # Before any client, so that what it stores is stored first.

    @abstractmethod
    def seats_of(self, guest: Guest) -> Collection[Seat]: ...

    @abstractmethod
    def welcome(self, guest: Guest) -> Welcome: ...

    @abstractmethod
    def arrived(self, guest: Guest, count: int) -> None:
        """A guest has come, with a `count` of 1, or gone, with -1."""

    @abstractmethod
    def heard(self, event: events.SessionEvent) -> None:
        """Store whatever the event has changed."""

    @property
    def is_idle(self) -> bool:
        """Whether it can leave memory."""
        waited = self.session.finished or monotonic() - self._emptied > limits.IDLE_SECONDS
        return not self.guests and self._is_at_rest and waited

    @property
    def is_quiet(self) -> bool:
        """Whether it has long been waiting for somebody, even if they have it open."""
        return self._is_at_rest and monotonic() - self.touched >= limits.QUIET_SECONDS

    @property
    def _is_at_rest(self) -> bool:
        return self.session.at_rest or self.session.stuck or not self._started

    def join(self, guest: Guest) -> None:
        """A client that was here before takes up its own connection again."""
        self.touched = monotonic()
        for old in [old for old in self.guests if _client(old) == _client(guest)]:
            if old.hello.client and old.hello.key == guest.hello.key:
                self.leave(old)
                old.hang_up()
        connection = self._dropped.pop(_client(guest), None)
        # A client that missed its welcome to that connection still believes in an earlier one.
        if connection and guest.hello.resuming not in ("", self._ids[connection]):
            connection.close()
            connection = None
        resumed = connection is not None
        if connection is None:
            self._forget(guest.admitted.seat)
            connection = Connection(self.session, self.seats_of(guest), guest.send)
            self._ids[connection] = new_token()
        guest.names, welcome = self.session.names, self.welcome(guest)
        guest.send(structs.replace(welcome, resumed=resumed, connection=self._ids[connection]))
        connection.receive = guest.send
        self.guests[guest] = connection
        self.arrived(guest, 1)
        connection.open()
        if not self._started:
            self._started = True
            self.session.start(self._run)

    def leave(self, guest: Guest) -> None:
        if connection := self.guests.pop(guest, None):
            connection.drop()
            if connection.sitter.seats and guest.hello.client:
                self._dropped[_client(guest)] = connection
            else:
                connection.close()
            self._emptied = monotonic()
            self.arrived(guest, -1)

    def _forget(self, seat: str) -> None:
        """A new screen cannot finish the swing of one that has gone, so that ball is fumbled."""
        for client in [client for client in self._dropped if client[0] == seat]:
            if self._dropped[client].is_swinging or len(self._dropped) > limits.SOCKETS_EACH:
                self._dropped.pop(client).close()

    def obey(self, guest: Guest, command: Command) -> None:
        if connection := self.guests.get(guest):
            self.touched = monotonic()
            with self.containing_faults():
                connection.send(command)

    def close(self, reason: str = "") -> None:
        """Its guests are hung up on, and find the game as it was last stored when they return."""
        self.closed = True
        if self._swing_timer:
            self._swing_timer.cancel()
        guests, self.guests = self.guests, {}
        for guest in guests:
            if reason:
                guest.refuse(reason, final=False)
            guest.hang_up()
        self.session.close()

    def _hear(self, event: events.SessionEvent) -> None:
        match event:
            case events.SwingChanged() if swing := self.session.releasing.swing:
                if self._swing_timer:
                    self._swing_timer.cancel()
                wait, turn = swing.length + limits.SWING_SECONDS, self.session.turn
                self._swing_timer = asyncio.get_running_loop().call_later(wait, self._lapse, turn)
            case events.Played() if self._swing_timer:
                self._swing_timer.cancel()
            case events.Renamed():
                for guest in self.guests:
                    guest.names = self.session.names
            case events.Failed(error, None):
                log.error("%s", plain(str(error)))
            case events.NotSaved(reason):
                log.error("a game cannot be stored: %s", plain(reason))
                self.close(msg("The host cannot store this game just now."))
        if not self.closed:
            with self.containing_faults():
                self.heard(event)

    def _lapse(self, turn: int) -> None:
        if self.session.turn == turn and self.session.aiming.swinging:
            with suppress(IllegalChoice):
                self.session.deliver()

    def _run(self, job: Callable[[], Step]) -> None:
        session = self.session
        lane: Lane = "aims" if session.aim or _person_is_up(session) else "thinking"
        self.then(self.workers.run("balls" if session.storing else lane, job), lambda step: step())

    def then(self, job: asyncio.Future[T], done: Callable[[T], object]) -> None:
        """Use a job's result on the event loop."""

        def finish(_: object) -> None:
            if not (self.closed or job.cancelled()):
                with self.containing_faults():
                    done(job.result())

        job.add_done_callback(finish)

    @contextmanager
    def containing_faults(self) -> Iterator[None]:
        """One closes this table, and no other. Left open, it could be stuck between two steps."""
        try:
            yield
        except Exception as error:
            log.error("%s", plain(str(error)), exc_info=not isinstance(error, JackhighError))
            self.close(FAULT)


def _client(guest: Guest) -> tuple[str, str]:
    return guest.admitted.seat, guest.hello.client


def _person_is_up(session: Session) -> bool:
    return not session.match.state.over and session.match.up.person
