"""The languages that Jackhigh speaks, and the choice of one for a reader."""

import re
from collections.abc import Iterable
from functools import cache
from gettext import NullTranslations

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "fr": "Français"}
"""Each one's code, and its name for itself."""


def best_language(codes: Iterable[str]) -> str:
    """The first of a reader's languages that Jackhigh speaks, or else English.

    A code may be a browser's, as in "fr-CA" and "fr;q=0.9", or a system's, as in "fr_FR.UTF-8".
    """
    bare = (re.split(r"[^a-z]", code.strip().lower(), maxsplit=1)[0] for code in codes)
    return next((code for code in bare if code in LANGUAGES), ENGLISH)


@cache
def catalogue(language: str) -> NullTranslations:
    """Every translation into one of `LANGUAGES`."""
    return NullTranslations()
