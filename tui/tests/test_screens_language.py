"""In a made-up language, no screen or report has an English word that is not a name or a key."""

import re
from dataclasses import replace

import pytest
from app_driver import at_a_head, driving, in_a_loop, make_app
from career_support import match_of, save
from fake_coach import FakeCoach
from host_support import host
from made_up_language import escaped, pseudo_language
from msgspec import structs
from online_support import hosted_screens
from samples import RECORDS

from jackhigh import Registry
from jackhigh.messages import msg, pmsg, render
from jackhigh_play.career import tour
from jackhigh_play.career.circuit import circuit
from jackhigh_play.career.drills import fresh
from jackhigh_play.career.puzzles import puzzles_of
from jackhigh_play.career.solving import Sitting
from jackhigh_play.saving.library import saved_games
from jackhigh_tui.app.keys import KEYS
from jackhigh_tui.app.screens.primer import PrimerScreen
from jackhigh_tui.cli import main

pytestmark = pytest.mark.slow

SHIPPED = Registry()
BOWLS = SHIPPED.sport("bowls")
PEOPLE = " ".join(who.name for sport in SHIPPED.sports.values() for who in sport.club_regulars)
PATHS_AND_IDS = re.compile(r"\S*/\S+|\S*bowls-\S+")
KEY_NAMES = "esc space enter tab shift alt del backspace f1 " + " ".join(KEYS)
PLAIN = {*escaped(PEOPLE), "esc", "space", "enter", "tab", "Law", "Art"}


class WordedCoach(FakeCoach):
    """Its words are the sport's, which are messages."""

    def advise(self, turn, including=()):
        words = turn.game.sport.title
        ranked = super().advise(turn, including)
        return [replace(each, text=words, why=words, outcomes=((words, 1.0),)) for each in ranked]


@pytest.fixture(autouse=True)
def career(monkeypatch):
    monkeypatch.setattr(Registry, "coach", lambda _: WordedCoach())
    save(match_of(1, sport="bowls"), (12, 0))
    save(match_of(2, sport="bowls"), (3, 2), over=False)
    with pseudo_language():
        yield


def english(text, allowed=""):
    """A lone letter is a key, a side or an axis. A word may be cut short at the screen's edge."""
    known = PLAIN | set(escaped(allowed))
    words = {word for word in escaped(PATHS_AND_IDS.sub("", text)) if len(word) > 1}
    return {word for word in words if not any(each.startswith(word) for each in known)}


async def lists(player):
    """Each of these visits some screens, and yields any more words that may be plain there."""
    app = player.app
    yield ""
    for section in (pmsg("menu", "Play"), msg("Train"), msg("More")):
        await player.choose(render(section) + "  ")
        yield ""
        await player.press("escape")
    app.routes.settings()
    for _ in range(5):
        yield "jackhigh"
        await player.send("down")
    await player.press("escape", "colon")
    yield ""
    await player.press("escape")
    app.routes.saved()
    yield ""
    await player.press("tab")
    yield "textbook"
    await player.press("escape")
    app.routes.stats("bowls")
    yield ""
    await player.press("escape")
    app.routes.tour("bowls")
    yield ""
    await player.press("enter")
    yield ""
    await player.press("down", "enter")
    yield ""
    await player.press("escape", "right")
    yield ""
    player.screen.sheet.show(
        tour.Draw.made("bowls", circuit(BOWLS)[1], 1), dict.fromkeys(range(9), "?")
    )
    yield ""
    app.push_screen(PrimerScreen(SHIPPED.game("bowls"), print))
    yield ""


async def forms(player):
    player.app.routes.set_up()
    ids = " ".join(plugin.name for plugin in SHIPPED.plugins)
    sources = " ".join(s.source + " " + s.rule for s in player.screen.plan.declared(SHIPPED)[0])
    yield ""
    await player.send("end", "enter")
    for _ in range(6):
        yield ""
        await player.send("enter")
        yield f"{ids} {sources}"
        await player.send("escape", "down")
    player.app.routes.help()
    yield KEY_NAMES
    for tab in ("playing", "rules", "glossary", "limits"):
        player.screen.tabs.active = tab
        yield "release auto config toml"


async def training(player):
    drill = BOWLS.practice_drills[0]
    player.app.routes.drills("bowls")
    yield ""
    player.app.routes.challenge(fresh(BOWLS, replace(drill, shots=drill.shots[:2])))
    yield ""
    await player.press("space")
    yield ""
    await player.press("space")
    await player.until(lambda: player.app.clipboard)
    yield f"Jackhigh {player.app.clipboard[-11:]}"
    await player.press("escape")
    yield ""
    player.app.routes.daily("bowls")
    yield ""
    player.app.routes.ask_code()
    yield ""
    await player.press("escape", "escape")
    player.app.routes.puzzles("bowls")
    yield ""
    puzzle = structs.replace(puzzles_of(BOWLS)[0], idea="")
    player.app.routes.puzzle(Sitting(SHIPPED, puzzle, "next"))
    yield ""
    await player.press("space")
    await player.until(lambda: player.screen.marked)
    yield ""


async def records(player):
    app = player.app
    path = next(game.path for game in saved_games() if game.over)
    app.routes.replay(path)
    yield ""
    await player.press("right")
    yield ""
    await player.press("t")
    yield ""
    await player.press("escape", "escape")
    app.routes.review(RECORDS / "bowls-v1.jsonl")
    await player.until(lambda: player.screen.chosen)
    names = " ".join(player.screen.area.names.values())
    for keys in (["space"], ["h"], ["escape", "t"], ["escape", "e"], ["s"], ["escape", "t"]):
        yield names
        await player.press(*keys)
    yield names


async def online(player):
    player.app.config = replace(player.app.config, name="Bob")
    async with host(SHIPPED) as hosted:
        async for _ in hosted_screens(player, hosted):
            yield "Ann Bob"


@pytest.mark.parametrize("visit", [lists, forms, training, records, online])
@in_a_loop
async def test_no_word_on_a_screen_escapes(visit):
    found = {}
    async with driving(make_app(SHIPPED), size=(110, 40)) as player:
        async for allowed in visit(player):
            await player.settle()
            if words := english(f"{player.text}\n{player.notices}", allowed):
                found[player.text] = words
    assert not found, "\n".join(f"{text}\n{words}" for text, words in found.items())


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        ("measure HEAD", ""),
        ("throw HEAD draw", "draw hand forehand backhand speed angle rest roll contact jack"),
        ("advise HEAD --reply", "at with hand forehand backhand"),
        ("replay", "bowls singles textbook auto"),
        ("replay GAME", "jack"),
        ("review OLD", "Novice"),
        ("stats bowls --no-review", ""),
        ("puzzles bowls", ""),
        ("replay --step", "step"),
    ],
)
def test_no_word_in_a_report_escapes(line, typed, tmp_path, capsys):
    files = {
        "HEAD": at_a_head(tmp_path, "bowls").file,
        "GAME": next(saved_games()).path,
        "OLD": RECORDS / "bowls-v1.jsonl",
    }
    with pytest.raises(SystemExit):
        main([str(files.get(word, word)) for word in line.split()])
    out, err = capsys.readouterr()
    shots = " ".join(shot.name for shot in BOWLS.shots)
    assert out or err
    assert english(out + err, f"{typed} {shots}") == set()
