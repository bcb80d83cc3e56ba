"""The little that all screens have in common."""

from collections.abc import Iterable
from dataclasses import replace

from textual import actions, events, getters
from textual.binding import Binding
from textual.screen import Screen
from textual.widget import Widget

from jackhigh import Game
from jackhigh_tui.app.services import Services
from jackhigh_tui.app.wording import sentence


def drop_drawing(screen: Widget) -> None:
    """Drop what has been drawn, which Textual's caches would keep after the screen has gone."""
    for widget in screen.walk_children(Widget, with_self=True):
        widget.refresh()


def keys_of(part: str, bindings: Iterable[Binding]) -> list[Binding]:
    """Bindings for the widget in a page's attribute `part`, which work without the focus."""
    return [replace(each, action=f"part({part!r}, {each.action!r})") for each in bindings]


class Page(Screen[None]):
    """The app binds the keys for `help` and `back`, so that they come last in the footer."""

    app = getters.app(Services)
    game: Game | None = None
    """The game that the help opens at."""

    def on_screen_suspend(self) -> None:
        drop_drawing(self)

    def intercept(self, event: events.InputEvent) -> bool:
        """Take a key or a click before any widget or binding can, with its time of arrival."""
        return False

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

    def action_back(self) -> None:
        self.dismiss()
