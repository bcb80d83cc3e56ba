"""A game at a host, and what the app can do for a player with only its views."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from textual.widget import Widget
from textual.worker import Worker

from jackhigh import JackhighError
from jackhigh.messages import msg
from jackhigh_club.remote import NOT_UNDERSTOOD
from jackhigh_play.protocol.client import Client
from jackhigh_play.protocol.menu import MenuRow
from jackhigh_play.protocol.online import Fetch, GameRecord, Moments, Welcome
from jackhigh_play.protocol.views import Alert, Attendee, Board, Play, Rerun, SeatView
from jackhigh_play.saving.received import keep_record
from jackhigh_play.saving.skimming import skim_record
from jackhigh_tui.app.services import Services
from jackhigh_tui.app.widgets.link_dialog import LinkDialog
from jackhigh_tui.app.widgets.result import LEAVE, REVISITS, ResultDialog
from jackhigh_tui.app.wording import MUTED, styled
from jackhigh_tui.online import link_book
from jackhigh_tui.online.line import HostLine, LineEvent, LineState
from jackhigh_tui.online.link_book import KeptLink
from jackhigh_tui.viewer import ToWindow

RECORD_SECONDS, MOMENTS_SECONDS = 2.0, 30.0
"""How long the result waits for the record, and a player for the deciding shots."""


class HostedGame:
    """The `Host` of a game on another machine, or in the app's own host.

    A `kept` link is noted in the book. `invitation` shows the links of a game that is hosted here.
    """

    def __init__(
        self,
        app: Services,
        line: HostLine,
        welcome: Welcome,
        kept: KeptLink | None = None,
        invitation: Callable[[], object] | None = None,
    ) -> None:
        self._app, self._line, self._welcome = app, line, welcome
        self._kept, self._invitation = kept, invitation
        self.client, self.for_window = Client(line.send), self
        self._owns_line = True
        self._latest: SeatView | None = None
        self._record: Path | None = None
        self._record_came, self._moments_came = asyncio.Event(), asyncio.Event()
        self._moments: list[Rerun] = []

    @property
    def is_daily(self) -> bool:
        return self._welcome.to == "daily"

    async def first_view(self) -> None:
        """Wait for it. Raises `JackhighError` if the host turns the player away."""
        while not self.client.is_open:
            if isinstance(message := await self._line.next_message(), SeatView):
                self._take(message)
        if self.client.view.stage != "finished":
            self._note(saved=False)

    async def get_ready(self) -> None:
        """The engine is the host's."""

    def start(self, page: Widget) -> None:
        self.client.paces = True
        self.client.listener(self.client.view)  # Nothing need happen just because we have come.
        _: Worker[None] = page.run_worker(partial(self._listen, page), group="line")

    def close(self) -> None:
        if self._owns_line:
            self._line.close()
        self._app.links_changed()

    def window_line(self, receive: Callable[[ToWindow], object]) -> HostLine:
        """The 3D window is a client of its own."""

        def relay(event: LineEvent) -> None:
            if isinstance(event, LineState):
                receive(event.down)
            elif isinstance(event, SeatView | Alert):
                receive(event)

        return self._line.beside(relay)

    async def _listen(self, page: Widget) -> None:
        try:
            while self._owns_line:
                match event := await self._line.next():
                    case SeatView():
                        self._take(event)
                    case Alert():
                        self.client.receive(event)
                    case LineState(down):
                        self.client.line_is(down)
                    case Welcome() if event.game != self._welcome.game:
                        await self._go_on_to(event, page)
                    case GameRecord(lines):
                        await self._keep(lines)
                    case Moments(shots):
                        self._moments = list(shots)
                        self._moments_came.set()
        except JackhighError as error:
            self._line.close()
            self.client.line_is(error.message)

    def _take(self, view: SeatView) -> None:
        if self.is_daily and view.sheet is None:
            raise JackhighError(NOT_UNDERSTOOD)
        before, self._latest = self._latest, view
        self.client.receive(view)
        over = view.stage == "finished"
        newly = not before or before.stage != "finished" or view.opening
        if over and newly and self._own and not self._record_came.is_set():
            self._line.send(Fetch("record"))
        was, now = _others(before), _others(view)
        for earlier, person in zip(was, now, strict=False):
            if person.wants_rematch and not earlier.wants_rematch:
                self._app.say(msg("{name} would like a rematch", name=person.name))
        joined = _any_invited(was) and not _any_invited(now)
        if joined and self._invitation and isinstance(self._app.screen, LinkDialog):
            self._app.screen.dismiss()

    @property
    def _own(self) -> Attendee | None:
        company = self._latest.company if self._latest else None
        return next((person for person in company.people if person.own), None) if company else None

    def _note(self, *, saved: bool) -> None:
        if self._kept and self._own:
            self._kept.saved = saved
            with self._app.showing_errors(), link_book.STORE.changing() as book:
                book.keep(self._kept)

    async def _keep(self, lines: str) -> None:
        if self._record_came.is_set() or not (own := self._own):
            return
        try:
            self._record = await asyncio.to_thread(keep_record, lines, own.side, str(own.name))
            self._note(saved=True)
        except JackhighError as error:
            text = msg("The host's record was not saved: {reason}.", reason=error.message)
            self._app.say(text, "warning")
        self._record_came.set()

    async def _go_on_to(self, welcome: Welcome, page: Widget) -> None:
        """A rematch has a screen of its own, and the same line."""
        app = self._app
        rematch = HostedGame(app, self._line, welcome, self._kept, self._invitation)
        await rematch.first_view()
        self._owns_line = False

        def begin() -> None:
            if page not in app.screen_stack:
                rematch.close()
                return
            while app.screen is not page:
                app.pop_screen()
            app.routes.play_hosted(rematch, daily=rematch.is_daily, instead=True)

        app.call_later(begin)

    def help(self) -> None:
        """From the sport itself, if it is installed here too."""
        app, heading = self._app, self.client.opening.heading
        same = (name for name, sport in app.registry.sports.items() if sport.title == heading.sport)
        with app.showing_errors():
            sport = next(same, None)
            app.routes.help(app.registry.game(sport) if sport else heading)

    def menu_rows(self) -> list[MenuRow]:
        return [MenuRow(msg("the invitation"), self._invitation)] if self._invitation else []

    def edit(self) -> None:
        self._app.say(msg("The editor opens from the replay, once this game is over."))

    @property
    def _may_review(self) -> bool:
        with suppress(JackhighError):
            if self._record:
                return skim_record(self._record)[0].sport in self._app.registry.sports
        return False

    def review(self) -> None:
        if self._record and self._may_review:
            self._app.routes.review(self._record)
        else:
            self._app.say(msg("A review needs the game's record, and its sport's plugin."))

    async def show_result(self) -> str | None:
        app, client = self._app, self.client
        with suppress(TimeoutError):
            async with asyncio.timeout(RECORD_SECONDS if self._own else 0):
                await self._record_came.wait()
        wishes: dict[str, str] = {"again": msg("Rematch"), **REVISITS, **LEAVE}
        closed = {
            "again": "rematch" not in client.view.commands,
            "review": not self._may_review,
            "replay": self._record is None,
        }
        wishes = {wish: label for wish, label in wishes.items() if not closed.get(wish)}
        moments = {"moments": msg("Replay the shots that decided it")}
        notes = [styled(msg("It is in your saved games."), rest=MUTED)] if self._record else []
        result = ResultDialog(client, wishes, moments if client.view.board.card else {}, notes)
        wish = await app.push_screen_wait(result)
        if wish == "again":
            client.ask("rematch")
        elif wish in ("review", "replay") and self._record:
            (app.routes.review if wish == "review" else app.routes.replay)(self._record)
        return wish

    async def best_moments(self) -> list[Rerun]:
        if not self._moments_came.is_set():
            self._line.send(Fetch("moments"))
            with suppress(TimeoutError):
                async with asyncio.timeout(0 if self.client.down else MOMENTS_SECONDS):
                    await self._moments_came.wait()
        if not self._moments_came.is_set():
            raise JackhighError(msg("The host did not send those shots."))
        if not self._moments:
            self._app.say(msg("No single shot decided this game."))
        return self._moments

    def last_play(self) -> tuple[Board, Play | None]:
        return self.client.view.board, None


def _others(view: SeatView | None) -> list[Attendee]:
    return [each for each in view.company.people if not each.own] if view and view.company else []


def _any_invited(people: list[Attendee]) -> bool:
    return any(person.presence == "invited" for person in people)
