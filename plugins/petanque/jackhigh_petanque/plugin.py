"""Registers pétanque, and the scorer of precision shooting."""

from jackhigh import Sport, hookimpl
from jackhigh_petanque.sport import Petanque


@hookimpl
def jackhigh_sports() -> list[Sport]:
    return [Petanque()]
