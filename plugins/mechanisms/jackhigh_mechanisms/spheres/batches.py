"""One throw, many into one head, and one into each of many: the same rules judge them all."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from jackhigh import (
    SIDES,
    Bools,
    Choice,
    Deliveries,
    Floats,
    Heads,
    Ints,
    JackhighError,
    State,
    States,
)
from jackhigh_mechanisms.engine.lineup import Lineup
from jackhigh_mechanisms.spheres.bodies import END_BOARD, SIDE_BOARD
from jackhigh_mechanisms.spheres.simulator import Run
from jackhigh_mechanisms.spheres.throws import Throw, Throws

if TYPE_CHECKING:
    from jackhigh_mechanisms.spheres.game import SphereGame


def judged(game: "SphereGame", state: State, run: Run) -> Throw:
    after, cited = run.centres[None].copy(), dict[str, Bools]()
    if state.jack:
        before = np.array([ball.centre for ball in run.balls])
        radii = np.array([ball.radius for ball in run.balls])
        cited |= _judge(game, state, before, after, radii, np.array([run.opening]))
    live = [
        ball if (x, y, z) == ball.centre else replace(ball, x=x, y=y, z=z)
        for ball, (x, y, z) in zip(run.balls, after[0].tolist(), strict=True)
        if not math.isnan(x)
    ]
    head = replace(
        state,
        jack=next((ball for ball in live if ball.id == "jack"), None),
        balls=tuple(ball for ball in live if ball.id != "jack"),
        in_hand={side: state.in_hand[side] - (side == run.balls[-1].side) for side in SIDES},
    )
    rules = tuple(rule for rule, rows in cited.items() if rows[0])
    return Throw(run.balls, run.centres, run.log, run.opening, head, rules)


def into_one_head(game: "SphereGame", state: State, deliveries: Deliveries) -> Heads:
    balls = game.in_play(state, deliveries.intended.shot)
    values = {**deliveries.intended.values, **deliveries.launch}
    after, counts = game.simulator.throw_many(balls, values, deliveries.luck, game.lie(state))
    before, radii = np.array([b.centre for b in balls]), np.array([b.radius for b in balls])
    rulings = _judge(game, state, before, after, radii, counts["opening"])
    jack, others, sides = after[:, 0], after[:, 1:], tuple(ball.side for ball in balls[1:])
    dead = np.isnan(jack[:, 0])
    gaps = game.scorer.gaps(game, jack, balls[0].radius, others, radii[1:])
    gaps = np.where(np.isnan(others[..., 0]) | dead[:, None], np.inf, gaps)
    in_hand = np.full((len(after), 2), [state.in_hand[s] - (s == state.to_play) for s in SIDES])
    lead, over = game.tally(state, game.scorer.lead(game, gaps, sides), dead, in_hand)
    return Heads(
        sides=sides,
        jack=jack,
        balls=others,
        gaps=gaps,
        lead=lead,
        over=over,
        contacts=counts["contacts"],
        rulings=rulings,
    )


def into_many_heads(
    game: "SphereGame", states: States, choice: Choice, launches: tuple[Floats, Floats], luck: Ints
) -> States:
    """The holes that these balls make are not kept."""
    lineup: Lineup = states.shared
    first, rows, thrown = states.first, np.arange(len(states)), states.next_ball + 1
    choice = game.checked(first, replace(choice, at=first.origin))
    columns, sizes, centres = lineup.arranged(states, game.in_the_hand(first, choice.shot).z)
    values = {**choice.controls, "speed": launches[0], "angle": launches[1]}
    rests, counts = game.simulator.throw_across(
        lineup.balls, (columns, sizes, centres), values, luck, game.lie(first)
    )
    # For the judge, each thrown ball moves from its own column to a spare one at the end.
    radii = np.tile([*lineup.radii, 0.0], (len(rows), 1))
    before, after = np.full((2, *radii.shape, 3), np.nan)
    columns[rows, sizes - 1], radii[:, -1] = -1, lineup.radii[thrown]
    before[rows[:, None], columns], after[rows[:, None], columns] = centres, rests
    _judge(game, first, before, after, radii, counts["opening"])
    after[rows, thrown] = after[:, -1]

    measured = lineup.measured(states, after[:, :-1])
    lead, over = game.tally(first, measured.lead, np.isnan(after[:, 0, 0]), measured.in_hand)
    measured, (a, b) = replace(measured, lead=lead, over=over), measured.in_hand.T
    return replace(measured, to_play=np.where(a * b == 0, a == 0, game.next_up(states, measured)))


def _judge(
    game: "SphereGame", state: State, before: Floats, after: Floats, radii: Floats, opening: Ints
) -> Mapping[str, Bools]:
    throws = Throws(
        before=np.broadcast_to(before, after.shape),
        after=after,
        radii=np.broadcast_to(radii, after.shape[:2]),
        side_board=opening & 1 << SIDE_BOARD > 0,
        end_board=opening & 1 << END_BOARD > 0,
    )
    rulings = game.judge(state, throws)
    if not isinstance(rulings, Mapping) or any(
        getattr(rows, "shape", None) != (len(after),) for rows in rulings.values()
    ):
        raise JackhighError(
            f"judge() of sport '{game.sport.name}' must return a dict that gives each rule "
            "an array of True or False, with one for each throw"
        )
    return rulings
