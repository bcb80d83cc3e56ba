"""Every theme, measured on the cells of real screens: 4.5:1 for text and 3:1 for graphics."""

import os
import unicodedata
from dataclasses import replace
from functools import cache
from itertools import cycle
from unittest.mock import patch

import pytest
from app_driver import PATIENCE, at_a_head, driving, in_a_loop, make_app
from career_support import REGISTRY, SPORT, match_of, save
from fake_coach import FakeCoach
from host_support import host
from online_support import hosted_screens
from rich.color import Color
from samples import RECORDS
from textual.theme import BUILTIN_THEMES

from jackhigh import Registry
from jackhigh_play.career.circuit import circuit
from jackhigh_play.config import config_path
from jackhigh_tui.app.drawing.blocks import SHAPES
from jackhigh_tui.app.screens.game import GameScreen
from jackhigh_tui.app.theme import STAND_INS, THEMES, use_theme
from jackhigh_tui.app.widgets import swing_controls
from jackhigh_tui.app.widgets.rating_graph import RatingGraph
from jackhigh_tui.app.widgets.rink import CanvasView
from jackhigh_tui.app.widgets.shelf import Prize, Shelf

pytestmark = pytest.mark.slow

SHADED = (CanvasView, RatingGraph)
"""Their blocks are shades of the ground or a ball, or of the band behind a line."""
OWN_COLOURS = ("★ won", "line ▼")
"""The screens with areas that each theme colours: the shelf and the release bar.

A change of theme is slow, so the other screens share the themes out, unless JACKHIGH_EVERY_THEME
is set.
"""


@cache
def luminance(colour):
    parts = [part / 255 for part in colour.triplet]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def ratio(first, second):
    dark, light = sorted((luminance(first), luminance(second)))
    return (light + 0.05) / (dark + 0.05)


@cache
def needed(character):
    if character.isspace():
        return 1
    drawn = unicodedata.category(character) in ("So", "Sm") and character >= "─"
    return 3 if drawn else 4.5


def faults(player):
    """Each run of cells that has too little contrast."""
    screen, found = player.screen, set()
    for y, strip in enumerate(player.strips):
        x = 0
        for segment in strip:
            text, style, _ = segment
            least = max(map(needed, text), default=1)
            if least > 1 and (measured := ratio(style.color, style.bgcolor)) < least:
                widget, _ = screen.get_widget_at(x, y)
                # A dialog's own cells show the screen that it covers.
                shaded = isinstance(widget, SHADED) or widget is screen
                if not (shaded and set(text) <= {*"▀ ", *SHAPES}):
                    found.add(f"{type(widget).__name__} {text.strip()[:12]!r} {measured:.1f}")
            x += segment.cell_length
    return found


async def lists(player):
    """Each of these visits some screens, and yields words that show that it has arrived."""
    yield "Daily"
    for severity in ("information", "warning", "error"):
        player.app.notify(f"A notice: {severity}", severity=severity, timeout=PATIENCE)
    await player.press("colon")
    yield "A notice: error"
    player.app.clear_notifications()
    await player.press("escape")
    for route, keys, words in (
        ("set_up", ["down"], "New game"),
        ("settings", [], "Settings"),
        ("saved", [], "Saved games"),
        ("help", [], "Help"),
    ):
        getattr(player.app.routes, route)()
        await player.press(*keys)
        yield words
        await player.press("escape")
    for route, listed, opened in (
        ("drills", "Drills", "Bowl 1 of"),
        ("daily", "The Daily", "Sighter 1 of"),
        ("puzzles", "Puzzles", "Which shot"),
    ):
        getattr(player.app.routes, route)("bowls")
        yield listed
        await player.press("enter")
        yield opened
        await player.press("escape")
        await player.press("escape")
    player.app.routes.stats(SPORT.name)
    yield "Played 2"
    await player.press("escape")
    player.app.routes.tour(SPORT.name)
    await player.press()
    prizes = zip(circuit(SPORT), ([1], [2], [], []), (True, True, True, False), strict=False)
    player.screen.query_one(Shelf).show([Prize(*prize, playing=False) for prize in prizes], 0)
    yield "★ won"


async def playing(player):
    session = player.screen.host.session
    await player.press("h")
    yield "It is written down"
    await player.press("escape", "e")
    yield "place"
    await player.press("escape")
    session.releasing.use("timed")
    player.screen.client.ask("swing", 0.0)
    swing_controls.now.return_value = weight = session.releasing.swing.marks[0]
    player.screen.client.ask("swing", weight)
    yield "line ▼"


async def records(player):
    player.app.routes.replay(RECORDS / "petanque-v1.jsonl")
    await player.press()
    await player.press("down", "left", "t")
    yield "Jump to"
    await player.press("escape", "escape")
    player.app.routes.review(RECORDS / "bowls-v1.jsonl")
    await player.until(lambda: "· chance of winning" in player.text)
    await player.press("space")
    yield "Chance between equals"
    await player.press("escape")
    player.app.routes.resume(save(match_of(3), (0, 11), over=False))
    await player.until(lambda: isinstance(player.screen, GameScreen))
    await player.play_out()
    yield "Play again"


async def online(player):
    player.app.config = replace(player.app.config, name="Bob")
    async with host(REGISTRY) as hosted:
        async for words in hosted_screens(player, hosted):
            yield words


@pytest.mark.parametrize("visit", [lists, playing, records, online])
@in_a_loop
async def test_every_cell_has_enough_contrast_in_every_theme(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(Registry, "coach", lambda _: FakeCoach())
    save(match_of(1), (12, 0))
    save(match_of(2), (3, 12))
    app = make_app(REGISTRY, at_a_head(tmp_path, "bowls") if visit is playing else None)
    found = {}
    with patch.object(swing_controls, "now", return_value=0.0):
        async with driving(app) as player:
            in_turn = cycle(sorted(THEMES, key=lambda name: THEMES[name].dark))
            async for words in visit(player):
                await player.until(lambda words=words: words in player.text)
                every = words in OWN_COLOURS or os.environ.get("JACKHIGH_EVERY_THEME")
                for theme in THEMES if every else [next(in_turn)]:
                    await switch(player, theme)
                    assert words in player.text
                    found[words, theme] = faults(player)
    assert {place: cells for place, cells in found.items() if cells} == {}


async def switch(player, theme):
    use_theme(player.app, theme)
    await player.pilot.pause(0)
    await player.pilot.pause(0)


@pytest.mark.parametrize(
    ("name", "used"),
    [
        ("textual-dark", "textual-dark"),
        ("ansi-light", "textual-light"),
        ("textual-ansi", "textual-dark"),
    ],
)
@in_a_loop
async def test_a_config_that_names_any_theme_opens_in_an_adjusted_one(name, used):
    config_path().parent.mkdir(parents=True, exist_ok=True)
    config_path().write_text(f'theme = "{name}"')
    async with driving(make_app(REGISTRY)) as player:
        assert player.app.theme == used
        assert "track" in player.app.theme_variables
        assert faults(player) == set()
        for name in THEMES:
            use_theme(player.app, name)
            theme = player.app.get_theme(name)
            assert ratio(*(Color.parse(theme.variables[f"chance-{side}"]) for side in "ab")) >= 3
        assert set(BUILTIN_THEMES) - set(THEMES) <= set(STAND_INS)
