"""The ways to score a game that New game offers, whoever is playing it."""

from typing import NamedTuple

from jackhigh import Registry, Sport, Values
from jackhigh.messages import laid_out, msg, pmsg
from jackhigh.values import Frozen
from jackhigh_play.showing.narration import in_words
from jackhigh_play.venues import game_lengths

USUAL, SETS, SCORER = "usual", "sets", "scorer"
QUICK_SET = 4
"""The ends in each set of a quick game."""


class WayToScore(NamedTuple):
    title: str
    help: str
    settings: Values


BY_SETTINGS = {
    "two sets": WayToScore(
        msg("Two sets"), msg("A tie-breaker decides if they are level."), Frozen(sets=2)
    ),
    "three sets": WayToScore(msg("Three sets"), msg("The first to win two."), Frozen(sets=3)),
    "power play": WayToScore(
        msg("Power play"),
        msg("Each side picks one end in which its score is doubled."),
        Frozen(powerplays=1),
    ),
}
"""Each is offered by a sport that has its settings."""
KEYS = (SETS, "powerplays", SCORER)


def ways_to_score(registry: Registry, sport: str, values: Values) -> dict[str, WayToScore]:
    """The usual one first. A format with a scorer of its own has no other."""
    declared = {setting.name: setting for setting in registry.declared(sport, values)}
    usual = WayToScore(pmsg("scoring", "Usual"), msg("As the laws have it."), Frozen())
    if declared[SCORER].default != registry.sport(sport).scorer:
        return {USUAL: usual}
    ways = {name: way for name, way in BY_SETTINGS.items() if way.settings.keys() <= values.keys()}
    for name in declared[SCORER].choices:
        scorer = registry.scorers[name]
        if scorer.scores_both_sides and name != declared[SCORER].default:
            title = laid_out("{name:cap}", name=in_words(name))
            ways[f"by {name}"] = WayToScore(title, scorer.summary, Frozen(scorer=name))
    return {USUAL: usual, **ways}


def chosen_way(sport: Sport, ways: dict[str, WayToScore], values: Values) -> str | None:
    """None if the values are a mixture."""
    usual = {setting.name: setting.default for setting in sport.settings} | {SCORER: sport.scorer}
    changed = {key: values[key] for key in KEYS if key in values and values[key] != usual.get(key)}
    return next((name for name, way in ways.items() if dict(way.settings) == changed), None)


def formats_by_players(sport: Sport) -> list[str]:
    """Without any that is only another one in sets."""
    return [form.name for form in sport.formats if SETS not in form.defaults]


def scored_lengths(registry: Registry, sport: Sport, values: Values) -> dict[str, Values]:
    """As `game_lengths`, with a quick game that takes as long in this way of scoring."""
    lengths, scorer = game_lengths(sport), registry.scorers[values[SCORER]]
    if (quick := lengths.get("quick")) and values.get(SETS):
        lengths["quick"] = {**quick, "ends": QUICK_SET}
    elif quick and "target" in quick and scorer.usual_target and scorer.name != sport.scorer:
        target = next(setting for setting in sport.settings if setting.name == "target")
        scaled = round(quick["target"] / target.default * scorer.usual_target, -1)
        lengths["quick"] = {**quick, "target": int(min(max(scaled, quick["target"]), target.high))}
    return lengths
