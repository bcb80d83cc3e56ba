"""A shot while the player makes up their mind."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

from jackhigh import (
    Candidate,
    Choice,
    Delivery,
    Game,
    JackhighError,
    Point,
    Setting,
    Shot,
    State,
    Values,
)
from jackhigh.scene import Scene
from jackhigh.values import SKILLS, Skill
from jackhigh_play.showing.traces import bend_of, style_of
from jackhigh_play.steps import near_surface, round_length, stepped

Habits: TypeAlias = dict[tuple[object, ...], Values]
"""The launch values with which each kind of shot last left the hand."""
ROUGH = 8
"""The first guess at a manual delivery is right to within half this many key presses."""


def on_hand(shot: Shot, hand: Values) -> Values:
    """Those of some controls that are set by name, and that this shot has too."""
    return {s.name: hand[s.name] for s in shot.controls if hand.get(s.name) in s.choices}


@dataclass(frozen=True)
class Aim:
    """In manual delivery the arrows set the launch values, which are then among the controls."""

    game: Game
    state: State
    choice: Choice
    manual: bool = False
    idea: str = ""
    habits: Habits = field(default_factory=dict, compare=False)
    level: Game | None = None
    """The game on level, still ground. None if there is nothing for this player to read."""

    _scenes: list[Scene] = field(default_factory=list, compare=False)

    @property
    def scene(self) -> Scene:
        """It is made once for all the aims of a turn."""
        if not self._scenes:
            self._scenes.append(self.game.scene(self.state))
        return self._scenes[0]

    @property
    def shot(self) -> Shot:
        return self.game.shot(self.state, self.choice.shot)

    @cached_property
    def delivery(self) -> Delivery:
        """As it is meant. The forecast solves it, so that a press need not."""
        return self.game.aim(self.state, self.choice)

    @cached_property
    def spreads(self) -> dict[Skill, Values]:
        """Of that delivery's launch values, for each skill."""
        return {skill: self.game.spread(self.state, self.delivery, skill) for skill in SKILLS}

    @property
    def by_hand(self) -> bool:
        return self.manual and self.shot.thrown

    @property
    def dials(self) -> tuple[Setting, ...]:
        """The controls that the arrows do not set."""
        launch = self.shot.launch if self.by_hand else ()
        return (*self.shot.controls, *(s for s in launch if s.name not in ("speed", "angle")))

    @property
    def habit(self) -> tuple[object, ...]:
        named = style_of(self.shot, self.choice)
        return self.state.to_play, self.state.player, self.choice.shot, *named

    @property
    def bend(self) -> int:
        """See `bend_of`. It is only worked out on living ground."""
        return bend_of(self.level, self.state, self.choice) if self.level else 0

    @property
    def mending(self) -> Shot | None:
        """The placing that fills a hole, if one is on offer. No other is made in mid-end."""
        placings = (shot for shot in self.game.shots(self.state) if shot.style == "place")
        return next(placings, None) if self.state.phase == "play" else None

    @property
    def holes(self) -> list[Point]:
        """Where the target may be, if this shot is `mending`."""
        if self.shot != self.mending:
            return []
        return [m.at[:2] for m in self.scene.markers if m.kind == "dent"]

    @property
    def step(self) -> Point:
        """How far a press of an arrow moves the marker, across and along."""
        step = round_length(self.scene.reach / 8)
        # A line is judged more finely than a length, and a jack is thrown only roughly.
        return (step / 2, step) if self.state.phase == "play" else (step, step * 5)

    def taking(self, choice: Choice, idea: str = "") -> "Aim":
        """Another choice. By hand it starts as that kind of shot was last played."""
        aim = replace(self, choice=self.game.checked(self.state, choice), idea=idea)
        if aim.choice.at and aim.holes:
            return replace(aim.moved(aim.choice.at), idea=idea)
        if not aim.by_hand:
            return aim
        last = self.habits.get(aim.habit) or aim._rough()
        return aim._with({s.name: last[s.name] for s in aim.shot.launch}, idea)

    def _rough(self) -> Values:
        """A first guess at the launch values, too coarse to play as it stands."""
        try:
            exact = self.game.aim(self.state, self.choice).values
        except JackhighError:
            exact = {s.name: s.default for s in self.shot.launch}
        return {
            s.name: stepped(s, 0.0, round(exact[s.name] / s.step / ROUGH) * ROUGH)
            for s in self.shot.launch
        }

    def switched(self) -> "Aim":
        """From assisted delivery to manual, or back."""
        return replace(self, manual=not self.manual).taking(self._unlaunched())

    def next_shot(self, ideas: list[Candidate], step: int, hand: Values) -> "Aim":
        """The next kind of shot, on that hand. The marker stays, unless it would mean nothing."""
        shots = list(self.game.shots(self.state))
        shot = shots[(shots.index(self.shot) + step) % len(shots)]
        at = self.choice.at or self.scene.focus
        if shot.style != self.shot.style:
            alike = {each.name for each in shots if each.style == shot.style}
            at = next((i.choice.at for i in ideas if i.choice.shot in alike and i.choice.at), at)
        return self.taking(Choice(shot.name, at, on_hand(shot, hand)))

    def moved(self, at: Point) -> "Aim":
        """The marker at a spot; by hand, the line through it."""
        if self.by_hand:
            x, y = self.state.origin
            return self._set("angle", round(math.degrees(math.atan2(at[0] - x, at[1] - y)), 2))
        if self.choice.at is None:
            return self
        near = near_surface(self.scene, at, 4)
        at = min(self.holes, key=lambda hole: math.dist(hole, near), default=near)
        return replace(self, choice=replace(self.choice, at=at), idea="")

    def nudged(self, across: float, along: float) -> "Aim":
        """Moved by so many presses of the arrows."""
        if self.by_hand:
            return self._stepped("angle", across)._stepped("speed", along)
        assert self.choice.at is not None
        if self.holes:
            return self._next_hole(across, along)
        side, stride = self.step
        return self.moved((self.choice.at[0] + across * side, self.choice.at[1] + along * stride))

    def _next_hole(self, across: float, along: float) -> "Aim":
        """The next hole across the ground, or along it. Either order reaches them all."""
        holes = sorted(self.holes, key=lambda hole: hole if across else hole[::-1])
        assert self.choice.at is not None
        index = holes.index(self.choice.at) + (1 if across + along > 0 else -1)
        return self.moved(holes[min(max(index, 0), len(holes) - 1)])

    def turned(self, dial: Setting, presses: int) -> "Aim":
        """With one of the `dials` changed."""
        value = stepped(dial, self.choice.controls[dial.name], presses)
        if dial.choices and self.by_hand:
            choice = self._unlaunched()
            return self.taking(replace(choice, controls={**choice.controls, dial.name: value}))
        return self._with({dial.name: value})

    def _with(self, controls: Values, idea: str = "") -> "Aim":
        choice = replace(self.choice, controls={**self.choice.controls, **controls})
        return replace(self, choice=choice, idea=idea)

    def _unlaunched(self) -> Choice:
        controls = {s.name: self.choice.controls[s.name] for s in self.shot.controls}
        return replace(self.choice, controls=controls)

    def _set(self, name: str, value: float) -> "Aim":
        launch = next(s for s in self.shot.launch if s.name == name)
        return self._with({name: min(max(value, launch.low), launch.high)})

    def _stepped(self, name: str, presses: float) -> "Aim":
        launch = next(s for s in self.shot.launch if s.name == name)
        return self._with({name: stepped(launch, self.choice.controls[name], presses)})
