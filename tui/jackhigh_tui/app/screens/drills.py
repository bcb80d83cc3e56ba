"""Each sport's drills, with the personal bests."""

from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from jackhigh import JackhighError
from jackhigh.messages import filled, msg
from jackhigh.sport import Drill
from jackhigh_play.career import drill_book, hand_book, trends, weakness
from jackhigh_play.career.drills import fresh, most
from jackhigh_play.career.marking import BEST, grouping_words
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.page import ListPage, keys_of
from jackhigh_tui.app.widgets.choices import Choices
from jackhigh_tui.app.widgets.grouping import Grouping
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.widgets.sport_tabs import SportTabs
from jackhigh_tui.app.wording import MUTED, lines, said, styled

METER, LATEST = 14, 10
FRIEND = msg("Enter a friend's code")
RULES = {
    "near": msg("{best} points within {ring:g cm}, and one less for each further {ring:g cm}."),
    "length": msg(
        "{best} points within {ring:g cm} of the length, and one less for each {ring:g cm}."
    ),
    "hit": msg("{best} points for sending it {far:g cm}, and 2 for a touch."),
    "replace": msg("{best} points for a hit that stays within {ring:g cm}; 2 to 4 if it runs on."),
}
HEADINGS = {
    "timed": msg("Drills"),
    "auto": msg("Drills · your release is auto, whose scores are kept apart"),
    "exact": msg("Drills · your release is exact, which sets no best"),
}


class DrillsScreen(ListPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("go", "choose", msg("start"), show=True),
        *keys_of("tabs", SportTabs.KEYS),
    ]

    def __init__(self, sport: str, marked: str = "") -> None:
        super().__init__()
        self.tabs, self.grouping = SportTabs(sport), Grouping()
        self._book, self._marked, self._advised = drill_book.DrillBook(), marked, marked

    def compose(self) -> ComposeResult:
        yield Static(styled(HEADINGS[self.app.config.release]), classes="heading")
        yield self.tabs
        with Horizontal(id="sheet"):
            yield Choices()
            yield Vertical(self.grouping, id="best")
        yield from (Static(id="about"), KeyBar())

    def on_screen_resume(self) -> None:
        with self.app.showing_errors():
            self._book = drill_book.STORE.read()
        self._list()

    def on_tabs_tab_activated(self) -> None:
        self._list()

    def _page(self, drill: Drill) -> drill_book.DrillScores:
        return self._book.page(self.tabs.sport.name, drill.name, self.app.config.release)

    def _suggested(self) -> Drill | None:
        """The one that a review has just advised, or else by the hand and the trend of reading."""
        sport, parts = self.tabs.sport, {}
        if advised := next((d for d in sport.practice_drills if d.name == self._advised), None):
            return advised
        with suppress(JackhighError):  # The stats say what is wrong with the file.
            if reading := trends.trends(trends.STORE.read(), sport.name).get("reading"):
                parts["reading"] = reading.lately
        remedy = weakness.remedy(sport, parts, hand_book.level())
        return remedy.drill if remedy else None

    def _list(self) -> None:
        drills, suggested = self.tabs.sport.practice_drills, self._suggested()
        menu = self.query_one(OptionList).clear_options()
        menu.add_options(self._entry(drill, suggested=drill is suggested) for drill in drills)
        menu.add_option(Content.styled(said(FRIEND), "b"))
        names = [drill.name for drill in drills]
        wanted = (n for n in (self._marked, suggested and suggested.name) if n and n in names)
        menu.highlighted = names.index(next(wanted, names[0])) if names else 0
        self._show()

    def _entry(self, drill: Drill, *, suggested: bool) -> Content:
        best = self._page(drill).best
        filled = min(round(METER * best.score / most(drill)), METER) if best else 0
        score = msg("not played")
        if best:
            score = msg("{score} of {most}", score=best.score, most=most(drill))
        mark = f" {said(msg('◀ for you'))}" * suggested
        return lines(
            Content.assemble((said(drill.title), "b"), mark),
            Content.assemble("▰" * filled, "▱" * (METER - filled), " ", said(score)),
            "",
        )

    @property
    def _drill(self) -> Drill | None:
        place, drills = self.query_one(OptionList).highlighted, self.tabs.sport.practice_drills
        return drills[place] if place is not None and place < len(drills) else None

    def on_option_list_option_highlighted(self) -> None:
        self._show()

    def _show(self) -> None:
        drill, about = self._drill, self.query_one("#about", Static)
        panel = self.query_one("#best")
        panel.display = drill is not None
        if drill is None:
            none = msg("{sport} has no drills.", sport=self.tabs.sport.title)
            code = msg("Each drill ends with a code, which gives a friend your score to beat.")
            about.update(styled(code if self.tabs.sport.practice_drills else none))
            return
        page = self._page(drill)
        marks = page.best.marks if page.best else []
        self.grouping.show(drill, marks)
        title = (
            msg("Your best grouping, {day}", day=str(page.best.day))
            if page.best
            else msg("The target")
        )
        panel.border_title = styled(title)
        rule = filled(RULES[drill.goal], best=BEST, ring=drill.ring * 100, far=drill.ring * 200)
        latest = " ".join(map(str, page.scores[-LATEST:]))
        history = latest and msg(
            "Played {n}. Latest scores: {scores}", n=page.played, scores=latest
        )
        lean = grouping_words(marks, drill) if marks else ""
        about.update(lines(drill.help, styled(rule, rest=MUTED), lean, history))

    def choose(self) -> None:
        if drill := self._drill:
            self._marked = drill.name
            self.app.routes.challenge(fresh(self.tabs.sport, drill))
        else:
            self.app.routes.ask_code()
