"""A call that is worth thought, such as a power play."""

from jackhigh import Candidate, Turn
from jackhigh_opponents.temperament import abilities
from jackhigh_opponents.valuing.game_odds import chances_from

SLIGHT = 1e-6
"""A smaller gain is no reason to leave the plainest answer."""


def call_chances(turn: Turn) -> dict[Candidate, float]:
    """The chance of the game after each answer, best first. Empty at any other step."""
    game, state, skills = turn.game, turn.state, abilities(turn)
    if state.phase == "play" or not any(shot.tactical for shot in game.shots(state)):
        return {}
    chances, candidates = {}, game.candidates(state)
    for each in (c for c in candidates if not game.shot(state, c.choice.shot).thrown):
        after = game.decide(state, game.checked(state, each.choice), turn.rng).state
        chance = chances_from(game, (skills["a"], skills["b"]), after)[1]
        chances[each] = chance if turn.side == "a" else 1 - chance
    best_first = sorted(chances, key=lambda c: -chances[c] - SLIGHT * (c is candidates[0]))
    return {each: chances[each] for each in best_first}
