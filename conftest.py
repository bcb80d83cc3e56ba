import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from jackhigh import Registry
from jackhigh.messages import use_language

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
# Tests, and the processes that they start, are in English whatever the machine's language.
for _name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
    os.environ.pop(_name, None)
os.environ["LANG"] = "C.UTF-8"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own config, games and plugin folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("JACKHIGH_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def in_english():
    """The app and the commands set the language of the whole process."""
    use_language("en")


@pytest.fixture(scope="session")
def registry():
    return Registry()
