"""The ways from one screen to another."""

from collections.abc import Callable
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from textual.screen import Screen

from jackhigh import Game, JackhighError, State
from jackhigh.messages import msg
from jackhigh_club.links import Link
from jackhigh_play.career import daily, hand_book, rating_watcher
from jackhigh_play.career.codes import Challenge, read_code
from jackhigh_play.career.drills import DrillMatch
from jackhigh_play.career.exercise import Exercise
from jackhigh_play.career.solving import Sitting
from jackhigh_play.career.warm_up import WarmUp
from jackhigh_play.protocol.views import Heading
from jackhigh_play.session import Session
from jackhigh_play.setup import matches
from jackhigh_tui.app.page import Page
from jackhigh_tui.app.services import Host, Services
from jackhigh_tui.app.widgets.dialogs import TypedAnswer
from jackhigh_tui.online.link_book import KeptLink
from jackhigh_tui.viewer import FarGame

if TYPE_CHECKING:
    from jackhigh_tui.app.joining import Joining
    from jackhigh_tui.app.local_game import LocalGame


class Router:
    """Screens are imported when first opened, so that the menu does not wait for them."""

    def __init__(self, app: Services) -> None:
        self._app = app
        self._seating = False
        self._records: WeakKeyDictionary[object, Path] = WeakKeyDictionary()

    def play(self, session: Session, *, instead: bool = False) -> None:
        from jackhigh_tui.app.screens.primer import PrimerScreen

        app, sport = self._app, session.match.game.sport
        if session.aiming.guide and not app.engines.is_compiled(sport.name):
            then = partial(self._warm_up, session, instead=True)
            self._open(PrimerScreen(session.public_game(), then), instead=instead)
        else:
            self._warm_up(session, instead=instead)

    def _warm_up(self, session: Session, *, instead: bool) -> None:
        """A newcomer finds the swing before a guided game."""
        app = self._app
        if session.aiming.guide and app.config.release == "timed" and hand_book.level() is None:
            balls = WarmUp(app.registry, session.match.game.sport, app.config.name)
            self.exercise(balls, partial(self._play, session, instead=True), instead=instead)
        else:
            self._play(session, instead=instead)

    def _play(self, session: Session, *, instead: bool) -> None:
        from jackhigh_tui.app.screens.game import GameScreen

        with self._app.showing_errors():
            rating_watcher.attend(session, self._app.config.release, self._app.say, self._beneath())
            if self._app.config.delivery == "manual":
                session.aiming.manual = set(session.people)
            session.calls = set(session.mixed_sides)
            host = self._hosted(session)
            self._open(GameScreen(host), instead=instead)
            host.greet()

    def _hosted(self, session: Session) -> "LocalGame":
        from jackhigh_tui.app.local_game import LocalGame

        hand_book.attend(session, self._app.config.name)
        try:
            return LocalGame(self._app, session)
        except JackhighError:
            session.close()
            raise

    def play_hosted(self, host: Host, *, daily: bool, instead: bool = False) -> None:
        from jackhigh_tui.app.screens.exercise import ExerciseScreen
        from jackhigh_tui.app.screens.game import GameScreen

        self._open(ExerciseScreen(host) if daily else GameScreen(host), instead=instead)

    @cached_property
    def _joining(self) -> "Joining":
        from jackhigh_tui.app.joining import Joining

        return Joining(self._app)

    def invite(self, sport: str) -> None:
        self._joining.invite(sport)

    def host(self, session: Session) -> None:
        self._joining.host(session)

    def join(self, link: Link | None = None) -> None:
        self._joining.join(link)

    def reopen(self, kept: KeptLink) -> None:
        self._joining.reopen(kept)

    def _beneath(self) -> list[Session | Path]:
        """The games and records that are open on any screen."""
        stack = self._app.screen_stack
        games = (game for game in map(_game_on, stack) if isinstance(game, Session))
        return [*games, *(self._records[each] for each in stack if each in self._records)]

    def _open(self, screen: Page, *, instead: bool) -> None:
        if not self._seating:
            self._seating = True
            self._app.screen_change_signal.subscribe(self._app, self._seat_window)
        if instead:
            self._app.switch_screen(screen)
        else:
            self._app.push_screen(screen)

    def _seat_window(self, _: object) -> None:
        """The 3D window shows the topmost screen that has a rink, and plays it if it is a game."""
        shown = [screen for screen in self._app.screen_stack if hasattr(screen, "area")]
        self._app.viewer.seat_at(_game_on(shown[-1]) if shown else None)

    def resume(self, path: Path) -> None:
        with self._app.showing_errors():
            self.play(matches.resume(self._app.registry, path))

    def replay(self, path: Path) -> None:
        from jackhigh_tui.app.screens.replay import replay_screen

        with self._app.showing_errors():
            self._show_record(replay_screen(path, self._app.registry), path)

    def review(self, path: Path) -> None:
        from jackhigh_tui.app.screens.review import ReviewScreen

        with self._app.showing_errors():
            self._show_record(ReviewScreen(path, self._app.registry), path)

    def _show_record(self, screen: Screen[Any], path: Path) -> None:
        self._records[screen] = path
        self._app.push_screen(screen)

    def edit(self, game: Game, state: State | None = None) -> None:
        from jackhigh_tui.app.screens.editor import EditorScreen

        self._app.push_screen(EditorScreen(game, state))

    def edit_head(self, game: Game, state: State) -> None:
        if state.jack:
            self.edit(game, state)
        else:
            jack = game.sport.words.jack
            self._app.say(msg("There is no {jack} in play, so no head to edit.", jack=jack))

    def help(self, game: Game | Heading | None = None) -> None:
        from jackhigh_tui.app.screens.help import HelpScreen

        self._app.push_screen(HelpScreen(game))

    def set_up(self, sport: str = "") -> None:
        from jackhigh_tui.app.screens.setup import SetupScreen

        screen = SetupScreen(sport)
        self._app.engines.prefer(screen.plan.sport)
        self._app.push_screen(screen)

    def settings(self) -> None:
        from jackhigh_tui.app.screens.settings import SettingsScreen

        if not isinstance(self._app.screen, SettingsScreen):
            self._app.push_screen(SettingsScreen())

    def saved(self) -> None:
        from jackhigh_tui.app.screens.saved import SavedScreen

        self._app.push_screen(SavedScreen())

    def stats(self, sport: str = "") -> None:
        from jackhigh_tui.app.screens.stats import StatsScreen

        self._app.push_screen(StatsScreen(sport))

    def tour(self, sport: str = "") -> None:
        from jackhigh_tui.app.screens.tour import TourScreen

        self._app.push_screen(TourScreen(sport))

    def drills(self, sport: str = "", marked: str = "") -> None:
        from jackhigh_tui.app.screens.drills import DrillsScreen

        self._app.push_screen(DrillsScreen(sport, marked))

    def daily(self, sport: str = "", day: date | None = None) -> None:
        from jackhigh_tui.app.screens.daily import DailyScreen

        self._app.push_screen(DailyScreen(sport or daily.STORE.read_or_empty()[0].last_sport, day))

    def ask_code(self) -> None:
        def entered(challenge: Challenge | None) -> None:
            if challenge:
                self._app.call_later(self.challenge, challenge)

        question = msg("Type the code, or paste their whole line.")
        read = partial(read_code, self._app.registry)
        self._app.push_screen(TypedAnswer(msg("A friend's code"), question, read), entered)

    def challenge(self, challenge: Challenge) -> None:
        app, kind = self._app, DrillMatch if challenge.drill else daily.OwnDaily
        with app.showing_errors():
            self.exercise(kind(app.registry, challenge, app.config.name, app.config.release))

    def exercise(
        self, exercise: Exercise, then: Callable[[], None] | None = None, *, instead: bool = False
    ) -> None:
        from jackhigh_tui.app.screens.exercise import ExerciseScreen

        with self._app.showing_errors():
            screen = ExerciseScreen(self._hosted(exercise.session), exercise, then)
            self._open(screen, instead=instead)

    def puzzles(self, sport: str = "", *, mistakes_first: bool = False) -> None:
        from jackhigh_tui.app.screens.puzzles import PuzzlesScreen

        self._app.push_screen(PuzzlesScreen(sport, mistakes_first=mistakes_first))

    def puzzle(self, sitting: Sitting, *, instead: bool = False) -> None:
        from jackhigh_tui.app.screens.puzzle import PuzzleScreen

        with self._app.showing_errors():
            host = self._hosted(sitting.session(self._app.config.name))
            self._open(PuzzleScreen(host, sitting), instead=instead)


def _game_on(screen: object) -> Session | FarGame | None:
    from jackhigh_tui.app.screens.game import GameScreen

    return screen.host.for_window if isinstance(screen, GameScreen) else None
