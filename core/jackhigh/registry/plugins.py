"""The loaded plugins, and games made from them."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from jackhigh.contracts.game import Game, Scorer, Setup, Sport
from jackhigh.contracts.mechanism import Mechanism
from jackhigh.errors import InvalidValue, JackhighError, blame, pick, plain
from jackhigh.folders import plugin_folder, readable
from jackhigh.guards import need
from jackhigh.messages import msg
from jackhigh.opponent import Coach, Opponent
from jackhigh.registry.loading import Plugin, Source, from_file, installed, kind_of, offers
from jackhigh.registry.slots import law_of, laws_for, laws_of_kind, namesake
from jackhigh.registry.sport_settings import SportSettings
from jackhigh.settings import Setting, Settings
from jackhigh.values import Frozen, Values

T = TypeVar("T")


class Registry:
    """Installed plugins, those in the user's plugin folder, and any `files` asked for.

    A broken plugin is left out and listed in `broken`, unless it is one of `files`.
    """

    def __init__(self, files: Iterable[str | Path] = ()) -> None:
        self.files = tuple(dict.fromkeys(Path(file).resolve() for file in files))
        self.plugins: list[Plugin] = []
        self.broken: list[tuple[Source, str]] = []
        asked = [from_file(path) for path in self.files]
        dropped = [path.resolve() for path in sorted(readable(plugin_folder()).glob("[!._]*.py"))]
        # The first to claim a name keeps it.
        for source in (
            *installed(),
            *asked,
            *(from_file(p) for p in dropped if p not in self.files),
        ):
            try:
                self._add(source)
            except JackhighError as error:
                if source in asked:
                    raise JackhighError(f"plugin {plain(source.origin)}: {error}") from error
                self.broken.append((source, str(error)))

    def _add(self, source: Source) -> None:
        plugins = list(self.plugins)
        for offer in offers(source):
            plugin = Plugin(offer.name, kind_of(offer), source, offer)
            if rival := namesake(plugins, plugin):
                taken = plain(rival.source.origin)
                raise JackhighError(f"the {plugin.kind} name '{offer.name}' is taken by {taken}")
            plugins.append(plugin)
        self.plugins = plugins

    @property
    def warnings(self) -> list[str]:
        """A sentence for each plugin that is left out."""
        return [
            msg(
                "plugin '{name}' ({origin}) is left out: {reason}",
                name=plain(source.name),
                origin=plain(source.origin),
                reason=plain(reason),
            )
            for source, reason in self.broken
        ]

    def _named(self, kind: str, base: type[T]) -> dict[str, T]:
        found = ((p.name, p.offer) for p in self.plugins if p.kind == kind)
        return {name: offer for name, offer in found if isinstance(offer, base)}

    @property
    def sports(self) -> dict[str, Sport]:
        return self._named("sport", Sport)  # type: ignore[type-abstract]

    @property
    def opponents(self) -> dict[str, Opponent]:
        return self._named("opponent", Opponent)  # type: ignore[type-abstract]

    @property
    def scorers(self) -> dict[str, Scorer]:
        return self._named("scorer", Scorer)  # type: ignore[type-abstract]

    def mechanisms(self, kind: str) -> dict[str, Mechanism]:
        """The models of a kind. If a plugin has its own kind of that name, only its models."""
        built_in, own = laws_of_kind(self.plugins, kind)
        return {name: law_of(plugin) for name, plugin in (own or built_in).items()}

    def sport(self, name: str) -> Sport:
        return self.sports[pick(name, self.sports, msg("sport"))]

    def opponent(self, name: str) -> Opponent:
        return self.opponents[pick(name, self.opponents, msg("opponent"))]

    def coach(self) -> Coach:
        for opponent in self.opponents.values():
            if isinstance(opponent, Coach):
                return opponent
        raise JackhighError(msg("no opponent that can coach is installed"))

    def settings(
        self, name: str, given: Values = Frozen(), *fallbacks: Values, recorded: bool = False
    ) -> SportSettings:
        """What can be set in the named sport, and the values that these settings lead to."""
        return SportSettings(self.plugins, self.sport(name), given, fallbacks, recorded=recorded)

    def declared(self, name: str, given: Values = Frozen()) -> list[Setting]:
        """All of a sport's settings, with the defaults of the format and venue named in `given`."""
        return self.settings(name, given).declared

    def game(self, name: str, settings: Values = Frozen()) -> Game:
        """A game of the named sport. Settings that are left out take their defaults."""
        sport, chosen = self.sport(name), self.settings(name, settings)
        values = chosen.values
        mechanisms = Frozen({kind: self._mechanism(sport, kind, values) for kind in sport.slots})
        scorer = self.scorers[pick(values["scorer"], self.scorers, "scorer")]
        setup = Setup(
            sport, values, chosen.format, scorer, mechanisms, self.scorers.get(sport.scorer)
        )
        with blame(f"sport '{sport.name}'"):
            game = sport.game(setup)
            need(Game, game, "the result of game()")
            if not hasattr(game, "sport"):
                raise InvalidValue(
                    f"{type(game).__name__}.__init__ must call super().__init__(setup)"
                )
            return game

    def _mechanism(self, sport: Sport, kind: str, values: Settings) -> Mechanism:
        plugins = laws_for(self.plugins, sport, kind)
        name = pick(values[kind], plugins, kind)
        model = law_of(plugins[name]).configured(values.of_slot(kind))
        # Sampling is too slow for every start, but a bad law must not wait to fail in mid-game.
        if not plugins[name].source.built_in:
            with blame(str(model)):
                for fault in model.faults():
                    raise JackhighError(plain(fault))
        return model
