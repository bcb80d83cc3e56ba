"""The errors that reach a user, and the name matching that most of them come from."""

import re
import traceback
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import FrozenInstanceError
from difflib import get_close_matches
from functools import lru_cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import TypeVar

from jackhigh.messages import joined, msg

Name = TypeVar("Name", bound=str)

# Unseen, but part of ordinary names in some scripts, and of emoji.
JOINERS = "\u200c\u200d"
SPACES = "\u00a0\u202f"
"""No-break spaces, which French has before some punctuation."""
DROP_IN = "jackhigh_dropin_"
"""How the module name of a plugin file begins."""
CULPRIT = "jackhigh_culprit"
"""The attribute of a crash that holds the name and module of the first plugin that it left."""


class JackhighError(Exception):
    """Bad input. The message is short, names the cause and is fit to show."""

    @property
    def message(self) -> str:
        """As it was raised, so that a `Message` can still be translated."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)


class IllegalChoice(JackhighError):
    """A shot that the rules or the hand do not allow in this state."""


class InvalidValue(JackhighError):
    """A bad value, whose message does not yet say which plugin it came from."""


class PluginError(JackhighError):
    """The fault of the plugin that it names, and not of whoever called that plugin."""


def plain(text: str) -> str:
    """Spell out control characters, so that users' text cannot drive a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in JOINERS + SPACES else ascii(c)[1:-1] for c in text)


def quoted(value: object) -> str:
    """A user's value, short and safe enough for a message."""
    text = str(value)
    return f"'{plain(text[:40])}{'…' if len(text) > 40 else ''}'"


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """A name without its case, accents or choice of word separator."""
    letters = unicodedata.normalize("NFKD", name.strip().casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return bare.replace("_", "-").replace(" ", "-")


def pick(given: object, names: Iterable[Name], what: str) -> Name:
    """The name that the user meant, or an error that offers the right ones.

    `what` is a message, or the name of the key that was given a wrong value.
    """
    known = {fold(name): name for name in names}
    key = fold(str(given))
    if key in known:
        return known[key]
    close = get_close_matches(key[:80], known, n=1)
    sentences = [msg("unknown {what} {given}.", what=what, given=quoted(given))]
    if close:
        sentences.append(msg("Did you mean '{name}'?", name=known[close[0]]))
    listed = ", ".join(known.values())
    sentences.append(
        msg("Choose from: {names}.", names=listed) if known else msg("There are none.")
    )
    raise JackhighError(joined(" ", sentences))


@contextmanager
def within(place: object) -> Iterator[None]:
    """Put a file or a field in front of any error raised inside."""
    try:
        yield
    except JackhighError as error:
        where = plain(place if isinstance(place, str) else str(place))
        raise type(error)(joined(": ", (where, error.message))) from error


@contextmanager
def blame(plugin: str) -> Iterator[None]:
    """Turn a crash in a plugin's code, or a bad value, into an error that names the plugin."""
    try:
        yield
    except InvalidValue as invalid:
        raise JackhighError(plain(f"{plugin}: {invalid}{line_at_fault(invalid)}")) from invalid
    except JackhighError:
        raise
    except (Exception, SystemExit) as error:
        crash = f"{crash_text(error)}{line_at_fault(error)}"
        culprit, module = vars(error).get(CULPRIT, ("", ""))
        if re.match(_outside_modules(), module):
            raise PluginError(plain(f"{culprit} raised {crash}")) from error
        raise JackhighError(plain(f"{plugin} raised {crash}")) from error


def crash_text(error: BaseException) -> str:
    hint = "; make a changed copy with dataclasses.replace"
    return f"{type(error).__name__}: {error}{hint * isinstance(error, FrozenInstanceError)}"


def line_at_fault(error: BaseException, modules: str = "") -> str:
    """The last line that an error came through in a module whose name matches, to end a message.

    By default those are the modules of other people's plugins.
    """
    modules = modules or _outside_modules()
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if re.match(modules, frame.f_globals.get("__name__", "")):
            code = frame.f_code
            return f" (in {code.co_name}, {Path(code.co_filename).name} line {line})"
    return ""


def _outside_modules() -> str:
    points = (p for p in entry_points(group="jackhigh") if p.dist and p.dist.name != "jackhigh")
    return "|".join([DROP_IN, *(rf"{p.module.partition('.')[0]}(\.|$)" for p in points)])
