"""The coach and the computer players under 4-3-2-1, and their calls of a power play.

python tests/benchmarks/scorings.py [--jobs N] [--heads N] [--games N] [PART...]

The parts are `last-ball`, `planner` and `powerplays`.
"""

import argparse
import math
from collections import Counter
from dataclasses import replace

import numpy as np
from joblib import Parallel, delayed
from loaded import game_of, registry

from jackhigh import SIDES, Choice, Match, Player, Turn, other
from jackhigh.opponent import BUDGET
from jackhigh_play.analysis.arena import interval

SKILL = "county"
SKILLS = dict.fromkeys(SIDES, SKILL)
PLAYS, POOL = 10_000, 300
CONSISTENCY = (("scorer", "consistency"),)
POWERPLAYS = {
    "9 ends": (("target", 0), ("ends", 9), ("powerplays", 1)),
    "two sets of 5": (("sets", 2), ("ends", 5), ("tiebreak_ends", 1), ("powerplays", 1)),
    "to 11": (("target", 11), ("powerplays", 1)),
}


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


def finished_heads():
    """A head for each count, with its share of real ends between textbook players."""
    game, heads, times, seed = game_of("bowls"), {}, Counter(), 0
    while times.total() < 2 * POOL:
        match = match_of(game, f"textbook:{SKILL}", f"textbook:{SKILL}", seed := seed + 1)
        for head in (a.outcome.head for a in match.run() if a.outcome.end and a.outcome.end.side):
            turned = tuple(replace(ball, side=other(ball.side)) for ball in head.balls)
            for each in (head, replace(head, balls=turned)):
                heads.setdefault(lead := game.count(each).lead, each)
                times[lead] += 1
    return [(n / times.total(), heads[lead]) for lead, n in times.items()]


class DealtGames:
    """Every way in which a game can go, if each end is dealt one of those heads.

    The referee and the computer's calls are real, and the chances are exact.
    """

    def __init__(self, settings, heads):
        self.game, self.rng = game_of("bowls", settings), np.random.default_rng(0)
        self.heads, self.next_states, self.chances = heads, {}, {}

    def chance(self, caller, state=None):
        """Of side a, which calls in this way. Side b calls at random."""
        state = state or self.game.start(self.rng)
        if state.over:
            return float(state.winner == "a")
        goal = self.game.goal(state)
        score = state.score if goal.points else state.score["a"] - state.score["b"]
        notes = frozenset(note for note in state.notes.items() if note[0] != "why")
        key = score, notes, goal, state.phase, state.to_play
        if (caller, key) not in self.chances:
            if key not in self.next_states:
                self.next_states[key] = self._after(state)
            ways = zip(self._shares(caller, state, goal), self.next_states[key], strict=True)
            self.chances[caller, key] = sum(p * self.chance(caller, s) for p, s in ways if p)
        return self.chances[caller, key]

    def _after(self, state):
        if state.phase == "toss":
            steps = [(replace(state, to_play=side), "take-mat") for side in SIDES]
        elif state.phase == "power play":
            steps = [(state, "power-play"), (state, "keep-power-play")]
        else:
            over = replace(state, in_hand=dict.fromkeys(SIDES, 0), phase="measure")
            heads = (head for _, head in self.heads)
            steps = [(replace(over, jack=h.jack, balls=h.balls), "measure") for h in heads]
        return [self.game.decide(each, Choice(shot), self.rng).state for each, shot in steps]

    def _shares(self, caller, state, goal):
        if state.phase != "power play":
            return (0.5, 0.5) if state.phase == "toss" else [p for p, _ in self.heads]
        if state.to_play == "a" and caller != "random":
            turn = Turn(self.game, state, SKILLS, self.rng)
            calls = caller != "never" and registry().opponent(caller).choose(turn).shot
            return (1, 0) if calls == "power-play" else (0, 1)
        # Each end that is left is as likely. With a target, there is about one for each shot.
        ends = goal.ends + goal.later_ends if goal.ends else goal.points - max(state.score.values())
        share = min(goal.powerplays[state.to_play == "b"] / ends, 1)
        return share, 1 - share


def powerplay_chances(settings, heads):
    games = DealtGames(settings, heads)
    return [games.chance(caller) for caller in ("textbook", "random", "never")]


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
    # The edge is least at club skill, so that gets the most games.
    for sport, skill, n in (
        ("bowls", "club", 1),
        ("bowls", "county", 4),
        ("petanque", "county", 4),
    ):
        games = run(delayed(planner_wins)(sport, skill, s) for s in range(asked.games // n))
        wins, margins = sum(won for won, _ in games), np.concatenate([each for _, each in games])
        error = margins.std() / math.sqrt(len(margins))
        low, high = interval(wins, len(games))
        print(
            f"{sport}, 4-3-2-1 to 100: planner:{skill} beats simple:{skill} in {wins} of "
            f"{len(games)} ({low:.0%} to {high:.0%}), "
            f"by {margins.mean():+.2f} ± {error:.2f} an end",
            flush=True,
        )


def report_powerplays(asked, run):
    heads = finished_heads()
    chances = run(delayed(powerplay_chances)(each, heads) for each in POWERPLAYS.values())
    for name, (computer, random, never) in zip(POWERPLAYS, chances, strict=True):
        print(
            f"{name}, against a side that calls at random: the computer's calls win "
            f"{computer:.1%}, random ones {random:.1%} and none {never:.1%}"
        )


PARTS = {"last-ball": report_last_ball, "planner": report_planner, "powerplays": report_powerplays}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--heads", type=int, default=40)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--jobs", type=int, default=-1)
    asked = parser.parse_args()
    for part in asked.parts:
        PARTS[part](asked, Parallel(asked.jobs))


if __name__ == "__main__":
    main()
