import ast
import re
import subprocess
import sys

import pytest
from core_support import ROOT

import jackhigh
from jackhigh.errors import fold

pytestmark = pytest.mark.slow

HEAVY = {"numba", "scipy", "matplotlib", "textual", "vispy"}
NEUTRAL = [
    "core/jackhigh",
    "plugins/opponents/jackhigh_opponents",
    "tui/jackhigh_play",
    "tui/jackhigh_tui",
    "viewer3d/jackhigh_viewer3d",
]


def imported_by(code):
    script = f"{code}\nimport sys; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    return {name.partition(".")[0] for name in run.stdout.split()}


def test_the_core_and_its_kit_import_no_plugin_and_nothing_heavy():
    modules = imported_by("import jackhigh, jackhigh.scene, jackhigh.testing")
    assert not modules & {*HEAVY, "pytest"}
    assert {name for name in modules if name.startswith("jackhigh")} == {"jackhigh"}


def test_reading_every_declaration_loads_no_engine():
    code = "import jackhigh; r = jackhigh.Registry(); [r.declared(name) for name in r.sports]"
    modules = imported_by(code)
    assert "jackhigh_mechanisms" in modules
    assert not modules & HEAVY


def test_the_command_line_imports_nothing_heavy_until_a_command_needs_it():
    assert not imported_by("import jackhigh_tui.commands.top_level") & HEAVY


def sports_named(folder, names):
    pattern = re.compile(rf"(?<![a-z])({'|'.join(names)})(?![a-z])")
    return {
        f"{path.name}: {name}"
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and path.suffix not in (".npz", ".mo")
        for name in pattern.findall(fold(path.read_text(encoding="utf-8")))
    }


@pytest.mark.parametrize("folder", NEUTRAL)
def test_no_sport_is_named_outside_its_plugin(folder, registry):
    assert sports_named(folder, [*registry.sports, "bocce"]) == set()


def test_the_search_for_names_finds_them_where_they_are():
    assert sports_named("docs/examples/bocce", ["bocce"])


def test_the_core_exports_exactly_what_it_imports():
    tree = ast.parse((ROOT / "core/jackhigh/__init__.py").read_text())
    imports = (node for node in tree.body if isinstance(node, ast.ImportFrom))
    names = {alias.name for node in imports for alias in node.names if not alias.asname}
    assert names == set(jackhigh.__all__)
