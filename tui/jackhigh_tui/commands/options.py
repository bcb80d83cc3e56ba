"""The options that commands share, and what is made of them."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer

from jackhigh import (
    Game,
    JackhighError,
    Point,
    Record,
    Registry,
    State,
    Values,
    position,
    read_record,
)
from jackhigh.errors import fold, pick, quoted, within
from jackhigh.folders import games_folder
from jackhigh.messages import joined, msg
from jackhigh.settings import number
from jackhigh.typed_files import read_toml
from jackhigh_play.saving.library import is_record
from jackhigh_play.setup.unofficial import unofficial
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


def sport_argument(help: str) -> Any:
    """A SPORT that the shell can complete."""
    return typer.Argument(metavar="SPORT", help=help, autocompletion=lambda: [*Registry().sports])


def load(plugins: Iterable[Path] | None) -> Registry:
    """The registry, with a warning on stderr for each plugin that is left out."""
    registry = Registry(plugins or ())
    for warning in registry.warnings:
        warn(warning)
    return registry


def need_a_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise JackhighError(
            msg("playing needs a terminal; 'jackhigh --help' lists what works without")
        )


def located(path: Path) -> Path:
    """The file, or else the saved game of that name."""
    saved = games_folder() / path
    return saved if is_record(path) and not path.exists() and saved.is_file() else path


def open_record(path: Path) -> Record:
    record = read_record(located(path))
    if record.notice:
        warn(joined(": ", (str(path), record.notice)))
    return record


def open_position(path: Path, registry: Registry, settings: dict[str, str]) -> tuple[Game, State]:
    return position_in(path, typed_position(path), registry, settings)


def typed_position(path: Path) -> Values:
    """A position file's fields. It may be a pipe, which can be read only once."""
    if is_record(path):
        raise JackhighError(
            msg(
                "{file} is a record; 'jackhigh replay RECORD --position N' prints a position "
                "from it",
                file=str(path),
            )
        )
    with within(path):
        return read_toml(path)


def position_in(
    path: Path, fields: Values, registry: Registry, settings: dict[str, str]
) -> tuple[Game, State]:
    """The game and state in a file's fields. An error names the file, or else --set."""
    try:
        with within(path):
            game, state = position(fields, registry, settings)
    except JackhighError as error:
        if not settings:
            raise
        with within(path):
            position(fields, registry)  # Raises if the file is at fault by itself.
        cause = error.__cause__  # Without the file's name, or the key of its table of settings.
        if cause and str(cause).startswith("settings:"):
            cause = cause.__cause__
        with within("--set"):
            raise cause if isinstance(cause, JackhighError) else error from None
    return noted(registry, game, state), state


def noted(registry: Registry, game: Game, state: State | None = None) -> Game:
    """The same game, after a note on stderr for each thing in it that is outside the rules."""
    for note in unofficial(registry, game, state).values():
        warn(note, "note")
    return game


def games(registry: Registry, sport: str | None, settings: dict[str, str]) -> list[Game]:
    """The named sport, or every sport that takes these settings."""
    if sport:
        return [noted(registry, registry.game(sport, settings))]
    known: dict[str, dict[str, str]] = {}
    for name in registry.sports:
        with suppress(JackhighError):  # A format of another sport.
            offered = registry.settings(name, settings)
            names = known[name] = {fold(s.name): s.name for s in offered.declared}
            names |= {fold(key): key for key in settings if fold(offered.name_of(key)) in names}
    if known:
        for key in settings:
            pick(key, (name for names in known.values() for name in names.values()), "setting")
    suited = [name for name in known if all(fold(key) in known[name] for key in settings)]
    found, refusals = [], {}
    for name in suited or registry.sports:
        try:
            found.append(noted(registry, registry.game(name, settings)))
        except JackhighError as error:
            refusals[name] = str(error)
    if not found:
        raise JackhighError(next(iter(refusals.values()), "no sport is installed"))
    for name, reason in refusals.items():
        warn(f"sport '{name}' is left out: {reason}")
    return found


def pairs(given: Iterable[str] | None, option: str = "--set") -> dict[str, str]:
    """KEY=VALUE arguments. The last value for a key wins."""
    found = {}
    for pair in given or ():
        key, equals, value = pair.partition("=")
        if not equals or not key.strip():
            raise JackhighError(
                msg("{option} needs KEY=VALUE, not {given}", option=option, given=quoted(pair))
            )
        found[fold(key)] = key.strip(), value.strip()
    return dict(found.values())


def point(text: str, option: str = "--at") -> Point:
    parts = text.split(",")
    with within(option):
        if len(parts) != 2:
            raise JackhighError(
                msg("needs X,Y with points for decimals, not {given}", given=quoted(text))
            )
        return number(parts[0]), number(parts[1])
