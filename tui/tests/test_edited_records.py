"""Records that were edited by hand, given to every command and screen that reads one.

Each must work, or be refused in a line. A seed picks the edits.
"""

import json
import random
import re
from functools import cache, partial
from itertools import count, islice

import pytest
from app_driver import driving, in_a_loop, make_app
from samples import RECORDS

from jackhigh import JackhighError, Match, Player, Registry
from jackhigh.records import parse_record, whole_record
from jackhigh_play.analysis import review
from jackhigh_play.saving import library
from jackhigh_tui import viewer
from jackhigh_tui.cli import main

pytestmark = pytest.mark.slow

EDITS = 16
JUNK = [None, True, -1, 0, 1, 2, 0.5, 99, 10**6, 10**30, 1e308, "", "a", "b", "play", "\x1b[2J[b]"]
JUNK += [[], [[]], [0, 0], {}, {"a": None}]
GAMES = [
    ("bowls", {"format": "pairs", "bowls": 2, "ends": 1, "knockout": False}),
    ("petanque", {"target": 2}),
    ("petanque", {"target": 2, "venue": "club"}),
    ("petanque", {"format": "precision", "solo": True}),
]
BEGUN = ("petanque", {"format": "precision"})
"""A solo round is not graded, so a few balls of this bring precision to the coach."""


@pytest.fixture(autouse=True)
def shallow_reviews(monkeypatch):
    """Every ball still goes to the real coach. More tries of its shots read no more of a record."""
    monkeypatch.setattr(review, "grades", partial(review.grades, budget=100))


@cache
def sound_records():
    """Both versions, finished and not, each with a person in it."""
    registry, found = Registry(), [path.read_bytes() for path in sorted(RECORDS.glob("*.jsonl"))]
    for sport, settings in (*GAMES, BEGUN):
        players = {side: [Player.parse("simple", registry)] for side in "ab"}
        match = Match(registry, registry.game(sport, settings), players, 3)
        list(islice(match.run(), 4 if (sport, settings) == BEGUN else None))
        found.append(whole_record(match).replace(b'"brain":"simple"', b'"brain":"person"', 1))
    return [[json.loads(line) for line in data.splitlines()] for data in found]


def places(value):
    """Every place in a JSON value where something else could stand."""
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield value, key
        if key != "events":
            yield from places(value[key])


def edited(seed):
    """A record, cut short somewhere, with one edit in its first line or one of its last."""
    rng = random.Random(seed)
    lines = rng.choice(sound_records())
    lines = json.loads(json.dumps(lines[: rng.choice([len(lines), rng.randint(2, 9)])]))
    owner, key = rng.choice(list(places(lines[rng.choice([0, -2, -1, -1])])))
    alike = [o[k] for o, k in places(lines) if k == key and type(o) is type(owner)]
    number = isinstance(owner[key], int | float)
    how = rng.choice(["junk", "junk", "drop", "alike", "alike", "scale" if number else "junk"])
    if how == "drop":
        del owner[key]
    elif how == "scale":
        owner[key] = (owner[key] or 1) * rng.choice([-1, 10, 1000])
    else:
        owner[key] = json.loads(json.dumps(rng.choice(JUNK if how == "junk" else alike)))
    return "".join(json.dumps(line) + "\n" for line in lines)


def accepted(registry, text):
    try:
        parse_record(text.encode()).resume(registry)
    except JackhighError:
        return False
    return True


def edits(registry, first_seed, *, opening):
    """Edited records that open, or that do not. Those that open go deepest."""
    texts = map(edited, count(first_seed))
    return (text for text in texts if accepted(registry, text) == opening)


def test_the_list_takes_any_edited_record(home):
    (home / "games").mkdir(parents=True)
    for seed in range(300):
        (home / "games" / f"{seed}.jsonl").write_text(edited(seed))
    games = list(library.saved_games())
    assert len(games) == 300
    assert 0 < sum(bool(game.fault) for game in games) < 300
    assert all(f"{game.fault}{game.score}{game.format}".isprintable() for game in games)


COMMANDS = [
    "replay",
    "replay --json",
    "replay game.jsonl",
    "replay game.jsonl --json",
    "replay game.jsonl --position 2",
    "replay game.jsonl --position 3 --json",
    "review game.jsonl --all",
    "render game.jsonl -o shot.gif",
]


@pytest.mark.parametrize("opening", [True, False])
def test_every_command_works_or_refuses_in_a_line(registry, home, opening, capsys, monkeypatch):
    monkeypatch.setattr(viewer, "draw", lambda *arguments: None)
    (home / "games").mkdir(parents=True)
    for text in islice(edits(registry, 0, opening=opening), EDITS):
        (home / "games" / "game.jsonl").write_text(text)
        for command in COMMANDS:
            with pytest.raises(SystemExit) as stopped:
                main(command.split())
            out, err = capsys.readouterr()
            assert "\x1b" not in out + err
            assert stopped.value.code == 0 or re.search(r"^error: .*\n\Z", err, re.M)


@pytest.mark.parametrize(("opening", "edit_count"), [(True, EDITS // 3), (False, EDITS // 8)])
@in_a_loop
async def test_every_screen_works_or_says_why_not(registry, home, opening, edit_count):
    (home / "games").mkdir(parents=True)
    path = home / "games" / "game.jsonl"
    async with driving(make_app(registry)) as player:
        menu = player.screen
        for text in islice(edits(registry, 1000, opening=opening), edit_count):
            path.write_text(text)
            player.app.clear_notifications()
            await player.choose("Saved games")
            saved = player.screen
            for keys in (
                ["enter", "space", "left", "w", "escape", "c", "escape", "e"],
                ["r", "space", "space", "t"],
                ["p", "space"],
            ):
                for key in keys:
                    await player.press(key)
                    if player.screen is saved:
                        break
                while player.screen is not saved:
                    await player.press("escape")
            assert opening or player.notices
            await player.press("escape")
            assert player.screen is menu
