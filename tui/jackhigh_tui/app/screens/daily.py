"""The Daily: today's ground, the streak, and the days before."""

from collections.abc import Callable
from datetime import date
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Digits, OptionList, Static

from jackhigh.messages import filled, joined, msg, nmsg
from jackhigh_play.career import daily
from jackhigh_play.career.codes import Challenge
from jackhigh_play.career.daily_heads import venue_of
from jackhigh_play.career.daily_match import HEADS, MOST, RULE
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.page import ListPage, keys_of
from jackhigh_tui.app.widgets.choices import Choices
from jackhigh_tui.app.widgets.grouping import square
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.widgets.score_dialog import SHARED
from jackhigh_tui.app.widgets.sport_tabs import SportTabs
from jackhigh_tui.app.wording import KEY, MUTED, lines, said, styled

DAYS = 14
LARGE = Size(100, 38)


class DailyScreen(ListPage):
    """With no `day`, it follows the clock."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("go", "choose", msg("choose"), show=True),
        *keys_of("tabs", SportTabs.KEYS),
    ]

    def __init__(self, sport: str, day: date | None) -> None:
        super().__init__()
        self.tabs, self._day = SportTabs(sport), day
        self._book, self._acts = daily.DailyBook(), list[Callable[[], object]]()

    @property
    def day(self) -> date:
        return self._day or date.today()

    def compose(self) -> ComposeResult:
        yield from (Static(classes="heading"), self.tabs)
        with Horizontal(id="summary"):
            yield from (Digits(), Static(id="standing"), Static(id="results"))
        yield from (Static(id="days"), Static(id="ground"), Choices(), Static(id="line"), KeyBar())

    def on_screen_resume(self) -> None:
        self._book, fault = daily.STORE.read_or_empty()
        self.warn_of(fault)
        self.on_tabs_tab_activated()

    def on_tabs_tab_activated(self) -> None:
        with self.app.showing_errors():
            self._show()

    def on_resize(self) -> None:
        self.query_one("#days", Static).update(self._days())

    def _show(self) -> None:
        book, sport, day = self._book, self.tabs.sport, self.day
        self.app.engines.prefer(sport.name)
        streak, scores = book.streak(sport.name, day), book.scores(sport.name)
        self.query_one(Digits).update(str(streak))
        self.query_one(Digits).set_class(not streak, "-unrated")
        best = msg("Best {score} of {most}", score=max(scores, default=0), most=MOST)
        venue = venue_of(Challenge.daily(sport, day))
        ground = Content.assemble((said(venue.title), KEY), "  ", said(venue.help)) if venue else ""
        texts = {
            ".heading": styled(joined(" · ", (msg("The Daily"), str(day)))),
            "#standing": lines("", nmsg("day running", "days running", streak)),
            "#results": lines(*("", msg("Played {n}", n=len(scores)), best) if scores else ()),
            "#days": self._days(),
            "#ground": lines(ground, styled(filled(RULE, point=sport.words.point), rest=MUTED)),
            "#line": styled(book.line(sport, day)),
        }
        for place, text in texts.items():
            self.query_one(place, Static).update(text)
        self._offer()

    def _days(self) -> Content:
        """A column for each: its heads from the top, its score, and its date."""
        large = self.size.width >= LARGE.width and self.size.height >= LARGE.height
        columns, width, rows = [], 5 if large else 3, (True, False, True) if large else (False,)
        for back in reversed(range(DAYS)):
            day, sport = self.day - back * daily.DAY, self.tabs.sport.name
            attempt, score = self._book.attempt(sport, day), self._book.score(sport, day)
            heads = [*(attempt.points if attempt else ()), *[None] * HEADS][:HEADS]
            total = Content.styled(str("" if score is None else score).center(width), "b")
            dated = Content.styled(str(day.day).center(width), MUTED if back else KEY)
            cells = (square(points, width, blank=blank) for points in heads for blank in rows)
            columns.append([total, *cells, dated])
        return lines(*(Content("  ").join(row) for row in zip(*columns, strict=True)))

    def _offer(self) -> None:
        sport, routes = self.tabs.sport, self.app.routes
        attempt, line = self._book.attempt(sport.name, self.day), self._book.line(sport, self.day)

        def play() -> None:
            routes.challenge(Challenge.daily(sport, self.day))

        def copy() -> None:
            self.app.share(line)
            self.app.say(SHARED)

        if line:
            offers = {msg("Copy your line"): copy, msg("Play it again, as practice"): play}
        else:
            offers = {msg("Go on from where you left it") if attempt else msg("Play"): play}
        offers[msg("Enter a friend's code")] = routes.ask_code
        self._acts, menu = list(offers.values()), self.query_one(OptionList).clear_options()
        menu.add_options(Content.styled(said(title), "b") for title in offers)
        menu.highlighted = 0

    def choose(self) -> None:
        for act in self._acts[self.query_one(OptionList).highlighted or 0 :][:1]:
            act()
