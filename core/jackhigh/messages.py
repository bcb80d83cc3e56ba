"""What a player reads: whole-sentence gettext templates, with their values.

A `Message` is a string of English that remembers its template, so each reader can have it in
their own language, with the sides called by their names. No logic should read it.

A field is `{name}`, or `{name:spec}`. A number's spec is as `format` takes for a float, with no
width. A text's is `cap` or `lower`, for its first letter, and a side's may be `'s`.
A length or a speed has its unit in its spec, as in `{gap:.1f cm}` or `{speed:g m/s}`. Its English
is metric, and it is rendered in the reader's units.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from gettext import NullTranslations
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from jackhigh.languages import best_language, catalogue
from jackhigh.units import Units, in_imperial

YOU = "You"
"""The stored name of a player who has given none. It is shown as the reader's word for them."""
MEASURES = {"m": "{size:.4g m}", "m/s": "{size:.4g m/s}"}
"""The layout of a control's value, by its unit, for those that depend on the reader."""

_FIELD = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_NUMBER = re.compile(r"\+?z?,?(\.\d)?[f%g]")
_MEASURE = re.compile(rf"({_NUMBER.pattern}) (?P<unit>mm|cm|m|m/s)")


class _Locale(NamedTuple):
    language: NullTranslations
    units: Units


_ENGLISH = _locale = _Locale(NullTranslations(), "metric")


class Message(str):
    """Make one with `msg`. `Message(text)` has no template, and is shown as it is."""

    template = plural = context = ""
    values: Mapping[str, Any] = {}
    refers_to = ""
    """The side, or the command, whose name the reader puts in its place."""
    translated = True
    """False if the template is only punctuation between other messages."""


if TYPE_CHECKING:
    Text: TypeAlias = str
else:
    Text = Message  # So that msgspec hands such a field to `from_json`.


def msg(template: str, /, **values: object) -> Message:
    """A message. The template must be a literal, so that it can be found and translated."""
    return _made({"template": template, "values": values}) if values else _constant(template, "")


def nmsg(template: str, plural: str, n: float, /, **values: object) -> Message:
    """A message that depends on a count, which is its field `n`."""
    return _made({"template": template, "plural": plural, "values": {**values, "n": n}})


def pmsg(context: str, template: str, /, **values: object) -> Message:
    """A message whose English has another meaning elsewhere, as "end" and "shot" have."""
    if not values:
        return _constant(template, context)
    return _made({"template": template, "context": context, "values": values})


def filled(message: Message, /, **values: object) -> Message:
    """A message from a table of them, with values for its fields."""
    return _made({**vars(message), "values": {**message.values, **values}})


def id_of(text: str) -> str:
    """For logic, the value `id` that a message was made with. Any other text is its own id."""
    return text.values.get("id", text) if isinstance(text, Message) else text


def joined(separator: str, parts: Iterable[str]) -> Message:
    """Whole sentences, or the items of a list, with punctuation between. Empty ones are dropped."""
    values = {str(place): part for place, part in enumerate(filter(None, parts))}
    return laid_out(separator.join(f"{{{place}}}" for place in values), **values)


def laid_out(template: str, /, **values: object) -> Message:
    """A template with no words of its own, such as "{name}: {shot:cap}"."""
    return _made({"template": template, "values": values, "translated": False})


def reference(to: str, otherwise: Message) -> Message:
    """Whatever the reader calls a side or a command, or else `otherwise`."""
    return _made({**vars(otherwise), "refers_to": to})


def use_language(translations: NullTranslations | None) -> None:
    """Set the language that this process renders in. None is English."""
    global _locale
    _locale = _locale._replace(language=translations or _ENGLISH.language)


def use_units(units: Units) -> None:
    """Set the units that this process renders in, for a reader who names none."""
    global _locale
    _locale = _locale._replace(units=units)


def units_in_use() -> Units:
    return _locale.units


def render(
    text: str,
    names: Mapping[Any, str] | None = None,
    units: Units | None = None,
    language: str | None = None,
) -> str:
    """In the reader's words. `names` has their names for the sides, and for any commands.

    `language` is a code such as "fr-CA", and an unknown one means English. It and `units` are by
    default the process's. Any thread may render for any reader.
    """
    return "".join(piece for _, piece in pieces(text, names, units, language))


def pieces(
    text: str,
    names: Mapping[Any, str] | None = None,
    units: Units | None = None,
    language: str | None = None,
) -> Iterator[tuple[str, str]]:
    """As `render`, in pieces to be styled. Each comes after its field's name, or else ""."""
    if names and not getattr(text, "template", "") and (marked := _with_sides(text)):
        text = marked
    locale = _locale._replace(units=units) if units else _locale
    if language is not None:
        locale = locale._replace(language=catalogue(best_language([language])))
    return _pieces(text, names or {}, locale, opening=True)


def to_json(message: Message) -> object:
    """Plain data, from which `from_json` makes the message again."""
    if not message.template:
        return "".join(message)
    values = {k: to_json(v) if isinstance(v, Message) else v for k, v in message.values.items()}
    fields = {**vars(message), "values": values}
    return {name: value for name, value in fields.items() if value != getattr(Message, name)}


def from_json(data: object) -> Message:
    """Raises `ValueError` if the data is no message. It is safe on a stranger's."""
    if isinstance(data, str):
        return Message(data)
    kinds = {name: type(getattr(Message, name)) for name in _STORED}
    if not isinstance(data, dict) or not all(type(v) is kinds.get(k) for k, v in data.items()):
        raise ValueError("expected a message")
    values = {
        name: value if isinstance(value, str | int | float) else from_json(value)
        for name, value in data.get("values", {}).items()
    }
    fields = [name for name, _ in _FIELD.findall(data.get("template", "") + data.get("plural", ""))]
    repeated = (len(str(values.get(name))) for name in fields)
    if sum(repeated) > _LONGEST or (data.get("plural") and not _is_number(values.get("n"))):
        raise ValueError("expected a message")
    return _made(data | {"values": values})


_STORED = ("template", "plural", "context", "values", "refers_to", "translated")
_LONGEST = 10_000


@lru_cache(maxsize=4096)
def _constant(template: str, context: str) -> Message:
    return _made({"template": template, "context": context})


def _made(fields: dict[str, Any]) -> Message:
    """Referees make these for every ball, and a message among the values is already English."""
    values, english = fields.get("values", {}), ""
    many = fields.get("plural") and values["n"] != 1
    for words, name, spec in _parsed(fields["plural"] if many else fields.get("template", "")):
        english += words
        if name in values:
            value = values[name]
            english += _spelt(value, spec) if isinstance(value, str) else _figure(value, spec)
    message = Message(english)
    message.__dict__ = fields
    return message


def _pieces(
    text: str, names: Mapping[str, str], locale: _Locale, *, opening: bool
) -> Iterator[tuple[str, str]]:
    if not isinstance(text, Message) or not text.template:
        yield "", text
        return
    before = ""
    for words, name, spec in _parsed(_template(text, locale.language)):
        if words:
            before += words
            yield "", words
        if name in text.values:
            opens = before.endswith((". ", "! ", "? ")) if before else opening
            yield name, (value := _value(text.values[name], spec, names, locale, opens))
            before += value


def _template(message: Message, language: NullTranslations) -> str:
    if message.plural:
        return language.ngettext(message.template, message.plural, message.values["n"])
    if message.context:
        return language.pgettext(message.context, message.template)
    return language.gettext(message.template) if message.translated else message.template


@lru_cache(maxsize=4096)
def _parsed(template: str) -> list[tuple[str, str, str]]:
    parts = [part or "" for part in _FIELD.split(template)] + ["", ""]
    return list(zip(parts[::3], parts[1::3], parts[2::3], strict=True))


def _value(value: Any, spec: str, names: Mapping[str, str], locale: _Locale, opening: bool) -> str:
    if _is_number(value):
        return _figure(value, spec, locale)
    name = names.get(getattr(value, "refers_to", ""), value) if names else value
    if name == YOU and name is not value:
        name = pmsg("possessive", "your") if spec == "'s" else pmsg("a side", "you")
        spec = "cap" if opening else spec
    elif spec == "'s":
        name = msg("{name}'s", name=name)
    text = "".join(piece for _, piece in _pieces(name, names, locale, opening=opening))
    return text if spec == "'s" else _spelt(text, spec)


def _spelt(text: str, spec: str) -> str:
    if spec == "cap":
        return text[:1].upper() + text[1:]
    if spec == "lower":
        return text[:1].lower() + text[1:]
    return text + "'s" if spec == "'s" else text


def _figure(value: Any, spec: str, locale: _Locale = _ENGLISH) -> str:
    if " " in spec and (found := _MEASURE.fullmatch(spec)):
        parts = [(float(value), found[1], found["unit"])]
        if locale.units == "imperial":
            parts = in_imperial(*parts[0])
        name = locale.language.pgettext
        return " ".join(f"{size:{form}} {name('unit', unit)}" for size, form, unit in parts)
    return format(float(value), spec) if spec and _NUMBER.fullmatch(spec) else str(value)


def _is_number(value: object) -> bool:
    return not isinstance(value, str) and hasattr(value, "__float__")


@lru_cache(maxsize=8)
def side_label(side: str) -> Message:
    """What a side is called by a reader who has no name for it."""
    return reference(side, msg("Side {letter}", letter=side.upper()))


def _with_sides(text: str) -> Message | None:
    """A plugin's plain string, or an old record's, marks each side only by its label."""
    parts = re.split(r"\bSide ([AB])\b('s)?", text)
    if len(parts) == 1:
        return None
    values: dict[str, str] = {side: side_label(side) for side in "ab"}
    template = parts[0]
    for letter, owner, words in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        template += f"{{{letter.lower()}:{owner or ''}}}{words}"
    return laid_out(template, **values)
