"""The four hooks. They only register objects, so pluggy stays out of every loop."""

from collections.abc import Iterable

import pluggy

from jackhigh.contracts.game import Scorer, Sport
from jackhigh.contracts.mechanism import Mechanism
from jackhigh.opponent import Opponent

hookspec = pluggy.HookspecMarker("jackhigh")
hookimpl = pluggy.HookimplMarker("jackhigh")


@hookspec
def jackhigh_sports() -> Iterable[Sport]:
    """Sports to play."""
    return ()


@hookspec
def jackhigh_mechanisms() -> Iterable[Mechanism]:
    """Physical laws for the sports' slots."""
    return ()


@hookspec
def jackhigh_scorers() -> Iterable[Scorer]:
    """Ways to count a head."""
    return ()


@hookspec
def jackhigh_opponents() -> Iterable[Opponent]:
    """Brains for computer players."""
    return ()
