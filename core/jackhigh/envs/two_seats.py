"""PettingZoo's form: an agent for each side, taking turns as the referee says."""

from typing import Any

from gymnasium.spaces import Box
from gymnasium.utils.seeding import np_random
from numpy.typing import ArrayLike
from pettingzoo import AECEnv

from jackhigh.envs.acting import Shots
from jackhigh.envs.observing import Observations, Span
from jackhigh.envs.task import METADATA, Episode, Options, Skills, Task, begun, rendered, step_limit
from jackhigh.errors import JackhighError, pick
from jackhigh.registry import Registry
from jackhigh.values import SIDES, Reading, Side, Values

AGENTS: dict[str, Side] = {"side_0": "a", "side_1": "b"}


class PettingZooEnv(AECEnv):  # type: ignore[misc]
    """`side_0` is side a, and `side_1` is side b. A step is one ball."""

    metadata = {"name": "jackhigh_v0", **METADATA}  # noqa: RUF012

    def __init__(
        self,
        sport: str | None = None,
        settings: Values | None = None,
        *,
        skill: Skills = "club",
        reading: Reading = "learns",
        episode: Span = "end",
        shots: Shots = None,
        registry: Registry | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        super().__init__()
        self._task = task = Task(
            sport, settings, registry, skill, reading, shots, render_mode, episode
        )
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        self.observation_spaces = {agent: task.observation_space() for agent in AGENTS}
        self.action_spaces = {agent: task.action_space() for agent in AGENTS}
        self.observation_names, self.action_names = task.observer.names, task.menu.names
        self.render_mode = task.render_mode
        self._step_limit, self._steps = step_limit(max_episode_steps), 0
        self._rng = np_random()[0]
        self._episode: Episode | None = None

    def observation_space(self, agent: str) -> Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Box:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Options = None) -> None:
        if seed is not None:
            self._rng = np_random(seed)[0]
        self._episode = self._task.begin(self._rng, self._task.start_in(options))
        self.agents, self._steps = list(AGENTS), 0
        self._skip_agent_selection = None
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in AGENTS}
        self._report(self._episode)

    def observe(self, agent: str) -> Observations:
        return begun(self._episode).observe(AGENTS[pick(agent, AGENTS, "agent")])

    def step(self, action: ArrayLike | None) -> None:
        episode = begun(self._episode)
        if not self.agents:
            raise JackhighError("the episode is over: call reset")
        if episode.done or self._steps >= self._step_limit:
            self._was_dead_step(action)
            return
        episode.act(() if action is None else action)
        self._steps += 1
        self._report(episode)

    def _report(self, episode: Episode) -> None:
        self.rewards = {agent: episode.reward(side) for agent, side in AGENTS.items()}
        # Only the last step has a reward, so there is nothing to add up.
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(AGENTS, bool(episode.last))
        self.truncations = dict.fromkeys(
            AGENTS, episode.truncated or self._steps >= self._step_limit
        )
        self.agent_selection = self.agents[SIDES.index(episode.state.to_play or "a")]

    def render(self) -> Any:
        """A picture of the head as an array, or the `Scene`, as `render_mode` says."""
        return self.render_mode and rendered(begun(self._episode).scene(), self.render_mode)

    def close(self) -> None:
        self._episode = None
