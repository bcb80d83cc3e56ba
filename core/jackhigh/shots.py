"""From a shot that is meant, to what leaves the hand, to many results at once."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np

from jackhigh.errors import InvalidValue, plain
from jackhigh.guards import FLOATS, need, wrong
from jackhigh.settings import Setting
from jackhigh.values import Bools, Floats, Frozen, Ints, Point, Side, Values, freeze

Purpose: TypeAlias = Literal["near", "level", "cover", "block", "remove", "move", "kill", "open"]
"""To finish near the jack, level with it, behind it or in the way; to take out a ball;
to move or kill the jack; or anything else, such as the steps that open an end."""


@dataclass(frozen=True)
class Shot:
    """A kind of action. Placing the origin and calling after the toss are shots too."""

    name: str
    title: str
    help: str
    style: Literal["point", "strike", "place", "call"]
    """Its target is where to finish, what to hit, where to set something down, or absent."""
    controls: tuple[Setting, ...] = ()
    """What the player decides besides the target."""
    launch: tuple[Setting, ...] = ()
    """What the solver finds and the hand scatters: `speed`, `angle` and any more."""
    tactical: bool = False
    """Whether it is a call that is worth thought, and so is never made for a person."""

    @property
    def thrown(self) -> bool:
        return self.style in ("point", "strike")


@dataclass(frozen=True, slots=True)
class Choice:
    """What a player means to do. A launch value among the controls overrides the solver's."""

    shot: str
    at: Point | None = None
    controls: Values = field(default_factory=Frozen)

    def __post_init__(self) -> None:
        try:
            freeze(self, "controls")
        except (TypeError, ValueError):
            text = "the controls of Choice(shot, (x, y), controls)"
            raise wrong(text, "a dict", self.controls) from None


@dataclass(frozen=True, slots=True)
class Candidate:
    """A choice that a player of the sport would think of."""

    choice: Choice
    purpose: Purpose
    text: str
    """A phrase such as "draw to the jack on the forehand"."""
    clear: bool = True
    """False if a ball stands in its way."""


@dataclass(frozen=True, slots=True)
class Delivery:
    """What leaves the hand: the shot's controls and launch values."""

    shot: str
    values: Values
    luck: int = 0
    """Seeds the surface's own chance. 0 is a perfect surface."""

    def __post_init__(self) -> None:
        freeze(self, "values")
        for name, value in (*self.values.items(), ("luck", self.luck)):
            if value is None or (isinstance(value, FLOATS) and not math.isfinite(value)):
                raise InvalidValue(
                    f"a Delivery's {plain(str(name))} is {value}; it must be a finite number"
                )


@dataclass(frozen=True, slots=True, eq=False)
class Deliveries:
    """Many tries at one delivery: an array for each launch value."""

    intended: Delivery
    launch: Mapping[str, Floats]
    luck: Ints

    def __post_init__(self) -> None:
        need(Delivery, self.intended, "Deliveries.intended")
        if len(shape := np.shape(self.luck)) != 1:
            raise wrong("Deliveries.luck", "an array with a whole number for each try", self.luck)
        for name, values in self.launch.items():
            if getattr(values, "shape", None) == shape:
                continue
            if (given := np.shape(values)) in ((), (1,)):
                # One value serves every try. An engine would read past its end.
                object.__setattr__(self, "launch", {**self.launch, name: np.full(shape, values)})
            elif given != shape:
                raise InvalidValue(
                    f"Deliveries.launch[{name!a}] has the shape {given}, but luck {shape}"
                )

    def __len__(self) -> int:
        return len(self.luck)

    def __getitem__(self, index: int) -> Delivery:
        launch = {name: float(values[index]) for name, values in self.launch.items()}
        values = {**self.intended.values, **launch}
        return Delivery(self.intended.shot, values, int(self.luck[index]))


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Heads:
    """The refereed results of n deliveries. Its m balls are the state's, then the one thrown."""

    sides: tuple[Side | None, ...]
    jack: Floats
    """(n, 3) centres; NaN if it is dead or there is none."""
    balls: Floats
    """(n, m, 3) centres; NaN for a dead ball."""
    gaps: Floats
    """(n, m) as the scorer measures; infinite where there is nothing to measure."""
    lead: Ints
    """(n,) the end's points to side a, less those to b, were it counted now."""
    over: Bools
    """(n,) whether the end is finished."""
    contacts: Ints
    """(n,) how many times balls met."""
    rulings: Mapping[str, Bools]
    """For each rule on touching, dead or restored balls: in which deliveries it was cited."""
