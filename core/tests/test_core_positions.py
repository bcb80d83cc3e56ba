import tomllib

import pytest
import tomli_w
from core_support import with_bocce
from hypothesis import given, settings
from hypothesis import strategies as st

from jackhigh import JackhighError, read_position
from jackhigh.positions import KEYS, position_fields, position_text
from jackhigh.typed_files import MAX_BYTES

CLEAN = """\
sport = "bocce"
jack = [0.0, 14.0]
to_play = "b"
in_hand = { a = 2, b = 3 }
score = { a = 4, b = 7 }

[settings]
length = 20.0
format = "doubles"

[[ball]]
side = "a"
at = [0.25, 14.5]

[[ball]]
side = "b"
at = [-1.0, 13.0]
"""


@pytest.fixture
def read(tmp_path):
    def read(text, **overrides):
        path = tmp_path / "head.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        game, state = read_position(path, with_bocce(), overrides)
        return game.settings, state

    return read


def test_a_position_is_read_as_written(read):
    values, state = read(CLEAN)
    assert (values["length"], values["format"], state.to_play) == (20.0, "doubles", "b")
    assert (state.in_hand, state.score) == ({"a": 2, "b": 3}, {"a": 4, "b": 7})
    assert [(ball.id, ball.at) for ball in state.balls] == [("a1", (0.25, 14.5)), ("b1", (-1, 13))]


def test_only_the_sport_and_the_jack_are_needed(read):
    _, state = read('sport = "bocce"\njack = [0, 14]')
    assert (state.balls, state.in_hand, state.score) == ((), {"a": 4, "b": 4}, {"a": 0, "b": 0})


@pytest.mark.parametrize(
    "comment",
    [b".-" * 200, b"a.b" * 5000, b'it\'s """ [[', "pétanque".encode("cp1252"), b"\x0c\x1b\x00"],
    ids=["ruled", "dotted", "quotes", "not UTF-8", "controls"],
)
def test_what_is_in_a_comment_never_matters(comment, read):
    assert read(CLEAN.encode().replace(b"\n", b" # " + comment + b"\n")) == read(CLEAN)


@pytest.mark.parametrize("space", ["\xa0", "\u202f"], ids=ascii)
def test_a_no_break_space_is_a_space_except_in_a_string(space, read):
    assert read(CLEAN.replace(" ", space)) == read(CLEAN)
    with pytest.raises(JackhighError, match=r"unknown sport 'a[^ ]+b'"):
        read(CLEAN.replace('"bocce"', f'"a{space}b"'))


def test_a_comment_does_not_change_an_error(read):
    with pytest.raises(JackhighError, match=r"in 'jack = \[0 14]'$"):
        read(CLEAN.replace("[0.0, 14.0]", "[0 14] # was = 1,5"))


@pytest.mark.parametrize("text", ['"a#\\"#b"', "'a#\"#b'", '"""a#"#b"""', "'''a#\"#b'''"])
def test_a_hash_in_a_string_starts_no_comment(text, read):
    with pytest.raises(JackhighError, match="unknown sport 'a#\"#b'"):
        read(CLEAN.replace('"bocce"', text))


def test_given_settings_override_the_files(read):
    assert read(CLEAN, LENGTH="22")[0]["length"] == 22


def test_a_written_position_reads_back(read):
    values, state = read(CLEAN)
    fields = position_fields(with_bocce().game("bocce", values), state, with_bocce())
    assert fields["settings"] == {"length": 20.0, "format": "doubles"}
    assert read(position_text(fields)) == (values, state)


AS_TYPED = {
    "windows": CLEAN.replace("\n", "\r\n"),
    "byte-order mark": "\ufeff" + CLEAN,
    "capitals": CLEAN.upper(),
    "title case": CLEAN.title(),
    "accent": CLEAN.replace("bocce", "boccé"),
    "combining accent": CLEAN.replace("bocce", "bocce\u0301"),
    "whole numbers": CLEAN.replace(".0", ""),
    "decimal counts": CLEAN.replace("a = 2", "a = 2.0"),
    "quoted number": CLEAN.replace("20.0", '" 20 "'),
    "hyphens": CLEAN.replace("_", "-"),
    "padding": CLEAN.replace("\n", " \t\n\n  ").replace('"b"', '" b "'),
    "comments": "# Tuesday" + "." * 60 + "\n" + CLEAN.replace("\n", " # é [x]\n"),
    "no last line end": CLEAN.rstrip(),
}


@pytest.mark.parametrize("way", AS_TYPED)
def test_files_as_people_type_them_read_like_clean_ones(way, read):
    assert read(AS_TYPED[way]) == read(CLEAN)


MISTAKES = [
    ("jack =", "jak =", "unknown key 'jak'. Did you mean 'jack'"),
    ("bocce", "boce", "Did you mean 'bocce'"),
    ("length", "lenght", "settings: .*Did you mean 'length'"),
    ("[[ball]]", "[[balls]]", "Did you mean 'ball'"),
    ('side = "b"', 'sid = "b"', "ball 2: .*Did you mean 'side'"),
    ('side = "b"', 'side = "c"', "ball 2: unknown side 'c'"),
    ('side = "b"', "", "ball 2: 'side' is missing"),
    ('sport = "bocce"', "", "'sport' is missing"),
    ("to_play", "JACK", "'jack' is given twice"),
    ('"bocce"', "bocce", "line 1.*sport = bocce.*in straight quotes"),
    ('"bocce"', "\u201cbocce\u201d", "in straight quotes"),
    ("jack = [0.0, 14.0]", "jack: [0,14]", r"in 'jack: \[0,14]'$"),
    ("[0.25, 14.5]", "[0,25, 14,5]", "ball 1: at: .*not a comma"),
    ("[0.25, 14.5]", '["0,25", "14,5"]', "ball 1: at: .*decimal comma"),
    ("20.0", "20,5", "length = 20,5.*not a comma"),
    ("[0.0, 14.0]", "[nan, 14.0]", "jack: 'nan' is not a finite number"),
    ("[0.0, 14.0]", "[true, 14.0]", "jack: 'True' is not a number"),
    ("[0.0, 14.0]", "14.0", "jack: needs two numbers"),
    ("[0.0, 14.0]", "[0, 1e308]", "jack: it is off"),
    ("[0.0, 14.0]", f"[0, 0x{'f' * 5000}]", "jack: holds a number that is too large"),
    ("[0.0, 14.0]", f"[0, {'9' * 5000}]", "too large"),
    ("[0.0, 14.0]", "[" * 100 + "]" * 100, "jack: is nested"),
    ("[0.0, 14.0]", "[" * 50_000 + "]" * 50_000, "is nested"),
    ("jack =", "jack" + ".a" * 100_000 + " =", "is nested"),
    ("jack =", "jack" + '.",#"' * 40_000 + " =", "is nested"),
    ("[-1.0, 13.0]", "[0.25, 14.55]", "ball 2: at: it overlaps ball 1 by 57 mm"),
    ("[-1.0, 13.0]", "[0.0, 14.0]", "ball 2: at: it overlaps the jack"),
    ("[-1.0, 13.0]", "[-3.0, 13.0]", "ball 2: it is off"),
    ("a = 2,", "a = 4,", "in_hand: side a can have at most 3"),
    ("a = 2,", "a = -1,", "in_hand: a: -1 is outside"),
    ("b = 3", "b = 0", "to_play: side b has no ball"),
    ("{ a = 4, b = 7 }", "[4, 7]", "score: must be a table"),
    ("b = 7", "b = 12", "score: that game is already won"),
    ("bocce", "\\u001b[31m", r"unknown sport '\\x1b\[31m'"),
]


@pytest.mark.parametrize(("old", "new", "message"), MISTAKES, ids=lambda text: text[:20])
def test_a_mistake_is_named_with_its_file_and_field(old, new, message, read):
    with pytest.raises(JackhighError, match=rf"head\.toml: .*{message}") as caught:
        read(CLEAN.replace(old, new))
    assert str(caught.value).isprintable()


def test_more_balls_than_the_format_has_are_refused(read):
    extra = "".join(f'[[ball]]\nside = "a"\nat = [1, {y}]\n' for y in range(8, 12))
    with pytest.raises(JackhighError, match="ball 6: a side has only 4 to play in doubles"):
        read(CLEAN + extra)


@pytest.mark.parametrize(
    ("data", "message"),
    [(CLEAN.encode("utf-16"), "save it as UTF-8"), (b"#" * (MAX_BYTES + 1), "limit of 256 KiB")],
    ids=["utf-16", "huge"],
)
def test_a_file_that_is_no_position_is_refused(data, message, read):
    with pytest.raises(JackhighError, match=message):
        read(data)


def test_a_folder_or_a_missing_file_is_refused(tmp_path):
    for path in (tmp_path, tmp_path / "absent.toml"):
        with pytest.raises(JackhighError, match="cannot be read"):
            read_position(path, with_bocce())


WORDS = st.sampled_from([*KEYS, "a", "b", "side", "at", "length", "format"]) | st.text(max_size=5)
ANYTHING = st.recursive(
    WORDS | st.integers() | st.floats() | st.floats(-2, 20) | st.booleans() | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)


@pytest.mark.slow
@settings(max_examples=200)
@given(key=st.sampled_from([*KEYS, "side", "at", "length"]), value=ANYTHING)
def test_any_value_in_any_field_is_read_or_refused(read, key, value):
    fields = tomllib.loads(CLEAN)
    owner = fields if key in KEYS else fields["settings"] if key == "length" else fields["ball"][0]
    owner[key] = value
    assert_read_or_refused(read, tomli_w.dumps(fields))


@pytest.mark.slow
@settings(max_examples=200)
@given(start=st.integers(0, len(CLEAN)), cut=st.integers(0, 9), junk=st.binary(max_size=4))
def test_any_slip_of_the_keys_is_read_or_refused(read, start, cut, junk):
    assert_read_or_refused(read, CLEAN.encode()[:start] + junk + CLEAN.encode()[start + cut :])


def assert_read_or_refused(read, text):
    try:
        values, state = read(text)
    except JackhighError as error:
        message = str(error)
    else:
        assert len(with_bocce().game("bocce", values).count(state).gaps) == len(state.balls)
        return
    assert "head.toml: " in message
    assert message.isprintable()
    assert " raised " not in message, "a crash was blamed on the sport"
