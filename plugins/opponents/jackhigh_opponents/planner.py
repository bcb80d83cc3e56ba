"""The opponent that thinks, and the coach."""

import math
from collections.abc import Sequence

from jackhigh import Advice, Candidate, Choice, Coach, Floats, Turn
from jackhigh_opponents.commentary import advice_on
from jackhigh_opponents.lengths import Opener
from jackhigh_opponents.openings import call, groundwork
from jackhigh_opponents.outlook import POINT, Outlook
from jackhigh_opponents.play_outs import MOST_BALLS, play_outs, worth_playing_out
from jackhigh_opponents.search import Search, Trial, ranked
from jackhigh_opponents.shortlist import best_first, of_each_kind, schooled
from jackhigh_opponents.spots import worth_of_spots
from jackhigh_opponents.temperament import abilities, patience

SHOWN = 5
FINALISTS = 3
"""How many shots are played out when only the best is wanted."""
TIE = 1e-9
# Shares of a budget.
CONFIRMING = 0.3
PLAYING_OUT = 0.5


class Planner(Coach):
    name = "planner"
    summary = "Tries every sensible shot many times, and plays the one likeliest to win the game."

    def choose(self, turn: Turn) -> Choice:
        search = _search(turn)
        if turn.state.phase != "play":
            return Opener(search).choice() or _opening(search)[0].choice
        if turn.game.living_ground and (
            first := groundwork(turn, turn.game.candidates(turn.state))
        ):
            return first.choice
        thrown, calls = _options(search)
        # The fewer balls that can undo a shot, the more it repays thought.
        budget = turn.budget * patience(turn) / max(turn.state.in_hand[turn.side], 1)
        if _balls_left(turn) == 2:
            found = _weighed(search, thrown, budget, FINALISTS)
        else:
            found = best_first(search, thrown, budget)
        merits = {each.choice: _merit(each, calls) for each in calls}
        merits |= {trial.candidate.choice: trial.merit - trial.liking for trial in found[:1]}
        return max(merits, key=lambda choice: merits[choice])

    def advise(self, turn: Turn, including: Sequence[Choice] = ()) -> list[Advice]:
        search = _search(turn)
        if turn.state.phase != "play":
            return _opening(search)
        thrown, calls = _options(search)
        asked = search.trials(
            Candidate(c, "open", turn.game.shot(turn.state, c.shot).title) for c in including
        )
        found = _weighed(search, thrown, turn.budget, SHOWN, asked)
        listed = [*calls, *(advice_on(turn, trial) for trial in found)]
        return sorted(listed, key=lambda each: -_merit(each, calls))

    def win_chance(self, turn: Turn) -> float:
        state = turn.state
        if state.over:
            return 0.5 if state.winner is None else float(state.winner == "a")
        search = _search(turn)
        if state.phase != "play" or search.judge is None or _balls_left(turn) > MOST_BALLS:
            return float(search.now().win[0])
        thrown, calls = _options(search)
        best = _weighed(search, thrown, turn.budget, FINALISTS)[:1]
        chance = max([*(each.win_chance for each in calls), *(trial.chance for trial in best)])
        return chance if turn.side == "a" else 1 - chance

    def worth(self, turn: Turn, spots: Floats) -> Floats:
        return worth_of_spots(_search(turn), spots)


def _search(turn: Turn) -> Search:
    return Search(turn, Outlook(turn.game, turn.state, abilities(turn)))


def _balls_left(turn: Turn) -> int:
    return sum(turn.state.in_hand.values())


def _merit(advice: Advice, calls: Sequence[Advice]) -> float:
    """Tries can miss a freak. So between equals, a count is taken and a loss is played against."""
    tie_break = math.copysign(TIE, advice.expected_points) * (advice in calls)
    return advice.win_chance + POINT * advice.expected_points + tie_break


def _opening(search: Search) -> list[Advice]:
    turn = search.turn
    candidates = turn.game.candidates(turn.state)
    return Opener(search).advice() or [call(turn, search.outlook, c) for c in candidates[:SHOWN]]


def _options(search: Search) -> tuple[list[Trial], list[Advice]]:
    """The shots to try, and the calls, which need no trying."""
    game, state = search.turn.game, search.turn.state
    candidates = game.candidates(state)
    calls = [c for c in candidates if not game.shot(state, c.choice.shot).thrown]
    calls = [c for c in calls if c is not groundwork(search.turn, calls)]
    return schooled(search, candidates), [call(search.turn, search.outlook, c) for c in calls]


def _weighed(
    search: Search, trials: list[Trial], budget: float, count: int, asked: Sequence[Trial] = ()
) -> list[Trial]:
    """So many shots of different kinds, and those asked about, with figures. Best first."""
    playing_out = budget * PLAYING_OUT
    playing_out *= worth_playing_out(search, count + len(asked), playing_out)
    budget -= playing_out
    order = best_first(search, trials, budget * (1 - CONFIRMING))
    # Winners were partly lucky, so the figures come from new tries.
    shown = [trial.afresh() for trial in (*of_each_kind(search, order, count), *asked)]
    if shown:
        search.play(shown, budget * CONFIRMING)
    if shown and playing_out:
        play_outs(search, shown, playing_out)
    return ranked(shown)
