"""A player's rating, results and trends."""

import asyncio
from dataclasses import asdict
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Digits, Static

from jackhigh import JackhighError, read_record
from jackhigh.errors import plain
from jackhigh.messages import joined, msg, nmsg, pmsg
from jackhigh_play import roster
from jackhigh_play.career import hand_book, ladder, trends
from jackhigh_play.career.standing import RatingStep
from jackhigh_play.career.stats import Stats, gather
from jackhigh_play.career.trends import HAND, SHOWN, Trend
from jackhigh_play.saving.library import SavedGame
from jackhigh_play.setup import matches
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.page import Page, keys_of
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.widgets.rating_graph import RatingGraph
from jackhigh_tui.app.widgets.sport_tabs import SportTabs
from jackhigh_tui.app.wording import MUTED, change, lines, rating_doubt, said, sentence, styled

BARS = "▁▂▃▄▅▆"
FORM, RECENT, SPARKS = 10, 6, 16
STEADY = {"reading": 0.25, "choice": 0.25, HAND: 0.75}
"""A trend that moves by less is called steady. In points a ball, or for the hand in levels."""
ABOUT = {
    "reading": msg("allowing for the ground"),
    "choice": msg("picking the shot"),
    HAND: msg("timing the swing"),
}
RESULTS = {
    "won": (pmsg("game", "won"), "$text-success"),
    "drawn": (pmsg("game", "drawn"), ""),
    "lost": (pmsg("game", "lost"), "$text-error"),
    "left": (pmsg("game", "left"), "$text-error"),
}
LETTERS = {1.0: pmsg("won", "W"), 0.5: pmsg("drawn", "D"), 0.0: pmsg("lost", "L")}
"""By a game's points."""


class StatsScreen(Page):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("go", "play", msg("play a close game"), show=True),
        *keys_of("tabs", SportTabs.KEYS),
    ]

    def __init__(self, sport: str) -> None:
        super().__init__()
        self.tabs, self.graph = SportTabs(sport), RatingGraph()
        self._stats: dict[str, Stats] = {}

    def compose(self) -> ComposeResult:
        yield Static(styled(msg("Your stats")), classes="heading")
        yield self.tabs
        with Horizontal(id="summary"):
            yield from (Digits(), Static(id="standing"), Static(id="results"))
        yield from (self.graph, Static(id="recent"), Static(id="trends"), KeyBar())

    def on_screen_suspend(self) -> None:
        # Reviewing must not slow a game's frames.
        self.workers.cancel_node(self)

    def on_tabs_tab_activated(self) -> None:
        self._show()

    @work(exclusive=True)
    async def on_screen_resume(self) -> None:
        tried = set()
        while True:
            self._stats, faults = await asyncio.to_thread(gather, self.app.registry)
            self.warn_once(*faults)
            self._show()
            sports = self.tabs.sport.name, *self._stats
            waiting = (game for sport in sports for game in self._stats[sport].unreviewed)
            if not (game := next((game for game in waiting if game.path not in tried), None)):
                return
            tried.add(game.path)
            try:
                await self._review(game)
            except JackhighError as error:
                self.warn_once(error.message)

    async def _review(self, game: SavedGame) -> None:
        registry = self.app.registry
        await self.app.engines.ready(read_record(game.path).game(registry))
        balls = trends.reviewing(registry, game)
        while await asyncio.to_thread(next, balls, False) is None:
            pass

    def _show(self) -> None:
        if not (stats := self._stats.get(self.tabs.sport.name)):
            return
        standing, sport = stats.standing, self.tabs.sport
        digits = self.query_one(Digits)
        digits.update(f"{standing.rating.value:.0f}")
        digits.set_class(not standing.steps, "-unrated")
        self.query_one("#standing", Static).update(self._standing(stats))
        self.query_one("#results", Static).update(_results(stats))
        rivals = {
            f"{n:>2} {self._character_at(n)}": ladder.rating_of(sport, n) for n in range(1, 11)
        }
        self.graph.show([standing.first, *(step.rating for step in standing.steps)], rivals)
        recent = self.query_one("#recent", Static)
        recent.border_title = styled(msg("Latest rated games"))
        rows = [self._row(step) for step in standing.steps[: -RECENT - 1 : -1]]
        recent.update(lines(*rows) if rows else styled(msg("None yet."), rest=MUTED))
        panel = self.query_one("#trends", Static)
        busy = msg("{n} to review", n=len(stats.unreviewed)) if stats.unreviewed else ""
        title = msg("Trends · points are of winning chance, for each ball")
        panel.border_title = styled(joined(" · ", (title, busy)))
        panel.update(lines(*(_trend(part, stats.trends.get(part)) for part in SHOWN)))

    def _character_at(self, level: float) -> str:
        return plain(roster.regular(self.app.registry, self.tabs.sport.name, level).name)

    def _standing(self, stats: Stats) -> Content:
        standing, level = stats.standing, stats.standing.level
        return lines(
            rating_doubt(standing.rating, rated=bool(standing.steps)),
            styled(msg("For a close game"), rest=MUTED),
            msg("{name}, level {level:g}", name=self._character_at(level), level=level),
        )

    def _row(self, step: RatingStep) -> Content:
        game, (result, style) = step.game, RESULTS[step.result]
        rival = msg(
            "v {name}, level {level:g}", name=self._character_at(game.level), level=game.level
        )
        return Content.assemble(
            (f"{game.began:%Y-%m-%d}   ", MUTED),
            (f"{said(result):<6}", style),
            "{:>2}–{:<4}".format(*game.score),
            f"{said(rival):<34}{step.rating.value:>5.0f} ",
            change(step.change),
        )

    def action_play(self) -> None:
        app = self.app
        if stats := self._stats.get(self.tabs.sport.name):
            with app.showing_errors():
                rival = stats.standing.rival(app.registry)
                app.routes.play(matches.at_home(app.registry, app.config, self.tabs.sport, rival))


def _results(stats: Stats) -> Content:
    games, steps = stats.games, stats.standing.steps
    form = [(f" {said(LETTERS[step.points])}", RESULTS[step.result][1]) for step in steps]
    cups = sum(places.count(1) for _, places in stats.places)
    settled = [step.rating.value for step in steps if not step.rating.provisional]
    facts = [msg("best {rating:.0f}", rating=max(settled))] if settled else []
    facts += [nmsg("★ {n} trophy", "★ {n} trophies", cups)] * bool(cups)
    return lines(
        msg("Played {played}, won {won}, lost {lost}", **asdict(games)),
        styled(sentence(joined(" · ", facts)), rest=MUTED),
        Content.assemble(*form[-FORM:]),
    )


def _trend(part: str, trend: Trend | None) -> Content:
    title, about = said(sentence(SHOWN[part])), said(ABOUT[part])
    name = Content.assemble((f"{title:<11}", "b"), (f"{about:<25}", MUTED))
    if part == HAND:
        if (level := hand_book.level()) is None:
            return name + styled(msg("it gets a level after a few timed swings"), rest=MUTED)
        figure = msg("level {level:.0f} of 10", level=level)
    elif trend is None:
        return name + styled(msg("no game has been reviewed yet"), rest=MUTED)
    else:
        figure = msg("{points:+z.1f} points", points=trend.lately)
    bars, verdict = _course(trend, STEADY[part]) if trend else ("", Content())
    return Content.assemble(name, f"{said(figure):<15}", (f"{bars} ", "$primary"), verdict)


def _course(trend: Trend, steady: float) -> tuple[str, Content]:
    """A bar for each of the last games, and which way they are going."""
    games = trend.games[-SPARKS:]
    # A scale of its own would make mountains of a flat line.
    middle, span = (max(games) + min(games)) / 2, max(max(games) - min(games), 4 * steady)
    bars = "".join(BARS[round(((game - middle) / span + 0.5) * (len(BARS) - 1))] for game in games)
    if trend.before is None:
        return bars, Content()
    if abs(gain := trend.lately - trend.before) < steady:
        return bars, styled(msg("steady"), rest=MUTED)
    if gain > 0:
        return bars, styled(msg("▲ better"), rest="$text-success")
    return bars, styled(msg("▼ worse"), rest="$text-error")
