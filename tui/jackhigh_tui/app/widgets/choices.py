"""A list to choose from, whose options may be replaced at any time."""

from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.strip import Strip
from textual.widgets import OptionList

MARK = "▶"
"""Beside whatever is chosen in a list, which colour alone would not show to everybody."""


class Choices(OptionList):
    """Textual's fails when it is paged before it is drawn, or clicked on an option that went."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "first", show=False),
        Binding("pagedown", "last", show=False),
    ]

    @property
    def marked(self) -> str:
        """The id of the option that has the mark."""
        option = self.highlighted_option
        return option.id or "" if option else ""

    def render_line(self, y: int) -> Strip:
        """The mark goes in the padding that `app.tcss` gives each option."""
        strip = super().render_line(y)
        if self._index_to_line.get(self.highlighted) != self.scroll_offset.y + y:  # type: ignore[arg-type]
            return strip
        mark = Strip(Segment(MARK, cell.style) for cell in strip.crop(1, 2))
        return Strip.join([strip.crop(0, 1), mark, strip.crop(2)])

    def on_click(self, event: events.Click) -> None:
        if event.style.meta.get("option", -1) >= self.option_count:
            event.prevent_default()
