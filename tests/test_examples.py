"""Everything in docs/examples runs, and the pages on plugins and the API say what is so."""

import ast
import asyncio
import importlib
import json
import re
import runpy
import shutil
import sys
import tomllib
from pathlib import Path

import app_driver
import numpy as np
import pytest
import viewer_kit
from PIL import Image
from public_api import public_api

from jackhigh import Choice, Registry, position, read_position, read_record
from jackhigh.testing import assert_conforms, game_faults
from jackhigh_tui.app.launch import GameRequest

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "docs/examples"
MANUAL = "".join(
    (ROOT / "docs" / page).read_text("utf-8") for page in ("plugins.md", "plugin-reference.md")
)
REFERENCE = (ROOT / "docs/api.md").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["dewy.py", "saucer.py", "cautious.py"])
def test_the_example_plugins_conform(name):
    assert_conforms(EXAMPLES / name)


@pytest.mark.slow
def test_dew_shortens_a_draw():
    registry, head = Registry([EXAMPLES / "dewy.py"]), {"sport": "bowls", "jack": [1.5, 34]}

    def length(**settings):
        game, state = position(head, registry, settings)
        delivery = game.aim(state, Choice("draw", (0, 28), {"speed": 3.8, "angle": 8}))
        return game.motion(state, delivery).centres[-1, -1, 1]

    assert length(bias="dewy", dew=0) == pytest.approx(length(), abs=0.001)
    assert length(bias="dewy") < length() - 1


def test_the_script_gets_ten_thousand_deliveries_as_arrays():
    heads = runpy.run_path(EXAMPLES / "scatter.py")["heads"]
    assert heads.balls.shape == (10_000, 2, 3)
    assert np.nanmedian(heads.balls[:, -1, :2], axis=0) == pytest.approx([0, 28], abs=0.2)
    assert 0 < np.mean(heads.lead > 0) < 1


@pytest.mark.parametrize(("name", "points"), [("last_bowl.toml", 2), ("point_or_shoot.toml", 1)])
def test_the_sample_positions_are_as_their_comments_say(name, points, registry):
    game, state = read_position(EXAMPLES / name, registry)
    count = game.count(state)
    assert (state.to_play, count.holder, count.points) == ("a", "b", points)


def blocks(page):
    return re.findall(r"```python\n(.*?)```", page, re.DOTALL)


def commands(page):
    lines = re.findall(r"^\$ jackhigh (.*)", page, re.MULTILINE)
    return [line + " --jobs 1" * line.startswith("arena") for line in lines]


@pytest.mark.slow
def test_the_manuals_commands_run_and_its_files_are_as_it_shows(run):
    hooky, saucer, hundred_up, plain, _ = blocks(MANUAL)
    lines = commands(MANUAL)
    for name, code in (("saucer.py", saucer), ("hundred_up.py", hundred_up)):
        assert (EXAMPLES / name).read_text("utf-8").endswith(code)
        Path(name).write_text(code, "utf-8")
        lines.remove(f"plugins check {name}")  # The example's own test runs the kit on it.
    printed = "".join(run(line).out for line in lines)
    assert re.search(r"^saucer .* 0\.26\d m", printed, re.MULTILINE)
    assert set(hooky.splitlines()) <= set(Path("hooky.py").read_text("utf-8").splitlines())
    Path("plain.py").write_text(plain, "utf-8")
    assert_conforms("plain.py")


def test_the_manual_shows_what_the_check_says_of_a_misspelling(run):
    Path("saucer.py").write_text(blocks(MANUAL)[1].replace("def height", "def heigth"), "utf-8")
    assert f"```text\n{run('plugins check saucer.py', 1).out}```" in MANUAL


def test_the_references_examples_run_in_order_on_the_public_api(run):
    for line in commands(REFERENCE):
        run(line)
    code = "\n".join(blocks(REFERENCE))
    assert set(re.findall(r"\bjh\.(\w+)", code)) <= documented_names()["jackhigh"]
    assert code.count("\nassert ") > 15
    exec(compile(code, "api.md", "exec"), {})


def test_each_public_name_and_each_member_since_the_last_release_is_explained():
    tutorial, _, listing = MANUAL.partition("## The public API")
    # A row that links to a page of its own is explained there.
    elsewhere = set(re.findall(r"`(\w+)`", "".join(re.findall(r"\]\(.*\|", listing))))
    explained = set(re.findall(r"\w+", " ".join(re.findall(r"`+([^`]+)`+", tutorial + REFERENCE))))
    released = json.loads((ROOT / "tests/releases/1.0.0/api.json").read_text())
    old = {member for entry in released.values() for member in entry.get("members", ())}
    missing = [
        f"{name}: {word}"
        for name, entry in public_api().items()
        if "." in name and name.rpartition(".")[2] not in elsewhere
        for word in (name.rpartition(".")[2], *entry.get("members", {}).keys() - old)
        if word not in explained
    ]
    assert missing == []


def documented_names():
    names, module = {}, ""
    for row in MANUAL.partition("## The public API")[2].splitlines():
        cells = [re.findall(r"`([\w.]+)`", cell) for cell in row.split("|")]
        if len(cells) == 5 and cells[3]:
            module = cells[1][0] if cells[1] else module
            names.setdefault(module, set()).update(cells[3])
    return names


@pytest.mark.parametrize(
    "name", ["jackhigh", "jackhigh.scene", "jackhigh.testing", "jackhigh_mechanisms"]
)
def test_the_manual_lists_the_public_api(name):
    module, listed = importlib.import_module(name), documented_names()[name]
    assert listed <= set(vars(module))
    assert listed == set(getattr(module, "__all__", listed))


def test_examples_and_templates_import_only_the_public_api():
    public = documented_names()
    for path in [*EXAMPLES.rglob("*.py"), *(ROOT / "tui/jackhigh_tui/templates").iterdir()]:
        text = path.read_text(encoding="utf-8")
        for module, names in re.findall(r"^from (jackhigh\S*) import (.*)", text, re.MULTILINE):
            assert set(names.split(", ")) <= public[module], path
        assert set(re.findall(r"\bjh\.(\w+)", text)) <= public["jackhigh"], path


def test_the_built_in_plugins_borrow_only_a_few_private_helpers_from_the_core():
    public = documented_names()
    borrowed = {
        alias.name
        for path in ROOT.glob("plugins/*/jackhigh_*/**/*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "jackhigh"
        if node.module != "jackhigh.messages"
        for alias in node.names
        if alias.name not in {*public["jackhigh"], *public.get(node.module, ())}
    }
    helpers = {"Frozen", "bare_head", "blame", "within", "turned", "Direction", "Ability", "Style"}
    helpers |= {"Moment", "one_blas_thread"}
    # Living ground's interface to the core is not yet fixed, and so is not public.
    living = {"LivingGround", "GroundKnowledge", "PastDeliveries", "HINT_LEVEL"}
    living |= {"LAYOUT", "ANY_LAYOUT", "GroundMap"}
    assert borrowed <= helpers | living


def test_petanque_plays_on_the_public_api_but_for_a_few_helpers():
    public, package = documented_names(), ROOT / "plugins/petanque/jackhigh_petanque"
    private = {
        alias.name if node.module.endswith(("state", "landscape")) else node.module.split(".")[1]
        for path in package.rglob("*.py")
        if path.parent.name != "lab"
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and re.match(r"jackhigh(_mechanisms)?\.", node.module)
        for alias in node.names
        if alias.name not in public.get(node.module, ())
    }
    assert private == {"messages", "terms", "sets", "venue_title", "Moment", "head_change"}
    simulating = (path for path in package.rglob("*.py") if ".simulator" in path.read_text("utf-8"))
    assert {path.parent.name for path in simulating} == {"lab"}


@pytest.fixture(params=["bocce", "boccia"])
def sport(request, tmp_path, monkeypatch):
    """An example's name, once it is laid out as pip would install it. `.ci/wheel` uses pip."""
    name = request.param
    project = tomllib.loads((EXAMPLES / name / "pyproject.toml").read_text())["project"]
    info = tmp_path / f"site/jackhigh_{name}-{project['version']}.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    points = (f"{key} = {module}\n" for key, module in project["entry-points"]["jackhigh"].items())
    (info / "entry_points.txt").write_text("".join(["[jackhigh]\n", *points]))
    shutil.copy(EXAMPLES / name / f"jackhigh_{name}.py", info.parent)
    shutil.copy(EXAMPLES / name / "head.toml", tmp_path)
    monkeypatch.syspath_prepend(info.parent)
    yield name
    del sys.modules[f"jackhigh_{name}"]


SHORTEST = {"bocce": ("target", 1), "boccia": ("ends", 1)}


@pytest.mark.slow
def test_an_installed_sport_conforms(sport):
    registry = Registry()
    assert {p.source.origin for p in registry.plugins if p.name == sport} == {f"jackhigh-{sport}"}
    if sport == "boccia":
        assert_conforms(sport)
    else:
        for form, venue in (("singles", "ideal"), ("doubles", "village")):
            assert game_faults(registry, sport, {"format": form, "venue": venue, "target": 3}) == []


@pytest.mark.slow
def test_it_gets_the_planner_records_and_the_coach(sport, run):
    short = "--set {}={}".format(*SHORTEST[sport])
    arena = run(f"arena {sport} planner simple {short} --games 1 --records games --json")
    [record] = Path("games").iterdir()
    assert run(f"replay {record} --json")["score"] == arena["games"][0]["score"]
    # The header, the jack and a ball: a review of the whole game would be slow.
    lines, actions = record.read_bytes().splitlines(keepends=True), read_record(record).actions
    first = next(n for n, action in enumerate(actions) if action.outcome.state.phase == "play")
    record.write_bytes(b"".join(lines[: first + 3]))
    assert len(run(f"review {record} --json")["deliveries"]) == 1
    advised = {shot["shot"] for shot in run("advise head.toml --json")["shots"]}
    assert {"bocce": "raffa", "boccia": "knock"}[sport] in advised


@pytest.mark.slow
def test_it_gets_the_terminal_game(sport, home):
    async def play():
        app = app_driver.make_app(Registry(), GameRequest(sport, dict([SHORTEST[sport]]), seed=1))
        async with app_driver.driving(app) as player:
            await player.play_to_head(2)
            assert {"bocce": "Punto", "boccia": "Roll"}[sport] in player.text
            await player.play_out()

    asyncio.run(play())
    [path] = home.glob("games/*.jsonl")
    assert read_record(path).state.winner


@pytest.mark.slow
def test_it_gets_the_3d_view(sport, run):
    viewer_kit.need_opengl()
    run("render head.toml -o head.png --size 320x180")
    red, green, blue = np.median(Image.open("head.png").convert("RGB"), axis=(0, 1))
    clay, slate = red > green > blue, red < green < blue
    assert clay if sport == "bocce" else slate, "most of the picture is the court"
