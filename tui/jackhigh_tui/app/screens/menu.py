"""The first screen."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from jackhigh import SIDES, JackhighError, Sport
from jackhigh.messages import joined, laid_out, msg, pmsg
from jackhigh_play import roster
from jackhigh_play.career import daily, hand_book, ledger, tour
from jackhigh_play.career.rating_watcher import cost_of_leaving
from jackhigh_play.career.standing import Standing, proven_level, standing
from jackhigh_play.saving import library
from jackhigh_play.setup import matches
from jackhigh_play.setup.plan import two_people
from jackhigh_play.venues import LENGTHS, game_lengths, home_game
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.page import Page
from jackhigh_tui.app.widgets.choices import Choices
from jackhigh_tui.app.widgets.emblem import Emblem
from jackhigh_tui.app.widgets.key_bar import KeyBar
from jackhigh_tui.app.widgets.sport_tabs import SportPicker
from jackhigh_tui.app.wording import said, styled

TITLE_WIDTH = 18
ROOMY = 40
"""From so many rows, the entries have a blank line above them."""
SPORT = Binding.Group(msg("sport"), compact=True)
PLAY, TRAIN, MORE = pmsg("menu", "Play"), msg("Train"), msg("More")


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

    def compose(self) -> ComposeResult:
        yield from (Emblem(), self._picker, self._menu)
        yield from (Static(id="remark"), Static(id="standing"), KeyBar())

    def on_screen_resume(self) -> None:
        self._recent, before = library.recent(), self._recent
        self._games, fault = ledger.current()
        faults = {fault} - {""}
        try:
            self._tour = tour.current(self.app.registry, self._games)
        except JackhighError as error:
            faults.add(error.message)
        for fault in faults - self._faults_shown:
            self.app.say(fault, "warning")
        self._faults_shown |= faults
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
        self._entries = lists.get(self._section, self._more)()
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
        heading = {"play": PLAY, "train": TRAIN, "more": MORE}.get(self._section, "")
        self._menu.set_class(bool(heading), "-inner").border_title = styled(heading)
        self.query_one("#standing", Static).update(styled(self._about_the_player()))
        self.refresh_bindings()

    def _first(self) -> dict[str, MenuEntry]:
        """The cursor starts at the top, so that is what to do next."""
        sport, entries = self._sport, {}
        if left := self._left_game() or self._left_event():
            entries["continue"] = left
        if not (self._standing.steps or library.has_played(sport.name)):
            about = msg("Start here: a few balls, then a guided game.")
            entries["learn"] = MenuEntry(msg("Learn to play"), about, self._learn)
        today = partial(self.app.routes.daily, sport.name)
        return entries | {
            "play": MenuEntry(PLAY, msg("A game against the computer, or the tour.")),
            "daily": MenuEntry(msg("Daily"), daily.headline(sport.name), today),
            "friend": MenuEntry(
                msg("Play a friend"), msg("Two people at this keyboard."), self._play_a_friend
            ),
            "train": MenuEntry(TRAIN, msg("Puzzles, drills and practice.")),
            "more": MenuEntry(MORE, msg("Settings, stats, saved games and help.")),
        }

    def _left_game(self) -> MenuEntry | None:
        if not (saved := next((game for game in self._recent if not game.over), None)):
            return None
        known = self.app.registry.sports.get(saved.sport)
        about = joined(" · ", (known.title if known else saved.sport, saved.score))
        game = next((g for g in self._games.games.values() if g.record == saved.path.name), None)
        resume = partial(self.app.routes.resume, saved.path)
        return MenuEntry(msg("Continue"), about, resume, cost_of_leaving(self._games, game))

    def _left_event(self) -> MenuEntry | None:
        sport = self._sport
        if not self._tour.unfinished(sport, self._tour.next_event(sport)):
            return None
        return self._tour_entry()._replace(title=msg("Continue"))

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

    def _play_a_friend(self) -> None:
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
