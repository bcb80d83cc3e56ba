"""4-3-2-1, sets in any format and power plays, case by case."""

from dataclasses import replace

import numpy as np
import pytest
from bowls_rink import REGISTRY, bowl, bowls, head, opened, play, rng, rules, win_end, win_ends

from jackhigh import Choice, End, JackhighError, Match, Player, position
from jackhigh.positions import position_fields
from jackhigh.records import parse_record, whole_record
from jackhigh.testing import game_faults, random_match
from jackhigh.testing.refereeing import RefereeChecker

CONSISTENCY = {"scorer": "consistency"}
PAIRS_IN_SETS = {"format": "pairs", "bowls": 3, "ends": 5, "tiebreak_ends": 1}


def in_order(sides):
    """Bowls from the nearest out. A capital is level with the one before."""
    places = np.cumsum([side.islower() for side in sides])
    return [
        bowl(side.lower(), (0.15 + 0.14 * place) * (-1) ** side.isupper(), 28.0)
        for side, place in zip(sides, places.tolist(), strict=True)
    ]


def counted(sides, settings=CONSISTENCY, **fields):
    game, state = head(
        (0, 28), *in_order(sides), settings=settings, in_hand={"a": 0, "b": 0}, **fields
    )
    return game, play(game, state, "measure")


def answered(game, state, calling=""):
    """Past the calls that open an end, with those that were asked."""
    asked = ""
    while state.phase == "power play":
        asked += (side := state.to_play)
        state = play(game, state, "power-play" if side in calling else "keep-power-play").state
    return state, asked


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        {**CONSISTENCY, "target": 30, "powerplays": 1, "capped_ends": 1, "end_cap": 3},
        {**CONSISTENCY, "format": "pairs", "bowls": 1, "sets": 3, "ends": 2, "powerplays": 2},
        {"format": "triples", "sets": 1, "ends": 2, "tiebreak": "bowl", "powerplays": 1},
        {"sets": 3, "ends": 2, "bowls": 2, "minutes": 10, "powerplays": 3, "trial_ends": 1},
    ],
    ids=str,
)
def test_random_games_conform(settings):
    assert game_faults(REGISTRY, "bowls", settings) == []


@pytest.mark.parametrize(
    ("sides", "score", "starter"),
    [
        ("bbaaab", (3, 7), "b"),
        ("abbba", (4, 6), "a"),
        ("baab", (5, 5), "b"),
        ("bbbba", (0, 10), "b"),
        ("ba", (3, 4), "b"),
        ("bBa", (2, 7), "b"),
        ("baBa", (0, 4), "b"),
        ("bbabA", (2, 7), "b"),
        ("bAbb", (0, 0), "a"),
    ],
)
def test_the_four_nearest_score_and_the_nearest_starts(sides, score, starter):
    _, outcome = counted(sides, to_play="a")
    assert outcome.end.score == outcome.state.score == dict(zip("ab", score, strict=True))
    assert outcome.state.to_play == starter


def test_it_measures_into_the_ditch_as_the_sport_does():
    balls = bowl("a", 0.0, 37.8), bowl("b", 0.3, 38.1, toucher=True)
    usual, own, straight = (
        game.count(state).gaps
        for scorer in ("string", "consistency", "surfaces")
        for game, state in [head((0, 38.04), *balls, settings={"scorer": scorer})]
    )
    assert own == usual != straight


@pytest.mark.parametrize(
    ("before", "after", "winner"),
    [((98, 95), (102, 101), "a"), ((97, 99), (101, 105), "b"), ((98, 96), (102, 102), None)],
)
def test_the_last_end_to_100_counts_in_full(before, after, winner):
    game, outcome = counted("abbb", score=dict(zip("ab", before, strict=True)))
    state = outcome.state
    assert (tuple(state.score.values()), state.winner, state.over) == (after, winner, bool(winner))
    assert position(position_fields(game, state, REGISTRY), REGISTRY)[1].score == state.score
    if not winner:
        assert win_end(game, state, "b").state.winner == "b"


def test_a_game_over_ends_takes_the_whole_count_and_can_still_be_caught():
    settings = {**CONSISTENCY, "target": 0, "ends": 3}
    _, outcome = counted("aaaa", settings, end=2, score={"a": 3, "b": 3})
    assert (outcome.state.score["a"], outcome.state.over) == (13, False)
    assert counted("aaaa", settings, end=2, score={"a": 4, "b": 3})[1].state.over


def test_a_capped_end_gives_only_its_winner_anything():
    assert counted("abbb", {**CONSISTENCY, "capped_ends": 1})[1].end == End("scored", "b", 1)


def test_a_tie_breakers_length_means_two_sets_in_any_format():
    game = bowls(**PAIRS_IN_SETS)
    assert (game.settings["sets"], game.balls_each, game.settings["respot"]) == (2, 6, "three")
    state = win_ends(game, opened(game), "a1", *"----", "b1", *"----").state
    status = game.status(state)
    assert status.title.startswith("pairs, sets of 5 ends")
    assert status.stage == "tie-breaker · end 1 of 1"
    assert win_ends(game, state, "b1").state.winner == "b"
    with pytest.raises(JackhighError, match="only when sets is"):
        bowls(**PAIRS_IN_SETS, sets=0)


def test_the_format_sets_is_singles_with_two():
    assert {**bowls(format="sets").settings, "format": "singles"} == dict(bowls(sets=2).settings)
    with pytest.raises(JackhighError, match="sets must be above 0"):
        bowls(**{**bowls(ends=4).settings, "format": "sets"})


@pytest.mark.parametrize(
    ("sets", "result"),
    [
        (("a1", "a1"), "Game to Side A, in two sets"),
        (("a1", "b1", "b1"), "Game to Side B, in three sets"),
        (("a1", "-", "-"), "Game to Side A, in three sets"),
        (("a1", "-", "b1", "b1"), "Game to Side B, 1-0 in the tie-breaker"),
    ],
)
def test_three_sets_stop_when_a_side_cannot_be_caught(sets, result):
    game = bowls(format="fours", sets=3, ends=1, tiebreak_ends=1)
    assert win_ends(game, opened(game), *sets).verdicts[-1].text == result


def test_each_of_three_sets_has_its_stakes():
    game = bowls(sets=3, ends=1)
    stakes = [game.goal(opened(game)).stakes]
    stakes += [
        game.goal(win_ends(game, opened(game), *e).state).stakes for e in (["a1"], ["a1", "b1"])
    ]
    assert stakes == [(0.75, 0.5, 0.25), (1, 0.75, 0.5), (1, 0.5, 0)]


def test_a_bell_between_the_second_set_and_the_third_leaves_two():
    game = bowls(sets=3, ends=1, minutes=10)
    state = win_ends(game, opened(game), "a2", "-").state
    outcome = game.timed_play.call(state, lambda s: play(game, s, "mat", (0, 2)), rng())
    assert outcome.verdicts[-1].text == "Game to Side A, in two sets"


def test_level_sets_can_be_settled_by_one_bowl_from_each_skip():
    game = bowls(format="triples", sets=2, ends=1, tiebreak="bowl")
    state = win_ends(game, opened(game), "a3", "b1").state
    assert game.status(state).stage == "tie-breaker · one bowl each"
    for shot, at in (("take-mat", None), ("mat", (0, 2)), ("jack", (0, 30)), ("draw", (0.5, 30))):
        state = play(game, state, shot, at).state
    assert (sum(state.in_hand.values()), state.player) == (1, 2)
    again = position(position_fields(game, state, REGISTRY), REGISTRY)[1]
    assert (again.in_hand, again.player) == (state.in_hand, 2)
    assert play(game, state, "draw", (-0.2, 30)).state.winner == state.to_play


def test_the_professionals_play_ends_before_the_one_bowl():
    game = bowls(sets=2, ends=1, tiebreak="bowl", tiebreak_ends=2)
    state = win_ends(game, opened(game), "a1", "b1", "a4").state
    assert (state.score["a"], state.in_hand["a"]) == (1, 4)
    assert win_ends(game, state, "b1").state.in_hand == {"a": 1, "b": 1}


def test_a_power_play_doubles_only_its_own_side_and_is_then_spent():
    game = bowls(powerplays=1)
    state, asked = answered(game, opened(game, "b"), "a")
    assert (asked, state.to_play, state.phase) == ("ba", "b", "mat")
    assert game.status(state).standing == {"a": "×2"}
    won, lost = win_end(game, state, "a", 3), win_end(game, state, "b", 3)
    assert won.end == End("scored", "a", 6, doubled=("a",))
    assert lost.end == End("scored", "b", 3, doubled=("a",))
    assert rules(won) == rules(lost) == ["Law 22.1", "Power play"]
    assert answered(game, won.state)[1] == answered(game, lost.state)[1] == "b"
    assert win_end(game, answered(game, won.state)[0], "a", 3).end.points == 3


def test_both_may_call_the_same_end_of_consistency():
    referee = {"doubled_a": True, "doubled_b": True}
    settings = {**CONSISTENCY, "powerplays": 1}
    assert counted("abbb", settings, referee=referee)[1].end.score == {"a": 8, "b": 12}
    end = counted("abbb", settings, referee={"doubled_a": True})[1].end
    assert (end.side, end.score) == ("a", {"a": 8, "b": 6})


def test_it_stands_through_a_dead_end_and_nobody_is_asked_again():
    game = bowls(powerplays=1)
    state = answered(game, opened(game), "a")[0]
    dead = game.decide(replace(state, phase="measure"), Choice("measure"), rng())
    assert (dead.end, dead.state.phase) == (End("dead"), "mat")
    assert win_end(game, dead.state, "a", 2).end.points == 4


@pytest.mark.parametrize(
    ("settings", "ends", "asked"),
    [
        ({"trial_ends": 1}, (), ""),
        ({"capped_ends": 1}, (), ""),
        ({"capped_ends": 1}, ("b1",), "ba"),
        ({"target": 3}, ("a2",), "b"),
        ({"target": 0, "ends": 1}, ("-",), ""),
        ({"sets": 2, "ends": 1}, ("a1",), "ab"),
        ({"sets": 2, "ends": 1}, ("a1", "b1"), ""),
    ],
)
def test_a_side_is_asked_only_where_it_could_gain(settings, ends, asked):
    game = bowls(powerplays=1, **settings)
    state = opened(game)
    for end in ends:
        state = win_ends(game, answered(game, state)[0], end).state
    if state.phase == "toss":
        state = play(game, state, "take-mat").state
    assert answered(game, state)[1] == asked


def test_it_is_offered_first_only_when_it_would_be_lost():
    game = bowls(powerplays=1, target=0, ends=2)
    state = opened(game)
    assert game.shots(state)[0].name == "keep-power-play"
    assert game.shots(win_ends(game, answered(game, state)[0], "-").state)[0].name == "power-play"


def test_a_side_with_one_in_hand_is_not_yet_beaten():
    game = bowls(powerplays=1, target=0, ends=2)
    state = answered(game, opened(game), "a")[0]
    assert not win_end(game, state, "a", 4).state.over
    assert win_end(game, answered(game, opened(game), "ab")[0], "a", 3).state.over


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"referee": {"doubled_a": True, "spent_a": 1}}, "more power plays than"),
        ({"phase": "power play", "to_play": "a", "referee": {"spent_a": 1}}, "no power play to"),
    ],
)
def test_a_position_cannot_have_more_than_its_share(fields, message):
    with pytest.raises(JackhighError, match=message):
        position(
            {"sport": "bowls", "settings": {"powerplays": 1}, "jack": "dead", "phase": "mat"}
            | fields,
            REGISTRY,
        )


@pytest.mark.slow
def test_records_and_positions_keep_both_scores_and_the_power_plays():
    game = bowls(**CONSISTENCY, sets=2, ends=2, bowls=2, powerplays=2)
    match = random_match(REGISTRY, game, seed=1)
    assert any(end.doubled and end.other_points for end in match.state.card)
    assert parse_record(whole_record(match)).actions == tuple(match.actions)
    for state in (action.outcome.state for action in match.actions if not action.delivery):
        read, again = position(position_fields(game, state, REGISTRY), REGISTRY)
        assert (again.card, read.goal(again)) == (state.card, game.goal(state))


def test_the_kit_allows_a_level_count_that_a_power_play_wins():
    settings, nil = {**CONSISTENCY, "powerplays": 1}, {"a": 0, "b": 0}
    fields = {"settings": settings, "in_hand": nil, "referee": {"doubled_b": True}}
    game, state = head((0, 28), *in_order("baab"), **fields)
    players = {side: [Player(side, "person", "club")] for side in "ab"}
    action = Match(REGISTRY, game, players, 1, state).play(Choice("measure"))
    assert action.outcome.end.score == {"a": 5, "b": 10}
    assert list(RefereeChecker(game).faults(state, action)) == []
