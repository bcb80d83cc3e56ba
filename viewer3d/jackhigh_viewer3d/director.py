"""What the window shows at each moment: which view, how far into it, through which camera."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal, TypeAlias

from jackhigh.scene import Camera
from jackhigh_play.protocol.overlays import View
from jackhigh_viewer3d.cameras import FOLLOW, ORBIT, at_the_head, between, cameras, cleared
from jackhigh_viewer3d.playback import Playback

GLIDE = 0.7
"""Seconds that a change of camera takes."""
SLOW_MOTION = (1, 4, 10)
Stance: TypeAlias = Literal["origin", "head"] | None


class Director:
    def __init__(self, view: View, camera_name: str = FOLLOW) -> None:
        self.view = view
        self.cameras = cameras(view.scene)
        self.camera_name = camera_name
        self.slowness = 1
        self.paused = False
        self.stance: Stance = None
        """Where the following camera stands on the player's own turn."""
        self._playback: Playback | None = None
        self._time: float | None = None
        self.replaying = False
        """Whether a delivery is on show because the user asked for it."""
        self._orbit = self._left = self.cameras[ORBIT]
        self._glided = 1.0
        self.show(view)

    @property
    def moving(self) -> bool:
        return self._glided < 1 or (self._time is not None and not self.paused)

    @property
    def can_replay(self) -> bool:
        return self._playback is not None

    def stand(self, stance: Stance) -> None:
        """Walk the following camera to the origin or the head, or with None let it go."""
        with self._gliding():
            self.stance = stance

    def settle(self) -> None:
        """Cut to where things will come to rest, so that nothing moves during a swing."""
        self._time, self.replaying, self.paused, self._glided = None, False, False, 1.0

    def show(self, view: View) -> None:
        """Follow the game. Only a new delivery cuts short a replay that the user asked for."""
        with self._gliding():
            self.view, self.cameras = view, cameras(view.scene)
            if self.camera_name not in self.cameras:
                self.camera_name = FOLLOW
            if not self.replaying:
                self._time = None
        if view.motion:
            self._playback, self.slowness = Playback(view, view.motion), 1
            self._play(replaying=False)

    def _play(self, *, replaying: bool) -> None:
        self._time, self.replaying, self.paused = 0.0, replaying, False
        if self.camera_name == FOLLOW:
            self._glided = 1.0  # A cut: the ball will not wait.

    def replay(self) -> None:
        if self._playback:
            self._play(replaying=True)

    def slow_down(self) -> None:
        """Go on to the next speed, and replay at it if nothing is moving."""
        if self._time is None:
            self.replay()
        if self._time is not None:
            self.slowness = SLOW_MOTION[(SLOW_MOTION.index(self.slowness) + 1) % len(SLOW_MOTION)]
            self.replaying = True

    def pause(self) -> None:
        if self._time is None:
            self.replay()
        else:
            self.paused, self.replaying = not self.paused, True

    def choose(self, name: str) -> None:
        with self._gliding():
            self.camera_name, self._orbit = name, self.cameras[ORBIT]

    def steer(self, camera: Camera) -> None:
        """Hand the camera to the mouse."""
        self.camera_name, self._orbit, self._glided = ORBIT, replace(camera, name=ORBIT), 1.0

    def advance(self, seconds: float) -> None:
        self._glided = min(self._glided + seconds / GLIDE, 1)
        if self._playback is None or self._time is None or self.paused:
            return
        slow = self.slowness > 1 and self._time < self._playback.rest
        self._time += seconds * (1 / self.slowness if slow else self._playback.view.speed)
        if self._time >= self._playback.duration:
            with self._gliding():
                self._time, self.replaying, self.slowness = None, False, 1

    @property
    def picture(self) -> View:
        if self._playback and self._time is not None:
            return self._playback.at(self._time)
        return self.view

    @property
    def camera(self) -> Camera:
        return cleared(between(self._left, self._wanted, self._glided), self.view.scene)

    @property
    def _wanted(self) -> Camera:
        if self.camera_name == ORBIT:
            return self._orbit
        if self.camera_name == FOLLOW and self._playback and self._time is not None:
            return self._playback.chase(self._time)
        if self.camera_name == FOLLOW and self.stance:
            return at_the_head(self.view.scene) if self.stance == "head" else self.cameras["player"]
        return self.cameras[self.camera_name]

    @contextmanager
    def _gliding(self) -> Iterator[None]:
        """If what is done inside moves the camera, it goes there smoothly."""
        start, wanted = self.camera, self._wanted
        yield
        if self._wanted != wanted:
            self._left, self._glided = start, 0.0
