"""The menu of a turn: the shot's dials, and then all else that can be done just now."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import Click
from textual.widget import Widget

from jackhigh.messages import laid_out, msg, pmsg
from jackhigh_play.protocol.menu import MenuRow
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.wording import KEY, MUTED, lines, said

ROWS, VALUES = (
    Binding.Group(pmsg("key", "choose"), compact=True),
    Binding.Group(pmsg("key", "change"), compact=True),
)
HELP_ROWS = 3


class TurnMenu(Widget):
    """While it is open it has the focus, so its keys come before those of its page."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("up", "move(-1)", show=True, group=ROWS),
        bind("down", "move(1)", show=True, group=ROWS),
        bind("left", "turn(-1)", show=True, group=VALUES),
        bind("right", "turn(1)", show=True, group=VALUES),
        bind("go", "choose", msg("done"), show=True),
        bind("control", "close"),
        bind("back", "close"),
    ]

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self.rows: Sequence[MenuRow] = ()
        self._changed, self._place, self._first = changed, 0, 0
        self.display = False

    @property
    def is_open(self) -> bool:
        return self.can_focus

    def show(self, rows: Sequence[MenuRow]) -> None:
        """The cursor stays on its row. If that has gone, it must not fall on another command."""
        marked = [row.label for row in self.rows[self._place :][:1]]
        self._place = next((n for n, row in enumerate(rows) if row.label in marked), 0)
        self.rows = rows
        self.refresh()

    def open(self, opened: bool = True) -> None:
        """Take the arrows, or give them back. It opens on the dial that was last turned."""
        if opened != self.is_open:
            self.can_focus = self.display = opened
            self.screen.set_focus(self if opened else None, scroll_visible=False)
            if not any(row.value for row in self.rows[self._place :][:1]):
                self._place = 0
            self._changed()

    def render(self) -> Content:
        if not self.rows:
            return Content()
        about = Content.styled(said(self.rows[self._place].help), MUTED).wrap(self.size.width)
        room = max(self.size.height - HELP_ROWS, 1)
        self._first = min(max(self._first, self._place + 1 - room), self._place)
        rows = [self._row(place) for place in range(len(self.rows))][self._first :][:room]
        return lines(*rows, *[""] * (len(rows) < room), *about)

    def _row(self, place: int) -> Content:
        row, here = self.rows[place], place == self._place
        label = Content.styled(said(laid_out("{label:cap}", label=row.label)), "b" * here)
        end = Content.styled(row.key, MUTED)
        if row.value:
            left, right = ("← ", " →") if here else ("", "  ")
            end = Content.assemble((left, KEY), (said(row.value), "b"), (right, KEY))
        room = max(self.size.width - 2 - end.cell_length, 1)
        label = label.truncate(room, ellipsis=True, pad=True)
        return Content.assemble(("▶ " if here else "  ", KEY), label, end)

    def action_move(self, step: int) -> None:
        self._place = (self._place + step) % max(len(self.rows), 1)
        self.refresh()

    def action_turn(self, step: int) -> None:
        for row in self.rows[self._place :][:1]:
            if row.value:
                row.act(step)

    def action_choose(self) -> None:
        chosen = self.rows[self._place :][:1]
        self.open(False)
        for row in chosen:
            if not row.value:
                row.act()

    def action_close(self) -> None:
        self.open(False)

    def on_click(self, event: Click) -> None:
        """A dial turns back at its left arrow, and on anywhere else."""
        at = event.get_content_offset(self)
        if at is None or not self.is_open or self._first + at.y >= len(self.rows):
            return
        self._place = self._first + at.y
        if value := said(self.rows[self._place].value):
            self.action_turn(-1 if -5 < at.x + len(value) - self.size.width < -2 else 1)
        else:
            self.action_choose()
