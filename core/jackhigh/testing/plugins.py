"""The right checks for each kind of plugin."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jackhigh.contracts.game import Scorer, Sport
from jackhigh.contracts.mechanism import Mechanism
from jackhigh.errors import JackhighError, pick, quoted
from jackhigh.registry import Registry
from jackhigh.registry.loading import Plugin
from jackhigh.testing.findings import describe, found
from jackhigh.testing.mechanisms import mechanism_faults
from jackhigh.testing.opponents import opponent_faults
from jackhigh.testing.plugin_lint import PluginLinter
from jackhigh.testing.scorers import scorer_faults
from jackhigh.testing.sports import sport_faults


class Findings(NamedTuple):
    faults: list[str]
    remarks: list[str]


def faults(registry: Registry, plugin: Plugin) -> list[str]:
    """Everything found wrong with one of `registry.plugins`, in words for its author."""
    match plugin.offer:
        case Sport() as sport:
            checks = sport_faults(registry, sport)
        case Mechanism() as model:
            checks = mechanism_faults(registry, model)
        case Scorer() as scorer:
            checks = scorer_faults(registry, scorer)
        case opponent:
            checks = opponent_faults(registry, opponent)
    mistakes = [*found(PluginLinter(plugin.offer).faults()), *_setting_faults(plugin)]
    return list(dict.fromkeys(mistakes or found(checks)))


def _setting_faults(plugin: Plugin) -> Iterator[str]:
    for setting in plugin.offer.settings if isinstance(plugin.offer, Sport | Mechanism) else ():
        if type(setting.default) is int and setting.step < 1:
            yield (
                f"the setting {quoted(setting.name)} has a step of {setting.step:g}, but takes "
                f"only whole numbers; write its default as {setting.default:.1f}"
            )


def remarks(plugin: Plugin) -> list[str]:
    """What is no fault, but may not be what its author meant."""
    if plugin.source.built_in:  # Other packages call their methods.
        return []
    linter = PluginLinter(plugin.offer)
    spare = ", ".join(f"{name}()" for name in linter.left_to_defaults())
    hint = f"; Jackhigh would call {spare}" if spare else ""
    return [f"nothing calls {name}(){hint}" for name in linter.uncalled()]


def report(source: str | Path) -> dict[tuple[str, str], list[str]]:
    """The faults by kind and name, for a `.py` file or the name of an installed entry point."""
    return {key: findings.faults for key, findings in examined(source).items()}


def examined(source: str | Path) -> dict[tuple[str, str], Findings]:
    path = Path(source)
    if path.is_file():
        try:
            registry = Registry([path])
        except JackhighError as error:
            return {("file", path.name): Findings([describe(error.__cause__ or error)], [])}
        plugins = [p for p in registry.plugins if p.source.origin == str(path.resolve())]
    elif path.suffix or len(path.parts) > 1:
        raise JackhighError(f"there is no file {str(path)!a}")
    else:
        registry = Registry()
        broken = {module.name: reason for module, reason in registry.broken}
        name = pick(source, [*(p.source.name for p in registry.plugins), *broken], "plugin")
        if name in broken:
            return {("module", name): Findings([broken[name]], [])}
        plugins = [p for p in registry.plugins if p.source.name == name]
    return {(p.kind, p.name): Findings(faults(registry, p), remarks(p)) for p in plugins}


def assert_conforms(source: str | Path) -> None:
    """For a test suite: raise `AssertionError` with every fault in `report(source)`."""
    lines = [
        f"{kind} '{name}': {fault}"
        for (kind, name), listed in report(source).items()
        for fault in listed
    ]
    if lines:
        raise AssertionError("\n".join(lines))
