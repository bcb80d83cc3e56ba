"""What each line of a record holds, and how it is decoded. An action holds what it changed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, TypeVar, get_type_hints

import msgspec

from jackhigh.clock import at_time
from jackhigh.errors import InvalidValue, JackhighError, blame, plain
from jackhigh.match import Action
from jackhigh.messages import from_json, joined, msg
from jackhigh.player import Player
from jackhigh.records.migration import VERSION, Migration
from jackhigh.settings import Settings
from jackhigh.state import Ball, End, State
from jackhigh.values import Side, Value

T = TypeVar("T")

UNDO = {"undo": True}


@dataclass(frozen=True, kw_only=True)
class Header:
    """The first line: all that is needed to set the game up again."""

    version: int = VERSION
    sport: str
    settings: Mapping[str, Value]
    players: Mapping[Side, tuple[Player, ...]]
    plugins: Mapping[str, str]
    seed: int
    began: datetime
    practice: bool = False
    aids: tuple[str, ...] = ()
    """What a person had that the actions do not show, such as the coach's advice."""
    steps: int = 0
    """Steps taken before `start`, in the game that this one was played on from."""
    resigned: Side | None = None
    """The side that gave the game up, after its last action."""
    start: State


# Any field of a state. A ball that has not changed is just its id, and `ends` go on the card.
_CHANGES = get_type_hints(State) | {"balls": tuple[Ball | str, ...], "ends": tuple[End, ...]}


def fields_of(line: bytes) -> Any:
    """A line's JSON."""
    try:
        return msgspec.json.decode(line.decode("utf-8-sig"))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise JackhighError(
            msg("damaged, or not a game record: {reason}", reason=plain(str(error)))
        ) from error


def first_line(line: bytes) -> tuple[Header, Migration]:
    """The header, and what the lines after it need if they are in an older format."""
    migration = Migration(fields_of(line))
    header = _typed(migration.header(), Header)
    return replace(header, settings=Settings.from_stored(header.settings)), migration


def action_from(fields: Any, before: State) -> Action:
    outcome = _typed(fields, dict[str, Any]).get("outcome")
    if isinstance(outcome, dict) and "state" in outcome:
        state = _changed(before, outcome["state"])
        head = _changed(before, outcome["head"]) if "head" in outcome else state
        fields = fields | {"outcome": outcome | {"state": state, "head": head}}
    action = _typed(fields, Action)
    return (
        replace(action, outcome=at_time(action.outcome, action.clock)) if action.clock else action
    )


def _changed(before: State, fields: Any) -> State:
    given = _typed(fields, dict[str, Any]).items()
    changes = {key: _typed(value, _CHANGES[key], key) for key, value in given if key in _CHANGES}
    if "ends" in changes:
        changes["card"] = before.card + changes.pop("ends")
    if "balls" in changes:
        lying = {ball.id: ball for ball in before.balls}
        if any(isinstance(ball, str) and ball not in lying for ball in changes["balls"]):
            raise JackhighError(msg("damaged: it keeps a ball that was not there"))
        changes["balls"] = tuple(lying[b] if isinstance(b, str) else b for b in changes["balls"])
    with blame("damaged"):
        return replace(before, **changes)


def _typed(fields: Any, kind: type[T], name: str = "") -> T:
    try:
        return msgspec.convert(fields, kind, dec_hook=lambda _, data: from_json(data))
    except (msgspec.ValidationError, InvalidValue) as error:
        reason = joined(": ", (name, plain(str(error))))
        raise JackhighError(msg("damaged: {reason}", reason=reason)) from error
