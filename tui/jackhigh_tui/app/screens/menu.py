"""The first screen."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from typing import ClassVar, NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from jackhigh import SIDES, JackhighError, Sport
from jackhigh.messages import joined, laid_out, msg, nmsg, pmsg
from jackhigh_play import roster
from jackhigh_play.career import daily, hand_book, ledger, tour
from jackhigh_play.career.rating_watcher import cost_of_leaving
from jackhigh_play.career.standing import Standing, proven_level, standing
from jackhigh_play.saving import library
from jackhigh_play.setup import matches
from jackhigh_play.setup.plan import two_people
from jackhigh_play.showing.narration import score_words
from jackhigh_play.venues import LENGTHS, game_lengths, home_game
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.page import Page
from jackhigh_tui.app.widgets.choices import Choices
from jackhigh_tui.app.widgets.emblem import Emblem
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.widgets.sport_tabs import SportPicker
from jackhigh_tui.app.wording import said, styled
from jackhigh_tui.online import link_book
from jackhigh_tui.online.link_book import LinkedGame

TITLE_WIDTH = 18
ROOMY = 40
"""From so many rows, the entries have a blank line above them."""
SPORT = Binding.Group(msg("sport"), compact=True)
PLAY, TRAIN, MORE = pmsg("menu", "Play"), msg("Train"), msg("More")
HEADINGS = {"continue": msg("Continue"), "play": PLAY, "friend": msg("Play a friend")}
HEADINGS |= {"train": TRAIN, "more": MORE}
PEEK_SECONDS = 30.0
"""Between two askings of the hosts, while the menu is on show."""
WHILE_OPEN = msg("You host this game, so your friend can play only while Jackhigh is open.")


class MenuEntry(NamedTuple):
    """One line of the menu. With nothing to `choose`, it opens a list of its own."""

    title: str
    about: str
    choose: Callable[[], object] | None = None
    note: str = ""
    """Shown under the list while it is marked."""


class MenuScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("go", "choose", msg("choose"), show=True),
        Binding("left", "sport(-1)", SPORT.description, group=SPORT, priority=True),
        Binding("right", "sport(1)", SPORT.description, group=SPORT, priority=True),
        Binding("tab", "sport(1)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._menu, self._picker = Choices(id="menu"), SportPicker()
        self._entries: dict[str, MenuEntry] = {}
        self._section, self._picked = "", ""
        """The list that is open, and the sport, once the player has changed it."""
        self._games, self._tour = ledger.Ledger(), tour.Tour()
        self._recent: list[library.SavedGame] = []
        self._faults_shown: set[str] = set()
        self._clubs: list[link_book.KeptLink] = []
        self._linked: list[LinkedGame] = []
        self._peek_due = True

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
            self._warn_once({error.message})
        self._show_links([link for link in book.links if not link.token], self._linked)
        if book.links:
            peeking = await asyncio.to_thread(import_module, "jackhigh_tui.online.peeking")
            linked = await peeking.linked_games(self.app.registry, book)
        self._show_links(self._clubs, linked)

    def _show_links(self, clubs: list[link_book.KeptLink], linked: list[LinkedGame]) -> None:
        if (clubs, linked) != (self._clubs, self._linked):
            self._clubs, self._linked = clubs, linked
            at_the_top = not self._section and self._marked == next(iter(self._entries), "")
            self._show("" if at_the_top else self._marked)

    def _warn_once(self, faults: set[str]) -> None:
        for fault in faults - self._faults_shown:
            self.app.say(fault, "warning")
        self._faults_shown |= faults

    def on_screen_resume(self) -> None:
        if self._peek_due:
            self.call_after_refresh(self._peek)
        self._recent, before = library.recent(), self._recent
        self._games, fault = ledger.current()
        faults = {fault} - {""}
        try:
            self._tour = tour.current(self.app.registry, self._games)
        except JackhighError as error:
            faults.add(error.message)
        self._warn_once(faults)
        if self._recent == before:
            self._show(self._marked)
        else:  # A game has been played, so the first entry is what to do next.
            self._section = self._picked = ""
            self._show()

    def on_resize(self) -> None:
        spaced = self._menu.option_count > len(self._entries)
        if self._entries and spaced != (self.size.height >= ROOMY):
            self._show(self._marked)

    @property
    def _sport(self) -> Sport:
        registry = self.app.registry
        toured = self._tour.last_sport(registry)
        wanted = self._picked, *(game.sport for game in self._recent), toured.name if toured else ""
        return next(registry.sports[n] for n in (*wanted, *registry.sports) if n in registry.sports)

    @property
    def _standing(self) -> Standing:
        return standing(self._games, self._sport)

    @property
    def _marked(self) -> str:
        option = self._menu.highlighted_option
        return option.id or "" if option else ""

    def _show(self, marked: str = "") -> None:
        lists = {"": self._first, "play": self._games_to_play, "train": self._training}
        lists |= {"continue": self._to_continue, "friend": self._with_friends}
        if not (entries := lists.get(self._section, self._more)()):
            self._section, entries = "", self._first()
        self._entries = entries
        options = []
        for id, entry in self._entries.items():
            title = f"{said(entry.title):<{TITLE_WIDTH}}"
            if self.size.height >= ROOMY:
                options.append(Option("", disabled=True))
            options.append(Option(Content.assemble((title, "b"), (said(entry.about), "dim")), id))
        self._menu.set_options(options)
        places = {option.id: place for place, option in enumerate(options) if option.id}
        self._menu.highlighted = places.get(marked, min(places.values()))
        self._picker.show(list(self.app.registry.sports.values()), self._sport)
        heading = HEADINGS.get(self._section, "")
        self._menu.set_class(bool(heading), "-inner").border_title = styled(heading)
        self.query_one("#standing", Static).update(styled(self._about_the_player()))
        self.refresh_bindings()

    def _first(self) -> dict[str, MenuEntry]:
        """The cursor starts at the top, so that is what to do next."""
        sport, entries = self._sport, {}
        if len(left := self._to_continue()) > 1:
            about = nmsg(
                "{n} game is waiting for you.", "{n} games are waiting for you.", len(left)
            )
            entries["continue"] = MenuEntry(msg("Continue"), about)
        elif left:
            [(id, only)] = left.items()
            about = joined(" · ", (only.title if id == "game" else "", only.about))
            entries["continue"] = only._replace(title=msg("Continue"), about=about)
        if not (self._standing.steps or library.has_played(sport.name)):
            about = msg("Start here: a few balls, then a guided game.")
            entries["learn"] = MenuEntry(msg("Learn to play"), about, self._learn)
        today = partial(self.app.routes.daily, sport.name)
        return entries | {
            "play": MenuEntry(PLAY, msg("A game against the computer, or the tour.")),
            "daily": MenuEntry(msg("Daily"), daily.headline(sport.name), today),
            "friend": MenuEntry(msg("Play a friend"), msg("At this keyboard, or by a link.")),
            "train": MenuEntry(TRAIN, msg("Puzzles, drills and practice.")),
            "more": MenuEntry(MORE, msg("Settings, stats, saved games and help.")),
        }

    def _to_continue(self) -> dict[str, MenuEntry]:
        """Hosted games that need the player, and then whatever they left here."""
        stopped = not self.app.own_host.is_running
        entries = self._linked_entries(
            game
            for game in self._linked
            if (now := game.summary)
            and (now.your_turn or now.finished or (game.link.own and stopped))
        )
        if game := self._left_game():
            return entries | {"game": game}
        return entries | ({"event": event} if (event := self._left_event()) else {})

    def _linked_entries(self, games: Iterable[LinkedGame]) -> dict[str, MenuEntry]:
        entries = {}
        for link, game in games:
            title, about = game.sport if game else msg("A game"), msg("Its host is not answering.")
            if game:
                about = joined(" · ", (game.words, score_words(game.names, game.score)))
            note = WHILE_OPEN if link.own else link.address
            reopen = partial(self.app.routes.reopen, link)
            entries[f"{link.address}#{link.token}"] = MenuEntry(title, about, reopen, note)
        return entries

    def _with_friends(self) -> dict[str, MenuEntry]:
        routes = self.app.routes
        invite = partial(routes.invite, self._sport.name)
        clubs = {
            club.address: MenuEntry(msg("The club"), club.address, partial(routes.reopen, club))
            for club in self._clubs
        }
        return {
            "here": MenuEntry(msg("This keyboard"), msg("Two people take turns."), self._two_here),
            "invite": MenuEntry(msg("Invite"), msg("Host a game, and send a link."), invite),
            "join": MenuEntry(
                msg("Join"), msg("Paste a link that you were sent."), routes.ask_link
            ),
            **clubs,
            **self._linked_entries(self._linked),
        }

    def _left_game(self) -> MenuEntry | None:
        if not (saved := next((game for game in self._recent if not game.over), None)):
            return None
        known = self.app.registry.sports.get(saved.sport)
        title = known.title if known else saved.sport
        game = next((g for g in self._games.games.values() if g.record == saved.path.name), None)
        resume = partial(self.app.routes.resume, saved.path)
        return MenuEntry(title, saved.score, resume, cost_of_leaving(self._games, game))

    def _left_event(self) -> MenuEntry | None:
        sport = self._sport
        if not self._tour.unfinished(sport, self._tour.next_event(sport)):
            return None
        return self._tour_entry()

    def _tour_entry(self) -> MenuEntry:
        sport = self._sport
        event = self._tour.next_event(sport, proven_level(self._games, sport))
        about = msg("Enter the {event}.", event=event.title)
        if draw := self._tour.unfinished(sport, event):
            rival = roster.regular(self.app.registry, sport.name, draw.rival)
            tie = msg("{stage} v {name}", stage=draw.stage, name=rival.name)
            about = laid_out("{event}, {tie}.", event=event.title, tie=tie)
        return MenuEntry(msg("Tour"), about, partial(self.app.routes.tour, sport.name))

    def _games_to_play(self) -> dict[str, MenuEntry]:
        rival = self._standing.rival(self.app.registry)
        versus = msg("You play {name}, level {level:g}.", name=rival.name, level=rival.level)
        games = {
            length: MenuEntry(*LENGTHS[length], partial(self._play, length), versus)
            for length in game_lengths(self._sport)
        }
        set_up = partial(self.app.routes.set_up, self._picked)
        return games | {
            "tour": self._tour_entry(),
            "new": MenuEntry(msg("New game"), msg("Choose the format, venue and players."), set_up),
        }

    def _training(self) -> dict[str, MenuEntry]:
        routes, sport = self.app.routes, self._sport.name
        puzzles, drills = partial(routes.puzzles, sport), partial(routes.drills, sport)
        return {
            "puzzles": MenuEntry(msg("Puzzles"), msg("Find the shot that stands out."), puzzles),
            "drills": MenuEntry(msg("Drills"), msg("Two minutes, with a score to beat."), drills),
            "practice": MenuEntry(
                msg("Practice"), msg("Play both sides, and take shots back."), self._practise
            ),
            "learn": MenuEntry(msg("Learn to play"), msg("The guided game."), self._learn),
            "editor": MenuEntry(
                msg("Position editor"), msg("Set up a head, measure it, play on."), self._edit
            ),
        }

    def _more(self) -> dict[str, MenuEntry]:
        routes = self.app.routes
        stats = partial(routes.stats, self._sport.name)
        return {
            "settings": MenuEntry(
                msg("Settings"), msg("Name, language, release, units and more."), routes.settings
            ),
            "stats": MenuEntry(msg("Stats"), msg("Your rating, hand, results and trends."), stats),
            "saved": MenuEntry(msg("Saved games"), msg("Replays and reviews."), routes.saved),
            "help": MenuEntry(msg("Help"), msg("Keys, rules, terms and the physics."), routes.help),
            "quit": MenuEntry(msg("Quit"), msg("Every game is saved."), self.app.exit),
        }

    def on_option_list_option_highlighted(self) -> None:
        entry = self._entries.get(self._marked)
        self.query_one("#remark", Static).update(styled(entry.note if entry else ""))

    def _about_the_player(self) -> str:
        now, hand, facts = self._standing, hand_book.level(), list[str]()
        if hand:
            facts.append(msg("Your hand is level {level:.0f}", level=hand))
        if now.steps:
            rating = msg("Your rating is {rating:.0f}", rating=now.rating.value)
            facts.append(
                joined(", ", (rating, msg("provisional") if now.rating.provisional else ""))
            )
        return joined("  ·  ", facts)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_id or "")

    def action_choose(self) -> None:
        self._choose(self._marked)

    def _choose(self, id: str) -> None:
        if not (self.is_active and (entry := self._entries.get(id))):
            return
        if entry.choose:
            with self.app.showing_errors():
                entry.choose()
        else:
            self._section = id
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
        self._picked = names[(names.index(self._sport.name) + step) % len(names)]
        self._show(self._marked)

    def _play(self, length: str) -> None:
        """Against the level that will make it close."""
        app, sport = self.app, self._sport
        game = home_game(app.registry, sport.name, game_lengths(sport)[length])
        session = matches.against(
            app.registry, app.config, game, self._standing.rival(app.registry)
        )
        app.routes.play(session if length == "full" else matches.quick(session))

    def _two_here(self) -> None:
        app, sport = self.app, self._sport
        game = home_game(app.registry, sport.name, sport.quick_game, trials=False)
        app.routes.play(matches.quick(matches.begin(app.registry, game, two_people(app.config))))

    def _learn(self) -> None:
        app, sport = self.app, self._sport
        game = home_game(app.registry, sport.name, sport.quick_game, trials=False)
        app.routes.play(matches.lesson(app.registry, app.config, game))

    def _practise(self) -> None:
        app = self.app
        game = home_game(app.registry, self._sport.name, trials=False)
        players = {side: [matches.person(app.config)] for side in SIDES}
        app.routes.play(matches.begin(app.registry, game, players, practice=True))

    def _edit(self) -> None:
        self.app.routes.edit(self.app.registry.game(self._sport.name))
