"""The table of a game's figures, for the help and for `lab spec`."""

from dataclasses import replace

from jackhigh import Constant, Game, Registry, Setting
from jackhigh.messages import msg, pmsg, rule_name


def specification(registry: Registry, game: Game) -> list[Constant]:
    """Every figure that a game runs on, with where it comes from."""
    rows = []
    for setting in registry.declared(game.sport.name, game.settings):
        if setting.basis and setting.applies(game.settings):
            value = game.settings[setting.name]
            usual = source_of(setting) or rule_name(setting.rule)
            source = usual if value == setting.default else msg("your setting")
            rows.append(Constant(setting.name, value, setting.unit, setting.basis, source))
    models = (constant for model in game.mechanisms.values() for constant in model.constants)
    return rows + [replace(c, source=source_of(c)) for c in (*game.sport.constants, *models)]


def source_of(figure: Setting | Constant) -> str:
    """Where it comes from, for a reader."""
    return figure.source and pmsg("source", figure.source)
