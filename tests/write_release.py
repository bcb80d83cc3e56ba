"""Writes what a release must keep opening: `python tests/write_release.py 1.2.0`, once.

Every file is left by play. That version must be the installed one, since records name it.
"""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from datetime import date
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

sys.path.append(str(Path(__file__).parents[1] / "tui" / "tests"))

from app_driver import driving, make_app
from host_support import host, play_out, until, up
from online_support import join
from release_facts import CAREER, board_facts, club_facts

from jackhigh import Registry, read_record
from jackhigh.messages import use_language
from jackhigh.positions import KEYS, position_fields, position_text
from jackhigh_club.links import Link
from jackhigh_play import roster
from jackhigh_play.career import hand_book, ledger, stats, tour, trends
from jackhigh_play.career.circuit import circuit
from jackhigh_play.career.codes import Challenge
from jackhigh_play.career.daily import OwnDaily
from jackhigh_play.career.drills import DrillMatch, fresh
from jackhigh_play.career.solving import Sitting
from jackhigh_play.config import Config, config_path, write_setting
from jackhigh_play.protocol.online import Challenged, ClubView, Wish
from jackhigh_play.setup import matches, plan
from jackhigh_play.venues import home_game
from jackhigh_tui.online import link_book

CONFIG = """name = "Zoë"
skill = 3.5
delivery = "manual"
release = "auto"
animation = "fast"

[keys]
go = "space,enter"
"""
SETTINGS = {"language": "fr", "units": "imperial", "theme": "nord"}
SETS = {"sets": 2, "ends": 1, "tiebreak": "bowl", "powerplays": 1, "bowls": 2}
GAMES = {
    "bowls-power-plays": ("en", SETS),
    "bowls-4-3-2-1": ("fr", {"scorer": "consistency", "ends": 2, "bowls": 2, "start_b": 2}),
    "bowls-unfinished": ("fr", {"venue": "seaside", "format": "pairs", "bowls": 2}),
    "petanque-bell": ("fr", {"venue": "square", "minutes": 5, "target_a": 9, "boules": 2}),
}
"""By a name that begins with the sport, the language that each is played in and its settings."""
TURN_SECONDS = 50
LESSON = {
    "title": "Pointer ou tirer ?",
    "note": "La mène est serrée.\n\nÀ vous.",
    "try": [{"shot": "draw", "note": "Au plus près."}],
}


def play(session, done=lambda state: False):
    """With the marker moved, a timed hand and the clock running. A power play is always called."""
    rng = np.random.default_rng(0)
    session.releasing.mode = "timed"
    hand_book.attend(session, Config.name)
    session.start()
    while not (session.finished or done(session.match.state)):
        session.tick(TURN_SECONDS if session.match.game.timed_play else 0)
        if not session.aim:
            session.go_on()
        elif session.aim.shot.name == "keep-power-play":
            session.aiming.next_shot()
        elif session.calling or not session.releasing.planned(session.aim.shot):
            session.deliver()
        else:
            session.aiming.nudge(*rng.normal(0, 0.3, 2).tolist())
            session.press(0.0)
            for mark in session.releasing.swing.marks:
                session.press(mark + rng.normal(0, 0.03))
    session.close()
    return session


def write_game(registry, folder, name):
    """Its record, and as positions some moments that need the rarer keys."""
    (language, settings), sport = GAMES[name], name.partition("-")[0]
    use_language(language)
    game = home_game(registry, sport, settings, trials=False)
    session = matches.against(registry, Config(), game, roster.opponent(registry, sport, 4.5), 1)
    play(session, lambda state: "unfinished" in name and state.card and len(state.balls) > 2)
    shutil.move(session.recorder.path, folder / f"{name}.jsonl")
    states = [action.outcome.state for action in session.match.actions]
    head = max(states[:-1], key=lambda s: (len(s.balls) > 2, len(s.card), len(s.balls)))
    moments = {"head": head}
    if settings is SETS:
        doubled = [s for s in states if s.balls and s.notes.get("doubled_a")]
        call = next(s for s in states if s.phase == "power play")
        moments |= {"call": call, "doubled": doubled[-1], "over": states[-1]}
    if game.timed_play:
        moments["clock"] = next(s for s in states if s.balls and not s.time_called)
    for moment, state in moments.items():
        fields = position_fields(session.match.game, state, registry)
        if "unfinished" in name:
            fields |= LESSON
        (folder / f"{name}-{moment}.toml").write_text(position_text(fields), encoding="utf-8")
    use_language("en")


def write_career(registry):
    sport, config = registry.sport("petanque"), Config()
    event = circuit(sport)[0]
    tour.enter(sport, event)
    play(tour.play(registry, config, sport, event))
    tour.current(registry, ledger.current()[0])
    for game in stats.gather(registry)[0][sport.name].unreviewed:
        list(trends.reviewing(registry, game))
    for exercise in (
        DrillMatch(registry, fresh(sport, sport.practice_drills[0]), config.name, "timed"),
        OwnDaily(registry, Challenge.daily(sport, date.today()), config.name, "timed"),
    ):
        exercise.prepare()
        for task in exercise.tasks:
            exercise.play(task.shot or exercise.game.candidates(task.head)[0].choice)
    Sitting.of(registry, sport, "next").keep(right=True)


async def play_to(done, *guests):
    """Gives the guest who is then up."""
    while (guest := await up(*guests)) and not (done(guest.view.board) and guest.go != "go_on"):
        await guest.step()
    return guest


async def use_club(hosted, player):
    """Zoë, in the app, and Ann join. One resigns a challenge, and leaves the next unanswered."""
    await join(player, link := hosted.club_link())
    zoe = link_book.STORE.read().keys[hosted.address]
    ann = hosted.visit(link, intent="take", name="Ann")
    club = await ann.first(ClubView)
    for sport in ("petanque", "bowls"):
        ann.remote.send(Wish("challenge", sport, "quick", club.others[0].id))
    await ann.until(lambda: ann.all(Challenged)[1:])
    game = Link(hosted.address, ann.all(Challenged)[0].link)
    both = [await hosted.seat(game, key) for key in (ann.key, zoe)]
    await play_to(lambda board: any(board.score.values()), *both)
    await both[0].do("resign")
    page = next(each for each in club.sports if each.id == "petanque")
    await play_out(await hosted.seat(Link(hosted.address, page.daily), ann.key))
    return ann


async def play_a_friends_game(hosted, player):
    """The app keeps its link, and a copy of its record."""
    links = hosted.table("bowls", {"ends": 1, "bowls": 2}, "either")
    await join(player, links["b"])
    zoe = await hosted.seat(links["b"], link_book.STORE.read().keys[hosted.address])
    await play_out(zoe, await hosted.seat(links["a"], name="Ann"))
    await player.until(lambda: link_book.STORE.read().links[0].saved)


async def invite_a_friend(hosted, player):
    """The game is left in its first end. Gives the friend."""
    player.app.routes.invite("petanque")
    await player.until(lambda: player.screen.query("#summary"))
    await player.settle()
    await player.send("space")
    await player.until(lambda: player.screen.query("QrCode") and player.app.clipboard)
    friend = await hosted.seat(Link.parse(player.app.clipboard), name="Aimé")
    book = link_book.STORE.read()
    zoe = await hosted.seat(Link(hosted.address, book.links[0].token), book.keys[link_book.OWN])
    await play_to(lambda board: len(board.gaps or ()) > 2, zoe, friend)
    return friend


async def write_hosted(registry, folder):
    """The home is a host's too. guests.json has what others hold for it, and what they saw."""
    async with asyncio.timeout(600), host(registry) as hosted:
        async with driving(make_app(registry)) as player:
            ann = await use_club(hosted, player)
            await play_a_friends_game(hosted, player)
            friend = await invite_a_friend(hosted, player)
        await until(lambda: club_facts(ann.all(ClubView)[-1])["sports"]["petanque"]["daily"])
        club = club_facts(ann.all(ClubView)[-1])
        guests = {
            "day": str(date.today()),
            "member": {"key": ann.key, "saw": club},
            "friend": {
                "key": friend.key,
                "token": friend.remote.link.token,
                "saw": board_facts(friend.view.board),
            },
        }
    assert len(club["sports"]["petanque"]["ladder"]) == len(club["games"]) == 2
    (folder / "guests.json").write_text(json.dumps(guests, indent=1) + "\n", encoding="utf-8")


def write(folder):
    (home := folder / "home").mkdir(parents=True)
    os.environ["JACKHIGH_HOME"] = str(home)
    registry = Registry()
    for name in GAMES:
        write_game(registry, folder, name)
    write_career(registry)
    config_path().write_text(CONFIG, encoding="utf-8")
    for key, value in SETTINGS.items():
        write_setting(key, value)
    asyncio.run(write_hosted(registry, folder))
    settings = {"bowls": {"venue": "seaside", "start_b": 3, "sets": 2, "powerplays": 1}}
    plan.remember(plan.Plan(sport="bowls", settings=settings, seats={"b1 skill": 5.5}))
    for lock in home.rglob("*.lock"):
        lock.unlink()
    names = subprocess.check_output([sys.executable, Path(__file__).with_name("public_api.py")])
    (folder / "api.json").write_bytes(names)


def check(folder):
    """That play left all that it was meant to, and nothing that names this machine's folders."""
    assert all(store.path.exists() for store in CAREER)
    records = [read_record(path) for path in folder.rglob("*.jsonl")]
    ends = [end for record in records for end in record.state.card]
    assert any(end.doubled for end in ends)
    assert any(end.other_points for end in ends)
    assert any(record.state.time_called for record in records)
    assert any(record.header.resigned for record in records)
    assert any("hosted" in record.header.aids for record in records)
    positions = "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.toml"))
    assert {key for key in KEYS if not re.search(rf"^\[*{key}\b", positions, re.M)} <= {"player"}
    here = [folder.parent, Path(__file__).resolve().parents[1], Path(sys.prefix), Path.home()]
    for file in filter(Path.is_file, folder.rglob("*")):
        assert not any(os.fsencode(f"{path}{os.sep}") in file.read_bytes() for path in here), file


def main(release):
    target = Path(__file__).with_name("releases") / release
    if target.exists():
        sys.exit(f"{target} is there already, and a release's files are never written twice.")
    if version("jackhigh") != release:
        sys.exit(f"The installed Jackhigh is {version('jackhigh')}: install {release} first.")
    with TemporaryDirectory() as scratch:
        write(folder := Path(scratch) / release)
        check(folder)
        shutil.copytree(folder, target)


if __name__ == "__main__":
    main(sys.argv[1])
