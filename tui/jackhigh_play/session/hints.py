"""The coach's advice in a game: ranked shots, replies and a heat map."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from jackhigh import Advice, Choice, Delivery, Game, Match, Point, State, Turn
from jackhigh.errors import blame
from jackhigh.opponent import COACH_BUDGET
from jackhigh.scene import Preview
from jackhigh.values import Point3
from jackhigh_play.protocol.overlays import trace_of
from jackhigh_play.protocol.views import Heat
from jackhigh_play.session.aim import Aim
from jackhigh_play.weighing import Reply, best_reply, weigh

MOST = 5
GRID = (25, 41)
FIRST_BUDGET = 2000
"""For an answer that comes at once, and stands until the full budget has been spent."""


@dataclass(frozen=True)
class Suggestion:
    """One of the coach's shots, or with a `comparison` the player's own among them."""

    advice: Advice
    preview: Preview | None
    at: Point | None
    """Where to mark it on the ground."""
    comparison: str | None = None
    delivery: Delivery | None = None
    """As the coach aims it, on its own reading of the ground."""

    @property
    def own(self) -> bool:
        """Whether it is the player's."""
        return self.comparison is not None


@dataclass(frozen=True)
class DrawnReply:
    """The best reply to one of the hints, with what to draw of it."""

    reply: Reply
    trace: tuple[Point3, ...]
    """Where the ball that is replied to went."""
    preview: Preview | None = None
    provisional: bool = False


@dataclass(frozen=True)
class Hints:
    """All that the coach has said so far in a turn."""

    shots: Sequence[Suggestion] = ()
    """Best first. Empty while the coach thinks."""
    selected: int = 0
    provisional: bool = False
    """Whether this is the first ranking, which a longer search will replace."""
    heat: Heat | None = None
    replying: bool = False
    """Whether the player wants the reply to the selected shot."""
    answer: DrawnReply | None = None
    """That reply, once it is known."""

    @property
    def chosen(self) -> Suggestion:
        """The selected shot."""
        return self.shots[self.selected]

    @property
    def own(self) -> int | None:
        """The place of the player's own shot, if it is among them."""
        return next((place for place, shot in enumerate(self.shots) if shot.own), None)

    def following(self, earlier: "Hints") -> "Hints":
        """With the shot selected that `earlier` has. If that was dropped, it is kept at the end."""
        was = earlier.chosen
        for place, shot in enumerate(self.shots):
            # A longer search moves a shot's target and controls a little, but it is the same idea.
            same = shot.advice.text == was.advice.text or shot.advice.choice == was.advice.choice
            if shot.own == was.own and (same or was.own):
                return replace(self, selected=place)
        return replace(self, shots=[*self.shots, was], selected=len(self.shots))


def mappable(state: State) -> bool:
    """Whether it matters where the ball stops, so that a heat map means something."""
    return state.phase == "play" and state.jack is not None


def suggestion(game: Game, state: State, advice: Advice) -> Suggestion:
    """A shot with its path."""
    choice = advice.choice
    meant = game.aim(state, choice) if game.shot(state, choice.shot).thrown else None
    preview = game.preview(state, meant) if meant else None
    return Suggestion(advice, preview, choice.at, delivery=meant)


def ranking(match: Match, own: Aim | None, turn: Turn) -> Hints:
    """The coach's best shots for the player who is up, and their `own` if it is given."""
    coach, shots = match.registry.coach(), []
    with blame(f"coach '{coach.name}'"):
        for each in weigh(coach, turn, [_as_aimed(own)] if own else [], MOST):
            shot = suggestion(turn.game, turn.state, each.advice)
            if own and each.asked:
                shot = replace(shot, at=_spot(own, shot.preview), comparison=each.comparison)
            shots.append(shot)
    hints = Hints(shots, provisional=turn.budget < COACH_BUDGET)
    return replace(hints, selected=hints.own or 0)


def glance(match: Match, turn: Turn) -> float:
    """Side a's chance on a small budget. A coach that practises at each length does so now."""
    coach = match.registry.coach()
    with blame(f"coach '{coach.name}'"):
        return coach.win_chance(turn)


def _as_aimed(aim: Aim) -> Choice:
    """With the launch values that the player's aim gives, which the coach's reading would not."""
    if aim.level is None or not aim.shot.thrown:
        return aim.choice
    return replace(aim.choice, controls=aim.game.aim(aim.state, aim.choice).values)


def _spot(aim: Aim, preview: Preview | None) -> Point | None:
    """By hand the target is left behind, so the path has to say where the ball is going."""
    if not (aim.by_hand and preview and preview.path and (at := aim.choice.at)):
        return aim.choice.at
    path = [point[:2] for point in preview.path]
    return path[-1] if aim.shot.style == "point" else min(path, key=lambda p: math.dist(p, at))


def reply_to(match: Match, choice: Choice, turn: Turn) -> DrawnReply:
    """The best reply to a shot, on the ground as the coach reads it."""
    coach, game, state = match.registry.coach(), turn.game, turn.state
    with blame(f"coach '{coach.name}'"):
        reply = best_reply(coach, turn, choice)
        thrown = game.shot(state, choice.shot).thrown
        trace = trace_of(game.motion(state, game.aim(state, choice))) if thrown else ()
        if reply.advice is None:
            return DrawnReply(reply, trace)
        preview = suggestion(game, reply.head, reply.advice).preview
    return DrawnReply(reply, trace, preview, provisional=turn.budget < COACH_BUDGET)


def heat_map(match: Match, turn: Turn) -> Heat:
    """Where a ball is worth finishing."""
    coach = match.registry.coach()
    scene = turn.game.scene(turn.state)
    # Finest near the focus, where a few centimetres matter most.
    xs, ys = (
        np.unique(np.clip(centre + reach * np.sinh(np.linspace(-2, 2, n)) / np.sinh(2), low, high))
        for centre, reach, n, low, high in zip(
            scene.focus, (scene.reach, 2 * scene.reach), GRID, scene.low, scene.high, strict=True
        )
    )
    spots = np.stack(np.meshgrid(xs, ys, indexing="ij"), axis=-1).reshape(-1, 2)
    with blame(f"coach '{coach.name}'"):
        worth = coach.worth(turn, spots).reshape(len(xs), len(ys))
    low, high = float(np.nanmin(worth)), float(np.nanmax(worth))
    return Heat(xs, ys, np.nan_to_num((worth - low) / max(high - low, 1e-9)), low, high)
