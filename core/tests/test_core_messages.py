"""Messages: their English, their other languages, their names for the sides, and their JSON."""

import copy
import json
import pickle

import pytest
from made_up_language import pseudo_language

from jackhigh import distance, label
from jackhigh.messages import filled, from_json, id_of, joined, msg, nmsg, pieces, render, to_json
from jackhigh.values import length

COUNT = nmsg("{n} shot to {side}", "{n} shots to {side}", 2, side=label("a"))
NEWS = joined(
    ". ", [COUNT, "", msg("{side:'s} bowl is {gap} off", side=label("a"), gap=distance(0.25))]
)


def test_a_message_is_its_english():
    assert NEWS == "2 shots to Side A. Side A's bowl is 25.0 cm off"
    assert msg("{word:cap} by {share:+z.1%}", word=msg("up"), share=-1e-9) == "Up by +0.0%"


@pytest.mark.parametrize("text", [NEWS, f"{NEWS}."[:-1]], ids=["a message", "a plugin's string"])
@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("You", "2 shots to you. Your bowl is 25.0 cm off"),
        ("{side} Side B", "2 shots to {side} Side B. {side} Side B's bowl is 25.0 cm off"),
    ],
)
def test_each_reader_has_their_own_names_for_the_sides(text, name, read):
    assert render(text, {"a": name, "b": "Jo"}) == read


@pytest.mark.parametrize("name", ["http://club:2113", "games/last", r"c:\home", "config.toml"])
def test_an_address_or_a_file_takes_no_capital(name):
    assert msg("{why:cap}", why=msg("{file} is gone", file=name)) == f"{name} is gone"
    assert msg("{why:cap}", why=msg("gone. See {file}", file=name)) == f"Gone. See {name}"


def test_you_takes_a_capital_after_a_sentence_that_came_as_a_value():
    both = joined(" ", [msg("Well bowled!"), msg("{side:'s} shot", side=label("a"))])
    assert render(both, {"a": "You"}) == "Well bowled! Your shot"


def test_another_language_changes_templates_and_leaves_users_text():
    with pseudo_language():
        assert render(msg("Well played, {name}", name="Sam")) == "Ŵéļļ þļáýéð, Sam"
        assert render(COUNT, {"a": "Sam"}) == "2 šĥóţš ţó Sam"
        assert msg("Well played") == "Well played"
    assert list(pieces(COUNT)) == [("n", "2"), ("", " shots to "), ("side", "Side A")]


@pytest.mark.parametrize(
    "again",
    [
        lambda message: from_json(json.loads(json.dumps(to_json(message)))),
        lambda message: pickle.loads(pickle.dumps(message)),
        copy.deepcopy,
    ],
)
def test_a_copy_keeps_its_template(again):
    with pseudo_language():
        assert render(again(NEWS), {"a": "You"}) == render(NEWS, {"a": "You"}) != NEWS


def test_a_message_from_a_table_keeps_its_id_when_it_is_filled_and_stored():
    blank = msg("Set {number}", id="set")
    stored = from_json(json.loads(json.dumps(to_json(filled(blank, number=2)))))
    assert (stored, id_of(stored), blank.values) == ("Set 2", "set", {"id": "set"})
    assert id_of("a plugin's string") == "a plugin's string"


def test_a_strangers_template_can_reach_nothing_and_fill_no_memory():
    for template in ("{x.__class__}", "{x:>999999999}", "{x:.999999999f}", "{x:z}", "{y}"):
        assert len(from_json({"template": template, "values": {"x": 1}})) < 20
    long = {"template": "{x}" * 200, "values": {"x": "word" * 100}}
    for data in (None, [], {"template": 1}, {"other": ""}, {"template": "a", "plural": "b"}, long):
        with pytest.raises(ValueError, match="expected a message"):
            from_json(data)


@pytest.mark.parametrize(
    ("text", "metric", "imperial"),
    [
        (distance(0.0064), "6.4 mm", "0.252 in"),
        (distance(0.254), "25.4 cm", "10.0 in"),
        (distance(1.52), "1.52 m", "5 ft"),
        (distance(28.3), "28.30 m", "92 ft 10 in"),
        (length(0), "0 cm", "0 in"),
        (length(0.012), "1 cm", "0.4 in"),
        (length(-0.3), "30 cm", "1 ft"),
        (length(0.9), "90 cm", "3 ft"),
        (length(0.999), "1 m", "3 ft 3 in"),
        (length(1.23), "1.2 m", "4 ft"),
        (length(23), "23 m", "75 ft"),
        (msg("at least {limit:g m}", limit=23), "at least 23 m", "at least 75 ft 6 in"),
        (msg("by {miss:+z.0f cm}", miss=-35.6), "by -36 cm", "by -1 ft 2 in"),
        (msg("at {speed:.2f m/s}", speed=3.048), "at 3.05 m/s", "at 10.00 ft/s"),
    ],
)
def test_a_length_is_in_each_readers_units_and_its_english_is_metric(text, metric, imperial):
    sent = from_json(json.loads(json.dumps(to_json(joined("", [text])))))
    assert (sent, render(sent), render(sent, units="imperial")) == (metric, metric, imperial)


@pytest.mark.parametrize("size", [float("nan"), float("inf"), -1e300])
def test_a_strangers_length_is_rendered_whatever_its_size(size):
    text = from_json({"template": "{x:g m}", "values": {"x": size}})
    assert "ft" in render(text, units="imperial")
