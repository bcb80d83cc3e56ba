"""The coach in precision shooting, where each shot is scored by itself."""

from dataclasses import replace

import numpy as np
import pytest

from jackhigh import Match, Player


@pytest.fixture
def game(registry):
    return registry.game("petanque", {"format": "precision"})


def match_of(registry, game, a, b, seed=0, start=None):
    players = {side: [Player.parse(f"simple:{x}", registry)] for side, x in (("a", a), ("b", b))}
    return Match(registry, game, players, seed, start)


def with_shots_left(registry, game, left, score):
    match = match_of(registry, game, "club", "club")
    while len(match.actions) < 40 - left:
        match.play(match.think())
    return replace(match.state, score=score)


@pytest.mark.slow
def test_equals_are_even_whoever_shoots_first(registry, game):
    turns = (match_of(registry, game, "club", "club", seed).turn() for seed in range(6))
    chances = {turn.side: registry.coach().win_chance(turn) for turn in turns}
    assert chances == pytest.approx({"a": 0.5, "b": 0.5})


@pytest.mark.slow
@pytest.mark.parametrize(("left", "lead", "b"), [(6, 4, "club"), (1, 0, "international")])
def test_its_chance_is_how_often_the_shots_that_are_left_win(registry, game, left, lead, b):
    """The last shots are at the jack, and a level score goes to the tie-break."""
    start, games = with_shots_left(registry, game, left, {"a": 20 + lead, "b": 20}), 200
    chance = registry.coach().win_chance(match_of(registry, game, "club", b, 0, start).turn())
    matches = (match_of(registry, game, "club", b, seed, start) for seed in range(games))
    won = np.mean([list(match.run())[-1].outcome.state.winner == "a" for match in matches])
    assert won == pytest.approx(chance, abs=3 * np.sqrt(chance * (1 - chance) / games))


@pytest.mark.slow
def test_a_lead_that_the_last_shot_cannot_close_is_safe(registry, game):
    start = with_shots_left(registry, game, 1, {"a": 26, "b": 20})
    turn = match_of(registry, game, "novice", "international", 0, start).turn()
    assert registry.coach().win_chance(turn) == pytest.approx(1)
