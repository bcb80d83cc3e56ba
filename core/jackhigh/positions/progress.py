"""The keys that say how far a game has got: its end, clock, card, player and referee's notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from jackhigh.contracts.game import Game
from jackhigh.errors import JackhighError, fold, pick, quoted, within
from jackhigh.messages import id_of, msg
from jackhigh.settings import Setting, number, parse_given
from jackhigh.state import End, State
from jackhigh.typed_files import table
from jackhigh.values import DIRECTIONS, SIDES, Side, Value, Values

END = Setting("end", 1, msg("The end's number."), low=1, high=999)
TIME_CALLED = Setting(
    "time_called", 0, msg("The end in which time was called, or 0."), low=0, high=999
)
MINUTES_LEFT = Setting("minutes_left", 0.0, msg("On the clock, until time is called."), low=0)
NOBODY = "none"
"""The winner of a drawn game."""
ON_THE_CARD = re.compile(r"(?:([ab])([0-9]{1,3})|(tied|dead))(?:-([0-9]{1,3}))?(?:\*(a?b?))?")
LONGEST_WORD = 60


def progressed(game: Game, head: State, given: Values) -> State:
    """A head at the point in its game that the keys give."""
    direction = pick(given.get("direction", "up"), DIRECTIONS, "direction")
    state = game.renumbered(head, int(END.parse(given.get("end", 1))))
    called = _time_called(game, given.get("time_called", 0), state.end)
    state = replace(state, direction=direction, time_called=called)
    if "minutes_left" in given:
        state = replace(state, clock=_clock(game, given["minutes_left"], called))
    if "card" in given:
        with within("card"):
            state = replace(state, card=tuple(_card(given["card"])))
    if "player" in given:
        state = replace(state, player=_seat(game.format.roles, given["player"]))
    if "referee" in given:
        with within("referee"):
            state = replace(state, notes=_notes(game, state.notes, table(given["referee"])))
    if "winner" in given:
        winner = pick(given["winner"], (*game.sides, NOBODY), "winner")
        state = replace(state, to_play=None, winner=_side(winner))
    return state


def progress_fields(game: Game, state: State) -> dict[str, Any]:
    """The inverse of `progressed`."""
    fields: dict[str, Any] = {"end": state.end, "direction": state.direction}
    if state.time_called:
        fields["time_called"] = state.time_called
    elif game.timed_play and state.clock:
        fields["minutes_left"] = round(minutes_left(game, state), 3)
    if state.over:
        fields["winner"] = state.winner or NOBODY
    else:
        role = game.format.roles[state.player]
        fields["player"] = str(role) if game.format.roles.count(role) == 1 else state.player + 1
    if parts := [*_card_lines(state.card)]:
        fields["card"] = parts if len(parts) > 1 else parts[0]
    return fields | {"referee": dict(state.notes)}


def minutes_left(game: Game, state: State) -> float:
    """In a timed game."""
    assert game.timed_play
    return 0.0 if state.time_called else max(game.timed_play.seconds - state.clock, 0) / 60


def word(given: object) -> str:
    """A name that only the sport knows, such as a phase."""
    if not (isinstance(given, str) and 0 < len(given) <= LONGEST_WORD and given.isprintable()):
        raise JackhighError(msg("needs a short name in quotes, not {given}", given=quoted(given)))
    return given


def _side(name: str | None) -> Side | None:
    return next((side for side in SIDES if side == name), None)


def _time_called(game: Game, given: object, end: int) -> int:
    """`true` means in this end."""
    called = end * given if isinstance(given, bool) else int(TIME_CALLED.parse(given))
    if called and not game.timed_play:
        raise JackhighError(msg("time_called: this game's settings give it no time limit"))
    if called > end:
        text = msg(
            "time_called: end {called} is still to come, as this is end {end}",
            called=called,
            end=end,
        )
        raise JackhighError(text)
    return called


def _clock(game: Game, given: object, called: int) -> float:
    if not (limit := game.timed_play):
        raise JackhighError(msg("minutes_left: this game's settings give it no time limit"))
    left = float(replace(MINUTES_LEFT, high=limit.seconds / 60).parse(given))
    if left and called:
        raise JackhighError(msg("minutes_left: none are left once time is called"))
    return round(limit.seconds - 60 * left, 1)


def _seat(roles: Sequence[str], given: object) -> int:
    """By its role, or by its number from 1."""
    if isinstance(given, str):
        return roles.index(pick(given, roles, "player"))
    return int(Setting("player", 1, "", low=1, high=len(roles)).parse(given)) - 1


def _card(given: object) -> Iterator[End]:
    """A line for each part of the game, such as "Set 1: a2 tied b1"."""
    for line in given if isinstance(given, list) else [given]:
        if not isinstance(line, str):
            raise JackhighError(_no_end(line))
        heading, _, ends = line.rpartition(":")
        part = heading.strip() and word(heading.strip())
        for text in ends.replace(",", " ").split():
            if not (found := ON_THE_CARD.fullmatch(fold(text))):
                raise JackhighError(_no_end(text))
            points, others = int(found[2] or 0), int(found[4] or 0)
            doubled = tuple(side for side in SIDES if side in (found[5] or ""))
            end = End(
                "scored" if points else "tied", _side(found[1]), points, part, others, doubled
            )
            yield replace(end, result="dead") if found[3] == "dead" else end


def _no_end(given: object) -> str:
    return msg('{given} is no end; write them as "a2 b1 tied dead"', given=quoted(given))


def _card_lines(card: Sequence[End]) -> Iterator[str]:
    for part, ends in groupby(card, lambda end: id_of(end.part)):
        line = " ".join(
            (f"{end.side}{end.points}" if end.side and end.result != "dead" else end.result)
            + (f"-{end.other_points}" if end.other_points else "")
            + (f"*{''.join(end.doubled)}" if end.doubled else "")
            for end in ends
        )
        yield f"{part}: {line}" if part else line


def _notes(game: Game, usual: Values, given: Values) -> Values:
    if game.referee_notes is not None:
        return {**usual, **parse_given(game.referee_notes, given, msg("key"))}
    # An empty list takes a note away.
    own = {
        k: _undeclared(k, value, usual.get(k, value)) for k, value in given.items() if value != []
    }
    return {k: value for k, value in usual.items() if k not in given} | own


def _undeclared(name: str, given: object, usual: object) -> Value:
    """All that is known of it is the kind of value that the sport gave it."""
    with within(name[:LONGEST_WORD]):
        if not isinstance(given, Value) or isinstance(given, str) != isinstance(usual, str):
            raise JackhighError(msg("{given} is the wrong kind of value", given=quoted(given)))
        return number(given) if isinstance(given, float) else given
