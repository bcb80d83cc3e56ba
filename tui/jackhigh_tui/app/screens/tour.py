"""The tour: the trophy shelf, and the draw of the event that is marked on it."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from jackhigh import JackhighError
from jackhigh.errors import plain
from jackhigh.messages import filled, joined, msg, pmsg
from jackhigh_play import roster
from jackhigh_play.career import ladder, ledger, tour
from jackhigh_play.career.circuit import TourEvent, circuit
from jackhigh_play.career.draw import YOU, Draw
from jackhigh_play.career.standing import proven_level
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.page import Page, keys_of
from jackhigh_tui.app.widgets.choices import MARK
from jackhigh_tui.app.widgets.dialogs import pick
from jackhigh_tui.app.widgets.draw_sheet import DrawSheet
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.widgets.shelf import Prize, Shelf
from jackhigh_tui.app.widgets.sport_tabs import SportTabs
from jackhigh_tui.app.wording import KEY, MUTED, lines, name_of, said, styled

EVENT = Binding.Group(pmsg("tour", "event"), compact=True)
INSET = 6
"""The columns beside the next game, for its mark and the padding."""
PLACES = {1: msg("★ You won the {event}!"), 2: msg("You came second."), None: msg("Not this time.")}


class TourScreen(Page):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "step(-1)", show=True, group=EVENT),
        bind("right", "step(1)", show=True, group=EVENT),
        bind("up", "point(False)"),
        bind("down", "point(True)"),
        bind("go", "play", pmsg("key", "play"), show=True),
        bind("go", "withdraw", msg("withdraw"), show=True),
        bind("go", "enter", msg("enter the event"), show=True),
        *keys_of("tabs", SportTabs.KEYS),
    ]

    def __init__(self, sport: str) -> None:
        super().__init__()
        self.tabs, self.shelf, self.sheet = SportTabs(sport), Shelf(), DrawSheet()
        self._tour, self._games, self._fault = tour.Tour(), ledger.Ledger(), ""
        self._marked: dict[str, TourEvent] = {}
        self._level, self._withdrawing = 0.0, False

    def compose(self) -> ComposeResult:
        yield Static(styled(msg("The tour")), classes="heading")
        yield from (self.tabs, self.shelf, Static(id="event"), self.sheet, Static(id="next"))
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self._reload()

    def on_tabs_tab_activated(self) -> None:
        self._reload()

    def _reload(self) -> None:
        try:
            self._games, _ = ledger.current()
            self._tour, self._fault = tour.current(self.app.registry, self._games), ""
        except JackhighError as error:
            self._fault = error.message
        sport = self.tabs.sport
        self._level, self._withdrawing = proven_level(self._games, sport), False
        self._marked.setdefault(sport.name, self._tour.next_event(sport, self._level))
        self._show()

    @property
    def _event(self) -> TourEvent:
        return self._marked.get(self.tabs.sport.name) or circuit(self.tabs.sport)[0]

    def _show(self) -> None:
        sport, event, entered = self.tabs.sport, self._event, self._tour
        events, qualified = circuit(sport), entered.qualified(sport, self._level)
        prizes = [
            Prize(e, entered.places(sport, e), e in qualified, bool(entered.unfinished(sport, e)))
            for e in events
        ]
        self.shelf.show(prizes, events.index(event))
        kind = msg("group of {n}") if event.group else msg("knockout of {n}")
        about, venue = self.query_one("#event", Static), event.venue
        about.border_title = styled(
            joined(" · ", (event.title, filled(kind, n=len(event.levels) + 1)))
        )
        about.update(styled(joined(". ", (venue.title, venue.help)) if venue else ""))
        draw = next(reversed(entered.entries(sport, event)), None)
        names = {
            n: plain(roster.regular(self.app.registry, sport.name, n).name) for n in range(1, 11)
        }
        self.sheet.show(
            draw or self._entrants(), {**names, YOU: name_of("a", {"a": self.app.config.name})}
        )
        self.query_one("#next", Static).update(self._what_is_next(draw))
        if self._fault:
            self.sheet.show(styled(self._fault, rest="$text-error"), {})
        self.refresh_bindings()

    def _entrants(self) -> Content:
        """Who has entered, before the draw is made."""
        rows = []
        for level in reversed(self._event.levels):
            who = roster.regular(self.app.registry, self.tabs.sport.name, level)
            name, about = f"{plain(who.name):<18}", said(who.character)
            row = Content.assemble((f"{level:>2} ", MUTED), name, (about, MUTED))
            rows.append(row.truncate(max(self.size.width - 2, 20), ellipsis=True))
        return lines(*rows)

    def _what_is_next(self, draw: Draw | None) -> Content:
        sport, event, go = self.tabs.sport, self._event, self.app.key_for("go")
        events, qualified = circuit(sport), self._tour.qualified(sport, self._level)
        later = next(iter(events[events.index(event) + 1 :]), None)
        if self._fault:
            return Content()
        if event not in qualified:
            before = events[events.index(event) - 1].title
            return styled(msg("Finish first or second in the {event} to qualify.", event=before))
        if draw and not draw.over:
            return self._next_game(draw)
        if draw is None:
            parts = [styled(msg("{go} makes the draw.", go=go), go=KEY)]
            if later in qualified:
                parts.append(styled(msg("You are good enough to skip this event.")))
            elif later:
                parts.append(styled(msg("The top two go on to the {event}.", event=later.title)))
        else:
            news = filled(PLACES[draw.place], event=event.title)
            parts = [styled(news, rest=KEY if draw.place == 1 else "b")]
            if later and later in qualified:
                onward = msg(
                    "{right} The {event} is open.",
                    right=self.app.key_for("right"),
                    event=later.title,
                )
                parts.append(styled(onward, right=KEY))
            parts.append(styled(msg("{go} enters again.", go=go), go=KEY))
        return Content(" ").join(parts)

    def _next_game(self, draw: Draw) -> Content:
        sport = self.tabs.sport
        who = roster.regular(self.app.registry, sport.name, draw.rival)
        rating = ladder.rating_of(sport, draw.rival)
        tie = msg("{stage:cap} v {name}", stage=draw.stage, name=who.name)
        line = styled(msg("{tie}, rated {rating:.0f}", tie=tie, rating=rating), tie="b")
        if begun := self._games.find(sport.name, draw.game_seed):
            own, theirs = begun.score
            line += " · " + said(msg("left at {own}–{theirs}", own=own, theirs=theirs))
        fuller = line + styled(who.character, rest=f"i {MUTED}").pad_left(2)
        line = fuller if fuller.cell_length < self.size.width - INSET else line
        rows = line, styled(msg("Withdraw"), rest="b" if self._withdrawing else MUTED)
        marks = ("  ", f"{MARK} ") if self._withdrawing else (f"{MARK} ", "  ")
        return lines(*(Content.styled(m, KEY) + row for m, row in zip(marks, rows, strict=True)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        sport, event = self.tabs.sport, self._event
        playing = bool(self._tour.unfinished(sport, event)) and not self._fault
        may_enter = event in self._tour.qualified(sport, self._level) and not (
            playing or self._fault
        )
        allowed = {"point": playing, "play": playing and not self._withdrawing, "enter": may_enter}
        allowed["withdraw"] = playing and self._withdrawing
        return allowed.get(action, super().check_action(action, parameters))

    def on_shelf_clicked(self, clicked: Shelf.Clicked) -> None:
        self.action_step(clicked.place - circuit(self.tabs.sport).index(self._event))

    def action_step(self, step: int) -> None:
        events = circuit(self.tabs.sport)
        place = min(max(events.index(self._event) + step, 0), len(events) - 1)
        self._marked[self.tabs.sport.name] = events[place]
        self.action_point(withdrawing=False)

    def action_point(self, withdrawing: bool) -> None:
        """Mark one of the two things that can be done in an event that is under way."""
        self._withdrawing = withdrawing
        self._show()

    def action_enter(self) -> None:
        with self.app.showing_errors():
            tour.enter(self.tabs.sport, self._event)
        self._reload()

    def action_play(self) -> None:
        app = self.app
        with app.showing_errors():
            app.routes.play(tour.play(app.registry, app.config, self.tabs.sport, self._event))
        self._reload()

    def action_withdraw(self) -> None:
        stay = msg("Stay in"), msg("The event will wait for you.")
        leave = msg("Withdraw"), msg("Concede your games. You can enter again, with a new draw.")
        pick(self.app, self._event.title, (stay, leave), self._withdraw)

    def _withdraw(self, sure: int) -> None:
        if sure:
            with self.app.showing_errors():
                tour.withdraw(self.tabs.sport, self._event)
            self._reload()
