"""Ways to choose a sport."""

from collections.abc import Sequence
from typing import ClassVar

from textual import getters
from textual.binding import Binding
from textual.content import Content
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Tab, Tabs

from jackhigh import Sport
from jackhigh.messages import msg
from jackhigh_tui.app.services import Services
from jackhigh_tui.app.wording import KEY, MUTED, lines, said, styled

SPORT = Binding.Group(msg("sport"), compact=True)


class SportTabs(Tabs, can_focus=False):
    """A screen binds `KEYS` with `keys_of`."""

    KEYS: ClassVar[list[Binding]] = [
        Binding("tab,shift+tab", "next_tab", msg("sport"), priority=True)
    ]

    app = getters.app(Services)

    def __init__(self, first: str) -> None:
        # A sport's name need not be fit for an id.
        self._sports = {f"sport-{n}": s for n, s in enumerate(self.app.registry.sports.values())}
        ids = [id for id, sport in self._sports.items() if sport.name == first]
        self._first = [*ids, *self._sports][0]
        tabs = (Tab(styled(sport.title), id=id) for id, sport in self._sports.items())
        super().__init__(*tabs, active=self._first)

    @property
    def sport(self) -> Sport:
        """The one on show."""
        return self._sports[self.active or self._first]


class SportPicker(Widget):
    """The sports in a row, or only the chosen one if they do not fit, over a line about that one.

    Its `KEYS`, and a click, run the screen's `action_sport` with the number of steps.
    """

    KEYS: ClassVar[list[Binding]] = [
        Binding("left", "sport(-1)", SPORT.description, group=SPORT, priority=True),
        Binding("right", "sport(1)", SPORT.description, group=SPORT, priority=True),
        Binding("tab", "sport(1)", show=False, priority=True),
    ]
    auto_links = False
    _titles: Sequence[str] = ()
    _chosen, _about = 0, ""

    def show(self, titles: Sequence[str], chosen: int, about: str = "") -> None:
        self._titles, self._chosen, self._about = titles, chosen, about
        self.refresh()

    def render(self) -> Content:
        row = Content(" ").join(map(self._titled, range(len(self._titles))))
        if row.cell_length > self.size.width:
            place = msg("{place} of {count}", place=self._chosen + 1, count=len(self._titles))
            row = self._titled(self._chosen) + styled(place, rest=MUTED).pad_left(1)
        return lines(row, styled(self._about, rest=MUTED))

    def _titled(self, place: int) -> Content:
        title = said(self._titles[place])
        if step := place - self._chosen:
            return _stepping(f"  {title}  ", step).stylize(MUTED)
        return Content.assemble(_stepping("◂ ", -1), title, _stepping(" ▸", 1)).stylize(KEY)


def _stepping(text: str, step: int) -> Content:
    return Content(text).stylize(Style.from_meta({"@click": f"screen.sport({step})"}))
