"""The first screen."""

import asyncio
from importlib import import_module
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from jackhigh import JackhighError
from jackhigh.messages import msg
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.menu_lists import HEADINGS, MenuEntry, MenuLists
from jackhigh_tui.app.page import ListPage
from jackhigh_tui.app.widgets.choices import Choices
from jackhigh_tui.app.widgets.emblem import Emblem
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.widgets.sport_tabs import SportPicker
from jackhigh_tui.app.wording import said, styled
from jackhigh_tui.online import link_book
from jackhigh_tui.online.link_book import KeptLink, LinkedGame

TITLE_WIDTH = 18
ROOMY = 40
"""From so many rows, the entries have a blank line above them."""
PEEK_SECONDS = 30.0
"""Between two askings of the hosts, while the menu is on show."""


class MenuScreen(ListPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("go", "choose", msg("choose"), show=True),
        *SportPicker.KEYS,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.lists, self._menu, self._picker = (
            MenuLists(self.app),
            Choices(id="menu"),
            SportPicker(),
        )
        self._entries: dict[str, MenuEntry] = {}
        self._section, self._peek_due = "", True

    def compose(self) -> ComposeResult:
        yield from (Emblem(), self._picker, self._menu)
        yield from (Static(id="remark"), Static(id="standing"), KeyBar())

    def on_mount(self) -> None:
        self.app.links_signal.subscribe(self, lambda _: self._peek_again())
        self.set_interval(PEEK_SECONDS, self._peek_again)

    def _peek_again(self) -> None:
        self._peek_due = True
        if self.is_active:
            self._peek()

    @work(group="peek", exclusive=True)
    async def _peek(self) -> None:
        """Ask the hosts whose turn it is. The menu waits for none of it."""
        self._peek_due, linked = False, []
        try:
            book = link_book.STORE.read()
        except JackhighError as error:
            book = link_book.LinkBook()
            self.warn_once(error.message)
        self._show_links([link for link in book.links if not link.token], self.lists.linked)
        if book.links:
            peeking = await asyncio.to_thread(import_module, "jackhigh_tui.online.peeking")
            linked = await peeking.linked_games(self.app.registry, book)
        self._show_links(self.lists.clubs, linked)

    def _show_links(self, clubs: list[KeptLink], linked: list[LinkedGame]) -> None:
        lists, marked = self.lists, self._menu.marked
        if (clubs, linked) != (lists.clubs, lists.linked):
            lists.clubs, lists.linked = clubs, linked
            at_the_top = not self._section and marked == next(iter(self._entries), "")
            self._show("" if at_the_top else marked)

    def on_screen_resume(self) -> None:
        if self._peek_due:
            self.call_after_refresh(self._peek)
        before = self.lists.recent
        self.warn_once(*self.lists.reload())
        if self.lists.recent == before:
            self._show(self._menu.marked)
        else:  # A game has been played, so the first entry is what to do next.
            self._section = self.lists.picked = ""
            self._show()

    def on_resize(self) -> None:
        spaced = self._menu.option_count > len(self._entries)
        if self._entries and spaced != (self.size.height >= ROOMY):
            self._show(self._menu.marked)

    def _show(self, marked: str = "") -> None:
        if not (entries := self.lists.entries(self._section)):
            self._section, entries = "", self.lists.entries("")
        self._entries, options = entries, []
        for id, entry in self._entries.items():
            title = f"{said(entry.title):<{TITLE_WIDTH}}"
            if self.size.height >= ROOMY:
                options.append(Option("", disabled=True))
            options.append(Option(Content.assemble((title, "b"), (said(entry.about), "dim")), id))
        self._menu.set_options(options)
        places = {option.id: place for place, option in enumerate(options) if option.id}
        self._menu.highlighted = places.get(marked, min(places.values()))
        sports, sport = list(self.app.registry.sports.values()), self.lists.sport
        self._picker.show([each.title for each in sports], sports.index(sport), sport.summary)
        heading = HEADINGS.get(self._section, "")
        self._menu.set_class(bool(heading), "-inner").border_title = styled(heading)
        self.query_one("#standing", Static).update(styled(self.lists.about_the_player()))
        self.refresh_bindings()

    def on_option_list_option_highlighted(self) -> None:
        entry = self._entries.get(self._menu.marked)
        self.query_one("#remark", Static).update(styled(entry.note if entry else ""))

    def choose(self) -> None:
        if (entry := self._entries.get(self._menu.marked)) and entry.choose:
            entry.choose()
        elif entry:
            self._section = self._menu.marked
            self._show("quick")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "sport":
            return len(self.app.registry.sports) > 1
        return action != "back" or bool(self._section)

    def action_back(self) -> None:
        self._section, left = "", self._section
        self._show(left)

    def action_sport(self, step: int) -> None:
        names = list(self.app.registry.sports)
        self.lists.picked = names[(names.index(self.lists.sport.name) + step) % len(names)]
        self._show(self._menu.marked)
