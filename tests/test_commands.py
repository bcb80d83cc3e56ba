"""The command line, as a user or a script meets it."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest
from rich.text import Text

from jackhigh import Registry, read_record
from jackhigh_tui.commands.top_level import app

pytestmark = pytest.mark.slow

HEAD = """
sport = "bowls"
jack = [0.0, 28.0]
to_play = "b"
score = { a = 14, b = 17 }

[[ball]]
side = "a"
at = [0.25, 28.4]

[[ball]]
side = "b"
at = [-0.6, 27.5]
"""
BOT = """
import jackhigh

class Bot(jackhigh.Opponent):
    name = "bot"

    def choose(self, turn):
        print("thinking")
        if turn.state.phase == "play":
            {fault}
        return turn.game.candidates(turn.state)[0].choice

@jackhigh.hookimpl
def jackhigh_opponents():
    return [Bot()]
"""
SHORT = {"bowls": "--set target=4", "petanque": "--set target=4"}


@pytest.fixture(autouse=True)
def head(tmp_path):
    (tmp_path / "head.toml").write_text(HEAD)


@pytest.fixture
def record(run, tmp_path):
    run(f"arena petanque club county --games 1 --records games {SHORT['petanque']}")
    (path,) = (tmp_path / "games").iterdir()
    return path


def test_measure_names_the_holder_and_the_rule(run):
    report = run("measure head.toml --json")
    assert (report["holder"], report["points"]) == ("a", 1)
    assert [ball["side"] for ball in report["balls"]] == ["a", "b"]
    assert report["balls"][0]["gap"] == pytest.approx(0.378, abs=0.005)
    assert report["verdicts"][0]["rule"] in run("measure head.toml").out


def test_an_exact_throw_finishes_on_its_spot_and_its_position_reads_back(run, tmp_path):
    report = run("throw head.toml draw --at 1.2,24 --with hand=backhand --json")
    assert report["position"]["ball"][-1]["at"] == pytest.approx([1.2, 24], abs=0.005)
    assert report["end"] is None
    assert {"speed", "angle"} <= set(report["delivery"])
    assert [event["t"] for event in report["events"]] == sorted(e["t"] for e in report["events"])


def test_a_skill_scatters_a_throw_by_its_seed(run):
    one, again, two = (
        run(f"throw head.toml draw --skill club --seed {s} --json") for s in (1, 1, 2)
    )
    assert one == again
    assert one["delivery"]["speed"] != two["delivery"]["speed"]


def test_a_skill_may_be_a_level(run):
    word, four, between = (
        run(f"throw head.toml draw --skill {skill} --json")["delivery"]
        for skill in ("club", 4, 5.5)
    )
    assert word == four != between
    advice = run("advise head.toml --skill 5.5 --json")
    assert (advice["skill"], advice["level"]) == ("county", 5.5)


def test_a_solved_value_can_be_overridden(run):
    assert run("throw head.toml draw --at 0,28 --with speed=3 --json")["delivery"]["speed"] == 3


def test_a_call_is_refereed_like_a_throw(run, tmp_path):
    (tmp_path / "last.toml").write_text(
        'sport = "bowls"\njack = [0, 28]\nin_hand = { a = 1, b = 0 }\n'
        'ball = [{ side = "a", at = [0.2, 28] }]\n'
    )
    report = run("throw last.toml decline --json")
    assert report["end"] == {
        "result": "scored",
        "side": "a",
        "points": 1,
        "score": {"a": 1, "b": 0},
    }
    assert run("throw last.toml decline").out.startswith("Decline the last bowl\n")


def test_advise_ranks_shots_that_throw_accepts(run):
    best, *rest = run("advise head.toml --skill county --json")["shots"]
    assert rest
    assert 0.5 < best["win_chance"] < 1
    printed = run("advise head.toml --skill county").out
    for rank, shot in enumerate((best, *rest), 1):
        arguments = printed.partition(f"{rank}. {shot['text']}\n")[2].splitlines()[0]
        thrown = run(f"throw head.toml {arguments} --json")["delivery"]
        assert {"shot": shot["shot"], **shot["controls"]}.items() <= thrown.items()


def test_prose_wraps_between_words_in_a_terminal_and_not_in_a_pipe(run, monkeypatch):
    piped = run("advise head.toml").out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "40")
    narrow = Text.from_ansi(run("advise head.toml").out).plain
    assert narrow.split() == piped.split()
    widest = [
        max(len(line) for line in t.splitlines() if "--at" not in line) for t in (narrow, piped)
    ]
    assert widest[0] <= 40 < widest[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("measure missing.toml", "missing.toml"),
        ("measure head.toml --set pase=14", "'pace'"),
        ("measure head.toml --set pace", "KEY=VALUE"),
        ("measure head.toml --set pace=40", "error: --set: pace: 40 is outside 8 to 20"),
        ("measure missing.toml --set pace=14", "error: missing.toml"),
        ("advise game.jsonl", "--position N"),
        ("replay --end 3", "name a record"),
        ("replay game.jsonl --step --json", "--step"),
        ("lab spec --set terain=soft", "Did you mean 'terrain'"),
        ("lab spec --set format=fives", "singles"),
        ("throw head.toml darw --at 0,28", "'draw'"),
        ("throw head.toml draw --at 0,5,28", "X,Y"),
        ("throw head.toml draw --at nan,28", "finite"),
        ("throw head.toml draw --skill pro", "novice"),
        ("arena curling club club", "bowls"),
        ("arena petanque club club --set format=fours", "triples"),
        ("arena bowls person club", "computer players"),
        ("replay head.toml", "line 1"),
        ("lab compare bowls -o plot.bmp", ".png"),
        ("lab compare bowls --vary pace", "pace=A,B"),
        ("lab fit petanque", "nothing to fit"),
        ("play bowls", "terminal"),
        ("play bowls --opponent [bold]\x1b[31m", "\\x1b"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, line, cause):
    printed = run(line, 2)
    assert printed.out == ""
    assert len(printed.err.splitlines()) == 1
    assert cause in printed.err


@pytest.mark.parametrize("sport", SHORT)
def test_the_arena_repeats_at_any_number_of_jobs_and_alternates_starts(run, sport):
    line = f"arena {sport} club county --games 4 {SHORT[sport]} --json"
    report = run(f"{line} --jobs 1")
    assert report == run(f"{line} --jobs 2")
    assert report != run(f"{line} --jobs 1 --seed 1")
    assert [game["first"] for game in report["games"]] == list("abab")
    assert report["wins"]["b"] == sum(game["winner"] == "b" for game in report["games"])
    low, high = report["interval"]["b"]
    assert low <= report["win_rate"]["b"] <= high


FORMATS = [(name, f.name) for name, sport in Registry().sports.items() for f in sport.formats]


@pytest.mark.parametrize(("sport", "form"), FORMATS)
def test_every_format_plays_through_the_arena(run, sport, form):
    (game,) = run(f"arena {sport} novice international --games 1 --set format={form} --json")[
        "games"
    ]
    assert game["winner"] == "b"
    assert game["forfeit"] is None


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("return None", "must be a Choice"),
        ("return jackhigh.Choice('smash', (0, 9))", "smash"),
        ("return jackhigh.Choice('roulette', (0, 900))", ""),
    ],
)
def test_a_faulty_bot_forfeits_and_the_run_goes_on(run, tmp_path, fault, cause):
    bot = tmp_path / "bot.py"
    bot.write_text(BOT.format(fault=fault))
    report = run(f"arena petanque bot club --games 2 --jobs 1 --plugin {bot} --json")
    assert report["wins"] == {"a": 0, "b": 2}
    assert all(game["forfeit"] and cause in game["forfeit"] for game in report["games"])


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C to a process group")
def test_ctrl_c_reports_the_games_so_far(tmp_path):
    line = f"arena petanque club club --games 9999 --jobs 2 --json --records {tmp_path / 'games'}"
    arena = subprocess.Popen(
        [sys.executable, "-m", "jackhigh_tui", *line.split(), *SHORT["petanque"].split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    while arena.poll() is None and len(list(tmp_path.glob("games/*.jsonl"))) < 12:
        time.sleep(0.1)
    os.killpg(arena.pid, signal.SIGINT)
    out, err = arena.communicate()
    assert arena.returncode == 130
    assert 0 < len(json.loads(out)["games"]) < 9999
    assert "Traceback" not in err


def test_replay_gives_the_stored_result_and_any_position(run, record):
    stored, report = read_record(record), run(f"replay {record} --json")
    assert (report["score"], report["winner"]) == (stored.state.score, stored.state.winner)
    assert len(report["deliveries"]) == sum(bool(action.delivery) for action in stored.actions)
    later = run(f"replay {record} --end 2").out
    assert later.startswith("End 2")
    last = tomllib.loads(run(f"replay {record} --position {len(report['deliveries'])}").out)
    assert last["jack"] == pytest.approx(stored.before(len(stored.actions) - 1).jack.at, abs=1e-4)


def test_replay_lists_the_saved_games_and_opens_one_by_its_name(run, home):
    run(f"arena petanque club club --games 1 --records {home / 'games'} {SHORT['petanque']}")
    (game,) = run("replay --json")["games"]
    assert str(read_record(game["path"]).header.seed) not in str(game | {"path": ""})
    name = run("replay").out.splitlines()[2].split()[0]
    assert game["path"].endswith(name)
    assert run(f"replay {name} --json")["over"]


def test_fit_gives_settings_that_reproduce_the_measurement(run):
    settings = run("lab fit seconds=15 draw=1.8 --json")["settings"]
    flags = " ".join(f"--set {key}={value}" for key, value in settings.items())
    (fitted,) = run(f"lab compare bowls --vary bias=precess --at 1,29 {flags} --json")["runs"]
    assert (fitted["seconds"], fitted["widest"]) == pytest.approx((15, 1.8), rel=0.02)


def test_the_readme_shows_the_example_that_is_tested():
    root = Path(__file__).parents[1]
    example = (root / "docs/examples/scatter.py").read_text(encoding="utf-8")
    assert example in (root / "README.md").read_text(encoding="utf-8")


def test_a_cut_off_record_replays_with_a_notice(run, record):
    record.write_bytes(record.read_bytes()[:-40])
    printed = run(f"replay {record}")
    assert "cut off" in printed.err
    assert "Not finished" in printed.out


def test_review_splits_each_swing_and_ends_at_the_result(run, record):
    report = run(f"review {record} --json")
    last = report["deliveries"][-1]
    assert last["win_chance"] == (last["side"] == report["winner"])
    for grade in report["deliveries"]:
        assert grade["choice"] < 0.005
        total = grade["best"]["win_chance"] + grade["choice"] + grade["execution"]
        assert total == pytest.approx(grade["win_chance"])
    assert sum(row["played"] for row in report["figures"]) == len(report["deliveries"])


def test_a_review_of_an_uneven_game_starts_level(run, tmp_path):
    run("arena bowls county novice --games 1 --jobs 1 --set ends=2 --set target=0 --records uneven")
    [record] = (tmp_path / "uneven").iterdir()
    first = run(f"review {record} --json")["deliveries"][0]
    assert first["best"]["win_chance"] == pytest.approx(0.5, abs=0.07)


def test_compare_shows_where_the_models_differ(run, tmp_path):
    runs = {r["name"]: r for r in run("lab compare bowls --json")["runs"]}
    assert set(runs) >= {"precess", "lean", "arc"}
    assert runs["precess"]["rest"] != runs["lean"]["rest"]
    struck = run("lab compare petanque --vary restitution --json")["runs"]
    assert len({round(r["moved"], 3) for r in struck}) > 1
    assert "From the side" in run("lab compare petanque --shot portee").out
    run("lab compare head.toml --vary pace=12,16 -o plot.svg")
    assert "<svg" in (tmp_path / "plot.svg").read_text()


def test_a_setting_chooses_the_sport_when_none_is_named(run):
    assert run("lab compare --set terrain=soft --json")["vary"] == "ground"


def test_spec_reads_the_values_in_use(run):
    (rows,) = run("lab spec --set pace=16 --json").values()
    assert {"value": 16, "source": "your setting"}.items() <= next(
        r for r in rows if r["name"] == "pace"
    ).items()


def test_bench_reports_each_sport(run):
    report = run("lab bench --seconds 0 --json")
    assert set(report) == {"bowls", "petanque"}
    assert all(timed["contact_share"] > 0.5 for timed in report.values())


@pytest.mark.parametrize("command", [c.callback.__name__ for c in app.registered_commands])
def test_each_command_has_an_example(run, command):
    assert f"  jackhigh {command} " in run(f"{command} --help").out


def test_version(run):
    assert run("--version").out.startswith("jackhigh 1.")


def launched(line, **variables):
    command = [sys.executable, "-m", "jackhigh_tui", *line.split()]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, check=True)
    return done.stdout.decode()


def test_a_pipe_gets_utf_8_whatever_the_code_page():
    assert "┤" in launched("lab compare", PYTHONIOENCODING="cp1252")


def test_the_shell_completes_a_sport():
    words = {"COMP_WORDS": "jackhigh arena pe", "COMP_CWORD": "2"}
    assert launched("", _JACKHIGH_COMPLETE="complete_bash", **words).split() == ["petanque"]


def test_the_manuals_commands_and_position_work(run, tmp_path):
    docs = Path(__file__).parents[1] / "docs"
    manual = (docs / "commands.md").read_text(encoding="utf-8")
    shutil.copytree(docs / "examples", tmp_path / "docs/examples")
    lines = re.findall(r"^\$ jackhigh (.*)", manual, re.MULTILINE)
    printed = [run(shlex.split(line)).out for line in lines]
    assert printed
    assert all(printed)
    files = (docs / "files.md").read_text(encoding="utf-8")
    (tmp_path / "head.toml").write_text(re.search(r"```toml\n(.*?)```", files, re.DOTALL)[1])
    assert run("measure head.toml --json")["holder"] == "a"
