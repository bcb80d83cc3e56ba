"""Help: the keys, and a sport's rules, terms, figures and limits, as it declares them."""

from collections.abc import Iterable
from typing import ClassVar

from rich.style import Style
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.containers import VerticalScroll
from textual.widgets import Static, Tab, Tabs

from jackhigh import Game
from jackhigh.errors import plain
from jackhigh.messages import filled, msg, pmsg, render, rule_name
from jackhigh.settings import Constant
from jackhigh_play.config import config_path
from jackhigh_play.protocol.views import Heading
from jackhigh_play.setup.specification import specification
from jackhigh_play.showing.narration import figure, in_words
from jackhigh_tui.app import keys
from jackhigh_tui.app.page import Page
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.wording import LEGEND, said, styled

TABS = {
    "keys": msg("Keys"),
    "playing": pmsg("help", "Playing"),
    "rules": msg("Rules"),
    "glossary": msg("Glossary"),
    "specification": msg("Specification"),
    "limits": msg("Limits"),
}
HOW_TO = {
    msg("The release"): msg(
        "Press {go} to start the swing, again as the bar reaches the mark for weight, and again "
        "at the mark for line. Early is light, or to the left; late is heavy, or to the right. A "
        "click on the bar does the same. To play without timing, choose auto in Settings."
    ),
    pmsg("help", "Reading"): msg(
        "The bar tells you what your hand did, and the last run what the ground did. Move the "
        "marker the other way. It stays there for that hand, at that end of the ground."
    ),
    pmsg("help", "The menu"): msg(
        "{control} lists the kinds of shot and all else that you can do, such as asking the coach."
    ),
    msg("A team"): msg(
        "You call your team-mates' shots: aim as for your own, and press {go}. The menu can leave "
        "one to them, or all."
    ),
}
"""Each name in braces is the id of a key."""
PAGES = Binding.Group(msg("page"), compact=True)


class HelpScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "tab(-1)", PAGES.description, group=PAGES, priority=True),
        Binding("right", "tab(1)", PAGES.description, group=PAGES, priority=True),
        Binding("tab,s", "sport", msg("other sport"), priority=True),
    ]

    def __init__(self, game: Game | Heading | None) -> None:
        """Of a sport that only a host has, there is just its `Heading`."""
        super().__init__()
        self._hosted = game if isinstance(game, Heading) else None
        self.game = None if isinstance(game, Heading) else game
        ids = list(TABS)[: 3 if self._hosted else None]
        self.tabs = Tabs(*(Tab(styled(TABS[id]), id=id) for id in ids))
        self.tabs.can_focus = False

    def compose(self) -> ComposeResult:
        yield Static(classes="heading")
        yield self.tabs
        yield VerticalScroll(Static(id="text"))
        yield KeyBar()

    def on_tabs_tab_activated(self) -> None:
        registry = self.app.registry
        with self.app.showing_errors():
            if self._hosted:
                title, page = self._hosted.sport, self._hosted_page(self._hosted)
            else:
                game = self.game = self.game or registry.game(next(iter(registry.sports)))
                title, page = game.sport.title, self._page(game)
            self.query_one(".heading", Static).update(styled(msg("Help · {sport}", sport=title)))
            self.query_one("#text", Static).update(page)
            self.query_one(VerticalScroll).scroll_home(animate=False)

    def _hosted_page(self, heading: Heading) -> Table:
        if self.tabs.active == "keys":
            return self._table(self._keys(), spaced=False)
        return self._table(heading.rules.items() if self.tabs.active == "rules" else self._how_to())

    def _how_to(self) -> list[tuple[str, str]]:
        named = {id: self.app.key_for(id) for id in keys.KEYS}
        how = [(topic, filled(text, **named)) for topic, text in HOW_TO.items()]
        return [*how, *LEGEND.items()]

    def _page(self, game: Game) -> Table:
        sport = game.sport
        match self.tabs.active:
            case "keys":
                return self._table(self._keys(), spaced=False)
            case "playing":
                shots = [(shot.title, shot.help) for shot in sport.shots]
                tips = [(msg("Tip {n}", n=n), text) for n, (_, text) in enumerate(sport.guide, 1)]
                summary = sport.title, sport.summary
                return self._table([summary, *self._how_to(), *tips, *shots])
            case "rules":
                return self._table((rule_name(rule), text) for rule, text in sport.rules.items())
            case "glossary":
                return self._table(sport.glossary.items())
            case "specification":
                return self._table(map(_specification_row, specification(self.app.registry, game)))
            case _:
                return self._table(("•", limit) for limit in sport.limits)

    def _keys(self) -> Iterable[tuple[str | Text, ...]]:
        for section, table in keys.SECTIONS.items():
            yield "", Text(render(section), "bold")
            for id, key in table.items():
                shown = keys.display(self.app, self.app.keymap.keys[id])
                yield " ".join(shown), key.help, Text(id, "dim")
            yield ("",)
        yield (
            msg("mouse"),
            msg("Click to aim, scroll to zoom, and drag with the right button to pan"),
        )
        yield "", msg("Click the bar under the rink to swing, and then anywhere to time it")
        yield "^q", msg("Quit, as the menu and the command palette also do")
        if self.app.suspends_by_key:
            yield "^z", msg("Suspend, as the command palette also does; fg comes back")
        yield ("",)
        file = plain(str(config_path()))
        yield "", msg("To change a key, give its id under [keys] in {file}", file=file)

    def _table(self, rows: Iterable[tuple[str | Text, ...]], *, spaced: bool = True) -> Table:
        table = Table(box=None, show_header=False, padding=(0, 2, int(spaced), 0))
        accent = Color.parse(self.app.theme_variables["text-accent"]).rich_color
        table.add_column(style=Style(color=accent, bold=True), max_width=24)
        for row in list(rows) or [("", msg("This sport declares none."))]:
            table.add_row(*(Text(render(cell)) if isinstance(cell, str) else cell for cell in row))
        return table

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "help" and not (action == "sport" and self._hosted)

    def action_tab(self, step: int) -> None:
        self.tabs.action_next_tab() if step > 0 else self.tabs.action_previous_tab()

    def action_sport(self) -> None:
        names = list(self.app.registry.sports)
        now = names.index(self.game.sport.name) if self.game else 0
        with self.app.showing_errors():
            self.game = self.app.registry.game(names[(now + 1) % len(names)])
        self.on_tabs_tab_activated()


def _specification_row(constant: Constant) -> tuple[str, Text]:
    """A value that is text stays as it was written."""
    value, basis = constant.value, said(in_words(constant.basis))
    value = (
        f"{value} {constant.unit}".strip()
        if isinstance(value, str)
        else said(figure(value, constant.unit))
    )
    text = Text.assemble((value, "bold"), f"  {basis}\n", (said(constant.source), "dim"))
    return in_words(constant.name), text
