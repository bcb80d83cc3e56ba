"""A screen that is a client of a session: it lays out views, and turns keys into commands."""

import asyncio
from collections import deque
from collections.abc import Iterator, Sequence

from msgspec import structs
from textual import work
from textual.events import InputEvent, Key, MouseDown

from jackhigh.messages import joined, msg
from jackhigh.scene import Motion
from jackhigh_play.protocol.menu import MenuRow, menu_rows
from jackhigh_play.protocol.views import Alert, Board, SeatView
from jackhigh_tui.app.drawing.picture import Picture
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.page import Page, keys_of
from jackhigh_tui.app.services import Host
from jackhigh_tui.app.widgets.aim_controls import AIM_KEYS, AimControls, ShotFigures
from jackhigh_tui.app.widgets.coach_panel import CoachPanel
from jackhigh_tui.app.widgets.company_bar import CompanyBar
from jackhigh_tui.app.widgets.dialogs import pick
from jackhigh_tui.app.widgets.play_area import ZOOM_KEYS, PlayArea
from jackhigh_tui.app.widgets.rink import Rink
from jackhigh_tui.app.widgets.swing_controls import SwingControls
from jackhigh_tui.app.widgets.turn_menu import TurnMenu
from jackhigh_tui.app.wording import sentence

TURN_KEYS = [
    *keys_of("controls", AIM_KEYS),
    bind("control", "menu", show=True),
    bind("details"),
    bind("review", "again", msg("last shot again")),
    *keys_of("area", ZOOM_KEYS),
]


class TurnPage(Page):
    """What a game, a drill and a puzzle share."""

    AUTO_FOCUS = ""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host, self.client = host, host.client
        self.menu = TurnMenu(self._show_menu)
        self.area = PlayArea(self.client.opening.heading, self.menu, ShotFigures(), CoachPanel())
        self.controls = AimControls(self.client, self.area)
        self.swing = SwingControls(self.client, self.may_play)
        self.company = CompanyBar()
        self.in_view = asyncio.Event()
        self._waiting: deque[SeatView] = deque()
        """Views that came while another was still being shown."""
        self._commands: object = None
        self._turn = 0
        self._last_ball: tuple[Picture, Motion] | None = None
        self._repeating = self._end_is_over = False
        self.add_class("-turn")

    def on_mount(self) -> None:
        self.area.mount(self.company, after=self.area.scoreboard)
        self.call_after_refresh(self._begin)

    def leave(self) -> None:
        super().leave()
        self.client.listener = lambda _: None
        self.host.close()

    def on_screen_resume(self) -> None:
        self.in_view.set()
        self.area.mirror()

    def on_screen_suspend(self) -> None:
        self.in_view.clear()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_again)

    def reword(self) -> None:
        super().reword()
        vars(self.area).pop("keys", None)
        self.area.show_details(self.area.detailed)
        self._show_again()

    def _show_again(self) -> None:
        if self.area.board and not (self._waiting or self._repeating):
            self.show(self.client.view)

    def intercept(self, event: InputEvent) -> bool:
        if self._repeating and isinstance(event, Key | MouseDown):
            self.area.hurry.set()
            return True
        return not self.menu.is_open and self.swing.intercept(event)

    def on_rink_picked(self, event: Rink.Picked) -> None:
        self.client.ask("point", *event.at)

    @work(group="play")
    async def _begin(self) -> None:
        self.area.commentary.add(self.client.opening.commentary)
        self.client.listener = self._receive
        self.company.show("", self.client.view)
        self.show(self.client.view)
        with self.app.showing_errors():
            await self.area.wait_for_engine(self.host.get_ready())
            await self.prepare()
            self.host.start(self)

    async def prepare(self) -> None:
        """Anything that needs the engine, and must be done before the first turn."""

    def _receive(self, sent: SeatView | Alert) -> None:
        if isinstance(sent, Alert):
            self.app.say(sent.text, sent.severity)
            return
        self.company.show(self.client.down, sent)
        if sent.news == "hurry":
            self.area.hurry.set()
        self.area.scoreboard.occasion.show_clock(sent.seconds_left)
        self.swing.show()
        if (commands := (*sent.commands.items(), sent.stage)) != self._commands:
            self._commands = commands
            self.refresh_bindings()
        self._show_menu()
        if self._waiting or sent.play or sent.wait is not None:
            self._stop_repeating()
            self._waiting.append(sent)
            if len(self._waiting) == 1:
                self._show_in_turn()
        elif not self._repeating:
            self.show(sent)

    @work(group="play")
    async def _show_in_turn(self) -> None:
        while self._waiting:
            view = self._waiting[0]
            if view.play:
                if view.play.motion and self.area.still:
                    self._last_ball = Picture(self.area.still.scene), view.play.motion
                await self.present(view)
            elif view.wait is not None:
                await self.in_view.wait()
            self.show(view)
            if view.wait and not self.client.view.hurrying:
                await self.area.linger(view.wait)
            self.client.ready(view)
            self._waiting.popleft()

    async def present(self, view: SeatView) -> None:
        """Play out the action that a view brings."""
        assert view.play
        self.area.show_prompt(view.prompt)
        if view.hurrying:
            self.area.show_outcome(view.board, view.play)
        else:
            await self.area.present(view.board, view.play)

    def show(self, view: SeatView) -> None:
        """Bring the screen up to date."""
        area = self.area
        missed, self._turn = view.opening and self._turn not in (0, view.turn), view.turn
        if view.news == "undo" or missed:
            area.commentary.clear()
            self._last_ball = None
        if self._end_is_over and view.news == "turn":
            area.commentary.add(())
        if view.play:
            self._end_is_over = view.play.ends
        if view.opening:
            area.rename(view.opening.heading.names)
        # A host that has started again numbers its boards afresh.
        if area.board is None or area.board.serial != view.board.serial or view.opening:
            self.show_board(view.board)
        area.scoreboard.occasion.show_clock(view.seconds_left)
        self.show_prompt(view)
        self.controls.show(view)

    def show_board(self, board: Board) -> None:
        """Put up a head that no action has just brought."""
        self.area.rink.announce("")
        self.area.show_board(board)

    def show_prompt(self, view: SeatView) -> None:
        """Say who is to do what."""
        prompt, trouble = view.prompt, view.stage == "stuck"
        if shot := view.shot:
            prompt = structs.replace(prompt, text=shot.objection or shot.title)
            trouble = bool(shot.objection)
            if view.company and "leave_it" not in view.commands:
                prompt = structs.replace(prompt, lead=msg("Your turn"))
        elif theirs := view.theirs:
            doing = joined(" · ", (theirs.title, msg("swinging…") if theirs.swinging else ""))
            prompt = structs.replace(prompt, text=doing)
        self.area.show_prompt(prompt, trouble=trouble)

    def _show_menu(self) -> None:
        if self.client.view.stage == "swinging":
            self.menu.open(False)
        self.set_class(self.menu.is_open, "-menu")
        if self.menu.is_open:
            view, keys = self.client.view, self.area.keys
            self.menu.show(list(menu_rows(view, self.own_rows(), keys, self._give, self._offer)))

    def own_rows(self) -> Iterator[MenuRow]:
        """What the screen adds to the menu."""
        if self.check_action("again", ()):
            yield MenuRow(msg("last shot again"), self.action_again, self.area.keys["review"])
        yield MenuRow(msg("details"), self.action_details, self.area.keys["details"])

    def _give(self, command: str, *values: float) -> None:
        if command in self.client.view.commands:
            self.client.ask(command, *values)
        else:
            self.app.say(msg("Play moved on while you chose. Try again when the ball has stopped."))

    def _offer(self, question: str, answers: Sequence[MenuRow]) -> None:
        titles = [(sentence(answer.label), "") for answer in answers]
        pick(self.app, question, titles, lambda place: answers[place].act())

    def action_menu(self) -> None:
        self.menu.open()

    def action_details(self) -> None:
        self.area.show_details(not self.area.detailed)
        self.swing.meter.detailed = self.area.detailed
        self.swing.show()
        self._show_again()

    @work(group="again", exclusive=True)
    async def action_again(self) -> None:
        if self._last_ball and not self._waiting:
            self._repeating = True
            await self.area.play_again(*self._last_ball)
            self._stop_repeating()
            self._show_again()

    def _stop_repeating(self) -> None:
        if self._repeating and self.area.still:
            self._repeating = False
            self.workers.cancel_group(self, "again")
            self.area.draw(self.area.still)

    def may_play(self) -> bool:
        """Whether the key that plays is meant for the shot in hand."""
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view = self.client.view
        if action in ("ask", "play"):
            return parameters[0] in view.commands
        if action == "again":
            at_rest = view.theirs or view.stage in ("aiming", "between_ends", "paused")
            return bool(self._last_ball and at_rest)
        return not self.swing.has_the_keys and super().check_action(action, parameters)

    def action_ask(self, command: str) -> None:
        self.client.ask(command)

    def action_play(self, command: str) -> None:
        if command == "swing":
            self.swing.press_now()
        elif self.may_play():
            self.client.ask(command)

    def action_help(self) -> None:
        self.host.help()

    def action_back(self) -> None:
        view = self.client.view
        if view.coach:
            self.client.ask("close_coach")
        else:
            super().action_back()
