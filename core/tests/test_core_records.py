import json
from dataclasses import replace
from functools import cache

import pytest
from core_support import advance, bocce_match, with_bocce
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up_language import escaped, pseudo_language

from jackhigh import End, JackhighError, Outcome, Registry, Verdict, distance, read_record
from jackhigh.errors import within
from jackhigh.messages import render
from jackhigh.records import parse_record, reading, whole_record
from jackhigh.records.writing import line


@cache
def whole_game():
    return tuple(bocce_match(target=3).run())


@pytest.fixture
def path(tmp_path):
    """The record of the first five actions of `whole_game`."""
    match, path = bocce_match(target=3), tmp_path / "game.jsonl"
    advance(match, 5)
    path.write_bytes(whole_record(match))
    return path


def resume(path):
    record = read_record(path)
    with within(path):
        return record.resume(with_bocce())


def edit(path, number, change):
    lines = path.read_bytes().splitlines(keepends=True)
    lines[number - 1] = change(lines[number - 1])
    path.write_bytes(b"".join(lines))


def test_a_record_holds_the_game_and_what_it_was_played_with(path):
    record = read_record(path)
    assert record.actions == whole_game()[:5]
    assert (record.header.seed, record.header.settings["target"], record.notice) == (1, 3, "")
    assert set(record.header.plugins) == {"sport:bocce", "scorer:surfaces", "opponent:simple"}


def test_a_record_opens_without_its_plugin_but_cannot_go_on(path):
    record = read_record(path)
    assert record.state == whole_game()[4].outcome.state
    with pytest.raises(JackhighError, match="the sport 'bocce', which is not loaded"):
        record.resume(Registry())


@pytest.mark.parametrize(
    ("number", "old", "new", "message"),
    [
        (1, b'"version":3', b'"version":4', "format 4 needs a newer Jackhigh"),
        (1, b'"version":3,', b"", "not a game record"),
        (1, b'"level":4.0', b'"level":"club"', "damaged"),
        (1, b'"level":4.0', b'"level":11', "its players make no sense"),
        (3, b'"outcome"', b'"out', "damaged"),
        (3, b'"side"', b'"\xff"', "damaged"),
        (4, b'"player":0', b'"player":5', "damaged"),
        (4, b'"diameter":0.107', b'"diameter":0', "diameter .* above 0"),
        (4, b'"state":{', b'"state":{"origin":[1e300,0],', "impossible"),
        (4, b'"state":{', b'"state":{"notes":{"x":[]},', "damaged"),
        (5, b'"balls":["', b'"balls":["x', "a ball that was not there"),
        (4, b'"step":3', b'"step":4', "is a line missing"),
        (4, b'"choice":{"shot":"', b'"choice":{"shot":"x', "unknown shot"),
        (4, b'"speed"', b'"sped"', "speed: 'None' is not a number"),
        (5, b"{", b"[" * 100_000, "damaged"),
        (6, b"}\n", b"\n", "damaged"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_damage_is_refused_with_its_line(path, number, old, new, message):
    edit(path, number, lambda line: line.replace(old, new))
    with pytest.raises(JackhighError, match=rf"{path.name}: line {number}: .*{message}"):
        resume(path)


def test_a_line_after_the_last_is_refused(path):
    match = resume(path)
    last = 6 + len(list(match.run()))
    path.write_bytes(whole_record(match))
    edit(path, last, lambda line: line * 2)
    with pytest.raises(JackhighError, match=f"line {last + 1}: .*out of turn"):
        read_record(path)


def test_a_missing_model_is_named_and_not_its_settings(path):
    edit(path, 1, lambda line: line.replace(b"surfaces", b"laser").replace(b"target", b"beam"))
    with pytest.raises(JackhighError, match="the scorer 'laser', which is not loaded"):
        read_record(path).game(with_bocce())


def test_an_empty_or_huge_file_is_refused(path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 1024)
    with pytest.raises(JackhighError, match="over the limit"):
        read_record(path)
    path.write_bytes(b"")
    with pytest.raises(JackhighError, match="line 1"):
        read_record(path)


def test_players_that_do_not_fit_the_format_are_refused(path):
    edit(path, 1, lambda line: line.replace(b'"singles"', b'"doubles"'))
    with pytest.raises(JackhighError, match="do not fit its format"):
        resume(path)


def slots(value):
    """Every place in a JSON value where something else could stand."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from slots(value[key])


JUNK = [None, True, -1, 0, 10**30, 1e308, "", "b", "\x1b[2J", [], [[]], {}, {"a": None}]


@settings(max_examples=300)
@given(st.integers(0, 10_000), st.sampled_from(JUNK))
def test_any_value_anywhere_is_read_or_refused(path, index, junk):
    lines = [json.loads(line) for line in path.read_bytes().splitlines()[:3]]
    places = list(slots(lines))
    owner, key = places[index % len(places)]
    owner[key] = junk
    spoilt = path.with_name("spoilt.jsonl")
    spoilt.write_text("".join(json.dumps(line) + "\n" for line in lines))
    try:
        match = read_record(spoilt).resume(with_bocce())
    except JackhighError as error:
        message = str(error)
    else:
        message = ""
        assert match.game.scene(match.state).areas
        assert isinstance(hash(tuple(match.actions)), int)
    assert message.isprintable()


def test_a_game_ten_times_as_long_takes_ten_times_the_bytes():
    def bytes_an_action(target):
        match = bocce_match(target=target)
        return len(list(match.run())), len(whole_record(match)) / len(match.actions)

    (few, short), (many, long) = bytes_an_action(3), bytes_an_action(21)
    assert many > 8 * few
    assert long < 1.05 * short


def test_an_end_keeps_both_sides_points_and_a_verdict_its_template():
    match = bocce_match()
    (action,) = advance(match, 1)
    end, verdict = End("scored", "b", 7, other_points=3), Verdict("1", distance(0.25))
    state = replace(action.outcome.state, card=(end,))
    outcome = Outcome(state=state, head=state, verdicts=(verdict,), end=end)
    match.actions = [replace(action, outcome=outcome)]
    read = parse_record(whole_record(match)).actions[0].outcome
    assert read.end.score == read.state.card[0].score == {"a": 3, "b": 7}
    assert read.verdicts[0].text.values == {"size": 25.0}


def test_a_player_is_stored_by_level(path):
    header = json.loads(path.read_bytes().splitlines()[0])
    stored = {"name": "Bo", "brain": "simple", "level": 1.0, "reading": "learns", "style": ""}
    assert (header["version"], header["players"]["b"]) == (3, [stored])


@pytest.mark.parametrize("players", [None, {"a": 1}, {"a": [1]}, {"a": [{"skill": "wizard"}]}])
def test_an_older_format_with_damaged_players_is_refused(path, players):
    edit(path, 1, lambda old: line(json.loads(old) | {"version": 2, "players": players}))
    with pytest.raises(JackhighError, match="line 1: damaged"):
        read_record(path)


def test_damage_is_told_in_the_readers_language(path):
    edit(path, 4, lambda line: line.replace(b'"step":3', b'"step":4'))
    with pytest.raises(JackhighError) as refused:
        parse_record(path.read_bytes())
    with pseudo_language():
        assert escaped(render(refused.value.message)) == []
