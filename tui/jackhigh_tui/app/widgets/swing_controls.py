"""The keys and clicks of a timed release, each timed by when it reached the program."""

import math
from collections.abc import Callable

from textual import events, getters
from textual.app import ComposeResult
from textual.timer import Timer
from textual.widget import Widget

from jackhigh_play.protocol.client import Client
from jackhigh_play.protocol.views import Feel
from jackhigh_tui.app.services import Services
from jackhigh_tui.app.widgets.swing_meter import SwingMeter

FRAME = 1 / 60
REPEAT = 0.3
"""A key that comes sooner than this after the last may be held down, so it begins no swing."""
FIRST_REPEAT = 0.75
"""The longest that a held key usually waits before it repeats."""
LEFT_BUTTON = 1


def now() -> float:
    """The clock with which Textual's input thread stamps each key as it reads it."""
    return events.Event().time


class SwingControls(Widget):
    """Times the terminal's own swings, and shows the meter. `may_play` can refuse a new swing."""

    DEFAULT_CSS = "SwingControls { height: auto; }"
    app = getters.app(Services)

    def __init__(self, client: Client, may_play: Callable[[], bool]) -> None:
        super().__init__()
        self._client, self._may_play = client, may_play
        self.meter = SwingMeter()
        self._frames: Timer | None = None
        self._past: Feel | None = None
        self._last_press = self._let_go = -math.inf
        self._still_held = self._click_taken = False

    def compose(self) -> ComposeResult:
        yield self.meter

    def on_mount(self) -> None:
        self.show()

    @property
    def mine(self) -> bool:
        """Whether a swing is under way that was begun here."""
        view = self._client.view
        return view.swing is not None and view.stage == "swinging"

    @property
    def has_the_keys(self) -> bool:
        """Whether a swing is under way. A host's word for that must not keep a player here."""
        trusted = not self._client.paces or (self.mine and not self._overdue())
        return self._client.view.stage == "swinging" and trusted

    @property
    def offered(self) -> bool:
        """Whether the shot in hand is played with a swing."""
        return "swing" in self._client.view.commands

    def show(self) -> None:
        """Bring the meter up to date with the turn."""
        view, meter, go = self._client.view, self.meter, self.app.key_for("go")
        self.display = view.timed and view.stage != "finished"
        if self.mine and self._frames is None:
            self._frames = self.set_interval(FRAME, self._frame)
        elif self._frames and not self.mine:
            self._frames.stop()
            self._frames = None
        if view.shot:
            # Or a team-mate's called ball would run over a bar that is not about it.
            self._past = view.feel
        if view.swing:
            meter.swinging(view.swing, now() - self._client.began if self.mine else 0.0)
        elif view.stage == "swinging":
            meter.elsewhere()
        elif view.feel is None or view.feel == self._past:
            meter.waiting(go if self.offered else "", view.feel)
        else:
            meter.released(view.feel)

    def intercept(self, event: events.InputEvent) -> bool:
        """Take the presses of a swing, and while it lasts every other key but the one to quit."""
        swinging = self.has_the_keys
        if isinstance(event, events.Key):
            if event.key in self.app.keymap.keys["go"]:
                return self._press(event.time)
            return swinging and event.key != "ctrl+q"
        if isinstance(event, events.MouseDown):
            # A notice may lie over the meter.
            under = (widget for widget, _ in self.screen.get_widgets_at(event.x, event.y))
            on_meter = next(under, None) is self.meter
            aimed_here = event.button == LEFT_BUTTON and (swinging or on_meter)
            self._click_taken = swinging or (aimed_here and self.offered)
            if aimed_here:
                self._press(event.time)
            return self._click_taken
        # Or the button's coming up would be a click on whatever lies under it.
        return self._click_taken and isinstance(event, events.MouseUp)

    def press_now(self) -> None:
        """A press that came with no time of its own, as from the command palette."""
        self._press(now())

    def _press(self, time: float) -> bool:
        """Whether the press was the swing's, and so is not also to skip or go on."""
        repeated, self._last_press = time - self._last_press < REPEAT, time
        self._still_held &= repeated
        view = self._client.view
        if self.mine:
            self._client.ask("swing", time)
            if not self.mine:
                self._let_go, self._still_held = time, True
        elif view.stage == "swinging" or self._still_held:
            pass
        elif not self.offered:
            return repeated and view.timed and "call" in view.commands
        elif not repeated and time - self._let_go > FIRST_REPEAT and self._may_play():
            self._client.ask("swing", time)
        return True

    def _frame(self) -> None:
        if self._overdue():
            # Through the app's queue, behind any press that arrived in time.
            self.app.call_later(self._lapse)
        self.show()

    def _overdue(self) -> bool:
        return self._client.is_overdue(now())

    def _lapse(self) -> None:
        if self._overdue():
            self._client.ask("let_go")
