"""`jackhigh plugins`, and what a file made by `plugins new` can do with no other change."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from jackhigh import Registry
from jackhigh_tui.cli import main
from jackhigh_tui.commands.plugins import KINDS

MECHANISMS = [
    ("bias", "bowls", "my_own_hook"),
    ("restitution", "bowls", "my_own_fade"),
    ("restitution", "petanque", "my_own_fade"),
    ("ground", "petanque", "my_own_grab"),
]


@pytest.fixture
def jackhigh(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        with pytest.raises(SystemExit) as stop:
            main(line.split())
        out, err = capsys.readouterr()
        assert stop.value.code == status, out + err
        return json.loads(out) if "--json" in line else out + err

    return run


@pytest.mark.parametrize("kind", KINDS)
def test_every_template_passes_the_kit(kind, jackhigh):
    assert "jackhigh plugins check my-own.py" in jackhigh(f"plugins new {kind} my-own")
    passed = {"passed": True, "plugins": [{"kind": kind, "name": "my-own", "faults": []}]}
    assert jackhigh("plugins check my-own.py --json") == passed


@pytest.mark.parametrize(("kind", "sport", "setting"), MECHANISMS)
def test_a_dropped_in_law_is_in_the_settings_and_the_lab(kind, sport, setting, jackhigh):
    jackhigh(f"plugins new {kind} my-own --install")
    declared = {s.name: s for s in Registry().declared(sport)}
    assert "my-own" in declared[kind].choices
    assert declared[setting].applies({kind: "my-own"})
    runs = jackhigh(f"lab compare {sport} --vary {kind} --json")["runs"]
    rests = {run["name"]: run["rest"] for run in runs}
    assert list(rests.values()).count(rests["my-own"]) == 1


def test_dropped_in_plugins_play_in_every_process_of_the_arena(jackhigh):
    for kind in KINDS:
        jackhigh(f"plugins new {kind} my-{kind}" + " --install" * (kind != "opponent"))
    short = "--set target=2 --set restitution=my-restitution --set scorer=my-scorer"
    for game in (
        f"bowls {short} --set bias=my-bias",
        f"petanque {short} --set ground=my-ground",
        "my-sport",
    ):
        line = f"arena {game} my-opponent simple --plugin my-opponent.py --games 2 --json --jobs"
        command = [sys.executable, "-m", "jackhigh_tui", *line.split(), "2"]
        run = subprocess.run(command, capture_output=True, text=True, check=True)
        assert run.stderr == ""
        assert json.loads(run.stdout) == jackhigh(f"{line} 1")


def test_an_edit_takes_effect_at_the_next_start(jackhigh, home):
    jackhigh("plugins new bias mine --install")
    Path("head.toml").write_text('sport = "bowls"\njack = [0, 28]')
    line = "throw head.toml draw --set bias=mine --json"
    before = jackhigh(line)["delivery"]["angle"]
    path = home / "plugins/mine.py"
    path.write_text(path.read_text("utf-8").replace("9.81 *", "4.90 *"), "utf-8")
    assert jackhigh(line)["delivery"]["angle"] == pytest.approx(before / 2, rel=0.1)


def test_new_never_overwrites(jackhigh):
    Path("mine.py").write_text("precious")
    assert "exists already" in jackhigh("plugins new scorer mine", 2)
    assert Path("mine.py").read_text() == "precious"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("bais mine", "Did you mean 'bias'"),
        ("bias ../mine", "lower-case"),
        ("bias 2nd", "lower-case"),
        ("opponent planner", "taken by jackhigh"),
    ],
)
def test_new_refuses_what_could_not_load(arguments, message, jackhigh):
    assert message in jackhigh(f"plugins new {arguments}", 2)
    assert not list(Path().iterdir())


def spoil(path):
    text = path.read_text("utf-8").replace("return impact.nominal /", "print(1); return 1.5 /")
    path.write_text(text, "utf-8")


def test_check_explains_a_fault_and_keeps_its_json_clean(jackhigh):
    jackhigh("plugins new restitution mine")
    spoil(Path("mine.py"))
    assert "gains energy" in jackhigh("plugins check mine.py", 1)
    assert jackhigh("plugins check mine.py --json", 1)["passed"] is False
    assert "no file" in jackhigh("plugins check absent.py", 2)
    assert "Did you mean 'mechanisms'" in jackhigh("plugins check mechanism", 2)


def test_list_shows_each_plugins_source_and_state(jackhigh, home):
    jackhigh("plugins new restitution springy --install")
    spoil(home / "plugins/springy.py")
    (home / "plugins/[red]oops.py").write_text("raise ValueError('\\x1b[2J')")
    jackhigh("plugins new scorer mine")
    rows = jackhigh("plugins list --plugin mine.py --json")["plugins"]
    found = {row["name"]: (row["kind"], Path(row["source"]).name, row["state"]) for row in rows}
    assert found["planner"] == ("opponent", "jackhigh", "loaded")
    assert found["mine"] == ("scorer", "mine.py", "loaded")
    assert found["springy"] == ("restitution", "springy.py", "faulty")
    assert found["[red]oops"] == ("module", "[red]oops.py", "left out")
    table = jackhigh("plugins list")
    assert "[red]oops" in table
    assert "\x1b" not in table
