"""The contract of a sport's lab. Each `game` is a `Game`, whose module imports this one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from jackhigh.settings import Setting
from jackhigh.shots import Deliveries
from jackhigh.state import State
from jackhigh.values import Values


@dataclass(frozen=True)
class Check:
    """A published figure beside the one that the engine gives now."""

    name: str
    published: str
    measured: str
    verdict: Literal["agrees", "near", "fitted", "limit", "fails"]
    """"fitted" is no evidence; "limit" is a known failing of the model; "fails" is a fault."""
    source: str
    note: str = ""
    evidence: Literal["independent", "fitted", "identity"] | None = None
    """An "independent" figure had no part in making the model. A "fitted" one was used to tune
    it. An "identity" follows from the model's own equations, so it tests only the code."""
    band: str = ""
    """The measurements that would count as agreeing."""


@dataclass(frozen=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


class Lab(ABC):
    """What a sport offers to `jackhigh lab`. It makes its games with the `Registry`."""

    measurements: tuple[Setting, ...] = ()
    """What a player can measure for `fit`; empty if there is nothing to fit."""

    def __init__(self, registry: Any) -> None:
        self.registry = registry

    @abstractmethod
    def validate(self) -> Iterator[Check | Table]:
        """Recompute every published figure."""

    @abstractmethod
    def workload(self, game: Any, rng: np.random.Generator) -> list[tuple[State, Deliveries]]:
        """Full heads and a mix of all shots, most of them making contact, for timing."""

    def fit(self, game: Any, measured: Values) -> Values:
        """The settings with which `game` would reproduce the measurements."""
        return {}
