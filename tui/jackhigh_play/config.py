"""The player's own `config.toml`."""

import codecs
import tomllib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from jackhigh.errors import JackhighError, Name, fold, pick, plain, quoted, within
from jackhigh.folders import config_folder
from jackhigh.languages import LANGUAGES, system_language
from jackhigh.levels import level_of, parse_ability
from jackhigh.messages import YOU, msg
from jackhigh.typed_files import read_toml, table
from jackhigh.units import UNITS, Units
from jackhigh.values import Frozen
from jackhigh_play.writing import write_whole

Release: TypeAlias = Literal["timed", "auto", "exact"]
RELEASES: tuple[Release, ...] = ("timed", "auto", "exact")
ANIMATIONS = ("real", "slow", "normal", "fast", "instant")
DELIVERIES = ("assisted", "manual")
SYSTEM = "system"
"""As a language, whichever the system asks for."""
MAX_NAME = 24


@dataclass(frozen=True)
class Config:
    name: str = YOU
    level: float = level_of("county")
    """Of the hand that an automatic release has. The file calls it `skill`, and may give a word."""
    delivery: str = "assisted"
    animation: str = "normal"
    theme: str = "jackhigh"
    keys: Mapping[str, str] = field(default_factory=Frozen)
    release: Release = "timed"
    units: Units = "metric"
    language: str = SYSTEM


def config_path() -> Path:
    return config_folder() / "config.toml"


def read_config(themes: Iterable[str], read_keys: Callable[[object], Mapping[str, str]]) -> Config:
    """The config, or the defaults if there is none. The app knows the themes and keys."""
    path = config_path()
    if not path.exists():
        return Config()
    choices = {
        "release": RELEASES,
        "delivery": DELIVERIES,
        "animation": ANIMATIONS,
        "theme": themes,
        "units": UNITS,
        "language": (SYSTEM, *LANGUAGES),
    }
    with within(path):
        given = table(read_toml(path), ("name", "skill", *choices, "keys"))
        for key, value in given.items():
            with within(key):
                if key == "name":
                    given[key] = player_name(value)
                elif key == "skill":
                    given[key] = parse_ability(value)
                elif key == "keys":
                    given[key] = read_keys(value)
                else:
                    given[key] = pick(value, choices[key], key)
    if "skill" in given:
        given["level"] = level_of(given.pop("skill"))
    return Config(**given)


def read_units() -> Units:
    return _read_choice("units", UNITS, Config.units)


def read_language() -> str:
    return language_meant(_read_choice("language", LANGUAGES, SYSTEM))


def language_meant(setting: str) -> str:
    """The code that a value of `language` stands for."""
    return system_language() if setting == SYSTEM else setting


def _read_choice(key: str, choices: Iterable[Name], otherwise: Name) -> Name:
    """For a command, which has no need of the rest of the file and is not stopped by its faults."""
    with suppress(JackhighError):
        given = {fold(key): value for key, value in read_toml(config_path()).items()}
        return pick(given.get(key), choices, key)
    return otherwise


def write_setting(key: str, value: str) -> None:
    """Change one key, and keep the rest as typed. After any trouble, the file is as it was."""
    path = config_path()
    try:
        try:
            data = path.read_bytes()
        except FileNotFoundError:
            data = b""
            path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, _with_setting(data, key, value))
    except (OSError, ValueError, RecursionError) as error:
        text = msg(
            "{file} could not be changed, so this lasts only until you quit: {reason}",
            file=plain(str(path)),
            reason=plain(str(getattr(error, "strerror", error))[:120]),
        )
        raise JackhighError(text) from error


def _with_setting(data: bytes, key: str, value: str) -> bytes:
    import tomlkit  # The menu is spared it.

    # A comment may be in any encoding.
    text = data.decode("utf-8-sig", "surrogateescape")
    lines = text.replace("\r\n", "\n")
    document = tomlkit.parse(lines and lines.removesuffix("\n") + "\n")
    document[next((typed for typed in document if fold(typed) == key), key)] = value
    changed = document.as_string().replace("\n", "\r\n" if "\r\n" in text else "\n")
    tomllib.loads(changed)  # What the next start could not read must not be written.
    mark = codecs.BOM_UTF8 * data.startswith(codecs.BOM_UTF8)
    return mark + changed.encode(errors="surrogateescape")


def player_name(given: object) -> str:
    if not isinstance(given, str) or not 0 < len(given.strip()) <= MAX_NAME:
        raise JackhighError(
            msg(
                "must be text of 1 to {most} characters, not {given}",
                most=MAX_NAME,
                given=quoted(given),
            )
        )
    return plain(given.strip())
