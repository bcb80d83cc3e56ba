"""Registers the shipped opponents."""

from jackhigh import Opponent, hookimpl
from jackhigh_opponents.planner import Planner
from jackhigh_opponents.simple import Simple
from jackhigh_opponents.textbook import Textbook


@hookimpl
def jackhigh_opponents() -> list[Opponent]:
    return [Simple(), Textbook(), Planner()]
