"""The opponent that thinks, and the coach."""

import math
from collections.abc import Sequence

from jackhigh import Advice, Candidate, Choice, Coach, Floats, Turn
from jackhigh.messages import msg
from jackhigh_opponents.players.calls import call_chances
from jackhigh_opponents.players.groundwork import groundwork
from jackhigh_opponents.search.heat_map import worth_of_spots
from jackhigh_opponents.search.jack_length import JackChooser
from jackhigh_opponents.search.play_outs import MOST_BALLS, can_play_out, correct_by_play_outs
from jackhigh_opponents.search.shortlist import (
    best_first,
    of_each_kind,
    plain_unless_beaten,
    trials_with_technique,
)
from jackhigh_opponents.search.trials import Search, Trial, ranked
from jackhigh_opponents.temperament import budget_share
from jackhigh_opponents.valuing.end_values import POINT_BONUS
from jackhigh_opponents.words.advice import advice_on, advice_on_answers, advice_on_call

SHOWN = 5
FINALISTS = 3
"""How many shots are played out when only the best is wanted."""
TIE = 1e-9
# Shares of a budget.
CONFIRMING = 0.3
PLAYING_OUT = 0.5
WITH_NO_HEAD = 0.1
"""A ball that is scored by itself has few ways to be played, and no reply to weigh."""


class Planner(Coach):
    name = "planner"
    summary = msg(
        "Tries every sensible shot many times, and plays the one likeliest to win the game."
    )

    def choose(self, turn: Turn) -> Choice:
        search = Search(turn)
        if turn.state.phase != "play":
            for best in call_chances(turn):
                return best.choice
            return JackChooser(search).choice() or _opening(search)[0].choice
        candidates = turn.game.candidates(turn.state)
        if first := groundwork(turn, candidates):
            return first.choice
        thrown, calls = _options(search, candidates)
        # The fewer balls that can undo a shot, the more it repays thought.
        budget = _budget(search) * budget_share(turn) / max(turn.state.in_hand[turn.side], 1)
        if _balls_left(turn) == 2:
            found = _weighed(search, thrown, budget, FINALISTS)
        elif thrown and turn.game.scorer.scores_both_sides and _balls_left(turn) > 2:
            found = [plain_unless_beaten(search, thrown, budget)]
        else:
            found = best_first(search, thrown, budget)
        merits = {each.choice: _merit(each, calls) for each in calls}
        merits |= {trial.candidate.choice: trial.merit - trial.style_bonus for trial in found[:1]}
        return max(merits, key=lambda choice: merits[choice])

    def advise(self, turn: Turn, including: Sequence[Choice] = ()) -> list[Advice]:
        search = Search(turn)
        if turn.state.phase != "play":
            return _opening(search)
        thrown, calls = _options(search, turn.game.candidates(turn.state))
        # With no text, a shot is described by where it is aimed.
        asked = search.trials(Candidate(choice, "open", "") for choice in including)
        found = _weighed(search, thrown, _budget(search), SHOWN, asked)
        listed = [*calls, *(advice_on(turn, t, found[1:] if t is found[0] else ()) for t in found)]
        return sorted(listed, key=lambda each: -_merit(each, calls))

    def win_chance(self, turn: Turn) -> float:
        state = turn.state
        if state.over:
            return 0.5 if state.winner is None else float(state.winner == "a")
        for chance in call_chances(turn).values():
            return chance if turn.side == "a" else 1 - chance
        search = Search(turn)
        if state.phase != "play" or search.evaluator is None or _balls_left(turn) > MOST_BALLS:
            return float(search.now().win[0])
        thrown, calls = _options(search, turn.game.candidates(turn.state))
        best = _weighed(search, thrown, turn.budget, FINALISTS)[:1]
        chance = max([*(each.win_chance for each in calls), *(trial.chance for trial in best)])
        return chance if turn.side == "a" else 1 - chance

    def worth(self, turn: Turn, spots: Floats) -> Floats:
        return worth_of_spots(Search(turn), spots)


def _budget(search: Search) -> float:
    return search.turn.budget * (1 if search.evaluator else WITH_NO_HEAD)


def _balls_left(turn: Turn) -> int:
    return sum(turn.state.in_hand.values())


def _merit(advice: Advice, calls: Sequence[Advice]) -> float:
    """Tries can miss a freak. So between equals, a count is taken and a loss is played against."""
    tie_break = math.copysign(TIE, advice.expected_points) * (advice in calls)
    return advice.win_chance + POINT_BONUS * advice.expected_points + tie_break


def _opening(search: Search) -> list[Advice]:
    candidates = search.turn.game.candidates(search.turn.state)
    if chances := call_chances(search.turn):
        return advice_on_answers(chances)
    return JackChooser(search).advice() or [advice_on_call(search, c) for c in candidates[:SHOWN]]


def _options(search: Search, candidates: Sequence[Candidate]) -> tuple[list[Trial], list[Advice]]:
    """The shots to try, and the calls, which need no trying."""
    game, state = search.turn.game, search.turn.state
    calls = [c for c in candidates if not game.shot(state, c.choice.shot).thrown]
    calls = [c for c in calls if c is not groundwork(search.turn, calls)]
    return trials_with_technique(search, candidates), [advice_on_call(search, c) for c in calls]


def _weighed(
    search: Search, trials: list[Trial], budget: float, count: int, asked: Sequence[Trial] = ()
) -> list[Trial]:
    """So many shots of different kinds, and those asked about, with figures. Best first."""
    playing_out = budget * PLAYING_OUT
    playing_out *= can_play_out(search, count + len(asked), playing_out)
    budget -= playing_out
    order = best_first(search, trials, budget * (1 - CONFIRMING))
    # Winners were partly lucky, so the figures come from new tries.
    shown = [trial.untried() for trial in (*of_each_kind(search, order, count), *asked)]
    if shown:
        search.play(shown, budget * CONFIRMING)
    if shown and playing_out:
        correct_by_play_outs(search, shown, playing_out)
    return ranked(shown)
