"""The puzzle rating, and the ways in to a puzzle."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Digits, OptionList, Static

from jackhigh.messages import msg, nmsg
from jackhigh_play.career import puzzle_book
from jackhigh_play.career.puzzles import Puzzle, puzzles_of
from jackhigh_play.career.solving import Kind, Sitting
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.page import ListPage, keys_of
from jackhigh_tui.app.widgets.choices import Choices
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.widgets.rating_graph import RatingGraph
from jackhigh_tui.app.widgets.sport_tabs import SportTabs
from jackhigh_tui.app.wording import MUTED, lines, rating_doubt, said, styled

KINDS: dict[Kind, str] = {
    "next": msg("Next puzzle"),
    "mistake": msg("Your mistakes"),
}
FORM = 12
NO_MISTAKES = msg("None. Reviews of your games add them.")
NO_PUZZLES = msg("This sport has no puzzles.")


class PuzzlesScreen(ListPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("go", "choose", msg("start"), show=True),
        *keys_of("tabs", SportTabs.KEYS),
    ]

    def __init__(self, sport: str, *, mistakes_first: bool = False) -> None:
        super().__init__()
        self.tabs, self.graph = SportTabs(sport), RatingGraph()
        self._book, self._mistakes_first = puzzle_book.PuzzleBook(), mistakes_first

    def compose(self) -> ComposeResult:
        yield Static(styled(msg("Puzzles")), classes="heading")
        yield self.tabs
        with Horizontal(id="summary"):
            yield from (Digits(), Static(id="standing"), Static(id="results"))
        yield from (self.graph, Choices(), KeyBar())

    def on_screen_resume(self) -> None:
        with self.app.showing_errors():
            self._book = puzzle_book.STORE.read()
        self._show()

    def on_tabs_tab_activated(self) -> None:
        self._show()

    def _show(self) -> None:
        page, puzzles = self._book.page(self.tabs.sport.name), list[Puzzle]()
        with self.app.showing_errors():
            puzzles = puzzles_of(self.tabs.sport)
        ratings, digits = page.ratings, self.query_one(Digits)
        digits.update(f"{ratings[-1].value:.0f}")
        digits.set_class(not page.attempts, "-unrated")
        standing = rating_doubt(ratings[-1], rated=bool(page.attempts))
        rule = styled(msg("Only a first attempt counts"), rest=MUTED)
        self.query_one("#standing", Static).update(lines(standing, rule))
        self.query_one("#results", Static).update(_results(page))
        marks = sorted(map(puzzle_book.rating_of, puzzles))
        scale: dict[str, float] = (
            {msg("hardest puzzle"): marks[-1], msg("easiest puzzle"): marks[0]} if marks else {}
        )
        self.graph.show(ratings, {**scale, msg("pure guessing"): puzzle_book.GUESSER})
        self._offer(page, puzzles)

    def _offer(self, page: puzzle_book.PuzzleHistory, puzzles: list[Puzzle]) -> None:
        waiting = len(page.mistakes)
        fresh = sum(puzzle.id not in page.attempts for puzzle in puzzles)
        missed = sum(page.latest.get(puzzle.id) is False for puzzle in puzzles)
        if fresh:
            more = msg("Near your rating. {n} still to see.", n=fresh)
        elif missed:
            more = msg("You have seen them all. {n} to put right.", n=missed)
        else:
            more = msg("All solved.")
        own = msg("{n} to put right.", n=waiting) if waiting else NO_MISTAKES
        about = more if puzzles else NO_PUZZLES, own
        menu = self.query_one(OptionList).clear_options()
        menu.add_options(
            Content.assemble((f"{said(title):<22}", "b"), said(text))
            for title, text in zip(KINDS.values(), about, strict=True)
        )
        menu.highlighted = int(bool(waiting) and (self._mistakes_first or not fresh))

    def choose(self) -> None:
        kind = list(KINDS)[self.query_one(OptionList).highlighted or 0]
        if sitting := Sitting.of(self.app.registry, self.tabs.sport, kind):
            self.app.routes.puzzle(sitting)
        else:
            self.app.say(msg("You have no mistakes waiting.") if kind == "mistake" else NO_PUZZLES)


def _results(page: puzzle_book.PuzzleHistory) -> Content:
    mended = nmsg("{n} mended", "{n} mended", page.mended) if page.mended else ""
    form = [
        (" ✓", "$text-success") if attempt.right else (" ✗", "$text-error")
        for attempt in page.attempts.values()
    ]
    return lines(
        msg("Solved {solved} of {tried}", solved=page.solved, tried=len(form)) if form else "",
        styled(mended, rest=MUTED),
        Content.assemble(*form[-FORM:]),
    )
