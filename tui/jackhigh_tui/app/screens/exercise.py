"""A Daily, a drill or a newcomer's first balls being played."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from msgspec import structs
from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from jackhigh import Verdict
from jackhigh.messages import joined, msg
from jackhigh_play.career.drills import DrillMatch
from jackhigh_play.career.exercise import Exercise
from jackhigh_play.protocol.views import Board, Prompt, Score, SeatView, Sheet
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.services import Host
from jackhigh_tui.app.turn_page import TURN_KEYS, TurnPage
from jackhigh_tui.app.widgets.grouping import Grouping, squares
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.widgets.panels import flag
from jackhigh_tui.app.widgets.score_dialog import ScoreDialog
from jackhigh_tui.app.wording import KEY, MUTED, said, sentence, styled

GOOD, POOR = "#7ed491", "#9aa596"


class ExerciseScreen(TurnPage):
    """With `then`, it leads into a game, whether it is finished or skipped.

    A club's Daily has no `exercise` here, since that is the host's.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("go", "play('swing')", msg("swing"), show=True),
        bind("go", "play('deliver')", msg("deliver"), show=True),
        bind("go", "ask('hurry')", msg("go on"), show=True),
        *TURN_KEYS,
        bind("back", "skip", msg("skip to the game"), show=True),
    ]
    DEFAULT_CSS = """
    ExerciseScreen {
        #task, #sheet { height: 1; padding: 0 1; background: $panel; }
        #task, #sheet Static { text-wrap: nowrap; text-overflow: ellipsis; }
        #tally { width: auto; padding-right: 2; }
        #title { width: 1fr; text-align: right; }
        Scoreboard { display: none; }
    }
    """

    def __init__(
        self, host: Host, exercise: Exercise | None = None, then: Callable[[], None] | None = None
    ) -> None:
        super().__init__(host)
        self.exercise, self._then = exercise, then
        self._finished, self._ground = False, ""

    def compose(self) -> ComposeResult:
        yield Static(id="task")
        yield Horizontal(Static(id="tally"), Static(id="title"), id="sheet")
        yield from (self.area, self.controls, self.swing, KeyBar())

    async def prepare(self) -> None:
        if self.exercise:
            await asyncio.to_thread(self.exercise.prepare)

    def show(self, view: SeatView) -> None:
        super().show(view)
        self._show_sheet(view)
        assert view.sheet
        if view.shot:
            self._remark(view.sheet.remark, self._ground)
        if view.stage == "finished" and view.sheet.result and not self._finished:
            self._finished = True
            self._finish(view.sheet, view.sheet.result)

    def show_board(self, board: Board) -> None:
        # A lone ball that is to be struck holds nothing.
        lone = len(board.gaps or ()) < 2
        super().show_board(structs.replace(board, tapes=(), counting=()) if lone else board)

    def show_prompt(self, view: SeatView) -> None:
        """Only the shot, since nobody else plays."""
        super().show_prompt(structs.replace(view, prompt=Prompt("a" if view.shot else None)))

    def _show_sheet(self, view: SeatView) -> None:
        sheet = view.sheet
        assert sheet
        task = Content(" · ").join(
            filter(None, (styled(sheet.task, rest="b"), styled(sheet.words)))
        )
        score = msg("{score} of {most}", score=sum(sheet.points), most=sheet.most * sheet.count)
        tally = squares(sheet.points, sheet.count) + styled(score, score=KEY, rest=MUTED)
        parts = tally if sheet.count else None, styled(sheet.aim, rest=MUTED)
        wind = flag(view.board.scene.scene), "$text-warning"
        self.query_one("#task", Static).update(task)
        self.query_one("#tally", Static).update(Content("  ").join(filter(None, parts)))
        self.query_one("#title", Static).update(Content.assemble((said(sheet.title), MUTED), wind))

    def _remark(self, *texts: str) -> None:
        """The usual commentary is about a game, and measures from the jack."""
        self.area.commentary.clear()
        names = self.area.names | self.area.keys
        self.area.commentary.add(Verdict("", said(sentence(text), names)) for text in texts if text)

    async def present(self, view: SeatView) -> None:
        assert view.play
        sheet = view.sheet
        assert sheet
        await self.area.present(view.board, view.play)
        self._remark(sheet.remark, view.play.ground)
        self._ground = view.play.ground
        if sheet.banner:
            colour = (
                GOOD if sheet.points[-1] >= sheet.most - 1 else "" if sheet.points[-1] else POOR
            )
            self.area.rink.announce(said(joined(" · ", (view.play.cheer, sheet.banner))), colour)
        self._show_sheet(view)
        await self.area.linger(2)

    @work(group="finish")
    async def _finish(self, sheet: Sheet, score: Score) -> None:
        exercise, pictures = self.exercise, list[Widget]()
        if isinstance(exercise, DrillMatch):
            pictures.append(grouping := Grouping())
            grouping.show(exercise.drill, exercise.marks)
        elif points := sheet.points:
            pictures.append(Static(squares(points, len(points)), id="squares"))
        wishes = {"leave": msg("Done")} | ({"again": msg("Again")} if exercise else {})
        if self._then:
            wishes = {"leave": msg("Play the game"), "again": msg("More practice")}
        self.app.clear_notifications()
        wish = await self.app.push_screen_wait(ScoreDialog(sheet.title, score, wishes, *pictures))
        if wish == "again" and exercise:
            self.app.call_later(
                self.app.routes.exercise, exercise.again(), self._then, instead=True
            )
        elif self._then:
            self.app.call_later(self.action_skip)
        else:
            self.dismiss()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return (action != "skip" or bool(self._then)) and super().check_action(action, parameters)

    def action_skip(self) -> None:
        if self._then and self.is_active:
            self._then()
