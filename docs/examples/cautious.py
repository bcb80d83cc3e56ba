"""A bot for any sport. Try: jackhigh arena bowls cautious simple --plugin cautious.py"""

import numpy as np

from jackhigh import Opponent, hookimpl

TRIES = 40


class Cautious(Opponent):
    name = "cautious"
    summary = "Plays the shot whose worse half of results costs least."

    def choose(self, turn):
        game, state = turn.game, turn.state
        choices = [candidate.choice for candidate in game.candidates(state)]
        thrown = [choice for choice in choices if game.shot(state, choice.shot).thrown]
        if state.phase != "play" or not thrown:
            return choices[0]
        seed = turn.rng.integers(2**32)

        def worse_half(choice):
            # With one seed, every shot meets the same errors, so luck does not rank them.
            errors = np.random.default_rng(seed)
            tries = game.scatter(state, game.aim(state, choice), turn.skill, errors, TRIES)
            leads = game.batch(state, tries).lead * (1 if turn.side == "a" else -1)
            return np.sort(leads)[: TRIES // 2].mean(), leads.mean()

        return max(thrown[: turn.budget // TRIES], key=worse_half, default=choices[0])


@hookimpl
def jackhigh_opponents():
    return [Cautious()]
