"""The window as a client of a session: what a press means just now, and what is on show."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import structs

from jackhigh.errors import plain
from jackhigh.messages import laid_out, msg, pmsg, render
from jackhigh.scene import SIDE_COLOURS, Motion, Preview
from jackhigh_play.protocol.client import Client
from jackhigh_play.protocol.commands import GO, Command
from jackhigh_play.protocol.looks import Seating
from jackhigh_play.protocol.menu import MenuRow, menu_rows
from jackhigh_play.protocol.overlays import View, trace_of
from jackhigh_play.protocol.swing import Swing
from jackhigh_play.protocol.views import Alert, Play, SeatView
from jackhigh_viewer3d import overlays
from jackhigh_viewer3d.lettering import INK
from jackhigh_viewer3d.menu import SHORTCUTS, Menu
from jackhigh_viewer3d.overlays import Aids, Panel, Result, Score

GRACE = 0.3
"""Seconds after a turn opens, or a swing ends, in which a press was meant for what went before."""
RESULT_GRACE = 1.5
"""The same for a game's end, so that a hurried last ball begins no rematch."""
BEAT = 0.8
"""Seconds in which to take in a result, in a game that the terminal does not pace."""
SHOWN = {"feel": 3.0, "cheer": 3.0, "alert": 4.0, "remark": 8.0}
"""Seconds for which each kind of banner stays up."""
SPACE, ESCAPE, TAB = pmsg("keyboard", "space"), pmsg("keyboard", "esc"), pmsg("keyboard", "tab")
KEY_NAMES = SHORTCUTS | {"go": SPACE, "menu": TAB, "details": "d"}
KEY_NAMES |= {"to_left": "←", "to_right": "→", "further": "↑", "shorter": "↓"}
"""For a message that names a control."""


class Banner(NamedTuple):
    """Words that are shown for a moment."""

    text: str
    colour: str
    until: float


class Playing:
    """Every `now` is in seconds by one clock. `show` is given each picture of the game.

    `more` gives the window's own entries for the menu.
    """

    def __init__(
        self,
        send: Callable[[Command], object],
        show: Callable[[View], object] = lambda _: None,
        more: Callable[[], Sequence[MenuRow]] = tuple,
    ) -> None:
        self.view: SeatView | None = None
        """None while the window has no seat."""
        self.score: Score | None = None
        self.result: Result | None = None
        self.aids, self.menu, self.detailed = Aids(), Menu(self._entries), False
        self.banners: dict[str, Banner] = {}
        """What is on show, by its kind."""
        self._client, self._show, self._more = Client(send), show, more
        self._client.listener = self._take
        self._now = self._deaf_until = 0.0
        self._longest: float | None = None
        self._last: Play | None = None
        self._pictured: object = None
        self._running = False
        self._shown: tuple[SeatView, float] | None = None
        """In a hosted game, the view that later ones wait for, and when it will have been seen."""

    @property
    def seated(self) -> bool:
        """Whether anybody plays from the window. A game between computers is only watched."""
        return self.view is not None and self.view.seated

    @property
    def up(self) -> bool:
        """Whether there is a shot in hand."""
        return bool(self.view and self.view.shot)

    @property
    def swing(self) -> Swing | None:
        """The window's own, from its first press until the game has played the ball."""
        return self.view.swing if self.view else None

    @property
    def began(self) -> float:
        return self._client.began

    @property
    def swinging(self) -> bool:
        return bool(self.view and self.swing and self.view.stage == "swinging")

    @property
    def is_pacing(self) -> bool:
        """Whether something will be due by itself, so that `tick` must go on being called."""
        return self._shown is not None

    @property
    def panel(self) -> Panel | None:
        if self.menu.is_open:
            return self.menu.panel(self.said)
        view = self.view
        return overlays.panel_of(view, self.said, detailed=self.detailed) if view else None

    @property
    def news(self) -> str:
        """What was said of the last ball, once it has stopped, unless the result says it."""
        last = None if self._running or self.result else self._last
        return overlays.news_of(last, self.said, detailed=self.detailed)

    @property
    def button(self) -> str:
        """What the key that plays would do, if that is worth a button."""
        command = self._go_command
        if self.view is None or command in ("", "hurry") or self.menu.is_open:
            return ""
        return self.said(laid_out("{label:cap}", label=self.view.commands[command]))

    @property
    def keys(self) -> list[tuple[str, str]]:
        """The few that are worth listing, with what each does."""
        if self.menu.is_open:
            change = msg("left right"), pmsg("key", "change")
            return [(msg("up down"), pmsg("key", "choose")), change, (SPACE, msg("done"))]
        commands = self.view.commands if self.view else {}
        arrows = pmsg("keyboard", "arrows")
        listed = {arrows: "nudge", "x": "hand", SPACE: self._go_command, ESCAPE: "close_coach"}
        if "close_coach" in commands:
            del listed["x"]
        found = [(key, commands.get(command, "")) for key, command in listed.items()]
        return [*((key, label) for key, label in found if label), (TAB, pmsg("key", "menu"))]

    @property
    def _go_command(self) -> str:
        commands = self.view.commands if self.view and self.seated else ()
        return next((command for command in commands if command in GO), "")

    def _entries(self) -> list[MenuRow]:
        own = [*self._more(), MenuRow(msg("details"), self.switch_details, "d")]
        if self.view is None:
            return own
        drawable = tuple(item for item in self.view.menu if item.command != "reply")
        view = structs.replace(self.view, menu=drawable)
        return list(menu_rows(view, own, SHORTCUTS, self.ask, self.menu.offer))

    def said(self, text: str) -> str:
        """A message with the sides' names and the window's keys."""
        names = self._client.opening.heading.names if self._client.is_open else {}
        return plain(render(text, {**KEY_NAMES, **names}))

    def switch_details(self) -> None:
        """Put the figures, the tapes and the labels up, or away."""
        self.detailed = not self.detailed
        if self.view and self.view.stage != "playing":
            self._still(self.view)

    def hear(self, sent: SeatView | Alert | Seating, now: float) -> None:
        """Take the game's word for how things stand."""
        self._now = now
        if not isinstance(sent, Seating):
            self._client.receive(sent)
        elif sent.seated:
            self._longest, self._client.paces = sent.longest, sent.hosted
            self.banners.pop("line", None)
            if sent.down:
                self.banners["line"] = Banner(self.said(sent.down), "", math.inf)
            if self.view:
                self._client.line_is(sent.down)
        else:
            self.view = self.score = self.result = self._shown = self._last = self._pictured = None
            self.menu.is_open = self._running = self._client.paces = False
            self._client.down = ""
            self.banners.clear()

    def _take(self, view: SeatView | Alert) -> None:
        if isinstance(view, Alert):
            self._raise("alert", view.text)
            return
        before, self.view = self.view, view
        if view.shot and not (before and before.shot and before.turn == view.turn):
            self._deaf_until = self._now + GRACE
        if before and view.stage == "finished" != before.stage:
            self._deaf_until = self._now + RESULT_GRACE
        if before and (before.shot and before.turn) != (view.shot and view.turn):
            self.menu.is_open = False
        if before and view.feel and view.feel != before.feel:
            self._raise("feel", view.feel.words)
        if view.opening:
            self._pictured = None  # After a host's restart, a board's serial means nothing.
        self._picture(view)
        self._pace(view)
        heading, self.aids = self._client.opening.heading, overlays.aids_of(view)
        if view.stage != "playing" or self.score is None:  # Or it would tell how the ball ends.
            self.score = overlays.score_of(heading, view, self.said)
        self.result = overlays.result_of(heading, view, self.said)

    def _pace(self, view: SeatView) -> None:
        if not self._client.is_holding:
            self._shown = None
        elif view.hurrying or view.news == "hurry":
            self._shown = view, self._now
        elif view.play or view.wait is not None:
            motion = view.play.motion if view.play else None
            rolling = float(motion.times[-1]) / self._speed(motion) if motion else 0.0
            self._shown = view, self._now + rolling + BEAT * (view.wait or 0.0)

    def _speed(self, motion: Motion) -> float:
        return max(float(motion.times[-1]) / self._longest, 1.0) if self._longest else 1.0

    def _picture(self, view: SeatView) -> None:
        if view.play or view.news == "undo":
            self._last, self._running = view.play, view.play is not None
        if view.play and (motion := view.play.motion):
            speed, self._pictured = self._speed(motion), None
            self.banners.pop("remark", None)
            self._show(View(view.board.scene.scene, "", None, trace_of(motion), (), motion, speed))
        if view.stage == "playing":
            return
        if self._running and (last := self._last):
            # Only now has the ball stopped on the screen, so these spoil nothing.
            count = last.banner if last.ends and view.stage != "finished" else ""
            colour = SIDE_COLOURS[last.side] if last.side else INK
            self._raise("cheer", laid_out("{text:cap}", text=count or last.cheer), colour)
            self._raise("remark", last.remark)
        if self._last and self._last.ends and view.news == "turn":
            self._last = None
        self._running = False
        self._still(view)

    def _still(self, view: SeatView) -> None:
        board, shot, coach = view.board, view.shot, view.coach
        preview = coach.preview if coach else shot.preview if shot else None
        preview = Preview(view.theirs.path) if view.theirs else preview
        scene = ((shot and shot.placed) or board.scene).scene
        pictured = board.serial, preview, scene.bodies, scene.origin, self.detailed
        if pictured != self._pictured:
            self._pictured = pictured
            trace = trace_of(self._last.motion) if self._last and scene.bodies and not shot else ()
            tapes = board.close.tapes if board.close else board.tapes if self.detailed else ()
            if preview and not self.detailed:
                preview = overlays.unlabelled(preview)
            trace = (shot and shot.own_trace) or trace
            self._show(View(overlays.ringed(scene, board), "", preview, trace, tapes))

    def _raise(self, kind: str, text: str, colour: str = "") -> None:
        if words := self.said(text):
            self.banners[kind] = Banner(words, colour, self._now + SHOWN[kind])

    def tick(self, now: float) -> bool:
        """Let time pass. Returns whether there is something new to draw."""
        over = [kind for kind, banner in self.banners.items() if now > banner.until]
        for kind in over:
            del self.banners[kind]
        self._now, before, swinging = now, self.view, self.swinging
        if swinging and self._client.is_overdue(now):
            self.ask("let_go")
            self._deaf_until = now + GRACE
        if self._shown and now >= self._shown[1]:
            self._client.ready(self._shown[0])
        return swinging or bool(over) or self.view is not before

    def go(self, now: float) -> None:
        """The key, or click, that plays."""
        view = self.view
        if self.swinging:
            self.ask("swing", now)
            self._deaf_until = now + GRACE
        elif self.menu.is_open:
            self.menu.choose()
        elif view is None or now < self._deaf_until or self.swing:
            return
        elif view.shot and "swing" in view.commands:
            self.banners.clear()
            self.ask("swing", now)
        elif command := self._go_command:
            self.ask(command)

    def key(self, letter: str) -> bool:
        """Obey a shortcut. Returns whether the game has a use for it."""
        if self.view and letter == "d":
            self.switch_details()
            return True
        commands = self.view.commands if self.view and self.seated else ()
        command = next((each for each in commands if SHORTCUTS.get(each) == letter), None)
        if command:
            self.ask(command)
        return command is not None

    def back(self) -> bool:
        """Close the menu, or else the coach. Returns whether either was open."""
        if self.menu.is_open:
            self.menu.switch()
        elif self.view and self.view.coach:
            self.ask("close_coach")
        else:
            return False
        return True

    def nudge(self, across: int, along: int, share: float = 1.0) -> None:
        """An arrow, for a share of a step. Up is further away, or in a list the row above."""
        if self.menu.is_open and across:
            self.menu.turn(across)
        elif self.menu.is_open:
            self.menu.move(-along)
        else:
            along = -along if self.view and self.view.coach else along
            self.ask("nudge", across * share, along * share)

    def point(self, x: float, y: float) -> None:
        """The mouse, on a spot of ground."""
        if self.up and not self.swinging:
            self.ask("point", x, y)

    def ask(self, name: str, *values: float) -> None:
        """Send a command, for the turn that is on show."""
        if self.view:
            self._client.ask(name, *values)
