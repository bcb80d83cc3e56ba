"""An OpenGL context, or one line that says how to get one."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from jackhigh import JackhighError

LINUX = sys.platform == "linux"
NO_DISPLAY = (
    "The 3D window needs a display: use a desktop or ssh -X, or draw a file with jackhigh render."
)
NO_OPENGL = "3D needs OpenGL 2.1: " + (
    "on Debian or Ubuntu, apt install libgl1 libegl1 libgl1-mesa-dri."
    if LINUX
    else "install or update your graphics driver."
)


@contextmanager
def _or_say(advice: str) -> Iterator[None]:
    try:
        yield
    except (ImportError, OSError, RuntimeError) as error:
        raise JackhighError(advice) from error


def window(size: tuple[int, int], *, focus: bool) -> Any:
    """A vispy canvas on glfw, not yet shown."""
    with _or_say(NO_OPENGL):
        from vispy import app

        toolkit = app.use_app("glfw")
    with _or_say(NO_DISPLAY):
        glfw = toolkit.native
    glfw.window_hint(glfw.FOCUS_ON_SHOW, focus)
    glfw.window_hint(glfw.SCALE_TO_MONITOR, True)
    with _or_say(NO_OPENGL):
        return app.Canvas("Jackhigh", size, vsync=True, dpi=96)


def headless() -> Any:
    """A canvas that is never shown. On Linux it needs no display."""
    os.environ.setdefault("EGL_PLATFORM", "surfaceless")
    with _or_say(NO_OPENGL):
        from vispy import app

        return app.Canvas(size=(16, 16), app="egl" if LINUX else "glfw", dpi=96)
