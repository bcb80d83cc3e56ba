"""Settings, declared once as data. Forms, `--set`, checks and the specification derive from it."""

import math
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, reduce
from typing import Any, Literal, TypeAlias, TypeVar

from jackhigh.errors import JackhighError, pick, quoted, within
from jackhigh.messages import joined, laid_out, msg, pmsg, rule_name
from jackhigh.values import Frozen, Point, Value, Values, freeze

T = TypeVar("T")

Basis: TypeAlias = Literal["sourced", "measured", "calibrated", "reconstructed"]
Group: TypeAlias = Literal["format", "surface", "ground", "equipment", "mechanisms"]

SPORT = "sport"
"""It stands for a slot in the full name of a sport's own setting."""
SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
SETTING, SWITCH_WORD = msg("setting"), msg("switch")


@dataclass(frozen=True)
class Setting:
    """A setting, a shot's control or a ball's trait. The default's type is its type."""

    name: str
    default: Value
    help: str
    _: KW_ONLY
    unit: str = ""
    low: float = -math.inf
    high: float = math.inf
    step: float = 1.0
    """One coarse press of an arrow key."""
    choices: tuple[str, ...] = ()
    rule: str = ""
    """The rule that sets the limits, cited when a value is refused."""
    official: tuple[float, float] | None = None
    """The rule's limits, if `low` and `high` are wider. A value beyond them gets a note."""
    basis: Basis | None = None
    """What kind of figure the default is. With one, it enters the specification table."""
    source: str = ""
    group: Group = "mechanisms"
    follows: str = ""
    """An earlier setting whose value stands in for the default."""
    when: Mapping[str, tuple[Value, ...]] = field(default_factory=Frozen)
    """Earlier settings, and the values they must have for this one to apply."""
    implies: Values = field(default_factory=Frozen)
    """The values that other settings take when this one is given and they are not."""

    def __post_init__(self) -> None:
        freeze(self, "when", "implies")

    def parse(self, given: object) -> Value:
        """Read a value as typed on a command line or in a file."""
        if self.choices:
            return pick(given, self.choices, self.name)
        with within(self.name):
            if isinstance(self.default, bool):
                return SWITCH[pick(given, SWITCH, SWITCH_WORD)]
            if isinstance(self.default, str):
                return str(given)
            return self._in_range(number(given))

    def _in_range(self, value: float) -> float:
        if not self.low <= value <= self.high:
            text = msg(
                "{value:.9g} is outside {low:g} to {high:g}",
                value=value,
                low=self.low,
                high=self.high,
            )
            rule = laid_out("({rule})", rule=rule_name(self.rule))
            unit = self.unit and pmsg("unit", self.unit)
            cited = rule if self.rule and not self.official else ""
            raise JackhighError(joined(" ", (text, unit, cited)))
        if isinstance(self.default, int):
            if not value.is_integer():
                raise JackhighError(msg("{value:.9g} is not a whole number", value=value))
            return int(value)
        return value

    def applies(self, values: Values) -> bool:
        return all(values.get(name) in wanted for name, wanted in self.when.items())

    def usual(self, values: Values) -> Value:
        """Its value if none is given, among these values of the earlier settings."""
        usual: Value = values.get(self.follows, self.default)
        return usual


class Settings(Frozen):
    """A game's values. Each is listed under its bare name, unless another setting has that.

    Its full name always finds it: `weather.dew` for a law's, and `sport.pace` for the sport's.
    """

    def __init__(self, values: Any = (), slots: Mapping[str, str] = Frozen()) -> None:
        super().__init__(values)
        self._slots = slots
        """The slot of each that belongs to a law."""

    @classmethod
    def from_stored(cls, stored: Values) -> "Settings":
        """The inverse of `stored`."""
        values, slots = dict[str, Value](), {}
        for name, value in stored.items():
            slot, dot, bare = name.partition(".")
            if dot and slot in stored:
                name = name if bare in stored or bare in values else bare
                slots[name] = slot
            values[name] = value
        return cls(values, slots)

    def stored(self) -> dict[str, Value]:
        """For a file, with each law's settings under their full names."""
        return {self.full_name(k) if k in self._slots else k: v for k, v in self.items()}

    def full_name(self, name: str) -> str:
        slot = self._slots.get(name, SPORT)
        return f"{slot}.{name.removeprefix(f'{slot}.')}"

    def name_to_type(self, name: str) -> str:
        """The shortest name that means this setting, since a law may have one of the sport's."""
        shared = any(f"{slot}.{name}" in self.keys() for slot in set(self._slots.values()))
        return self.full_name(name) if shared and name not in self._slots else name

    def of_slot(self, slot: str) -> dict[str, Value]:
        """The values of the law in a slot, as it names them."""
        return {k.removeprefix(f"{slot}."): self[k] for k, s in self._slots.items() if s == slot}

    def changed(self, changes: Values) -> "Settings":
        """A copy with other values for some, which are named as they are listed."""
        return Settings({**self, **changes}, self._slots)

    @cached_property
    def _by_full_name(self) -> dict[object, Value]:
        return {self.full_name(name): value for name, value in self.items()}

    def __missing__(self, name: str) -> Value:
        return self._by_full_name[name]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or name in self._by_full_name

    def get(self, name: str, default: Any = None) -> Any:
        return super().get(name, self._by_full_name.get(name, default))

    def __reduce__(self) -> tuple[Any, ...]:
        return Settings, (dict(self), self._slots)


@dataclass(frozen=True)
class Constant:
    """A row of the specification table."""

    name: str
    value: Value
    unit: str
    basis: Basis
    source: str


def number(given: object) -> float:
    """A finite number, from a number or its text."""
    if re.fullmatch(r"\s*[-+]?\d+,\d+\s*", str(given)):
        raise JackhighError(
            msg("{given} has a decimal comma; write it with a point", given=quoted(given))
        )
    try:
        value = float(str(given))
    except ValueError:
        raise JackhighError(msg("{given} is not a number", given=quoted(given))) from None
    if not math.isfinite(value):
        raise JackhighError(msg("{given} is not a finite number", given=quoted(given)))
    return value


def point(given: Any, what: str) -> Point:
    """Two finite numbers."""
    try:
        x, y = given
        return number(x), number(y)
    except (TypeError, ValueError):
        fault: str = msg("{given} is not two numbers", given=quoted(given))
    except JackhighError as error:
        fault = error.message
    raise JackhighError(joined(": ", (what, fault)))


def by_name(given: Mapping[str, T], names: Iterable[str], what: str) -> dict[str, T]:
    """The same entries under their proper names. An unknown or repeated key is an error."""
    known = list(names)
    found: dict[str, T] = {}
    for key, value in given.items():
        name = pick(key, known, what)
        if name in found:
            raise JackhighError(msg("{what} '{name}' is given twice", what=what, name=name))
        found[name] = value
    return found


def parse_given(declared: Iterable[Setting], given: Values, what: str) -> dict[str, Value]:
    """Only the values that were given, each checked against its declaration."""
    settings = {setting.name: setting for setting in declared}
    return {name: settings[name].parse(v) for name, v in by_name(given, settings, what).items()}


def resolve(declared: Iterable[Setting], given: Values, *fallbacks: Values) -> Values:
    """A value for every setting that applies. A game's defaults are filled in only here.

    A value that is given in vain is refused, not ignored. One of the fallbacks, the earliest
    first, is used only where it fits.
    """
    settings = list(declared)
    wanted = by_name(given, (setting.name for setting in settings), SETTING)
    fallbacks += tuple(setting.implies for setting in settings if setting.name in wanted)
    values: dict[str, Value] = {}
    for setting in (each for each in settings if each.applies(values)):
        name = setting.name
        values[name] = setting.parse(wanted[name]) if name in wanted else setting.usual(values)
        for fallback in reversed(fallbacks):
            if name in fallback and name not in wanted:
                with suppress(JackhighError):
                    values[name] = setting.parse(fallback[name])
    for setting in settings:
        if setting.name in wanted and setting.name not in values:
            text = msg("{name} applies only when {case}", name=setting.name, case=_case(setting))
            raise JackhighError(text)
    return Frozen(values)


def _case(setting: Setting) -> str:
    """When it applies."""
    cases: list[str] = [
        msg("{name} is {value}", name=name, value=reduce(_either, map(str, values), ""))
        for name, values in setting.when.items()
    ]
    return reduce(_both, cases)


def _either(one: str, other: str) -> str:
    return msg("{one} or {other}", one=one, other=other) if one else other


def _both(one: str, other: str) -> str:
    return msg("{one} and {other}", one=one, other=other)
