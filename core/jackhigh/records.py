"""Game records in JSON Lines: a header, then one line for each action or undo."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from jackhigh.errors import JackhighError, blame, pick, plain, quoted, within
from jackhigh.game import Game
from jackhigh.match import Action, Match, Player
from jackhigh.registry import Registry
from jackhigh.state import State
from jackhigh.typed_files import read_bytes
from jackhigh.values import Side, Value, Values

VERSION = 1
MAX_BYTES = 64 * 1024 * 1024
LARGEST = 100_000
UNDO = {"undo": True}


@dataclass(frozen=True, kw_only=True)
class Header:
    version: int = VERSION
    sport: str
    settings: Mapping[str, Value]
    players: Mapping[Side, tuple[Player, ...]]
    plugins: Mapping[str, str]
    seed: int
    began: datetime
    practice: bool = False
    steps: int = 0
    """Steps taken before `start`, in the game that this one was played on from."""
    start: State


@dataclass(frozen=True)
class Record:
    """A game as stored. It opens without any plugin, since it holds the results."""

    header: Header
    actions: tuple[Action, ...]
    lines: tuple[int, ...]
    """The line that each action is on."""
    steps: int
    size: int
    """The bytes in its whole lines."""
    notice: str = ""

    @property
    def state(self) -> State:
        return self.before(len(self.actions))

    def before(self, index: int) -> State:
        return self.actions[index - 1].outcome.state if index else self.header.start

    def game(self, registry: Registry, settings: Values | None = None) -> Game:
        """Its game, with its own settings unless others are given.

        Only now can what the sport keeps in states and deliveries be checked.
        """
        game = registry.game(self.header.sport, settings or self._own_settings(registry))
        with within("line 1"):
            _check_with_sport(game, self.header.start)
        for line, action in zip(self.lines, self.actions, strict=True):
            with within(f"line {line}"):
                _check_with_sport(game, action.outcome.state, action.outcome.head)
                _check_deliveries(game, action)
        return game

    def _own_settings(self, registry: Registry) -> Values:
        loaded = {f"{plugin.kind}:{plugin.name}" for plugin in registry.plugins}
        for used in self.header.plugins:
            kind, _, name = used.partition(":")
            if used not in loaded and kind != "opponent":
                raise JackhighError(
                    f"it was played with the {plain(kind)} {quoted(name)}, which is not loaded"
                )
        return self.header.settings

    def resume(self, registry: Registry, upto: int | None = None) -> Match:
        """The match at its last action, with the luck it had coming, or after `upto` actions."""
        header = self.header
        game = self.game(registry)
        seats = {side: len(players) for side, players in header.players.items()}
        if seats != dict.fromkeys(game.sides, len(game.format.roles)):
            raise JackhighError("the record's players do not fit its format")
        match = Match(
            registry, game, header.players, header.seed, header.start, practice=header.practice
        )
        match.actions = list(self.actions[:upto])
        match.steps = self.steps - (len(self.actions) - len(match.actions))
        return match


def is_record(path: Path) -> bool:
    return path.suffix.lower() == ".jsonl"


def read_record(path: str | Path) -> Record:
    with within(path):
        return parse_record(read_bytes(Path(path), MAX_BYTES))


def parse_record(data: bytes) -> Record:
    first, *lines = data.splitlines(keepends=True) or [b""]
    with within("line 1"):
        header = _header(first)
    actions: dict[int, Action] = {}
    steps, size, notice = header.steps, len(first), ""
    for number, line in enumerate(lines, 2):
        if line.strip():
            with within(f"line {number}"):
                try:
                    fields = _json(line)
                except JackhighError:
                    if line.endswith((b"\n", b"\r")):
                        raise
                    notice = f"line {number} was cut off; the game opens at the action before it"
                    break
                if fields == UNDO and actions:
                    actions.popitem()
                else:
                    last = next(reversed(actions.values()), None)
                    before = last.outcome.state if last else header.start
                    actions[number] = _action(fields, header, before)
            steps += 1
        size += len(line)
    return Record(header, tuple(actions.values()), tuple(actions), steps, size, notice)


def _json(line: bytes) -> Any:
    try:
        return msgspec.json.decode(line.decode("utf-8-sig"))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise JackhighError(f"damaged, or not a game record: {plain(str(error))}") from error


def _header(line: bytes) -> Header:
    fields = _json(line)
    version = fields.get("version") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise JackhighError(f"record format {version} needs a newer Jackhigh than this one")
    if version != VERSION:
        raise JackhighError("not a game record: it has no format version")
    try:
        header = msgspec.convert(fields, Header)
    except msgspec.ValidationError as error:
        raise JackhighError(f"damaged: {plain(str(error))}") from error
    if "a" not in header.players or not all(header.players.values()) or header.steps < 0:
        raise JackhighError("damaged: its players or steps make no sense")
    _check(header.start, header)
    return header


def _action(fields: Any, header: Header, before: State) -> Action:
    try:
        # The head is stored only where it differs from the state.
        if isinstance(fields, dict) and isinstance(fields.get("outcome"), dict):
            fields["outcome"].setdefault("head", fields["outcome"].get("state"))
        action = msgspec.convert(fields, Action)
    except msgspec.ValidationError as error:
        raise JackhighError(f"damaged: {plain(str(error))}") from error
    _check(action.outcome.state, header)
    _check(action.outcome.head, header)
    thrown = [delivery.values for delivery in (action.intended, action.delivery) if delivery]
    _check_values(action.choice.controls, *thrown)
    if (action.side, action.player) != (before.to_play, before.player):
        raise JackhighError("damaged: it is played out of turn; is a line missing or repeated?")
    return action


def _check(state: State, header: Header) -> None:
    seats = len(header.players.get(state.to_play or "a", ()))
    if len(state.score) != 2 or len(state.in_hand) != 2 or not 0 <= state.player < seats:
        raise JackhighError("damaged: its state does not fit the players")
    balls = [ball for ball in (state.jack, *state.balls) if ball]
    sizes = [*state.origin, *(size for ball in balls for size in (*ball.centre, ball.diameter))]
    counts = [*state.score.values(), *state.in_hand.values(), *(end.points for end in state.card)]
    if (
        any(abs(size) > LARGEST for size in sizes)
        or any(min(ball.diameter, ball.mass) < 1 / LARGEST for ball in balls)
        or not all(0 <= count <= LARGEST for count in counts)
    ):
        raise JackhighError("damaged: a place, size or count in its state is impossible")
    _check_values(state.notes, *(ball.traits for ball in balls))


def _check_values(*tables: Values) -> None:
    if not all(isinstance(value, Value) for table in tables for value in table.values()):
        raise JackhighError("damaged: it has something else where a number or a word belongs")


def _check_with_sport(game: Game, *states: State) -> None:
    with blame(f"damaged: sport '{game.sport.name}'"):
        for state in set(states):
            game.status(state)
            game.scene(state)


def _check_deliveries(game: Game, action: Action) -> None:
    shots = {shot.name: shot for shot in game.sport.shots}
    pick(action.choice.shot, shots, "shot")
    for delivery in filter(None, (action.intended, action.delivery)):
        shot = shots[pick(delivery.shot, shots, "shot")]
        for setting in (*shot.controls, *shot.launch):
            # Not its range, which may have changed with the physics.
            replace(setting, low=-math.inf, high=math.inf).parse(delivery.values.get(setting.name))


def encode(value: object) -> bytes:
    """The line for a header, an action or an undo."""
    fields = msgspec.to_builtins(value, enc_hook=np.generic.item)
    if isinstance(value, Action) and value.outcome.head == value.outcome.state:
        del fields["outcome"]["head"]
    return msgspec.json.encode(fields) + b"\n"


def header_of(match: Match) -> Header:
    game = match.game
    brains = {player.brain for side in match.players.values() for player in side}
    used = {("sport", game.sport.name), ("scorer", game.scorer.name)}
    used |= {(kind, model.name) for kind, model in game.mechanisms.items()}
    used |= {("opponent", brain) for brain in brains}
    return Header(
        sport=game.sport.name,
        settings=game.settings,
        players=match.players,
        plugins={
            f"{plugin.kind}:{plugin.name}": plugin.source.version
            for plugin in match.registry.plugins
            if (plugin.kind, plugin.name) in used
        },
        seed=match.seed,
        began=datetime.now().astimezone().replace(microsecond=0),
        practice=match.practice,
        start=match.start,
    )


def whole_record(match: Match) -> bytes:
    """A match with no undos in it."""
    return b"".join(map(encode, (header_of(match), *match.actions)))
