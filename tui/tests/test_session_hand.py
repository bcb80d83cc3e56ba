"""A person's timing as a level of hand: in the ball, in the coach, and from game to game."""

import numpy as np
import pytest
from fake_coach import FakeCoach

from jackhigh import Match, Player, Registry
from jackhigh.levels import between_skills
from jackhigh.positions import bare_head
from jackhigh.values import SKILLS
from jackhigh_play.analysis import review
from jackhigh_play.career import hand_book
from jackhigh_play.protocol.swing import WAITS, Swing
from jackhigh_play.session import Session
from jackhigh_play.session.hand import TIMINGS, TO_DEVIATION, Hand, level_for, strays

LEVELS = {0.110: 1, 0.070: 4, 0.040: 7, 0.022: 10}
NEW = Hand()


def hand_of(timing, balls=100, hand=NEW, lapses=0):
    """With `lapses`, one ball in so many is fumbled."""
    for ball, late in enumerate(np.random.default_rng(0).normal(0, timing, (balls, 2)), 1):
        lapse = bool(lapses) and ball % lapses == 0
        hand = hand.after(Swing((1.0, 2.0), (1 + late[0], 2 + late[1] + lapse)))
    return hand


def mashed(balls, seed, hand=NEW):
    rng = np.random.default_rng(seed)
    for _ in range(balls):
        marks = np.cumsum([rng.uniform(*wait) for wait in WAITS])
        hand = hand.after(Swing(tuple(marks), tuple(np.cumsum(rng.uniform(0.15, 1.5, 2)))))
    return hand


def played(registry, timing, balls, name="Ann", own_name="Ann"):
    """A session in which one person has timed so many balls, for both sides."""
    game, rng = registry.game("bowls", {"target": 200}), np.random.default_rng(1)
    players = {side: [Player(name, "person", "club")] for side in "ab"}
    session = Session(Match(registry, game, players, 1, bare_head(game)))
    session.releasing.use("timed")
    hand_book.attend(session, own_name)
    session.start()
    while balls or not session.aim or session.aim.state.phase != "play":
        if not session.aim:
            session.go_on()
        elif swing := session.releasing.planned(session.aim.shot):
            balls -= bool(balls)
            for clock in (0.0, *(swing.marks + rng.normal(0, timing, 2))):
                session.press(clock)
        else:
            session.deliver()
    return session


@pytest.mark.parametrize(("timing", "level"), LEVELS.items())
def test_the_ten_levels_span_peoples_timing(timing, level):
    assert hand_of(timing).level == pytest.approx(level, abs=0.5)


def test_one_fumble_does_not_spoil_a_hand_and_old_presses_are_forgotten():
    steady = hand_of(0.040, 40)
    assert steady.after(Swing((1.0, 2.0), (1.0, 9.0))).level >= steady.level - 0.5
    assert hand_of(0.040, 100, hand_of(0.110)) == hand_of(0.040)


@pytest.mark.parametrize("timing", [0.022, 0.040, 0.070])
def test_a_hand_that_never_fumbles_is_judged_by_its_mean_miss(timing):
    misses = np.abs(np.random.default_rng(0).normal(0, timing, (30, 2)))
    assert hand_of(timing, 30).level == level_for(TO_DEVIATION * misses.mean(), TIMINGS)


@pytest.mark.parametrize("balls", [2, 6, 20])
def test_mashed_balls_are_soon_forgotten_and_hardly_move_a_known_hand(balls):
    def mean(hands):
        return np.mean([hand.level for hand in hands])

    mashes, known = [mashed(balls, seed) for seed in range(20)], hand_of(0.040, 30)
    assert mean(mashes) < 1.5
    assert mean(hand_of(0.040, 16, hand) for hand in mashes) > hand_of(0.040, 16).level - 1
    assert mean(mashed(balls, seed, known) for seed in range(20)) > known.level - 1.5


def test_fumbles_that_keep_coming_lower_a_hand_and_so_do_presses_that_never_come():
    levels = [hand_of(0.040, 98, lapses=lapses).level for lapses in (0, 10, 5, 2)]
    assert (np.diff(levels) <= -1).all()
    # Or letting every bad swing run out would hide it.
    assert Hand((0.01,) * 4).after(Swing((1.0, 2.0), (1.0,))).level < Hand((0.01,) * 4).level


@pytest.mark.parametrize("sport", ["bowls", "petanque"])
@pytest.mark.parametrize("timing", LEVELS)
def test_a_timed_hand_scatters_as_its_level_says_and_no_other(registry, sport, timing):
    game, rng = registry.game(sport), np.random.default_rng(0)
    state = bare_head(game)
    meant = game.aim(state, game.candidates(state)[0].choice)
    spreads = {skill: game.spread(state, meant, skill) for skill in SKILLS}
    lates = [{"speed": a, "angle": b} for a, b in rng.normal(0, timing, (600, 2))]
    errors = [strays(late, list(spreads.values()), rng) for late in lates]
    found = {name: np.std([each[name] for each in errors]) for name in errors[0]}
    level = LEVELS[timing]
    assert found == pytest.approx(dict(between_skills(spreads.get, level)), rel=0.14)
    another = level + 2 if level < 10 else 7
    assert found != pytest.approx(dict(between_skills(spreads.get, another)), rel=0.14)


@pytest.mark.slow
def test_the_oval_and_the_coach_use_the_hand_that_is_kept_between_games(registry, monkeypatch):
    coach, sizes = FakeCoach(), []
    monkeypatch.setattr(Registry, "coach", lambda _: coach)
    assert hand_book.level() is None
    for name, timing, level in (("Ann", 0.020, 10), ("Bo", 0.070, 4)):
        played(registry, timing, 40, name)
        session = played(registry, timing, 0, name)
        session.aiming.ask_coach()
        assert coach.advised[-1].level == pytest.approx(level, abs=1)
        sizes.append(np.linalg.norm(session.aiming.forecast.scatter.axes))
    assert sizes[1] > 2 * sizes[0]
    assert hand_book.level() >= 9
    renamed = played(registry, 0.020, 0, "Cy", "Cy")
    assert renamed.releasing.level_of(renamed.seat) == hand_book.level()


@pytest.mark.slow
@pytest.mark.parametrize(("timing", "level"), [(0.020, 10), (0.070, 4)])
def test_a_review_takes_the_hand_that_the_game_shows(registry, timing, level):
    match = played(registry, timing, 60).match
    assert review.hand_shown(match, "a", 0) == pytest.approx(level, abs=1)


@pytest.mark.parametrize(("venue", "level"), [("ideal", 7), ("club", 6)])
def test_the_coach_counts_a_persons_eye_where_there_is_ground_to_read(registry, venue, level):
    players = {"a": [Player("Ann", "person", "county")], "b": [Player("Bo", "simple", "county")]}
    session = Session(Match(registry, registry.game("bowls", {"venue": venue}), players, 1))
    assert session.releasing.turn(1).side_levels == {"a": level, "b": 7}


def test_a_damaged_book_stops_no_game_and_is_left_alone(registry):
    hand_book.STORE.path.parent.mkdir(parents=True)
    hand_book.STORE.path.write_text("{")
    assert played(registry, 0.040, 4).releasing.hands["Ann"].known
    assert (hand_book.level(), hand_book.STORE.path.read_text()) == (None, "{")
