"""The miner's bookkeeping. Its search is too slow for a test, so each end's result is made up."""

from collections import Counter

import mine_puzzles
import msgspec
import pytest

from jackhigh_tui.career.puzzles import puzzles_of


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """Mines into a file of that name, from ends that hold a rare theme now and then."""
    sport = mine_puzzles.registry().sport("bowls")
    model = puzzles_of(sport)[0]

    def from_end(_, seed, resting):
        rare = [
            theme for theme, every in (("kill", 7), ("cover", 5), ("trail", 3)) if seed % every == 0
        ]
        themes = [theme for theme in (*rare, "take-out") if theme not in resting and seed < 200]
        found = (msgspec.structs.replace(model, seed=seed, theme=theme) for theme in themes)
        return next(found, None), Counter(), Counter()

    def run(name, count):
        monkeypatch.setattr(sport, "puzzle_file", tmp_path / name)
        sport.puzzle_file.touch()
        mine_puzzles.mine("bowls", count)
        return [(puzzle.seed, puzzle.theme) for puzzle in puzzles_of(sport)]

    monkeypatch.setattr(mine_puzzles, "from_end", from_end)
    return run


def test_the_set_depends_neither_on_stops_nor_on_the_size_of_a_batch(mine, monkeypatch):
    whole = mine("whole", 40)
    monkeypatch.setattr(mine_puzzles, "effective_n_jobs", lambda _: 3)
    assert [mine("stopped", count) for count in (7, 23, 40)] == [whole[:7], whole[:23], whole]
    assert max(Counter(theme for _, theme in whole).values()) <= 0.3 * 40 + 2


def test_it_gives_up_when_the_ends_run_dry(mine, capsys):
    assert len(mine("dry", 1000)) < 200
    assert "gave up" in capsys.readouterr().out
