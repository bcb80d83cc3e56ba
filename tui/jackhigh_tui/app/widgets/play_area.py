"""The score, the rink and the commentary. It knows a game only by its boards and plays."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from time import monotonic

from msgspec import structs
from textual import getters, work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from jackhigh import Side, label
from jackhigh.messages import joined, laid_out, msg, render
from jackhigh.scene import SIDE_COLOURS, Motion
from jackhigh_play.protocol.overlays import trace_of
from jackhigh_play.protocol.views import Board, Heading, Note, Play, Prompt, Rerun
from jackhigh_tui.app.drawing.picture import Picture
from jackhigh_tui.app.keys import KEYS, bind
from jackhigh_tui.app.services import PACES, Services
from jackhigh_tui.app.widgets.dialogs import DIALOG_WIDTH, Notice
from jackhigh_tui.app.widgets.panels import Commentary, Measure, Scoreboard, whole_card
from jackhigh_tui.app.widgets.rink import Rink
from jackhigh_tui.app.wording import KEY, LEGEND, MUTED, badge, lines, ruling, said, styled

BANNER_TIME = 2.5
COMPILING = 4.0
"""An engine that takes longer than this to get ready is being compiled."""
SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
ZOOM_KEYS = [bind("zoom_in", "zoom(1)"), bind("zoom_out", "zoom(-1)")]
AREA_KEYS = [*ZOOM_KEYS, bind("why"), bind("card")]
KEYS_OF_COMMANDS = {
    "to_left": "up",
    "to_right": "down",
    "shorter": "left",
    "further": "right",
    "menu": "control",
    "hand": "more",
    "pause": "play_on",
}
"""Any other command has the key with its own name as id."""
NAMED_KEYS = ("go", "pause", "menu", "idea", "type", "play_on", "train")
"""The fields of a prompt that hold a key."""


class PlayArea(Vertical):
    """A page keeps it as its `area`."""

    app = getters.app(Services)

    def __init__(self, heading: Heading, *panels: Widget, detailed: bool = False) -> None:
        super().__init__()
        self.heading, self.names = heading, heading.names
        self.scoreboard, self.measure = Scoreboard(heading), Measure()
        self.rink = Rink(*panels, self.measure)
        self.commentary = Commentary(self.names)
        self.note = Static(id="note")
        self.detailed = detailed
        """Whether figures, the card and the laws' numbers are on show."""
        self.hurry = asyncio.Event()
        """Set to cut short a delivery or a pause."""
        self.mirroring = True
        """Whether the 3D window is shown what the rink does."""
        self.board: Board | None = None
        self.still: Picture | None = None
        """The board on show, with no aim over it."""
        self._remark = ""
        """For the 3D window's caption: a cheer, or the best moment that is being played again."""

    def compose(self) -> ComposeResult:
        yield from (self.scoreboard, self.rink, self.note, self.commentary)

    def on_mount(self) -> None:
        self.rink.smooth = bool(self.app.pace.longest)
        self.show_details(self.detailed)

    def rename(self, names: dict[Side, str]) -> None:
        """A guest has given their name. The next board shows it."""
        self.heading = self.scoreboard.heading = structs.replace(self.heading, names=names)
        self.names = self.commentary.names = names

    def show_details(self, detailed: bool) -> None:
        """Put the figures up, or away."""
        self.detailed = self.scoreboard.detailed = self.commentary.detailed = detailed
        self.set_class(detailed, "-detailed")
        self.commentary.refresh()
        if self.board and self.rink.picture:
            self.scoreboard.show(self.board)
            self.draw(self.rink.picture)

    @cached_property
    def keys(self) -> dict[str, str]:
        """What the player presses for each command that a message may name."""
        ids = {id: id for id in KEYS} | KEYS_OF_COMMANDS
        return {command: self.app.key_for(id) for command, id in ids.items()}

    def styled(self, text: str, rest: str = "") -> Content:
        """A message with the sides' names, and its keys picked out."""
        return styled(text, self.names | self.keys, rest=rest, **dict.fromkeys(NAMED_KEYS, KEY))

    def mirror(self) -> None:
        """Have the 3D window show what the rink does."""
        if self.rink.picture and self.mirroring:
            self.app.viewer.show(self.rink.picture.view(self._caption()))

    def show_board(self, board: Board) -> None:
        """Show it everywhere."""
        self._put_up(board, Picture.of(board))

    def _put_up(self, board: Board, picture: Picture, remark: str = "") -> None:
        self.board, self.still, self._remark = board, picture, remark
        self.scoreboard.show(board)
        self.measure.show(board, self.heading.sides)
        self.draw(picture)

    def draw(self, picture: Picture) -> None:
        self.rink.show(replace(picture, detailed=self.detailed))
        self.mirror()

    def tell(self, heading: str = "", text: Content | None = None, hint: str = "") -> None:
        """Put a note under the rink, or with no text take it away."""
        self.note.display = text is not None
        self.screen.set_class(text is not None, "-noted")
        keys = f"   {said(hint, self.keys)}" * bool(hint), MUTED
        self.note.border_title = Content.assemble((said(heading), "b"), keys)
        self.note.update(text or "")

    def show_note(self, note: Note | None) -> None:
        """Put a session's note under the rink, or take one away."""
        if note is None:
            self.tell()
            return
        names = self.names | self.keys
        lead = f"{said(note.lead)} " * bool(note.lead), "b"
        rows = (
            Content.assemble(lead, said(note.text, names)),
            Content.styled(said(note.task, names), "$text-accent"),
            Content.styled(said(note.aside, names), MUTED),
        )
        self.tell(note.heading, lines(*filter(None, rows)), note.controls)

    def prompt(self, side: Side | None, *words: Content | str | tuple[str, str]) -> None:
        lead = (badge(side), " ") if side else ()
        self.commentary.prompt(Content.assemble(*lead, *words))

    def show_prompt(self, prompt: Prompt, *, trouble: bool = False) -> None:
        """Say who is to do what."""
        why = self.commentary.line(prompt.why) if prompt.why else Content()
        parts = (
            self.styled(prompt.lead, "b"),
            self.styled(prompt.text, "$text-error" * trouble),
            why if prompt.lead else why.stylize("b"),
        )
        words = Content.styled(" · ", MUTED).join(filter(None, parts))
        lead = (badge(prompt.side), " ") if prompt.side else ()
        self.commentary.prompt(Content.assemble(*lead, words), prompt.why)

    async def wait_for_engine(self, ready: Awaitable[None]) -> None:
        """Say so meanwhile."""
        began = monotonic()

        def report() -> None:
            waited = monotonic() - began
            spinner = SPINNER[int(waited * 10) % len(SPINNER)], KEY
            surface = msg("Getting the {surface} ready…", surface=self.heading.surface)
            why = msg("The engine compiles once, at its first start: {time:.0f} s", time=waited)
            first_time = f"  {said(why)}" * (waited > COMPILING), MUTED
            self.prompt(None, spinner, f" {said(surface)}", first_time)

        report()
        marks = ((f"{said(mark):<7}", said(text)) for mark, text in LEGEND.items())
        legend = lines(*(Content.assemble((mark, KEY), text) for mark, text in marks))
        timers = (
            self.set_interval(0.1, report),
            self.set_timer(COMPILING, lambda: self.tell(msg("while you wait"), legend)),
        )
        try:
            await ready
        finally:
            for timer in timers:
                timer.stop()
            if self.is_attached:  # The player may have left meanwhile.
                self.tell()

    async def present(self, board: Board, play: Play) -> None:
        """Play an action out, and leave its head and verdicts on show."""
        self.hurry.clear()
        self.rink.announce("")
        if motion := play.motion:
            speed = self._speed(motion)
            if self.mirroring:
                after = replace(Picture.of(board), trace=trace_of(motion)).view(self._caption())
                tapes = () if board.close else after.tapes
                self.app.viewer.show(replace(after, tapes=tapes, motion=motion, speed=speed))
            if self.app.pace.longest:
                await self.rink.play(motion, speed, self.hurry)
        if self.app.pace.beat and not self.hurry.is_set():
            await self._measure(board)
        self.show_outcome(board, play)

    async def play_again(self, before: Picture, motion: Motion) -> None:
        """Run a ball once more over the head that it met. The caller then draws what is due."""
        self.hurry.clear()
        self.draw(before)
        await self.rink.play(motion, self._speed(motion), self.hurry)

    def _speed(self, motion: Motion) -> float:
        return max(float(motion.times[-1]) / (self.app.pace.longest or PACES["fast"].longest), 1.0)

    async def _measure(self, board: Board) -> None:
        """Close in on a close measure, and run the tape to each ball in turn."""
        if board.close is None:
            return
        picture = _measured(board)
        self.rink.announce(said(msg("Measure!")), seconds=self.app.pace.beat)
        for count in range(len(picture.tapes) + 1):
            self.draw(replace(picture, tapes=picture.tapes[:count], counting=()))
            self.measure.take_tapes(picture.tapes[:count])
            await self.linger(1.5)
            if self.hurry.is_set():
                break

    def show_outcome(self, board: Board, play: Play) -> None:
        """The head that an action left, with what was said of it."""
        self._put_up(board, replace(_measured(board), trace=trace_of(play.motion)), play.cheer)
        self.commentary.add(play.commentary, play.figures, play.remark)
        colour = SIDE_COLOURS[play.side] if play.side else ""
        self.rink.announce(
            said(play.banner, self.names), colour, None if play.ends else BANNER_TIME
        )

    async def rerun(self, moment: Rerun) -> None:
        """Play one of a game's best moments again."""
        self.commentary.clear()
        self.rink.announce("")
        remark = joined(": ", (moment.prompt.lead, moment.prompt.text))
        self._put_up(moment.before, Picture.of(moment.before), remark)
        self.show_prompt(moment.prompt)
        await self.linger(1)
        await self.present(moment.after, moment.play)
        await self.linger(2)

    async def linger(self, beats: float) -> None:
        """Wait so many beats, unless the player hurries."""
        self.hurry.clear()
        with suppress(TimeoutError):
            # Not `wait_for`, which in Python 3.11 can swallow the cancelling of this work.
            async with asyncio.timeout(beats * self.app.pace.beat):
                await self.hurry.wait()

    def _caption(self) -> str:
        assert self.board
        score, sides = self.board.score, self.heading.sides
        scores = (laid_out("{side} {n}", side=label(side), n=score[side]) for side in sides)
        return "   ".join(render(part, self.names) for part in (*scores, self._remark) if part)

    def action_zoom(self, steps: int) -> None:
        self.rink.zoom(steps)

    @work(group="viewer")
    async def action_viewer(self) -> None:
        if self.rink.picture:
            self.app.say(msg("Opening the 3D window…"))
            await self.app.viewer.open(self.rink.picture.view(self._caption()))

    def action_card(self) -> None:
        if self.board:
            names = {side: self.names[side] for side in self.heading.sides}
            card = whole_card(self.board.card, names, DIALOG_WIDTH)
            self.app.push_screen(Notice(msg("Scorecard"), card))

    def action_why(self) -> None:
        if self.board is None:
            return
        rulings = [verdict for verdict in reversed(self.commentary.verdicts) if verdict.rule]
        verdicts = [*rulings[:3], self.board.why]
        explained = [
            lines(
                ruling(verdict, self.names).stylize("b"),
                said(self.heading.rules.get(verdict.rule, "")),
            )
            for index, verdict in enumerate(verdicts)
            if verdict.rule not in (earlier.rule for earlier in verdicts[:index])
        ]
        self.app.push_screen(Notice(msg("The rules behind it"), Content("\n\n").join(explained)))


def _measured(board: Board) -> Picture:
    """With the tapes of its close measure, if it has one."""
    picture, close = Picture.of(board), board.close
    return replace(picture, tapes=close.tapes, measured=close.spots) if close else picture
