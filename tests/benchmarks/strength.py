"""How the opponents fare against each other, and whether the coach's chances come true.

python tests/benchmarks/strength.py [--games N] [--sport NAME] [--thought TIMES] [GROUP...]
"""

import argparse
import time
from itertools import pairwise

import numpy as np
from joblib import Parallel, delayed

from jackhigh import SKILLS, Player, Registry
from jackhigh.opponent import BUDGET, choice_of
from jackhigh_play.analysis.arena import Pairing, interval, start_match

REPORTED = ("club", "international")
PAIRINGS = {
    "county": [("planner:county", "textbook:county")],
    "textbook": [(f"textbook:{s}", f"simple:{s}") for s in REPORTED],
    "skills": [(better, worse) for worse, better in pairwise(SKILLS)],
    "reading": [(f"simple:county:{eye}", "simple:county:blind") for eye in ("knows", "learns")],
    "levels": [(f"textbook:{level + 1}", f"textbook:{level}") for level in range(1, 10)],
}
VENUES = {"reading": "club", "levels": "club"}
RATED_EVERY = 7
RATING_BUDGET = 2500


def play(pairing, index, rating, thought):
    """Whether side a won, the seconds of its moves, the chances it was given, and its margins."""
    match = start_match(pairing, index)
    seconds, chances = [], []
    while not match.state.over:
        if rating and match.steps % RATED_EVERY == 0:
            chance = match.registry.opponent("planner").win_chance(match.turn(RATING_BUDGET))
            chances.append((chance, sum(match.state.in_hand.values())))
        began = time.process_time()
        turn = match.turn(BUDGET * (thought if match.state.to_play == "a" else 1))
        choice = choice_of(match.registry.opponent(match.up.brain), turn)
        if match.state.to_play == "a":
            seconds.append(time.process_time() - began)
        match.play(choice)
    margins = [end.score["a"] - end.score["b"] for end in match.state.card]
    return match.state.winner == "a", seconds, chances, margins


def report_calibration(games):
    """Positions by the favourite's chance. A game's share its result, so the error is by games."""
    rated = [(i, *each, won) for i, (won, _, chances, _) in enumerate(games) for each in chances]
    game, chance, left, won = np.array(rated).T
    won, chance = np.where(chance < 0.5, 1 - won, won), np.maximum(chance, 1 - chance)
    kinds = {"all": left > 0, "1 left": left == 1, "2-4": (left > 1) & (left < 5), "5+": left > 4}
    for low, high in pairwise((0.5, 0.6, 0.75, 0.9, 1.0)):
        kinds[f"{low:.0%} to {high:.0%}"] = (chance > low) & (chance <= high)
    for kind, rows in kinds.items():
        if count := rows.sum():
            surprise = (won - chance)[rows]
            by_game = np.bincount(game[rows].astype(int), surprise - surprise.mean())
            print(
                f"  {kind}: rated {chance[rows].mean():.1%}, won {won[rows].mean():.1%} "
                f"± {np.linalg.norm(by_game) / count:.1%}, of {count} positions"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=list(PAIRINGS))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--sport", action="append")
    parser.add_argument("--thought", type=int, default=1, help="multiplies the first side's budget")
    asked, registry = parser.parse_args(), Registry()
    for sport in asked.sport or registry.sports:
        for group in asked.groups:
            game = registry.game(sport, {"venue": VENUES.get(group, "ideal")})
            game.prepare()
            for names in PAIRINGS[group]:
                players = tuple(Player.parse(name, registry) for name in names)
                pairing = Pairing(sport, game.settings, players, asked.seed)
                how = group == "textbook", asked.thought
                jobs = (delayed(play)(pairing, index, *how) for index in range(asked.games))
                games = Parallel(asked.jobs)(jobs)
                wins = sum(won for won, *_ in games)
                low, high = interval(wins, asked.games)
                seconds = np.concatenate([seconds for _, seconds, *_ in games])
                margins = np.concatenate([margins for *_, margins in games])
                print(
                    f"{sport}: {names[0]} beats {names[1]} in {wins} of {asked.games} "
                    f"({low:.0%} to {high:.0%}), by {margins.mean():.2f} "
                    f"± {margins.std() / len(margins) ** 0.5:.2f} an end; "
                    f"a move takes {seconds.mean():.3f} s of CPU, "
                    f"at most {seconds.max():.2f} s",
                    flush=True,
                )
                if group == "levels":
                    turn = start_match(pairing, 0).turn(RATING_BUDGET)
                    print(f"  the coach forecast {registry.coach().win_chance(turn):.0%}")
                if group == "textbook":
                    report_calibration(games)


if __name__ == "__main__":
    main()
