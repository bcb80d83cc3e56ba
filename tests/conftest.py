import json

import pytest

from jackhigh_tui.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a `jackhigh` command line in an empty folder, and checks its exit status.

    It gives what was printed, as `out` and `err`, or the object that --json asked for.
    """
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        with pytest.raises(SystemExit) as stopped:
            main(line.split() if isinstance(line, str) else line)
        printed = capsys.readouterr()
        assert stopped.value.code == status, printed
        return json.loads(printed.out) if "--json" in line and status != 2 else printed

    return run
