"""CPU time for a hint's two rankings and for a planner's move, and the process's memory."""

import time
from collections import defaultdict
from statistics import median

import psutil

from jackhigh import SIDES, Match, Player, Registry
from jackhigh.opponent import COACH_BUDGET
from jackhigh_tui.session.coaching import FIRST_BUDGET

BALLS, HINT_EVERY = 24, 3


def timed(seconds, work, *arguments):
    began = time.process_time()
    result = work(*arguments)
    seconds.append(time.process_time() - began)
    return result


def measure(registry, sport, venue):
    """Hints begin at the first ball, so one of them pays for practice at a new length."""
    game, seat = registry.game(sport, {"venue": venue}), [Player.parse("planner:10", registry)]
    game.prepare()
    match, seconds = Match(registry, game, dict.fromkeys(SIDES, seat), 1), defaultdict(list)
    while len(seconds["a move"]) < BALLS:
        if match.state.phase != "play":
            match.play(match.think())
            continue
        if len(seconds["a move"]) % HINT_EVERY == 0:
            timed(seconds["the first ranking"], registry.coach().advise, match.turn(FIRST_BUDGET))
            timed(seconds["the settled one"], registry.coach().advise, match.turn(COACH_BUDGET))
        match.play(timed(seconds["a move"], match.think))
    for name, times in seconds.items():
        print(f"{sport}, {venue}: {name} takes {median(times):.2f} s, at most {max(times):.2f} s")


if __name__ == "__main__":
    registry = Registry()
    for sport in registry.sports:
        for venue in ("ideal", "club"):
            measure(registry, sport, venue)
    print(f"The process holds {psutil.Process().memory_info().rss / 1e6:.0f} MB")
