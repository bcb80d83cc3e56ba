"""What screens have in common."""

from typing import TYPE_CHECKING, TypeVar

from textual.screen import Screen
from textual.widget import Widget

if TYPE_CHECKING:
    from jackhigh_tui.app.shell import JackhighApp

T = TypeVar("T")


class Tidy(Screen[T]):
    def on_screen_suspend(self) -> None:
        """Drop what has been drawn, which Textual's caches would keep after the screen has gone."""
        for widget in self.walk_children(Widget, with_self=True):
            widget.refresh()


class Page(Tidy[None]):
    """The app binds the keys for `help` and `back`, so that they come last in the footer."""

    if TYPE_CHECKING:

        @property
        def app(self) -> JackhighApp: ...  # type: ignore[override]

    def action_help(self) -> None:
        self.app.help()

    def action_back(self) -> None:
        self.dismiss()
