"""The languages that Jackhigh speaks, their catalogues, and the choice of one for a reader."""

import locale
import math
import os
import re
import struct
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.util import find_spec
from pathlib import Path

OWN_PACKAGES = ("jackhigh", "jackhigh_play", "jackhigh_tui", "jackhigh_club", "jackhigh_viewer3d")
"""Those that are no plugin, and so are not found by the registry."""
NO_BREAK = "\u00a0"


class Language:
    """English, and what another language changes. A reader's is made by `language_of`."""

    code, name = "en", "English"
    plural_forms = "nplurals=2; plural=(n != 1);"
    """For the header of a new catalogue."""

    def __init__(self, catalogues: Iterable[GNUTranslations] = ()) -> None:
        self._catalogue = NullTranslations()
        for each in (*catalogues, _Missing()):
            self._catalogue.add_fallback(each)

    def find(self, context: str, template: str, plural: str = "", n: float = 1) -> str:
        """The first catalogue's translation that has one, or else ""."""
        catalogue = self._catalogue
        if plural:
            return catalogue.ngettext(template, plural, int(abs(n)) if math.isfinite(n) else 0)
        return catalogue.pgettext(context, template) if context else catalogue.gettext(template)

    def is_one(self, n: float) -> bool:
        """Whether a count takes the singular."""
        return n == 1

    def number(self, english: str) -> str:
        """A number, given as English writes it."""
        return english

    def punctuated(self, words: str) -> str:
        """Some words of a template or a layout, with this language's spacing."""
        return words

    def linked(self, words: str, value: str) -> tuple[str, str]:
        """A template's words and the value that follows them, which may change each other."""
        return words, value


class French(Language):
    code, name = "fr", "Français"
    plural_forms = "nplurals=2; plural=(n > 1);"
    _ELIDED = {"le": "l'", "la": "l'", "de": "d'", "que": "qu'", "du": "de l'", "au": "à l'"}  # noqa: RUF012
    _MERGED = {"de le": "du", "de les": "des", "à le": "au", "à les": "aux"}  # noqa: RUF012

    def is_one(self, n: float) -> bool:
        return abs(n) < 2

    def number(self, english: str) -> str:
        return english.translate(str.maketrans({".": ",", ",": NO_BREAK, "%": f"{NO_BREAK}%"}))

    def punctuated(self, words: str) -> str:
        return re.sub(r" (?=[:;!?»%])|(?<=«) |(?<!\s)(?=[:;] )", NO_BREAK, words)

    def linked(self, words: str, value: str) -> tuple[str, str]:
        if not (last := re.search(r"(?<![\w-])(\w+) $", words)):
            return words, value
        word, (article, _, rest) = last[1].lower(), value.partition(" ")
        if merged := self._MERGED.get(f"{word} {article}"):
            word, value = f"{merged} ", rest
        elif word in self._ELIDED and re.match("[aàâeéèêiîoôœu].", value.lower()):
            word = self._ELIDED[word]
        else:
            return words, value
        return words[: last.start()] + (word.capitalize() if last[1].istitle() else word), value


LANGUAGES: dict[str, type[Language]] = {each.code: each for each in (Language, French)}
ENGLISH = Language.code


class _Missing(NullTranslations):
    def gettext(self, *_: object) -> str:
        return ""

    ngettext = pgettext = gettext  # type: ignore[assignment]


def best_language(codes: Iterable[str]) -> str:
    """The first of a reader's languages that Jackhigh speaks, or else English.

    A code may be a browser's, as in "fr-CA" and "fr;q=0.9", or a system's, as in "fr_FR.UTF-8".
    """
    bare = (re.split(r"[^a-z]", code.strip().lower(), maxsplit=1)[0] for code in codes)
    return next((code for code in bare if code in LANGUAGES), ENGLISH)


def system_language() -> str:
    """By gettext's variables, in its order. Windows seldom sets them, and is asked."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if codes := os.environ.get(name):
            return best_language(codes.split(":"))
    if sys.platform == "win32":
        from ctypes import windll

        shown = windll.kernel32.GetUserDefaultUILanguage()
        return best_language([locale.windows_locale.get(shown, "")])
    return ENGLISH


def catalogue_file(module: Path, code: str) -> Path:
    """The compiled catalogue of a package, given its `__init__.py`, or of a single file."""
    if module.name == "__init__.py":
        return module.parent / "locale" / f"{code}.mo"
    return module.with_suffix(f".{code}.mo")


_plugins: tuple[Path, ...] = ()


def add_catalogues(*modules: Path) -> None:
    """Use whatever catalogues these plugins have, after those that are already in use."""
    global _plugins
    _plugins = tuple(dict.fromkeys((*_plugins, *modules)))


def plugins_in_use() -> tuple[Path, ...]:
    """For another process's `add_catalogues`."""
    return _plugins


def language_of(code: str) -> Language:
    """One of `LANGUAGES`, with every catalogue in use."""
    return load_language(code, () if code == ENGLISH else _plugins)


@cache
def load_language(code: str, plugins: tuple[Path, ...]) -> Language:
    """With Jackhigh's own catalogues, and then these plugins'."""
    specs = filter(None, map(find_spec, () if code == ENGLISH else OWN_PACKAGES))
    catalogues = []
    for module in (*(Path(spec.origin) for spec in specs if spec.origin), *plugins):
        # A plugin with no catalogue, or a damaged one, is read in English.
        with suppress(OSError, ValueError, LookupError, struct.error):  # noqa: SIM117
            with catalogue_file(module, code).open("rb") as file:
                catalogues.append(GNUTranslations(file))
    return LANGUAGES[code](catalogues)
