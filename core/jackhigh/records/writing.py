"""A match as the lines of a record."""

from dataclasses import fields, replace
from datetime import datetime
from typing import Any

import msgspec
import numpy as np

from jackhigh.living import NO_ALLOWANCE
from jackhigh.match import Action, Match
from jackhigh.messages import Message, to_json
from jackhigh.records.lines import Header
from jackhigh.state import State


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
        resigned=match.resigned,
        start=match.start,
    )


def line(value: object) -> bytes:
    """The line for a header, an undo, or the fields of an action."""
    return msgspec.json.encode(value, enc_hook=_as_json) + b"\n"


def _as_json(value: Message | np.generic) -> object:
    return to_json(value) if isinstance(value, Message) else value.item()


def action_line(action: Action, before: State, step: int) -> bytes:
    """The line for the action that is a record's `step`th action or undo."""
    outcome = _fields(action.outcome)
    if outcome["head"] == outcome["state"]:
        del outcome["head"]
    # The last state is whole, so that a list of games need read nothing between.
    if not action.outcome.state.over:
        if action.clock:  # The action's is its states' too.
            before = replace(before, clock=action.clock)
        for key in outcome.keys() & {"state", "head"}:
            outcome[key] = _changes(before, outcome[key])
    stored = {"step": step} | _fields(action) | {"outcome": outcome}
    for key, usual in (("allowance", NO_ALLOWANCE), ("release", None), ("clock", 0.0)):
        if stored[key] == usual:
            del stored[key]
    return line(stored)


def whole_record(match: Match, header: Header | None = None) -> bytes:
    """A match as it stands. Its undos are left out, but counted, so that its luck is kept."""
    settings, undone = match.game.settings.stored(), match.steps - len(match.actions)
    header = replace(header or header_of(match), settings=settings, steps=undone)
    steps = enumerate(zip(match.actions, match.states, strict=False), header.steps + 1)
    return line(header) + b"".join(action_line(*pair, step) for step, pair in steps)


def _fields(value: Any) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _changes(before: State, after: State) -> dict[str, Any]:
    changes = {key: now for key, now in _fields(after).items() if now != getattr(before, key)}
    if "card" in changes:
        if after.card[: len(before.card)] != before.card:
            return _fields(after)
        changes["ends"] = changes.pop("card")[len(before.card) :]
    if "balls" in changes:
        lying = {ball.id: ball for ball in before.balls}
        changes["balls"] = [ball.id if lying.get(ball.id) == ball else ball for ball in after.balls]
    return changes
