"""Every row of `lab validate` can fail, and the command says what each is worth."""

import math
from pathlib import Path

import numpy as np
import pytest

from jackhigh import SKILLS, Check, Registry
from jackhigh_bowls.lab import BowlsLab
from jackhigh_bowls.lab import checks as bowls
from jackhigh_bowls.simulator import BowlsSimulator
from jackhigh_mechanisms.figures import Figure
from jackhigh_petanque.lab import checks as petanque

WRONG = Registry([Path(__file__).with_name("wrong_laws.py")])
FIGURES = {
    (sport, figure.name): figure
    for sport, checks in (("bowls", bowls), ("petanque", petanque))
    for figure in checks.FIGURES
}

HEAVY, ARC = {"bias": "heavy"}, {"bias": "arc"}
PUTTY, MUD, FLOOR = {"restitution": "putty"}, {"ground": "mud"}, {"ground": "bounce"}
CARPET = {"relief": "level", "roughness": 0}
CONTROLS = {
    "bowls": {
        "Rolling friction": HEAVY,
        "Speed off the test ramp": HEAVY,
        "Draw of a 1933 bowl": ARC,
        "The same on a slow green": ARC,
        "Cross's 1 mm at Glen Eden": {"bias": "lean"},
        "Draw on a 10 s green": ARC,
        "Bias from Glen Eden": {"diameter": 0.112},
        **{f"Mean miss, {skill}": {"bias": "syrup"} for skill in SKILLS},
        "Spiral path": ARC,
        **{f"{row} at p = {p}": ARC for row in ("Widest draw", "Where it comes") for p in (5, 8)},
        "Drift on a cross fall": HEAVY,
        "Pace round trip": HEAVY,
    },
    "petanque": {
        "Speed of a rolled point": {"ground": "sticky"},
        "Its rise from 6 to 9 m": {"ground": "brake"},
        "Elite point's median miss": CARPET,
        "Those that miss by 70 cm": CARPET,
        "Provincial tirs that hit": MUD,
        "The same on a club piste": MUD,
        "Elite tirs on a club piste": MUD,
        "Club precision round": MUD,
        "Restitution at 35 HRC": {"restitution": "constant"},
        "Restitution at 52 HRC": {"restitution": "constant"},
        "Speed kept in a full hit": PUTTY,
        "Follow-through at 35 HRC": PUTTY,
        "Follow-through at 52 HRC": PUTTY,
        "A portée's crater": {"terrain": "soft"},
        "The bed's restitution": MUD,
        "A hard roulette's run": {"ground": "sticky"},
        "A demi-portée's run": FLOOR,
        "A portée's run": FLOOR,
        "No cliff in the run": FLOOR,
        "Elite tirs that hit": MUD,
        "Elite precision round": MUD,
        "Speed kept, 800 g on 650 g": PUTTY,
        "Deflection at 35 HRC": PUTTY,
        "Deflection at 52 HRC": PUTTY,
    },
}
CONTROLLED = [(sport, name) for sport, rows in CONTROLS.items() for name in rows]
# No law or setting reaches the skid, so these two have a control of their own.
SKIDS = [("bowls", "Skid from 8 m/s"), ("bowls", "Speed after that skid")]


def verdict(sport, name, wrong):
    return FIGURES[sport, name].check(lambda **own: WRONG.game(sport, own | wrong)).verdict


@pytest.mark.slow
def test_every_row_has_a_label_a_band_and_a_control_and_none_fails(run):
    report = run("lab validate --json")
    rows = [(sport, row) for sport, found in report.items() for row in found["checks"]]
    assert sorted((sport, row["name"]) for sport, row in rows) == sorted(CONTROLLED + SKIDS)
    for _, row in rows:
        assert row["evidence"] in ("independent", "fitted", "identity")
        assert all(row[key] for key in ("published", "band", "measured", "source", "note"))
    verdicts = {row["name"]: row["verdict"] for _, row in rows}
    assert "fails" not in verdicts.values()
    named = ("Spiral path", "Bias from Glen Eden", "Draw on a 10 s green")
    assert [verdicts[name] for name in named] == ["agrees", "fitted", "limit"]

    # Each pointing shot has a use, and each skill beats the last.
    tables = {table["title"]: table["rows"] for table in report["petanque"]["tables"]}
    best = {row[-1] for row in tables["The best pointing shot"]}
    assert best == {"roulette", "demi-portée", "portée"}
    ladder = tables["The four skills, on gravel"]
    figures = np.array([[int(cell.rstrip(" cm%")) for cell in row[1:]] for row in ladder])
    assert (np.sign(np.diff(figures, axis=0)) == (-1, 1, 1)).all()


@pytest.mark.slow
@pytest.mark.parametrize(("sport", "name"), CONTROLLED)
def test_a_wrong_engine_fails(sport, name):
    assert verdict(sport, name, CONTROLS[sport][name]) == "fails"


@pytest.mark.parametrize(("sport", "name"), SKIDS)
def test_an_engine_that_starts_a_skid_too_fast_fails(monkeypatch, sport, name):
    run, passing = BowlsSimulator.run, BowlsSimulator.passing
    monkeypatch.setattr(BowlsSimulator, "run", lambda *a: run(*a[:4], 1.01 * a[4], *a[5:]))
    monkeypatch.setattr(BowlsSimulator, "passing", lambda s, v, far: passing(s, 1.01 * v, far))
    assert verdict(sport, name, {}) == "fails"


@pytest.mark.parametrize(
    ("evidence", "known_miss", "measured", "wanted"),
    [
        ("independent", None, [10, 11.04], "agrees"),
        ("identity", None, 10.5, "agrees"),
        ("fitted", None, 10.5, "fitted"),
        ("fitted", None, [10.5, 11.1], "fails"),
        ("independent", 8, 10.5, "agrees"),
        ("independent", 8, [8, 10.5], "limit"),
        ("independent", 8, 7.9, "fails"),
        ("independent", 8, 11.1, "fails"),
        ("independent", 8, [10.5, math.nan], "fails"),
    ],
)
def test_a_miss_is_a_limit_only_as_far_as_it_is_known(evidence, known_miss, measured, wanted):
    words = dict.fromkeys(("published", "source", "why"), "")
    figure = Figure(
        "Run", evidence, lambda _: measured, band=(10, 11), places=1, known_miss=known_miss, **words
    )
    check = figure.check(WRONG.game)
    assert (check.verdict, check.band) == (wanted, "10.0-11.0")


def test_labelled_and_plain_checks_are_both_shown_and_a_fault_exits_1(run, monkeypatch):
    checks = [
        Check("Plain", "1 m", "1.1 m", "near", "a book", "A note."),
        Check("Labelled", "2 m", "9 m", "fails", "a film", evidence="independent", band="1-3 m"),
    ]
    monkeypatch.setattr(BowlsLab, "validate", lambda _: iter(checks))
    shown = " ".join(run("lab validate bowls", 1).out.split())
    labelled, plain = shown.split("1 From a film.")
    assert "independent figures" in labelled
    assert "Labelled 2 m 1-3 m 9 m fails" in labelled
    assert "Plain 1 m - 1.1 m near" in plain
    assert "1 From a book. A note." in plain
