"""The menu, the set-up and the settings."""

import tomllib
from pathlib import Path
from unittest.mock import Mock

import pytest
from app_driver import at_a_head, driving, in_a_loop, make_app
from career_support import REGISTRY, SPORT, match_of, save
from textual.widgets import OptionList

from jackhigh import JackhighError, Match, Player, distance
from jackhigh.messages import render
from jackhigh_play import writing
from jackhigh_play.career import hand_book
from jackhigh_play.config import Config, config_path, read_units, write_setting
from jackhigh_play.saving import library
from jackhigh_play.setup import matches
from jackhigh_play.setup.plan import Plan, remember
from jackhigh_play.showing.narration import side_names
from jackhigh_tui.app.launch import build

FRIEND = Player("Jo", "person", "county")
TYPED = (
    b"\xef\xbb\xbf# Zo\xeb's, in another encoding\r\n"
    b'Theme  = "nord"   # easy on the eye\r\n'
    b"\r\n"
    b"[keys]\r\n"
    b"go = 'd'  # left hand\r\n"
)


def marked(player):
    [line] = [line for line in player.text.splitlines() if "▶" in line]
    return line.partition("▶")[2].strip()


def titles(player):
    options = player.screen.query_one(OptionList).options
    return [str(option.prompt).partition("  ")[0] for option in options if not option.disabled]


@pytest.mark.slow
@in_a_loop
async def test_the_fullest_menu_has_seven_items_and_marks_one_without_colour(monkeypatch):
    monkeypatch.setattr(hand_book, "level", lambda: 7.8)
    save(match_of(1, rival=FRIEND), (1, 0), over=False)
    async with driving(make_app(REGISTRY)) as player:
        assert len(titles(player)) == 7
        assert "◂ Bocce ▸" in player.text
        assert "Your hand is level 8" in player.text
        await player.press("down")
        assert marked(player).startswith("Learn to play")
        await player.press("right", "down", "space")
        assert "◂ Bocce ▸" not in player.text
        assert titles(player) == ["Three ends", "Quick game", "Full game", "Tour", "New game"]
        await player.press("escape")
        assert marked(player).startswith("Play  ")
        await player.choose("Saved games")
        assert "unfinished" in marked(player)
        await player.press("space", "down")
        assert "▶ Review" in player.text
        player.app.routes.review = review = Mock()
        await player.press("space")
        review.assert_called_once()
        await player.press("escape")
        await player.choose("Stats")
        assert "level 8 of 10" in player.text


@pytest.mark.slow
@in_a_loop
async def test_practice_is_named_and_hides_no_game_that_counts_as_lost():
    save(match_of(1, rival=FRIEND), (2, 0), over=False)
    save(match_of(2), (0, 5), over=False)
    save(match_of(3), (1, 0), over=False, practice=True)
    async with driving(make_app(REGISTRY)) as player:
        await player.press("space")
        assert titles(player) == ["Practice", "Bocce"]
        await player.press("down")
        assert "counts as lost until you finish it" in player.text


@pytest.mark.slow
@in_a_loop
async def test_a_new_game_is_of_the_sport_that_the_menu_shows():
    remember(Plan(sport="bowls"))
    save(match_of(1), (12, 0))
    async with driving(make_app(REGISTRY)) as player:
        assert "◂ Bocce ▸" in player.text
        await player.choose("New game")
        assert player.screen.plan.sport == "bocce"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "entry", "settings"),
    [
        ([], "Three ends", {"target": 0, "ends": 3, "trial_ends": 0}),
        (["right"], "Three ends", {"target": 13, "ends": 3}),
        ([], "Quick game", {"target": 9, "ends": 0, "trial_ends": 0}),
        ([], "Full game", {"target": 21, "ends": 0, "trial_ends": 2}),
    ],
)
@in_a_loop
async def test_a_game_has_three_lengths(registry, keys, entry, settings):
    async with driving(make_app(registry)) as player:
        player.app.routes.play = play = Mock()
        await player.press(*keys)
        await player.choose(entry)
        [session] = play.call_args.args
        assert settings.items() <= session.match.game.settings.items()
        assert session.quick == (entry != "Full game")
        assert session.match.players["b"][0].name in player.text


@pytest.mark.parametrize(
    ("players", "given", "learnt"),
    [
        ({}, {}, True),
        ({}, {"over": False}, False),
        ({}, {"practice": True}, False),
        ({"rival": FRIEND}, {}, False),
        ({"me": Player("Watched", "simple", "club")}, {}, False),
    ],
)
def test_only_a_finished_game_against_the_computer_ends_the_offer_to_learn(players, given, learnt):
    save(match_of(1, **players), (12, 0), **given)
    assert (library.has_played(SPORT.name), library.has_played("bowls")) == (learnt, False)


@pytest.mark.parametrize(("name", "shown"), [("You", "Blue"), ("Zoë", "Zoë")])
def test_a_second_person_has_your_hand_and_nobody_is_you(registry, name, shown):
    plan = Plan(sport="bowls", seats={"b1 skill": 1})
    plan.change_seat("b1 player", "person")
    players = plan.players(registry, Config(name), plan.game(registry))
    assert players["a"][0].level == players["b"][0].level
    assert side_names(players) == {"a": shown, "b": "Red"}
    assert side_names({"a": [FRIEND], "b": [matches.person(Config())]})["b"] == "Red"


@pytest.mark.slow
@in_a_loop
async def test_a_friend_plays_at_this_keyboard(registry):
    async with driving(make_app(registry)) as player:
        player.app.routes.play = play = Mock()
        await player.choose("Play a friend", "This keyboard")
        [session] = play.call_args.args
        assert session.names == {"a": "Blue", "b": "Red"}
        assert len(session.people) == 2


@pytest.mark.slow
@in_a_loop
async def test_new_game_shows_a_few_choices_and_counts_the_rest(registry, home):
    home.mkdir()
    old = Path(__file__).parents[2] / "tests/releases/1.1.0/home/last-setup.json"
    (home / old.name).write_bytes(old.read_bytes())
    async with driving(make_app(registry)) as player:
        player.app.routes.play = play = Mock()
        await player.choose("New game")
        assert titles(player) == [
            *("Sport", "Format", "Scoring", "Length", "Venue", "Opponent", "Level", "Advanced")
        ]
        assert all(words in player.text for words in ("Seaside", "5.5", "1 change "))
        await player.press(*["down"] * 3, "left", "up", "up", "right", "end", "up", "right")
        assert "Quick game" in player.text
        assert "1 change " in player.text
        await player.press("space")
        match: Match = play.call_args.args[0].match
        assert [match.game.settings[k] for k in ("format", "target", "start_b")] == ["pairs", 9, 3]
        assert [rival.level for rival in match.players["b"]] == [6, 6]
        await player.choose("Advanced", "Restore")
        assert "Singles" in player.text
        assert "1 change" not in player.text


@pytest.mark.slow
@in_a_loop
async def test_a_setting_applies_at_once_and_is_there_next_time(registry):
    async with driving(make_app(registry, release=None)) as player:
        await player.choose("Settings", "Name")
        await player.fill("x" * 25)
        assert "1 to 24 characters" in player.text
        await player.press("ctrl+u", *'[b]"J', "enter")
        await player.press(*["down", "right"] * 4)
        app = player.app
        assert (app.theme, app.pace.longest) == (app.config.theme, float("inf"))
        assert render(distance(0.254)) == "10.0 in"
    assert build(registry).config == app.config
    assert (app.config.name, app.config.release) == ('[b]"J', "auto")
    assert app.config.theme != Config().theme


@pytest.mark.slow
@in_a_loop
async def test_units_that_are_changed_in_a_game_change_all_of_its_screen(registry, tmp_path):
    async with driving(make_app(registry, at_a_head(tmp_path, "bowls"))) as player:
        await player.press("d")
        assert " cm" in player.text
        await player.press("colon", *"settings", "enter")
        await player.press("down", "down", "right", "escape")
        await player.until(lambda: " ft" in player.text and " cm" not in player.text)


def test_a_setting_is_written_through_a_link_and_changes_nothing_else(registry, home, tmp_path):
    home.mkdir()
    kept = tmp_path / "dotfile"
    kept.write_bytes(TYPED)
    config_path().symlink_to(kept)
    write_setting("theme", "gruvbox")
    assert kept.read_bytes() == TYPED.replace(b"nord", b"gruvbox")
    assert read_units() == "metric"
    write_setting("units", "imperial")
    assert read_units() == "imperial"
    assert kept.read_bytes().replace(b'units = "imperial"\r\n', b"") == TYPED.replace(
        b"nord", b"gruvbox"
    )
    assert config_path().is_symlink()
    assert (build(registry).config.units, build(registry).config.keys) == ("imperial", {"go": "d"})


@pytest.mark.parametrize("text", ["", "# only a remark", "[keys]\ngo = 'd'", "keys.go = 'd'"])
def test_a_new_key_goes_outside_any_table(home, text):
    home.mkdir()
    config_path().write_text(text)
    write_setting("name", "Jo")
    assert tomllib.loads(config_path().read_text()) == tomllib.loads(text) | {"name": "Jo"}


@pytest.mark.parametrize(("text", "cause"), [('name = "Jo', "line 1"), ('name = "Jo"', "No space")])
def test_a_config_that_cannot_be_changed_is_left_whole(home, monkeypatch, text, cause):
    monkeypatch.setattr(writing.os, "fsync", Mock(side_effect=OSError(28, "No space")))
    home.mkdir()
    config_path().write_text(text)
    with pytest.raises(JackhighError, match=f"until you quit: .*{cause}"):
        write_setting("units", "imperial")
    assert [path.read_text() for path in home.iterdir()] == [text]
