"""All that a player reads is a template, and the referee reads none of it."""

from dataclasses import replace

import numpy as np
import pytest
from made_up_language import declared_texts, played_texts, untranslated

from jackhigh import Choice, IllegalChoice, Registry

REGISTRY = Registry()
SPORT = REGISTRY.game("petanque").sport
SHORT_GAMES = {
    "singles": {"venue": "mistral", "target": 3, "target_b": 4, "start_a": 1, "boules": 4},
    "doubles": {"venue": "riverside", "ends": 2, "capped_ends": 1, "minutes": 5},
    "triples": {"venue": "village", "ends": 2},
    "precision": {"venue": "club"},
}


def test_no_word_escapes_from_the_declarations():
    assert untranslated(declared_texts(SPORT)) == set()


@pytest.mark.slow
@pytest.mark.parametrize("form", [form.name for form in SPORT.formats])
def test_no_word_escapes_from_a_game(form):
    game = REGISTRY.game("petanque", {"format": form, **SHORT_GAMES[form]})
    texts = list(played_texts(REGISTRY, game, seed=3))
    assert len(set(texts)) > 40
    assert untranslated(texts) == set()


@pytest.mark.parametrize(
    ("phase", "shot", "at"),
    [
        ("circle", "circle", (9, 1)),
        ("circle", "circle", (0, 14)),
        ("place", "place-jack", (0, 3)),
        ("place", "place-jack", (0, 14)),
    ],
)
def test_no_word_escapes_from_a_refusal(phase, shot, at):
    game, rng = REGISTRY.game("petanque"), np.random.default_rng(0)
    with pytest.raises(IllegalChoice) as raised:
        game.decide(replace(game.start(rng), phase=phase), Choice(shot, at), rng)
    assert untranslated([raised.value.message]) == set()


def test_a_precision_ruling_is_noted_by_its_id_and_an_earlier_release_s_words_still_show():
    game, rng = REGISTRY.game("petanque", {"format": "precision"}), np.random.default_rng(0)
    state = game.start(rng)
    outcome = game.deliver(state, game.aim(state, Choice("tir", (1.5, 13))), rng)
    assert (type(ruling := outcome.head.notes["ruling"]), ruling) == (str, "outside")
    old = replace(outcome.head, notes=outcome.head.noting(ruling=str(outcome.verdicts[0].text)))
    assert game.count(old) == game.count(outcome.head)
    assert game.count(old).verdicts == outcome.verdicts
