"""What a player reads of the shipped laws, scorers and venues is all templates."""

from made_up_language import untranslated

from jackhigh_mechanisms import plugin
from jackhigh_mechanisms.spheres.sport import VENUES


def test_no_word_escapes_from_a_law_a_scorer_or_a_venue():
    laws, scorers = list(plugin.jackhigh_mechanisms()), list(plugin.jackhigh_scorers())
    texts = [each.summary for each in (*laws, *scorers)]
    texts += [setting.help for law in laws for setting in law.settings]
    texts += [text for venue in VENUES for text in (venue.title, venue.help)]
    assert len(texts) > 40
    assert untranslated(texts) == set()
