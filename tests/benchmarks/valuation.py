"""How far out the coach's chance for one head is, with the game hanging on that end.

python tests/benchmarks/valuation.py [--heads N] [--sport NAME] [--jobs N] [LEFT...]

The heads come from `textbook` games at county skill, which the fitted value has never seen.
"""

import argparse
from dataclasses import replace

import numpy as np
from joblib import Parallel, delayed
from loaded import game_of, registry

from jackhigh import SIDES, Match, Player, Turn
from jackhigh.opponent import BUDGET
from jackhigh_opponents.search.trials import Search
from jackhigh_opponents.valuing.end_values import EndValues

SKILL = "county"
SKILLS = dict.fromkeys(SIDES, SKILL)
PLAYS, LONGER = 3000, 30


def any_head(sport, left, seed):
    """Each side needs one or two points for the game."""
    game, player = game_of(sport), Player.parse(f"textbook:{SKILL}", registry())
    match = Match(registry(), game, {side: [player] for side in SIDES}, seed)
    while match.state.phase != "play" or sum(match.state.in_hand.values()) != left:
        match.play(match.think())
    target = game.goal(match.state).points
    return replace(match.state, score={"a": target - 1 - seed % 2, "b": target - 1 - seed // 2 % 2})


def played(game, state, choice, end_values):
    """The chance after the last ball, from playing it many times with a hand's random errors."""
    if not game.shot(state, choice.shot).thrown:
        count = game.count(state)
        wins = end_values.scored(np.array([count.points * (1 if count.holder == "a" else -1)]))
    else:
        tries = game.scatter(state, game.aim(state, choice), SKILL, np.random.default_rng(1), PLAYS)
        wins = end_values.counted([game.batch(state, tries)]).win
    return wins.mean()


def weigh(sport, left, seed):
    """Side a's chance: in truth, by gaps alone, at a glance and as stated; and the error bar."""
    game, state, coach = game_of(sport), any_head(sport, left, seed), registry().coach()

    def turn(budget, stream):
        return Turn(game, state, SKILLS, np.random.default_rng([seed, stream]), budget)

    def for_a(chance):
        return chance if state.to_play == "a" else 1 - chance

    end_values, best = EndValues(game, state, SKILLS), coach.advise(turn(BUDGET, 0))[0]
    if left == 1:
        truth = played(game, state, coach.advise(turn(5 * BUDGET, 1))[0].choice, end_values)
    else:
        truth = coach.win_chance(turn(LONGER * BUDGET, 1))
    by_gaps = end_values.state_by_gaps(state, np.random.default_rng(0)).win[0]
    glance = Search(turn(0, 2)).now().win[0]
    stated = coach.win_chance(turn(BUDGET, 3))
    return truth, by_gaps, glance, stated, for_a(best.win_chance), best.noise


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("left", nargs="*", type=int, default=[1, 2, 3, 4])
    parser.add_argument("--heads", type=int, default=40)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--sport", action="append")
    asked = parser.parse_args()
    for sport in asked.sport or registry().sports:
        game_of(sport).prepare()
        for left in asked.left:
            heads = (delayed(weigh)(sport, left, seed) for seed in range(asked.heads))
            truth, *figures, noise = np.array(Parallel(asked.jobs)(heads)).T
            by_gaps, glance, stated, advised = 100 * np.abs(np.array(figures) - truth)
            print(
                f"{sport}, {left} left: the mean error is {stated.mean():.1f} points "
                f"({glance.mean():.1f} at a glance, {by_gaps.mean():.1f} by gaps alone); "
                f"{np.mean(advised <= 200 * noise + 0.1):.0%} are within two error bars",
                flush=True,
            )


if __name__ == "__main__":
    main()
