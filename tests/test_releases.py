"""What each release promised: its names, its signatures and the results of its games."""

import errno
import json
import math
import os
import re
import shutil
import tomllib
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from host_support import host, in_a_loop, up
from public_api import public_api
from release_facts import CAREER, board_facts, club_facts

from jackhigh import JackhighError, Registry, other, read_position, read_record
from jackhigh.positions import full_fields
from jackhigh.positions.reading import LESSON_KEYS
from jackhigh.records.writing import line
from jackhigh_club.links import Link
from jackhigh_play.analysis.review import gradable, grades
from jackhigh_play.career import ledger, stats
from jackhigh_play.career.standing import standing
from jackhigh_play.protocol.online import ClubView
from jackhigh_play.saving import library
from jackhigh_play.saving.recorder import Recorder
from jackhigh_play.setup.plan import last_plan
from jackhigh_tui.app.launch import build
from jackhigh_tui.commands.problems import open_problem
from jackhigh_tui.online import link_book
from jackhigh_tui.online.peeking import linked_games

RELEASES = Path(__file__).with_name("releases")
PRIVATE = {"*yielding?", "yielded?"}
"""Parameters that 1.1.0's manual named as exceptions to the public API."""
RECORDS = sorted(RELEASES.rglob("*.jsonl"))
PLAYED = [path for path in RECORDS if b'"delivery":{' in path.read_bytes().replace(b" ", b"")]
"""A challenge has its record before any ball is played."""
PLAYERS_OWN = [path for path in PLAYED if path.parent.parent.name != "club"]
HOSTS = [path.parent for path in sorted(RELEASES.glob("*/guests.json"))]
"""The releases whose home was a host's too."""


def each(name, paths):
    return pytest.mark.parametrize(name, paths, ids=lambda p: p.relative_to(RELEASES).as_posix())


def call_breaks(old, new):
    """Whether a call that suited the old parameters could fail with the new."""
    by_name = {word.strip("*?"): word for word in new}
    in_order = [[word.rstrip("?") for word in words if word[0] != "*"] for words in (old, new)]
    added = by_name.keys() - {word.strip("*?") for word in old}
    return (
        in_order[1][: len(in_order[0])] != in_order[0]
        or any(word.strip("*?") not in by_name for word in old)
        or any(word[-1] == "?" != by_name[word.strip("*?")][-1] for word in old)
        or any(by_name[name][-1] != "?" for name in added)
    )


def breaks(released, now):
    for name, old in released.items():
        if (new := now.get(name)) is None:
            yield f"{name} is gone"
            continue
        public = [word for word in old.get("parameters", []) if word not in PRIVATE]
        if call_breaks(public, new.get("parameters", [])):
            yield f"{name} takes other arguments"
        for method in set(new.get("abstract", [])) - set(old.get("abstract", [])):
            yield f"{name}.{method} is newly abstract"
        for member, parameters in old.get("members", {}).items():
            if member not in new["members"]:
                yield f"{name}.{member} is gone"
            elif call_breaks(parameters or [], new["members"][member] or []):
                yield f"{name}.{member} takes other arguments"


@each("path", sorted(RELEASES.glob("*/api.json")))
def test_every_released_name_and_signature_is_kept(path):
    released = json.loads(path.read_text())
    assert len(released) > 80
    assert list(breaks(released, public_api())) == []


@pytest.mark.parametrize(
    "change",
    [
        {"parameters": ["b?", "a"]},
        {"parameters": ["a", "b"]},
        {"parameters": ["a", "*b?"]},
        {"parameters": ["a", "b?", "*c"]},
        {"members": {}},
        {"members": {"play": ["self"]}},
        {"abstract": ["play"]},
    ],
    ids=str,
)
def test_each_kind_of_break_is_noticed(change):
    old = {"parameters": ["a", "b?"], "members": {"play": ["self", "choice"]}, "abstract": []}
    assert not list(breaks({"X": old}, {"X": old | {"parameters": ["a?", "b?", "*c?"]}}))
    assert len(list(breaks({"X": old}, {"X": old | change}))) == 1


def stored_lines(path):
    return [json.loads(text) for text in path.read_bytes().splitlines()]


def by_every_name(settings):
    """Formats 1 and 2 have a law's setting under its bare name."""
    return {**settings, **settings.stored()}


@pytest.fixture(scope="module")
def with_dewy():
    return Registry([RELEASES.parents[1] / "docs/examples/dewy.py"])


@each("path", RECORDS)
def test_a_released_record_opens_whole(path):
    record, (header, *lines) = read_record(path), stored_lines(path)
    read = as_json(replace(record.header, settings=by_every_name(record.header.settings)))
    assert all(re.fullmatch("/version|/players/./skill", place) for place in lost(header, read))
    for side, seats in header["players"].items():
        for player, seat in zip(record.header.players[side], seats, strict=True):
            assert player.skill == seat["skill"] if "skill" in seat else "level" in seat
    if loser := header.get("resigned"):
        assert (record.state.over, record.state.winner) == (True, other(loser))
    for stored, action in zip(lines, record.actions, strict=True):
        gone = lost(stored, as_json(action))
        # A ball that did not move is stored as its id, and new ends apart from the card.
        assert all(re.fullmatch("/step|/outcome/(state|head)/(balls|ends)", p) for p in gone)


def replayed(record, game):
    """Each delivery's outcome in this game, and the one that was stored."""
    rng = np.random.default_rng(0)
    return [
        (game.deliver(record.before(number), action.delivery, rng), action.outcome)
        for number, action in enumerate(record.actions)
        if action.delivery
    ]


def result(outcome):
    head = outcome.head
    return outcome.end, head.to_play, [ball.id for ball in (head.jack, *head.balls) if ball]


def share_in_place(outcomes):
    """Of deliveries that leave each ball within 5 mm. A thin contact magnifies any difference."""

    def in_place(now, then):
        pairs = zip((now.jack, *now.balls), (then.jack, *then.balls), strict=False)
        return all(math.dist(a.centre, b.centre) < 0.005 for a, b in pairs if a and b)

    return np.mean([in_place(now.head, then.head) for now, then in outcomes])


@pytest.mark.slow
@each("path", PLAYED)
def test_a_released_game_replays_to_its_stored_results(with_dewy, path):
    record = read_record(path)
    game = record.resume(with_dewy).game
    assert lost(stored_lines(path)[0]["settings"], by_every_name(game.settings)) == []
    outcomes = replayed(record, game)
    assert [result(now) for now, _ in outcomes] == [result(then) for _, then in outcomes]
    assert share_in_place(outcomes) > 0.9


@pytest.mark.slow
@pytest.mark.parametrize("change", [{"layout": "1"}, {"contact": "planar"}], ids=str)
def test_other_ground_or_another_law_would_not_replay_them(registry, change):
    record = read_record(RELEASES / "1.1.0" / "bowls-club.jsonl")
    game = registry.game("bowls", {**record.resume(registry).game.settings, **change})
    assert share_in_place(replayed(record, game)) < 0.9


@pytest.mark.slow
@each("path", PLAYERS_OWN)
def test_a_released_game_is_reviewed(with_dewy, path):
    record = read_record(path)
    grade = next(grades(record, record.resume(with_dewy), with_dewy.coach(), budget=100))
    assert grade.index == gradable(record)[0]
    assert 0 <= grade.best.win_chance <= 1


@pytest.mark.slow
@each("path", PLAYERS_OWN)
def test_a_released_game_goes_on_in_the_present_format(with_dewy, path, tmp_path):
    lines, copy = path.read_bytes().splitlines(keepends=True), tmp_path / "game.jsonl"
    copy.write_bytes(b"".join(lines[: len(lines) // 2]))
    old = read_record(copy)
    with closing(Recorder.resume(copy, with_dewy)) as recorder:
        match = recorder.match
        for _ in range(2):
            match.play(match.game.candidates(match.state)[0].choice)
            recorder.save()
    new = read_record(copy)
    assert old.migrated == (stored_lines(path)[0]["version"] < 3)
    assert (new.migrated, stored_lines(copy)[0]["version"]) == (False, 3)
    assert new.actions == (*old.actions, *match.actions[-2:])
    assert replace(new.header, settings={}) == replace(old.header, settings={})
    before, after = (record.resume(with_dewy).game for record in (old, new))
    assert (after.settings, after.mechanisms) == (before.settings, before.mechanisms)


def test_an_old_record_is_left_as_it_was_if_it_cannot_be_rewritten(registry, tmp_path, monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = Path(shutil.copy(RELEASES / "1.0.0/petanque-doubles.jsonl", tmp_path))
    stored, actions = path.read_bytes(), read_record(path).actions
    with closing(Recorder.resume(path, registry)) as recorder:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", refuse)
            with pytest.raises(OSError, match="No space"):
                recorder.save()
        assert path.read_bytes() == stored
        recorder.save()
    assert (read_record(path).migrated, read_record(path).actions) == (False, actions)


def lost(stored, read, place=""):
    """The places in some stored JSON whose values are not in what was read from it."""
    if isinstance(stored, dict) and isinstance(read, dict):
        return [p for key in stored for p in lost(stored[key], read.get(key), f"{place}/{key}")]
    if isinstance(stored, list) and isinstance(read, list) and len(stored) == len(read):
        return [p for pair in zip(stored, read, strict=True) for p in lost(*pair, place)]
    return [] if stored == read else [place]


def as_json(value):
    """A message is given as it is stored, with its template."""
    return json.loads(line(value))


def test_a_lost_value_is_noticed_and_a_new_one_is_not():
    assert lost({"a": [{"b": 1, "c": 2}]}, {"a": [{"b": 1, "d": 3}]}) == ["/a/c"]


@each("path", sorted(RELEASES.glob("*/*.toml")))
def test_a_released_position_opens_whole(registry, path):
    stored = tomllib.loads(path.read_text(encoding="utf-8"))
    lesson = {key: stored.pop(key) for key in LESSON_KEYS if key in stored}
    assert lost(stored, as_json(full_fields(*read_position(path, registry), registry))) == []
    if lesson:
        problem = open_problem(path, registry, {})
        assert (problem.title, "\n\n".join(problem.note)) == (lesson["title"], lesson["note"])
        assert list(problem.tries.values()) == [(shot["note"],) for shot in lesson["try"]]


@each("old", sorted(RELEASES.glob("*/home")))
def test_a_released_career_set_up_and_config_open_whole(registry, home, old):
    shutil.copytree(old, home)
    stores = {store.path: store for store in (*CAREER, link_book.STORE)}
    for path in home.glob("*/*.json"):
        gone = lost(json.loads(path.read_bytes())["data"], as_json(stores[path].read()))
        # These two were the first ledger's workings, which the records and the score give again.
        assert [place for place in gone if not place.endswith(("/seen", "/in_trouble"))] == []
    plan, config = last_plan(registry), build(registry, None).config
    assert lost(json.loads((home / "last-setup.json").read_bytes()), as_json(plan)) == []
    typed = tomllib.loads((home / "config.toml").read_text(encoding="utf-8"))
    assert lost(typed, {**vars(config), "skill": config.level, "keys": dict(config.keys)}) == []
    assert plan.begin(registry, config).match.players["b"][0].level == 5.5
    found, faults = stats.gather(registry)
    assert faults == []
    assert len(found["petanque"].standing.steps) == found["petanque"].games.played == 1
    saved = [game.path for game in library.saved_games() if not game.fault]
    assert sorted(saved) == sorted(home.glob("games/*.jsonl"))


def guests_of(release, home):
    """What others hold for a release's host, whose files are put in this home."""
    shutil.copytree(release / "home", home)
    return json.loads((release / "guests.json").read_bytes())


@pytest.mark.slow
@each("release", HOSTS)
@in_a_loop
async def test_a_released_host_serves_its_game_in_progress_to_the_old_links(
    registry, home, release
):
    guest, book = guests_of(release, home)["friend"], link_book.STORE.read()
    [kept] = book.links = [link for link in book.links if link.own]
    [listed] = await linked_games(registry, book)
    assert listed.summary.your_turn == (guest["saw"]["up"] == "a")
    async with host(registry) as hosted:
        own = await hosted.seat(Link(hosted.address, kept.token), book.keys[link_book.OWN])
        friend = await hosted.seat(Link(hosted.address, guest["token"]), guest["key"])
        assert board_facts(friend.view.board) == board_facts(own.view.board) == guest["saw"]
        assert [person.name for person in own.view.company.people] == ["Zoë", "Aimé"]
        with pytest.raises(JackhighError, match="taken"):
            await hosted.seat(Link(hosted.address, guest["token"]))
        path = hosted.club.tables.get(kept.own.id).record
        before = read_record(path).actions
        await (await up(own, friend)).step()
        await friend.until(lambda: board_facts(friend.view.board) != guest["saw"])
        assert read_record(path).actions[:-1] == before


@pytest.mark.slow
@each("release", HOSTS)
@in_a_loop
async def test_a_released_club_keeps_its_members_ladder_challenges_and_daily(
    registry, home, release, monkeypatch
):
    guests, book = guests_of(release, home), link_book.STORE.read()
    today = SimpleNamespace(today=lambda: date.fromisoformat(guests["day"]))
    monkeypatch.setattr("jackhigh_club.lobby.date", today)
    [club] = [link for link in book.links if not link.token]
    async with host(registry) as hosted:
        key, door = book.keys[club.address], Link(hosted.address, "")
        ann = await hosted.visit(door, guests["member"]["key"]).first(ClubView)
        assert lost(guests["member"]["saw"], club_facts(ann)) == []
        zoe = await hosted.visit(door, key).first(ClubView)
        [challenge] = [game for game in zoe.own_games if game.may_decline]
        assert (await hosted.seat(Link(hosted.address, challenge.link), key)).view.seated


def test_a_released_career_keeps_its_results_trophies_and_bests(registry, home):
    """The figures are those that 1.1.0 gave for these files."""
    shutil.copytree(RELEASES / "1.1.0/home", home)
    shutil.copytree(RELEASES / "1.1.0/champion", home / "career", dirs_exist_ok=True)
    [path] = home.glob("games/*.jsonl")
    for rewritten in (False, True):
        assert read_record(path).migrated != rewritten
        found = stats.gather(registry)[0]["petanque"]
        assert [step.game.score for step in found.standing.steps] == [(7, 1), (7, 6)]
        assert round(found.standing.rating.value) == 1523
        assert [(event.name, places) for event, places in found.places] == [("village", [1])]
        assert found.drills.page("petanque", "pointing", "timed").best.score == 38
        assert ledger.current()[0].entry_of(read_record(path).header).status == "won"
        with closing(Recorder.resume(path, registry)) as recorder:
            recorder.save()


@pytest.mark.parametrize(("declared", "start"), [(None, 1400), (2.0, 1300), (6.0, 1700)])
def test_a_released_rating_in_a_plugins_sport_starts_where_it_did(home, declared, start):
    """In 1.1.0 that was at the sport's usual opponent, who was level 3 by default."""
    stored = (RELEASES / "1.1.0/champion/ledger.json").read_text(encoding="utf-8")
    ledger.STORE.path.parent.mkdir(parents=True)
    ledger.STORE.path.write_text(stored.replace("petanque", "bocce"), encoding="utf-8")
    sport = Registry([RELEASES / "1.0.0/jackhigh_bocce.py"]).sport("bocce")
    if declared:
        sport.usual_opponent_level = declared
    found = standing(ledger.STORE.read(), sport)
    assert (found.first.value, len(found.steps)) == (start, 2)
