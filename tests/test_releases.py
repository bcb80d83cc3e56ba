"""What each release promised: its names, its signatures and the results of its games."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from public_api import public_api

from jackhigh import read_record
from jackhigh_bowls.hand import EASY_SWING

RELEASES = Path(__file__).with_name("releases")


def call_breaks(old, new):
    """Whether a call that suited the old parameters could fail with the new."""
    by_name = {word.strip("*?"): word for word in new}
    in_order = [[word.rstrip("?") for word in words if word[0] != "*"] for words in (old, new)]
    added = by_name.keys() - {word.strip("*?") for word in old}
    return (
        in_order[1][: len(in_order[0])] != in_order[0]
        or any(word.strip("*?") not in by_name for word in old)
        or any(word[-1] == "?" != by_name[word.strip("*?")][-1] for word in old)
        or any(by_name[name][-1] != "?" for name in added)
    )


def breaks(released, now):
    for name, old in released.items():
        if (new := now.get(name)) is None:
            yield f"{name} is gone"
            continue
        if call_breaks(old.get("parameters", []), new.get("parameters", [])):
            yield f"{name} takes other arguments"
        for method in set(new.get("abstract", [])) - set(old.get("abstract", [])):
            yield f"{name}.{method} is newly abstract"
        for member, parameters in old.get("members", {}).items():
            if member not in new["members"]:
                yield f"{name}.{member} is gone"
            elif call_breaks(parameters or [], new["members"][member] or []):
                yield f"{name}.{member} takes other arguments"


@pytest.mark.parametrize("path", sorted(RELEASES.glob("*/api.json")), ids=lambda p: p.parent.name)
def test_every_released_name_and_signature_is_kept(path):
    released = json.loads(path.read_text())
    assert len(released) > 80
    assert list(breaks(released, public_api())) == []


@pytest.mark.parametrize(
    "change",
    [
        {"parameters": ["b?", "a"]},
        {"parameters": ["a", "b"]},
        {"parameters": ["a", "*b?"]},
        {"parameters": ["a", "b?", "*c"]},
        {"members": {}},
        {"members": {"play": ["self"]}},
        {"abstract": ["play"]},
    ],
    ids=str,
)
def test_each_kind_of_break_is_noticed(change):
    old = {"parameters": ["a", "b?"], "members": {"play": ["self", "choice"]}, "abstract": []}
    assert not list(breaks({"X": old}, {"X": old | {"parameters": ["a?", "b?", "*c?"]}}))
    assert len(list(breaks({"X": old}, {"X": old | change}))) == 1


def played_again(match, stored):
    """From the seed, except that a fast bowl goes as it went: 1.0.0's hand sent those too true."""
    values = stored.delivery.values if stored.delivery else {}
    if match.game.sport.name == "bowls" and values and stored.intended.values["speed"] > EASY_SWING:
        return match.play(replace(stored.choice, controls=values), manual=True)
    return match.play(stored.choice)


@pytest.mark.parametrize("path", sorted(RELEASES.glob("*/*.jsonl")), ids=lambda path: path.stem)
def test_a_released_game_is_played_again_with_the_same_results(registry, path):
    record = read_record(path)
    match = record.resume(registry, 0)
    for stored in record.actions:
        now, then = played_again(match, stored).outcome, stored.outcome
        assert now.verdicts == then.verdicts
        assert (now.state.notes, now.state.card) == (then.state.notes, then.state.card)
        for ball, old in zip(now.head.balls, then.head.balls, strict=True):
            np.testing.assert_allclose(ball.centre, old.centre, atol=1e-6)
    assert match.state.over
