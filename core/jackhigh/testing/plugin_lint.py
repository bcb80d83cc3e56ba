"""Mistakes in a plugin's classes that Python lets pass, such as a misspelt optional method."""

import inspect
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher, get_close_matches
from pathlib import Path
from typing import Any

from jackhigh.guards import described

ALIKE = 0.7
"""How like a method's name another must be, if it takes the same arguments."""
VERY_ALIKE = 0.8
"""And if it does not, or is no method."""
MACHINERY = ("configured", "placed", "faults", "inaccuracies", "lint_warnings")
"""Methods of a mechanism that are not its law."""


class PluginLinter:
    """A plugin's own public names, beside those of the contract that it inherits."""

    def __init__(self, plugin: object) -> None:
        self._plugin, self._package = plugin, package_of(type(plugin))
        classes = type(plugin).__mro__[::-1]
        self.own = _members(cls for cls in classes if package_of(cls) == self._package)
        self.contract = _members(cls for cls in classes if package_of(cls) != self._package)

    def faults(self) -> Iterator[str]:
        """Each name that is surely meant for the contract, and does not meet it."""
        for name, member in self.own.items():
            if name not in self.contract:
                if (meant := self._meant(name)) and not self._used(name):
                    call = "()" * inspect.isfunction(member)
                    yield f"nothing uses {name}{call}; did you mean {meant}{call}?"
            elif inspect.isfunction(self.contract[name]):
                yield from self._signature_faults(name)

    def uncalled(self) -> list[str]:
        """Its other methods that nothing in its package calls. They may be for scripts."""
        added = [n for n, m in self.own.items() if inspect.isfunction(m) and n not in self.contract]
        return [name for name in added if not self._meant(name) and not self._used(name)]

    def left_to_defaults(self) -> list[str]:
        """The methods that it could define, and does not."""
        methods = (name for name, member in self.contract.items() if inspect.isfunction(member))
        return [name for name in methods if name not in self.own and name not in MACHINERY]

    def _meant(self, name: str) -> str | None:
        """The name that this is most like, of those that the plugin leaves to their defaults."""
        member, likeness = self.own[name], {}
        for other, default in self.contract.items():
            if other in self.own or inspect.isfunction(default) != inspect.isfunction(member):
                continue
            share = SequenceMatcher(None, name.lower(), other).ratio()
            fits = inspect.isfunction(member) and _parameters(member) == _parameters(default)
            if share >= (ALIKE if fits else VERY_ALIKE) or sorted(name) == sorted(other):
                likeness[other] = share
        return max(likeness, key=likeness.__getitem__, default=None)

    def _used(self, name: str) -> bool:
        # In `bowl.deceleration` the name belongs to an argument, not to the plugin.
        methods = filter(inspect.isfunction, self.contract.values())
        arguments = {word for method in methods for word in _parameters(method)}
        owners = re.findall(rf"(\w*)\.{re.escape(name)}\b", "\n".join(sources(self._package)))
        return not arguments.issuperset(owners)

    def _signature_faults(self, name: str) -> Iterator[str]:
        wanted, usual = _parameters(self.contract[name]), _usual(name, self.contract[name])
        # A property is not asked for its value, since that could raise.
        method = own if isinstance(own := self.own[name], property) else getattr(self._plugin, name)
        if not callable(method):
            yield f"{name} must be a method, {usual}, not {described(method)}"
        elif inspect.ismethod(method):
            _, *model = inspect.signature(self.contract[name]).parameters.values()
            needed = [p for p in model if p.default is p.empty]
            named = {p.name: None for p in needed if p.kind is p.KEYWORD_ONLY}
            try:
                inspect.signature(method.__func__).bind(
                    *[None] * (1 + len(needed) - len(named)), **named
                )
            except TypeError:
                yield f"{name}() has the wrong arguments; write {usual}"
            else:
                taken = _parameters(method.__func__)
                if not named and taken != wanted and sorted(taken) == sorted(wanted):
                    yield f"{name}() has its arguments out of order; write {usual}"


def missing_method(error: BaseException) -> str:
    """What a class lacks, if the error is that Python will not make one that is still abstract."""
    if isinstance(error, TypeError) and error.__traceback__:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        for cls in filter(inspect.isabstract, {**frame.f_globals, **frame.f_locals}.values()):
            if f"abstract class {cls.__name__} " in str(error):
                return _lack(cls)
    return ""


def _lack(cls: type) -> str:
    name = min(cls.__abstractmethods__)  # type: ignore[attr-defined]
    close = get_close_matches(name, [n for n in vars(cls) if not hasattr(cls.__base__, n)], n=1)
    hint = f"; is {close[0]}() a misspelling?" if close else ""
    return f"{cls.__name__} must define {_usual(name, getattr(cls, name))}{hint}"


def _usual(name: str, method: Callable[..., object]) -> str:
    return f"{name}({', '.join(['self', *_parameters(method)])})"


def package_of(cls: type) -> str:
    return cls.__module__.partition(".")[0]


def _members(classes: Iterable[type]) -> dict[str, Any]:
    """A name that is only annotated counts too."""
    found: dict[str, Any] = {}
    for cls in classes:
        found = dict.fromkeys(inspect.get_annotations(cls)) | found | dict(vars(cls))
    return {name: member for name, member in found.items() if not name.startswith("_")}


def _parameters(method: Callable[..., object]) -> list[str]:
    return list(inspect.signature(method).parameters)[1:]


def sources(package: str) -> list[str]:
    """The text of each of its files."""
    module = sys.modules.get(package)
    folders = getattr(module, "__path__", ())
    files = [file for folder in folders for file in Path(folder).rglob("*.py")]
    files = files or [Path(getattr(module, "__file__", None) or "")]
    return [file.read_text("utf-8-sig", "replace") for file in files if file.is_file()]
