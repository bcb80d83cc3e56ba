"""A made-up language with no plain letters, in which any text that is no message stands out."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from string import ascii_lowercase, ascii_uppercase
from unittest.mock import patch

from jackhigh.languages import ENGLISH, language_of

LETTERS = str.maketrans(
    ascii_lowercase + ascii_uppercase, "áƀçðéƒĝĥíĵķļɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
)


def _accented(context: str, template: str, plural: str = "", n: float = 1) -> str:
    english = plural if plural and n != 1 else template
    return re.sub(r"(\{.*?\})|[^{]+", lambda m: m[1] or m[0].translate(LETTERS), english)


@contextmanager
def pseudo_language() -> Iterator[None]:
    """Inside, a reader of English has every letter of every template with an accent."""
    with patch.object(language_of(ENGLISH), "find", _accented):
        yield


def escaped(text: str) -> list[str]:
    """The words of rendered text that came from no template."""
    return re.findall(r"[A-Za-z]+", text)
