"""The bocce example against pétanque."""

import math

import numpy as np
from measuring import EXAMPLES, rate, report

from jackhigh import SIDES, Choice, Registry

HEADS, TRIES, BALLS, ROUNDS = 8, 125, 7, 5


def shots_into_heads(game, rng):
    """As pétanque's workload: each shot in turn into a full head, with a county player's hand."""
    work = []
    for _ in range(HEADS):
        placed = [game.ball("jack", None, (rng.uniform(-0.8, 0.8), rng.uniform(11, 15)), {})]
        while len(placed) <= BALLS:
            at = tuple(rng.normal(placed[0].at, (0.2, 0.35)).tolist())
            if all(math.dist(at, ball.at) > 0.12 for ball in placed):
                placed.append(game.ball(f"ball{len(placed)}", SIDES[len(placed) % 2], at, {}))
        jack, *balls = placed
        turn = {"to_play": "a", "in_hand": {"a": 1, "b": 0}, "score": dict.fromkeys(SIDES, 0)}
        state = game.arrange(jack, tuple(balls), origin=None, **turn)
        for shot in game.shots(state):
            meant = game.aim(
                state, Choice(shot.name, (balls[0] if shot.style == "strike" else jack).at)
            )
            work.append((state, game.scatter(state, meant, "county", rng, TRIES)))
    return work


def main():
    registry = Registry([EXAMPLES / "bocce/jackhigh_bocce.py"])
    workload = registry.sport("petanque").lab(registry).workload
    for settings in ({"venue": "ideal"}, {"venue": "club", "layout": 1}):
        games = {registry.game("petanque", settings): workload}
        games[registry.game("bocce", settings)] = shots_into_heads
        works = [(game, make(game, np.random.default_rng(0))) for game, make in games.items()]
        rounds = [[rate(*each, repeat=1) for each in works] for _ in range(ROUNDS)]
        petanque, bocce = np.max(rounds, axis=0)
        game, work = works[1]
        touching = np.concatenate([game.batch(*each).contacts > 0 for each in work]).mean()
        report(f"pétanque at {settings['venue']}, deliveries a second", f"{petanque:,.0f}")
        report("  bocce", f"{bocce:,.0f}")
        report("  share of bocce's that make contact", f"{touching:.0%}", "most")
        report("  bocce against pétanque", f"{bocce / petanque:.2f} x", "0.5 x")


if __name__ == "__main__":
    main()
