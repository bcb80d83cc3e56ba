"""What the 3D window is sent besides a game's views: scenes to look at, and the pace of play."""

from typing import TypeAlias

from msgspec import Struct

from jackhigh.messages import Text
from jackhigh.scene import Motion, Preview
from jackhigh.units import Units
from jackhigh_play.protocol.overlays import Tape, View
from jackhigh_play.protocol.views import Alert, Path3, SeatView, SharedScene


class Look(Struct, frozen=True, tag="look"):
    """A `View`, as it is sent."""

    scene: SharedScene
    caption: Text
    preview: Preview | None
    trace: Path3
    tapes: tuple[Tape, ...]
    motion: Motion | None
    speed: float

    @classmethod
    def of(cls, view: View) -> "Look":
        """The view, ready to send."""
        overlays = view.caption, view.preview, view.trace, view.tapes
        return cls(SharedScene(view.scene), *overlays, view.motion, view.speed)

    @property
    def view(self) -> View:
        """As it was before it was sent."""
        overlays = self.caption, self.preview, self.trace, self.tapes
        return View(self.scene.scene, *overlays, self.motion, self.speed)


class Seating(Struct, frozen=True, tag="seating"):
    """Whether the window has a seat at a game."""

    seated: bool
    longest: float | None = None
    """The most seconds that a delivery should take on screen."""
    hosted: bool = False
    """Whether the game is on another machine, and waits for no screen."""
    down: Text = ""
    """Why that machine cannot be reached just now."""


class LocaleInUse(Struct, frozen=True, tag="locale"):
    """The reader's units and language, from here on, and the plugins that may have catalogues."""

    units: Units
    language: str
    plugins: tuple[bytes, ...] = ()


Sent: TypeAlias = Look | Seating | SeatView | Alert
