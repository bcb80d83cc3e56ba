"""Whether a game is on the terms that the levels were measured on, and so can be rated."""

from dataclasses import replace
from functools import lru_cache
from statistics import fmean

from jackhigh import JackhighError, Registry, Side, Sport, Values, other
from jackhigh.errors import plain
from jackhigh.levels import level_of
from jackhigh.living import LAYOUT
from jackhigh.messages import msg
from jackhigh.records.lines import Header
from jackhigh.values import Frozen
from jackhigh_play import roster
from jackhigh_play.setup.matches import CHOSEN_LUCK, GUIDED
from jackhigh_play.showing.narration import in_words
from jackhigh_play.venues import VENUE, game_lengths

HAND = level_of("county")
"""An ordinary person's hand. In a rated game, a steadier one must come from their timing."""


def own_side(header: Header) -> Side | None:
    """The side that people alone sat on, against computers alone."""
    people = {side: {player.person for player in seats} for side, seats in header.players.items()}
    return next((s for s in people if (people[s], people.get(other(s))) == ({True}, {False})), None)


def objection(registry: Registry, header: Header) -> str:
    """Why a game cannot begin as a rated one, or nothing if it can."""
    sport, side = registry.sports[header.sport], own_side(header)
    if header.practice:
        return msg("it is practice")
    if side is None:
        return msg("it is not one player against the computer")
    if GUIDED in header.aids:
        return msg("it is a guided game")
    if CHOSEN_LUCK in header.aids:
        return msg("its seed or layout was chosen")
    if any(player.level > HAND for player in header.players[side]):
        return msg("your skill is set above county")
    if is_three_ends(sport, header) and not header.settings.get("sets"):
        return msg("it is only three ends")
    try:
        if changed := _changed(registry, sport, header.settings):
            return msg("the setting '{name}' was changed", name=in_words(plain(changed)))
        rivals = header.players[other(side)]
        usual = roster.opponent(registry, sport.name, rivals[-1].level)
    except JackhighError as error:
        return error.message
    if any(replace(rival, name=usual.name) != usual for rival in rivals):
        return msg("the opponent is not one of the characters")
    return ""


def is_three_ends(sport: Sport, header: Header) -> bool:
    """Whether it is the short game, which says too little to be rated."""
    three, ends = game_lengths(sport).get("three"), header.settings.get("ends")
    return bool(three and three["ends"] == ends != sport.quick_game.get("ends"))


def length(registry: Registry, header: Header) -> float:
    """How many quick games long a rated game is."""
    sport = registry.sports[header.sport]
    shares = [
        float(header.settings[name]) / quick
        for name, quick in sport.quick_game.items()
        if isinstance(quick, int | float) and quick > 0 and name in header.settings
    ]
    return min(max(fmean(shares), 1.0), 10.0) if shares else 1.0


def _changed(registry: Registry, sport: Sport, settings: Values) -> str:
    """Any setting may tilt a game, so only those known to be harmless may differ."""
    given = {VENUE: settings[VENUE]} if sport.playing_venues and VENUE in settings else {}
    full = _usual(registry, sport.name, Frozen(given))
    for name, quick in sport.quick_game.items():
        given[name] = settings.get(name, quick)
        if not _between(given[name], quick, full.get(name)):
            return name
    # Other settings may follow the length, so their usual values depend on it.
    usual = _usual(registry, sport.name, Frozen(given))
    differing = (name for name, value in settings.items() if value != usual.get(name))
    free = (LAYOUT.name, *sport.trial_settings)
    return next((name for name in differing if name not in free), "")


def _between(value: object, one: object, another: object) -> bool:
    if value in (one, another):
        return True
    numbers = [each for each in (one, value, another) if isinstance(each, int | float) and each > 0]
    return len(numbers) == 3 and sorted(numbers)[1] == value


@lru_cache(maxsize=64)
def _usual(registry: Registry, sport: str, given: Values) -> Values:
    return registry.settings(sport, given).values
