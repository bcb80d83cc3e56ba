"""Finding plugins and loading each on its own, so that a broken one harms no other."""

import re
import sys
import types
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, TypeAlias, get_args

import pluggy

from jackhigh.contracts.game import Scorer, Sport
from jackhigh.contracts.mechanism import Mechanism
from jackhigh.errors import DROP_IN, JackhighError, blame, fold, plain, quoted, within
from jackhigh.guards import described
from jackhigh.languages import add_catalogues
from jackhigh.opponent import Opponent
from jackhigh.registry import hooks
from jackhigh.settings import Basis, Constant, Group, Setting
from jackhigh.shots import Shot
from jackhigh.sport import Format
from jackhigh.typed_files import read_bytes
from jackhigh.values import PERSON, SKILLS

Offer: TypeAlias = Sport | Mechanism | Scorer | Opponent

MAX_BYTES = 16 * 1024 * 1024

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

    @property
    def built_in(self) -> bool:
        return self.origin == "jackhigh"


@dataclass(frozen=True)
class Plugin:
    name: str
    kind: str
    source: Source
    offer: Offer


def installed() -> list[Source]:
    """Entry points, the built-ins first so that they keep their names."""
    found = [
        Source(point.name, point.dist.name, point.dist.version, point.load)
        for point in entry_points(group="jackhigh")
        if point.dist
    ]
    return sorted(found, key=lambda source: (not source.built_in, source.name))


def from_file(path: Path) -> Source:
    return Source(path.stem, str(path), "file", partial(_run, path))


def _run(path: Path) -> types.ModuleType:
    # Compiled afresh: cached bytecode can miss an edit made within the same second.
    module = types.ModuleType(DROP_IN + path.stem)
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    exec(compile(read_bytes(path, MAX_BYTES), path, "exec"), module.__dict__)
    return module


def offers(source: Source) -> list[Offer]:
    """Everything that a module registers. Any fault in it raises `JackhighError`."""
    # A stray print must not spoil a command's output.
    with redirect_stdout(sys.stderr):
        found = _register(source)
        for offer in found:
            _check(offer)
    return found


def _register(source: Source) -> list[Offer]:
    manager = pluggy.PluginManager("jackhigh")
    manager.add_hookspecs(hooks)
    with blame("loading it"):
        module = source.load()
    if file := top_file(module):
        add_catalogues(Path(file))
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
        raise JackhighError("it registers nothing; does a hook lack @hookimpl, or its return?")
    return found


def top_file(module: object) -> str | None:
    """Of the package that a plugin is in, or else of the plugin itself."""
    top = getattr(module, "__package__", None) or ""
    return getattr(sys.modules.get(top.partition(".")[0], module), "__file__", None)


def _call(manager: pluggy.PluginManager, hook: str) -> Iterator[Offer]:
    with blame(hook):
        for result in getattr(manager.hook, hook)():
            yield from _all_of(BASES[hook], result, f"what {hook} returns")


def _all_of(base: type, given: object, what: str) -> list[Any]:
    listed = list(given) if isinstance(given, Iterable) else None
    strays = [given] if listed is None else [item for item in listed if not isinstance(item, base)]
    for stray in strays:
        raise JackhighError(
            f"{what} must be a list or tuple of {base.__name__} instances{_remedy(base, stray)}"
        )
    return listed or []


def _remedy(base: type, stray: object) -> str:
    if isinstance(stray, type):
        return f"; write {stray.__name__}(), since {stray.__name__} alone is the class"
    if isinstance(stray, base):
        return "; put it in square brackets"
    for hook, suited in BASES.items():
        if isinstance(stray, suited):
            return f"; {described(stray)} belongs in {hook}"
    return f", and {described(stray)} is not one"


def _check(offer: Offer) -> None:
    with blame(type(offer).__name__):
        if not isinstance(getattr(offer, "name", None), str):
            raise JackhighError(f'{type(offer).__name__} has no name; give it name = "..."')
        if isinstance(offer, Mechanism) and not hasattr(offer, "kind"):
            raise JackhighError(f"'{offer.name}' has no kind; subclass one, such as Restitution")
        check_name(kind_of(offer), offer.name)
        if not isinstance(offer.summary, str):
            raise JackhighError(f"the summary of '{offer.name}' must be text")
        if isinstance(offer, Sport | Mechanism):
            _all_of(Constant, offer.constants, f"the constants of '{offer.name}'")
            for setting in _all_of(Setting, offer.settings, f"the settings of '{offer.name}'"):
                with within(f"a setting of '{offer.name}'"):
                    _check_setting(setting)
                    slots = offer.slots if isinstance(offer, Sport) else [offer.kind]
                    if fold(setting.name) in map(fold, ("format", "scorer", *slots)):
                        raise JackhighError(f"the name {quoted(setting.name)} is Jackhigh's own")
        if isinstance(offer, Sport):
            _check_sport(offer)


def check_name(kind: str, name: str) -> None:
    for word in (name, kind):
        if not re.fullmatch(r"[a-z][a-z0-9_-]*", word):
            raise JackhighError(
                f"the name {quoted(word)} must be a lower-case letter, "
                "then letters, digits, - and _"
            )
    if kind == "opponent" and name in (PERSON, *SKILLS):
        raise JackhighError(f"the opponent name '{name}' already means a skill or a person")


def _check_setting(setting: Setting) -> None:
    for sound, fault in (
        (all(isinstance(word, str) for word in setting.choices), "its choices must be text"),
        (setting.step > 0, "its step must be above 0"),
        (setting.group in get_args(Group), f"its group must be one of {get_args(Group)}"),
        (setting.basis in (None, *get_args(Basis)), f"its basis must be one of {get_args(Basis)}"),
    ):
        if not sound:
            raise JackhighError(f"{plain(setting.name)}: {fault}")
    setting.parse(setting.default)


def _check_sport(sport: Sport) -> None:
    for needed in ("title", "formats", "shots", "scorer", "rules"):
        if not getattr(sport, needed, None):
            raise JackhighError(f"sport '{sport.name}' declares no {needed}")
    _all_of(Format, sport.formats, f"the formats of '{sport.name}'")
    _all_of(Shot, sport.shots, f"the shots of '{sport.name}'")


def kind_of(offer: Offer) -> str:
    if isinstance(offer, Mechanism):
        return offer.kind
    if isinstance(offer, Sport):
        return "sport"
    return "scorer" if isinstance(offer, Scorer) else "opponent"
