"""The line of keys at the foot of a screen."""

from collections.abc import Callable
from itertools import groupby

from textual.binding import Binding
from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from jackhigh.messages import msg
from jackhigh_tui.app.keys import ARROWS
from jackhigh_tui.app.wording import KEY, said


class KeyBar(Widget):
    """Textual's `Footer` builds a widget for each key whenever the bindings change, which in a
    game is every turn, and it never frees the old ones. This is one line of text.
    """

    ALLOW_SELECT = False
    auto_links = False

    def __init__(self, arrows: Callable[[], str] = str) -> None:
        """`arrows` says what those keys do just now, if that changes."""
        super().__init__()
        self._arrows = arrows

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        bindings = [active.binding for active in self.screen.active_bindings.values()]
        by_action: dict[str, Binding] = {}
        for binding in bindings:
            if binding.show:
                by_action.setdefault(binding.action, binding)
        entries = []
        for _, together in groupby(by_action.values(), lambda b: b.group or b.action):
            first, *rest = together
            keys = "".join(self.app.get_key_display(binding) for binding in (first, *rest))
            label = first.group.description if first.group else first.description
            label = (self._arrows() if first.id in ARROWS else "") or label
            entries.append(_entry(keys, label, first.key))
        bar = Content("  ").join(entries)
        opener = next((b for b in bindings if b.id == "palette"), None)
        if opener is None:
            return bar
        palette = _entry(self.app.get_key_display(opener), msg("palette"), opener.key)
        room = self.size.width - bar.cell_length - palette.cell_length
        return bar.pad_right(room) + palette if room > 1 else bar


def _entry(keys: str, label: str, key: str) -> Content:
    click = Style.from_meta({"@click": f"app.simulate_key({key!r})"})
    return Content.assemble((keys, KEY), f" {said(label)}").stylize(click)
