"""What every screen and widget may ask of the app. It knows none of them."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from textual.app import App
from textual.binding import Binding
from textual.notifications import Notification, Notify, SeverityLevel
from textual.signal import Signal
from textual.widget import Widget

from jackhigh import Game, JackhighError, Registry, State
from jackhigh.messages import msg, pmsg
from jackhigh_club.links import Link
from jackhigh_play.career.codes import Challenge
from jackhigh_play.career.exercise import Exercise
from jackhigh_play.career.solving import Sitting
from jackhigh_play.config import Config
from jackhigh_play.protocol.client import Client
from jackhigh_play.protocol.menu import MenuRow
from jackhigh_play.protocol.views import Board, Heading, Play, Rerun
from jackhigh_play.session import Session
from jackhigh_tui.app import keys, suspending
from jackhigh_tui.app.engines import Engines
from jackhigh_tui.app.keymap import Keymap
from jackhigh_tui.app.wording import said
from jackhigh_tui.online.link_book import KeptLink
from jackhigh_tui.online.own_host import OwnHost
from jackhigh_tui.viewer import FarGame, Viewer

READING_SPEED = 15
"""Characters a second."""


class Pace(NamedTuple):
    longest: float
    """The most seconds that a delivery takes on screen; a longer one is speeded up."""
    beat: float
    """Seconds in which to take in a result."""


PACES = {
    "real": Pace(math.inf, 1.2),
    "slow": Pace(7.0, 1.2),
    "normal": Pace(3.5, 0.8),
    "fast": Pace(1.5, 0.4),
    "instant": Pace(0.0, 0.0),
}


class Host(Protocol):
    """Whoever holds the session that a screen is a client of. All play goes through `client`."""

    client: Client

    @property
    def for_window(self) -> Session | FarGame:
        """What the 3D window joins."""

    async def get_ready(self) -> None:
        """Wait for the engine."""

    def start(self, page: Widget) -> None:
        """Begin play. Its slow work ends with that page."""

    def close(self) -> None:
        """The player has left."""

    def help(self) -> None:
        """Open the help at this game."""

    def menu_rows(self) -> list[MenuRow]:
        """What it adds to a turn's menu."""

    def edit(self) -> None:
        """Open the head on show in the editor."""

    def review(self) -> None:
        """Open the review of the finished game."""

    async def show_result(self) -> str | None:
        """Show it, and act on the player's wish. Gives any that is the screen's to act on."""

    async def best_moments(self) -> list[Rerun]:
        """Of the finished game."""

    def last_play(self) -> tuple[Board, Play | None]:
        """Of the finished game."""


class Routes(Protocol):
    """The ways to another screen. With `instead`, it takes the place of the present one."""

    def play(self, session: Session, *, instead: bool = False) -> None: ...
    def play_hosted(self, host: Host, *, daily: bool, instead: bool = False) -> None: ...
    def invite(self, sport: str) -> None: ...
    def host(self, session: Session) -> None: ...
    def join(self, link: Link | None = None) -> None: ...
    def reopen(self, kept: KeptLink) -> None: ...
    def resume(self, path: Path) -> None: ...
    def replay(self, path: Path) -> None: ...
    def review(self, path: Path) -> None: ...
    def edit(self, game: Game, state: State | None = None) -> None: ...
    def edit_head(self, game: Game, state: State) -> None: ...
    def help(self, game: Game | Heading | None = None) -> None: ...
    def set_up(self, sport: str = "") -> None: ...
    def settings(self) -> None: ...
    def saved(self) -> None: ...
    def stats(self, sport: str = "") -> None: ...
    def tour(self, sport: str = "") -> None: ...
    def drills(self, sport: str = "", marked: str = "") -> None: ...
    def daily(self, sport: str = "", day: date | None = None) -> None: ...
    def ask_code(self) -> None: ...
    def challenge(self, challenge: Challenge) -> None: ...
    def exercise(
        self, exercise: Exercise, then: Callable[[], None] | None = None, *, instead: bool = False
    ) -> None: ...
    def puzzles(self, sport: str = "", *, mistakes_first: bool = False) -> None: ...
    def puzzle(self, sitting: Sitting, *, instead: bool = False) -> None: ...


class _Notification(Notification):
    """Textual's may expire just as it is put up. Its timer then counts backwards for ever."""

    @property
    def time_left(self) -> float:
        return max(super().time_left, 0.01)

    @property
    def has_expired(self) -> bool:
        return super().time_left <= 0


class Services(App[None]):
    """The app as its screens see it."""

    routes: Routes
    pause = 0.8
    """Seconds without the key that plays, at any speed, before it can take a result away."""

    def __init__(self, registry: Registry, config: Config) -> None:
        super().__init__()
        self.registry, self.config = registry, config
        self.keymap = Keymap(config.keys)
        self.engines = Engines(registry)
        self.own_host = OwnHost(registry)
        self.links_signal = Signal[None](self, "links")
        """A hosted game or a club has been left, or a link forgotten."""
        self.games: list[Session] = []
        """Those in play, and any that could not be saved. Each is closed again at the exit."""
        self.opening: Callable[[Routes], object] = lambda _: None
        """Opens whatever the command line asked for, over the menu."""
        self.shared: list[str] = []
        """The lines for friends, which are printed again at the exit."""
        self.viewer = Viewer(
            partial(self.say, severity="warning"),
            call=self.call_later,
            longest=lambda: self.pace.longest or PACES["fast"].longest,
        )

    @property
    def pace(self) -> Pace:
        return PACES[self.config.animation]

    @property
    def suspends_by_key(self) -> bool:
        return suspending.POSSIBLE and not self.keymap.uses(suspending.KEY)

    def say(self, text: str, severity: SeverityLevel = "information") -> None:
        """Notify, with no markup. Trouble and long notices stay up for longer."""
        timeout = max(3 if severity == "information" else 10, len(text) / READING_SPEED)
        self.post_message(Notify(_Notification(said(text), "", severity, timeout, markup=False)))

    def action_help_quit(self) -> None:
        """For Ctrl+C. Textual's own notice is in English, and is not a `_Notification`."""
        self.say(msg("Press Ctrl+Q to quit."))

    def links_changed(self) -> None:
        self.links_signal.publish(None)

    def share(self, line: str) -> None:
        """Put a line for a friend on the clipboard, which not every terminal allows."""
        if line := said(line):
            self.copy_to_clipboard(line)
            self.shared += [line] * (line not in self.shared)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Show a `JackhighError` raised inside, and carry on."""
        try:
            yield
        except JackhighError as error:
            self.say(error.message, severity="error")

    def get_key_display(self, binding: Binding) -> str:
        """Textual's names for keys are English."""
        shown = super().get_key_display(binding)
        return re.sub(r"[a-z]{3,}", lambda name: said(pmsg("keyboard", name[0])), shown)

    def key_for(self, id: str) -> str:
        """The key for an action, as the footer writes it."""
        return keys.display(self, self.keymap.keys[id])[0]
