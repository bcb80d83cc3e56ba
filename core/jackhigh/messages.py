"""What a player reads: whole-sentence gettext templates, with their values.

A `Message` is a string of English that remembers its template, so each reader can have it in
their own language, with the sides called by their names. No logic should read it.

A field is `{name}`, or `{name:spec}`. A number's spec is as `format` takes for a float, with no
width. A text's is `cap` or `lower`, for its first letter, and a side's may be `'s`.
A length or a speed has its unit in its spec, as in `{gap:.1f cm}` or `{speed:g m/s}`. Its English
is metric, and it is rendered in the reader's units.

A translation may choose its words by the kind of a value, as in `[ball f:la|le] {ball}`. A noun's
kind comes before its translation, as in `[f]boule`. A side may be `you`, and a number `one`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, cast

from jackhigh.languages import ENGLISH, Language, best_language, language_of
from jackhigh.units import Units, in_imperial

YOU = "You"
"""The stored name of a player who has given none. It is shown as the reader's word for them."""
MEASURES = {"m": "{size:.4g m}", "m/s": "{size:.4g m/s}"}
"""The layout of a control's value, by its unit, for those that depend on the reader."""

FIELD = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
CHOICE = re.compile(r"\[(\w+) (\w+):([^][|]*)\|([^][|]*)\]")
IN_A_SENTENCE = "in", "sentence"
"""The one choice that is about no field: whether the message is a value in another's words."""

_GENDER = re.compile(r"^\[\w\]")
_CODED = re.compile(r"(?:([ab]\d) )?(.*?)(?: ([ab]\d?|\d[\d.]*))?", re.DOTALL)
_NUMBER = re.compile(r"\+?z?,?(\.\d)?[f%g]")
_MEASURE = re.compile(rf"({_NUMBER.pattern}) (?P<unit>mm|cm|m|m/s)")


class _Reader(NamedTuple):
    names: Mapping[Any, str]
    units: Units
    language: Language


_PLAIN = Language()
_ANYONE = _Reader({}, "metric", _PLAIN)
_units: Units = "metric"
_language = ENGLISH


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


def term(context: str, name: str) -> Message:
    """A name that is data, such as a setting's or a rule's, for a reader.

    A seat or a number in it is no part of the template, as in "mass a2" and "Law 5.1".
    """
    seat, words, code = cast("re.Match[str]", _CODED.fullmatch(name)).groups("")
    found = pmsg(context, words)
    return joined(" ", (seat, found, code)) if seat or code else found


def rule_name(rule: str) -> str:
    """Such as "Law 5.1". A setting's rule may be a message already."""
    return rule if isinstance(rule, Message) or not rule else term("rule", rule)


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


def use_language(code: str) -> None:
    """Set the language that this process renders in, for a reader who names none."""
    global _language
    _language = best_language([code])


def language_in_use() -> str:
    return _language


def use_units(units: Units) -> None:
    """Set the units that this process renders in, for a reader who names none."""
    global _units
    _units = units


def units_in_use() -> Units:
    return _units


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
    code = _language if language is None else best_language([language])
    if names and not getattr(text, "template", "") and (marked := _with_sides(text)):
        text, code = marked, ENGLISH
    return _pieces(text, _Reader(names or {}, units or _units, language_of(code)), opening=True)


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
    given = data | {"values": values}
    if _work(given) > _LONGEST or (data.get("plural") and not _is_number(values.get("n"))):
        raise ValueError("expected a message")
    return _made(given)


def work_of(text: object) -> int:
    """About how many characters and fields rendering it takes. A reference may be a long name."""
    if not (isinstance(text, Message) and text.template):
        return len(str(text))
    return _work(vars(text))


def _work(fields: Mapping[str, Any]) -> int:
    templates = fields.get("template", "") + fields.get("plural", "")
    costs = {
        name: work_of(value) + _NAME * bool(getattr(value, "refers_to", ""))
        for name, value in fields.get("values", {}).items()
    }
    used = [name for name, _ in FIELD.findall(templates)]
    return len(templates) + sum(costs.get(name, 0) for name in (*used, *(costs.keys() - used)))


_STORED = ("template", "plural", "context", "values", "refers_to", "translated")
_LONGEST, _NAME = 20_000, 500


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
    text: str, reader: _Reader, *, opening: bool, inside: bool = False
) -> Iterator[tuple[str, str]]:
    """`opening` is whether it begins a sentence, and `inside` whether it is a value in one."""
    if not isinstance(text, Message) or not text.template:
        yield "", text
        return
    template = text.template
    if text.translated:
        if found := _translation(text, reader.language):
            template = _chosen(_GENDER.sub("", found), text, reader, inside)
        else:  # A sentence is all in one language.
            many = text.plural and text.values["n"] != 1
            template, reader = text.plural if many else template, reader._replace(language=_PLAIN)
    before = ""
    for words, name, spec in _parsed(template):
        words, value = reader.language.punctuated(words), None
        before += words
        if name in text.values:
            opens = before.endswith((". ", "! ", "? ")) if before else opening
            value = _value(text.values[name], spec, reader, opens, text.translated or inside)
            words, value = reader.language.linked(words, value)
            before += value
        if words:
            yield "", words
        if value is not None:
            yield name, value


def _translation(message: Message, language: Language) -> str:
    n = message.values["n"] if message.plural else 1
    return language.find(message.context, message.template, message.plural, n)


def _chosen(translation: str, message: Message, reader: _Reader, inside: bool) -> str:
    """With each `[field kind:this|that]` settled, the innermost first."""

    def is_kind(field: str, kind: str) -> bool:
        if (field, kind) == IN_A_SENTENCE:
            return inside
        if _is_number(value := message.values.get(field, "")):
            return kind == "one" and reader.language.is_one(value)
        if kind == "you":
            return _is_you(value, reader.names)
        return isinstance(value, Message) and (
            _translation(value, reader.language).startswith(f"[{kind}]")
        )

    while found := CHOICE.search(translation):
        words = found[3] if is_kind(found[1], found[2]) else found[4]
        translation = translation[: found.start()] + words + translation[found.end() :]
    return translation


@lru_cache(maxsize=4096)
def _parsed(template: str) -> list[tuple[str, str, str]]:
    parts = [part or "" for part in FIELD.split(template)] + ["", ""]
    return list(zip(parts[::3], parts[1::3], parts[2::3], strict=True))


def _value(value: Any, spec: str, reader: _Reader, opening: bool, inside: bool) -> str:
    if _is_number(value):
        return _figure(value, spec, reader)
    refers_to = getattr(value, "refers_to", "")
    name = reader.names.get(refers_to, value)
    if _is_you(value, reader.names):
        name = pmsg("possessive", "your") if spec == "'s" else pmsg("a side", "you")
    elif spec == "'s":
        name = msg("{name}'s", name=name)
    text = "".join(piece for _, piece in _pieces(name, reader, opening=opening, inside=inside))
    ours = _is_you(value, reader.names) or (spec != "'s" and bool(getattr(name, "template", "")))
    if opening and ours and refers_to in ("a", "b"):  # A person's name is left as they typed it.
        spec = "cap"
    return text if spec == "'s" else _spelt(text, spec)


def _is_you(value: object, names: Mapping[str, str]) -> bool:
    return names.get(getattr(value, "refers_to", "")) == YOU


def _spelt(text: str, spec: str) -> str:
    if spec == "cap":  # An address or a file's name is left as it must be typed.
        return text if re.match(r"\S*(?:[/\\]|\.\w)", text) else text[:1].upper() + text[1:]
    if spec == "lower":
        return text[:1].lower() + text[1:]
    return text + "'s" if spec == "'s" else text


def _figure(value: Any, spec: str, reader: _Reader = _ANYONE) -> str:
    number, find = reader.language.number, reader.language.find
    if " " in spec and (found := _MEASURE.fullmatch(spec)):
        parts = [(float(value), found[1], found["unit"])]
        if reader.units == "imperial":
            parts = in_imperial(*parts[0])
        named = ((format(size, form), find("unit", unit) or unit) for size, form, unit in parts)
        return " ".join(f"{number(size)} {unit}" for size, unit in named)
    return number(format(float(value), spec) if spec and _NUMBER.fullmatch(spec) else str(value))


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
