"""Gymnasium's vector form: side a in many ends at once, held as arrays."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from jackhigh.envs.acting import Policy, Shots
from jackhigh.envs.many_ends import OpenedEnd
from jackhigh.envs.observing import Observations
from jackhigh.envs.task import METADATA, Options, Skills, Task, checked_count, rendered, step_limit
from jackhigh.errors import JackhighError, quoted
from jackhigh.registry import Registry
from jackhigh.state import State
from jackhigh.states import States
from jackhigh.values import Bools, Floats, Ints, Reading, Values

ENDS_AN_OPENING = 16
"""About how many ends in a row an environment plays from one opening, whose aims cost time."""


class VectorEnv(gymnasium.vector.VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """`num_envs` ends, which share `openings` grounds and jacks that are renewed in turn.

    `opponent` is a policy. Without one, side b plays the plainest shot at the jack.
    """

    metadata = {**METADATA, "autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        sport: str | None = None,
        settings: Values | None = None,
        *,
        num_envs: int = 4096,
        opponent: Policy | None = None,
        skill: Skills = "club",
        reading: Reading = "learns",
        shots: Shots = None,
        openings: int = 4,
        registry: Registry | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        if opponent is not None and not callable(opponent):
            given = quoted(opponent)
            raise JackhighError(f"opponent: give a policy, not {given}, or use GymnasiumEnv")
        self._task = task = Task(sport, settings, registry, skill, reading, shots, render_mode)
        self.num_envs, self._opponent = checked_count("num_envs", num_envs), opponent
        self._slots = min(checked_count("openings", openings), self.num_envs)
        self.single_observation_space = task.observation_space()
        self.single_action_space = task.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_names, self.action_names = task.observer.names, task.menu.names
        self.render_mode = task.render_mode
        self._step_limit = step_limit(max_episode_steps)
        self._played = np.zeros(self.num_envs, np.int64)
        """The steps of each environment's episode."""
        self._start: State | None = None
        self._steps = 0
        self._openings: list[OpenedEnd] = []
        """Those that new ends start from."""
        self._ends: dict[OpenedEnd, tuple[Ints, States]] = {}
        """Each opening's environments, and their states."""

    def reset(
        self, *, seed: int | None = None, options: Options = None
    ) -> tuple[Observations, dict[str, Any]]:
        if "reset_mask" in (options or {}):
            raise JackhighError("reset_mask: these environments are reset all together")
        super().reset(seed=seed)
        self._start, self._steps, self._ends = self._task.start_in(options), 0, {}
        self._openings = [self._opening() for _ in range(self._slots)]
        self._begin(np.arange(self.num_envs))
        return self._results()[0], {}

    def step(self, actions: ArrayLike) -> tuple[Observations, Floats, Bools, Bools, dict[str, Any]]:
        """An environment whose end finished in the last step starts again, ignoring its action."""
        if not self._ends:
            raise JackhighError("call reset first")
        actions = self._task.menu.checked(actions, self.num_envs)
        done = self._played >= self._step_limit
        for rows, states in self._ends.values():
            done[rows] |= states.over
        finished = np.concatenate([rows[done[rows]] for rows, _ in self._ends.values()])
        self._ends = {
            opening: (rows[going], opening.step(states[going], actions[rows[going]]))
            for opening, (rows, states) in self._ends.items()
            if (going := ~done[rows]).any()
        }
        self._played += 1
        self._renew()
        self._begin(finished)
        return *self._results(), self._played >= self._step_limit, {}

    def render(self) -> tuple[Any, ...] | None:
        """For each environment, a picture as an array or the `Scene`, as `render_mode` says."""
        if not self.render_mode:
            return None
        if not self._ends:
            raise JackhighError("call reset first")
        scenes = {
            row: opening.scene(states, index)
            for opening, (rows, states) in self._ends.items()
            for index, row in enumerate(rows.tolist())
        }
        return tuple(rendered(scenes[row], self.render_mode) for row in range(self.num_envs))

    def _opening(self) -> OpenedEnd:
        return OpenedEnd(self._task, self._opponent, self.np_random, self._start)

    def _renew(self) -> None:
        life = ENDS_AN_OPENING * (self._task.game.balls_each + 1)
        self._steps += 1
        for slot in range(self._slots):
            if (self._steps + slot * life // self._slots) % life == 0:
                self._openings[slot] = self._opening()

    def _begin(self, finished: Ints) -> None:
        self._played[finished] = 0
        for slot, opening in enumerate(self._openings):
            if len(rows := finished[finished % self._slots == slot]):
                states = opening.begin(len(rows))
                if opening in self._ends:
                    old_rows, old = self._ends[opening]
                    rows, states = np.concatenate([old_rows, rows]), States.joined([old, states])
                self._ends[opening] = rows, states

    def _results(self) -> tuple[Observations, Floats, Bools]:
        seen = np.empty((self.num_envs, len(self.observation_names)), np.float32)
        rewards, over = np.empty(self.num_envs), np.empty(self.num_envs, np.bool_)
        for rows, states in self._ends.values():
            seen[rows] = self._task.observer.heads(states, "a")
            rewards[rows], over[rows] = states.lead * states.over, states.over
        return seen, rewards, over
