"""What a plugin declares and nothing reads, so that a player could change it to no effect.

A name is read if it is looked up while the kit plays, or if the plugin's source looks it up in
a branch that play may not have reached.
"""

import ast
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from unittest.mock import patch

from jackhigh.contracts.game import Game, Sport
from jackhigh.contracts.mechanism import Mechanism
from jackhigh.errors import JackhighError, quoted
from jackhigh.living import LAYOUT
from jackhigh.positions import bare_head
from jackhigh.registry import Registry
from jackhigh.settings import Setting, Settings
from jackhigh.testing.plugin_lint import package_of, sources
from jackhigh.values import Frozen, Values

UNPACKED = re.compile(r"\*\*[\w.]*(settings|values|controls|traits)\b")
WORDING = ("msg", "nmsg", "pmsg", "replace")
"""Calls whose text is no key."""
IMPORTED = re.compile(r"^\s*(?:from|import) ([\w.]+)", re.MULTILINE)
EVERY_LAW = re.compile(r"\bmechanisms\.(values|items)\(")


@contextmanager
def lookups() -> Iterator[set[str]]:
    """The names that code outside the core looks up among settings, laws, controls and traits."""
    names: set[str] = set()

    def watched(method: Callable[..., object]) -> Callable[..., object]:
        def look_up(mapping: Frozen, key: object, *default: object, **named: object) -> object:
            if sys._getframe(1).f_globals.get("__name__", "").partition(".")[0] != "jackhigh":
                names.add(str(key).rpartition(".")[2])
            return method(mapping, key, *default, **named)

        return look_up

    with ExitStack() as patches:
        for owner, name in ((Frozen, "__getitem__"), (Frozen, "get"), (Settings, "get")):
            patches.enter_context(patch.object(owner, name, watched(getattr(owner, name))))
        yield names


def try_traits(game: Game) -> None:
    """Make a ball with every trait, for `lookups` to see: play alone gives a ball none."""
    if traits := Frozen({trait.name: trait.default for trait in game.sport.traits}):
        with suppress(JackhighError, TypeError):  # A sport may change the dict that it is given.
            game.ball("a1", "a", bare_head(game).origin, traits)


def unread_in_sport(sport: Sport, looked_up: set[str]) -> Iterator[str]:
    source = "\n".join(sources(package_of(type(sport))))
    declared = {
        **{f"the slot '{kind}'": kind for kind in sport.slots if not EVERY_LAW.search(source)},
        **{f"the setting {quoted(s.name)}": s.name for s in _not_conditions(sport.settings)},
        **{f"the trait {quoted(trait.name)}": trait.name for trait in sport.traits},
        **{
            f"the {what} {quoted(value.name)} of '{shot.name}'": value.name
            for shot in sport.shots
            for what, values in (("control", shot.controls), ("launch value", shot.launch))
            for value in values
        },
    }
    # Only living ground has a layout to read.
    yield from _unread(sport, declared, {*looked_up, LAYOUT.name})


def unread_in_law(law: Mechanism, looked_up: set[str]) -> Iterator[str]:
    declared = {f"the setting {quoted(s.name)}": s.name for s in _not_conditions(law.settings)}
    yield from _unread(law, declared, looked_up)


def _not_conditions(settings: Iterable[Setting]) -> list[Setting]:
    """Those that no other setting follows or depends on, which would be a use."""
    used = {name for setting in settings for name in (setting.follows, *setting.when)}
    return [setting for setting in settings if setting.name not in used]


def _unread(plugin: object, declared: Mapping[str, str], looked_up: set[str]) -> Iterator[str]:
    if missing := {what: name for what, name in declared.items() if name not in looked_up}:
        patterns = [key for text in _code_of(plugin) for key in _keys_in(text)]
        for what, name in missing.items():
            if not any(re.fullmatch(pattern, name) for pattern in patterns):
                yield f"nothing reads {what}, so changing it does nothing; use it or remove it"


def _code_of(plugin: object) -> list[str]:
    """The files of its package, and of the modules that those take helpers from."""
    own = sources(package := package_of(type(plugin)))
    others = {package, "jackhigh", "numpy", *sys.stdlib_module_names}
    imported = {name for text in own for name in IMPORTED.findall(text)}
    modules = (sys.modules.get(name) for name in imported if name.partition(".")[0] not in others)
    files = (Path(getattr(module, "__file__", None) or "") for module in modules)
    return own + [file.read_text("utf-8-sig", "replace") for file in files if file.suffix == ".py"]


def _keys_in(source: str) -> Iterator[str]:
    """A pattern for each name that this code may look up."""
    nodes, named = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(variable)], ast.Call(args=[ast.Constant(str(name)), *_])):
                named[variable] = name
    unpacked = UNPACKED.search(source)
    for node in nodes:
        match node:
            case ast.Subscript(slice=key) | ast.For(iter=key) | ast.comprehension(iter=key):
                yield from _patterns(key)
            case ast.Call(ast.Attribute(attr=call) | ast.Name(call), keys) if call.islower():
                yield from (p for key in keys if call not in WORDING for p in _patterns(key))
            case ast.Attribute(ast.Name(variable), "name") if variable in named:
                yield re.escape(named[variable])
            case ast.Attribute(attr=name) | ast.arg(arg=name) if unpacked:
                yield name


def _patterns(key: ast.expr) -> Iterator[str]:
    match key:
        case ast.Constant(str(name)):
            yield re.escape(name.rpartition(".")[2])
        case ast.Tuple(items) | ast.List(items):
            yield from (pattern for item in items for pattern in _patterns(item))
        case ast.JoinedStr(parts) if any(isinstance(part, ast.Constant) for part in parts):
            yield "".join(next(_patterns(part), ".+") for part in parts)


def misnamed(registry: Registry, sport: Sport) -> Iterator[str]:
    """Each value that a sport gives to a setting that is not there, or that cannot take it."""
    presets: dict[str, Values] = {
        **{f"the defaults of '{form.name}'": form.defaults for form in sport.formats},
        **{f"the defaults of '{venue.name}'": venue.defaults for venue in sport.playing_venues},
        **{f"the settings of '{drill.name}'": drill.settings for drill in sport.practice_drills},
        "quick_game": sport.quick_game,
        "trial_settings": sport.trial_settings,
    }
    listed = registry.settings(sport.name)
    for where, values in presets.items():
        for name, value in values.items():
            names = name, listed.name_of(name)
            alike = [s for s in listed.declared if {s.name, s.name.partition(".")[2]} & {*names}]
            yield from _value_faults(where, name, [value], alike, "setting")
    own = [setting for setting in listed.declared if setting.name in ("format", "venue")]
    yield from condition_faults(sport.settings, own)


def condition_faults(settings: Iterable[Setting], earlier: Iterable[Setting] = ()) -> Iterator[str]:
    known = list(earlier)
    for setting in settings:
        for field, names in (("when", setting.when), ("follows", {setting.follows: ()})):
            for name in filter(None, names):
                where = f"`{field}` of the setting {quoted(setting.name)}"
                values = [names[name]] if isinstance(names[name], str) else names[name]
                alike = [each for each in known if each.name == name]
                yield from _value_faults(where, name, values, alike, "earlier setting")
        known.append(setting)


def _value_faults(
    where: str, name: str, values: Iterable[Any], alike: list[Setting], what: str
) -> Iterator[str]:
    """Several laws may have a setting of one name. It is enough that one takes the value."""
    if not alike:
        yield f"{where}: there is no {what} called {quoted(name)}"
    for value in values:
        refusals = []
        for setting in alike:
            try:
                setting.parse(value)
            except JackhighError as error:
                refusals.append(f"{where}: {error}")
        if len(refusals) == len(alike):
            yield from refusals[:1]
