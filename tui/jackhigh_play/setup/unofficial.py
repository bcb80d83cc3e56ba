"""Notes on what is played in clubs, and so accepted, although the rules do not provide for it."""

from collections.abc import Iterable

from jackhigh import Game, Registry, Setting, State, Values
from jackhigh.messages import laid_out, msg, pmsg, rule_name
from jackhigh_play.showing.narration import in_words


def unofficial(registry: Registry, game: Game, state: State | None = None) -> dict[str, str]:
    """Each such value of a game, and of the balls in a state, in a few words and with its note."""
    declared = registry.declared(game.sport.name, game.settings)
    found = outside_the_rules(declared, game.settings) | dict(game.format_notes)
    for ball in state.balls if state else ():
        if ball.side:
            traits = {"diameter": ball.diameter, "mass": ball.mass, **ball.traits}
            found |= outside_the_rules(game.sport.traits, traits)
    return found


def outside_the_rules(settings: Iterable[Setting], values: Values) -> dict[str, str]:
    """A setting that follows another, such as one side's mass, is noted under that one's name."""
    names, found = dict[str, str](), dict[str, str]()
    for setting in settings:
        name = names[setting.name] = names.get(setting.follows, setting.name)
        if setting.official and setting.name in values and setting.applies(values):
            (low, high), value, unit = setting.official, values[setting.name], setting.unit
            if not low <= value <= high:
                unit = unit and pmsg("unit", unit)
                what = laid_out("{name} {n:g} {unit}", name=in_words(name), n=value, unit=unit)
                found[what] = msg(
                    "{what} is outside the usual {low:g} to {high:g} {unit} ({rule})",
                    what=what,
                    low=low,
                    high=high,
                    unit=unit,
                    rule=rule_name(setting.rule),
                )
    return found
