"""How many ends two equal players kill, with which shots, and at which lengths.

python tests/benchmarks/dead_ends.py [--ends N] [--sport NAME] [--player BRAIN:SKILL] [--set K=V]
"""

import argparse
import math
from collections import Counter
from dataclasses import dataclass
from itertools import count

import numpy as np
from joblib import Parallel, delayed
from loaded import registry

from jackhigh import Match, Player
from jackhigh_play.analysis.arena import interval

TRIES = 128
# A shot that kills this often did not do so by accident.
LIKELY = 0.2
ENDS_A_JOB = 25


@dataclass(frozen=True)
class PlayedEnd:
    length: float
    """Of the jack when the first ball was played."""
    room: float
    """From that jack to the far end of the surface."""
    balls: int
    strikes: int
    killer: str | None
    """The shot that killed the jack, if one did."""
    by_starter: bool
    """Whether the end's last ball was from the side that played its first."""
    scored: bool


def play(sport, settings, player, job, wanted):
    """The first `wanted` ends of this job's games."""
    game, seat = registry().game(sport, settings), [Player.parse(player, registry())]
    found, seeds = [], count(job * ENDS_A_JOB)
    while len(found) < wanted:
        match = Match(registry(), game, {"a": seat, "b": seat}, next(seeds))
        found += ends_of(match, wanted - len(found))
    return found


def ends_of(match, most):
    game, state, played, found = match.game, match.state, [], []
    for action in match.run():
        if state.phase == "play" and action.delivery:
            played.append((state, game.shot(state, action.choice.shot).style))
        if (end := action.outcome.end) and played:
            first, dead = played[0][0], action.outcome.head.jack is None
            found.append(
                PlayedEnd(
                    length=math.dist(first.origin, first.jack.at),
                    room=game.settings["length"] - first.jack.y,
                    balls=len(played),
                    strikes=sum(style == "strike" for _, style in played),
                    killer=killer(match, state, action) if dead else None,
                    by_starter=action.side == first.to_play,
                    scored=end.points > 0,
                )
            )
            played = []
        if len(found) == most:
            break
        state = action.outcome.state
    return found


def killer(match, state, action):
    game, skill = match.game, match.players[action.side][action.player].skill
    tries = game.scatter(state, action.intended, skill, np.random.default_rng(0), TRIES)
    likely = np.isnan(game.batch(state, tries).jack[:, 0]).mean() >= LIKELY
    target = min((state.jack, *state.balls), key=lambda b: math.dist(b.at, action.choice.at))
    aimed = "the jack" if target is state.jack else "a ball"
    return f"{action.choice.shot} at {aimed}, {'a likely kill' if likely else 'by accident'}"


def report(sport, ends):
    killed = [end for end in ends if end.killer]
    void = sum(not end.scored for end in killed)
    low, high = interval(void, len(ends))
    strikes = sum(end.strikes for end in ends) / sum(end.balls for end in ends)
    print(
        f"{sport}: {void} of {len(ends)} ends were dead ({low:.0%} to {high:.0%}), "
        f"and a dead jack scored in {len(killed) - void} more. "
        f"{strikes:.0%} of balls were strikes."
    )
    print(f"    {sum(end.by_starter for end in killed):4} by the side that began the end")
    for name, times in Counter(end.killer for end in killed).most_common():
        print(f"    {times:4} by {name}")
    for title, measure in (("length", lambda e: e.length), ("room behind", lambda e: e.room)):
        for third in np.array_split(np.array(sorted(ends, key=measure)), min(3, len(ends))):
            print(
                f"    {title} {measure(third[0]):.1f} to {measure(third[-1]):.1f} m: "
                f"the jack died in {sum(bool(end.killer) for end in third)} of {len(third)}"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ends", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--sport", action="append")
    parser.add_argument("--player", default="planner:international")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    asked = parser.parse_args()
    settings = dict(pair.split("=", 1) for pair in asked.set)
    shares = [min(ENDS_A_JOB, asked.ends - done) for done in range(0, asked.ends, ENDS_A_JOB)]
    for sport in asked.sport or registry().sports:
        registry().game(sport, settings).prepare()
        jobs = (delayed(play)(sport, settings, asked.player, *job) for job in enumerate(shares))
        report(sport, [end for ends in Parallel(asked.jobs)(jobs) for end in ends])


if __name__ == "__main__":
    main()
