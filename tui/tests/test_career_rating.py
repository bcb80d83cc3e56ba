"""The rating: its method, which games count, and the ways round a loss that are closed."""

import json
import random
import shutil
from dataclasses import replace
from unittest.mock import Mock

import pytest
from career_support import REGISTRY, SPORT, match_of, results, save, standing_now
from fake_coach import FakeCoach
from samples import RECORDS

from jackhigh import Player, Registry, read_record
from jackhigh.folders import games_folder
from jackhigh.records.writing import header_of
from jackhigh_play import roster
from jackhigh_play.career import hand_book, ladder, ledger, rating_watcher, terms
from jackhigh_play.career.rating import Rating, chance
from jackhigh_play.career.stats import gather
from jackhigh_play.config import Config
from jackhigh_play.session import Session
from jackhigh_play.setup import matches
from jackhigh_play.venues import home_game


def test_a_rating_finds_a_players_strength_within_its_deviation():
    rng, misses = random.Random(1), []
    for _ in range(60):
        true, rating = rng.gauss(1500, 250), Rating(1500)
        for _ in range(40):
            rating = rating.after(rating.value, rng.random() < chance(true, rating.value))
        misses.append(abs(rating.value - true) / rating.deviation)
    assert not rating.provisional
    assert 0.55 < sum(miss < 1 for miss in misses) / len(misses) < 0.9
    assert max(misses) < 3


def test_a_surprise_moves_a_rating_most_and_a_long_absence_loosens_it():
    rating = Rating(1500, 70)
    gains = [rating.after(rival, 1).value - 1500 for rival in (900, 1500, 2100)]
    assert 0 < gains[0] < 2 < gains[1] < gains[2]
    assert rating.after(1500, 0.5).value == pytest.approx(1500)
    assert rating.after(1500, 1, days=365).deviation > rating.after(1500, 1).deviation
    assert rating.after(1100, 1, length=2.3).value < rating.after(1100, 1).value


@pytest.mark.parametrize("sport", REGISTRY.sports.values(), ids=REGISTRY.sports)
def test_each_level_is_the_close_game_for_its_own_rating(sport):
    levels = [n / 2 for n in range(2, 21)]
    assert [ladder.level_for(sport, ladder.rating_of(sport, n)) for n in levels] == levels
    assert (ladder.level_for(sport, -500), ladder.level_for(sport, 9000)) == (1, 10)


def test_the_gain_from_planning_is_not_shared_with_the_half_level_below_it():
    sport = Mock(club_ratings=(1000, 1100, 1200, 1300, 1400, 1500, 1900, 2000, 2100, 2200))
    ratings = [ladder.rating_of(sport, level) for level in (5.5, 6, 6.5, 7, 7.5)]
    assert ratings == [1450, 1500, 1550, 1900, 1950]
    assert [ladder.level_for(sport, rating) for rating in (1700, 1750)] == [6.5, 7]
    assert ladder.rating_of(Mock(club_ratings=()), 6.5) == 1750


def test_wins_bring_a_harder_opponent_and_losses_an_easier():
    first = standing_now().level
    save(match_of(1), (12, 3))
    assert standing_now().level > first == SPORT.usual_opponent_level
    for seed in (2, 3, 4):
        save(match_of(seed), (3, 12))
    assert standing_now().level < first
    assert results("bowls") == []


@pytest.mark.parametrize(("hand", "shift"), [(None, 0), (7, 0), (8.6, 1.5), (4, -3), (1, -6)])
def test_the_hand_pitches_the_opponent_until_a_game_is_rated(monkeypatch, hand, shift):
    monkeypatch.setattr(hand_book, "level", lambda: hand)
    level = max(REGISTRY.sport("bowls").usual_opponent_level + shift, 1)
    before = standing_now("bowls")
    assert before.level == level
    save(match_of(1, level, "bowls"), (9, 3))
    monkeypatch.setattr(hand_book, "level", lambda: 10)
    assert standing_now("bowls").first == before.first


def test_a_rating_starts_from_the_hand_as_it_is_at_the_end_of_the_first_game(monkeypatch):
    games, match = ledger.Ledger(), match_of(1)
    header, over = header_of(match), replace(match.start, to_play=None, winner="a")
    for hand, state in ((1, match.start), (7, over), (10, over)):
        monkeypatch.setattr(hand_book, "level", lambda hand=hand: hand)
        games.begin(REGISTRY, "game.jsonl", header)
        games.update(header, state)
    assert games.entry_of(header).start == ladder.rating_of(SPORT, SPORT.usual_opponent_level)


def test_a_rating_stays_put_when_the_levels_are_rated_anew(monkeypatch):
    save(match_of(1), (12, 3))
    save(match_of(2), (3, 12))
    before, level = standing_now(), standing_now().level
    monkeypatch.setattr(SPORT, "club_ratings", (500, 1400))
    assert (standing_now().first, standing_now().rating) == (before.first, before.rating)
    assert standing_now().level > level


def test_a_rating_from_the_first_ledger_stays_put_and_then_moves_freely():
    for seed in range(30):
        save(match_of(seed, 3.5, "bowls"), (9, 3) if seed % 2 else (3, 9))
    with ledger.STORE.changing() as games:
        for game in games.games.values():
            game.start = game.rival = None
    old = standing_now("bowls")
    assert (old.first.value, old.level, old.rating.provisional) == (1420, 3.5, False)
    save(match_of(30, 3.5, "bowls"), (9, 0))
    assert 2 * old.steps[-1].change < standing_now("bowls").steps[-1].change < 100


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({}, ""),
        ({"settings": {"target": 21, "venue": "village"}}, ""),
        ({"settings": {"target": 1}}, "'target'"),
        ({"settings": {"target": 0, "ends": 1}}, "'target'"),
        ({"settings": {"target": 0, "ends": 3}}, "three ends"),
        ({"me": Player("Me", "person", "county")}, ""),
        ({"settings": {"pace": 17}}, "'pace'"),
        ({"settings": {"start_a": 8}}, "'start a'"),
        ({"settings": {"target_b": 21}}, "'target b'"),
        ({"settings": {"minutes": 1}}, "'minutes'"),
        ({"settings": {"format": "pairs"}}, "'format'"),
        ({"me": Player("Me", "person", "international")}, "skill"),
        ({"rival": Player("Them", "simple", "international")}, "characters"),
        ({"rival": replace(roster.opponent(REGISTRY, "bowls", 9), reading="blind")}, "characters"),
        ({"rival": Player("Friend", "person", "club")}, "against the computer"),
    ],
)
def test_only_an_even_game_against_a_character_is_rated(given, cause):
    objection = terms.objection(REGISTRY, header_of(match_of(1, sport="bowls", **given)))
    assert cause in objection
    assert bool(objection) == bool(cause)


def test_sets_of_three_ends_are_not_called_three_ends():
    settings = REGISTRY.settings("bowls", {"sets": 2, "ends": 3}).values
    header = replace(header_of(match_of(1, sport="bowls")), settings=settings)
    assert terms.objection(REGISTRY, header) == "the setting 'sets' was changed"


def test_a_setting_that_is_new_to_the_rating_is_not_taken_for_harmless():
    header = header_of(match_of(1))
    handicapped = replace(header, settings={**header.settings, "head_start": 5})
    assert "head start" in terms.objection(REGISTRY, handicapped)


def test_practice_and_hints_do_not_count():
    save(match_of(1), (12, 0), practice=True)
    save(match_of(3), (12, 0), aids=(ledger.COACH,))
    save(match_of(4), (0, 12), aids=(ledger.COACH,))
    save(match_of(5), (12, 0), aids=(ledger.RESCUE,))
    assert results() == []
    save(match_of(6), (0, 12), aids=(ledger.RESCUE,))
    assert results() == ["lost"]


@pytest.mark.parametrize(("seed", "given"), [(7, {}), (None, {"layout": 7})])
def test_chosen_luck_does_not_count(seed, given):
    game = home_game(REGISTRY, "bowls", given)
    session = matches.against(REGISTRY, Config(), game, seed=seed)
    session.recorder.save()
    session.close()
    assert "chosen" in terms.objection(REGISTRY, read_record(session.recorder.path).header)


def test_playing_again_after_a_resumed_game_draws_a_new_layout():
    resumed = read_record(save(match_of(1, sport="bowls"), (1, 0), over=False)).resume(REGISTRY)
    again = matches.again(Session(resumed))
    assert again.match.given_game.settings["layout"] == "any"
    assert again.recorder.aids == ()


def test_a_copy_of_a_win_is_not_another_win_or_another_game_to_review():
    path = save(match_of(1), (12, 3))
    shutil.copy(path, path.with_name("copy.jsonl"))
    stats = gather(REGISTRY)[0]["bocce"]
    assert (results(), stats.games.played, len(stats.unreviewed)) == (["won"], 1, 1)


def test_a_loss_outlasts_its_record_and_any_second_try():
    path = save(match_of(1), (3, 12))
    assert results() == ["lost"]
    path.unlink()
    assert results() == ["lost"]
    save(match_of(1), (12, 10))
    assert results() == ["lost"]


def test_a_game_left_while_behind_is_lost_until_it_is_finished():
    save(match_of(1), (2, 9), over=False)
    assert results() == ["left"]
    save(match_of(1), (12, 9))
    assert results() == ["won"]


def test_a_game_left_while_ahead_is_lost_once_another_is_under_way():
    save(match_of(1), (0, 0), over=False)
    save(match_of(2), (5, 4), over=False)
    assert results() == []
    save(match_of(3), (12, 0))
    assert results() == ["left", "won"]


def test_a_clock_that_goes_back_changes_nothing():
    save(match_of(1), (12, 0), day=300)
    save(match_of(2), (5, 4), over=False, day=1)
    assert results() == ["won"]
    save(match_of(2), (5, 12), day=1)
    assert results() == ["won", "lost"]


def attended(path, told, release="auto"):
    return watched(matches.resume(REGISTRY, path), told, release)


def watched(session, told, release="auto"):
    rating_watcher.attend(session, release, told.append)
    session.start()
    return session


def play_until(session, done=lambda: False):
    while not (session.finished or done()):
        session.deliver() if session.aim else session.go_on()
    session.close()


@pytest.mark.slow
def test_a_new_game_is_said_to_be_rated_and_then_is():
    told, rival = [], roster.opponent(REGISTRY, "bocce", 1)
    play_until(watched(matches.at_home(REGISTRY, Config(), SPORT, rival), told))
    assert (told, len(results())) == ([rating_watcher.RATED], 1)


def test_the_player_is_told_what_leaving_costs_and_what_another_game_would():
    def cost(seed):
        games, _ = ledger.current()
        return rating_watcher.cost_of_leaving(games, games.find("bocce", seed))

    for seed, score in enumerate([(0, 0), (1, 2), (5, 4)]):
        save(match_of(seed), score, over=False)
    assert [cost(0), cost(1), cost(2)] == ["", rating_watcher.OWED, rating_watcher.WAITS]
    told = []
    attended(save(match_of(3), (0, 0), over=False), told).close()
    assert "left at 5–4" in told[0]
    save(match_of(3), (1, 0), over=False)
    assert cost(2) == rating_watcher.OWED
    save(match_of(2), (6, 4), over=False)
    assert [cost(2), cost(3)] == [rating_watcher.WAITS, rating_watcher.OWED]


def test_leaving_in_a_trial_end_costs_nothing_however_the_head_lies():
    game, rival = home_game(REGISTRY, "bowls"), roster.opponent(REGISTRY, "bowls", 6)
    session = watched(matches.against(REGISTRY, Config(level=1), game, rival), [])
    play_until(session, lambda: session.match.state.in_hand["a"] <= 1)
    assert session.in_trials
    assert ledger.current()[0].games
    assert results("bowls") == []


def test_the_first_ledger_loses_nobody_a_game_that_had_no_score():
    save(match_of(1), (0, 0), over=False)
    stored = json.loads(ledger.STORE.path.read_text())
    stored["data"]["games"]["bocce 1"]["in_trouble"] = True
    ledger.STORE.path.write_text(json.dumps(stored | {"version": 1}))
    assert results() == []


@pytest.mark.slow
def test_a_guided_game_is_never_rated_even_when_resumed():
    told = []
    session = watched(matches.lesson(REGISTRY, Config(), match_of(1).game), told)
    play_until(session, lambda: any(session.match.state.score.values()))
    resumed = attended(session.recorder.path, told)
    play_until(resumed, lambda: len(resumed.match.state.card) > len(session.match.state.card))
    assert (told, ledger.current()[0].games) == ([], {})
    assert "guided" in terms.objection(REGISTRY, read_record(session.recorder.path).header)


@pytest.mark.slow
def test_a_record_from_another_home_is_not_rated_when_copied_in_or_played_on():
    save(match_of(1), (0, 12), ours=False)
    told, path = [], save(match_of(2), (0, 11), over=False, ours=False)
    assert results() == []
    play_until(attended(path, told))
    assert (told, results()) == ([], [])


@pytest.mark.slow
def test_another_game_with_the_seed_of_a_rated_one_is_not_that_game():
    save(match_of(1), (2, 9), over=False)
    play_until(attended(save(match_of(1), (11, 0), over=False, day=9, ours=False), []))
    assert results() == ["left"]


def test_an_exact_release_is_no_way_out_of_a_rated_game():
    told = []
    session = attended(save(match_of(1), (5, 1), over=False), told, "exact")
    session.close()
    assert (session.releasing.mode, session.match.practice) == ("auto", False)
    assert told[0] == rating_watcher.NO_EXACT


@pytest.mark.slow
def test_a_loss_is_known_before_its_record_can_be_deleted():
    session = attended(save(match_of(1, level=6), (0, 11), over=False), [])
    play_until(session)
    session.recorder.path.unlink()
    assert results() == ["lost"]


def test_a_result_that_the_ledger_missed_is_taken_from_the_record():
    save(match_of(1), (5, 1), over=False)
    save(match_of(1), (12, 1), ours=False)
    assert results() == ["won"]
    shutil.rmtree(games_folder())
    assert results() == ["won"]


@pytest.mark.parametrize(
    ("score", "aid", "counted"),
    [((0, 0), ledger.COACH, []), ((5, 1), ledger.RESCUE, []), ((1, 5), ledger.RESCUE, ["left"])],
)
def test_a_hint_is_told_and_goes_in_the_record_at_once(monkeypatch, score, aid, counted):
    monkeypatch.setattr(Registry, "coach", lambda _: FakeCoach())
    told = []
    session = attended(save(match_of(1), score, over=False), told)
    session.aiming.ask_coach()
    assert read_record(session.recorder.path).header.aids == (aid,)
    session.close()
    assert told[1:] == [rating_watcher.COACHED[aid]]
    assert results() == counted


def test_a_hint_on_a_copy_of_the_head_is_a_hint_in_the_game(monkeypatch):
    monkeypatch.setattr(Registry, "coach", lambda _: FakeCoach())
    real = attended(save(match_of(1), (5, 1), over=False), [])
    trial = matches.practise(REGISTRY, Config(), real.public_game(), real.match.state, None)
    rating_watcher.attend(trial, "auto", Mock(), [real])
    trial.start()
    trial.aiming.ask_coach()
    real.close()
    trial.close()
    assert read_record(real.recorder.path).header.aids == (ledger.RESCUE,)


def test_a_hint_in_a_replay_of_an_unfinished_game_is_a_hint_in_it(monkeypatch):
    monkeypatch.setattr(Registry, "coach", lambda _: FakeCoach())
    path = save(match_of(1), (1, 5), over=False)
    trial = matches.play_on(REGISTRY, Config(), read_record(path), 1)
    rating_watcher.attend(trial, "auto", Mock(), [path])
    trial.start()
    trial.aiming.ask_coach()
    trial.close()
    real = matches.resume(REGISTRY, path)
    real.close()
    assert real.recorder.aids == (ledger.RESCUE,)


def test_beating_the_weakest_over_and_over_does_not_inflate_a_rating():
    rng, rating, values = random.Random(1), Rating(1500), []
    for _ in range(3000):
        rating = rating.after(1000, rng.random() < chance(1500, 1000))
        values.append(rating.value)
    assert sum(values) / len(values) == pytest.approx(1500, abs=40)


def test_a_damaged_ledger_is_reported_and_kept():
    save(match_of(1), (12, 3))
    ledger.STORE.path.write_text("{")
    found, faults = gather(REGISTRY)
    assert found["bocce"].games.played == 1
    assert ["ledger.json: damaged" in fault for fault in faults] == [True]
    assert ledger.STORE.path.read_text() == "{"


def test_a_game_of_the_first_release_is_in_the_results_but_not_rated():
    session = matches.resume(REGISTRY, _copied("petanque-v1.jsonl"))
    session.start()
    while not session.finished:
        session.deliver() if session.aim else session.go_on()
    stats = gather(REGISTRY)[0]["petanque"]
    assert (stats.games.played, stats.standing.steps) == (1, ())


def _copied(name):
    games_folder().mkdir(parents=True)
    return games_folder() / shutil.copy(RECORDS / name, games_folder())


@pytest.mark.parametrize(
    ("release", "hand", "level"), [("timed", 3.25, 3), ("timed", None, 9), ("auto", 3.25, 9)]
)
def test_practice_from_a_head_is_against_the_hand_that_will_play_it(release, hand, level):
    match, config = match_of(1), Config(level=9, release=release)
    session = matches.practise(REGISTRY, config, match.game, match.state, hand)
    assert [p.level for (p,) in session.match.players.values() if not p.person] == [level]
