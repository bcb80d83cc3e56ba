"""Many games between computer players. Each has its own seed, so any core may play it."""

import os
import signal
import sys
import threading
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed

from jackhigh import (
    SIDES,
    Game,
    IllegalChoice,
    JackhighError,
    Match,
    Player,
    Registry,
    Side,
    State,
    Values,
    other,
)
from jackhigh.errors import PluginError, blame
from jackhigh.records import whole_record
from jackhigh_play.children import children_spared_hangup, end_with
from jackhigh_play.saving.recorder import new_path
from jackhigh_play.writing import write_whole

# Two bots that kill every end would otherwise never finish.
MAX_ACTIONS = 10_000
TOSSES = 64


@dataclass(frozen=True)
class Pairing:
    sport: str
    settings: Values
    players: tuple[Player, Player]
    seed: int = 0
    plugins: tuple[Path, ...] = ()
    records: Path | None = None


@dataclass(frozen=True)
class Result:
    score: dict[Side, int]
    winner: Side | None
    ends: int
    first: Side | None
    """Who won the toss."""
    seed: int
    forfeit: str | None = None
    record: str | None = None


class Tie(NamedTuple):
    """One game. Its number picks its luck, and side a wins the toss if that is even."""

    pairing: Pairing
    number: int


class ArenaGame(NamedTuple):
    """A finished game. Its record, if one is wanted, is for the process that asked to save."""

    pairing: Pairing
    result: Result
    record: bytes


def round_robin(terms: Pairing, players: Sequence[Player], rounds: int) -> Iterator[Tie]:
    """Each pair meets once a round. In four rounds a player has each side with each toss."""
    pairs = list(combinations(players, 2))
    for round_ in range(rounds):
        for place, (one, two) in enumerate(pairs, round_ * len(pairs)):
            seated = (two, one) if round_ % 2 else (one, two)
            yield Tie(replace(terms, players=seated), 2 * place + round_ // 2 % 2)


def on_cores(ties: Iterable[Tie], jobs: int, game: Game) -> Generator[ArenaGame, None, None]:
    """Play on this machine, giving each game in order as it comes in."""
    game.prepare()  # Compile once here, not once on each core.
    _load.cache_clear()  # A plugin may have been edited since the last run.
    pool = Parallel(
        jobs, return_as="generator", batch_size=1, initializer=_serve, initargs=(os.getpid(),)
    )
    try:
        with children_spared_hangup():
            games = pool(delayed(_play_here)(tie) for tie in ties)
        yield from games
    except BaseException as error:
        # If we exit while joblib's thread is freeing its semaphores, it warns of a leak.
        for thread in threading.enumerate():
            if thread.name == "QueueFeederThread":
                thread.join(1)
        if isinstance(error, BrokenExecutor):
            raise JackhighError("a worker died; if memory is short, use fewer --jobs") from error
        raise


def _serve(parent: int) -> None:
    # Ctrl-C is for the parent, which reports and then stops its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with(parent)


@lru_cache(maxsize=1)
def _load(plugins: tuple[Path, ...], sport: str, settings: Values) -> tuple[Registry, Game]:
    registry = Registry(plugins)
    return registry, registry.game(sport, settings)


def play_game(pairing: Pairing, index: int) -> Result:
    return filed(_play_here(Tie(pairing, index)))


def start_match(pairing: Pairing, index: int) -> Match:
    return _start(Tie(pairing, index), *_load(pairing.plugins, pairing.sport, pairing.settings))


def _play_here(tie: Tie) -> ArenaGame:
    pairing = tie.pairing
    return play(tie, *_load(pairing.plugins, pairing.sport, pairing.settings))


def play(tie: Tie, registry: Registry, game: Game) -> ArenaGame:
    # A bot's own printing must not spoil the report.
    with redirect_stdout(sys.stderr), blame(f"sport '{game.sport.name}'"):
        match = _start(tie, registry, game)
        forfeit = _play_out(match)
    state, first = match.state, match.start.to_play
    winner = other(state.to_play) if forfeit and state.to_play else state.winner
    result = Result(dict(state.score), winner, len(state.card), first, match.seed, forfeit)
    return ArenaGame(tie.pairing, result, whole_record(match) if tie.pairing.records else b"")


def _start(tie: Tie, registry: Registry, game: Game) -> Match:
    rng = np.random.default_rng([tie.pairing.seed, tie.number])
    seats = {side: [player] for side, player in zip(SIDES, tie.pairing.players, strict=True)}
    seed = int(rng.integers(2**53))
    return Match(registry, game, seats, seed, _toss_for(SIDES[tie.number % 2], game, rng))


def _toss_for(side: Side, game: Game, rng: np.random.Generator) -> State:
    """Toss until it falls to this side, so that the starts alternate."""
    for _ in range(TOSSES):
        start = game.start(rng)
        if start.to_play == side:
            break
    return start


def _play_out(match: Match) -> str | None:
    """Play to the end, or say why the side to play forfeits."""
    while not match.state.over:
        if match.steps >= MAX_ACTIONS:
            raise JackhighError(f"a game was still going after {MAX_ACTIONS:,} actions")
        try:
            choice = match.think()
        except JackhighError as error:
            if isinstance(error, PluginError) and str(error).startswith(("sport ", "scorer ")):
                raise
            # If the sport or its scorer cannot answer these, the player is not to blame.
            match.game.count(match.state)
            match.game.candidates(match.state)
            return str(error)
        try:
            match.play(choice)
        except IllegalChoice as error:
            return str(error)
    return None


def filed(played: ArenaGame) -> Result:
    """Save the record, if the pairing keeps them, and note where in the result."""
    pairing, result, record = played
    if (folder := pairing.records) is None:
        return result
    path = new_path(folder, pairing.sport)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(path, record)
    except OSError as error:
        raise JackhighError(f"cannot save in {folder}: {error.strerror}") from error
    return replace(result, record=str(path))


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    from scipy.stats import binomtest  # It takes a second to import, which the workers are spared.

    low, high = binomtest(wins, games).proportion_ci(method="wilson")
    return round(float(low), 9), round(float(high), 9)
