"""Where a user's own files live."""

import os
from pathlib import Path

import platformdirs


def config_folder() -> Path:
    return _home() or platformdirs.user_config_path("jackhigh")


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path("jackhigh")


def plugin_folder() -> Path:
    return config_folder() / "plugins"


def games_folder() -> Path:
    return data_folder() / "games"


def _home() -> Path | None:
    home = os.environ.get("JACKHIGH_HOME")
    return Path(home).expanduser() if home else None
