import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up_language import escaped, pseudo_language

from jackhigh import JackhighError, Setting
from jackhigh.errors import blame, pick, plain, quoted, within
from jackhigh.messages import render
from jackhigh.settings import resolve
from jackhigh.values import Frozen

PACE = Setting("pace", 14.0, "", unit="s", low=10, high=18, rule="Law 1")
ENDS = Setting("ends", 9, "", low=1, high=30, when={"format": ("sets",)})
WET = Setting("wet", False, "")
FORMAT = Setting("format", "singles", "", choices=("singles", "sets", "tête-à-tête"))
PACE_B = Setting("pace_b", 14.0, "", low=10, high=18, follows="pace")
ALL = (FORMAT, PACE, PACE_B, ENDS, WET)


@pytest.mark.parametrize(
    ("setting", "typed", "value"),
    [
        (PACE, "15", 15.0),
        (PACE, 15, 15.0),
        (PACE, " 1.8e1 ", 18.0),
        (ENDS, 7.0, 7),
        (WET, "Yes", True),
        (WET, False, False),
        (FORMAT, " SETS ", "sets"),
        (FORMAT, "Tete a tete", "tête-à-tête"),
    ],
)
def test_a_value_takes_its_settings_type(setting, typed, value):
    parsed = setting.parse(typed)
    assert (parsed, type(parsed)) == (value, type(value))


@pytest.mark.parametrize(
    ("setting", "typed", "message"),
    [
        (PACE, 18.01, r"pace: 18.01 is outside 10 to 18 s \(Law 1\)"),
        (PACE, "14,5", "decimal comma"),
        (PACE, "nan", "not a finite number"),
        (PACE, "1e999", "not a finite number"),
        (PACE, True, "not a number"),
        (PACE, [14], "not a number"),
        (ENDS, 7.5, "not a whole number"),
        (WET, "damp", "wet: unknown switch"),
        (FORMAT, "single", "Did you mean 'singles'"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(setting, typed, message):
    with pytest.raises(JackhighError, match=message):
        setting.parse(typed)


def test_only_settings_that_apply_get_values():
    assert resolve(ALL, {}) == {"format": "singles", "pace": 14.0, "pace_b": 14.0, "wet": False}
    assert resolve(ALL, {"Format": "sets"})["ends"] == 9


def test_a_setting_follows_another_until_it_is_given():
    assert resolve(ALL, {"pace": 16})["pace_b"] == 16
    assert resolve(ALL, {"pace": 16, "pace-b": 11})["pace_b"] == 11


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"ends": 3}, "ends applies only when format is sets"),
        ({"pase": 12}, "Did you mean 'pace'"),
        ({"pace": 12, "PACE": 13}, "given twice"),
    ],
)
def test_no_setting_is_ever_ignored(typed, message):
    with pytest.raises(JackhighError, match=message):
        resolve(ALL, typed)


def test_a_fallback_is_used_only_where_it_fits():
    values = resolve(ALL, {"wet": True}, {"wet": False, "pace": 99, "ends": 3}, {"pace": 12})
    assert values == {"format": "singles", "pace": 12, "pace_b": 12, "wet": True}


@given(st.sampled_from(ALL), st.text() | st.floats() | st.integers() | st.booleans())
def test_whatever_is_typed_gives_a_value_in_range_or_a_printable_error(setting, typed):
    try:
        value = setting.parse(typed)
    except JackhighError as error:
        message = str(error)
    else:
        message = ""
        assert setting.parse(value) == value
    assert message.isprintable()


def test_users_text_cannot_drive_a_terminal():
    assert plain("\x1b[31m[bold]é\n") == "\\x1b[31m[bold]é\\n"
    assert len(quoted("x" * 10_000)) < 50


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(JackhighError, match="Choose from: a, b"):
        pick("zzz", ["a", "b"], "side")


@pytest.mark.parametrize("typed", [{"ü": 1}, {"é": "1,5"}, {"é": 9}, {"é": 2, "É": 2}, {"ø": 1}])
def test_a_refusal_has_no_word_outside_a_template(typed):
    declared = (
        Setting("é", 2, "", low=1, high=3),
        Setting("ü", 1, "", when={"é": (1, 3), "ö": (1,)}),
    )
    with pytest.raises(JackhighError) as refused:
        resolve(declared, typed)
    with pseudo_language():
        assert escaped(render(refused.value.message)) == []


def test_errors_say_where_and_whose():
    with (
        pytest.raises(JackhighError, match=r"^head\.toml: my bot raised ZeroDivisionError"),
        within("head.toml"),
        blame("my bot"),
    ):
        print(1 / 0)


def test_a_frozen_mapping_can_be_hashed_and_pickled_but_not_changed():
    frozen = Frozen(a=1)
    assert {frozen: 1}[pickle.loads(pickle.dumps(frozen))] == 1
    for change in (lambda: frozen.update(a=2), frozen.clear, lambda: frozen.pop("a")):
        with pytest.raises(TypeError, match="immutable"):
            change()
