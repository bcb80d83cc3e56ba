"""Finding plugins and loading each on its own, so that a broken one harms no other."""

import re
import sys
import types
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import TypeAlias

import pluggy

from jackhigh import hooks
from jackhigh.errors import JackhighError, blame, plain
from jackhigh.mechanism import Mechanism
from jackhigh.opponent import Opponent
from jackhigh.scorer import Scorer
from jackhigh.settings import Setting
from jackhigh.sport import Sport

Offer: TypeAlias = Sport | Mechanism | Scorer | Opponent

BASES: dict[str, type] = {
    "jackhigh_sports": Sport,
    "jackhigh_mechanisms": Mechanism,
    "jackhigh_scorers": Scorer,
    "jackhigh_opponents": Opponent,
}


@dataclass(frozen=True)
class Source:
    """A module that may hold plugins."""

    name: str
    origin: str
    """The distribution that installed it, or its file."""
    version: str
    load: Callable[[], object]


def installed() -> list[Source]:
    """Entry points, the built-ins first so that they keep their names."""
    found = [
        Source(point.name, point.dist.name, point.dist.version, point.load)
        for point in entry_points(group="jackhigh")
        if point.dist
    ]
    return sorted(found, key=lambda source: (source.origin != "jackhigh", source.name))


def from_file(path: Path) -> Source:
    return Source(path.stem, str(path), "file", partial(_run, path))


def _run(path: Path) -> types.ModuleType:
    # Compiled afresh: cached bytecode can miss an edit made within the same second.
    module = types.ModuleType(f"jackhigh_dropin_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    exec(compile(path.read_bytes(), path, "exec"), module.__dict__)
    return module


def offers(source: Source) -> list[Offer]:
    """Everything that a module registers. Any fault in it raises `JackhighError`."""
    manager = pluggy.PluginManager("jackhigh")
    manager.add_hookspecs(hooks)
    with blame("loading it"):
        module = source.load()
    try:
        manager.register(module, source.name)
        manager.check_pending()
    except pluggy.PluginValidationError as error:
        raise JackhighError(
            f"{plain(str(error).splitlines()[0])}: the hooks take no arguments, "
            f"and are {', '.join(BASES)}"
        ) from error
    found = [offer for hook in BASES for offer in _call(manager, hook)]
    if not found:
        raise JackhighError("it registers nothing; is @jackhigh.hookimpl missing?")
    return found


def _call(manager: pluggy.PluginManager, hook: str) -> Iterator[Offer]:
    with blame(hook):
        results = [offer for result in getattr(manager.hook, hook)() for offer in result]
    for offer in results:
        if not isinstance(offer, BASES[hook]):
            raise JackhighError(f"{hook} must return instances of {BASES[hook].__name__}")
    for offer in results:
        with blame(type(offer).__name__):
            _check_declarations(offer)
        yield offer


def _check_declarations(offer: Offer) -> None:
    for word in (offer.name, kind_of(offer)):
        if not re.fullmatch(r"[a-z][a-z0-9_-]*", word):
            raise JackhighError(f"the name {word!a} must be lower-case letters, digits, - and _")
    if isinstance(offer, Sport):
        for needed in ("title", "formats", "shots", "scorer", "rules"):
            if not getattr(offer, needed, None):
                raise JackhighError(f"sport '{offer.name}' declares no {needed}")
    if isinstance(offer, Sport | Mechanism):
        for setting in offer.settings:
            if not isinstance(setting, Setting):
                raise JackhighError(f"the settings of '{offer.name}' must be Setting objects")
            setting.parse(setting.default)


def kind_of(offer: Offer) -> str:
    if isinstance(offer, Mechanism):
        return offer.kind
    if isinstance(offer, Sport):
        return "sport"
    return "scorer" if isinstance(offer, Scorer) else "opponent"
