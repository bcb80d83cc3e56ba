"""Gymnasium's form: side a, against a chosen opponent."""

from typing import Any

import gymnasium
from numpy.typing import ArrayLike

from jackhigh.envs.acting import Shots
from jackhigh.envs.observing import Observations, Span
from jackhigh.envs.task import METADATA, Episode, Options, Skills, Task, begun, rendered
from jackhigh.errors import JackhighError, quoted
from jackhigh.opponent import Opponent
from jackhigh.player import Player
from jackhigh.registry import Registry
from jackhigh.values import Reading, Values


class GymnasiumEnv(gymnasium.Env[Observations, ArrayLike]):
    """A step is one of side a's balls, and whatever the opponent plays before its next.

    `opponent` is an `Opponent` or its name, which has side b's `skill`, or `BRAIN:SKILL[:READING]`.
    """

    metadata = METADATA

    def __init__(
        self,
        sport: str | None = None,
        settings: Values | None = None,
        *,
        opponent: str | Opponent = "textbook",
        skill: Skills = "club",
        reading: Reading = "learns",
        episode: Span = "end",
        shots: Shots = None,
        registry: Registry | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._task = task = Task(
            sport, settings, registry, skill, reading, shots, render_mode, episode
        )
        if isinstance(opponent, str):
            player = Player.parse(opponent, task.registry)
            if ":" in opponent or opponent.strip().casefold() != player.brain:
                task.players["b"] = player
            opponent = task.registry.opponent(player.brain)
        if not isinstance(opponent, Opponent):
            raise JackhighError(f"opponent: give a name or an Opponent, not {quoted(opponent)}")
        task.opponents["b"] = opponent
        self.observation_space, self.action_space = task.observation_space(), task.action_space()
        self.observation_names, self.action_names = task.observer.names, task.menu.names
        self.render_mode = task.render_mode
        self._episode: Episode | None = None

    def reset(
        self, *, seed: int | None = None, options: Options = None
    ) -> tuple[Observations, dict[str, Any]]:
        super().reset(seed=seed)
        self._episode = self._task.begin(self.np_random, self._task.start_in(options))
        return self._episode.observe("a"), {}

    def step(self, action: ArrayLike) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        if (episode := begun(self._episode)).done:
            raise JackhighError("the episode is over: call reset")
        episode.act(action)
        return episode.observe("a"), episode.reward("a"), bool(episode.last), episode.truncated, {}

    def render(self) -> Any:
        """A picture of the head as an array, or the `Scene`, as `render_mode` says."""
        return self.render_mode and rendered(begun(self._episode).scene(), self.render_mode)
