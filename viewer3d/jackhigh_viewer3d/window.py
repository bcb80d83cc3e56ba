"""The window: its keys, its mouse, and a loop that sleeps whenever nothing moves.

Its clock is `perf_counter`, since on Windows `monotonic` ticks too coarsely to time a swing.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from queue import SimpleQueue
from typing import Any

import glfw

from jackhigh import JackhighError
from jackhigh.folders import data_folder
from jackhigh.messages import msg, render
from jackhigh.scene import Camera
from jackhigh_play.protocol.commands import Command
from jackhigh_play.protocol.looks import Look, Sent
from jackhigh_play.protocol.menu import MenuRow
from jackhigh_play.protocol.overlays import View
from jackhigh_viewer3d import hud
from jackhigh_viewer3d.cameras import FOLLOW, CameraLens, orbited, panned
from jackhigh_viewer3d.director import Director
from jackhigh_viewer3d.export import save
from jackhigh_viewer3d.legend import legend
from jackhigh_viewer3d.playing import Playing
from jackhigh_viewer3d.renderer import FrameContents, Renderer

FRAME = 1 / 60
REFINE_AFTER = 0.25
"""Seconds of stillness before a slow machine draws its fine picture."""
NOTICE = 4.0
"""Seconds for which a notice stands in for the keys."""
STEPS = {
    glfw.KEY_RIGHT: "next",
    glfw.KEY_LEFT: "previous",
    glfw.KEY_HOME: "first",
    glfw.KEY_END: "last",
}
ARROWS = {
    glfw.KEY_LEFT: (-1, 0),
    glfw.KEY_RIGHT: (1, 0),
    glfw.KEY_UP: (0, 1),
    glfw.KEY_DOWN: (0, -1),
}
GO = (glfw.KEY_SPACE, glfw.KEY_ENTER, glfw.KEY_KP_ENTER)
FINE = 0.1
"""The share of a step that an arrow makes with shift."""


class Window:
    """`step` is given when there are other views to ask for. `send` takes commands to a game."""

    def __init__(
        self,
        canvas: Any,
        view: View,
        step: Callable[[str], None] | None,
        send: Callable[[Command], object] = lambda _: None,
    ) -> None:
        self.canvas, self.step = canvas, step
        self.director, self.renderer = Director(view), Renderer()
        self.playing = Playing(send, self.director.show, self._entries)
        self._views: SimpleQueue[Sent] = SimpleQueue()
        self._button: hud.Rectangle | None = None
        self._pointed = False
        self._overlays = self._stale = True
        self._fine, self._fine_cost = False, 1.0
        self._notice, self._notice_ends = "", 0.0
        self._letters: dict[str, Callable[[], None]] = {
            "c": self._next_camera,
            "r": self.director.replay,
            "s": self.director.slow_down,
            "o": self._toggle_overlays,
            "p": self._save_picture,
            "w": self._walk,
        }
        # vispy's own callbacks lose repeated keys and quick drags, and crash on closing.
        self._id = glfw.get_current_context()
        glfw.set_key_callback(self._id, self._on_key)
        glfw.set_char_callback(self._id, self._on_letter)
        glfw.set_mouse_button_callback(self._id, self._on_button)
        glfw.set_cursor_pos_callback(self._id, self._on_pointer)
        glfw.set_scroll_callback(self._id, self._on_wheel)
        glfw.set_window_close_callback(self._id, lambda _: self._close())
        glfw.set_window_refresh_callback(self._id, self._on_exposed)
        glfw.set_window_size_limits(self._id, 320, 200, glfw.DONT_CARE, glfw.DONT_CARE)
        canvas.events.resize.connect(self._on_exposed)
        self._pointer: tuple[float, float] = glfw.get_cursor_pos(self._id)
        self._drag: str | None = None

    def post(self, view: Sent) -> None:
        """From any thread."""
        self._views.put(view)
        glfw.post_empty_event()

    def run(self, on_ready: Callable[[], None]) -> None:
        self.canvas.show()
        self.draw(fine=False)
        on_ready()
        drawn = time.perf_counter()
        while not glfw.window_should_close(self._id):
            moving = self.director.moving
            self._wait(drawn)
            now = time.perf_counter()
            self.director.advance(now - drawn if moving else 0)
            while not self._views.empty():
                self._take(self._views.get(), now)
            self._point()
            if self.playing.tick(now):
                self._stale = True
                self._follow_turn()
            if self._notice and now > self._notice_ends:
                self._notice, self._stale = "", True
            if moving or self.director.moving or self._stale:
                # A machine that can draw finely at full speed always does.
                self.draw(fine=self._fine_cost < 1.5 * FRAME)
                drawn = now
            elif not self._fine and now - drawn > REFINE_AFTER:
                self.draw(fine=True)

    def _take(self, sent: Sent, now: float) -> None:
        self._stale = True
        if isinstance(sent, Look):
            self.director.show(sent.view)
            return
        self.playing.hear(sent, now)
        self._follow_turn()

    def _follow_turn(self) -> None:
        if self.playing.up != (self.director.stance is not None):
            self.director.stand("origin" if self.playing.up else None)

    def _wait(self, drawn: float) -> None:
        """Handle events until there may be something to draw."""
        # Not a sleep, since a press is timed when it is handled.
        while (left := drawn + FRAME - time.perf_counter()) > 0:
            glfw.wait_events_timeout(left)
        if self.director.moving or self._stale or self.playing.swinging or not self._views.empty():
            glfw.poll_events()
        elif not self._fine or self._notice or self.playing.banners or self.playing.is_pacing:
            glfw.wait_events_timeout(REFINE_AFTER)
        else:
            glfw.wait_events()

    def draw(self, *, fine: bool) -> None:
        began, size = time.perf_counter(), glfw.get_framebuffer_size(self._id)
        swinging = self.playing.swinging
        self._stale, self._fine = False, fine and not swinging
        if min(size) > 0:
            frame = replace(self._frame(), keys=self._keys())
            if swinging:
                self.renderer.freeze(frame, size)
            else:
                self.renderer.present(frame, size, fine=fine)
            self._button = None
            if self._overlays or swinging:
                now, replaying = time.perf_counter(), self.director.replaying
                self._button = hud.draw(self.playing, size, frame, now, replaying=replaying)
            self.canvas.swap_buffers()
            if self._fine:
                self._fine_cost = time.perf_counter() - began

    def _frame(self) -> FrameContents:
        view = self.director.picture
        shown = view if self._overlays else View(view.scene)
        aimed = self.playing.up or self.playing.aids.markers
        aids = (
            self.playing.aids if self._overlays and aimed and not self.director.replaying else None
        )
        # The terminal may send a game's best moments, which have captions of their own.
        captioned = self.playing.view is None or bool(view.caption)
        on = self._overlays
        return FrameContents(shown, self.director.camera, (), on, on, aids, captioned)

    def _keys(self) -> tuple[tuple[str, str, bool], ...]:
        if self._notice:
            return (("", self._notice, True),)
        if not self._overlays:
            return (("o", render(msg("overlays")), False),) if self.playing.seated else ()
        keys = legend(self.playing, self.director, steps=self.step is not None)
        return tuple((render(key), render(label), lit) for key, label, lit in keys)

    def _on_exposed(self, _: object) -> None:
        self._stale = True

    def _on_key(self, _: object, key: int, scancode: int, action: int, modifiers: int) -> None:
        now, playing = time.perf_counter(), self.playing
        coached = playing.view and playing.view.coach
        if action == glfw.RELEASE:
            return
        if key in GO:
            # A held key times nothing, so its swing runs out and is fumbled.
            if action == glfw.PRESS:
                self._go(now, pauses=key == glfw.KEY_SPACE)
        elif playing.swinging:
            return
        elif key in ARROWS and (playing.up or playing.menu.is_open):
            playing.nudge(*ARROWS[key], FINE if modifiers & glfw.MOD_SHIFT else 1)
        elif key == glfw.KEY_TAB and playing.seated:
            self._overlays = True
            playing.menu.switch()
        elif coached and glfw.KEY_1 <= key <= glfw.KEY_9:
            playing.ask("adopt_at", key - glfw.KEY_1)
        elif key != glfw.KEY_ESCAPE:
            self._on_viewing_key(key)
        elif action == glfw.PRESS:
            self._back()
        self._stale = True

    def _back(self) -> None:
        if self.playing.seated and self.director.replaying and not self.playing.menu.is_open:
            self.director.settle()
        elif not self.playing.back():
            self._close()

    def _go(self, now: float, *, pauses: bool = False) -> None:
        playing, director = self.playing, self.director
        if not playing.seated or (
            director.replaying and not (playing.swinging or playing.menu.is_open)
        ):
            if pauses:
                director.pause()
        else:
            playing.go(now)
            if playing.swinging:
                director.stand("origin")
                director.settle()
        self._stale = True

    def _on_viewing_key(self, key: int) -> None:
        names = list(self.director.cameras)
        # By place and not by letter, since a French keyboard needs shift for its digits.
        if 0 <= key - glfw.KEY_1 < min(len(names), 9):
            self.director.choose(names[key - glfw.KEY_1])
        elif key in STEPS and self.step:
            self.step(STEPS[key])

    def _on_letter(self, _: object, code: int) -> None:
        letter = chr(code).lower()
        if self.playing.swinging:
            return
        if not self.playing.key(letter) and (action := self._letters.get(letter)):
            action()
        self._stale = True

    def _entries(self) -> list[MenuRow]:
        """What the window itself adds to a turn's menu."""
        walk = msg("walk to the head") if self._at_origin else msg("walk back")
        return [
            *[MenuRow(walk, self._walk, "w")] * self.playing.up,
            *[MenuRow(msg("last shot again"), self.director.replay, "r")]
            * self.director.can_replay,
            MenuRow(msg("next camera"), self._next_camera, "c"),
        ]

    def _on_button(self, _: object, button: int, action: int, modifiers: int) -> None:
        now, playing = time.perf_counter(), self.playing
        left, shift = button == glfw.MOUSE_BUTTON_LEFT, modifiers & glfw.MOD_SHIFT
        self._point()
        self._drag = None
        if action == glfw.RELEASE:
            return
        if playing.swinging or (left and self._button and self._button.holds(*self._pixel)):
            self._go(now)
        elif shift or not playing.up:
            self._drag = "turn" if left and not shift else "pan"
        elif left:
            self._drag, self._pointed, self._stale = "aim", True, True
        else:
            self._drag = "turn"

    @property
    def _pixel(self) -> tuple[float, float]:
        """The pointer in the picture, which on a fine screen has more pixels than the window."""
        width = glfw.get_window_size(self._id)[0]
        zoom = glfw.get_framebuffer_size(self._id)[0] / max(width, 1)
        return self._pointer[0] * zoom, self._pointer[1] * zoom

    def _point(self) -> None:
        """Aim where the mouse has got to: once a frame, however often it has moved."""
        pointed, self._pointed = self._pointed, False
        size = glfw.get_framebuffer_size(self._id)
        if pointed and min(size) > 0 and (spot := self._frame().ground_at(*self._pixel, size)):
            self.playing.point(*spot)

    def _on_pointer(self, _: object, x: float, y: float) -> None:
        across, down = x - self._pointer[0], y - self._pointer[1]
        self._pointer = x, y
        if self._drag == "aim":
            self._pointed = self._stale = True
        elif self._drag == "turn":
            self._steer(orbited(self.director.camera, turn=-0.007 * across, tilt=0.005 * down))
        elif self._drag == "pan":
            self._steer(panned(CameraLens(self.director.camera, self.canvas.size), across, down))

    def _on_wheel(self, _: object, across: float, up: float) -> None:
        self._steer(orbited(self.director.camera, zoom=0.87**up))

    def _steer(self, camera: Camera) -> None:
        self.director.steer(camera)
        self._stale = True

    @property
    def _at_origin(self) -> bool:
        return self.director.camera_name == FOLLOW and self.director.stance == "origin"

    def _walk(self) -> None:
        if self.playing.up:
            self.director.stand("head" if self._at_origin else "origin")
            self.director.choose(FOLLOW)

    def _next_camera(self) -> None:
        names = list(self.director.cameras)
        self.director.choose(names[(names.index(self.director.camera_name) + 1) % len(names)])

    def _toggle_overlays(self) -> None:
        self._overlays = not self._overlays

    def _close(self) -> None:
        glfw.set_window_should_close(self._id, True)

    def _save_picture(self) -> None:
        path = data_folder() / "pictures" / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}.png"
        picture = self.renderer.picture(self._frame(), glfw.get_framebuffer_size(self._id))
        with suppress(OSError):  # `save` then fails too, and says why.
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            save(picture, path, format="png")
            self._notice = render(msg("Saved {path}", path=str(path)))
        except JackhighError as error:
            self._notice = render(error.message)
        self._notice_ends = time.perf_counter() + NOTICE
