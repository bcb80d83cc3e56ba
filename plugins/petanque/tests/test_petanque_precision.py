import math

import numpy as np
import pytest

from jackhigh import Choice, JackhighError, Match, Player

RNG = np.random.default_rng(0)


@pytest.fixture
def game(registry):
    return registry.game("petanque", {"format": "precision", "solo": True})


def shoot(game, state, right=0.0, **controls):
    x, y = state.balls[0].at
    return game.deliver(state, game.aim(state, Choice("tir", (x + right, y), controls)), RNG)


def stations(game):
    state = game.start(RNG)
    while not state.over:
        yield state
        state = shoot(game, state, right=1.0).state


def atelier(game, number):
    return list(stations(game))[4 * (number - 1)]


def test_the_layouts_are_the_rulebooks(game):
    states = list(stations(game))
    ranges = [round(s.balls[0].y - s.origin[1] - 0.25, 3) for s in states]
    assert ranges == [6.5, 7.5, 8.5, 9.5] * 4 + [6.2, 7.2, 8.2, 9.2]
    gaps = [
        [round(math.dist(b.at, s.balls[0].at) - b.radius - 0.037, 3) for b in s.balls[1:]]
        for s in states[::4]
    ]
    assert gaps == [[], [0.1], [0.03, 0.03], [0.1], []]
    assert all(ball.side is None for state in states for ball in state.balls)


def test_16_landing_short_counts_only_inside_the_circle(game):
    state = atelier(game, 1)
    assert shoot(game, state).end.points == 5
    assert shoot(game, state, short=0.3, backspin=60, loft=30).end.points == 5
    outside = shoot(game, state, short=0.6)
    assert any(event.kind == "contact" for event in outside.events)
    assert outside.end.points == 0


def test_17_touching_a_neighbour_leaves_one_point_or_none(game):
    state = atelier(game, 3)
    assert [shoot(game, state, right).end.points for right in (0, 0.015, 0.07)] == [5, 1, 0]


def test_18_the_jack_scores_three_or_five(game):
    state = atelier(game, 5)
    scores = {shoot(game, state, mm / 1000, short=0.1).end.points for mm in range(60)}
    assert scores == {0, 3, 5}


def independent_score(outcome, at_jack):
    """The rulebook's table, read row by row."""
    touches = [set(e.balls) for e in outcome.events if e.kind == "contact"]
    first = outcome.events[0]
    if first.kind == "land" and math.hypot(first.at[0], first.at[1] - 13) >= 0.5:
        return 0
    if not touches or touches[0] != {"a1", "target"}:
        return 0
    out = {"a1": True, "target": True}
    out |= {b.id: math.hypot(b.x, b.y - 13) - b.radius > 0.5 for b in outcome.head.balls}
    if at_jack:
        return 5 if out["target"] else 3
    if any(id.startswith("obstacle") for touch in touches for id in touch) or not out["target"]:
        return 1
    return 3 if out["a1"] else 5


def test_the_scorer_agrees_with_an_independent_reading(game):
    seen = set()
    for number, state in enumerate(stations(game)):
        for candidate in game.candidates(state):
            throws = game.scatter(state, game.aim(state, candidate.choice), "county", RNG, 15)
            for row in range(len(throws)):
                outcome = game.deliver(state, throws[row], RNG)
                assert outcome.end.points == independent_score(outcome, number >= 16)
                seen.add(outcome.end.points)
    assert seen == {0, 1, 3, 5}


def test_a_solo_round_is_twenty_shots_on_five_parts_of_a_card(registry, game):
    match = Match(registry, game, {"a": [Player.parse("simple:international", registry)]}, 3)
    list(match.run())
    card = match.state.card
    assert (game.sides, len(card), len({end.part for end in card})) == (("a",), 20, 5)
    assert match.state.score == {"a": sum(end.points for end in card), "b": 0}


def test_equal_totals_go_to_a_tie_break_from_seven_metres(registry):
    game = registry.game("petanque", {"format": "precision"})
    state = game.start(RNG)
    for _ in range(40):
        state = shoot(game, state, right=1.0).state
    assert "tie-break · 7 m" in game.status(state).stage
    first = state.to_play
    state = shoot(game, state).state
    while not state.over:
        state = shoot(game, state, right=1.0).state
    assert (state.winner, len(state.card), state.card[-1].part) == (first, 50, "Tie-break")


@pytest.mark.parametrize(
    "settings", [{"scorer": "precision"}, {"format": "precision", "scorer": "centres"}]
)
def test_a_scorer_must_suit_the_format(registry, settings):
    with pytest.raises(JackhighError, match="cannot score"):
        registry.game("petanque", settings)
