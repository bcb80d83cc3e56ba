"""The trophy shelf, which has a place for each event."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import wrap
from typing import NamedTuple

from textual.content import Content
from textual.events import Click
from textual.message import Message
from textual.widget import Widget

from jackhigh.messages import joined, pmsg
from jackhigh_play.career.circuit import TourEvent
from jackhigh_tui.app.widgets.choices import MARK
from jackhigh_tui.app.wording import MUTED, lines, said

CUP = ("▄▀███▀▄", "▀███▀", "▄█▄")
SHIELD = ("▄▄███▄▄", "███████", "▀███▀")
TALL_CUP = ("▄▄█████▄▄", "█ █████ █", "▀▀█████▀▀", "▀█▀", "▄███▄")
TALL_SHIELD = ("▄▄▄███▄▄▄", "█████████", "█████████", "▀███████▀", "▀███▀")
GOLD, SILVER, WOOD, UNWON = "$gold", "$silver", "$wood", "$track"
DOTTED = str.maketrans("█▀▄", "⣿⠛⣤")
"""A locked event's trophy is fainter by its dots, since a fainter colour would be hard to see."""


class Prize(NamedTuple):
    """An event, and how the player has done in it."""

    event: TourEvent
    places: Sequence[int]
    open: bool
    playing: bool

    @property
    def words(self) -> str:
        """They say what the colour does."""
        if self.playing:
            return pmsg("event", "playing")
        if wins := self.places.count(1):
            return joined(" ", (pmsg("event", "★ won"), f"×{wins}" * (wins > 1)))
        if self.places:
            return pmsg("event", "second")
        return pmsg("event", "open") if self.open else pmsg("event", "locked")

    @property
    def colour(self) -> str:
        """Of its trophy."""
        if self.places:
            return GOLD if 1 in self.places else SILVER
        return UNWON


class Shelf(Widget):
    """One event is marked."""

    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        place: int

    def __init__(self) -> None:
        super().__init__()
        self._prizes: Sequence[Prize] = ()
        self._marked = 0

    def show(self, prizes: Sequence[Prize], marked: int) -> None:
        """The easiest first."""
        self._prizes, self._marked = prizes, marked
        self.refresh()

    @property
    def _pitch(self) -> int:
        return max(self.size.width // max(len(self._prizes), 1), 1)

    @property
    def _margin(self) -> int:
        return self.size.width % self._pitch // 2

    def on_click(self, event: Click) -> None:
        if 0 <= (place := (event.x - self._margin) // self._pitch) < len(self._prizes):
            self.post_message(self.Clicked(place))

    def render(self) -> Content:
        columns = [self._column(p, n == self._marked) for n, p in enumerate(self._prizes)]
        return lines(
            *(
                Content(" " * self._margin) + Content("").join(cells)
                for cells in zip(*columns, strict=True)
            )
        )

    def _column(self, prize: Prize, marked: bool) -> list[Content]:
        pitch, tall = self._pitch, self.size.height > len(CUP) + 4
        cup, shield = (TALL_CUP, TALL_SHIELD) if tall else (CUP, SHIELD)
        name = "b $block-cursor-foreground on $primary" if marked else "" if prize.open else MUTED
        title = said(prize.event.title)
        first, second, *_ = *wrap(title, len(title) - 1), ""
        trophy = shield if prize.event.group else cup
        rows = [
            *((row if prize.open else row.translate(DOTTED), prize.colour) for row in trophy),
            ("▀" * pitch, WOOD),
            (f"{MARK} {first} " if marked else first, name),
            (second, name),
            (said(prize.words), prize.colour if prize.places else MUTED),
        ]
        return [Content.styled(text.center(pitch)[:pitch], style) for text, style in rows]
