from dataclasses import replace

import numpy as np
import pytest
from core_support import advance, bocce_match, with_bocce

from jackhigh import Choice, IllegalChoice, JackhighError, Match, Player

PUNTO = Choice("punto", (0.0, 12.0))


def opened(**options):
    match = bocce_match(**options)
    advance(match, 1)
    return match


def test_a_seed_fixes_the_whole_game():
    first, again, another = (list(bocce_match(seed, target=4).run()) for seed in (7, 7, 8))
    assert first == again != another
    assert first[-1].outcome.state.winner


def test_thinking_does_not_change_the_luck():
    idle, busy = opened(), opened()
    busy.turn().rng.random(1000)
    busy.think()
    assert idle.play(PUNTO) == busy.play(PUNTO)


def test_an_opponent_cannot_foresee_its_hand():
    match = opened()
    turn = match.turn()
    foreseen = match.game.scatter(
        turn.state, match.game.aim(turn.state, PUNTO), turn.skill, turn.rng, 1
    )
    assert match.play(PUNTO).delivery.values != foreseen[0].values


def test_the_hand_errs_unless_the_delivery_is_manual():
    assisted, manual = opened().play(PUNTO), opened().play(PUNTO, manual=True)
    assert assisted.delivery.values != assisted.intended.values == manual.delivery.values
    assert manual.outcome.head.balls[-1].at == pytest.approx(PUNTO.at)


def test_a_launch_value_among_the_controls_overrides_the_solver():
    action = opened().play(replace(PUNTO, controls={"Speed": "2"}), manual=True)
    assert action.delivery.values["speed"] == 2.0


def test_scatter_has_the_declared_spread_and_shares_its_errors():
    match = opened()
    game, state = match.game, match.state
    meant = game.aim(state, PUNTO)
    wide, tight = (
        game.scatter(state, meant, skill, np.random.default_rng(0), 4000).launch["angle"]
        for skill in ("novice", "international")
    )
    assert wide.std() == pytest.approx(game.spread(state, meant, "novice")["angle"], rel=0.05)
    assert wide == pytest.approx(3 * tight)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        (Choice("pallino", (0, 12)), "unknown shot 'pallino'"),
        (Choice("punto"), "needs a target"),
        (Choice("punto", (0, float("nan"))), "not a finite number"),
        (Choice("punto", (0, -5)), "out of reach"),
        (Choice("raffa", (0, 12), {"run": 99}), "outside 1 to 30"),
        (Choice("raffa", (0, 12), {"rn": 3}), "Did you mean 'run'"),
    ],
)
def test_an_illegal_choice_costs_nothing(choice, message):
    match = opened()
    with pytest.raises(IllegalChoice, match=message):
        match.play(choice)
    assert match.play(PUNTO) == opened().play(PUNTO)


def test_nothing_is_played_after_the_game():
    match = bocce_match(target=1)
    list(match.run())
    with pytest.raises(IllegalChoice, match="over"):
        match.play(PUNTO)


def test_undo_is_for_practice_and_brings_fresh_luck():
    with pytest.raises(IllegalChoice, match="practice"):
        opened().undo()
    match = opened(practice=True)
    before, first = match.state, match.play(PUNTO)
    match.undo()
    assert match.state == before
    assert match.play(PUNTO).delivery != first.delivery


def test_the_computer_stops_when_a_person_is_up():
    computer, person = Player("C", "simple", "club"), Player("P", "person", "club")
    game = with_bocce().game("bocce", {"format": "doubles"})
    match = Match(with_bocce(), game, {"a": [computer, person], "b": [computer]}, 3)
    assert match.players["b"] == (computer, computer)
    assert list(match.run())
    assert (match.state.to_play, match.state.player, match.up) == ("a", 1, person)


@pytest.mark.parametrize(
    ("choose", "message"),
    [
        (lambda turn: 1 / 0, "'simple' raised ZeroDivisionError"),
        (lambda turn: 3, "choose.*must be a Choice, not 3"),
    ],
)
def test_an_opponent_that_fails_is_named(choose, message, monkeypatch):
    monkeypatch.setattr(with_bocce().opponent("simple"), "choose", choose)
    with pytest.raises(JackhighError, match=message):
        bocce_match().think()


@pytest.mark.parametrize(
    ("gaps", "message"),
    [
        (lambda *given: 1 / 0, "raised ZeroDivisionError"),
        (lambda *given: np.nan * given[3][..., 0], r"gaps\(\) gives a gap that is not a number"),
    ],
)
def test_a_scorer_that_fails_is_named(gaps, message, monkeypatch):
    match = opened()
    monkeypatch.setattr(match.game.scorer, "gaps", gaps)
    with pytest.raises(JackhighError, match=f"scorer 'surfaces':? {message}"):
        match.play(PUNTO)


@pytest.mark.parametrize("seed", [-1, 2**63])
def test_a_seed_out_of_range_is_refused(seed):
    with pytest.raises(JackhighError, match="seed"):
        bocce_match(seed)


@pytest.mark.parametrize(
    ("text", "brain", "skill"),
    [
        ("County", "textbook", "county"),
        ("simple", "simple", "club"),
        ("SIMPLE:novice", "simple", "novice"),
    ],
)
def test_players_are_read_as_brain_and_skill(text, brain, skill):
    player = Player.parse(text, with_bocce())
    assert (player.brain, player.skill) == (brain, skill)
