"""One point in a game, and what a delivery makes of it. Every value here is immutable."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf, isfinite
from numbers import Real
from typing import Literal

from jackhigh.errors import InvalidValue, quoted
from jackhigh.guards import need, need_each, wrong
from jackhigh.messages import Text
from jackhigh.values import SIDES, Direction, Frozen, Point, Point3, Side, Value, Values, freeze


@dataclass(frozen=True, slots=True)
class Ball:
    """A live ball at rest, or the jack. `z` is the centre's height above the surface."""

    id: str
    """Unique within an end: "jack", or the side and a count, such as "a2"."""
    side: Side | None
    x: float
    y: float
    z: float
    diameter: float
    mass: float
    traits: Values = field(default_factory=Frozen)
    """What else the sport knows about it, under the keys of a position file."""

    def __post_init__(self) -> None:
        freeze(self, "traits")

    @property
    def at(self) -> Point:
        return self.x, self.y

    @property
    def centre(self) -> Point3:
        return self.x, self.y, self.z

    @property
    def radius(self) -> float:
        return self.diameter / 2


@dataclass(frozen=True, slots=True)
class End:
    """How an end finished. `side` took `points`, which is the most."""

    result: Literal["scored", "tied", "dead"]
    side: Side | None = None
    points: int = 0
    part: Text = ""
    """The heading that it comes under on the card, such as "Set 2"."""
    other_points: int = 0
    """Where both sides can score: the other side's points, or each one's if there is no `side`."""
    doubled: tuple[Side, ...] = ()
    """The sides that called a power play in it. Their points are already doubled."""

    @classmethod
    def of(cls, score: Mapping[Side, int], part: str = "") -> "End":
        """The end in which each side took these points. It is tied if they are level."""
        fewer, more = sorted(SIDES, key=lambda side: score[side])
        if score[more] == score[fewer]:
            return cls("tied", None, 0, part, score[fewer])
        return cls("scored", more, score[more], part, score[fewer])

    @property
    def score(self) -> dict[Side, int]:
        """The points that each side took."""
        return {side: self.points if side == self.side else self.other_points for side in SIDES}


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    """Everything needed to play on. Play always goes towards +y."""

    origin: Point
    to_play: Side | None
    """None once the game is over."""
    in_hand: Mapping[Side, int]
    score: Mapping[Side, int]
    jack: Ball | None = None
    balls: tuple[Ball, ...] = ()
    """Live balls, in the order played."""
    player: int = 0
    """Which seat of the side to play is up."""
    phase: str = "play"
    """The sport's word for what comes next. "play" means a ball that can score."""
    card: tuple[End, ...] = ()
    winner: Side | None = None
    notes: Values = field(default_factory=Frozen)
    """The referee's own memory: numbers, text and switches only, since records store it."""
    end: int = 1
    """The end's number, as the card counts."""
    direction: Direction = "up"
    """Which way along the ground this end is played. Its own +y points that way."""
    time_called: int = 0
    """In a timed game, the number of the end in which time was called; until then 0."""
    clock: float = 0.0
    """In a timed game, the seconds that have been played. The match keeps it, not the referee."""

    def __post_init__(self) -> None:
        freeze(self, "in_hand", "score", "notes")
        try:
            total = self.origin[0] + self.origin[1]
            for b in (self.jack, *self.balls) if self.jack else self.balls:
                # One sum finds a NaN or an infinity anywhere, and states are made often.
                total += b.x + b.y + b.z + (b.diameter + b.mass if b.diameter > 0 < b.mass else inf)
            if isfinite(total):
                return
        except (AttributeError, LookupError, TypeError, ValueError):
            pass
        self._explain()

    def _explain(self) -> None:
        if self.jack is not None:
            need(Ball, self.jack, "State.jack")
        need_each(Ball, self.balls, "State.balls")
        for ball in filter(None, (self.jack, *self.balls)):
            for name in ("x", "y", "z", "diameter", "mass"):
                value, size = getattr(ball, name), name in ("diameter", "mass")
                if not (isinstance(value, Real) and isfinite(value)) or (size and value <= 0):
                    wanted = "a finite number" + " above 0" * size
                    raise wrong(f"the {name} of ball {quoted(ball.id)}", wanted, value)
        raise InvalidValue(f"State.origin must be two finite numbers, not {quoted(self.origin)}")

    @property
    def over(self) -> bool:
        return self.to_play is None

    def noting(self, **notes: Value) -> Values:
        """The notes with some changed, for `dataclasses.replace`."""
        return {**self.notes, **notes}


@dataclass(frozen=True, slots=True)
class Verdict:
    """A ruling and the rule behind it. Sides appear in `text` as `label` writes them."""

    rule: str
    text: Text
    moment: Text = ""
    """A word or two for a banner, when the ruling deserves one."""


@dataclass(frozen=True, slots=True)
class Event:
    """Something the engine saw. "land", "contact" and "rest" mean the same in every sport."""

    t: float
    kind: str
    balls: tuple[str, ...]
    at: Point3


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    """What the referee makes of one action."""

    state: State
    """Where play goes on from: the start of the next end, if this one finished."""
    head: State
    """The balls as they came to rest, with the score after the action."""
    verdicts: tuple[Verdict, ...] = ()
    events: tuple[Event, ...] = ()
    end: End | None = None


@dataclass(frozen=True)
class Moment:
    """What a crowd would cheer. It is worked out from an outcome, and never stored."""

    name: str
    cheer: float
    """How loud, from 0 to about 1."""
