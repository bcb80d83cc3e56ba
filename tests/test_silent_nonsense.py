"""The kit names whatever a plugin declares and nothing reads, and any head that cannot be."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from jackhigh import JackhighError, Registry, position
from jackhigh.testing import report
from jackhigh.testing.heads import head_faults
from jackhigh_tui.commands.plugins import _template

SPORT = _template("sport", "yard").replace('Setting("ends", 5,', 'Setting("ends", 1,')
SHOTS, ENDS = "    shots = (TOSS, HIT)\n", 'group="format"),\n'
GOAL = "    def goal(self, state):\n"
TIDE = """
class Tide(jh.Mechanism):
    kind, name = "tide", "low"

@jh.hookimpl
def jackhigh_mechanisms():
    return [Tide()]

class YardSport("""
LAW = """
import jackhigh as jh
from jackhigh_mechanisms import Restitution

class Mine(Restitution):
    name = "mine"
    settings = (jh.Setting("spring", 0.5, "", low=0, high=1, step=0.1, {more}),)
    def coefficient(self, speed, impact): return {result}

@jh.hookimpl
def jackhigh_mechanisms():
    return [Mine()]
"""


@pytest.fixture
def check(tmp_path):
    """The faults in the template of a sport, after some changes."""

    def check(*changes, text=SPORT):
        for old, new in changes:
            assert text.count(old) == 1, old
            text = text.replace(old, new)
        (tmp_path / "yard.py").write_text(text, "utf-8")
        return "\n".join(fault for each in report(tmp_path / "yard.py").values() for fault in each)

    return check


def declared(line):
    return SHOTS, f"{SHOTS}    {line}\n"


def setting(more=""):
    return ENDS, f'{ENDS}        Setting("pace", 1.0, "How fast.", unit="pace", {more}),\n'


def test_a_sphere_sport_with_a_bias_slot_is_refused(check, tmp_path):
    said = "has the slot 'bias', which nothing reads"
    assert said in check(declared('slots = {**SphereSport.slots, "bias": "precess"}'))
    with pytest.raises(JackhighError, match=said):
        Registry([tmp_path / "yard.py"]).game("yard", {"bias": "lean"})


OWN_SLOT = ("\nclass YardSport(", TIDE), declared('slots = {**SphereSport.slots, "tide": "low"}')
SIDESPIN = '"point", (LOFT,)', '"point", (LOFT, Setting("sidespin", 0.0, ""))'
FORMAT = 'three balls."'
UNREAD = {
    "the slot 'tide'": OWN_SLOT,
    "the setting 'pace'": (setting(), declared('quick_game = {"pace": 2.0}')),
    "the control 'sidespin' of 'toss'": (SIDESPIN,),
    "the trait 'worn'": (declared('traits = (Setting("worn", False, ""),)'),),
}


@pytest.mark.slow
@pytest.mark.parametrize("what", UNREAD)
def test_what_nothing_reads_is_named(what, check):
    assert check(*UNREAD[what]) == (
        f"nothing reads {what}, so changing it does nothing; use it or remove it"
    )


@pytest.mark.slow
def test_a_slot_is_named_in_a_sport_with_its_own_physics(check):
    bags = (Path(__file__).with_name("releases") / "1.0.0/bean_bags.py").read_text("utf-8")
    slot = "    rules = RULES\n", '    rules, slots = RULES, {"bias": "precess"}\n'
    assert check(slot, text=bags).startswith("nothing reads the slot 'bias'")


@pytest.mark.slow
@pytest.mark.parametrize(
    "use",
    [
        'self.mechanisms.get("ti" + "de"), self.settings["sport.pa" + "ce"]',
        'state.end > 99 and (self.mechanisms["tide"], self.settings.get(f"pa{state.phase}"))',
        "state.end > 99 and ([*self.mechanisms.values()], (lambda pace: 0)(**self.settings))",
    ],
    ids=["in play", "in a rare branch", "all at once"],
)
def test_any_way_of_reading_counts(use, check):
    assert check(*OWN_SLOT, setting(), (GOAL, f"{GOAL}        {use}\n")) == ""


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ((FORMAT, FORMAT + ', defaults={"end": 3}'), "'singles': there is no setting called 'end'"),
        ((FORMAT, FORMAT + ', defaults={"ends": 30}'), "'singles': ends: 30 is outside 1 to 21"),
        (declared('quick_game = {"target": 3}'), "quick_game: there is no setting called 'target'"),
        (setting('when={"fromat": ("singles",)}'), "`when` .* no earlier setting called 'fromat'"),
        (setting('when={"format": ("pairs",)}'), "`when` .* unknown format 'pairs'"),
        (setting('follows="speed"'), "`follows` .* no earlier setting called 'speed'"),
    ],
)
def test_a_value_for_no_setting_is_named(change, said, check):
    assert re.search(said, check(change))


@pytest.mark.slow
def test_a_laws_setting_that_nothing_reads_is_named(check):
    assert "nothing reads the setting 'spring'" in check(text=LAW.format(more="", result=0.5))
    wrong = LAW.format(more="follows='sprung'", result="self.values['spring']")
    assert "no earlier setting called 'sprung'" in check(text=wrong)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({}, None),
        ({"y": 12.05}, "jack is 13 mm inside b1"),
        ({"z": -0.01}, "b1 lies under the ground"),
        ({"z": 0.5}, "b1 lies in the air"),
        ({"y": 19.0}, "b1 lies outside"),
        ({"x": 1.84}, "b1 lies inside the board"),
        ({"side": "B"}, "b1 has the side 'B'"),
        ({"id": "jack"}, "two balls share an id"),
    ],
    ids=str,
)
def test_an_impossible_head_is_named(change, said):
    registry = Registry([Path(__file__).parents[1] / "docs/examples/bocce/jackhigh_bocce.py"])
    given = {"sport": "bocce", "jack": [0, 12], "ball": [{"side": "b", "at": [0, 13]}]}
    game, state = position(given, registry)
    faults = [*head_faults(game, replace(state, balls=(replace(state.balls[0], **change),)))]
    assert [said in fault for fault in faults] == [True] * bool(said), faults


PUT_BACK = """    def judge(self, state, throws):
        out = ~(throws.after[:, 0, 0] < 9)
        {}
        return {{}}

"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ruling", "said"),
    [
        (
            "throws.after[out, 0] = -1.2, 10.5, 0.02",
            "where the jack is put back: jack is 40 mm inside",
        ),
        ("throws.put_jack(out, (-1.2, 10.5), (0, -1))", "^$"),
    ],
)
def test_a_jack_that_is_put_back_into_a_ball_is_found_though_no_game_shows_it(ruling, said, check):
    assert re.search(said, check((GOAL, PUT_BACK.format(ruling) + GOAL)))
