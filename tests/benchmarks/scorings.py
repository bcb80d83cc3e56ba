"""The coach and the computer players under 4-3-2-1, and their calls of a power play.

python tests/benchmarks/scorings.py [--jobs N] [--heads N] [--games N] [--dealt N] [PART...]

The parts are `last-ball`, `planner` and `powerplays`.
"""

import argparse
import math
from dataclasses import replace
from functools import cache

import numpy as np
from joblib import Parallel, delayed

from jackhigh import SIDES, Choice, Match, Player, Registry, Turn
from jackhigh.opponent import BUDGET
from jackhigh_play.analysis.arena import interval

SKILL = "county"
SKILLS = dict.fromkeys(SIDES, SKILL)
PLAYS, POOL = 10_000, 300
CONSISTENCY = (("scorer", "consistency"),)
POWERPLAYS = {
    "9 ends": (("target", 0), ("ends", 9), ("powerplays", 1)),
    "two sets of 5": (("sets", 2), ("ends", 5), ("tiebreak_ends", 1), ("powerplays", 1)),
    "to 21": (("powerplays", 2),),
}
registry = cache(Registry)


@cache
def game_of(sport, settings=()):
    return registry().game(sport, dict(settings))


def match_of(game, a, b, seed):
    players = {"a": [Player.parse(a, registry())], "b": [Player.parse(b, registry())]}
    return Match(registry(), game, players, seed)


def last_ball(sport, seed):
    """The coach's chance for its own shot, and the share of real plays that win.

    The referee is given one play with each count. Most finish the game, and one that does not
    has the coach's chance from there.
    """
    game, coach, rng = game_of(sport, CONSISTENCY), registry().coach(), np.random.default_rng(seed)
    match = match_of(game, f"textbook:{SKILL}", f"textbook:{SKILL}", seed)
    while match.state.phase != "play" or sum(match.state.in_hand.values()) != 1:
        match.play(match.think())
    # The game hangs on the ball: as the head lies, the side to play is just short.
    state, side = match.state, match.state.to_play
    score = {s: min(100 - n, 99) for s, n in game.count(state).score.items()}
    state = replace(state, score=score | {side: score[side] - int(rng.integers(1, 3))})
    best = coach.advise(Turn(game, state, SKILLS, rng, BUDGET))[0]
    if game.shot(state, best.choice.shot).thrown:
        tries = game.scatter(state, game.aim(state, best.choice), SKILL, rng, PLAYS)
        heads = game.batch(state, tries)
        counts = game.scorer.side_points(game, heads.gaps, heads.sides)
        kinds = np.column_stack([counts, np.isnan(heads.jack[:, 0])])
        _, firsts, times = np.unique(kinds, axis=0, return_index=True, return_counts=True)
        afters = [game.deliver(state, tries[int(n)], rng).state for n in firsts]
    else:
        afters, times = [game.decide(state, best.choice, rng).state], [1]
    chances = [(coach.win_chance(Turn(game, after, SKILLS, rng)), after.over) for after in afters]
    truth, decided = np.average(chances, axis=0, weights=times)
    return best.win_chance, truth if side == "a" else 1 - truth, decided


def planner_wins(sport, skill, seed):
    match = match_of(game_of(sport, CONSISTENCY), f"planner:{skill}", f"simple:{skill}", seed)
    list(match.run())
    margins = [end.score["a"] - end.score["b"] for end in match.state.card if end.result != "dead"]
    return match.state.winner == "a", margins


@cache
def finished_heads():
    """Of real ends between textbook players, each also with its sides changed over."""
    heads, seed = [], 0
    while len(heads) < POOL:
        match = match_of(
            game_of("bowls"), f"textbook:{SKILL}", f"textbook:{SKILL}", seed := seed + 1
        )
        heads += [a.outcome.head for a in match.run() if a.outcome.end and a.outcome.head.jack]
    turned = [[replace(b, side="ab"[b.side == "a"]) for b in head.balls] for head in heads]
    return [*heads, *(replace(h, balls=tuple(b)) for h, b in zip(heads, turned, strict=True))]


def dealt_game(settings, callers, heads, seed):
    """Side a's result. The referee is real, and each end is dealt one of the finished heads.

    A side calls as `textbook` does, `never`, or at `random`: in ends that it draws beforehand.
    """
    game, deal, rng = game_of("bowls", settings), *np.random.default_rng(seed).spawn(2)
    usual = game.settings["ends"] * max(game.settings["sets"], 1) or 18
    drawn = {s: rng.choice(usual, game.settings["powerplays"], replace=False) + 1 for s in SIDES}
    state, nil = game.start(rng), dict.fromkeys(SIDES, 0)
    while not state.over:
        if state.phase == "toss":
            choice = Choice("take-mat")
        elif state.phase != "power play":
            head, choice = heads[deal.integers(len(heads))], Choice("measure")
            state = replace(state, jack=head.jack, balls=head.balls, in_hand=nil, phase="measure")
        elif (caller := callers[state.to_play == "b"]) == "textbook":
            choice = registry().opponent(caller).choose(Turn(game, state, SKILLS, rng))
        else:
            # One whose end is not reached is called when it would otherwise be lost.
            due = state.end in drawn[state.to_play] or game.shots(state)[0].name == "power-play"
            choice = Choice("power-play" if caller == "random" and due else "keep-power-play")
        state = game.decide(state, choice, rng).state
    return state.winner == "a"


def dealt_games(settings, callers, heads, seeds):
    return [dealt_game(settings, callers, heads, seed) for seed in seeds]


def report_last_ball(asked, run):
    for sport in ("bowls", "petanque"):
        heads = (delayed(last_ball)(sport, seed) for seed in range(asked.heads))
        stated, truth, decided = np.array(run(heads)).T
        errors = 100 * np.abs(stated - truth)
        print(
            f"{sport}, the last ball of 4-3-2-1: the mean error is {errors.mean():.1f} points, "
            f"and the largest {errors.max():.1f}; the true chances average {truth.mean():.0%}, "
            f"and {decided.mean():.0%} of plays finish the game",
            flush=True,
        )


def report_planner(asked, run):
    for sport, skill in (("bowls", "club"), ("bowls", "county"), ("petanque", "county")):
        games = run(delayed(planner_wins)(sport, skill, seed) for seed in range(asked.games))
        wins, margins = sum(won for won, _ in games), np.concatenate([each for _, each in games])
        error = margins.std() / math.sqrt(len(margins))
        low, high = interval(wins, asked.games)
        print(
            f"{sport}, 4-3-2-1 to 100: planner:{skill} beats simple:{skill} in {wins} of "
            f"{asked.games} ({low:.0%} to {high:.0%}), "
            f"by {margins.mean():+.2f} ± {error:.2f} an end",
            flush=True,
        )


def report_powerplays(asked, run):
    """Each way of calling meets the same ends, against a side that calls at random."""
    shares = np.array_split(np.arange(asked.dealt), 8)
    for name, settings in POWERPLAYS.items():
        won = {}
        for caller in ("textbook", "random", "never"):
            callers, heads = (caller, "random"), finished_heads()
            jobs = (delayed(dealt_games)(settings, callers, heads, seeds) for seeds in shares)
            won[caller] = np.concatenate(run(jobs)).astype(float)
        print(f"{name}: the computer's calls win {won['textbook'].mean():.1%} of {asked.dealt}")
        for caller in ("random", "never"):
            gains = 100 * (won["textbook"] - won[caller])
            error = gains.std() / math.sqrt(len(gains))
            print(f"  {gains.mean():+.1f} ± {error:.1f} points on {caller}", flush=True)


PARTS = {"last-ball": report_last_ball, "planner": report_planner, "powerplays": report_powerplays}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--heads", type=int, default=40)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--dealt", type=int, default=2000)
    parser.add_argument("--jobs", type=int, default=-1)
    asked = parser.parse_args()
    for part in asked.parts:
        PARTS[part](asked, Parallel(asked.jobs))


if __name__ == "__main__":
    main()
