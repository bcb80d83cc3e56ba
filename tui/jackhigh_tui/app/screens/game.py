"""The game screen. It knows a game only by its views."""

from collections.abc import Iterator
from time import monotonic
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType

from jackhigh.messages import msg
from jackhigh_play.protocol.commands import TICK, control
from jackhigh_play.protocol.menu import MenuRow
from jackhigh_play.protocol.views import Prompt, SeatView
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.page import keys_of
from jackhigh_tui.app.services import Host
from jackhigh_tui.app.turn_page import TURN_KEYS, TurnPage
from jackhigh_tui.app.widgets.key_bar import KeyBar

GRACE = 0.3
"""Beats after a turn opens in which the key that was meant to skip does not deliver."""
TICK_TIME = 0.25
LONGEST_TICK = 5.0
"""Any longer between two ticks, and the app was suspended or the machine asleep."""


class GameScreen(TurnPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        *TURN_KEYS,
        bind("go", "play('swing')", msg("swing"), show=True),
        bind("go", "play('deliver')", msg("deliver"), show=True),
        bind("go", "play('call')", msg("call"), show=True),
        bind("go", "play('confirm')", msg("confirm"), show=True),
        bind("go", "ask('adopt')", msg("adopt"), show=True),
        bind("go", "result", msg("result"), show=True),
        bind("go", "ask('go_on')", msg("go on"), show=True),
        bind("go", "ask('hurry')", msg("go on"), show=True),
        bind("play_on", "ask('pause')", msg("pause"), show=True),
        bind("undo", "ask('undo')"),
        bind("review", show=True),
        *keys_of("area", [bind("viewer"), bind("why")]),
        bind("edit"),
    ]

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.area.mirroring = False  # The 3D window has its own connection.
        self._opened = self._ticked = 0.0
        self._finished = False

    def compose(self) -> ComposeResult:
        keys = KeyBar(
            lambda: "" if self.menu.is_open else self.client.view.commands.get("nudge", "")
        )
        yield from (self.area, self.controls, self.swing, keys)

    async def prepare(self) -> None:
        if self.client.view.seconds_left is not None:
            self._ticked = monotonic()
            self._tick()
            self.set_interval(TICK_TIME, self._tick)

    def _tick(self) -> None:
        """The clock runs only while the game is on the screen."""
        before, self._ticked = self._ticked, monotonic()
        passed = self._ticked - before
        self.client.ask(TICK, passed if self.is_active and passed < LONGEST_TICK else 0.0)

    def show(self, view: SeatView) -> None:
        if self.area.mirroring and view.stage == "finished":
            return  # The best moments have the rink.
        super().show(view)
        self._opened = (self._opened or monotonic()) if view.shot else 0.0
        was_finished, self._finished = self._finished, view.stage == "finished"
        if self._finished and not was_finished:
            self._finish()
        elif was_finished and not self._finished:
            self.area.mirroring = False
            for group in ("finish", "moments"):
                self.workers.cancel_group(self, group)

    def may_play(self) -> bool:
        return bool(self._opened) and monotonic() - self._opened >= GRACE * self.app.pace.beat

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("result", "review"):
            return self.client.view.stage == "finished"
        return super().check_action(action, parameters)

    def own_rows(self) -> Iterator[MenuRow]:
        yield from super().own_rows()
        yield MenuRow(msg("3D window"), self.area.action_viewer, self.area.keys["viewer"])
        yield MenuRow(msg("scorecard"), self.area.action_card)
        yield MenuRow(msg("which rule?"), self.area.action_why, self.area.keys["why"])
        yield from self.host.menu_rows()

    def action_edit(self) -> None:
        self.host.edit()

    def action_review(self) -> None:
        self.host.review()

    @work(group="finish")
    async def _finish(self) -> None:
        await self.area.linger(2)
        await self.in_view.wait()
        self.action_result()

    @work(group="result", exclusive=True)
    async def action_result(self) -> None:
        self.workers.cancel_group(self, "finish")
        with self.app.showing_errors():
            if self.workers.cancel_group(self, "moments"):
                self._back_from_moments()
            wish = await self.host.show_result()
            if wish == "moments":
                self._play_moments()
            elif wish == "leave":
                self.dismiss()

    @work(group="moments", exclusive=True)
    async def _play_moments(self) -> None:
        self.area.mirroring = True
        with self.app.showing_errors():
            for moment in await self.host.best_moments():
                await self.area.rerun(moment)
            self._back_from_moments()

    def _back_from_moments(self) -> None:
        self.area.commentary.clear()
        board, play = self.host.last_play()
        if play:
            self.area.show_outcome(board, play)
        else:
            self.show_board(board)
        self.area.show_prompt(Prompt(text=msg("Press {go} for the result.", go=control("go"))))
