import json
import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from jackhigh import Registry
from jackhigh_tui.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# Registries made while tests are collected must not see the developer's own plugins.
_empty_home = tempfile.TemporaryDirectory()
os.environ["JACKHIGH_HOME"] = _empty_home.name


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own config, games and plugin folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("JACKHIGH_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def registry():
    return Registry()


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a `jackhigh` command line in an empty folder, and checks its exit status.

    It gives what was printed, as `out` and `err`, or the object that --json asked for.
    """
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        with pytest.raises(SystemExit) as stopped:
            main(line.split())
        printed = capsys.readouterr()
        assert stopped.value.code == status, printed
        return json.loads(printed.out) if "--json" in line and status != 2 else printed

    return run
