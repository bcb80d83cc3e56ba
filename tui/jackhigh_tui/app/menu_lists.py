"""What the first screen lists, from all that the player has done so far."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from jackhigh import SIDES, JackhighError, Sport
from jackhigh.messages import joined, laid_out, msg, nmsg, pmsg
from jackhigh_play import roster
from jackhigh_play.career import daily, hand_book, ledger, tour
from jackhigh_play.career.rating_watcher import cost_of_leaving
from jackhigh_play.career.standing import Standing, proven_level, standing
from jackhigh_play.saving import library
from jackhigh_play.setup import matches
from jackhigh_play.setup.plan import last_plan, two_people
from jackhigh_play.showing.narration import score_words
from jackhigh_play.venues import LENGTHS, game_lengths, home_game
from jackhigh_tui.app.services import Services
from jackhigh_tui.online.link_book import KeptLink, LinkedGame

HEADINGS = {
    "continue": msg("Continue"),
    "play": pmsg("menu", "Play"),
    "friend": msg("Play a friend"),
    "train": msg("Train"),
    "more": msg("More"),
}
"""Of the lists that the first one leads to."""
WHILE_OPEN = msg("You host this game, so your friend can play only while Jackhigh is open.")


class MenuEntry(NamedTuple):
    """One line of the menu. With nothing to `choose`, it opens a list of its own."""

    title: str
    about: str
    choose: Callable[[], object] | None = None
    note: str = ""
    """Shown under the list while it is marked."""


class MenuLists:
    def __init__(self, app: Services) -> None:
        self._app = app
        self.picked = ""
        """The sport, once the player has changed it."""
        self.recent: list[library.SavedGame] = []
        self.clubs: list[KeptLink] = []
        self.linked: list[LinkedGame] = []
        self._games, self._tour, self._last_set_up = ledger.Ledger(), tour.Tour(), ""

    def reload(self) -> list[str]:
        """Gives what is wrong with any of the files."""
        self.recent, (self._games, fault) = library.recent(), ledger.current()
        self._last_set_up = last_plan(self._app.registry).sport
        try:
            self._tour = tour.current(self._app.registry, self._games)
        except JackhighError as error:
            return [fault, error.message]
        return [fault]

    @property
    def sport(self) -> Sport:
        registry = self._app.registry
        toured = self._tour.last_sport(registry)
        wanted = self.picked, *(game.sport for game in self.recent), toured.name if toured else ""
        names = *wanted, self._last_set_up, *registry.sports
        return next(registry.sports[name] for name in names if name in registry.sports)

    @property
    def _standing(self) -> Standing:
        return standing(self._games, self.sport)

    def entries(self, section: str) -> dict[str, MenuEntry]:
        """Under one of the `HEADINGS`, or with none the first list."""
        lists = {"": self._first, "play": self._games_to_play, "train": self._training}
        lists |= {"continue": self._to_continue, "friend": self._with_friends, "more": self._more}
        return lists[section]()

    def _first(self) -> dict[str, MenuEntry]:
        """The cursor starts at the top, so that is what to do next."""
        sport, entries = self.sport, {}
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
        today = partial(self._app.routes.daily, sport.name)
        return entries | {
            "play": MenuEntry(HEADINGS["play"], msg("A game against the computer, or the tour.")),
            "daily": MenuEntry(msg("Daily"), daily.headline(sport.name), today),
            "friend": MenuEntry(msg("Play a friend"), msg("At this keyboard, or by a link.")),
            "train": MenuEntry(HEADINGS["train"], msg("Puzzles, drills and practice.")),
            "more": MenuEntry(HEADINGS["more"], msg("Settings, stats, saved games and help.")),
        }

    def _to_continue(self) -> dict[str, MenuEntry]:
        """Hosted games that need the player, and then whatever they left here."""
        stopped = not self._app.own_host.is_running
        entries = self._linked_entries(
            game
            for game in self.linked
            if (now := game.summary)
            and (now.your_turn or now.finished or (game.link.own and stopped))
        )
        if games := self._left_games():
            return entries | games
        return entries | ({"event": event} if (event := self._left_event()) else {})

    def _linked_entries(self, games: Iterable[LinkedGame]) -> dict[str, MenuEntry]:
        entries = {}
        for link, game in games:
            title, about = game.sport if game else msg("A game"), msg("Its host is not answering.")
            if game:
                about = joined(" · ", (game.words, score_words(game.names, game.score)))
            note = WHILE_OPEN if link.own else link.address
            reopen = partial(self._app.routes.reopen, link)
            entries[f"{link.address}#{link.token}"] = MenuEntry(title, about, reopen, note)
        return entries

    def _with_friends(self) -> dict[str, MenuEntry]:
        routes = self._app.routes
        invite = partial(routes.invite, self.sport.name)
        clubs = {
            club.address: MenuEntry(msg("The club"), club.address, partial(routes.reopen, club))
            for club in self.clubs
        }
        return {
            "here": MenuEntry(msg("This keyboard"), msg("Two people take turns."), self._two_here),
            "invite": MenuEntry(msg("Invite"), msg("Host a game, and send a link."), invite),
            "join": MenuEntry(msg("Join"), msg("Paste a link that you were sent."), routes.join),
            **clubs,
            **self._linked_entries(self.linked),
        }

    def _left_games(self) -> dict[str, MenuEntry]:
        """The latest, and any other that could count as lost."""
        rated, entries = {g.record: g for g in self._games.games.values()}, dict[str, MenuEntry]()
        for saved in (game for game in self.recent if not game.over):
            cost = cost_of_leaving(self._games, rated.get(saved.path.name))
            if cost or not entries:
                known = self._app.registry.sports.get(saved.sport)
                title = msg("Practice") if saved.practice else known.title if known else saved.sport
                resume = partial(self._app.routes.resume, saved.path)
                id = saved.path.name if entries else "game"
                entries[id] = MenuEntry(title, saved.score, resume, cost)
        return entries

    def _left_event(self) -> MenuEntry | None:
        sport = self.sport
        if not self._tour.unfinished(sport, self._tour.next_event(sport)):
            return None
        return self._tour_entry()

    def _tour_entry(self) -> MenuEntry:
        sport = self.sport
        event = self._tour.next_event(sport, proven_level(self._games, sport))
        about = msg("Enter the {event}.", event=event.title)
        if draw := self._tour.unfinished(sport, event):
            rival = roster.regular(self._app.registry, sport.name, draw.rival)
            tie = msg("{stage} v {name}", stage=draw.stage, name=rival.name)
            about = laid_out("{event}, {tie}.", event=event.title, tie=tie)
        return MenuEntry(msg("Tour"), about, partial(self._app.routes.tour, sport.name))

    def _games_to_play(self) -> dict[str, MenuEntry]:
        rival = self._standing.rival(self._app.registry)
        versus = msg("You play {name}, level {level:g}.", name=rival.name, level=rival.level)
        games = {
            length: MenuEntry(*LENGTHS[length], partial(self._play, length), versus)
            for length in game_lengths(self.sport)
        }
        set_up = partial(self._app.routes.set_up, self.sport.name)
        return games | {
            "tour": self._tour_entry(),
            "new": MenuEntry(msg("New game"), msg("Choose the format, venue and players."), set_up),
        }

    def _training(self) -> dict[str, MenuEntry]:
        routes, sport = self._app.routes, self.sport.name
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
        routes = self._app.routes
        stats = partial(routes.stats, self.sport.name)
        return {
            "settings": MenuEntry(
                msg("Settings"), msg("Name, language, release, units and more."), routes.settings
            ),
            "stats": MenuEntry(msg("Stats"), msg("Your rating, hand, results and trends."), stats),
            "saved": MenuEntry(msg("Saved games"), msg("Replays and reviews."), routes.saved),
            "help": MenuEntry(msg("Help"), msg("Keys, rules, terms and the physics."), routes.help),
            "quit": MenuEntry(msg("Quit"), msg("Every game is saved."), self._app.exit),
        }

    def about_the_player(self) -> str:
        now, hand, facts = self._standing, hand_book.level(), list[str]()
        if hand:
            facts.append(msg("Your hand is level {level:.0f}", level=hand))
        if now.steps:
            rating = msg("Your rating is {rating:.0f}", rating=now.rating.value)
            facts.append(
                joined(", ", (rating, msg("provisional") if now.rating.provisional else ""))
            )
        return joined("  ·  ", facts)

    def _play(self, length: str) -> None:
        """Against the level that will make it close."""
        app, sport = self._app, self.sport
        game = home_game(app.registry, sport.name, game_lengths(sport)[length])
        session = matches.against(
            app.registry, app.config, game, self._standing.rival(app.registry)
        )
        app.routes.play(session if length == "full" else matches.quick(session))

    def _two_here(self) -> None:
        app, sport = self._app, self.sport
        game = home_game(app.registry, sport.name, sport.quick_game, trials=False)
        app.routes.play(matches.quick(matches.begin(app.registry, game, two_people(app.config))))

    def _learn(self) -> None:
        app, sport = self._app, self.sport
        game = home_game(app.registry, sport.name, sport.quick_game, trials=False)
        app.routes.play(matches.lesson(app.registry, app.config, game))

    def _practise(self) -> None:
        app = self._app
        game = home_game(app.registry, self.sport.name, trials=False)
        players = {side: [matches.person(app.config)] for side in SIDES}
        app.routes.play(matches.begin(app.registry, game, players, practice=True))

    def _edit(self) -> None:
        self._app.routes.edit(self._app.registry.game(self.sport.name))
