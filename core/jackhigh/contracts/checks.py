"""What may pass into and out of the methods of a game or a scorer."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from jackhigh.errors import IllegalChoice, InvalidValue, quoted
from jackhigh.guards import (
    FLOATS,
    RESULT,
    Guard,
    need,
    need_each,
    need_finite,
    need_shape,
    one,
    several,
    wrong,
)
from jackhigh.scene import Motion, Preview, Scene
from jackhigh.settings import Setting
from jackhigh.shots import Candidate, Choice, Deliveries, Delivery, Heads, Shot
from jackhigh.standing import Count, Goal, Status
from jackhigh.state import Ball, End, Event, Outcome, State, Verdict
from jackhigh.states import States
from jackhigh.values import SIDES


def game_name(game: Any) -> str:
    """How an error speaks of a game, even one that is not yet set up."""
    return f"sport '{game.sport.name}'" if hasattr(game, "sport") else type(game).__name__


def _status(status: Any, *_: object) -> None:
    need(Status, status)
    need(Verdict, status.why, "Status.why")


def _state(state: Any, what: str = RESULT) -> None:
    need(State, state, what)
    if state.to_play not in (*SIDES, None):
        raise wrong("to_play", "'a', 'b' or None", state.to_play)


def _outcome(outcome: Any, *_: object) -> None:
    need(Outcome, outcome)
    _state(outcome.state, "Outcome.state")
    _state(outcome.head, "Outcome.head")
    need_each(Verdict, outcome.verdicts, "Outcome.verdicts")
    need_each(Event, outcome.events, "Outcome.events")
    if outcome.end is not None:
        need(End, outcome.end, "Outcome.end")


def _launch_values(values: Any, *_: object) -> None:
    if not isinstance(values, (dict, Mapping)):
        raise wrong(RESULT, "a dict of launch values by name", values)
    for name, value in values.items():
        if isinstance(value, FLOATS) and not math.isfinite(value):
            raise wrong(f"its {name}", "a finite number", value)


def _solved(values: Any, game: Any, state: State, shot: Shot, at: Any, controls: Any) -> None:
    _launch_values(values)
    for value in shot.launch:
        if value.name not in values and value.name not in controls:
            raise InvalidValue(
                f"it gives no {value.name}, which is a launch value of '{shot.name}'"
            )


def check_delivery(game: Any, state: object, delivery: object, *_: object) -> None:
    need(State, state, "the state")
    need(Delivery, delivery, "the delivery, as from aim(),")


def _declared(game: Any, name: str) -> tuple[Setting, ...]:
    shots = {shot.name: (*shot.launch, *shot.controls) for shot in game.sport.shots}
    return shots.get(name, ())


def _explain_delivery(game: Any, state: State, delivery: Delivery, *_: object) -> None:
    if delivery.shot not in (shot.name for shot in game.sport.shots):
        raise InvalidValue(f"the Delivery is of an unknown shot, {quoted(delivery.shot)}")
    for setting in _declared(game, delivery.shot):
        if (value := delivery.values.get(setting.name)) is None:
            raise InvalidValue(f"the Delivery has no {setting.name}, which '{delivery.shot}' needs")
        if setting.choices and value not in setting.choices:
            raise wrong(f"a Delivery's {setting.name}", " or ".join(setting.choices), value)
        if not isinstance(setting.default, str) and not isinstance(value, Real | np.bool_):
            raise wrong(f"a Delivery's {setting.name}", "one number", value)


def check_deliveries(game: Any, state: object, deliveries: Any) -> None:
    need(State, state, "the state")
    if not isinstance(deliveries, Deliveries):
        raise wrong("what batch() plays", "Deliveries, as from scatter()", deliveries)
    for name, values in deliveries.launch.items():
        need_finite(values, f"Deliveries.launch['{name}']")
        if name not in deliveries.intended.values:
            declared = [setting.name for setting in _declared(game, deliveries.intended.shot)]
            if declared and name not in declared:
                raise InvalidValue(f"Deliveries.launch has {quoted(name)}, not one of {declared}")


def _explain_deliveries(game: Any, state: State, deliveries: Deliveries) -> None:
    if len(deliveries):
        _explain_delivery(game, state, deliveries[0])


def _arrays(owner: Heads | States, n: int, m: int) -> None:
    need_shape((n, 3), owner.jack, "the field jack")
    need_shape((n, m, 3), owner.balls, "the field balls")
    need_shape((n, m), owner.gaps, "the field gaps")
    need_shape((n,), owner.lead, "the field lead")
    need_shape((n,), owner.over, "the field over")


def _heads(heads: Any, game: Any, state: State, deliveries: Deliveries) -> None:
    need(Heads, heads)
    _arrays(heads, n := len(deliveries), len(heads.sides))
    need_shape((n,), heads.contacts, "the field contacts")


def check_across(
    game: Any, states: Any, choice: Any, targets: Any, skills: Any, errors: Any, luck: Any
) -> None:
    if not isinstance(states, States):
        raise wrong("what batch_across() plays in", "States, as from as_states()", states)
    if np.ndim(states.lead) != 1:
        raise InvalidValue(
            "index States with an array or a slice, such as states[[0]], not a number"
        )
    if states.over.any():
        raise IllegalChoice("the end is over in one of these states")
    need(Choice, choice, "the choice")
    n = len(states)
    need_shape((n, 2), targets, "targets")
    need_finite(targets, "targets")
    if not isinstance(skills, Mapping) or not all(side in skills for side in SIDES):
        raise InvalidValue("skills must be a dict with a skill for each side, 'a' and 'b'")
    rows = max(
        (len(shot.launch) for shot in game.sport.shots if shot.name == choice.shot), default=0
    )
    if not isinstance(errors, np.ndarray) or errors.shape[1:] != (n,) or len(errors) < rows:
        raise wrong("errors", f"an array of shape {(rows, n)}, by launch value and state", errors)
    need_finite(errors, "errors")
    need_shape((n,), luck, "luck")
    if luck.dtype.kind not in "iu":
        raise InvalidValue(f"luck must hold whole numbers, not {luck.dtype}")


def _states(after: Any, game: Any, before: States, *_: object) -> None:
    need(States, after)
    _arrays(after, n := len(before), len(before.sides))
    need_shape((n, 2), after.in_hand, "the field in_hand")
    need_shape((n,), after.to_play, "the field to_play")


def _motion(motion: Any, *_: object) -> None:
    need(Motion, motion)
    frames = len(motion.times), len(motion.bodies)
    for name, shape in (
        ("centres", (*frames, 3)),
        ("attitudes", (*frames, 4)),
        ("visible", frames),
    ):
        need_shape(shape, getattr(motion, name), f"Motion.{name}, by frame and body,")


def _gaps(gaps: Any, scorer: Any, game: Any, jack: Any, radius: Any, balls: Any, _: Any) -> None:
    need_shape(np.shape(balls)[:-1], gaps)


def _lead(lead: Any, scorer: Any, game: Any, gaps: Any, sides: Any) -> None:
    need_shape(np.shape(gaps)[:-1], lead)


def _side_points(points: Any, scorer: Any, game: Any, gaps: Any, sides: Any) -> None:
    need_shape((len(gaps), len(SIDES)), points)
    if points.dtype.kind != "i":
        raise InvalidValue(f"{RESULT} must hold signed whole numbers, not {points.dtype}")
    if points.min(initial=0) < 0:
        raise wrong("a side's points", "0 or more", int(points.min()))


def _starter(side: Any, *_: object) -> None:
    if side not in (*SIDES, None):
        raise wrong(RESULT, "'a', 'b' or None", side)


SCORER = {
    "gaps": Guard(_gaps),
    "lead": Guard(_lead),
    "side_points": Guard(_side_points),
    "next_starter": Guard(_starter),
    "count": one(Count),
}
GAME = {
    "start": Guard(lambda state, *_: _state(state)),
    "shots": several(Shot),
    "deliver": Guard(_outcome, check_delivery, _explain_delivery),
    "decide": Guard(_outcome),
    "declare": one(Verdict),
    "status": Guard(_status),
    "goal": one(Goal),
    "ball": one(Ball),
    "arrange": Guard(lambda state, *_: _state(state)),
    "checked_position": Guard(lambda state, *_: _state(state)),
    "solve": Guard(_solved),
    "spread": Guard(_launch_values, explains=_explain_delivery),
    "candidates": several(Candidate),
    "scene": one(Scene),
    "motion": Guard(_motion, check_delivery, _explain_delivery),
    "preview": Guard(one(Preview).gives, check_delivery, _explain_delivery),
    "batch": Guard(_heads, check_deliveries, _explain_deliveries),
    "batch_across": Guard(_states, check_across),
}
