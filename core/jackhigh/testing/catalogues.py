"""Keeping catalogues in step with the source. This needs Babel, which a player does not.

python -m jackhigh.testing.catalogues PLUGIN CODE

PLUGIN is a plugin's file, or the name of an installed one. CODE is a language's, such as fr.
"""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from pathlib import Path
from typing import TypeAlias

from babel.messages import Catalog
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import read_po, write_po

from jackhigh.errors import JackhighError, pick
from jackhigh.languages import ENGLISH, LANGUAGES, catalogue_file, load_language
from jackhigh.messages import CHOICE, FIELD, IN_A_SENTENCE
from jackhigh.registry.loading import Source, from_file, installed, offers, top_file
from jackhigh.testing.templates import Template, declared, in_source

Forms: TypeAlias = tuple[str, ...]
"""A translation: one text, or one for each of the language's plural forms."""
Translations: TypeAlias = Mapping[tuple[str, str, str], Forms]
"""By context, English and plural."""

_FOR_TEXT = ("", "cap", "lower", "'s")


class CatalogueFiles:
    """A package's `.po` and `.mo` in one language, and the templates that they should hold."""

    def __init__(self, module: Path, code: str, templates: Iterable[Template]) -> None:
        self.code, self.compiled = code, catalogue_file(module, code)
        self.source = self.compiled.with_suffix(".po")
        self.templates: dict[tuple[str, str, str], Template] = {}
        for each in templates:
            self.templates.setdefault(each[:3], each)

    def read(self) -> Catalog:
        if self.source.exists():
            return read_po(BytesIO(self.source.read_bytes()), abort_invalid=True)
        catalog = Catalog(self.code, header_comment="# Translations for Jackhigh.", fuzzy=False)
        catalog.mime_headers = [
            ("Plural-Forms", LANGUAGES[self.code].plural_forms),
            ("Project-Id-Version", "Jackhigh"),
            *((name, "") for name in ("Report-Msgid-Bugs-To", "Last-Translator", "Language-Team")),
        ]
        return catalog

    def translations(self) -> Translations:
        return _translations(self.read())

    def update(self, known: Translations) -> None:
        """Write both files, with every template and no other, and what is `known` of each."""
        catalog = self.read()
        notes = {(each.context or "", _forms(each.id)[0]): each.user_comments for each in catalog}
        for each in [each for each in catalog if each.id]:
            catalog.delete(each.id, each.context)
        for key, (context, english, plural, place) in self.templates.items():
            forms = known.get(key, ("",) * catalog.num_plurals)
            catalog.add(
                (english, plural) if plural else english,
                forms if plural else forms[0],
                # With no line, so that moving code changes no catalogue.
                locations=[(place.partition(":")[0], 0)],
                user_comments=notes.get((context, english), ()),
                context=context or None,
            ).flags.clear()
        self.source.parent.mkdir(exist_ok=True)
        with self.source.open("wb") as text, self.compiled.open("wb") as compiled:
            write_po(text, catalog, width=100)
            write_mo(compiled, _finished(catalog))

    def faults(self) -> Iterator[str]:
        """Each message that is missing, stale or mismatched, and a `.mo` that is out of date."""
        found = self.translations()
        for key, template in self.templates.items():
            if fault := mismatch(template, found[key]) if key in found else "missing":
                context = f"[{template.context}] " * bool(template.context)
                yield f"{self.source}: {fault}: {context}{template.english!r} ({template.place})"
        for _, english, _ in found.keys() - self.templates.keys():
            yield f"{self.source}: stale: {english!r}"
        data = self.compiled.read_bytes() if self.compiled.exists() else b""
        if (_translations(read_mo(BytesIO(data))) if data else {}) != found:
            yield f"{self.compiled}: out of date"


def mismatch(template: Template, forms: Forms) -> str:
    """What is wrong with a translation's fields and choices, if anything is."""
    wanted = _fields(template.english + template.plural)
    for form in forms:
        if strays := _fields(form) - wanted:
            return f"has the wrong field {min(strays)}"
        if lacking := wanted - _fields(form) - ({"n"} if template.plural else set()):
            return f"lacks the field {min(lacking)}"
        names = {field.partition(":")[0] for field in wanted}
        names |= {"n"} if template.context == "unit" else set()  # It is given the figure before it.
        while found := CHOICE.search(form):
            known = found[1] in names and re.fullmatch(r"\w|you|one", found[2])
            if not known and (found[1], found[2]) != IN_A_SENTENCE:
                return f"cannot choose by '{found[1]} {found[2]}'"
            form = form.replace(found[0], "")
        bare, english = FIELD.sub("", form), FIELD.sub("", template.english)
        if re.search(r"[{}|]|\[\w+ \w+:", bare) and not re.search("[{}|]", english):
            return "has a broken field or choice"
    return ""


def _fields(text: str) -> set[str]:
    """A number must keep its format. A text's is the translator's to choose."""
    return {name + f":{spec}" * (spec not in _FOR_TEXT) for name, spec in FIELD.findall(text)}


def _forms(texts: str | Iterable[str] | None) -> Forms:
    return (texts or "",) if texts is None or isinstance(texts, str) else tuple(texts)


def _translations(catalog: Catalog) -> Translations:
    """Those that are finished. One that is marked fuzzy is not."""
    found = {}
    for each in catalog:
        if each.id and all(_forms(each.string)) and not each.fuzzy:
            context = each.context.decode() if isinstance(each.context, bytes) else each.context
            english, plural = (*_forms(each.id), "")[:2]
            found[context or "", english, plural] = _forms(each.string)
    return found


def _finished(catalog: Catalog) -> Catalog:
    """Babel would compile an unfinished plural as its English."""
    for each in [each for each in catalog if each.id and not all(_forms(each.string))]:
        catalog.delete(each.id, each.context)
    return catalog


def module_of(source: Source) -> Path:
    return Path(top_file(source.load()) or "")


def of_plugin(plugin: str, code: str) -> CatalogueFiles:
    """Less whatever Jackhigh itself translates."""
    sources = {source.name: source for source in installed() if not source.built_in}
    path, code = Path(plugin).resolve(), pick(code, LANGUAGES.keys() - {ENGLISH}, "language")
    source = from_file(path) if path.is_file() else sources[pick(plugin, sources, "plugin")]
    ours = load_language(code, tuple(module_of(each) for each in installed() if each.built_in))
    offered, module = offers(source), module_of(source)
    found = [*in_source(module), *(each for offer in offered for each in declared(offer))]
    return CatalogueFiles(module, code, (each for each in found if not ours.find(*each[:3])))


def main(arguments: list[str]) -> str | None:
    """Update a plugin's catalogue. Gives whatever is still to be put right."""
    if len(arguments) != 2:
        return __doc__
    try:
        files = of_plugin(*arguments)
    except JackhighError as error:
        return str(error)
    files.update(files.translations())
    return "\n".join(files.faults()) or None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
