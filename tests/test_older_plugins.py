"""A plugin written for 1.0 keeps its own meaning for a name that came later."""

import tomllib
from itertools import islice
from pathlib import Path

import pytest

from jackhigh import Registry, position
from jackhigh.positions import bare_head, position_fields, position_text
from jackhigh.records import parse_record, whole_record
from jackhigh.testing import game_faults
from jackhigh.testing.random_play import play, seated

BOCCE = (Path(__file__).parents[1] / "tests/releases/1.0.0/jackhigh_bocce.py").read_text("utf-8")
NAMES = ("relief", "weather", "contact", "venue", "layout", "wind", "mass_a")
LAW = """
from jackhigh import Setting, hookimpl
from jackhigh_mechanisms import Bias, Restitution

class Old({base}):
    name = "old"
    settings = (Setting("{name}", 0.5, "Its own.", low=0, high=1),)
    def pull(self, speed, state, bowl): return 0.1 * self.values["{name}"]
    def coefficient(self, speed, impact): return self.values["{name}"]

@hookimpl
def jackhigh_mechanisms():
    return [Old()]
"""
OWN_KIND = """
class Own(jh.Mechanism):
    kind, name = "{name}", "{model}"
    settings = (jh.Setting("gusts", 7, "Its own."),)

Bocce.slots = {{**Bocce.slots, "{name}": "{model}"}}

@jh.hookimpl
def jackhigh_mechanisms():
    return [Own()]
"""
OWN_SETTINGS = f"\nBocce.settings += tuple(jh.Setting(name, 3, 'Its own.') for name in {NAMES})"
LAWS = [("bowls", "bias", name) for name in NAMES]
# Pétanque had `mass_a` in 1.0, so no restitution law could have.
LAWS += [("petanque", "restitution", name) for name in NAMES[:-1]]
LAWS += [("bowls", "bias", name) for name in ("order", "minutes", "start_a", "target_b")]
LAWS += [("petanque", "restitution", name) for name in ("boules", "shortest_jack", "capped_ends")]
KINDS = [("relief", "level"), ("weather", "still"), ("contact", "planar"), ("venue", "club")]


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "old.py").write_text(text, "utf-8")
        return Registry([tmp_path / "old.py"])

    return load


def assert_round_trips(registry, game):
    match = seated(registry, game, 1)
    list(islice(play(match), 6))
    resumed = parse_record(whole_record(match)).resume(registry)
    assert (resumed.state, resumed.game.mechanisms) == (match.state, match.game.mechanisms)
    assert resumed.game.settings == match.game.settings
    text = position_text(position_fields(match.game, bare_head(match.game), registry))
    assert position(tomllib.loads(text), registry)[0].settings == match.game.settings


@pytest.mark.parametrize(("sport", "kind", "name"), LAWS)
def test_a_laws_own_setting_wins_only_where_it_is_used(sport, kind, name, load, registry):
    loaded = load(LAW.format(base=kind.title(), name=name))
    game, usual = loaded.game(sport, {kind: "old", name: 0.75}), registry.game(sport)
    assert game.mechanisms[kind].values == {name: 0.75}
    assert {**game.mechanisms, kind: None} == {**usual.mechanisms, kind: None}
    assert loaded.game(sport, {kind: "old"}).settings[name] == 0.5
    assert_round_trips(loaded, game)
    club = {"venue": "club"}
    assert loaded.game(sport, club).settings == registry.game(sport, club).settings


@pytest.mark.parametrize("name", ["relief", "weather", "layout", "wind"])
def test_a_venue_leaves_a_laws_own_setting_alone(name, load):
    loaded = load(LAW.format(base="Bias", name=name))
    game = loaded.game("bowls", {"bias": "old", "venue": "seaside"})
    assert game.mechanisms["bias"].values == {name: 0.5}
    assert game.mechanisms["relief"].name == ("level" if name == "relief" else "humps")
    winds = {"weather": None, "wind": 1.5}
    assert game.mechanisms["weather"].values.get("wind") == winds.get(name, 3.0)
    assert_round_trips(loaded, game)


def test_a_players_set_does_not_follow_a_laws_own_setting(load):
    loaded = load(LAW.format(base="Bias", name="mass_a"))
    game = loaded.game("bowls", {"bias": "old", "format": "pairs", "mass": 1.4})
    assert (game.settings["mass_a"], game.settings["mass_a1"]) == (0.5, 1.4)
    assert game.ball("a1", "a", (0, 20), {}).mass == 1.4


def test_a_formats_default_is_not_given_to_a_laws_own_setting(load):
    loaded = load(LAW.format(base="Restitution", name="boules"))
    game = loaded.game("petanque", {"restitution": "old", "format": "triples"})
    assert (game.settings["boules"], game.balls_each) == (0.5, 6)


@pytest.mark.parametrize(("name", "model"), KINDS)
def test_a_sport_keeps_a_kind_of_its_own(name, model, load, registry):
    loaded = load(BOCCE + OWN_KIND.format(name=name, model=model))
    game = loaded.game("bocce", {"gusts": 9})
    assert game.mechanisms[name].values == {"gusts": 9}
    assert [type(m).__name__ for m in loaded.mechanisms(name).values()] == ["Own"]
    assert_round_trips(loaded, game)
    ours, usual = (each.game("bowls", {"venue": "club"}) for each in (loaded, registry))
    assert (ours.settings, ours.mechanisms) == (usual.settings, usual.mechanisms)


def test_a_sport_keeps_its_own_settings(load):
    loaded, settings = load(BOCCE + OWN_SETTINGS), dict.fromkeys(NAMES, 4)
    assert settings.items() <= loaded.game("bocce", settings).settings.items()
    assert game_faults(loaded, "bocce", settings, actions=6) == []
    assert_round_trips(loaded, loaded.game("bocce", settings))
