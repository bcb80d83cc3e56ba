"""Finding what a package gives a player to read: in its source, and in what it declares."""

import ast
import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from jackhigh.contracts.game import Sport
from jackhigh.contracts.mechanism import Mechanism
from jackhigh.messages import Message, term
from jackhigh.registry.loading import Offer
from jackhigh.settings import Constant, Setting
from jackhigh.typed_files import paragraphs


class Template(NamedTuple):
    context: str
    english: str
    plural: str = ""
    place: str = ""
    """A file and a line, or what declares it."""


def in_source(module: Path) -> Iterator[Template]:
    """Of a package, given its `__init__.py`, or of a single file."""
    whole = module.name == "__init__.py"
    for file in sorted(module.parent.rglob("*.py")) if whole else [module]:
        name = file.relative_to(module.parent).as_posix()
        calls = (n for n in ast.walk(ast.parse(file.read_bytes())) if isinstance(n, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            yield from _in_call(call, f"{name}:{call.lineno}")


def _in_call(call: ast.Call, place: str) -> Iterator[Template]:
    function = getattr(call.func, "id", "") or getattr(call.func, "attr", "")
    match function, *(getattr(each, "value", None) for each in call.args):
        case "msg", str(english), *_:
            yield Template("", english, "", place)
        case "nmsg", str(english), str(plural), *_:
            yield Template("", english, plural, place)
        case "pmsg", str(context), str(english), *_:
            yield Template(context, english, "", place)
        case _, str(name), _, help if function.endswith("Setting") and not isinstance(help, str):
            yield from terms("setting", [name], place)
        case "Camera", str(name), *_:
            yield Template("camera", name, "", place)


def terms(context: str, names: Iterable[str], place: str) -> Iterator[Template]:
    """Names that are data, as `term` will ask for them."""
    for name in filter(None, names):
        found = term(context, re.sub("[-_]", " ", name) if context == "setting" else name)
        for each in (found, *found.values.values()):
            if isinstance(each, Message) and each.context:
                yield Template(context, each.template, "", place)


def declared(offer: Offer) -> Iterator[Template]:
    """The names and units that a plugin declares, and its lesson's notes."""
    names, place = [offer.name], f"'{offer.name}'"
    figures: list[Setting | Constant] = []
    if isinstance(offer, Mechanism):
        names.append(offer.kind)
        figures += [*offer.settings, *offer.constants]
    if isinstance(offer, Sport):
        names = [each.name for each in offer.formats]
        figures += [*offer.settings, *offer.traits, *offer.constants]
        figures += [each for shot in offer.shots for each in (*shot.controls, *shot.launch)]
        yield from terms("rule", offer.rules, place)
        yield from _lesson(offer.lesson_folder)
    yield from terms("setting", names, place)
    for each in figures:
        yield from terms("setting", (each.name, *getattr(each, "choices", ())), place)
        if not isinstance(rule := getattr(each, "rule", ""), Message):
            yield from terms("rule", [rule], place)
        if each.basis and each.source:
            yield Template("source", each.source, "", place)
        if unit := each.unit:
            one = unit.removesuffix("s") if unit.isalpha() and len(unit) > len("ms") else unit
            yield from (Template("unit", word, "", place) for word in (unit, one))


def _lesson(folder: Path | None) -> Iterator[Template]:
    for file in sorted(folder.glob("*.toml")) if folder else ():
        given = tomllib.loads(file.read_text(encoding="utf-8"))
        notes = (each.get("note", "") for each in (given, *given.get("try", ())))
        for text in (given.get("title", ""), *notes):
            yield from (Template("lesson", each, "", file.name) for each in paragraphs(text))
