"""A scorer that gives both sides points, from its contract to a whole game."""

from pathlib import Path

import numpy as np
import pytest

from jackhigh import End, JackhighError, Registry, position
from jackhigh.testing import game_faults, random_match

ROOT = Path(__file__).parents[2]
BOCCE = ROOT / "docs/examples/bocce/jackhigh_bocce.py"
EQUALS = '''
import numpy as np
from jackhigh import SIDES, hookimpl, other
from jackhigh_mechanisms import Surfaces

class Equals(Surfaces):
    """Each ball scores if no rival is nearer by {within} m. The side that scores less starts."""
    name = "equals"

    def side_points(self, game, gaps, sides):
        a, b = (gaps[:, [side == each for each in sides]] for side in SIDES)
        best = [own.min(axis=1, initial=np.inf, keepdims=True) + {within} for own in (a, b)]
        points = np.stack([(a < best[1]).sum(axis=1), (b < best[0]).sum(axis=1)], axis=1)
        return {result}

    def next_starter(self, game, head, count):
        return count.holder and other(count.holder)

@hookimpl
def jackhigh_scorers():
    return [Equals()]
'''


def equals(folder, within=0.001, result="points"):
    path = folder / "equals.py"
    path.write_text(EQUALS.format(within=within, result=result), "utf-8")
    return path


def head(registry, *sides):
    spots = [(0.25, 12), (-0.25, 12), (0, 12.25)]
    balls = [{"side": side, "at": at} for side, at in zip(sides, spots, strict=False)]
    given = {"sport": "bocce", "jack": [0, 12], "ball": balls}
    return position(given, registry, {"scorer": "equals"})


def test_equal_balls_score_for_both_sides(tmp_path):
    registry = Registry([BOCCE, equals(tmp_path)])
    game, state = head(registry, "a", "b", "b")
    count = game.count(state)
    assert (count.holder, count.score, count.lead) == ("b", {"a": 1, "b": 2}, -1)
    assert count.verdicts[0].text == "2 points to Side B, 1 to Side A"
    assert End.of(count.score) == End("scored", "b", 2, other_points=1)
    game, state = head(registry, "a", "b")
    count = game.count(state)
    assert (count.holder, count.score, count.lead) == (None, {"a": 1, "b": 1}, 0)
    assert count.verdicts[0].text == "1 point each"
    assert End.of(count.score) == End("tied", other_points=1)


def test_a_scorer_with_only_gaps_gives_one_side_its_lead():
    game = Registry([BOCCE]).game("bocce")
    gaps = np.array([[0.1, 0.2, 0.3], [0.3, 0.2, 0.1], [0.1, 0.2, 0.1]])
    assert game.scorer.side_points(game, gaps, "aab").tolist() == [[2, 0], [0, 1], [0, 0]]
    assert not game.scorer.scores_both_sides


@pytest.mark.slow
def test_a_sphere_sport_adds_up_both_and_asks_who_starts(tmp_path):
    registry = Registry([BOCCE, equals(tmp_path, within=0.5)])
    settings = {"scorer": "equals", "target": 8}
    assert game_faults(registry, "bocce", settings) == []
    match = random_match(registry, registry.game("bocce", settings), seed=1)
    card = match.state.card
    assert any(end.other_points for end in card)
    assert match.state.score == {side: sum(end.score[side] for end in card) for side in "ab"}
    won = [a.outcome for a in match.actions[:-1] if a.outcome.end and a.outcome.end.side]
    assert won
    assert all(outcome.state.to_play != outcome.end.side for outcome in won)


def test_a_sport_that_adds_up_one_side_is_not_offered_it(tmp_path):
    [old] = (ROOT / "tests/releases/1.0.0").rglob("jackhigh_bocce.py")
    with pytest.raises(JackhighError, match="scorer 'equals'"):
        Registry([old, equals(tmp_path)]).game("bocce", {"scorer": "equals"})


@pytest.mark.parametrize(
    ("result", "said"),
    [("points.T", r"shape \(1, 2\)"), ("points / 2", "whole numbers"), ("-points", "0 or more")],
)
def test_wrong_points_are_named(tmp_path, result, said):
    with pytest.raises(JackhighError, match=f"scorer 'equals': side_points.*{said}"):
        head(Registry([BOCCE, equals(tmp_path, result=result)]), "a", "b")
