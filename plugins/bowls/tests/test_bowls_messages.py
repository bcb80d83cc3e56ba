"""All that a player reads is a template, and the referee reads none of it."""

from dataclasses import replace

import pytest
from bowls_rink import REGISTRY, bowl, bowls, head, opened, play, win_ends
from made_up_language import declared_texts, played_texts, untranslated

from jackhigh import JackhighError
from jackhigh.messages import Message, id_of, msg
from jackhigh_bowls.referee import parts
from jackhigh_bowls.referee.fate_words import TEXTS
from jackhigh_bowls.referee.fates import LAWS

SHORT_GAMES = {
    "singles": {"venue": "seaside", "target": 3, "target_b": 4, "start_a": 1, "trial_ends": 1},
    "sets": {"venue": "morning", "ends": 1, "tiebreak_ends": 1, "bowls": 2},
    "pairs": {"venue": "village", "ends": 2, "order": "2-4-2", "capped_ends": 1, "minutes": 5},
    "triples": {"venue": "club", "ends": 2, "bowls": 1, "knockout": False},
    "fours": {"venue": "colliery", "ends": 1, "respot": "one"},
}
SETS = {"format": "sets", "ends": 2, "trial_ends": 2}
# Two trial ends, a set each, and a tie-breaker of three.
ENDS = ("a1", "b2", "-", "a2", "b1", "b3", "a1", "-", "a2")


def test_no_word_escapes_from_the_declarations():
    assert untranslated(declared_texts(bowls().sport)) == set()


@pytest.mark.parametrize("form", [form.name for form in bowls().sport.formats])
def test_no_word_escapes_from_a_game(form):
    texts = list(played_texts(REGISTRY, bowls(format=form, **SHORT_GAMES[form]), seed=3))
    assert len(set(texts)) > 40
    assert untranslated(texts) == set()


def test_every_ruling_on_a_ball_has_words():
    assert TEXTS.keys() == LAWS.keys()


@pytest.mark.parametrize(
    "refused",
    [
        lambda: play(bowls(), opened(bowls()), "mat", (0, 30)),
        lambda: play(*head(), "draw", (0, 2.5)),
        lambda: play(*head(), "draw", (0, 900)),
        lambda: head((0, 28), bowl("a", 0, 38.1)),
    ],
)
def test_no_word_escapes_from_a_refusal(refused):
    with pytest.raises(JackhighError) as raised:
        refused()
    reason = raised.value.message.values.get("1", raised.value.message)  # After any field's name.
    assert untranslated([reason]) == set()


def course(game, card_as):
    """How the game stands after each end, when the card's headings are rewritten each time."""
    state = opened(game)
    for end in ENDS:
        state = win_ends(game, state, end).state
        state = replace(state, card=tuple(replace(e, part=card_as(e.part)) for e in state.card))
        status = game.status(state)
        yield state.notes, state.score, state.end, state.winner, game.goal(state), status.why


def test_a_card_with_the_plain_headings_of_earlier_releases_plays_on_alike():
    game = bowls(**SETS)
    old = list(course(game, lambda heading: Message("".join(heading))))
    assert old == list(course(game, lambda heading: heading))
    assert old[-1][-1].text == "Game to Side A, 3-0 in the tie-breaker"


def test_other_words_on_the_card_change_no_ruling():
    game = bowls(**SETS)
    reworded = course(game, lambda heading: msg("Part", id=id_of(heading)))
    assert list(reworded) == list(course(game, lambda heading: heading))


def test_the_notes_hold_only_plain_values_to_the_end():
    for notes, *_ in course(bowls(**SETS), lambda heading: heading):
        assert {type(note) for note in notes.values()} <= {str, int, float}
        assert notes["part"] in parts.HEADINGS
