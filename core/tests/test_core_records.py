import errno
import json
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import pytest
from core_support import advance, bocce_match, with_bocce
from hypothesis import given, settings
from hypothesis import strategies as st

from jackhigh import JackhighError, Registry, read_record, records
from jackhigh.records import Recorder


@cache
def whole_game():
    return tuple(bocce_match(target=3).run())


def play_and_save(recorder, actions):
    for _ in range(actions):
        advance(recorder.match, 1)
        recorder.save()


@pytest.fixture
def path(tmp_path):
    """The record of the first five actions of `whole_game`."""
    with closing(Recorder.new(bocce_match(target=3), tmp_path / "games")) as recorder:
        play_and_save(recorder, 5)
    return recorder.path


def finish(path):
    with closing(Recorder.resume(path, with_bocce())) as recorder:
        list(recorder.match.run())
        recorder.save()
    return read_record(path)


def edit(path, number, change):
    lines = path.read_bytes().splitlines(keepends=True)
    lines[number - 1] = change(lines[number - 1])
    path.write_bytes(b"".join(lines))


def test_a_record_holds_the_game_and_what_it_was_played_with(path):
    record = read_record(path)
    assert record.actions == whole_game()[:5]
    assert (record.header.seed, record.header.settings["target"], record.notice) == (1, 3, "")
    assert set(record.header.plugins) == {"sport:bocce", "scorer:surfaces", "opponent:simple"}


def test_a_resumed_game_has_the_luck_that_it_had_coming(path):
    assert finish(path).actions == whole_game()


def test_a_game_is_played_on_from_any_point_in_a_file_of_its_own(path, tmp_path):
    stored = path.read_bytes()
    with closing(Recorder.new(read_record(path).resume(with_bocce(), 2), tmp_path)) as recorder:
        play_and_save(recorder, 1)
    assert finish(recorder.path).actions == whole_game()
    assert path.read_bytes() == stored


def test_a_record_opens_without_its_plugin_but_cannot_go_on(path):
    record = read_record(path)
    assert record.state == whole_game()[4].outcome.state
    with pytest.raises(JackhighError, match="the sport 'bocce', which is not loaded"):
        record.resume(Registry())


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.rstrip(),
        lambda data: data.replace(b"\n", b"\n\n"),
    ],
    ids=["windows", "byte-order mark", "no last line end", "blank lines"],
)
def test_a_record_saved_by_an_editor_goes_on(path, resave):
    path.write_bytes(resave(path.read_bytes()))
    assert finish(path).actions == whole_game()


@pytest.mark.parametrize("kept", [1, 200, -2])
def test_a_cut_off_last_line_is_dropped_with_a_notice(path, kept):
    edit(path, 6, lambda line: line[:kept])
    record = read_record(path)
    assert len(record.actions) == 4
    assert "line 6 was cut off" in record.notice
    mended = finish(path)
    assert (mended.actions, mended.notice) == (whole_game(), "")


@pytest.mark.parametrize(
    ("number", "old", "new", "message"),
    [
        (1, b'"version":1', b'"version":2', "format 2 needs a newer Jackhigh"),
        (1, b'"version":1,', b"", "not a game record"),
        (1, b'"club"', b'"wizard"', "damaged"),
        (3, b'"outcome"', b'"out', "damaged"),
        (3, b'"side"', b'"\xff"', "damaged"),
        (4, b'"player":0', b'"player":5', "damaged"),
        (4, b'"diameter":0.107', b'"diameter":0', "impossible"),
        (4, b'"origin":[0.0', b'"origin":[1e300', "impossible"),
        (4, b'"notes":{}', b'"notes":{"x":[]}', "damaged"),
        (4, b'"choice":{"shot":"', b'"choice":{"shot":"x', "unknown shot"),
        (4, b'"speed"', b'"sped"', "speed: 'None' is not a number"),
        (5, b"{", b"[" * 100_000, "damaged"),
        (6, b"}\n", b"\n", "damaged"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_damage_is_refused_with_its_line_and_left_untouched(path, number, old, new, message):
    edit(path, number, lambda line: line.replace(old, new))
    damaged = path.read_bytes()
    with pytest.raises(JackhighError, match=rf"{path.name}: line {number}: .*{message}"):
        Recorder.resume(path, with_bocce())
    assert path.read_bytes() == damaged


def test_a_line_after_the_last_is_refused(path):
    last = finish(path).lines[-1]
    edit(path, last, lambda line: line * 2)
    with pytest.raises(JackhighError, match=f"line {last + 1}: .*out of turn"):
        read_record(path)


def test_a_missing_model_is_named_and_not_its_settings(path):
    edit(path, 1, lambda line: line.replace(b"surfaces", b"laser").replace(b"target", b"beam"))
    with pytest.raises(JackhighError, match="the scorer 'laser', which is not loaded"):
        read_record(path).game(with_bocce())


def test_an_empty_or_huge_file_is_refused(path, monkeypatch):
    monkeypatch.setattr(records, "MAX_BYTES", 1024)
    with pytest.raises(JackhighError, match="over the limit"):
        read_record(path)
    path.write_bytes(b"")
    with pytest.raises(JackhighError, match="line 1"):
        read_record(path)


def test_players_that_do_not_fit_the_format_are_refused(path):
    edit(path, 1, lambda line: line.replace(b'"singles"', b'"doubles"'))
    with pytest.raises(JackhighError, match="do not fit its format"):
        Recorder.resume(path, with_bocce())


@given(st.lists(st.sampled_from(["play", "play", "undo", "save"]), max_size=12))
def test_any_mix_of_play_undo_and_save_keeps_the_game_and_its_luck(tmp_path, steps):
    match = bocce_match(practice=True)
    with closing(Recorder.new(match, tmp_path)) as recorder:
        for step in (*steps, "play", "save"):
            if step == "play":
                advance(match, 1)
            elif step == "save":
                recorder.save()
            elif match.actions:
                match.undo()
    resumed = read_record(recorder.path).resume(with_bocce())
    assert resumed.actions == match.actions
    assert advance(resumed, 1) == advance(match, 1)


@contextmanager
def room_for(size):
    resource = pytest.importorskip("resource", reason="a full disk is made with a POSIX limit")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_full_disk_loses_nothing_and_the_next_save_catches_up(path):
    with closing(Recorder.resume(path, with_bocce())) as recorder:
        advance(recorder.match, 2)
        with room_for(path.stat().st_size + 100), pytest.raises(OSError, match="too large"):
            recorder.save()
        assert read_record(path).actions == whole_game()[:5]
        assert "cut off" in read_record(path).notice
        play_and_save(recorder, 1)
    assert read_record(path).actions == whole_game()[:8]


def test_a_game_in_a_read_only_folder_goes_on(path, monkeypatch):
    def refuse(*args, **kwargs):
        raise OSError(errno.EROFS, "Read-only file system")

    # Permissions would not stop root, which CI may be.
    with monkeypatch.context() as patch:
        patch.setattr(Path, "mkdir", refuse)
        recorder = Recorder.resume(path, with_bocce())
        advance(recorder.match, 1)
        with pytest.raises(OSError, match="Read-only"):
            recorder.save()
    with closing(recorder):
        play_and_save(recorder, 1)
    assert read_record(path).actions == whole_game()[:7]


def test_a_record_deleted_during_play_is_written_again(path):
    with closing(Recorder.resume(path, with_bocce())) as recorder:
        path.unlink()
        play_and_save(recorder, 1)
    assert finish(path).actions == whole_game()


def test_two_copies_never_write_to_one_record(path):
    with (
        closing(Recorder.resume(path, with_bocce())),
        pytest.raises(JackhighError, match="open in another Jackhigh"),
    ):
        Recorder.resume(path, with_bocce())
    assert finish(path).state.over
    assert list(path.parent.iterdir()) == [path]


def test_a_copy_that_has_fallen_behind_does_not_write(path):
    record = read_record(path)
    stale = Recorder(record.resume(with_bocce()), path, record)
    finish(path)
    with pytest.raises(OSError, match=path.name):
        play_and_save(stale, 1)
    assert read_record(path).actions == whole_game()


def test_games_begun_in_the_same_second_have_their_own_files(tmp_path):
    assert len({Recorder.new(bocce_match(), tmp_path).path for _ in range(20)}) == 20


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
