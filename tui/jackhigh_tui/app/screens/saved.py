"""The list of saved games, and the player's results."""

import asyncio
from itertools import islice
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.coordinate import Coordinate
from textual.widgets import DataTable, Static, Tab, Tabs

from jackhigh.errors import plain
from jackhigh.folders import games_folder
from jackhigh.messages import joined, msg, pmsg
from jackhigh_play.saving import library
from jackhigh_play.saving.library import SavedGame
from jackhigh_play.showing.boards import resignation
from jackhigh_play.showing.narration import in_words
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.page import Page
from jackhigh_tui.app.widgets.choices import MARK
from jackhigh_tui.app.widgets.dialogs import Choose
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.widgets.panels import brief_card
from jackhigh_tui.app.wording import lines, name_of, said, sentence, short_name, styled

PAGE = 100
"""A table is slow to fill, so rows are added this many at a time, as the player nears the last."""
RESULTS = {True: pmsg("game", "won"), False: pmsg("game", "lost"), None: pmsg("game", "finished")}


class MarkedTable(DataTable[Text]):
    """Each row's first cell begins with two spaces, where the chosen row has a mark."""

    _marked = 0

    def mark(self) -> None:
        for row, mark in ((self._marked, " "), (self.cursor_row, MARK)):
            if self.is_valid_row_index(row):
                cell = Coordinate(row, 0)
                self.update_cell_at(cell, Text(mark) + self.get_cell_at(cell)[1:])
        self._marked = self.cursor_row

    def add_headings(self, first: Text, *rest: Text) -> None:
        self.add_columns(Text("  ") + first, *rest)

    def add_marked_row(self, first: Text, *rest: Text, height: int = 1) -> None:
        self.add_row(Text("  ") + first, *rest, height=height)


class SavedScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "replay", pmsg("key", "replay"), priority=True),
        bind("play_on", label=msg("continue"), show=True),
        bind("review", show=True),
        bind("go", "ask"),
        Binding("left,right,tab", "tab", msg("games / results"), key_display="←→", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.games: list[SavedGame] = []
        self._read_all = False
        self._listing = False
        """Whether the table is one of games, and has some."""
        self.table = MarkedTable(cursor_type="row", zebra_stripes=True)
        self.tabs = Tabs(
            Tab(styled(msg("Games")), id="games"), Tab(styled(msg("Results")), id="results")
        )
        self.tabs.can_focus = False

    def compose(self) -> ComposeResult:
        yield Static(styled(msg("Saved games")), classes="heading")
        yield self.tabs
        yield self.table
        yield Static(id="glance")
        yield Static(id="where")
        yield KeyBar()

    def on_mount(self) -> None:
        self.watch(self.table, "scroll_y", self._fill_ahead, init=False)

    @work(exclusive=True)
    async def on_screen_resume(self) -> None:
        """Thousands of games take seconds to read, so those in sight are shown first."""
        found, wanted = library.saved_games(), self.table.cursor_row + PAGE
        self.games = await asyncio.to_thread(list, islice(found, wanted))
        self._read_all = len(self.games) < wanted
        self._show()
        if not self._read_all:
            self.games += await asyncio.to_thread(list, found)
            self._read_all = True
            if self._listing:
                self._fill_ahead(self.table.scroll_y)
            else:
                self._show()

    def on_tabs_tab_activated(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self._show()

    def _show(self) -> None:
        table, chosen = self.table, self.table.cursor_row
        self._listing = False  # Clearing the table scrolls it, which must not add rows.
        table.clear(columns=True)
        if self.tabs.active == "results":
            table.add_headings(*(_cell(sentence(column)) for column in library.RESULT_COLUMNS))
            tallies = library.results(self.games if self._read_all else ())
            for (sport, form, rival, release), tally in tallies.items():
                counts = (tally.played, tally.won, tally.lost, tally.best)
                figures = (Text(str(count), justify="right") for count in counts)
                kind = self._title(sport), in_words(form), rival, in_words(release)
                table.add_marked_row(*map(_cell, kind), *figures)
            note = msg("Finished games with people on one side. Practice is not counted.")
        else:
            table.add_headings(*map(_cell, (msg("Began"), msg("Game"), "", msg("Score"))))
            self._add_games(chosen + PAGE)
            table.move_cursor(row=chosen)
            self._listing = bool(self.games)
            folder = str(games_folder())
            note = msg("Games are saved in {folder}", folder=folder)
            if not self.games:
                note = msg("No games yet. Each will be saved in {folder}", folder=folder)
        self.query_one("#where", Static).update(styled(note))
        self._show_card()
        self.refresh_bindings()

    def _add_games(self, count: int) -> None:
        first = self.table.row_count
        games = self.games[first : first + count]
        rows = [self._row(game) for game in games]
        # The score wraps in what is left, or long names would push it out of sight.
        used = sum(max((len(row[n]) for row in rows), default=0) + 2 for n in range(3))
        room = max(self.size.width - used - 7, 10)
        for game, (*facts, score) in zip(games, rows, strict=True):
            parts = [score] if len(score) <= room or game.fault else _by_side(game)
            self.table.add_marked_row(*facts, Text("\n").join(parts), height=len(parts))

    def _fill_ahead(self, top: float) -> None:
        if self._listing and top + 2 * self.table.size.height > self.table.row_count:
            self._add_games(PAGE)

    def _row(self, game: SavedGame) -> list[Text]:
        if game.fault:
            name = Text(plain(game.path.name)[:16])
            return [name, Text(), Text(), _cell(msg("cannot be opened"), "dim")]
        won = game.won if game.rival or game.hosted else None
        result = RESULTS[won] if game.over else msg("unfinished")
        if game.resigned and not won:
            result = pmsg("game", "resigned")
        standing = _cell(msg("practice") if game.practice else result, "italic")
        kind = joined(" ", (self._title(game.sport), in_words(game.format)))
        return [Text(game.began), _cell(kind), standing, _cell(game.score)]

    def _title(self, name: str) -> str:
        sport = self.app.registry.sports.get(name)
        return sport.title if sport else sentence(name)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._listing or action not in ("ask", "replay", "play_on", "review")

    def on_data_table_row_highlighted(self) -> None:
        self._show_card()

    def _show_card(self) -> None:
        """The card of the game under the cursor, or what is wrong with its file."""
        self.table.mark()
        glance = self.query_one("#glance", Static)
        glance.display = self._listing
        if self._listing:
            game = self.games[self.table.cursor_row]
            if game.fault:
                glance.update(styled(game.fault, rest="$text-error"))
                return
            how = [styled(resignation(side).text, game.names) for side in [game.resigned] if side]
            glance.update(lines(brief_card(game.card, game.names, self.size.width - 2), *how))

    def on_data_table_row_selected(self) -> None:
        if self._listing and self.is_active:
            self.action_replay()

    def action_tab(self) -> None:
        self.tabs.action_next_tab()

    def action_ask(self) -> None:
        async def chosen(action: str | None) -> None:
            if action and self._listing:
                await self.run_action(action)

        ways = {"replay": (msg("Replay"), ""), "review": (msg("Review"), "")}
        if not self.games[self.table.cursor_row].over:
            ways["play_on"] = msg("Continue"), ""
        self.app.push_screen(Choose(msg("Saved game"), ways), chosen)

    def action_replay(self) -> None:
        self.app.routes.replay(self.games[self.table.cursor_row].path)

    def action_review(self) -> None:
        self.app.routes.review(self.games[self.table.cursor_row].path)

    def action_play_on(self) -> None:
        game = self.games[self.table.cursor_row]
        if game.over:
            self.app.say(msg("That game is over. Its replay can play on from any point."))
        else:
            self.app.routes.resume(game.path)


def _cell(text: str, style: str = "") -> Text:
    return Text(said(text), style)


def _by_side(game: SavedGame) -> list[Text]:
    return [Text(f"{short_name(name_of(s, game.names))} {game.scores[s]}") for s in game.names]
