"""From a sport's candidates to the few shots that are worth playing, or showing."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from jackhigh import Candidate, Purpose, other
from jackhigh_opponents.practice.repertoire import with_technique
from jackhigh_opponents.search.refining import SURVIVORS, refine
from jackhigh_opponents.search.trials import Search, Trial, ranked
from jackhigh_opponents.valuing.end_values import POINT_BONUS
from jackhigh_opponents.valuing.prizes import points_held

# Shares of a budget.
SCREENING = 0.3
SETTLING = 0.25
CHALLENGING = 0.5
CHALLENGERS = 2
GENTLEST = 3.0
"""In widths of a ball, the least that a strike would run past its target."""
PLACED: tuple[Purpose, ...] = ("near", "level", "cover", "block")
GUARDS: tuple[Purpose, ...] = ("cover", "block")


def trials_with_technique(search: Search, candidates: Sequence[Candidate]) -> list[Trial]:
    """A trial of each candidate. Points get their practised technique, and strikes gain it."""
    trials = search.trials(candidates)
    if search.evaluator is None:
        return trials
    techniques = search.evaluator.repertoires[search.turn.side == "b"].techniques

    def practised(trial: Trial, purpose: Purpose) -> list[Trial]:
        original = trial.candidate
        if technique := techniques.get((purpose, original.choice.shot)):
            better = replace(original, choice=with_technique(original.choice, technique))
            return [replace(each, original=original) for each in search.trials([better])]
        return []

    found = [
        (practised(trial, "near") or [trial])[0] if trial.candidate.purpose in PLACED else trial
        for trial in trials
    ]
    # The plainest strike at a ball has the fewest words that a change of technique could belie.
    strikes: dict[object, Trial] = {}
    for trial in sorted(trials, key=lambda trial: len(trial.candidate.choice.controls)):
        if trial.candidate.purpose == "remove":
            strikes.setdefault((trial.meant.shot, trial.candidate.choice.at), trial)
    found += [new for trial in strikes.values() for new in practised(trial, "remove")]
    return list({trial.meant: trial for trial in reversed(found)}.values())[::-1]


def best_first(search: Search, trials: Sequence[Trial], budget: float) -> list[Trial]:
    """All of the trials, with the best few refined."""
    if not trials:
        return []
    screened = search.halve(trials, budget * SCREENING, SURVIVORS[0])
    refined = refine(search, screened, budget * (1 - SCREENING - SETTLING))
    # A refinement must beat the plain shot afresh, and then stands in its place.
    parents = {new: old for old, new in refined.items() if _keeps_its_purpose(search, new, old)}
    parents[screened[0].untried()] = screened[0]
    settled: dict[Trial, Trial] = {}
    for trial in search.play(list(parents), budget * SETTLING):
        if trial.candidate is parents[trial].candidate or not _become_a_point(search, trial):
            settled.setdefault(parents[trial], trial)
    return [*settled.values(), *(trial for trial in screened if trial not in settled)]


def plain_unless_beaten(search: Search, trials: Sequence[Trial], budget: float) -> Trial:
    """The first of the trials, unless the best of the others is clearly better in new tries.

    Where each ball's place counts, few shots beat the plain one, and a short search mostly finds
    a lucky one.
    """
    order = best_first(search, trials, budget * (1 - CHALLENGING))
    plain, rivals = trials[0].untried(), [t.untried() for t in order if t is not trials[0]]
    if not rivals:
        return order[0]
    search.play([plain, *rivals[:CHALLENGERS]], budget * CHALLENGING)
    rival = ranked(rivals[:CHALLENGERS])[0]
    differences = np.subtract(rival.wins, plain.wins)
    differences += POINT_BONUS * np.subtract(rival.points, plain.points)
    noise = differences.std() / math.sqrt(len(differences))
    return rival if rival.merit - plain.merit > noise else plain


def _keeps_its_purpose(search: Search, new: Trial, old: Trial) -> bool:
    """A guard that has crept half way to the jack has become a shot for the jack."""
    jack, now, before = search.turn.state.jack, new.candidate.choice.at, old.candidate.choice.at
    if old.candidate.purpose not in GUARDS or not (jack and now and before):
        return True
    return math.dist(now, jack.at) > math.dist(before, jack.at) / 2


def _become_a_point(search: Search, trial: Trial) -> bool:
    """A strike so gentle that a miss stops by its target is a pointing shot by another name."""
    game, state, at = search.turn.game, search.turn.state, trial.candidate.choice.at
    if not (at and state.balls) or game.shot(state, trial.meant.shot).style != "strike":
        return False
    misses = np.concatenate([heads.balls[heads.contacts == 0, -1, :2] for heads in trial.heads])
    if not len(misses):
        return False
    past = np.median(np.linalg.norm(misses - state.origin, axis=1)) - math.dist(state.origin, at)
    return bool(abs(past) < GENTLEST * state.balls[0].diameter)


def of_each_kind(search: Search, order: Sequence[Trial], count: int) -> list[Trial]:
    """The best shot, the best of each kind that a player would ask about, and then other kinds."""
    turn = search.turn
    expected: tuple[Purpose, ...] = ("near", "remove")
    if points_held(turn) > 0:
        expected = ("near", *GUARDS) if turn.state.in_hand[other(turn.side)] else ("near",)
    firsts = list(_firsts(order, by_shot=False))
    asked_for = [trial for trial in firsts if _kind(trial) in expected]
    wanted = [*order[:1], *asked_for, *firsts, *_firsts(order, by_shot=True)]
    return list(dict.fromkeys(wanted))[:count]


def _kind(trial: Trial) -> Purpose:
    return "near" if trial.candidate.purpose == "level" else trial.candidate.purpose


def _firsts(order: Sequence[Trial], *, by_shot: bool) -> Iterator[Trial]:
    seen = set()
    for trial in order:
        kind = (_kind(trial), *(trial.shot_and_hand if by_shot else ()))
        if kind not in seen:
            seen.add(kind)
            yield trial
