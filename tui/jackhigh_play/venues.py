"""Where the app's own games are played. Everywhere else, the default ground is level and still."""

from dataclasses import replace

from jackhigh import Game, Match, Record, Registry, Setting, Sport, Values
from jackhigh.messages import msg
from jackhigh.settings import SPORT, Settings
from jackhigh.values import Frozen

VENUE, HOME = "venue", "club"
SKIP_TRIALS = "skip-trials"
"""The call that a sport offers all through its trial ends."""
LENGTHS = {
    "three": (msg("Three ends"), msg("A few minutes, and not rated.")),
    "quick": (msg("Quick game"), msg("About ten minutes.")),
    "full": (msg("Full game"), msg("As long as the laws have it.")),
}


def game_lengths(sport: Sport) -> dict[str, Values]:
    """The settings of each of the `LENGTHS` that a sport has. A short game has no trial ends."""
    declared = {setting.name: setting for setting in sport.settings}
    no_trials = {name: declared[name].default for name in sport.trial_settings if name in declared}
    lengths: dict[str, Values] = {}
    ends, target = declared.get("ends"), declared.get("target")
    if ends and isinstance(ends.default, int) and ends.low <= 3 <= ends.high:
        unlimited = {"target": 0} if target and target.low == 0 else {}
        lengths["three"] = {"ends": 3, **unlimited, **no_trials}
    if sport.quick_game:
        lengths["quick"] = {**sport.quick_game, **no_trials}
    return lengths | {"full": {}}


def home_game(
    registry: Registry, sport: str, given: Values = Frozen(), *, trials: bool = True
) -> Game:
    """A game at the club, with trial ends if the sport has them, unless `given` says otherwise."""
    defaults = _home_defaults(registry, sport, given, trials=trials)
    return registry.game(sport, registry.settings(sport, given, defaults).values)


def home_settings(registry: Registry, sport: str, wishes: Values) -> tuple[list[Setting], Settings]:
    """The settings that apply, with the defaults of `home_game`, and their values.

    A wish that does not fit gives way to the default.
    """
    defaults = _home_defaults(registry, sport, Frozen(), wishes)
    found = registry.settings(sport, Frozen(), wishes, defaults)
    usual = {found.name_of(name): value for name, value in defaults.items()}
    applying = (setting for setting in found.declared if setting.applies(found.values))
    return [replace(s, default=usual.get(s.name, s.default)) for s in applying], found.values


def without_layout(match: Match) -> Game:
    """A match's game, with its layout left to chance."""
    if match.game.living_ground is None:
        return match.game
    return match.registry.game(match.game.sport.name, match.reading("sees").settings)


def for_use_outside(match: Match) -> Game:
    """A match's game, with no layout until the match is over."""
    return match.game if match.state.over else without_layout(match)


def keeps_secret(record: Record, game: Game) -> bool:
    """Whether a record is of a real game whose ground is still to be read."""
    return bool(game.living_ground) and not record.state.over and not record.header.practice


def _home_defaults(
    registry: Registry, sport: str, given: Values, *wishes: Values, trials: bool = True
) -> Values:
    """Under their full names, since a law may have a setting of its own by one of these."""
    declared = registry.sport(sport)
    venues = [venue.name for venue in declared.playing_venues]
    home = {f"{SPORT}.{VENUE}": HOME} if HOME in venues else {}
    if (
        trials
        and venues
        and registry.settings(sport, given, *wishes, home).values[VENUE] != venues[0]
    ):
        return home | {f"{SPORT}.{name}": value for name, value in declared.trial_settings.items()}
    return home
