"""A record, read in full."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from jackhigh.contracts.game import Game
from jackhigh.errors import JackhighError, blame, fold, plain, quoted, within
from jackhigh.match import Action, Match, given_up
from jackhigh.messages import msg
from jackhigh.records import checks
from jackhigh.records.lines import UNDO, Header, action_from, fields_of, first_line
from jackhigh.registry import Registry
from jackhigh.state import State
from jackhigh.typed_files import read_bytes
from jackhigh.values import Values

MAX_BYTES = 64 * 1024 * 1024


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
    migrated: bool = False
    """Whether its file is in an older format, so that no line can be added to it."""

    @property
    def state(self) -> State:
        return given_up(self.before(len(self.actions)), self.header.resigned)

    def before(self, index: int) -> State:
        return self.actions[index - 1].outcome.state if index else self.header.start

    def game(self, registry: Registry, settings: Values | None = None) -> Game:
        """Its game, with its own settings unless others are given.

        Only now can what the sport keeps in states and deliveries be checked.
        """
        game = registry.game(self.header.sport, settings or self._own_settings(registry))
        if game.living_ground and not settings:
            game = game.living_ground.settled(0)  # The layout of a record that lists none.
        seats = {side: len(players) for side, players in self.header.players.items()}
        with within(_line(1)):
            if seats != dict.fromkeys(game.sides, len(game.format.roles)):
                raise JackhighError(msg("its players do not fit its format"))
            checks.check_with_sport(game, self.header.start)
        for index, line in enumerate(self.lines):
            with within(_line(line)):
                action = _named(game, self.before(index), self.actions[index])
                checks.check_action_with_sport(game, action, self.before(index))
        return game

    def named(self, game: Game) -> "Record":
        """With each shot under the name that its game gives it."""
        actions = (_named(game, self.before(n), action) for n, action in enumerate(self.actions))
        return replace(self, actions=tuple(actions))

    def _own_settings(self, registry: Registry) -> Values:
        loaded = {f"{plugin.kind}:{plugin.name}" for plugin in registry.plugins}
        for used in self.header.plugins:
            kind, _, name = used.partition(":")
            if used not in loaded and kind != "opponent":
                raise JackhighError(
                    msg(
                        "it was played with the {kind} {name}, which is not loaded",
                        kind=plain(kind),
                        name=quoted(name),
                    )
                )
        return registry.settings(self.header.sport, self.header.settings, recorded=True).values

    def resume(self, registry: Registry, upto: int | None = None) -> Match:
        """The match at its last action, with the luck it had coming, or after `upto` actions."""
        header = self.header
        game = self.game(registry)
        match = Match(
            registry, game, header.players, header.seed, header.start, practice=header.practice
        )
        match.actions = list(self.named(game).actions[:upto])
        match.steps = self.steps - (len(self.actions) - len(match.actions))
        match.resigned = header.resigned if upto is None else None
        return match


def read_record(path: str | Path) -> Record:
    with within(path):
        return parse_record(read_bytes(Path(path), MAX_BYTES))


def parse_record(data: bytes) -> Record:
    first, *lines = data.splitlines(keepends=True) or [b""]
    with within(_line(1)):
        header, migration = first_line(first)
        checks.check_header(header)
    actions: dict[int, Action] = {}
    steps, size, notice = header.steps, len(first), ""
    for number, line in enumerate(lines, 2):
        if line.strip():
            with within(_line(number)):
                try:
                    fields = fields_of(line)
                except JackhighError:
                    if line.endswith((b"\n", b"\r")):
                        raise
                    notice = msg(
                        "line {number} was cut off; the game opens at the action before it",
                        number=number,
                    )
                    break
                if fields == UNDO and actions:
                    actions.popitem()
                else:
                    last = next(reversed(actions.values()), None)
                    before = last.outcome.state if last else header.start
                    fields = migration.action(fields, steps + 1)
                    actions[number] = _action(fields, header, before, steps + 1)
            steps += 1
        size += len(line)
    played = tuple(actions.values())
    return Record(header, played, tuple(actions), steps, size, notice, migration.needed)


def _named(game: Game, before: State, action: Action) -> Action:
    """One that the game would refuse is left as it is, for the checks to judge."""
    stored, thrown = action.choice, (action.intended, action.delivery)
    if not all(delivery and delivery.shot == stored.shot for delivery in thrown):
        return action
    try:
        with blame(f"sport '{game.sport.name}'"):
            choice = game.checked(before, stored)
    except JackhighError:
        return action
    dials = {name: value for name, value in stored.controls.items() if isinstance(value, float)}
    if fold(choice.shot) == fold(stored.shot) and dials.items() <= choice.controls.items():
        return action
    controls = {s.name: choice.controls[s.name] for s in game.shot(before, choice.shot).controls}
    intended, delivery = (
        each and replace(each, shot=choice.shot, values={**each.values, **controls})
        for each in thrown
    )
    return replace(action, choice=choice, intended=intended, delivery=delivery)


def _line(number: int) -> str:
    return msg("line {number}", number=number)


def _action(fields: Any, header: Header, before: State, step: int) -> Action:
    action = action_from(fields, before)
    checks.check_action(action, before, header)
    # A line holds only changes, so one that went missing would spoil all the rest unseen.
    if fields.get("step") != step:
        raise JackhighError(
            msg("damaged: it is not step {step}; is a line missing or repeated?", step=step)
        )
    return action
