"""Checks of a scorer: fair on generated heads, and playable in each sport that it suits."""

from collections.abc import Iterator

import numpy as np

from jackhigh.contracts.game import Game, Scorer, Sport, suits
from jackhigh.registry import Registry
from jackhigh.testing.findings import MUTATES, changed, found
from jackhigh.testing.sports import game_faults
from jackhigh.values import SIDES, Floats, Ints, Values, other

HEADS, BALLS = 40, 6
ACTIONS = 30
UNITS = {"millimetres": 1000, "centimetres": 100, "inches": 39.4}


def scorer_faults(registry: Registry, scorer: Scorer) -> Iterator[str]:
    sports = [s for s in registry.sports.values() if suits(scorer, s)]
    if not sports:
        yield f"none of the sports that it suits is installed: {', '.join(scorer.sports)}"
    for sport in sports:
        settings = _settings(sport, scorer)
        faults = list(found(_head_faults(registry.game(sport.name, settings)), sport.name))
        yield from faults or game_faults(registry, sport.name, settings, actions=ACTIONS)


def _settings(sport: Sport, scorer: Scorer) -> Values:
    """The format that the scorer was made for, if there is one."""
    own = [form for form in sport.formats if form.defaults.get("scorer") == scorer.name]
    return {"format": own[0].name} if own else {"scorer": scorer.name}


def _head_faults(game: Game) -> Iterator[str]:
    scorer, rng = game.scorer, np.random.default_rng(0)
    radii, jack_radius = rng.uniform(0.035, 0.065, BALLS), 0.02
    jack = np.tile([0.0, 10.0, jack_radius], (HEADS, 1))
    bearings = rng.uniform(0, 2 * np.pi, (HEADS, BALLS))
    ranges = rng.uniform(0.1, 2.0, (HEADS, BALLS))
    heights = np.broadcast_to(radii, ranges.shape)
    balls = np.stack([ranges * np.cos(bearings), 10 + ranges * np.sin(bearings), heights], axis=-1)

    lent = jack.copy(), balls.copy(), radii.copy()
    gaps = scorer.gaps(game, lent[0], jack_radius, *lent[1:])
    if changed(lent, (jack, balls, radii)):
        yield f"gaps() {MUTATES}"
        return
    if not (gaps >= 0).all():
        yield "gaps() gave a distance that is negative or NaN"
        return
    if changed([scorer.gaps(game, jack, jack_radius, balls, radii)], [gaps]):
        yield "gaps() gives different answers for the same heads; use no chance"
        return
    for unit, in_a_metre in UNITS.items():
        if np.mean(np.isclose(gaps, in_a_metre * ranges, rtol=0.15)) > 0.7:
            yield f"gaps() gives its distances in {unit}; they must be in metres"
    if not np.allclose(scorer.gaps(game, jack[-1:], jack_radius, balls[-1:], radii), gaps[-1:]):
        yield "gaps() measures a head differently when it is alone"
    if not np.allclose(
        scorer.gaps(game, jack, jack_radius, balls[:, ::-1], radii[::-1]), gaps[:, ::-1]
    ):
        yield "gaps() depends on the order of the balls"
    sides = SIDES * (BALLS // 2)
    lead = scorer.lead(game, lent_gaps := gaps.copy(), sides)
    if changed([lent_gaps], [gaps]):
        yield f"lead() {MUTATES}"
    elif changed([scorer.lead(game, gaps, sides)], [lead]):
        yield "lead() gives different answers for the same gaps; use no chance"
    elif lead.dtype.kind != "i":
        yield "lead() must give one whole number for each head"
    elif (scorer.lead(game, gaps, [other(side) for side in sides]) != -lead).any():
        yield "lead() favours a side: swapping the sides must negate it"
    else:
        yield from _points_faults(game, gaps, lead)


def _points_faults(game: Game, gaps: Floats, lead: Ints) -> Iterator[str]:
    scorer, sides = game.scorer, SIDES * (BALLS // 2)
    points = scorer.side_points(game, gaps, sides)
    if (points[:, 0] - points[:, 1] != lead).any():
        yield "lead() must be the difference of side_points(); leave it out"
    elif (scorer.side_points(game, gaps, sides[::-1]) != points[:, ::-1]).any():
        yield "side_points() favours a side: swapping the sides must swap their points"
    elif scorer.scores_both_sides:
        dead = np.where(np.arange(BALLS) < 2, gaps, np.inf)
        alone = scorer.side_points(game, gaps[:, :2], sides[:2])
        if (scorer.side_points(game, dead, sides) != alone).any():
            yield "side_points() counts a dead ball, whose gap is infinite"
