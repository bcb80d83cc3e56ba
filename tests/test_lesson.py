"""`lesson`: a handout, a diagram, and the lessons that the sports ship."""

import re
from html import unescape
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
import tomli_w
from made_up_language import escaped, pseudo_language

from jackhigh import Advice, Choice
from jackhigh.notebook.shapes import BALL_INKS, INK
from jackhigh_play.lessons.answers import answers
from jackhigh_play.lessons.shot_pictures import shot_pictures
from jackhigh_tui.commands import lesson
from jackhigh_tui.commands.problems import open_problem

BOCCE = Path(__file__).parent / "releases/1.0.0/jackhigh_bocce.py"
NASTY = '</title></svg><script>alert("&{side}{{ 1 }}")</script>'
HEAD = {
    "sport": "bowls",
    "jack": [0, 28],
    "in_hand": {"a": 1, "b": 0},
    "score": {"a": 17, "b": 19},
    "ball": [
        {"side": "a", "at": [0.1, 28]},
        {"side": "b", "at": [-0.9, 28.2]},
        {"side": "b", "at": [0.5, 18]},
    ],
}
TRIES = [{"shot": "draw 0.4,29 hand=backhand", "note": "1111"}, {"shot": "decline", "note": "2222"}]


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(lesson, "COACH_BUDGET", 600)


@pytest.fixture
def typed(tmp_path):
    def typed(name="head.toml", **changes):
        (tmp_path / name).write_text(tomli_w.dumps(HEAD | changes), encoding="utf-8")
        return tmp_path / name

    return typed


def read(name):
    return Path(name).read_text("utf-8")


def visible(html):
    return unescape(re.sub(r"(?s)<style>.*</style>|<[^>]*>", " ", html))


@pytest.mark.slow
def test_every_question_comes_before_any_answer(run, typed):
    typed(title="One", note="3333\n\n4444", **{"try": TRIES})
    typed("counted.toml", title="Two", in_hand={"a": 0, "b": 0})
    assert "Two: counted.toml" in run("lesson head.toml counted.toml -o out.html").out
    questions, answered = map(visible, read("out.html").split('<section id="answers">'))
    assert re.search(r"(?s)1\. One.*Side A +17 +1 .*Side B +19 +0 .*3333.*4444.*2\. Two", questions)
    assert not re.search("%|1111|2222", questions)
    assert "to Side A" not in questions.split("2. Two")[1]
    assert re.search(r"(?s)1\. One.*\d%.*2\. Two.*1 shot to Side A", answered)
    assert ("1111" in answered, "2222" in answered) == (True, True)


def test_a_shots_arrow_curls_in_to_where_its_ball_would_stop(typed, registry):
    problem = open_problem(typed(**{"try": TRIES}), registry, {})
    found = answers(registry.coach(), problem, problem.turn(4, 4, 0, 600))
    own = {each.advice.choice.shot: each for each in found if each.authors}
    assert (own["decline"].motion, own["decline"].note) == (None, ("2222",))
    scene, words = problem.game.scene(problem.state), problem.game.sport.words
    (svg,) = shot_pictures(scene, words, [own["draw"].motion])

    def centre(wanted):
        (circle,) = filter(wanted, svg.iter("circle"))
        return complex(float(circle.get("cx")), -float(circle.get("cy")))

    jack, a1 = (centre(lambda c, s=s: c.get("fill") == BALL_INKS[s][0]) for s in (None, "a"))
    rest = centre(lambda circle: circle.get("stroke-dasharray"))
    assert 0.1 * (rest - jack) / (a1 - jack) == pytest.approx(0.4 + 1j, abs=0.02)
    (shaft,) = (line for line in svg.iter("polyline") if line.get("stroke") == INK)
    tip, *_, tail = (complex(at.replace(",", "-") + "j") for at in shaft.get("points").split())
    assert abs(tip - rest) < 15
    assert (tail.real < tip.real - 20, tail.imag < tip.imag - 100) == (True, True)


def test_a_shot_that_the_author_and_the_coach_agree_on_is_shown_once(typed, registry):
    def advice(x, hand, chance):
        choice = Choice("draw", (x, 28), {"hand": hand})
        figures = {"win_chance": chance, "noise": 0.01, "expected_points": 0, "outcomes": ()}
        return Advice(choice=choice, text=f"{x} {hand}", why="", **figures)

    shots = [(0.05, "forehand", 0.6), (0.02, "forehand", 0.51), (0, "forehand", 0.5)]
    shots += [(0, "backhand", 0.49), (1, "forehand", 0.48), (2, "forehand", 0.4)]
    coach = SimpleNamespace(advise=lambda *_: [advice(*shot) for shot in shots])
    problem = open_problem(typed(**{"try": [{"shot": "draw"}]}), registry, {})
    names = [each.name for each in answers(coach, problem, problem.turn(4, 4, 0, 1))]
    assert names == ["0.05 forehand", "0 forehand", "0 backhand", "1 forehand"]


@pytest.mark.parametrize("name", ["out.html", "out.svg"])
def test_it_is_self_contained_and_text_stays_text(run, typed, name):
    typed(title=NASTY + "\x1b", note=NASTY, **{"try": [{"shot": "draw", "note": NASTY}]})
    run(f"lesson head.toml -o {name}")
    written = read(name)
    assert not re.search(r"<script|<link|<img|src=|href=|url\(|@import|\x1b", written)
    assert visible(written).count(NASTY) == (5 if name == "out.html" else 1)


def test_a_killed_end_is_drawn_with_no_shots(run, typed):
    typed(jack="dead")
    run("lesson head.toml -o out.html")
    assert re.fullmatch(r"(?s)[^%]* a1 [^%]*Who scores[^%]*", visible(read("out.html")))


def test_a_diagram_names_every_ball_with_the_score_and_gives_no_answer(run, typed):
    typed(**{"try": TRIES})
    run("lesson head.toml -o out.svg")
    texts = list(ElementTree.parse("out.svg").getroot().itertext())
    assert {"jack", "a1", "b1", "b2", "mat, 26.0 m", "Side A: score 17, 1 in hand"} <= set(texts)
    assert "1111" not in texts


@pytest.mark.slow
def test_its_words_are_all_messages(run, typed):
    typed(title="1", settings={"minutes": 90}, minutes_left=7, **{"try": TRIES})
    with pseudo_language():
        run("lesson head.toml -o out.html --their-skill 2.5")
        run("lesson head.toml -o out.svg")
    assert " 7 ɱíñ" in read("out.html")
    assert set(escaped(visible(read("out.html") + read("out.svg")))) <= {"a", "b", "A", "B"}


@pytest.mark.slow
def test_it_works_for_a_strangers_sport(run, typed):
    typed(sport="bocce", jack=[0, 13], score={}, ball=[{"side": "b", "at": [0.2, 13.1]}])
    run(f"lesson head.toml -o out.html --plugin {BOCCE}")
    assert re.search(r"(?s)Head 1.* b1 .*Answers.*\d%", visible(read("out.html")))
    assert "no lesson" in run(f"lesson bocce -o out.html --plugin {BOCCE}", 2).err


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"title": 3}, "title: must be text"),
        ({"Note": ["a"]}, "note: must be text"),
        ({"try": {"shot": "draw"}}, "try: start each shot with [[try]]"),
        ({"try": ["draw"]}, "try 1: must be a table"),
        ({"try": [{"note": "a"}]}, "try 1: 'shot' is missing"),
        ({"try": [{"shot": "draw", "nots": "a"}]}, "try 1: unknown key 'nots'"),
        ({"try": [{"shot": "draw", "note": 1}]}, "try 1: note: must be text"),
        ({"try": [{"shot": "draw"}, {"shot": "darw"}]}, "try 2: shot: unknown shot 'darw'"),
        ({"try": [{"shot": "draw 0,900"}]}, "try 1: shot: "),
    ],
)
def test_a_mistake_names_the_file_and_the_field_and_spoils_nothing(run, typed, changes, cause):
    typed()
    typed("bad.toml", **changes)
    Path("out.html").write_text("mine")
    for line in ("lesson head.toml bad.toml -o out.html", "advise bad.toml"):
        assert run(line, 2).err.startswith(f"error: bad.toml: {cause}")
    assert read("out.html") == "mine"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("head.toml -o head.toml", ".html or .svg"),
        ("head.toml head.toml -o out.svg", "one head"),
        ("none.toml -o out.html", "none.toml: cannot be read"),
        ("head.toml -o none/out.svg", "cannot write none/out.svg"),
        ("head.toml -o out.html --skill best", "--skill"),
    ],
)
def test_a_bad_command_gets_one_line(run, typed, line, cause):
    before = typed().read_text()
    (error,) = run(f"lesson {line}", 2).err.splitlines()
    assert (cause in error, read("head.toml")) == (True, before)


@pytest.mark.slow
@pytest.mark.parametrize("sport", ["bowls", "petanque"])
def test_each_sport_has_six_heads_whose_files_are_named_and_whose_words_translate(
    run, registry, sport
):
    with pseudo_language():
        listed = run(f"lesson {sport} -o out.html").out.splitlines()
    assert set(escaped(visible(read("out.html")))) <= {"a", "b", "A", "B"}
    problems = [open_problem(Path(line.rpartition(": ")[2]), registry, {}) for line in listed]
    assert len({problem.title for problem in problems}) == 6
    for problem in problems:
        assert all((problem.to_play, problem.note, problem.tries, *problem.tries.values()))


def test_the_manuals_head_can_be_typed(run):
    manual = (Path(__file__).parents[1] / "docs/lessons.md").read_text("utf-8")
    Path("head.toml").write_text(re.search(r"(?s)```toml\n(.*?)```", manual)[1], "utf-8")
    run("lesson head.toml -o out.svg")
    assert "Two down with the last bowl" in read("out.svg")
