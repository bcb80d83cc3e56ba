"""A scene as a screen shows it, with the aids and measures that are drawn over it."""

from dataclasses import dataclass

from jackhigh import Point3, Side
from jackhigh.messages import Text
from jackhigh.scene import Motion, Preview, Scene


@dataclass(frozen=True, slots=True)
class Tape:
    """A measure between two places, with its reading."""

    start: Point3
    end: Point3
    text: Text
    side: Side | None = None


@dataclass(frozen=True, slots=True, eq=False)
class View:
    """A scene with its overlays. With a motion, that plays first and the scene follows."""

    scene: Scene
    caption: Text = ""
    preview: Preview | None = None
    trace: tuple[Point3, ...] = ()
    tapes: tuple[Tape, ...] = ()
    motion: Motion | None = None
    speed: float = 1.0
    """Seconds of the motion to a second of the clock."""


def trace_of(motion: Motion | None, frames: int | None = None) -> tuple[Point3, ...]:
    """Where the thrown ball went."""
    if motion is None:
        return ()
    path = motion.centres[:frames, -1][motion.visible[:frames, -1]]
    return tuple((x, y, z) for x, y, z in path.tolist())
