"""The coach, the computer players and the environments reckon the ends that a clock leaves."""

from dataclasses import replace

import numpy as np
import pytest

from jackhigh import SIDES, Choice, JackhighError, Match, Player, Turn, position
from jackhigh.envs.observing import Observer
from jackhigh.records import parse_record, whole_record
from jackhigh_opponents.valuing.end_values import EndValues

CLUB = dict.fromkeys(SIDES, "club")
PLAYERS = {side: [Player(side, "simple", "club")] for side in SIDES}
LAST_MINUTE = {
    "sport": "bowls",
    "jack": [0.0, 28.0],
    "to_play": "a",
    "in_hand": {"a": 2, "b": 1},
    "score": {"a": 8, "b": 11},
    "end": 12,
    "settings": {"minutes": 90},
    "ball": [
        {"side": "a", "at": [0.2, 27.8]},
        {"side": "b", "at": [-0.45, 28.1]},
        {"side": "a", "at": [0.5, 28.6]},
        {"side": "b", "at": [1.5, 26.0]},
        {"side": "b", "at": [-1.5, 26.4]},
    ],
}


def timed(registry, sport, settings, **fields):
    jack = [0, 28 if sport == "bowls" else 8]
    return position({"sport": sport, "jack": jack} | fields, registry, {"minutes": 60} | settings)


@pytest.mark.slow
def test_half_a_minute_is_as_good_as_time_called(registry):
    def chance(**fields):
        turn = Turn(*position(LAST_MINUTE | fields, registry), CLUB, budget=500)
        return registry.coach().win_chance(turn)

    assert chance(minutes_left=0.5) == pytest.approx(chance(time_called=True), abs=0.005)
    assert chance(minutes_left=0.5) + 0.05 < chance(minutes_left=20) < chance()


@pytest.mark.parametrize(
    ("sport", "settings", "end", "minutes_left", "ends"),
    [
        ("bowls", {}, 11, 15, 4),  # 4.5 minutes an end so far.
        ("bowls", {}, 4, 22, 2),  # 12 minutes an end.
        ("bowls", {}, 1, 6, 2),  # No first end takes 54 minutes: a delivery takes 30 seconds.
        ("bowls", {"ends": 12}, 11, 15, 2),
        ("bowls", {"ends_after_time": 2}, 11, 1, 3),
        ("petanque", {"ends_after_time": 0}, 11, 7, 2),
    ],
)
def test_the_ends_left_go_by_the_pace_so_far(registry, sport, settings, end, minutes_left, ends):
    game, state = timed(registry, sport, settings, end=end, minutes_left=minutes_left)
    assert game.likely_goal(state).ends == ends
    observer = Observer(game, "game")
    assert observer.one(state, "a")[observer.names.index("ends_left")] == ends


@pytest.mark.parametrize(("sport", "ends"), [("bowls", 1), ("petanque", 2)])
def test_each_sport_says_whether_a_late_last_ball_starts_another_end(registry, sport, ends):
    last = {"in_hand": {"a": 1, "b": 0}, "end": 5, "minutes_left": 0}
    game, state = timed(registry, sport, {"ends_after_time": 0}, **last)
    assert [(p, game.goal(called).ends) for p, called in game.likely_calls(state)] == [(1, ends)]


@pytest.mark.parametrize(("left", "stakes"), [(2, (1, 0.5, 0)), (20, (0.75, 0.5, 0.25))])
def test_the_first_set_is_for_the_game_if_the_clock_leaves_no_other(registry, left, stakes):
    game, state = timed(registry, "bowls", {"format": "sets"}, end=9, minutes_left=left)
    assert game.likely_goal(state).stakes == stakes


@pytest.mark.slow
def test_a_lead_between_ends_is_a_win_when_no_jack_can_beat_the_bell(registry):
    counted = {"in_hand": {"a": 0, "b": 0}, "score": {"a": 1}, "end": 5, "minutes_left": 3}
    game, state = timed(registry, "bowls", {}, **counted)
    state = game.decide(state, Choice(game.shots(state)[0].name), np.random.default_rng(0)).state
    assert EndValues(game, state, CLUB).before_end < 0.75
    assert EndValues(game, replace(state, clock=3599.0), CLUB).before_end == pytest.approx(1)


@pytest.mark.slow
@pytest.mark.parametrize(("sport", "wins"), [("bowls", False), ("petanque", True)])
def test_killing_the_last_end_wins_only_where_it_is_not_played_again(registry, sport, wins):
    last = {"score": {"a": 5, "b": 4}, "end": 9, "minutes_left": 0.1}
    game, state = timed(registry, sport, {"ends_after_time": 0}, **last)
    assert (EndValues(game, state, CLUB).after_dead_end > 0.999) == wins


@pytest.mark.slow
def test_a_game_from_a_position_starts_with_its_clock(registry):
    game, state = position(LAST_MINUTE | {"minutes_left": 0.75}, registry)
    match = Match(registry, game, PLAYERS, 1, state)
    match.now = 89.5 * 60
    assert (match.clock, match.turn().state.clock) == (89.25 * 60, 89.5 * 60)
    assert [a.outcome.head.time_called for a in match.run()][:2] == [0, 12]
    record = parse_record(whole_record(match))
    assert (record.header.start, list(record.actions)) == (state, match.actions)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"minutes_left": 91}, "minutes_left: 91 is outside 0 to 90"),
        ({"minutes_left": -1}, "minutes_left: -1 is outside"),
        ({"minutes_left": "soon"}, "minutes_left: 'soon' is not a number"),
        ({"minutes_left": 5, "settings": {}}, "minutes_left: .* no time limit"),
    ],
)
def test_a_clock_that_cannot_be_is_refused(registry, fields, message):
    with pytest.raises(JackhighError, match=message):
        position(LAST_MINUTE | fields, registry)
