"""Checks of a mechanism: its kind's own contract, then play in each sport that has the slot."""

import math
from collections.abc import Iterator

from jackhigh.mechanism import Mechanism
from jackhigh.registry import Registry
from jackhigh.settings import Setting
from jackhigh.testing.findings import found
from jackhigh.testing.sports import game_faults
from jackhigh.values import Value

ACTIONS = 30


def mechanism_faults(registry: Registry, model: Mechanism) -> Iterator[str]:
    faults = list(found(model.configured().faults())) or list(_extreme_faults(model))
    sports = [sport for sport in registry.sports.values() if model.kind in sport.slots]
    if not sports:
        faults.append(f"no sport has a slot for the kind '{model.kind}'")
    yield from faults
    for sport in () if faults else sports:
        yield from game_faults(registry, sport.name, {model.kind: model.name}, actions=ACTIONS)


def _extreme_faults(model: Mechanism) -> Iterator[str]:
    for setting in model.settings:
        for value in _extremes(setting):
            chosen = model.configured({setting.name: value})
            yield from found(chosen.faults(), f"with {setting.name}={value}")


def _extremes(setting: Setting) -> list[Value]:
    if isinstance(setting.default, str):
        return list(setting.choices)
    if isinstance(setting.default, bool):
        return [not setting.default]
    return [setting.parse(end) for end in (setting.low, setting.high) if math.isfinite(end)]
