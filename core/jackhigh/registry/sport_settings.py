"""All that can be set in a game, gathered from its sport, format, venue, scorers and laws.

A law's settings belong to its slot, so two laws, or a law and the sport, can each have a `dew`.
The bare name then means an outside law's first, then the sport's, and then a built-in law's.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from jackhigh.contracts.game import Scorer, Sport, suits
from jackhigh.contracts.mechanism import Mechanism
from jackhigh.errors import JackhighError, fold, pick
from jackhigh.messages import msg, term
from jackhigh.registry.loading import Plugin
from jackhigh.registry.slots import law_of, laws_for
from jackhigh.settings import SETTING, SPORT, Setting, Settings, resolve
from jackhigh.values import Values

FORMAT, VENUE, SCORER, TARGET = "format", "venue", "scorer", "target"


class SportSettings:
    """`given` and `fallbacks` are as for `resolve`, and choose the format, venue and laws.

    A venue sets nothing in a `recorded` game, whose record lists all that it was played with.
    """

    def __init__(
        self,
        plugins: list[Plugin],
        sport: Sport,
        given: Values,
        fallbacks: Sequence[Values] = (),
        *,
        recorded: bool = False,
    ) -> None:
        self._plugins, self._sport = plugins, sport
        self._given = given
        self._laws = {kind: laws_for(plugins, sport, kind) for kind in sport.slots}
        self._asked = [{fold(k): v for k, v in each.items()} for each in (given, *fallbacks)]
        self._owners: dict[str, list[str]] = {}
        """The slots that have each bare name, and the sport if it has, in order of their claims."""

        formats = {form.name: form for form in sport.formats}
        what = msg("{sport} format", sport=sport.name)
        self.format = formats[self._choice(FORMAT, [*formats], sport.formats[0].name, what)]
        # An outside law may have a setting by the name of the venue, or of another slot.
        self._claim_names(self.format.defaults)
        self._presets = sport.unrecorded_settings if recorded else self._venue_defaults()
        self._defaults = {**self.format.defaults, **self._presets}
        self._claim_names(self._defaults)
        self._defaults = {**self._scorer_defaults(), **self._defaults}

    @cached_property
    def declared(self) -> list[Setting]:
        """In order, with the defaults of the format and venue, and named as a game lists them."""
        return [setting for _, setting in self._scoped]

    @cached_property
    def values(self) -> Settings:
        given: dict[str, object] = {}
        for typed, value in self._given.items():
            if (name := self._name(typed, self._asked[0])) in given:
                raise JackhighError(msg("{what} '{name}' is given twice", what=SETTING, name=name))
            given[name] = value
        fallbacks = (
            {self._name(typed, asked): value for typed, value in asked.items()}
            for asked in self._asked[1:]
        )
        values = resolve(self.declared, given, *fallbacks)
        slots = {s.name: slot for slot, s in self._scoped if slot != SPORT and s.applies(values)}
        return Settings(values, slots)

    def name_of(self, typed: str) -> str:
        """The name in `declared` that a user means by a bare or a full one, if there is such."""
        return self._name(typed, {})

    def _name(self, typed: str, beside: Values) -> str:
        folded = fold(typed)
        full = f"{self._owner(folded, beside)}.{folded}" if folded in self._owners else folded
        return self._names.get(full) or self._names.get(folded, typed)

    @cached_property
    def _names(self) -> dict[str, str]:
        """By folded name, both as it is listed and in full."""
        return {
            fold(name): setting.name
            for slot, setting in self._scoped
            for name in (setting.name, f"{slot}.{setting.name.removeprefix(f'{slot}.')}")
        }

    def _owner(self, name: str, beside: Values) -> str:
        """Whose a bare name is. It passes over any that is also given by its full name."""
        owners = self._owners.get(name, [SPORT])
        return next((slot for slot in owners if fold(f"{slot}.{name}") not in beside), owners[0])

    def _choice(self, name: str, options: Sequence[str], default: str, what: str = "") -> str:
        """What is asked for one of the sport's settings. With `what`, a wrong one is refused."""
        bare, known = fold(name), {fold(option): option for option in options}
        for place, asked in enumerate(self._asked):
            key = bare if self._owner(bare, asked) == SPORT else ""
            for value in (asked[each] for each in (f"{SPORT}.{bare}", key) if each in asked):
                if fold(str(value)) in known or (what and not place):
                    return pick(value, options, what)
        return default

    def _venue_defaults(self) -> Values:
        if not (venues := {venue.name: venue.defaults for venue in self._sport.playing_venues}):
            return {}
        return venues[self._choice(VENUE, [*venues], next(iter(venues)), msg("venue"))]

    def _scorer_defaults(self) -> Values:
        usual = self._defaults.get(SCORER, self._sport.scorer)
        scorer = self._scorers.get(self._choice(SCORER, [*self._scorers], usual))
        wanted = scorer.usual_target if scorer else 0
        targets = (each for each in self._sport.settings if each.name == TARGET and wanted)
        return {each.name: int(min(wanted, each.high)) for each in targets}

    @cached_property
    def _scorers(self) -> dict[str, Scorer]:
        offers = (plugin.offer for plugin in self._plugins)
        return {s.name: s for s in offers if isinstance(s, Scorer) and suits(s, self._sport)}

    def _claim_names(self, defaults: Values) -> None:
        claims = [(1, SPORT, [*(setting.name for setting in self._own), *self._laws])]
        for kind, laws in self._laws.items():
            name = self._choice(kind, [*laws], defaults.get(kind, self._sport.slots[kind]))
            if plugin := laws.get(name):
                names = [setting.name for setting in law_of(plugin).settings]
                claims.append((2 if plugin.source.built_in else 0, kind, names))
        self._owners = {}
        for _, slot, names in sorted(claims, key=lambda claim: claim[0]):
            for name in names:
                self._owners.setdefault(fold(name), []).append(slot)
        # A name that only unchosen laws have goes to one slot, so that it is refused by name.
        for kind, laws in self._laws.items():
            for setting in (s for plugin in laws.values() for s in law_of(plugin).settings):
                self._owners.setdefault(fold(setting.name), [kind])

    @cached_property
    def _own(self) -> list[Setting]:
        sport = self._sport
        formats = tuple(form.name for form in sport.formats)
        own = [Setting(FORMAT, formats[0], msg("What is played."), choices=formats, group="format")]
        if venues := tuple(venue.name for venue in sport.playing_venues):
            where = msg("Where it is played.")
            own.append(Setting(VENUE, venues[0], where, choices=venues, group="ground"))
        text = msg("How a head is measured and counted.")
        scorer = Setting(SCORER, sport.scorer, text, choices=tuple(self._scorers))
        return [*own, *sport.settings, scorer]

    @cached_property
    def _scoped(self) -> list[tuple[str, Setting]]:
        scoped = [(SPORT, _with_default(setting, self._defaults)) for setting in self._own]
        for kind, plugins in self._laws.items():
            laws = [*map(law_of, plugins.values())]
            text = msg("The {kind} model.", kind=term("setting", kind))
            slot = Setting(kind, self._sport.slots[kind], text, choices=tuple(plugins))
            slot = replace(slot, group=laws[0].settings_group or slot.group) if laws else slot
            scoped.append((SPORT, _with_default(slot, self._defaults)))
            scoped += [(kind, setting) for law in laws for setting in self._of_law(kind, law)]
        return scoped

    def _of_law(self, kind: str, law: Mechanism) -> Iterator[Setting]:
        names = {setting.name: setting.name for setting in law.settings}
        # A venue's figures are for its own laws. Another law keeps its own.
        defaults = dict(
            self._defaults if self._presets.get(kind) == law.name else self.format.defaults
        )
        for name in names:
            owners = self._owners.get(fold(name), [kind])
            if SPORT in owners:  # The sport reads it by its bare name, and gives it its defaults.
                defaults.pop(name, None)
            if SPORT in owners or owners[0] != kind:
                names[name] = f"{kind}.{name}"
        for setting in law.settings:
            yield replace(
                setting,
                name=names[setting.name],
                default=defaults.get(setting.name, setting.default),
                group=law.settings_group or setting.group,
                follows=names.get(setting.follows, setting.follows),
                when={**{names.get(k, k): v for k, v in setting.when.items()}, kind: (law.name,)},
            )


def _with_default(setting: Setting, defaults: Values) -> Setting:
    return replace(setting, default=defaults[setting.name]) if setting.name in defaults else setting
