"""Checks of a mechanism: its kind's own contract, then play in each sport that has the slot."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from jackhigh.contracts.game import Setup, Sport
from jackhigh.contracts.mechanism import Mechanism
from jackhigh.match import Action
from jackhigh.registry import Registry
from jackhigh.registry.loading import offers
from jackhigh.registry.slots import laws_for
from jackhigh.settings import Setting
from jackhigh.testing.findings import found
from jackhigh.testing.random_play import play, seated
from jackhigh.testing.sports import game_faults
from jackhigh.testing.unread import condition_faults, lookups, unread_in_law
from jackhigh.values import Value

ACTIONS = 30
ENDS = 30


def mechanism_faults(registry: Registry, model: Mechanism) -> Iterator[str]:
    sports = [sport for sport in registry.sports.values() if _offers(registry, sport, model)]
    with lookups() as looked_up:
        # Its own settings may depend on theirs.
        theirs = [setting for sport in sports for setting in registry.declared(sport.name)]
        faults = list(condition_faults(model.settings, theirs))
        faults = faults or list(_law_faults(registry, model, sports))
    yield from faults or unread_in_law(model, looked_up)


def _law_faults(registry: Registry, model: Mechanism, sports: list[Sport]) -> Iterator[str]:
    usual = model.configured()
    faults = (
        list(found(usual.faults()))
        or list(_extreme_faults(model))
        or list(found(usual.lint_warnings()))
    )
    if not sports:
        faults.append(f"no sport has a slot for the kind '{model.kind}'")
    for sport in () if faults else sports:
        settings = {model.kind: model.name}
        played = game_faults(registry, sport.name, settings, actions=ACTIONS)
        faults += played or found(_later_faults(registry, sport, model), sport.name)
    yield from faults or found(usual.inaccuracies())


def _later_faults(registry: Registry, sport: Sport, model: Mechanism) -> Iterator[str]:
    """What a short game does not show: a late end's ground, and a later day's answers."""
    game = registry.game(sport.name, {model.kind: model.name})
    if game.living_ground:
        start = seated(registry, game, 0).start
        for end in range(1, ENDS + 1):
            game.living_ground.survey(replace(start, end=end))
    afresh = _loaded_afresh(registry, model)
    if _opening(registry, sport, model, 1) != _opening(registry, sport, afresh, 2):
        seeded = "layout" in model.configured().values
        advice = '; seed all chance with self.values["layout"]' if seeded else ""
        yield f"it gives different answers to the same arguments, so games would not repeat{advice}"


def _loaded_afresh(registry: Registry, model: Mechanism) -> Mechanism:
    """The model as the next start would have it, since a file may draw its chance as it loads."""
    source = next(plugin.source for plugin in registry.plugins if plugin.offer is model)
    models = (offer for offer in offers(source) if isinstance(offer, Mechanism))
    return next((m for m in models if (m.kind, m.name) == (model.kind, model.name)), model)


def _offers(registry: Registry, sport: Sport, model: Mechanism) -> bool:
    offered = laws_for(registry.plugins, sport, model.kind) if model.kind in sport.slots else {}
    return any(plugin.offer is model for plugin in offered.values())


def _opening(registry: Registry, sport: Sport, model: Mechanism, sample: int) -> list[Action]:
    """Some play with the model under a new name, so that it is sampled afresh."""
    usual = registry.game(sport.name, {model.kind: model.name})
    twin = model.configured(usual.settings.of_slot(model.kind))
    twin.name = f"{model.name}-{sample}"
    models = {**usual.mechanisms, model.kind: twin}
    game = sport.game(Setup(sport, usual.settings, usual.format, usual.scorer, models))
    return [action for _, action in islice(play(seated(registry, game, 0)), ACTIONS)]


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
