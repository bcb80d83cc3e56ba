"""What the three environments share: the game, the seats, the spaces, and one episode's match."""

import math
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import ArrayLike

from jackhigh.envs.acting import Menu, Shots, has_ball_to_play, routine_choice
from jackhigh.envs.observing import LARGEST, SPANS, Observations, Observer, Span, points_to
from jackhigh.errors import JackhighError, blame, pick, quoted, within
from jackhigh.levels import parse_ability
from jackhigh.match import Match
from jackhigh.opponent import Opponent, choice_of
from jackhigh.player import Player
from jackhigh.positions import bare_head
from jackhigh.registry import Registry
from jackhigh.scene import Scene
from jackhigh.settings import Setting, by_name
from jackhigh.shots import Choice
from jackhigh.state import Outcome, State
from jackhigh.values import READINGS, SIDES, Ability, Frozen, Reading, Side, Values, other

Skills: TypeAlias = Ability | Mapping[Side, Ability]
Options: TypeAlias = dict[str, Any] | None

MOST_ACTIONS = 10_000
"""Two sides that kill every end would never finish a game."""
MOST_OPENINGS = 100
RENDER_MODES = ["rgb_array", "scene"]
METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 1}


class Task:
    def __init__(
        self,
        sport: str | None,
        settings: Values | None,
        registry: Registry | None,
        skill: Skills,
        reading: Reading,
        shots: Shots,
        render_mode: str | None,
        episode: Span = "end",
    ) -> None:
        if not isinstance(settings, Mapping | None):
            given = quoted(settings)
            raise JackhighError(f"settings: give a dict of names and values, not {given}")
        self.registry = registry or Registry()
        sport = next(iter(self.registry.sports), "") if sport is None else sport
        self.game = self.registry.game(sport, settings or Frozen())
        if self.game.sides != SIDES or bare_head(self.game).jack is None:
            name = self.game.format.name
            raise JackhighError(f"the format '{name}' is not two sides playing to a jack")
        self.span, self.menu = pick(episode, SPANS, "episode"), Menu(self.game, shots)
        self.observer = Observer(self.game, self.span)
        skills = skill if isinstance(skill, Mapping) else dict.fromkeys(SIDES, skill)
        with within("skill"):
            named = by_name({str(side): each for side, each in skills.items()}, SIDES, "side")
        self.players = {side: _player(side, named.get(side, "club"), reading) for side in SIDES}
        self.render_mode = render_mode and pick(render_mode, RENDER_MODES, "render mode")
        self.opponents: dict[Side, Opponent] = {}
        """For the sides that no agent plays."""

    def observation_space(self) -> Box[Any]:
        return Box(-LARGEST, LARGEST, (len(self.observer.names),), np.float32)

    def action_space(self) -> Box[Any]:
        return Box(-1.0, 1.0, (len(self.menu.names),), np.float32)

    def start_in(self, options: Options) -> State | None:
        """The position that `reset` was asked to start from."""
        if (start := (options or {}).get("start")) is None:
            return None
        if not isinstance(start, State) or start.over:
            raise JackhighError("start: give the State of a game that is not over")
        for side in SIDES:
            balls = start.in_hand[side] + sum(ball.side == side for ball in start.balls)
            if balls > self.game.balls_each:
                raise JackhighError(f"start: side {side} has too many balls for this format")
        with within("start"), blame(f"is it a State of '{self.game.sport.name}'? That sport"):
            self.game.status(start)
        return start

    def begin(self, rng: np.random.Generator, start: State | None) -> "Episode":
        """An episode in which an agent is up. One that ends before that is passed over."""
        seats = {side: [player] for side, player in self.players.items()}
        for _ in range(MOST_OPENINGS):
            match = Match(self.registry, self.game, seats, int(rng.integers(2**63)), start)
            if not (episode := Episode(self, match)).done:
                return episode
        raise JackhighError(f"in {MOST_OPENINGS} tries, no agent had a ball to play")


def _player(side: Side, skill: Ability, reading: Reading) -> Player:
    ability, reading = parse_ability(skill), pick(reading, READINGS, "reading")
    return Player(side, "agent", ability, reading)


class Episode:
    """A match that plays on by itself until an agent has a ball to play."""

    def __init__(self, task: Task, match: Match) -> None:
        self.task, self.match = task, match
        self.last: Outcome | None = None
        """The outcome that finished it."""
        self._play_on()

    @property
    def truncated(self) -> bool:
        return self.last is None and self.match.steps >= MOST_ACTIONS

    @property
    def done(self) -> bool:
        return self.last is not None or self.truncated

    @property
    def state(self) -> State:
        return self.last.head if self.last else self.match.state

    def observe(self, side: Side) -> Observations:
        end = self.last.end if self.last else None
        return self.task.observer.one(self.state, side, end)

    def reward(self, side: Side) -> float:
        if self.last is None:
            return 0.0
        if self.task.span == "end":
            return float(points_to(self.last.end, side) if self.last.end else 0)
        winner = self.last.state.winner
        return float(winner == side) - float(winner == other(side))

    def act(self, action: ArrayLike) -> None:
        menu, turn = self.task.menu, self.match.turn()
        if turn.side in self.task.opponents:
            raise JackhighError("the opponent failed to play: call reset")
        self._play(menu.choice(turn, menu.checked(action)))
        self._play_on()

    def scene(self) -> Scene:
        return self.match.reading("sees").scene(self.state)

    def _play_on(self) -> None:
        while not self.done:
            turn = self.match.turn()
            if opponent := self.task.opponents.get(turn.side):
                self._play(choice_of(opponent, turn))
            elif has_ball_to_play(turn.game, turn.state):
                return
            else:
                self._play(routine_choice(turn))

    def _play(self, choice: Choice) -> None:
        outcome = self.match.play(choice).outcome
        if outcome.state.over or (outcome.end and self.task.span == "end"):
            self.last = outcome


def begun(episode: Episode | None) -> Episode:
    if episode is None:
        raise JackhighError("call reset first")
    return episode


def rendered(scene: Scene, mode: str) -> Any:
    """The scene itself, or its picture as an array."""
    if mode == "scene":
        return scene
    from jackhigh.envs.pixels import pixels

    return pixels(scene)


def checked_count(name: str, given: int, most: int = 1_000_000) -> int:
    return int(Setting(name, 1, "", low=1, high=most).parse(given))


def step_limit(max_episode_steps: int | None) -> float:
    """Gymnasium takes both None and -1 to mean no limit."""
    if max_episode_steps is None or max_episode_steps == -1:
        return math.inf
    return checked_count("max_episode_steps", max_episode_steps, 2**53)
