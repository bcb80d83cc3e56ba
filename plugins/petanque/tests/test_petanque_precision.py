import json
import math
from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest

from jackhigh import Choice, Event, JackhighError, Match, Player, read_record
from jackhigh.records import whole_record
from jackhigh.testing.refereeing import RefereeChecker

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


# The rulebook's table as data. The first row whose fact is true gives (boule, jack).
TABLE = (
    ("landed outside", 0, 0),
    ("target not hit first", 0, 0),
    ("obstacle touched", 1, None),
    ("target in", 1, 3),
    ("shooter out", 3, 5),
    ("otherwise", 5, 5),
)
CLEARANCES = {"in": -0.3, "on the rim": -0.001, "out": 0.001}


def every_story(state):
    """Each order of up to three contacts, with landings and stops on both sides of the rim."""
    target, *obstacles = state.balls
    shooter = replace(target, id="a1", side="a", diameter=0.074)
    hit = ("a1", "target")
    pairs = [hit, *((ball.id, id) for ball in obstacles for id in hit)]
    orders = [order for length in range(4) for order in permutations(pairs, length)]
    # The target lies still until the shooter has touched something.
    orders = [order for order in orders if not order or "a1" in order[0]]
    stops = (*CLEARANCES, "off the lane")
    for order, landing, *stopped in product(orders, (None, 0.499, 0.5, 0.501), stops, stops):
        events = [Event(1 + i, "contact", pair, target.centre) for i, pair in enumerate(order)]
        # On the full, a boule that then comes down outside the circle is still good.
        first = Event(0, "land", ("a1",), (0, 13 - landing, 0)) if landing else None
        events = [*filter(None, [first]), *events, Event(9, "land", ("a1",), (0, 14, 0))]
        balls = [
            replace(ball, x=0.0, y=13.5 + ball.radius + CLEARANCES[stop])
            for ball, stop in zip((target, shooter), stopped, strict=True)
            if stop in CLEARANCES
        ]
        facts = {
            "landed outside": landing in (0.5, 0.501),
            "target not hit first": order[:1] != (hit,),
            "obstacle touched": len(order) > 1,
            "target in": stopped[0] in stops[:2],
            "shooter out": stopped[1] in stops[2:],
            "otherwise": True,
        }
        yield replace(state, balls=(*balls, *obstacles)), events, facts


@pytest.mark.parametrize("number", range(1, 6))
def test_the_scorer_gives_every_story_its_row_of_the_table(game, number):
    seen = set()
    for head, events, facts in every_story(atelier(game, number)):
        fact, *worth = next(row for row in TABLE if facts[row[0]])
        assert game.scorer.count(game, head, events).points == worth[number == 5], facts
        seen.add(fact)
    assert len(seen) == (6 if 1 < number < 5 else 5)


def shooter(registry, game, skill):
    return Match(registry, game, {"a": [Player("Ann", "person", skill)]}, 3)


def shoot_on(match, shots=20):
    """Take the plainest way, for so many shots or to the end of the round."""
    while not match.state.over and len(match.actions) < shots:
        match.play(match.game.candidates(match.state)[0].choice)
    return match


def damaged(registry, game, path, damage):
    path.write_bytes(whole_record(shoot_on(shooter(registry, game, "club"), 5)))
    *lines, last = path.read_text(encoding="utf-8").splitlines()
    action = json.loads(last)
    damage(action["outcome"]["state"])
    path.write_text("\n".join([*lines, json.dumps(action), ""]), encoding="utf-8")
    return read_record(path)


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state.update(balls=[]),
        lambda state: state.update(balls=["obstacle1"]),
        lambda state: state["notes"].clear(),
        lambda state: state["notes"].update(shot="x"),
    ],
    ids=["no balls", "no target", "no notes", "no such shot"],
)
def test_a_damaged_record_is_refused_by_its_line(registry, game, tmp_path, damage):
    with pytest.raises(JackhighError, match="line 6: damaged"):
        damaged(registry, game, tmp_path / "round.jsonl", damage).resume(registry)


def test_the_shots_number_alone_fixes_the_atelier(registry, game, tmp_path):
    path = tmp_path / "round.jsonl"
    match = damaged(registry, game, path, lambda s: s["notes"].update(atelier=9)).resume(registry)
    assert shoot_on(match).state.over


def test_a_solo_round_is_twenty_shots_on_five_parts_of_a_card(registry, game):
    match = shoot_on(shooter(registry, game, "international"))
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


def test_the_kit_does_not_take_a_last_miss_between_level_sides_for_a_tie_break(registry):
    game = registry.game("petanque", {"format": "precision"})
    *_, last = (state for state, _ in zip(stations(game), range(40), strict=False))
    match = Match(registry, game, {side: [Player("You", "person", 4)] for side in "ab"}, 0, last)
    x, y = last.balls[0].at
    miss = match.play(Choice("tir", (x + 1.0, y)), manual=True)
    assert not miss.outcome.state.over
    assert list(RefereeChecker(game).faults(last, miss)) == []
