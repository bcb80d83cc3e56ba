"""The menu of a turn: the shot's dials, and then all else that can be done just now."""

from collections.abc import Callable, Sequence

from jackhigh.messages import laid_out, msg
from jackhigh_play.protocol.menu import MenuRow
from jackhigh_viewer3d.overlays import Panel, PanelRow, Said

SHORTCUTS = {"shot": "s", "hand": "x", "hint": "h", "close_coach": "h", "idea": "n", "undo": "u"}
"""By command. Of two that share a key, it gives the one that the view lists first."""


class Menu:
    """While it is open, the arrows and the key that plays are its own."""

    def __init__(self, entries: Callable[[], Sequence[MenuRow]]) -> None:
        self.is_open = False
        self._usual, self._marked = entries, ""
        self._offered: tuple[str, Sequence[MenuRow]] | None = None

    def offer(self, title: str, entries: Sequence[MenuRow]) -> None:
        """Open on a question's answers, in place of the usual entries."""
        self.is_open, self._offered, self._marked = True, (title, entries), ""

    def _entries(self) -> Sequence[MenuRow]:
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
    def _entry(self) -> MenuRow:
        return self._entries()[self._place]
