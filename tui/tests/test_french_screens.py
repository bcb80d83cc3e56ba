"""The app and the commands in French, where every screen is translated and fits 80x24."""

import re
from itertools import chain

import pytest
from app_driver import at_a_head, driving, in_a_loop, make_app
from career_support import match_of, save
from fake_coach import FakeCoach
from test_game_language import guided
from test_screens_language import SHIPPED, forms, lists, records, training
from textual.content import Content
from textual.widgets import OptionList

from jackhigh import Registry, Setting
from jackhigh.languages import French
from jackhigh.messages import msg, render, use_language
from jackhigh_play.config import Config, read_language, write_setting
from jackhigh_play.saving.library import saved_games
from jackhigh_play.setup import matches
from jackhigh_play.setup.plan import two_people
from jackhigh_tui.app.screens.game import GameScreen
from jackhigh_tui.app.widgets.coach_panel import CoachPanel
from jackhigh_tui.app.widgets.dialogs import Ask
from jackhigh_tui.app.widgets.palette import CommandPalette
from jackhigh_tui.app.widgets.result import ResultDialog
from jackhigh_tui.app.widgets.turn_menu import TurnMenu
from jackhigh_tui.app.wording import styled
from jackhigh_tui.cli import main
from jackhigh_tui.commands.problems import open_problem

pytestmark = pytest.mark.slow

ANY_LENGTH = [render(who.character, language="fr") for who in SHIPPED.sport("bowls").club_regulars]
"""The tour puts a rival's line last, in whatever room is left."""


@pytest.fixture
def missing(monkeypatch):
    """Each template that is asked for in French and not found, such as a name that is data."""
    found, find = set(), French.find

    def noting(language, *key):
        if not (text := find(language, *key)):
            found.add(key[:2])
        return text

    monkeypatch.setattr(French, "find", noting)
    monkeypatch.setenv("LANG", "fr_FR.UTF-8")
    monkeypatch.setattr(Registry, "coach", lambda _: FakeCoach())
    save(match_of(1, sport="bowls"), (12, 0))
    save(match_of(2, sport="bowls"), (3, 2), over=False)
    return found


def cut_off(screen):
    """Each text that is wider or taller than the room that it is shown in."""
    if isinstance(screen, CommandPalette):  # It shows as much of each key's help as fits.
        return
    for widget in screen._compositor.visible_widgets:
        width, height = widget.scrollable_content_region.size
        listed = isinstance(widget, OptionList)
        for text in [each.prompt for each in widget.options] if listed else [widget._render()]:
            if not isinstance(text, Content) or not (width and height and text.plain.strip()):
                continue
            if isinstance(widget, CoachPanel):  # The marked shot is written in full below it.
                continue
            if isinstance(widget, TurnMenu) and "…" in text.plain:
                yield text.plain
            if widget.styles.text_wrap == "nowrap":
                lines = text.split("\n")
                yield from (line.plain for line in lines if line.rstrip().cell_length > width)
            elif not listed and text.rstrip().get_height(widget.styles, width) > height:
                yield text.plain


async def game(player, sport):
    session = guided(SHIPPED, sport)
    player.app.routes.play(session)
    yield
    if session.in_trials:
        session.skip_trials()
    tried = False
    while not session.finished:
        yield
        aim = session.aim
        if aim and len(aim.state.balls) > 1 and not (tried or session.calling):
            tried = True
            for keys in ("tab", "tab d", "d h", "escape w"):
                await player.press(*keys.split())
                yield
            await player.press("escape")
        assert isinstance(player.screen, GameScreen)
        assert len(session.match.actions) < 60
        session.deliver() if session.aim else session.go_on()
        session.releasing.mode = "auto" if tried else "timed"
        await player.settle()
    await player.until(lambda: isinstance(player.screen, ResultDialog))
    yield


def bowls(player):
    return game(player, "bowls")


async def petanque(player):
    for route in (player.app.routes.drills, player.app.routes.tour, player.app.routes.set_up):
        route("petanque")
        yield
    await player.send("end", "enter")
    for _ in range(6):
        await player.send("enter")
        yield
        await player.send("escape", "down")
    async for _ in game(player, "petanque"):
        yield


@pytest.mark.parametrize("visit", [lists, forms, training, records, bowls, petanque])
@in_a_loop
async def test_every_screen_is_translated_and_fits(visit, missing):
    cut = set()
    async with driving(make_app(SHIPPED), size=(80, 24)) as player:
        async for _ in visit(player):
            await player.settle()
            cut |= set(cut_off(player.screen))
    assert {text for text in cut if not any(each in text for each in ANY_LENGTH)} == set()
    assert missing == set()


@in_a_loop
async def test_a_line_that_is_too_long_and_a_missing_message_are_noticed(missing):
    async with driving(make_app(SHIPPED), size=(80, 24)) as player:
        player.screen.query_one("#remark").update(styled(msg("{x} more", x="x" * 80)))
        await player.settle()
        assert list(cut_off(player.screen)) == ["x" * 80 + " more"]
    assert missing == {("", "{x} more")}


@in_a_loop
async def test_settings_changes_the_language_at_once_in_a_game_and_for_next_time(tmp_path):
    async with driving(make_app(SHIPPED, at_a_head(tmp_path, "petanque"))) as player:
        player.app.routes.settings()
        await player.press("end", "right", "right")
        assert all(word in player.text for word in ("Réglages", "Français", "échap retour"))
        await player.press("escape")
        assert all(word in player.text for word in ("mène 1", "À vous de jouer", "espace"))
        assert "You" not in player.text
    assert read_language() == "fr"


@pytest.mark.parametrize(
    ("language", "shown", "typed"), [("en", "1.5", "No"), ("fr", "1,5", "non")]
)
@in_a_loop
async def test_a_box_takes_a_decimal_comma_in_either_language(language, shown, typed):
    write_setting("language", language)
    settings, taken = [Setting("mass", 1.5, ""), Setting("solo", True, "")], {}
    async with driving(make_app(SHIPPED)) as player:
        player.app.push_screen(Ask("", settings, {}, taken.update))
        await player.settle()
        assert shown in player.text
        await player.fill("0,75", typed)
    assert taken == {"mass": 0.75, "solo": False}


def test_a_line_is_not_broken_at_a_no_break_space():
    lines = Content("gagne 60\u00a0%").wrap(8)
    assert [line.plain.strip() for line in lines] == ["gagne", "60\u00a0%"]


def run(capsys, *words):
    with pytest.raises(SystemExit):
        main([str(word) for word in words])
    return "".join(capsys.readouterr())


def test_only_a_players_reports_follow_the_language(tmp_path, monkeypatch, capsys):
    head = at_a_head(tmp_path, "petanque").file
    fixed = [("measure", head, "--json"), ("lab", "spec", "petanque"), ("plugins", "list")]
    english = [run(capsys, *line) for line in fixed]
    monkeypatch.setenv("LANG", "fr_FR.UTF-8")
    assert [run(capsys, *line) for line in fixed] == english
    assert re.search(r"Par terre\u00a0: .* à \d+,\d cm", run(capsys, "measure", head))
    assert "Commencer une partie" in run(capsys, "play", "--help")
    write_setting("language", "en")
    assert "On the ground" in run(capsys, "measure", head)


def test_a_record_made_in_french_reads_in_either_language(monkeypatch, capsys):
    use_language("fr")
    game = SHIPPED.game("petanque", {"target": 1})
    session = matches.begin(SHIPPED, game, two_people(Config(release="auto")), seed=1)
    session.start()
    for _ in range(3):
        session.deliver()
    session.close()
    path = next(saved_games()).path
    assert "Rouge" not in path.read_text(encoding="utf-8")
    assert all(words in run(capsys, "replay", path) for words in ("Red", "The circle is set"))
    monkeypatch.setenv("LANG", "fr_FR.UTF-8")
    assert all(words in run(capsys, "replay", path) for words in ("Rouge", "Le cercle est posé"))


def test_a_sports_own_lesson_is_translated():
    for sport in SHIPPED.sports.values():
        for path in sport.lesson_folder.glob("*.toml"):
            problem = open_problem(path, SHIPPED, {})
            texts = (problem.title, *problem.note, *chain(*problem.tries.values()))
            assert [text for text in texts if render(text, language="fr") == text] == []
