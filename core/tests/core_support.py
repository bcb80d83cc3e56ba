"""The core's tests play bocce: it is quick, and needs nothing compiled."""

from functools import cache
from itertools import islice
from pathlib import Path

from jackhigh import Match, Player, Registry

ROOT = Path(__file__).parents[2]
BOCCE = ROOT / "tests/releases/1.0.0/jackhigh_bocce.py"


@cache
def with_bocce():
    return Registry([BOCCE])


def bocce_match(seed=1, *, brain="simple", practice=False, **settings):
    players = {"a": [Player("Ann", brain, "club")], "b": [Player("Bo", brain, "novice")]}
    game = with_bocce().game("bocce", settings)
    return Match(with_bocce(), game, players, seed, practice=practice)


def advance(match, actions):
    return list(islice(match.run(), actions))
