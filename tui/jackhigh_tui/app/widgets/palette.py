"""The command palette: all that can be done just now, found by typing."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, OptionList

from jackhigh.errors import fold
from jackhigh.messages import msg
from jackhigh_tui.app.widgets.choices import Choices
from jackhigh_tui.app.widgets.dialogs import Dialog
from jackhigh_tui.app.wording import MUTED, said


class PaletteLine(NamedTuple):
    """One line of the palette."""

    title: str
    help: str
    run: Callable[[], object]


class CommandPalette(Dialog[PaletteLine]):
    """Textual's own searches on a worker, and fails if it is clicked or covered meanwhile."""

    BINDINGS: ClassVar[list[BindingType]] = [("up", "move(-1)"), ("down", "move(1)")]

    def __init__(self, commands: Sequence[PaletteLine]) -> None:
        super().__init__(msg("Commands"), msg("enter runs it · esc closes"))
        self._commands = [
            PaletteLine(said(title), said(help), run) for title, help, run in commands
        ]
        self._found = self._commands
        self._list = Choices(compact=True)
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        search = Input(placeholder=said(msg("Type to search")), compact=True, max_length=100)
        yield self.frame(Vertical(search, self._list))

    def on_mount(self) -> None:
        self._find("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._find(fold(event.value))

    def _find(self, text: str) -> None:
        """Those with the text in their title come before those with it in their help."""
        found = [each for each in self._commands if text in fold(f"{each.title} {each.help}")]
        self._found = sorted(found, key=lambda each: text not in fold(each.title))
        self._list.set_options(
            Content.assemble((f"{each.title:<22} ", "b"), (each.help, MUTED))
            for each in self._found
        )
        self._list.highlighted = 0 if found else None

    def action_move(self, step: int) -> None:
        self._list.action_cursor_down() if step > 0 else self._list.action_cursor_up()

    def on_input_submitted(self) -> None:
        self._run_highlighted()

    def on_option_list_option_selected(self, _: OptionList.OptionSelected) -> None:
        self._run_highlighted()

    def _run_highlighted(self) -> None:
        if self._list.highlighted is not None:
            self.dismiss(self._found[self._list.highlighted])
