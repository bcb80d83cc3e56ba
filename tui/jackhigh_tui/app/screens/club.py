"""A club, as one of its members sees it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from jackhigh.messages import joined, msg, nmsg, pmsg
from jackhigh_club.links import Link
from jackhigh_play.protocol.online import (
    Challenged,
    ClubSport,
    ClubView,
    DeviceLink,
    GameSummary,
    Wish,
)
from jackhigh_play.protocol.views import Alert
from jackhigh_play.showing.narration import score_words
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.page import ListPage
from jackhigh_tui.app.widgets.choices import Choices
from jackhigh_tui.app.widgets.company_bar import CompanyBar
from jackhigh_tui.app.widgets.dialogs import pick
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.widgets.link_dialog import LinkDialog, ShownLink
from jackhigh_tui.app.widgets.sport_tabs import SportPicker
from jackhigh_tui.app.wording import KEY, MUTED, lines, said, styled
from jackhigh_tui.online.line import HostLine, LineState
from jackhigh_tui.online.link_book import KeptLink

CHALLENGE, COMPUTER = msg("Challenge a member"), msg("Play the computer")


class ClubRow(NamedTuple):
    """With nothing to `choose`, it is a heading."""

    id: str
    title: str
    about: str = ""
    choose: Callable[[], object] | None = None
    due: bool = False
    note: str = ""
    """Shown under the list while it is marked."""


class Place(NamedTuple):
    """A line of the ladder, or of the Daily's scores."""

    name: str
    figure: str
    own: bool


class Ranking(Static):
    """As many of the best as fit, and the member's own place wherever it is."""

    _places: Sequence[Place] = ()
    _empty = ""

    def show(self, title: str, places: Sequence[Place], empty: str) -> None:
        self.border_title, self._places, self._empty = styled(title), places, empty
        self.refresh()

    def render(self) -> Content:
        ranked, room = list(enumerate(self._places, 1)), max(self.size.height, 1)
        own = [pair for pair in ranked[room:] if pair[1].own][:1]
        rows = [self._row(*pair) for pair in (*ranked[: room - len(own)], *own)]
        return lines(*rows) if rows else styled(self._empty, rest=MUTED)

    def _row(self, rank: int, place: Place) -> Content:
        figure, style = Content(f" {said(place.figure)}"), KEY * place.own
        room = max(self.size.width - 3 - figure.cell_length, 1)
        name = styled(place.name).truncate(room, ellipsis=True, pad=True)
        return Content.assemble((f"{rank:>2} ", MUTED), (name + figure).stylize(style))


class ClubScreen(ListPage):
    """It keeps its line while a game is open over it, and is always up to date."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("go", "choose", msg("choose"), show=True),
        *SportPicker.KEYS,
    ]

    def __init__(self, line: HostLine, view: ClubView) -> None:
        super().__init__()
        self._line, self.view, self._place, self._down = line, view, 0, ""
        self._list, self._bar = Choices(), CompanyBar()
        self._ladder, self._scores = Ranking(), Ranking()
        self._rows: dict[str, ClubRow] = {}
        self._asked = False
        """Whether a wish has yet to be answered. The host opens nothing here unasked."""

    def compose(self) -> ComposeResult:
        yield from (Static(classes="heading"), self._bar, SportPicker())
        rankings = Vertical(self._ladder, self._scores, id="rankings")
        yield Horizontal(Horizontal(self._list, rankings, id="sheet"), id="middle")
        yield from (Static(id="remark"), KeyBar())

    def on_mount(self) -> None:
        self._show()
        self._listen()

    def leave(self) -> None:
        super().leave()
        self._line.close()
        self.app.links_changed()

    @work(group="line")
    async def _listen(self) -> None:
        while True:
            match event := await self._line.next():
                case ClubView():
                    self.view = event
                    self._show()
                case LineState(down):
                    self._down, self._asked = down, False
                    self._bar.show(down)
                case Alert(text, severity):
                    self._asked = False
                    self.app.say(text, severity)
                case Challenged() | DeviceLink() if self._asked:
                    self._asked = False
                    self.app.call_later(self._granted, event)

    def _granted(self, answer: Challenged | DeviceLink) -> None:
        if not self.is_active:
            return
        if isinstance(answer, Challenged):
            self._open(answer.link)
            return
        with self.app.showing_errors():
            shown = ShownLink(msg("For your other device"), Link.parse(answer.url))
            about = msg("It works once, within the hour. Give it to nobody else.")
            self.app.push_screen(LinkDialog(msg("Another device"), [shown], about, msg("Done")))

    @property
    def _sport(self) -> ClubSport | None:
        sports = self.view.sports
        return sports[self._place % len(sports)] if sports else None

    def _show(self) -> None:
        view, sport, marked = self.view, self._sport, self._list.marked
        here = sum(mate.here for mate in view.others)
        present = nmsg("{n} other member is here", "{n} other members are here", here)
        heading = styled(joined(" · ", (msg("The club"), view.name)))
        aside = styled(present, rest=f"not bold {MUTED}").pad_left(3) if here else Content()
        self.query_one(".heading", Static).update(heading + aside)
        titles = [each.title for each in view.sports]
        self.query_one(SportPicker).show(titles, self._place % max(len(titles), 1))
        self._rows = {row.id: row for row in self._listed()}
        self._list.set_options([_option(row) for row in self._rows.values()])
        places = {row.id: n for n, row in enumerate(self._rows.values()) if row.choose}
        self._list.highlighted = places.get(marked, min(places.values()))
        self._show_rankings(sport)
        self.on_option_list_option_highlighted()

    def _show_rankings(self, sport: ClubSport | None) -> None:
        rungs = [
            Place(rung.name, f"{rung.rating}{'?' if rung.provisional else ' '}", rung.own)
            for rung in (sport.ladder if sport else ())
        ]
        self._ladder.show(msg("ladder"), rungs, msg("Nobody has finished a game yet."))
        scores = [
            Place(
                each.name,
                msg("{score} on auto", score=each.score) if each.auto else f"{each.score} ",
                each.own,
            )
            for each in (sport.scores if sport else ())
        ]
        self._scores.show(msg("today's Daily"), scores, msg("Nobody has played it yet."))

    def _listed(self) -> Iterator[ClubRow]:
        view, sport = self.view, self._sport
        waiting = [game for game in view.own_games if not game.finished]
        finished = [game for game in view.own_games if game.finished]
        yield from self._games("own", msg("Your games"), waiting)
        yield ClubRow("play", pmsg("menu", "Play"))
        if sport:
            member, character = partial(self._member, sport), partial(self._character, sport)
            if view.others:
                yield ClubRow("member", CHALLENGE, "", member)
            yield ClubRow("character", COMPUTER, "", character)
            own = next((each.score for each in sport.scores if each.own), None)
            score = (
                "" if own is None else msg("{score} of {most}", score=own, most=sport.daily_most)
            )
            yield ClubRow("daily", msg("Today's Daily"), score, partial(self._open, sport.daily))
        yield ClubRow("after play", "")
        yield from self._games("watch", msg("To watch"), view.to_watch)
        yield from self._games("finished", msg("Finished"), finished)
        carry = partial(self._wish, Wish("carry"))
        note = msg("A link with which to play as yourself on a phone, or another computer.")
        yield ClubRow("device", msg("Add another device"), "", carry, note=note)

    def _games(self, id: str, title: str, games: Sequence[GameSummary]) -> Iterator[ClubRow]:
        if games:
            yield ClubRow(id, title)
            for game in games:
                score, choose = score_words(game.names, game.score), partial(self._choose, game)
                note = joined(" · ", (game.sport, game.words))
                yield ClubRow(f"#{game.link}", score, game.words, choose, game.your_turn, note)
            yield ClubRow(f"after {id}", "")

    def on_option_list_option_highlighted(self) -> None:
        row = self._rows.get(self._list.marked)
        self.query_one("#remark", Static).update(styled(row.note if row else ""))

    def choose(self) -> None:
        if (row := self._rows.get(self._list.marked)) and row.choose:
            row.choose()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "sport" or len(self.view.sports) > 1

    def action_sport(self, step: int) -> None:
        self._place += step
        self._show()

    def _open(self, page: str) -> None:
        self.app.routes.reopen(KeptLink(self._line.link.address, page))

    def _wish(self, wish: Wish) -> None:
        if self._down:
            self.app.say(self._down, "warning")
        elif not self._asked:
            self._asked = wish.what != "decline"
            self._line.send(wish)

    def _choose(self, game: GameSummary) -> None:
        acts = partial(self._open, game.link), partial(self._wish, Wish("decline", link=game.link))
        if game.may_decline:
            answers = (msg("Accept"), ""), (pmsg("a challenge", "Decline"), "")
            pick(self.app, game.words, answers, lambda place: acts[place]())
        else:
            self._open(game.link)

    def _member(self, sport: ClubSport) -> None:
        others = self.view.others
        names = [(msg("{name} is here", name=m.name) if m.here else m.name, "") for m in others]
        pick(self.app, CHALLENGE, names, lambda place: self._length(sport, others[place].id))

    def _character(self, sport: ClubSport) -> None:
        cast = sport.characters
        names = [
            (msg("{name}, level {level:g}", name=c.name, level=c.level), c.about) for c in cast
        ]
        usual = next((place for place, each in enumerate(cast) if each.usual), 0)
        pick(self.app, COMPUTER, names, lambda n: self._length(sport, 0, cast[n].level), usual)

    def _length(self, sport: ClubSport, member: int, level: float = 0.0) -> None:
        def chosen(place: int) -> None:
            self._wish(Wish("challenge", sport.id, sport.lengths[place].id, member, level))

        if self.is_active:
            lengths = [(each.title, each.about) for each in sport.lengths]
            quick = next((n for n, each in enumerate(sport.lengths) if each.id == "quick"), 0)
            pick(self.app, sport.title, lengths, chosen, quick)


def _option(row: ClubRow) -> Option:
    if row.choose is None:
        return Option(styled(row.title, rest="$text-primary"), row.id, disabled=True)
    about = f"  {said(row.about)}" * bool(row.about), "b" if row.due else "dim"
    return Option(Content.assemble((said(row.title), "b"), about), row.id)
