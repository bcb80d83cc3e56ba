"""The menu of a turn: the shot's dials, and then all else that can be done just now."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from jackhigh.messages import laid_out, msg
from jackhigh_play.protocol.views import SeatView
from jackhigh_viewer3d.overlays import Panel, PanelRow, Said

SHORTCUTS = {"shot": "s", "hand": "x", "hint": "h", "close_coach": "h", "idea": "n", "undo": "u"}
"""By command. Of two that share a key, it gives the one that the view lists first."""


class Entry(NamedTuple):
    """A dial has a `value`, and `act` takes its step."""

    label: str
    act: Callable[..., object]
    key: str = ""
    value: str = ""
    help: str = ""


def entries_of(view: SeatView, ask: Callable[..., object], menu: "Menu") -> Iterator[Entry]:
    """All that a view offers, but for what only the terminal can draw."""
    for item in view.menu:
        if item.command != "reply" and not item.question:
            act, key = partial(ask, item.command, *item.values), SHORTCUTS.get(item.command, "")
            yield Entry(item.label, act, key, item.value, item.help)
    if view.company and view.company.remarks and "remark" in view.commands:
        remarks = enumerate(view.company.remarks)
        sayings = [Entry(words, partial(ask, "remark", place)) for place, words in remarks]
        yield Entry(msg("say something"), partial(menu.offer, msg("Say"), sayings))
    for item in (item for item in view.menu if item.question):
        yes = Entry(msg("yes"), partial(ask, item.command, *item.values))
        answers = Entry(msg("no"), lambda: None), yes
        yield Entry(item.label, partial(menu.offer, item.question, answers))


class Menu:
    """While it is open, the arrows and the key that plays are its own."""

    def __init__(self, entries: Callable[[], Sequence[Entry]]) -> None:
        self.is_open = False
        self._usual, self._marked = entries, ""
        self._offered: tuple[str, Sequence[Entry]] | None = None

    def offer(self, title: str, entries: Sequence[Entry]) -> None:
        """Open on a question's answers, in place of the usual entries."""
        self.is_open, self._offered, self._marked = True, (title, entries), ""

    def _entries(self) -> Sequence[Entry]:
        return self._offered[1] if self._offered else self._usual()

    def switch(self) -> None:
        """It opens on the dial that was last turned."""
        self.is_open, self._offered = not self.is_open, None
        if not self._entry.value:
            self._marked = ""

    def move(self, step: int) -> None:
        entries = self._entries()
        self._marked = entries[(self._place + step) % len(entries)].label

    def turn(self, step: int) -> None:
        if self._entry.value:
            self._entry.act(step)

    def choose(self) -> None:
        self.is_open = False
        if not self._entry.value:
            self._entry.act()

    def panel(self, said: Said) -> Panel:
        rows = tuple(
            PanelRow(
                said(laid_out("{label:cap}", label=entry.label)),
                f"« {said(entry.value)} »" if lit and entry.value else said(entry.value),
                lit,
                entry.key,
            )
            for place, entry in enumerate(self._entries())
            for lit in [place == self._place]
        )
        return Panel(
            said(self._offered[0] if self._offered else msg("Menu")), rows, said(self._entry.help)
        )

    @property
    def _place(self) -> int:
        """The cursor keeps to its entry as the others come and go."""
        return next((n for n, e in enumerate(self._entries()) if e.label == self._marked), 0)

    @property
    def _entry(self) -> Entry:
        return self._entries()[self._place]
