"""The little that all screens have in common."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from time import monotonic
from typing import Any, TypeVar

from textual import actions, events, getters, on
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.screen import Screen
from textual.widget import Widget
from textual.worker import Worker

from jackhigh import Game
from jackhigh.messages import language_in_use, units_in_use
from jackhigh_tui.app.services import Services
from jackhigh_tui.app.wording import sentence

T = TypeVar("T")


class BaseScreen(Screen[T]):
    """A page or a dialog. What it began may finish after it has been covered or left."""

    app = getters.app(Services)
    left = False
    pressed = -math.inf
    """When the key that plays was last pressed, or something came that must be seen first."""

    def intercept(self, event: events.InputEvent) -> bool:
        """Take a key or a click before any widget or binding can, with its time of arrival."""
        return False

    def is_a_slip(self, event: events.InputEvent) -> bool:
        """Whether this is the key that plays, held or tapped with no pause to look."""
        if not isinstance(event, events.Key):
            return False
        if event.key not in (*self.app.keymap.keys["go"], "enter"):  # A button takes Enter.
            self.pressed = -math.inf
            return False
        before, self.pressed = self.pressed, monotonic()
        return self.pressed - before < self.app.pause

    def leave(self) -> None:
        """Stop its work. The app calls this as it leaves, while its widgets are still there."""
        self.left = True
        for widget in self.walk_children(Widget, with_self=True):
            self.workers.cancel_node(widget)

    def run_worker(self, *args: Any, **kwargs: Any) -> Worker[Any]:
        """A key that was still on its way would begin more work after `leave`."""
        worker = super().run_worker(*args, **kwargs)
        if self.left:
            worker.cancel()
        return worker

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """Textual's takes away whichever screen is on top, so a second click would take two."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def call_after_refresh(self, callback: Callable[..., Any], *args: Any, **kwargs: Any) -> bool:
        """Textual's calls it even if the screen has gone by then."""
        return super().call_after_refresh(lambda: self.left or callback(*args, **kwargs))

    def on_screen_suspend(self) -> None:
        # Textual's caches would keep what has been drawn after the screen has gone.
        for widget in self.walk_children(Widget, with_self=True):
            widget.refresh()


def keys_of(part: str, bindings: Iterable[Binding]) -> list[Binding]:
    """Bindings for the widget in a page's attribute `part`, which work without the focus."""
    return [replace(each, action=f"part({part!r}, {each.action!r})") for each in bindings]


class Page(BaseScreen[None]):
    """The app binds the keys for `help` and `back`, so that they come last in the footer."""

    game: Game | None = None
    """The game that the help opens at."""
    _locale: tuple[str, ...] = ()
    _warned = frozenset[str]()

    @on(events.ScreenResume)
    def _follow_locale(self) -> None:
        before, self._locale = self._locale, (units_in_use(), language_in_use())
        if before and before != self._locale:
            self.reword()

    def reword(self) -> None:
        """The units or the language have changed. What is drawn once is drawn on a resize."""
        for widget in self.walk_children(Widget):
            widget.post_message(events.Resize(widget.outer_size, widget.virtual_size))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action != "part":
            return True
        part: Widget = getattr(self, str(parameters[0]))
        return part.check_action(*actions.parse(parameters[1])[1:])

    async def action_part(self, part: str, action: str) -> None:
        await getattr(self, part).run_action(action)

    def action_help(self) -> None:
        self.app.routes.help(self.game)

    def warn_of(self, objection: str) -> bool:
        """Show an objection, if there is one, and say whether there was."""
        if objection:
            self.app.say(sentence(objection), severity="warning")
        return bool(objection)

    def warn_once(self, *faults: str) -> None:
        """Of what is wrong with the player's files, which a page may read again and again."""
        for fault in set(faults) - self._warned - {""}:
            self._warned |= {fault}
            self.app.say(fault, "warning")

    def action_back(self) -> None:
        self.dismiss()


class ListPage(Page):
    """A page with one list, from which a click or the key that plays chooses."""

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        if self.is_active:
            with self.app.showing_errors():
                self.choose()

    def choose(self) -> None:
        """Act on the marked row."""
