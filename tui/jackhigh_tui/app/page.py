"""What every full screen has in common."""

from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType
from textual.screen import Screen

from jackhigh_tui.app.keys import bind

if TYPE_CHECKING:
    from jackhigh_tui.app.shell import JackhighApp


class Page(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [bind("help", show=True), bind("back", show=True)]

    if TYPE_CHECKING:

        @property
        def app(self) -> JackhighApp: ...  # type: ignore[override]

    def action_help(self) -> None:
        self.app.help()

    def action_back(self) -> None:
        self.dismiss()
