"""At a glance: the odds of each result of an end, from any head in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jackhigh import SIDES, Bools, Floats, Game, Heads, Ints, Point, Scorer, Side, State, States
from jackhigh.values import Ability
from jackhigh_opponents.practice.form import Form, forms_at
from jackhigh_opponents.practice.repertoire import Repertoire, repertoire_at
from jackhigh_opponents.valuing import network
from jackhigh_opponents.valuing.end_odds import MOST_LEAD
from jackhigh_opponents.valuing.features import Singles, features
from jackhigh_opponents.valuing.gap_model import (
    SAMPLES,
    SAMPLES_FOR_ONE,
    final_leads,
    order_of_play,
)

MOST_POINTS = 8
RESULTS = np.arange(-MOST_POINTS, MOST_POINTS + 1)
"""Side a's count, or minus side b's, as the networks have them. 0 is an end that is void."""
NEAR = slice(MOST_POINTS - 3, MOST_POINTS + 4)
RULED_OUT = np.float32(-30)


class Results(NamedTuple):
    """How an end can finish. Odds and stakes have a column for each."""

    leads: Ints
    void: Bools

    def matching(self, leads: Ints, void: Bools | bool = False) -> Bools:
        """(..., results): which one each lead is."""
        same = leads.clip(self.leads.min(), self.leads.max())[..., None] == self.leads
        if np.count_nonzero(self.leads == 0) > 1:
            same &= np.asarray(void)[..., None] == self.void
        return np.asarray(same)


def results_of(game: Game) -> Results:
    """Where both sides can score, a level end is far from a void one, and leads run higher."""
    return _results(game.scorer.scores_both_sides)


@lru_cache
def _results(both_score: bool) -> Results:
    if not both_score:
        return Results(RESULTS, RESULTS == 0)
    leads = np.append(np.arange(-MOST_LEAD // 2, MOST_LEAD // 2 + 1), 0)
    return Results(leads, np.arange(len(leads)) == len(leads) - 1)


@dataclass(frozen=True, eq=False)
class Evaluator:
    """Gives the odds of many heads of one end at once, with no ball simulated."""

    game: Game
    skills: Mapping[Side, Ability]
    repertoires: tuple[Repertoire, Repertoire]
    bounds: tuple[Point, Point]
    """The scene's lowest and highest corners."""
    forms: Mapping[Side, Form]
    layers: network.Layers | None = None
    """Unless they are given, they are the shipped ones. With none at all, the odds come from
    gaps alone, which suits any way of counting."""
    doubled: bool = False
    """Whether a power play is in force, so that a finished end's `lead` is not its count."""

    @classmethod
    def of(cls, game: Game, state: State, skills: Mapping[Side, Ability]) -> "Evaluator | None":
        """None in a game that is no contest for the jack."""
        forms = forms_at(game, state, skills)
        if len(forms) < len(SIDES):
            return None
        a, b = (repertoire_at(game, state, skills[side]) for side in SIDES)
        if a is None or b is None:
            return None
        scene = game.scene(state)
        # The network knows only the usual count: a point for each ball that beats the other's best.
        usual = type(game.scorer).lead is Scorer.lead and not game.scorer.scores_both_sides
        bounds, doubled = (scene.low, scene.high), max(game.goal(state).factors) > 1
        return cls(game, skills, (a, b), bounds, forms, None if usual else (), doubled)

    @property
    def fitted(self) -> bool:
        """Whether a network gives the odds."""
        return self.layers != ()

    def as_they_lie(self, states: States) -> Floats:
        """The odds, were no more balls played."""
        lead, dead = states.lead, np.isnan(states.jack[:, 0])
        if self.doubled:
            lead = np.where(dead, lead, self.game.scorer.lead(self.game, states.gaps, states.sides))
        return results_of(self.game).matching(lead, dead & (lead == 0)).astype(np.float64)

    def odds(self, states: States, stakes: Floats, tries: int = 0) -> Floats:
        """(n, results). `stakes` is each result's worth to side a, once or for each state.

        It matters because a side that must not lose the end plays differently. If the states are
        so many `tries` of each of some shots, those shots share any luck in the estimate.
        """
        odds = self.as_they_lie(states)
        if (going := ~states.over).any():
            live, stakes = states[going], np.broadcast_to(stakes, odds.shape)[going]
            luck = np.flatnonzero(going) % (tries or len(states))
            odds[going] = self._fitted(live, stakes) if self.fitted else self._by_gaps(live, luck)
        return odds

    def inputs(self, states: States, stakes: Floats) -> tuple[Singles, Singles]:
        """The features, and what rules out the results that too few balls are left for."""
        near = for_side_to_play(states, stakes)[:, NEAR] * (1 - 2 * states.to_play[:, None])
        near = (near - near[:, 3:4]) / np.maximum(near[:, -1:] - near[:, :1], 1e-9)
        owners = np.array([[s == o for o in SIDES] for s in states.sides], int)
        a, b = (np.isfinite(states.gaps) @ owners + states.in_hand).T[..., None]
        beyond = for_side_to_play(states, (a < RESULTS) | (-b > RESULTS))
        rows = features(states, self.repertoires, self.bounds, np.delete(near, 3, axis=1))
        return rows, RULED_OUT * (beyond > 0)

    def after(self, state: State, heads: Heads) -> States:
        """The results of a ball, in the form that `odds` takes. They cannot be played on from."""
        last, n = SIDES.index(state.to_play or "a"), len(heads.lead)
        in_hand = [state.in_hand[side] - (side == state.to_play) for side in SIDES]
        to_play = np.full(n, 1 - last if in_hand[1 - last] else last)
        if all(in_hand) and self.repertoires[0].behind_plays:
            to_play = np.where(heads.lead == 0, to_play, heads.lead > 0)
        return States(
            first=state, sides=heads.sides, jack=heads.jack, balls=heads.balls, gaps=heads.gaps,
            lead=heads.lead, over=heads.over, in_hand=np.tile(in_hand, (n, 1)), to_play=to_play,
            notes=np.zeros(n),
        )  # fmt: skip

    def _fitted(self, states: States, stakes: Floats) -> Floats:
        rows, ruled_out = self.inputs(states, stakes)
        layers = self.layers or network.shipped(behind_plays=self.repertoires[0].behind_plays)
        odds = network.odds_from(network.activations(layers, rows)[-1] + ruled_out)
        return for_side_to_play(states, odds.astype(np.float64))

    def _by_gaps(self, states: States, luck: Ints) -> Floats:
        results, rng = results_of(self.game), np.random.default_rng(0)
        odds = np.empty((len(states), len(results.leads)))
        stages = np.column_stack([states.in_hand, states.to_play])
        for a, b, up in np.unique(stages, axis=0).tolist():
            rows = (stages == (a, b, up)).all(axis=1)
            order = order_of_play({"a": a, "b": b}, SIDES[up])
            gaps, samples = states.gaps[rows], max(SAMPLES, SAMPLES_FOR_ONE // len(states))
            leads = final_leads(
                self.game, gaps, states.sides, order, self.forms, rng, samples, luck[rows]
            )
            odds[rows] = results.matching(leads).mean(axis=1)
        return odds


def for_side_to_play(states: States, by_result: Floats) -> Floats:
    """(n, results) turned round where side b is to play. Doing it again turns them back."""
    return np.where(states.to_play[:, None] == 1, by_result[:, ::-1], by_result)
