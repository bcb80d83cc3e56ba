"""French: choosing it, its grammar and numbers, and a plugin's own catalogue."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from jackhigh import Registry, distance, label, languages
from jackhigh.errors import plain
from jackhigh.languages import best_language, system_language
from jackhigh.messages import filled, joined, laid_out, msg, nmsg, pmsg, render, rule_name
from jackhigh.testing import catalogues
from jackhigh.testing.templates import Template

A, BALL, JACK = label("a"), msg("ball"), msg("jack")
STOPS = msg("{owner:'s} {ball} stops {gap} from the {jack}", owner=A, gap=distance(0.254))
STOPS = filled(STOPS, ball=BALL, jack=JACK)
GARDEN = """
import jackhigh as jh
from jackhigh.messages import msg


class Nearest(jh.Scorer):
    name, summary = "garden", msg("By the {jack}, in a garden.", jack=msg("jack"))
    gaps = None
    peg, bag = msg("peg"), msg("bag")


@jh.hookimpl
def jackhigh_scorers():
    return [Nearest()]
"""


@pytest.fixture(autouse=True)
def shipped(registry):
    """Loading the plugins brings their catalogues."""


def french(text, name=None, **more):
    """With a ~ for each no-break space."""
    return render(text, name and {"a": name}, language="fr", **more).replace("\u00a0", "~")


@pytest.mark.parametrize(
    ("codes", "best"),
    [
        (["fr-CA", "en"], "fr"),
        (["de", " FR;q=0.8", "en;q=0.5"], "fr"),
        (["en-GB", "fr"], "en"),
        (["fry", "", "*", "../fr"], "en"),
        ([], "en"),
    ],
)
def test_the_best_language_is_the_first_that_is_shipped(codes, best):
    assert best_language(codes) == best


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "fr_FR.UTF-8"}, "fr"),
        ({"LANG": "fr_FR.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "fr_BE"}, "fr"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "br:fr:en"}, "fr"),
    ],
)
def test_the_systems_language_is_found_as_gettext_finds_it(variables, code, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system_language() == code


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("You", "Votre boule s'arrête à 25,4 cm du but"),
        ("Marius", "La boule de Marius s'arrête à 25,4 cm du but"),
        ("Émile", "La boule d'Émile s'arrête à 25,4 cm du but"),
        ("[ball f:x|y] {gap}", "La boule de [ball f:x|y] {gap} s'arrête à 25,4 cm du but"),
        (None, "La boule de l'équipe A s'arrête à 25,4 cm du but"),
    ],
)
def test_a_sentence_suits_whoever_it_is_about(name, read):
    assert french(STOPS, name) == read


def test_a_verb_agrees_with_you_and_a_label_has_an_article_only_in_a_sentence():
    wins = msg("{name} wins", name=A)
    assert [french(wins, name) for name in ("You", "sam", None)] == [
        "Vous gagnez",
        "sam gagne",
        "L'équipe A gagne",
    ]
    assert french(laid_out("{side}: {n}", side=A, n=2)) == "Équipe A~: 2"


def test_articles_and_participles_agree_with_a_sports_nouns():
    none = msg("No {ball} has been played yet.")
    assert french(filled(none, ball=BALL)) == "Aucune boule n'a encore été jouée."
    assert french(filled(none, ball=JACK)) == "Aucun but n'a encore été joué."
    enter = msg("Enter the {event}.")
    events = msg("Village Cup"), msg("District Open"), msg("National Championship")
    assert [
        french(filled(enter, event=each)).removeprefix("Inscrivez-vous ") for each in events
    ] == [
        "à la Coupe du village.",
        "à l'Open du district.",
        "au Championnat national.",
    ]


def test_an_article_merges_with_the_word_before_it():
    left = msg("{shot:lower} just left of {ball}", shot=msg("Tir"))
    balls = [msg("the {ball}", ball=noun) for noun in (JACK, BALL, pmsg("a ball", "obstacle"))]
    assert [
        french(filled(left, ball=ball)).removeprefix("tir juste à gauche ") for ball in balls
    ] == [
        "du but",
        "de la boule",
        "de l'obstacle",
    ]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (nmsg("{n} day running", "{n} days running", 0), "0 jour de suite"),
        (nmsg("{n} day running", "{n} days running", 1.5), "1,5 jour de suite"),
        (nmsg("{n} day running", "{n} days running", 2), "2 jours de suite"),
        (nmsg("{n} day running", "{n} days running", float("nan")), "nan jour de suite"),
        (msg("At most {n:g} seconds.", n=1.5), "Au plus 1,5 seconde."),
        (msg("At most {n:g} seconds.", n=3.5), "Au plus 3,5 secondes."),
        (laid_out("{share:.1%}, {n:,.0f}", share=0.125, n=12345), "12,5~%, 12~345"),
        (joined(": ", ("v1.5", msg("You win!"))), "v1.5~: Vous gagnez~!"),
        (rule_name("Law 17.1.3"), "Règle 17.1.3"),
    ],
)
def test_numbers_and_punctuation_are_french(text, read):
    assert french(text) == read
    assert plain(rendered := render(text, language="fr")) == rendered


def test_imperial_units_have_french_names():
    assert french(distance(28.3), units="imperial") == "92 pi 10 po"


def test_a_sentence_with_no_translation_is_all_in_english():
    text = msg("{side:'s} {ball} is {gap} up a tree", side=A, ball=BALL, gap=distance(1.5))
    assert french(text, "You") == "Your ball is 1.50 m up a tree"
    assert french(str(text), "Jo") == "Jo's ball is 1.50 m up a tree"


def test_each_thread_renders_for_its_own_reader():
    codes = ["fr-CA", "en", "xx", "fr"] * 50
    with ThreadPoolExecutor(4) as pool:
        read = list(pool.map(lambda code: render(BALL, language=code), codes))
    assert read == ["boule", "ball", "ball", "boule"] * 50


@pytest.fixture
def garden(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "_plugins", ())
    (path := tmp_path / "garden.py").write_text(GARDEN)
    return path


def translate(source, **words):
    text = source.read_text(encoding="utf-8")
    for english, translation in words.items():
        text = text.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{translation}"')
    source.write_text(text, encoding="utf-8")


def test_a_plugin_brings_its_own_nouns_with_their_gender(garden):
    todo = catalogues.main([str(garden), "fr"])
    assert "missing: 'peg' (garden.py:9)" in todo
    assert "'jack'" not in todo
    translate(garden.with_suffix(".fr.po"), peg="[f]quille", bag="sac")
    assert "'peg'" not in catalogues.main([str(garden), "fr"])
    languages.load_language.cache_clear()
    scorer = Registry([garden]).plugins[-1].offer
    stops = filled(STOPS, ball=scorer.bag, jack=scorer.peg)
    assert french(stops, "Jo") == "Le sac de Jo s'arrête à 25,4 cm de la quille"
    assert french(scorer.summary) == "By the jack, in a garden."


@pytest.mark.parametrize("data", [None, b"", b"\xde\x12\x04\x95" + bytes(4) + b"\xff" * 20])
def test_a_plugin_works_with_no_catalogue_or_a_damaged_one(garden, data):
    if data is not None:
        garden.with_suffix(".fr.mo").write_bytes(data)
    scorer = Registry([garden]).plugins[-1].offer
    assert (french(scorer.peg), french(BALL)) == ("peg", "boule")


def test_a_stale_message_and_an_old_compilation_are_faults(garden):
    files = catalogues.CatalogueFiles(garden, "fr", [Template("", "peg"), Template("", "bag")])
    files.update({("", "peg", ""): ("piquet",)})
    translate(files.source, bag="sac")
    del files.templates["", "peg", ""]
    assert [fault.partition(": ")[2] for fault in files.faults()] == ["stale: 'peg'", "out of date"]


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("[side you:votre|la {side:cap}] à {gap:.1f cm}", ""),
        ("{side} à {gap:.2f cm}", "has the wrong field gap:.2f cm"),
        ("{side} à {écart}", "has the wrong field écart"),
        ("à {gap:.1f cm}", "lacks the field side"),
        ("[ball f:la|le] {side} {gap:.1f cm}", "cannot choose by 'ball f'"),
        ("[side you:votre] {side} {gap:.1f cm}", "has a broken field or choice"),
    ],
)
def test_a_mismatched_translation_is_named(translation, fault):
    assert catalogues.mismatch(Template("", "{side:'s} at {gap:.1f cm}"), (translation,)) == fault
