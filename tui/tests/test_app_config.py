from contextlib import suppress

import pytest
from app_driver import at_a_head, driving, in_a_loop, make_app
from hypothesis import given
from hypothesis import strategies as st
from tomli_w import dumps

from jackhigh import JackhighError
from jackhigh_play.config import Config
from jackhigh_tui.app.keymap import Keymap
from jackhigh_tui.app.keys import KEYS
from jackhigh_tui.app.launch import build

CLEAN = """\
name = "Zoë"
skill = "county"
delivery = "manual"
animation = "fast"
theme = "nord"

[keys]
go = "d,f5"
zoom_in = "ctrl+up"
pan_up = "*"
"""


@pytest.fixture
def configure(registry, home):
    def read(text):
        home.mkdir(exist_ok=True)
        (home / "config.toml").write_bytes(text.encode())
        return build(registry).config

    return read


def test_no_file_means_the_defaults(registry):
    assert build(registry).config == Config()


def test_a_config_reads_the_same_as_people_type_it(configure):
    typed = (
        CLEAN.replace("skill", "Skill").replace("county", "COUNTY").replace("ctrl+up", "Ctrl+Up")
    )
    typed = "\ufeff" + typed.replace("zoom_in", "Zoom-In").replace("\n", "\r\n")
    assert configure(typed) == configure(CLEAN) != Config()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('skil = "club"', "Did you mean 'skill'"),
        ('theme = "nrod"', "theme: .*Did you mean 'nord'"),
        ("animation = 1,5", "decimals with a point"),
        ("name = 7", "name: must be text"),
        ("keys = 3", "keys: must be a table"),
        ('[keys]\nhnit = "j"', "keys: .*Did you mean 'hint'"),
        ('[keys]\nhint = "escpae"', "keys: hint: .*Did you mean 'escape'"),
        ('[keys]\nhint = "crtl+j"', "keys: hint: .*Did you mean 'ctrl'"),
        ('[keys]\nhint = ""', "keys: hint: '' is not a key"),
        ('[keys]\nhint = "s"\nshot = "s"', "shot and hint would both be on 's'"),
        ('[keys]\nhint = "?"\nhelp = "question_mark"', "help and hint would both be on"),
    ],
)
def test_a_bad_config_names_the_file_and_field(configure, text, message):
    with pytest.raises(JackhighError, match=rf"config\.toml: .*{message}"):
        configure(text)


def test_the_players_own_key_wins_over_a_default(configure):
    keys = Keymap(configure('[keys]\nhint = "s"\nundo = "?"').keys).keys
    assert [keys[id] for id in ("hint", "shot", "help")] == [["s"], ["full_stop"], ["f1"]]


def test_a_name_cannot_drive_the_terminal(configure):
    assert configure('name = "\\u001b[2J"').name == "\\x1b[2J"


ANYTHING = st.text(max_size=8) | st.integers(-9, 9) | st.booleans() | st.lists(st.text(max_size=2))
KEYMAPS = st.dictionaries(st.sampled_from(sorted(KEYS)), ANYTHING, max_size=2)


@given(st.dictionaries(st.sampled_from(sorted(vars(Config()))), ANYTHING | KEYMAPS, max_size=2))
def test_any_config_is_read_or_refused(configure, fields):
    with suppress(JackhighError):
        assert configure(dumps(fields)).name.isprintable()


@in_a_loop
async def test_the_config_takes_effect_and_playing_never_writes_it(
    registry, configure, home, tmp_path
):
    configure(CLEAN)
    async with driving(make_app(registry, at_a_head(tmp_path, "bowls"))) as player:
        match = player.screen.host.match
        assert player.app.theme == "nord"
        assert "Zoë to play" in player.text
        assert "d deliver" in player.text
        await player.press("space")
        assert not match.actions
        await player.press("d")
        assert "speed" in match.actions[0].choice.controls
        assert match.players["a"][0].skill == "county"
        await player.press("tab", "escape")
    assert (home / "config.toml").read_bytes() == CLEAN.encode()


def test_a_skill_may_be_a_level_and_the_release_is_timed_unless_it_is_named(configure):
    config = configure('skill = 6.5\nrelease = "auto"')
    assert (config.level, config.release) == (6.5, "auto")
    assert configure("skill = 4") == Config(level=4, release="timed")
    with pytest.raises(JackhighError, match="skill: a level is from 1 to 10"):
        configure("skill = 11")
