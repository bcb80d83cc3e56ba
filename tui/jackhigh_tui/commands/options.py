"""The options that commands share, and what is made of them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from jackhigh import SKILLS, JackhighError, Point, Registry, Skill
from jackhigh.errors import fold, pick, quoted, within
from jackhigh.settings import number
from jackhigh_tui.commands.output import warn

Json: TypeAlias = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Sets: TypeAlias = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a setting. Repeatable."),
]
Plugins: TypeAlias = Annotated[
    list[Path] | None,
    typer.Option("--plugin", metavar="FILE", help="Load a plugin file. Repeatable."),
]
Controls: TypeAlias = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="KEY=VALUE", help="Set a control, or fix a solved value."),
]
Seed: TypeAlias = Annotated[
    int, typer.Option(metavar="N", min=0, help="The same seed gives the same result.")
]
Position: TypeAlias = Annotated[Path, typer.Argument(metavar="POSITION", help="A position file.")]


def load(plugins: Iterable[Path] | None) -> Registry:
    """The registry, with a warning on stderr for each plugin that is left out."""
    registry = Registry(plugins or ())
    for warning in registry.warnings:
        warn(warning)
    return registry


def pairs(given: Iterable[str] | None, option: str = "--set") -> dict[str, str]:
    """KEY=VALUE arguments. The last value for a key wins."""
    found = {}
    for pair in given or ():
        key, equals, value = pair.partition("=")
        if not equals or not key.strip():
            raise JackhighError(f"{option} needs KEY=VALUE, not {quoted(pair)}")
        found[fold(key)] = key.strip(), value.strip()
    return dict(found.values())


def point(text: str, option: str = "--at") -> Point:
    parts = text.split(",")
    with within(option):
        if len(parts) != 2:
            raise JackhighError(f"needs X,Y with points for decimals, not {quoted(text)}")
        return number(parts[0]), number(parts[1])


def level(text: str) -> Skill:
    return pick(text, SKILLS, "skill")
