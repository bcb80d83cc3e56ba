"""A game drawn at random: any sport, format, venue and law, and any setting within its range."""

from pathlib import Path

from jackhigh import JackhighError

SPORTS = ("bowls", "petanque")
BOCCIA = Path(__file__).parents[2] / "docs/examples/boccia/jackhigh_boccia.py"
BOCCIA_EVERY = 5
SHORT_GAME = {"target": 9, "ends": 6, "minutes": 40}
"""The most that these are set to, so that more games reach their finish. Handicaps follow them."""
FULL_LENGTH = 0.03
CHANGED = {"format": 0.3, "mechanisms": 0.2, "ground": 0.2, "surface": 0.12, "equipment": 0.04}
"""How often a setting of each group leaves its default."""
DRAWS = 200


def sport_of(seed, rng):
    """One case in a few is of the example, which stands for a stranger's sport."""
    return "boccia" if (seed + 1) % BOCCIA_EVERY == 0 else one_of(SPORTS, rng)


def random_game(registry, sport, rng):
    """A game, and the settings given for it. Draws that the sport refuses are made again."""
    first = (s for s in registry.declared(sport) if s.name in ("format", "venue"))
    place = {setting.name: one_of(setting.choices, rng) for setting in first}
    for _ in range(DRAWS):
        given = _settings(registry, sport, place, rng)
        try:
            game = registry.game(sport, given)
            game.prepare()  # Ground that is too steep is refused only when it is first rolled on.
        except JackhighError as error:
            refusal = error
        else:
            return game, given
    raise refusal


def _settings(registry, sport, place, rng):
    given = place | {"layout": int(rng.integers(1_000_000))}
    values, short = dict(place), rng.random() > FULL_LENGTH
    for setting in registry.declared(sport, place)[len(place) :]:
        name = setting.name
        if name == "layout" or not setting.applies(values):
            continue
        limit = SHORT_GAME.get(
            name.replace("start", "target").removesuffix("_a").removesuffix("_b")
        )
        too_long = short and limit and setting.usual(values) > limit
        chance = 0.5 if name == "scorer" else 0.3 if setting.choices else CHANGED[setting.group]
        if too_long or rng.random() < chance / (1 + name.endswith(("_a", "_b"))):
            given[name] = any_value(setting, rng, limit)
        values[name] = given.get(name, setting.usual(values))
    if given.get("scorer") == "consistency":  # Its ends are worth several of the usual.
        given |= {k: min(5 * v, 200) for k, v in given.items() if k.startswith(("target", "start"))}
    return given


def one_of(options, rng):
    return options[rng.integers(len(options))]


def any_value(setting, rng, limit=None):
    """One number in five is at an end of its range."""
    if setting.choices:
        return one_of(setting.choices, rng)
    if isinstance(setting.default, bool):
        return bool(rng.integers(2))
    low, high = setting.low, limit or setting.high
    value = one_of((low, high), rng) if rng.random() < 0.2 else rng.uniform(low, high)
    return round(value) if isinstance(setting.default, int) else float(f"{value:.4g}")
