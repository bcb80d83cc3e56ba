"""What every full screen has in common."""

from typing import TYPE_CHECKING

from textual.screen import Screen

if TYPE_CHECKING:
    from jackhigh_tui.app.shell import JackhighApp


class Page(Screen[None]):
    """The app binds the keys for `help` and `back`, so that they come last in the footer."""

    if TYPE_CHECKING:

        @property
        def app(self) -> JackhighApp: ...  # type: ignore[override]

    def action_help(self) -> None:
        self.app.help()

    def action_back(self) -> None:
        self.dismiss()
