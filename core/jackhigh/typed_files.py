"""TOML as people type it."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jackhigh.errors import JackhighError, plain, quoted, within
from jackhigh.messages import joined, msg
from jackhigh.settings import by_name
from jackhigh.values import Values

MAX_BYTES = 256 * 1024
MAX_DEPTH = 32
TOO_LARGE = msg("holds a number that is too large")
TOO_DEEP = msg("is nested more than {depth} deep", depth=MAX_DEPTH)
DECIMAL_COMMA = msg("write decimals with a point, not a comma")
# TOML knows true and false in lower case only.
SWITCH = r"(?im)^([ \t]*[\w-]+[ \t]*=[ \t]*)(true|false)\b"
STRING = (
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:\\.|[^"\\\n])*"?'
    r"|'[^'\n]*'?"
)
"""TOML's four kinds of string. One that is never closed matches too, which keeps a scan linear."""


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise JackhighError(msg("cannot be read: {reason}", reason=str(error.strerror))) from error
    if len(data) > limit:
        raise JackhighError(msg("is over the limit of {size:,.0f} KiB", size=limit // 1024))
    return data


def read_toml(path: Path) -> dict[str, Any]:
    # Comments go first, so that nothing in one matters, not even its encoding.
    data = re.sub(rf"(?s)({STRING})|#[^\r\n]*".encode(), rb"\1", read_bytes(path, MAX_BYTES))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise JackhighError(msg("is not UTF-8 text; save it as UTF-8")) from error
    # The parser takes minutes over a key with thousands of dots.
    if re.search(rf"(\.[ \t]*[\w-][^.,=\n]*){{{MAX_DEPTH}}}", re.sub(f"(?s){STRING}", "s", text)):
        raise JackhighError(TOO_DEEP)
    # French keyboards and web pages give spaces that only look like TOML's.
    text = re.sub(f"(?s)({STRING})|[\xa0\u202f]", lambda found: found[1] or " ", text)
    text = re.sub(SWITCH, lambda found: found[1] + found[2].lower(), text)
    try:
        fields = tomllib.loads(text)
    except RecursionError as error:
        raise JackhighError(TOO_DEEP) from error
    except tomllib.TOMLDecodeError as error:
        raise JackhighError(_not_toml(text, str(error))) from error
    except ValueError as error:
        raise JackhighError(TOO_LARGE) from error
    for key, value in fields.items():
        with within(key[:40]):
            _check_size(value, MAX_DEPTH)
    return fields


def _check_size(value: object, depth: int) -> None:
    """Refuse what is too big even to quote in a message."""
    if depth == 0:
        raise JackhighError(TOO_DEEP)
    if isinstance(value, int) and value.bit_length() > 64:
        raise JackhighError(TOO_LARGE)
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _check_size(item, depth - 1)


def _not_toml(text: str, message: str) -> str:
    """It quotes the line that the parser stopped at, since its message names no field."""
    found = re.search(r"at line (\d+), column \d+\)$", message)
    line = (text if found else text.rstrip()).split("\n")[int(found[1]) - 1 if found else -1]
    hint = ""
    if re.search(r"=\s*[-+]?\d+,\d", line):
        hint = DECIMAL_COMMA
    elif re.search(r"=\s*[^\W\d]|[\u2018-\u201e]", line):
        hint = msg('put words in straight quotes, "like this"')
    reason, line = plain(message[:200]), quoted(line.strip())
    fault = msg("is not valid TOML: {reason} in {line}", reason=reason, line=line)
    return joined("; ", (fault, hint))


def table(given: object, keys: Iterable[str] | None = None) -> dict[str, Any]:
    """A table, under its proper keys if those are known."""
    if not isinstance(given, dict):
        raise JackhighError(msg("must be a table, not {given}", given=quoted(given)))
    return given if keys is None else by_name(given, keys, msg("key"))


def require(given: Values, *keys: str) -> None:
    for key in keys:
        if key not in given:
            raise JackhighError(msg("'{key}' is missing", key=key))


def paragraphs(text: str) -> tuple[str, ...]:
    """A blank line begins a new one."""
    parts = (" ".join(part.split()) for part in re.split(r"\n[ \t\r]*\n", text))
    return tuple(filter(None, parts))
