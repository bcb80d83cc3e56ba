import pytest
from bowls_rink import REGISTRY, bowl, bowls, head, opened, play, rng, rules, win_ends

from jackhigh import End, Goal, JackhighError
from jackhigh.testing import game_faults


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        {"format": "sets", "ends": 3},
        {"format": "pairs", "ends": 3, "bowls": 3, "respot": "one"},
        {"format": "triples", "ends": 3, "knockout": False, "domestic": True, "length": 31},
        {"format": "fours", "ends": 3, "trial_ends": 2, "pace": 18, "width": 4.3},
        {"target": 5, "ditch_depth": 0.05, "bank_bounce": 0.5, "jack": "indoor", "pace": 10},
        {"target": 5, "length": 40, "struck_bias": "zero", "restitution": "johnson"},
    ],
    ids=str,
)
def test_random_games_conform(settings):
    assert game_faults(REGISTRY, "bowls", settings) == []


def test_either_side_can_win_the_toss_and_may_give_the_mat_away():
    game = bowls()
    tossed = [game.start(rng(seed)) for seed in range(8)]
    assert {state.to_play for state in tossed} == {"a", "b"}
    assert all(play(game, s, "give-mat").state.to_play != s.to_play for s in tossed)


def test_the_winner_of_an_end_has_the_mat():
    game = bowls()
    state = win_ends(game, opened(game, "a"), "b3").state
    assert (state.to_play, state.score, game.status(state).why.rule) == (
        "b",
        {"a": 0, "b": 3},
        "Law 5.4",
    )


def test_singles_stops_at_21_and_the_excess_is_not_counted():
    game = bowls()
    outcome = win_ends(game, opened(game), *["a4"] * 5, "b1", "a3")
    assert outcome.end == End("scored", "a", 1)
    assert (outcome.state.winner, outcome.state.score) == ("a", {"a": 21, "b": 1})
    assert [verdict.moment for verdict in outcome.verdicts] == ["3 shots", "", "Game"]


@pytest.mark.parametrize(
    ("name", "seats"),
    [("pairs", "0000000011111111"), ("triples", "000011112222"), ("fours", "0000111122223333")],
)
def test_the_sides_alternate_from_the_leads_to_the_skips(name, seats):
    game = bowls(format=name)
    state = play(game, opened(game, "b"), "mat", (0.0, 2.0)).state
    state, order = play(game, state, "jack", (0.0, 30.0)).state, []
    while state.phase == "play":
        order.append((state.to_play, str(state.player)))
        state = play(game, state, "draw", (0.0, 18.0 + len(order) / 2)).state
    assert order == list(zip("ba" * 8, seats, strict=False))


def test_a_knockout_stops_only_when_a_side_cannot_even_draw():
    game = bowls(format="fours", ends=3)
    assert not win_ends(game, opened(game), "a4", "a4").state.over
    outcome = win_ends(game, opened(game), "a4", "a5")
    assert (outcome.state.winner, rules(outcome)[-1]) == ("a", "Law 26")


def test_a_sectional_game_is_played_out_and_may_be_drawn():
    game = bowls(format="fours", ends=3, knockout=False)
    assert not win_ends(game, opened(game), "a8", "a8").state.over
    state = win_ends(game, opened(game), "a2", "-", "b2").state
    assert (state.over, state.winner) == (True, None)


def test_a_set_has_exactly_nine_ends_and_its_winner_starts_the_next():
    game = bowls(format="sets")
    state = win_ends(game, opened(game), "a2", *["a1", "b1"] * 3, "-").state
    assert game.status(state).stage == "set 1 · end 9 of 9"
    state = win_ends(game, state, "b1").state
    status = game.status(state)
    assert (status.stage, status.standing["a"]) == ("set 2 · end 1 of 9", "1 set")
    assert (state.to_play, state.score) == ("a", {"a": 0, "b": 0})
    assert game.goal(state) == Goal(None, 9, (1.0, 1.0, 0.5), most=4)


def test_after_a_drawn_set_the_last_scorer_starts_and_a_win_takes_the_game():
    game = bowls(format="sets", ends=3)
    state = win_ends(game, opened(game), "a1", "b1", "-").state
    assert (state.to_play, game.status(state).standing) == ("b", {"a": "½ set", "b": "½ set"})
    assert win_ends(game, state, "a1", "-", "-").state.winner == "a"


@pytest.mark.parametrize(("tiebreak", "winner"), [("shots", "a"), ("ends", "b")])
@pytest.mark.parametrize("sets", [("a1", "b1"), ("-", "-")])
def test_level_sets_go_to_a_three_end_tie_breaker(sets, tiebreak, winner):
    game = bowls(format="sets", ends=1, tiebreak=tiebreak)
    state = win_ends(game, opened(game), *sets).state
    assert (state.phase, game.status(state).stage) == ("toss", "tie-breaker · end 1 of 3")
    state = win_ends(game, state, "a4", "b1").state
    assert not state.over
    assert win_ends(game, state, "b1").state.winner == winner


def test_a_level_tie_breaker_goes_to_sudden_death():
    game = bowls(format="sets", ends=1)
    state = win_ends(game, opened(game), "a1", "b1", "a2", "b1", "b1").state
    assert (state.phase, game.status(state).stage) == ("toss", "tie-breaker · extra end 1")
    assert win_ends(game, state, "-", "b1").state.winner == "b"


@pytest.mark.parametrize(("trials", "starters"), [(1, "bb"), (2, "bab")])
def test_trial_ends_are_started_in_turn_and_are_not_scored(trials, starters):
    game = bowls(trial_ends=trials, ends=5)
    states = [opened(game, "b")]
    for _ in range(trials):
        states.append(win_ends(game, states[-1], "a3").state)
    assert "".join(state.to_play for state in states) == starters
    assert states[-1].score == {"a": 0, "b": 0}
    assert game.status(states[-1]).stage == "end 1 of 5"


def test_a_trial_jack_is_set_at_any_length_and_goes_back_when_moved():
    game = bowls(trial_ends=1)
    state = play(game, opened(game), "mat", (0.0, 2.0)).state
    state = play(game, state, "set-jack", (0.0, 20.0)).state
    assert rules(play(game, state, "draw", (0.0, 19.0))) == []
    outcome = play(game, state, "drive", (-0.06, 20.0))
    assert "Law 5.1" in rules(outcome)
    assert (outcome.end, outcome.state.jack) == (None, state.jack)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"format": "fours", "bowls": 5}, "1 to 4 bowls"),
        ({"target": 0}, "never finish"),
        ({"format": "sets", "ends": 0}, "never finish"),
        ({"tiebreak": "ends"}, "only when sets is 1 or 2 or 3"),
        ({"length": 30}, "Law 46.2"),
        ({"width": 6}, "Law 49.1"),
        ({"mass": 1.6}, "Law 52.1"),
        ({"diameter": 0.135}, "Law 52.1"),
        ({"pace": 21}, "8 to 20 s$"),
    ],
)
def test_settings_outside_the_laws_are_refused(settings, message):
    with pytest.raises(JackhighError, match=message):
        bowls(**settings)


def test_a_wooden_bowl_may_be_134_mm_across():
    assert bowls(diameter=0.134).ball("a1", "a", (0.0, 28.0), {}).diameter == 0.134


@pytest.mark.parametrize(
    ("jack", "balls", "fields", "message"),
    [
        ((3.0, 28.0), (), {}, "Law 19.1"),
        ((0.0, 21.0), (), {}, "Law 19.1.3"),
        ((0.0, 45.0), (), {}, "off the green"),
        ((0.0, 28.0), (bowl("a", 0.0, 38.1),), {}, "Law 17.1.1"),
        ((0.0, 28.0), (bowl("a", 0.0, 15.0),), {}, "ball 1: .*Law 17.1.3"),
        ((0.0, 28.0), (bowl("a", 0.0, 27.0, mass=2),), {}, "Law 52.1"),
        ((0.0, 28.0), (), {"origin": [1, 2]}, "centre line"),
        ((0.0, 28.0), (), {"origin": [0, 1]}, "Law 6.1.1"),
        ((0.0, 28.0), (), {"score": {"a": 21}}, "over at 21 .Law 55.1"),
    ],
)
def test_impossible_positions_are_refused(jack, balls, fields, message):
    with pytest.raises(JackhighError, match=message):
        head(jack, *balls, **fields)


def test_a_position_works_out_whose_turn_it_is():
    _, state = head((0.0, 28.0), bowl("a", 0.5, 28.0))
    assert (state.to_play, state.player) == ("b", 0)
    _, state = head(in_hand={"a": 4, "b": 4}, settings={"format": "pairs"})
    assert (state.to_play, state.player) == ("a", 1)


def test_a_position_with_no_bowl_left_can_only_be_counted():
    game, state = head((0.0, 38.1), bowl("b", 0.0, 37.0), in_hand={"a": 0, "b": 0})
    assert state.jack.z < 0
    assert [idea.choice.shot for idea in game.candidates(state)] == ["measure"]
    assert play(game, state, "measure").end == End("scored", "b", 1)
