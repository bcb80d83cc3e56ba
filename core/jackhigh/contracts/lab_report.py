"""What a sport's lab reports."""

from dataclasses import dataclass
from typing import Literal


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
