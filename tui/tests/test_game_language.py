"""All of a game is in the reader's language and units, in the terminal and the window."""

import re
from dataclasses import replace

import pytest
from app_driver import driving, in_a_loop, make_app
from made_up_language import LETTERS, escaped, played_texts, pseudo_language
from wired import Wire

from jackhigh import Player
from jackhigh.messages import language_in_use, render, units_in_use
from jackhigh_play.config import Config
from jackhigh_play.protocol.looks import LocaleInUse, Seating
from jackhigh_play.protocol.wire import Writer
from jackhigh_play.session.guide import Guide
from jackhigh_play.setup import matches
from jackhigh_tui.app.screens.game import GameScreen
from jackhigh_tui.app.widgets.result import ResultDialog
from jackhigh_viewer3d.__main__ import decoded
from jackhigh_viewer3d.playing import Playing

pytestmark = pytest.mark.slow

GAMES = {
    "bowls": {"format": "pairs", "bowls": 2, "ends": 1, "trial_ends": 1, "minutes": 30},
    "petanque": {"target": 1},
}
KEY_NAMES = {"space", "esc", "tab", "enter", "arrows"}
METRIC = ("mm", "cm", "m")
RULE_NUMBERS = {"Law", "Art"}


def guided(registry, sport):
    game = registry.game(sport, {"venue": "club", **GAMES[sport]})
    mate, rival = Player("Энн", "simple", "club"), Player("Бо", "simple", "club")
    own = [mate, matches.person(Config())][-len(game.format.roles) :]
    session = matches.begin(registry, game, {"a": own, "b": [rival]}, seed=3)
    session.aiming.guide = Guide(game.sport)
    return session


def strays(text):
    """A single letter is a key."""
    return {word for word in escaped(text) if word[1:]} - KEY_NAMES - RULE_NUMBERS


def test_a_word_that_is_in_no_template_is_noticed():
    assert strays("ŵíñ  s Shot") == {"Shot"}


def in_units(text, *units):
    """Each figure in one of these, whose letters are as the made-up language has them or plain."""
    spelt = "|".join((*units, *(unit.translate(LETTERS) for unit in units)))
    return set(re.findall(rf"\d ?(?:{spelt})\b", text))


def test_a_metric_length_is_noticed():
    assert in_units("3 ɱ, 12 cm, 45 ɱíñ", *METRIC) == {"3 ɱ", "2 cm"}


@pytest.mark.parametrize("sport", GAMES)
def test_no_verdict_idea_or_tip_is_metric_for_an_imperial_reader(registry, sport):
    game, declared = guided(registry, sport).match.game, registry.sport(sport)
    helps = (each.help for each in (*declared.shots, *declared.practice_drills))
    texts = [*played_texts(registry, game), *helps, *(tip for _, tip in declared.guide)]
    assert in_units("\n".join(map(render, texts)), *METRIC)
    assert [t for t in texts if in_units(render(t, units="imperial"), *METRIC)] == []


def test_the_window_takes_up_the_units_and_the_language_that_it_is_sent():
    locales = [("imperial", "fr"), ("metric", "en")]
    lines = [Writer().encode(LocaleInUse(*locale)) for locale in locales]
    lines.insert(1, Writer().encode(Seating(seated=False)))
    assert [(units_in_use(), language_in_use()) for _ in decoded(lines)] == locales[:1]
    assert (units_in_use(), language_in_use()) == locales[1]


@pytest.mark.parametrize("sport", GAMES)
@in_a_loop
async def test_no_text_in_a_game_escapes_and_none_is_metric(registry, sport):
    session, seen = guided(registry, sport), []

    def look():
        wire.carry(lambda sent: window.hear(sent, 0.0))
        for _ in range(2):
            window.menu.switch()
            window.switch_details()
            if panel := window.panel:
                seen.extend(
                    [panel.title, panel.note, *(f"{r.label} {r.value}" for r in panel.rows)]
                )
        score = window.score
        seen.extend([score.stage, score.stakes, *score.lines, *(row.name for row in score.rows)])
        seen.extend([window.news, window.button, *(window.result or ())[:3]])
        seen.extend(banner.text for banner in window.banners.values())
        seen.extend(render(label) for _, label in window.keys)
        seen.extend([player.text, player.notices])

    async def press(*keys):
        for key in keys:
            await player.press(key)
            look()

    app = make_app(registry, release="timed")
    app.config = replace(app.config, units="imperial")
    with pseudo_language():
        async with driving(app, (160, 60)) as player:
            player.app.routes.play(session)
            await player.settle()
            wire = Wire(session, session.people, local=True)
            window = Playing(wire.send)
            await player.press("w")
            assert strays(player.text) == set()  # The laws keep their own figures.
            await press("escape", "d")
            if session.in_trials:
                session.skip_trials()
                await player.settle()
            tried = False
            while not session.finished:
                assert isinstance(player.screen, GameScreen)
                aim = session.aim
                if aim and len(aim.state.balls) > 1 and not (tried or session.calling):
                    tried = True
                    await press("right", "s", "x", "tab", "down", "down", "tab", "d", "n")
                    await press("h", "h", "tab", "tab")
                    for command in ("weigh", "reply"):
                        player.screen.client.ask(command)
                        await press("d")
                    await press("escape", "colon", "escape")
                assert len(session.match.actions) < 60
                session.deliver() if session.aim else session.go_on()
                session.releasing.mode = "auto" if tried else "timed"
                await player.settle()
                look()
            await player.until(lambda: isinstance(player.screen, ResultDialog))
            await press("right")
    assert tried
    assert {line for line in "\n".join(seen).splitlines() if strays(line)} == set()
    assert in_units("\n".join(seen), "ft", "in")
    assert {line for line in "\n".join(seen).splitlines() if in_units(line, *METRIC)} == set()
