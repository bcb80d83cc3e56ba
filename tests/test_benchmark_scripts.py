"""`make strength` is run too seldom to show that a script has stopped working on several cores."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).with_name("benchmarks")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("strength.py skills --games 1 --sport petanque", "club beats novice in"),
        ("hands.py guided --games 1 --sport petanque", "guided wins"),
        ("valuation.py 1 --heads 1 --sport petanque", "1 left: the mean error is"),
        ("dead_ends.py --ends 3 --player textbook:club --sport petanque", "of 3 ends were dead"),
        ("scorings.py last-ball --heads 1", "the mean error is"),
    ],
)
def test_a_script_reports_from_two_workers(line, words):
    script, *arguments = line.split()
    command = [sys.executable, SCRIPTS / script, *arguments, "--jobs", "2"]
    assert words in subprocess.check_output(command, text=True)
