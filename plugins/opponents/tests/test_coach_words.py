"""The coach's words, against what the shots really do."""

import math
import re
from dataclasses import replace
from itertools import permutations
from types import SimpleNamespace

import numpy as np
import pytest
from claim_checker import IDS, OF_THEIR_ANSWER, Replay, id_of
from made_up_language import escaped, pseudo_language

from jackhigh import SIDES, Candidate, Choice, Goal, JackhighError, Turn, other, position
from jackhigh.messages import Message, from_json, render, to_json
from jackhigh_opponents.plugin import jackhigh_opponents
from jackhigh_opponents.valuing.end_odds import one_sided
from jackhigh_opponents.valuing.prizes import Prizes, points_scored
from jackhigh_opponents.words.advice import advice_on
from jackhigh_opponents.words.phrases import PHRASES, say
from jackhigh_opponents.words.reasons import TRIES as REASON_TRIES

TRIES = 400
HEADS = 35
LONGEST = 220
# Settings, the end's number, and the lowest and highest score.
GAMES = {
    "bowls": [
        ({}, 1, (0, 12)),
        ({}, 1, (18, 20)),
        ({"format": "pairs", "ends": 9, "knockout": True}, 9, (5, 8)),
        ({"format": "sets", "ends": 5, "respot": "off"}, 5, (3, 5)),
    ],
    "petanque": [
        ({"format": "doubles"}, 1, (0, 6)),
        ({"format": "doubles"}, 1, (10, 12)),
        ({"format": "singles", "ends": 6}, 6, (3, 5)),
    ],
}


def turn_at(registry, sport, jack, a=(), b=(), skill="county", **fields):
    balls = [{"side": side, "at": at} for side, ats in (("a", a), ("b", b)) for at in ats]
    given = {"sport": sport, "jack": jack, "ball": balls, "to_play": "a", **fields}
    return Turn(*position(given, registry), dict.fromkeys(SIDES, skill), np.random.default_rng(0))


def random_turn(registry, sport, seed):
    rng = np.random.default_rng(seed)
    settings, end, (low, high) = GAMES[sport][seed % len(GAMES[sport])]
    each = registry.game(sport, settings).balls_each
    lengths, scale = {"bowls": ((26, 34), 0.5), "petanque": ((8, 11), 0.3)}[sport]
    while True:
        side, jack = SIDES[rng.integers(2)], (rng.uniform(-1.5, 1.5), rng.uniform(*lengths))
        left = int(rng.choice([1, 1, 2, 3]))
        in_hand = {side: left, other(side): left - int(rng.integers(2))}
        spots = {
            s: (jack + scale * rng.normal((0, 0.5), (1, 2), (min(each - n, 4), 2))).tolist()
            for s, n in in_hand.items()
        }
        score = {s: int(rng.integers(low, high + 1)) for s in SIDES}
        fields = {"settings": settings, "end": end, "score": score, "in_hand": in_hand}
        skill = ("county", "international")[rng.integers(2)]
        try:
            return turn_at(registry, sport, jack, **spots, skill=skill, to_play=side, **fields)
        except JackhighError:
            continue


def told(turn, choice, idea=None, *, refined=False):
    """The words for a shot, with no search: a sport's idea, its refinement or a player's own."""
    game, state = turn.game, turn.state
    own = Candidate(choice, "open", "")
    meant = game.aim(state, choice)
    trial = SimpleNamespace(
        candidate=replace(idea, choice=choice) if idea else own,
        original=idea if refined else None,
        meant=meant,
        heads=[game.batch(state, game.scatter(state, meant, turn.skill, turn.rng, TRIES))],
        chance=0.5,
        noise=0.0,
        expected_points=0.0,
    )
    return advice_on(turn, trial)


def varied(turn, choice):
    """With its target and its dials moved, as refining would move them."""
    shot, rng = turn.game.shot(turn.state, choice.shot), turn.rng
    dials = {
        dial.name: dial.low + dial.step * int(rng.integers((dial.high - dial.low) / dial.step))
        for dial in shot.controls
        if isinstance(dial.default, float)
    }
    nudge = rng.normal(0, (0.06, 0) if shot.style == "strike" else (0.2, 0.2))
    return Choice(shot.name, tuple((choice.at + nudge).tolist()), {**choice.controls, **dials})


def some_advice(turn):
    ideas = [c for c in turn.game.candidates(turn.state) if c.choice.at]
    purposes = turn.rng.permutation(sorted({idea.purpose for idea in ideas}))
    for kind, purpose in enumerate(purposes[:3]):
        alike = [idea for idea in ideas if idea.purpose == purpose]
        idea = alike[turn.rng.integers(len(alike))]
        choice = varied(turn, idea.choice) if kind else idea.choice
        yield told(turn, choice, idea if kind < 2 else None, refined=kind == 1)


@pytest.fixture(scope="module", params=GAMES)
def advised(registry, request):
    turns = [random_turn(registry, request.param, seed) for seed in range(HEADS)]
    return [(a, Replay(t, a.choice, TRIES, TRIES)) for t in turns for a in some_advice(t)]


@pytest.mark.slow
def test_every_claim_comes_true_in_new_tries(advised):
    assert [(a, faults) for a, replay in advised if (faults := replay.faults(a))] == []
    assert len(set().union(*(replay.checked for _, replay in advised))) >= 15


def test_the_words_are_short_and_never_empty(advised):
    for advice, _ in advised:
        assert 20 < len(advice.why) <= LONGEST
        assert len(advice.text) < 80
        assert not re.search(r"\b(0|100)%|nan|inf", advice.why + advice.text)


def test_what_decides_the_game_comes_first(advised):
    decisive = [
        advice.why
        for advice, replay in advised
        if np.mean(replay.heads.over & (replay.fates != "")) > 0.2
    ]
    assert len(decisive) > 5
    assert [why for why in decisive if not re.match(r"[^.]*\b(game|set)\b", why)] == []


def test_the_words_for_another_shot_are_caught(advised):
    """The control. Two drives into one head may do much the same, so each pair is of two shots."""
    pairs = [
        (advice, replay)
        for (advice, own), (_, replay) in permutations(advised, 2)
        if own.turn is replay.turn and advice.choice.shot != replay.choice.shot
    ]
    assert np.mean([bool(replay.untrue(advice.why)) for advice, replay in pairs]) > 0.8
    assert np.mean([replay.fits(advice.text) for advice, replay in pairs]) < 0.1


def messages_in(text):
    yield text
    for value in text.values.values():
        if isinstance(value, Message):
            yield from messages_in(value)


def rewritten(text, old, new):
    """With one of the messages in it replaced."""
    if text is old:
        return new
    if not isinstance(text, Message):
        return text
    copy = from_json(to_json(text))
    copy.values = {name: rewritten(value, old, new) for name, value in text.values.items()}
    return copy


def test_a_share_that_is_out_by_a_fifth_is_caught(advised):
    caught = []
    for advice, replay in advised:
        for often in (part for part in messages_in(advice.why) if "share" in part.values):
            share = often.values["share"]
            wrong = say(id_of(often), share=share + (0.2 if share < 0.5 else -0.2))
            caught.append(bool(replay.untrue(rewritten(advice.why, often, wrong))))
    assert np.mean(caught) > 0.9


def test_a_call_that_names_the_opposite_way_is_caught(advised):
    caught = []
    for advice, replay in advised:
        for part in filter(id_of, messages_in(advice.text) if id_of(advice.text) else ()):
            for way, opposite in (("behind", "short"), ("left", "right"), ("more", "less")):
                if way in id_of(part):
                    wrong = say(id_of(part).replace(way, opposite), **part.values)
                    caught.append(not replay.fits(rewritten(advice.text, part, wrong)))
    assert len(caught) > 10
    assert all(caught)


def test_each_phrase_says_what_its_id_says():
    """The checker trusts an id, so its template must not name the opposite."""
    assert len(IDS) == len(PHRASES)
    plain = ("game", "set", "right", "behind", "short", "your", "their", "more", "less", "saves")
    words = {word: word for word in plain} | {"wins": "[wW]ins|won", "loses": "[lL]oses|lost"}
    words |= {"you": "you|^puts the {jack} out for {points}", "they": "them", "them": "them"}
    words |= dict(
        zip("123456", ("nearest", "second", "third", "fourth", "fifth", "sixth"), strict=True)
    )
    for name, phrase in PHRASES.items():
        for word in words.keys() & name.split("_"):
            assert re.search(words[word], f"{phrase.template} {phrase.context}"), name


def texts_of(advice):
    return [advice.text, advice.why, *(outcome for outcome, _ in advice.outcomes)]


def untranslated(advice):
    """The words of some advice that come from no template."""
    with pseudo_language():
        text = " | ".join(render(text) for each in advice for text in texts_of(each))
    return escaped(text)


def test_no_word_on_a_shot_escapes_translation(advised):
    assert [word for a, _ in advised for word in untranslated([a])] == []
    advice, _ = advised[0]
    assert untranslated([replace(advice, why=advice.why + "")])


def test_no_template_lacks_a_value(advised):
    texts = [text for a, _ in advised for text in texts_of(a) if isinstance(text, Message)]
    for part in (part for text in texts for part in messages_in(text)):
        assert set(re.findall(r"{(\w+)", part.template)) <= part.values.keys()


@pytest.mark.parametrize(
    ("sport", "settings"), [("bowls", {}), ("petanque", {}), ("petanque", {"format": "precision"})]
)
def test_no_word_of_the_coach_escapes_from_the_toss_to_the_first_ball(registry, sport, settings):
    game, rng = registry.game(sport, settings), np.random.default_rng(0)
    state, phase = game.start(rng), None
    while phase != "play":
        turn, phase = Turn(game, state, dict.fromkeys(SIDES, "county"), rng, 300), state.phase
        advice = registry.coach().advise(turn)
        assert untranslated(advice) == []
        choice = game.checked(state, game.candidates(state)[0].choice)
        if game.shot(state, choice.shot).thrown:
            state = game.deliver(state, game.aim(state, choice), rng).state
        else:
            state = game.decide(state, choice, rng).state


def test_no_word_of_an_opponents_summary_escapes():
    with pseudo_language():
        assert escaped(" ".join(render(each.summary) for each in jackhigh_opponents())) == []


@pytest.mark.slow
@pytest.mark.parametrize("sport", GAMES)
def test_the_coach_says_nothing_untrue_of_its_own_shots(registry, sport):
    turn = replace(random_turn(registry, sport, 1), budget=6000)
    thrown = [advice for advice in registry.coach().advise(turn) if advice.choice.at]
    assert thrown
    assert [f for a in thrown for f in Replay(turn, a.choice, TRIES, 100).faults(a)] == []


def test_game_down_a_shot_is_judged_by_saving_the_game(registry):
    fields = {"in_hand": {"a": 1, "b": 0}, "score": {"a": 19, "b": 20}}
    turn = turn_at(registry, "bowls", (0, 29), b=[(0, 28.895), (0.2, 29.1)], **fields)
    drive = told(turn, Choice("drive", (0, 28.895)))
    assert re.match(r"(Wins|Saves) the game .*, but loses it in \d+%\. ", drive.why)
    assert drive.outcomes[0][0].endswith("game lost")
    assert told(turn, Choice("draw", (1.5, 24))).why.startswith("Loses the game every time. ")


@pytest.mark.parametrize(
    ("in_hand", "start"),
    [
        ({"a": 6, "b": 0}, "Wins the game"),
        ({"a": 3, "b": 0}, "Puts the jack out for 2 points"),
        ({"a": 3, "b": 2}, "Kills the end"),
    ],
)
def test_a_dead_jack_that_scores_is_told_from_a_void_end(registry, in_hand, start):
    fields = {"in_hand": in_hand, "score": {"a": 8, "b": 8}, "settings": {"format": "doubles"}}
    turn = turn_at(registry, "petanque", (0, 14.4), b=[(0.2, 14.4)], origin=(0, 7), **fields)
    assert told(turn, Choice("tir", (0, 14.4), {"loft": 12.0})).why.startswith(start)


@pytest.mark.parametrize(
    ("sport", "jack", "shot", "replayed"),
    [("bowls", (2.0, 28), "drive", True), ("petanque", (1.9, 8), "tir", False)],
)
def test_a_void_last_end_loses_the_game_unless_it_is_replayed(
    registry, sport, jack, shot, replayed
):
    fields = {"in_hand": {"a": 2, "b": 2}, "score": {"a": 1, "b": 3}, "end": 4}
    turn = turn_at(registry, sport, jack, b=[(1.5, jack[1])], settings={"ends": 4}, **fields)
    outcomes = dict(told(turn, Choice(shot, jack)).outcomes)
    assert ("dead end" if replayed else "dead end, game lost") in outcomes


@pytest.mark.parametrize(
    ("side", "stakes", "expected"),
    [
        ("a", (0.75, 0.5, 0.25), ["loses_set", None, "wins_set"]),
        ("a", (1.0, 1.0, 0.5), ["loses_set", "wins_game", "wins_game"]),
        ("b", (1.0, 1.0, 0.5), ["loses_game", "loses_game", "wins_set"]),
    ],
)
def test_a_set_is_worth_what_the_goal_says(registry, monkeypatch, side, stakes, expected):
    turn = turn_at(registry, "bowls", (0, 28), to_play=side)
    monkeypatch.setattr(turn.game, "goal", lambda state: Goal(ends=1, stakes=stakes))
    found = vars(Prizes.of(turn, np.array([[0, 1], [0, 0], [1, 0]])))
    assert [next((name for name in found if found[name][i]), None) for i in range(3)] == expected


@pytest.mark.parametrize(
    ("choice", "text"),
    [
        (
            Choice("yard-on", (0.3, 29), {"through": 7.75}),
            "running shot at their bowl on the forehand, 7.75 m through",
        ),
        (Choice("drive", (0, 29), {"hand": "backhand"}), "drive at the jack on the backhand"),
        (
            Choice("draw", (-0.5, 30.5)),
            "draw 1.5 m behind and 50 cm left of the jack on the forehand",
        ),
    ],
)
def test_a_players_own_shot_is_described(registry, choice, text):
    assert told(turn_at(registry, "bowls", (0, 29), b=[(0.3, 29)]), choice).text == text


def test_a_refined_shot_is_called_by_where_it_is_now_aimed(registry):
    turn = turn_at(registry, "petanque", (0, 9))
    idea = next(c for c in turn.game.candidates(turn.state) if "in front" in c.text)
    moved = Choice("demi-portee", (0, 9.2), {"backspin": 55.0, "loft": 40.0})
    advice = told(turn, moved, idea, refined=True)
    assert advice.text == "demi-portée 20 cm behind the jack, more backspin (55 rad/s)"
    assert advice.why.endswith("Play it with more loft (40°).")


def test_a_tir_that_lands_short_says_by_how_much(registry):
    turn = turn_at(registry, "petanque", (0, 9), b=[(0.2, 9)])
    idea = next(c for c in turn.game.candidates(turn.state) if "short" in c.choice.controls)
    assert told(turn, idea.choice, idea).text == "tir at their boule, 0.2 m short"


def test_a_shot_set_by_hand_is_called_by_where_it_goes(registry):
    turn = turn_at(registry, "bowls", (0, 29), skill="international")
    launch = turn.game.aim(turn.state, Choice("draw", (0, 26))).values
    text = told(turn, Choice("draw", (0, 29), launch)).text
    assert math.isclose(float(re.match(r"draw ([\d.]+) m short of", text)[1]), 3, abs_tol=0.15)
    assert text.endswith(f"at {launch['speed']:.3g} m/s")


def test_a_back_bowl_says_how_often_it_is_the_back_one(registry):
    turn = turn_at(registry, "bowls", (0, 29), a=[(0.1, 29)], b=[(0, 31)])
    assert told(turn, Choice("draw", (0.4, 31.5))).why.startswith("Finishes as the back bowl")


BACK_BOWLS = {
    "a": [(0.2, 27.85), (-0.25, 27.9), (0.05, 27.55)],
    "b": [(0.2, 29.7), (-0.25, 30.0), (0.1, 30.4)],
    "in_hand": {"a": 1, "b": 1},
    "score": {"a": 15, "b": 18},
}
REASONS = {
    "in front": (
        ("petanque", (0, 9.5), {}, Choice("demi-portee", (0, 9.35))),
        {"stays_in_front", "hinders", "knocked_nearer"},
    ),
    "block": (("bowls", (0, 28), BACK_BOWLS, Choice("draw", (0.56, 26.8))), {"hinders_hand"}),
    "cover": (("bowls", (0, 28), BACK_BOWLS, Choice("draw", (0.6, 29.5))), {"counts_if_moved"}),
    "behind": (("bowls", (0, 28), {}, Choice("draw", (0, 28.4))), {"counts_if_moved"}),
    "hand": (
        ("bowls", (0, 28), {"b": [(0.75, 26.2)]}, Choice("draw", (0, 28), {"hand": "backhand"})),
        {"other_hand_meets"},
    ),
}


@pytest.mark.parametrize(("head", "reasons"), REASONS.values(), ids=REASONS)
def test_a_positional_shot_has_a_true_reason(registry, head, reasons):
    sport, jack, fields, choice = head
    turn = turn_at(registry, sport, jack, **fields)
    advice, replay = told(turn, choice), Replay(turn, choice, 2000, REASON_TRIES)
    assert replay.faults(advice) == []
    assert reasons <= replay.checked
    # The control: each reason is caught if its share is out by three tenths.
    for claim in (part for part in messages_in(advice.why) if id_of(part) in reasons):
        often = claim.values["often"]
        share = often.values.get("share", 1.0)
        wrong = say("first_share", share=share + (0.3 if share < 0.5 else -0.3))
        assert replay.untrue(rewritten(advice.why, often, wrong))


def test_nothing_is_said_of_an_answer_that_they_cannot_make(registry):
    turn = turn_at(registry, "bowls", (0, 28), **{**BACK_BOWLS, "in_hand": {"a": 1, "b": 0}})
    for at in ((0.56, 26.8), (0.6, 29.5)):
        said = set(map(id_of, messages_in(told(turn, Choice("draw", at)).why)))
        assert not said & set(OF_THEIR_ANSWER)


@pytest.mark.slow
def test_where_the_book_covers_and_the_coach_does_not_it_says_the_cost(registry):
    turn = replace(
        turn_at(registry, "bowls", (0, 28), skill="international", **BACK_BOWLS), budget=40000
    )
    best, *others = registry.coach().advise(turn)
    (cost,) = (part for part in messages_in(best.why) if id_of(part) == "cost_of_cover")
    (cover,) = (advice for advice in others if advice.win_chance == cost.values["covered"])
    assert cost.values["best"] == best.win_chance
    assert math.dist(best.choice.at, (0, 28)) < 0.9 < cover.choice.at[1] - 28


def test_precision_shooting_has_words_without_a_jack(registry):
    game = registry.game("petanque", {"format": "precision"})
    rng = np.random.default_rng(0)
    turn = Turn(game, game.start(rng), dict.fromkeys(SIDES, "county"), rng)
    advice = told(turn, Choice("tir", turn.state.balls[0].at))
    assert advice.text == "tir at the target"
    assert re.fullmatch(r"Scores \d+% of the time.* the target \d+% of the time\.", advice.why)


@pytest.mark.parametrize(
    ("settings", "fewest"),
    [({}, 4), ({"target_a": 19}, 2), ({"target_b": 19}, 4), ({"capped_ends": 2, "end_cap": 1}, 0)],
    ids=str,
)
def test_the_count_that_wins_follows_handicaps_and_caps(registry, settings, fewest):
    turn = turn_at(registry, "bowls", (0, 28), score={"a": 17, "b": 5}, settings=settings)
    assert (
        Prizes.of(turn, points_scored(turn, one_sided(np.arange(5)))).wins_game.argmax() == fewest
    )


@pytest.mark.parametrize(
    ("holder", "score", "start"),
    [("a", 20, "Wins the game"), ("b", 20, "Loses the game"), ("a", 3, "Takes the head")],
)
def test_leaving_the_head_says_what_that_decides(registry, holder, score, start):
    fields = {
        holder: [(0.2, 28)],
        "score": dict.fromkeys(SIDES, score),
        "in_hand": {"a": 1, "b": 0},
    }
    turn = replace(turn_at(registry, "bowls", (0, 28), **fields), budget=500)
    (call,) = [advice for advice in registry.coach().advise(turn) if advice.choice.at is None]
    assert call.why.startswith(start)
    assert untranslated([call]) == []


@pytest.mark.parametrize(
    ("behind", "words"),
    [(0, "stops them holding game"), (4, "falls short of the count you need")],
)
def test_they_are_not_said_to_hold_game_where_we_hold_too_few(registry, behind, words):
    fields = {"settings": {"target": 0, "ends": 9}, "end": 9, "in_hand": {"a": 1, "b": 1}}
    score = {"a": 5, "b": 5 + behind}
    turn = turn_at(registry, "bowls", (0, 28), b=[(0.7, 28.3)], score=score, **fields)
    why = told(turn, Choice("draw", (0, 28))).why
    assert words in why.lower()
    assert "leaves them holding" not in why
