"""Formats, positions, tactics, pictures and the lab."""

import math
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from jackhigh import Choice, IllegalChoice, JackhighError, position
from jackhigh.testing.random_play import random_match
from jackhigh.testing.sports import game_faults
from jackhigh_petanque.lab.workload import full_head

RNG = np.random.default_rng(0)


def at(registry, *balls, **fields):
    entries = [{"side": side, "at": [x, y]} for side, x, y in balls]
    return position({"sport": "petanque", "jack": [0, 9], "ball": entries} | fields, registry)


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        {"format": "doubles", "target": 5, "terrain": "soft", "roughness": 3},
        {"format": "triples", "ends": 2, "ground": "bounce", "scorer": "centres"},
        {"format": "precision", "length": 12},
    ],
    ids=str,
)
def test_it_passes_the_conformance_kit(registry, settings):
    assert game_faults(registry, "petanque", settings, seed=4) == []


@pytest.mark.slow
def test_a_limited_game_has_its_ends_and_a_decider_only_if_level(registry):
    game, deciders = registry.game("petanque", {"ends": 2}), 0
    for seed in range(25):
        card = random_match(registry, game, seed).state.card
        level = sum(end.points * (1 if end.side == "a" else -1) for end in card[:2]) == 0
        assert (len(card) > 2) == level
        assert [end.part for end in card] == ["", ""] + ["Decider"] * (len(card) - 2)
        deciders += level
    assert deciders


@pytest.mark.slow
@pytest.mark.parametrize(("format", "each"), [("doubles", 3), ("triples", 2)])
def test_each_player_throws_their_own_boules(registry, format, each):
    match, thrown, full = (
        random_match(registry, registry.game("petanque", {"format": format})),
        Counter(),
        0,
    )
    for action in match.actions:
        thrown[action.side, action.player] += (
            action.delivery is not None and action.choice.shot != "jack"
        )
        if action.outcome.end:
            assert max(thrown.values()) <= each
            full += thrown.total() == 12
            thrown.clear()
    assert full


def test_the_shooter_steps_up_against_a_good_boule_and_may_hand_over(registry):
    triples = {"format": "triples"}
    assert at(registry, ("b", 0, 8), settings=triples)[1].player == 0
    game, state = at(registry, ("b", 0, 8.9), settings=triples)
    seats = []
    for _ in range(4):
        seats.append(state.player)
        state = game.decide(state, Choice("hand-over"), RNG).state
    assert seats == [2, 0, 1, 2]
    assert game.status(state).standing["b"] == "P1 M2 S2"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"settings": {"format": "fours"}}, "singles, doubles, triples, precision"),
        ({"settings": {"mass_b": 0.9}}, r"0.5 to 0.8 kg"),
        ({"settings": {"hardness_a": 30}}, r"35 to 55 HRC \(the FIPJP's rules for makers\)"),
        ({"ball": [{"side": "a", "at": [0, 8], "hardness": 60}]}, "rules for makers"),
        ({"settings": {"length": 11}}, r"Art\. 5"),
        ({"settings": {"width": 11}}, r"3 to 10 m \(Art\. 5 sets the least\)"),
        ({"settings": {"format": "precision"}}, "fixed layouts"),
        ({"ball": [{"side": "a", "at": [0, 8], "diameter": 74}]}, "74 is outside 0.06 to 0.08 m"),
        ({"ball": [{"side": "a", "at": [2.04, 8]}]}, r"ball 1: .*Art\. 19"),
        ({"jack": [0, 4]}, r"jack: .*Art\. 9"),
        ({"origin": [3, 1]}, "origin: "),
        ({"score": {"a": 13}}, "score: "),
    ],
)
def test_what_the_rules_forbid_is_refused(registry, fields, words):
    with pytest.raises(JackhighError, match=words):
        at(registry, **fields)


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        (Choice("portee", (0, 60)), "out of reach"),
        (Choice("tir", (0, 1e300)), "out of reach"),
        (Choice("tir", (0, 1.2), {"short": 1}), "too near"),
        (Choice("roulette", (0, 1)), "too near"),
        (Choice("roulette", (0, -3)), "in front of the circle"),
    ],
)
def test_an_impossible_throw_is_refused(registry, choice, words):
    game, state = at(registry)
    with pytest.raises(IllegalChoice, match=words):
        game.aim(state, choice)


def test_sides_and_single_boules_may_differ(registry):
    ball = [{"side": "b", "at": [0, 8]}, {"side": "b", "at": [1, 8], "hardness": 35}]
    game, state = at(registry, ball=ball, settings={"hardness": 52, "mass_b": 0.75})
    assert [(b.mass, b.traits["hardness"]) for b in state.balls] == [(0.75, 52), (0.75, 35)]
    assert game.in_the_hand(state, "tir").mass == 0.7


def independent_count(state):
    gaps = sorted((math.dist(b.centre, state.jack.centre) - b.radius, b.side) for b in state.balls)
    holder = gaps[0][1]
    limit = min((gap for gap, side in gaps if side != holder), default=math.inf) - 0.0001
    points = sum(gap < limit for gap, _ in gaps)
    return (holder if points else None), points


@pytest.mark.slow
@pytest.mark.parametrize(("scorer", "right"), [("surfaces", True), ("centres", False)])
def test_the_count_agrees_with_an_independent_one(registry, scorer, right):
    game = registry.game("petanque", {"scorer": scorer, "diameter_a": 0.0705, "diameter_b": 0.08})
    rng = np.random.default_rng(5)
    heads = [full_head(game, rng) for _ in range(200)]
    counts = [(count.holder, count.points) for count in map(game.count, heads)]
    assert (counts == [independent_count(head) for head in heads]) == right


@pytest.mark.parametrize(
    ("terrain", "shot"), [("hard", "roulette"), ("gravel", "demi-portee"), ("soft", "portee")]
)
def test_each_pointing_shot_is_the_first_choice_somewhere(registry, terrain, shot):
    game, state = at(registry, settings={"terrain": terrain})
    assert game.candidates(state)[0].choice == Choice(shot, (0, 9))
    assert game.shots(state)[0].name == shot


def test_candidates_cover_the_game_and_know_what_is_in_the_way(registry):
    balls = ("b", 0, 9.15), ("a", 0, 7.5), ("b", 0.4, 9), ("a", 0.4, 8.85)
    game, state = at(registry, *balls, settings={"format": "doubles"})
    found = {candidate.text: candidate for candidate in game.candidates(state)}
    assert len(found) >= 12
    assert {c.purpose for c in found.values()} >= {
        "near",
        "cover",
        "block",
        "remove",
        "move",
        "kill",
    }
    assert [found[f"{s} to the jack"].clear for s in ("roulette", "portée")] == [False, True]
    full = [found[f"shoot their {rank} boule"] for rank in ("best", "second")]
    assert [candidate.clear for candidate in full] == [True, False]


@pytest.mark.parametrize("theirs", [0, 1])
def test_nothing_is_blocked_or_covered_once_they_have_no_boule(registry, theirs):
    game, state = at(registry, ("b", 0.2, 9), ("b", -0.3, 10.5), in_hand={"a": 2, "b": theirs})
    guards = [c for c in game.candidates(state) if c.purpose in ("cover", "block")]
    assert {c.purpose for c in guards} == ({"cover", "block"} if theirs else set())
    assert any(math.dist(c.choice.at, (-0.3, 10.5)) < 0.2 for c in guards) == bool(theirs)


@pytest.mark.parametrize("spot", [(0, 8.948), (0.03, 8.85)], ids=["biberon", "devant"])
def test_a_boule_on_the_jack_or_before_it_can_be_shot(registry, spot):
    game, state = at(registry, ("b", *spot))
    tirs = [c for c in game.candidates(state) if c.purpose == "remove" and c.clear]
    heads = [game.deliver(state, game.aim(state, c.choice), RNG).head for c in tirs]
    assert len(heads) == 2
    assert all(math.dist(b.at, spot) > 0.5 for h in heads for b in h.balls if b.side == "b")


@pytest.mark.parametrize("back", [(0.2, 9.7), (-0.5, 10.5)])
def test_the_jack_is_carried_to_our_back_boule(registry, back):
    game, state = at(registry, ("a", *back), ("b", -0.3, 9))
    (choice,) = (c.choice for c in game.candidates(state) if "to your boules" in c.text)
    jack = game.deliver(state, game.aim(state, choice), RNG).head.jack
    assert math.dist(jack.at, back) < 0.3 * math.dist(state.jack.at, back)


@pytest.mark.parametrize(
    "fields",
    [
        {"jack": [0, 21], "settings": {"length": 30, "terrain": "soft"}},
        {"jack": [0, 17], "settings": {"length": 30}},
        {"jack": [1, 2], "origin": [0, 8]},
        {"jack": [2.01, 15.01]},
        {"jack": [0, 14.9]},
        {"in_hand": {"a": 0, "b": 0}},
    ],
    ids=str,
)
def test_an_odd_position_still_has_only_legal_candidates(registry, fields):
    game, state = at(registry, ("b", 0, 8), **fields)
    candidates = game.candidates(state)
    assert candidates
    for choice in (candidate.choice for candidate in candidates):
        assert game.aim(state, choice) if choice.at else game.decide(state, choice, RNG).end


def test_the_preview_shows_the_arc_the_donnee_and_the_backspin(registry):
    game, state = at(registry)
    delivery = game.aim(state, Choice("portee", (0.5, 8.5)))
    preview, outcome = game.preview(state, delivery), game.deliver(state, delivery, RNG)
    assert preview.path[-1] == pytest.approx((0.5, 8.5, 0.037), abs=1e-4)
    assert max(z for _, _, z in preview.path) > 3
    assert dict(preview.readings)["backspin"] == "382 rpm"
    (dent,) = (m for m in game.scene(outcome.state).markers if m.kind == "dent")
    assert preview.markers[0].at == pytest.approx(dent.at, abs=1e-3)
    assert dent.at[:2] == pytest.approx(outcome.events[0].at[:2], abs=1e-3)


def test_a_motion_spins_backwards_rolls_forwards_and_ends_as_the_scene(registry):
    game, state = at(registry)
    delivery = game.aim(state, Choice("demi-portee", (0, 8), {"backspin": 40}))
    motion = game.motion(state, delivery, 200)
    turns = Rotation.from_quat(motion.attitudes[:, -1])
    spins = (turns[1:] * turns[:-1].inv()).as_rotvec()[:, 0] * 200
    speeds = np.diff(motion.centres[:, -1, 1]) * 200
    assert spins[10] == pytest.approx(40, rel=0.05)
    assert spins[-100] == pytest.approx(-speeds[-100] / 0.037, rel=0.05)
    shown = game.scene(game.deliver(state, delivery, RNG).state).bodies[-1].attitude
    assert abs(np.dot(shown, motion.attitudes[-1, -1])) == pytest.approx(1)


@pytest.mark.slow
def test_the_plugin_loads_without_the_compiler():
    code = "import sys, jackhigh_petanque.plugin; assert not {'numba', 'scipy'} & {*sys.modules}"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
