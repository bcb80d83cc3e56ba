"""A trained policy in a seat."""

from jackhigh.envs.acting import Menu, Policy, Shots, has_ball_to_play, routine_choice
from jackhigh.envs.observing import SPANS, Observer, Span
from jackhigh.errors import pick
from jackhigh.opponent import Opponent, Turn
from jackhigh.shots import Choice


class PolicyOpponent(Opponent):
    """`policy` turns a batch of observations into a batch of actions.

    Give the `episode` and `shots` of the environment that it was trained in.
    """

    summary = "Plays by a trained policy."

    def __init__(
        self, name: str, policy: Policy, *, episode: Span = "end", shots: Shots = None
    ) -> None:
        self.name, self._policy, self._shots = name, policy, shots
        self._span = pick(episode, SPANS, "episode")
        self._by_game: dict[object, tuple[Menu, Observer]] = {}

    def choose(self, turn: Turn) -> Choice:
        game, state = turn.game, turn.state
        if not has_ball_to_play(game, state):
            return routine_choice(turn)
        if (key := (game.sport.name, game.settings)) not in self._by_game:
            self._by_game[key] = Menu(game, self._shots), Observer(game, self._span)
        menu, observer = self._by_game[key]
        seen = observer.one(state, turn.side)
        return menu.choice(turn, menu.checked(self._policy(seen[None]), 1)[0])
