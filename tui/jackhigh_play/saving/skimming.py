"""How a game stands, from the two ends of its record. It is quick, and checks little."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from jackhigh.errors import JackhighError, within
from jackhigh.match import given_up
from jackhigh.messages import from_json
from jackhigh.records.checks import check_header
from jackhigh.records.lines import Header, first_line
from jackhigh.records.reading import MAX_BYTES, parse_record
from jackhigh.state import End, State
from jackhigh.typed_files import read_bytes
from jackhigh.values import Side


class _Standing(Struct):
    score: Mapping[Side, int] | UnsetType = UNSET
    to_play: Side | UnsetType | None = UNSET
    winner: Side | UnsetType | None = UNSET
    card: tuple[End, ...] | None = None
    ends: tuple[End, ...] = ()


class _Outcome(Struct):
    state: _Standing


class _Line(Struct):
    outcome: _Outcome | None = None
    """None for an undo."""


_LINE = msgspec.json.Decoder(_Line, dec_hook=lambda _, data: from_json(data))


def skim_record(path: Path) -> tuple[Header, State]:
    """The header, and a state of which only the score, card, side to play and winner are final."""
    with within(path):
        data = read_bytes(path, MAX_BYTES)
        # Reading it all says what is wrong, or mends a last line that was cut off.
        with suppress(ValueError, RecursionError, msgspec.DecodeError, JackhighError):
            header, _ = first_line(BytesIO(data).readline())
            check_header(header)
            state = _last_standing(header.start, _backwards(data))
            if len(state.score) == 2:
                return header, given_up(state, header.resigned)
        record = parse_record(data)
    return record.header, record.state


def _backwards(data: bytes) -> Iterator[_Standing]:
    """What each action changed, from the last, less those that were undone."""
    end, undone = len(data), 0
    while (start := data.rfind(b"\n", 0, end)) >= 0:
        line, end = data[start:end].strip(), start
        if not line:
            continue
        if (outcome := _LINE.decode(line).outcome) is None:
            undone += 1
        elif undone:
            undone -= 1
        else:
            yield outcome.state


def _last_standing(start: State, backwards: Iterator[_Standing]) -> State:
    latest, card, ends = dict[str, Any](), start.card, list[End]()
    for changed in backwards:
        for key in ("score", "to_play", "winner"):
            if (value := getattr(changed, key)) is not UNSET:
                latest.setdefault(key, value)
        ends += reversed(changed.ends)
        if changed.card is not None:
            card = changed.card
            break
    return replace(start, **latest, card=(*card, *reversed(ends)))
