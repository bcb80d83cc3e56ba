"""A session in this process, and what the app can do for a player because it is here."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from textual import work
from textual.widget import Widget

from jackhigh import Player, Side
from jackhigh.messages import laid_out, msg
from jackhigh.values import Frozen
from jackhigh_play.career import ledger, rating_watcher, tour
from jackhigh_play.protocol.client import Client
from jackhigh_play.protocol.menu import MenuRow
from jackhigh_play.protocol.views import Board, Play, Rerun
from jackhigh_play.session import Connection, Session
from jackhigh_play.session.dispatch import Step
from jackhigh_play.setup import matches, rematch
from jackhigh_play.setup.unofficial import unofficial
from jackhigh_play.showing.boards import board_after, play_of, rerun_of
from jackhigh_play.showing.highlights import best_moments
from jackhigh_tui.app.local_result import result_dialog
from jackhigh_tui.app.services import Services
from jackhigh_tui.app.wording import outside_rules


class LocalGame:
    """The `Host` of a game at this keyboard, which has the seats of all its people."""

    def __init__(self, app: Services, session: Session) -> None:
        self._app, self.session, self.match = app, session, session.match
        self.client = Client(lambda command: connection.send(command))
        connection = Connection(
            session, session.people, self.client.receive, local=True, paces=True
        )
        connection.open()
        self.for_window = session
        self._page: Widget | None = None
        app.games.append(session)

    def greet(self) -> None:
        """Say what is unusual about the game."""
        match, say = self.match, self._app.say
        if self.session.notice:
            say(laid_out("{notice:cap}", notice=self.session.notice), "warning")
        if unusual := unofficial(match.registry, match.game, match.start):
            say(outside_rules(unusual))

    async def get_ready(self) -> None:
        await self._app.engines.ready(self.match.game)

    def start(self, page: Widget) -> None:
        self._page = page
        if not tour.is_playing(self.match.game.sport.name, self.match.seed):
            self.session.rematch = self._play_again
        self.session.start(partial(_run, page))

    def _play_again(self, changed: Mapping[Side, Sequence[Player]] = Frozen()) -> None:
        app = self._app

        def begin() -> None:
            if self._page in app.screen_stack:
                while app.screen is not self._page:
                    app.pop_screen()
                with app.showing_errors():
                    app.routes.play(matches.again(self.session, changed), instead=True)

        # Later, since a screen that is opened by a worker holds on to that worker's screen.
        app.call_later(begin)

    def close(self) -> None:
        app, session = self._app, self.session
        session.close()
        if reason := session.unsaved:
            app.say(
                msg(
                    "That game is not saved: {reason}. Put that right before you quit, and it "
                    "will be.",
                    reason=reason,
                ),
                "error",
            )
            return
        app.games.remove(session)
        if recorder := session.recorder:
            games, _ = ledger.current()
            if cost := rating_watcher.cost_of_leaving(games, games.entry_of(recorder.header)):
                app.say(cost)

    def help(self) -> None:
        self._app.routes.help(self.session.public_game())

    def menu_rows(self) -> list[MenuRow]:
        return [MenuRow(msg("edit the head"), self.edit, self._app.key_for("edit"))]

    def edit(self) -> None:
        self._app.routes.edit_head(self.session.public_game(), self.session.on_show.uncounted)

    def review(self) -> None:
        self._open_record(self._app.routes.review)

    def _open_record(self, route: Callable[[Path], None]) -> None:
        session = self.session
        if session.unsaved:
            session.save()
        if reason := session.unsaved:
            self._app.say(msg("This game is not saved: {reason}.", reason=reason), "warning")
        elif session.recorder:
            route(session.recorder.path)

    async def show_result(self) -> str | None:
        app, session = self._app, self.session
        best = await asyncio.to_thread(session.personal_best)
        wish = await app.push_screen_wait(result_dialog(session, self.client, best))
        if wish == "again":
            self._play_again()
        elif wish == "closer" and (side := rematch.rival_side(self.match)):
            self._play_again({side: rematch.close_rivals(self.match, side)})
        elif wish in ("review", "replay"):
            self._open_record(app.routes.review if wish == "review" else app.routes.replay)
        return wish

    async def best_moments(self) -> list[Rerun]:
        return await asyncio.to_thread(self._reruns)

    def _reruns(self) -> list[Rerun]:
        match = self.match
        moments = best_moments(match.game, match.start, match.actions)
        return [rerun_of(match.game, match.players, moment, moments) for moment in moments]

    def last_play(self) -> tuple[Board, Play | None]:
        match = self.match
        if match.resigned:
            return self.client.view.board, None
        before, last = match.states[-2], match.actions[-1]
        board = board_after(match.game, before, last.outcome)
        return board, play_of(match.game, match.players, before, last)


@work(group="session")
async def _run(page: Widget, job: Callable[[], Step]) -> None:
    assert isinstance(page.app, Services)
    with page.app.showing_errors():
        (await asyncio.to_thread(job))()
