"""What the window shows at each moment: which view, how far into it, through which camera."""

from dataclasses import replace

from jackhigh.scene import Camera, View
from jackhigh_viewer3d.cameras import FOLLOW, ORBIT, between, cameras, cleared
from jackhigh_viewer3d.playback import Playback

GLIDE = 0.7
"""Seconds that a change of camera takes."""
SLOW_MOTION = (1, 4, 10)


class Director:
    def __init__(self, view: View, camera_name: str = FOLLOW) -> None:
        self.view = view
        self.cameras = cameras(view.scene)
        self.camera_name = camera_name
        self.slowness = 1
        self.paused = False
        self._playback: Playback | None = None
        self._time: float | None = None
        self._replaying = False
        self._orbit = self._left = self.cameras[ORBIT]
        self._glided = 1.0
        self.show(view)

    @property
    def moving(self) -> bool:
        return self._glided < 1 or (self._time is not None and not self.paused)

    def show(self, view: View) -> None:
        """Follow the game. Only a new delivery cuts short a replay that the user asked for."""
        before = self.camera
        self.view, self.cameras = view, cameras(view.scene)
        if view.motion:
            self._playback = Playback(view, view.motion)
            self._time, self._replaying, self.paused, self.slowness = 0.0, False, False, 1
            return
        if not self._replaying:
            self._time = None
        if self.camera_name not in self.cameras:
            self.camera_name = FOLLOW
        self._glide(before)

    def replay(self) -> None:
        if self._playback:
            self._time, self._replaying, self.paused = 0.0, True, False

    def slow_down(self) -> None:
        """Go on to the next speed, and replay at it if nothing is moving."""
        if self._time is None:
            self.replay()
        if self._time is not None:
            self.slowness = SLOW_MOTION[(SLOW_MOTION.index(self.slowness) + 1) % len(SLOW_MOTION)]
            self._replaying = True

    def pause(self) -> None:
        if self._time is None:
            self.replay()
        else:
            self.paused, self._replaying = not self.paused, True

    def choose(self, name: str) -> None:
        before = self.camera
        self.camera_name, self._orbit = name, self.cameras[ORBIT]
        self._glide(before)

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
            before = self.camera
            self._time, self._replaying, self.slowness = None, False, 1
            self._glide(before)

    @property
    def picture(self) -> View:
        if self._playback and self._time is not None:
            return self._playback.at(self._time)
        return self.view

    @property
    def camera(self) -> Camera:
        if self.camera_name == ORBIT:
            wanted = self._orbit
        elif self.camera_name == FOLLOW and self._playback and self._time is not None:
            wanted = self._playback.chase(self._time)
        else:
            wanted = self.cameras.get(self.camera_name, self.cameras[FOLLOW])
        if self._glided < 1:
            wanted = between(self._left, wanted, self._glided)
        return cleared(wanted, self.view.scene)

    def _glide(self, start: Camera) -> None:
        self._glided = 1.0
        if self.camera != start:
            self._left, self._glided = start, 0.0
