"""The coach's `Advice` on a shot that has been tried, or on a call."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from jackhigh import Advice, Candidate, Turn
from jackhigh.messages import joined
from jackhigh_opponents.search.trials import Search, Trial
from jackhigh_opponents.valuing.end_odds import one_sided
from jackhigh_opponents.valuing.game_odds import chances_after
from jackhigh_opponents.valuing.prizes import Prizes, count_now, points_scored
from jackhigh_opponents.words.claims import DECISIVE, first, sentence
from jackhigh_opponents.words.effects import effects, guards
from jackhigh_opponents.words.gains_and_risks import (
    LOSSES,
    count_gains,
    jack_deaths,
    prize_gains,
    risks,
)
from jackhigh_opponents.words.naming import offsets
from jackhigh_opponents.words.phrases import say
from jackhigh_opponents.words.reasons import Reasons
from jackhigh_opponents.words.shot_call import ShotCall
from jackhigh_opponents.words.tally import ShotTally

OUTCOMES = 4
TELLING = 0.002
"""A smaller difference between two answers is beyond what the odds of an end can tell."""


def advice_on(turn: Turn, trial: Trial, others: Sequence[Trial] = ()) -> Advice:
    """A shot that has been tried, with its call, its reason and its likeliest outcomes.

    `others` are shots that it is to be preferred to.
    """
    tally = ShotTally(turn, trial)
    call = ShotCall(trial, tally)
    return Advice(
        choice=trial.candidate.choice,
        text=call.text,
        why=_why(call, others),
        win_chance=trial.chance,
        noise=trial.noise,
        expected_points=trial.expected_points,
        outcomes=_outcomes(tally),
    )


def advice_on_answers(chances: Mapping[Candidate, float]) -> list[Advice]:
    """Each answer to a call that is made between ends, best first."""
    most, least = max(chances.values()), min(chances.values())
    advice = []
    for candidate, chance in chances.items():
        why = "best_answer" if chance == most else "worse_answer"
        why = why if most - least > TELLING else "no_difference"
        advice.append(_plain(candidate, why, chance, 0.0))
    return advice


def _plain(candidate: Candidate, why: str, chance: float, points: float) -> Advice:
    return Advice(
        choice=candidate.choice,
        text=candidate.text,
        why=say(why),
        win_chance=chance,
        noise=0.0,
        expected_points=points,
        outcomes=(),
    )


def advice_on_call(search: Search, candidate: Candidate) -> Advice:
    """A choice with no throw in it. In play, that is to leave the head as it lies."""
    turn, end_values = search.turn, search.end_values
    worth = end_values.state_by_gaps(turn.state, np.random.default_rng(0)).to(turn.side)
    plain = _plain(candidate, "no_difference", float(worth.win[0]), float(worth.points[0]))
    game, state = turn.game, turn.state
    if (
        state.phase != "play"
        or not game.decide(state, game.checked(state, candidate.choice), turn.rng).end
    ):
        return plain
    points = points_scored(turn, count_now(turn))
    (prize,), [(ours, theirs)] = Prizes.of(turn, points).names(), points.tolist()
    [chance] = chances_after(end_values.by_gains, points[:, :: 1 if turn.side == "a" else -1])
    return replace(
        plain,
        why=say(f"left_{prize}" if prize else "left"),
        win_chance=float(chance if turn.side == "a" else 1 - chance),
        expected_points=float(ours - theirs),
        outcomes=((_outcome(turn, ours, theirs, True, False, prize), 1.0),),
    )


def _outcome(turn: Turn, ours: int, theirs: int, over: bool, jack_dead: bool, prize: str) -> str:
    """A count in a few words, for the side to play."""
    ahead, behind, even = ("score", "concede", "no_score") if over else ("hold", "down", "level")
    if ours and theirs:
        text = say(f"{ahead}_both", n=ours, theirs=theirs)
    else:
        text = say(ahead if ours else behind if theirs else even, n=ours or theirs)
    if jack_dead:
        jack = turn.game.sport.words.jack
        text = say("with_jack_out", count=text, jack=jack) if ours or theirs else say("dead_end")
    return say(f"count_{prize}", count=text) if prize else text


def _outcomes(tally: ShotTally) -> tuple[tuple[str, float], ...]:
    shared = np.where(tally.over[:, None], tally.scored, tally.counts).min(axis=1)
    points = one_sided(tally.lead) + shared[:, None]
    facts = *points.T.tolist(), tally.over.tolist(), tally.jack_dead.tolist()
    counts = Counter(zip(*facts, tally.settled.names(), strict=True)).most_common(OUTCOMES)
    shares = ((outcome, n / len(tally.lead)) for outcome, n in counts)
    return tuple((_outcome(tally.turn, *each), share) for each, share in shares if share > DECISIVE)


def _why(call: ShotCall, others: Sequence[Trial]) -> str:
    """What it wins and risks, how it does so, and why it is put there or played that way."""
    tally, how, reasons = call.tally, effects(call), Reasons(call)
    gains = prize_gains(tally)
    if not gains and not (tally.held > 0 and guards(call)):
        gains = count_gains(tally)
    risk = risks(tally, gains)
    # A jack that dies says more than one that moves.
    said = {claim.id for claim in (*gains, *risk)}
    fate = first(claim for claim in jack_deaths(tally) if claim.id not in said)
    how, place = [*how[:1], *(fate or how[1:])], reasons.of_place()
    if gains or (risk and risk[0].id in LOSSES):
        # The call has said where it goes, so the reason takes the place of saying so again.
        sentences = [sentence(gains, risk), sentence(place or how, [])]
    else:
        sentences = [sentence(how[:1] if risk and place else how, risk), sentence(place, [])]
    last: list[str] = [say("second_dial", dial=phrase) for _, phrase in call.dials[1:2]]
    last = last or _cost_of_cover(call, others)
    if not last and not place and len(how) < 2:
        last = [sentence(reasons.of_hand(), [])]
    return joined(" ", [*sentences, *last])


def _cost_of_cover(call: ShotCall, others: Sequence[Trial]) -> list[str]:
    """Where the book says to cover: we hold, they can answer, and the back ball is theirs."""
    state, trial = call.turn.state, call.trial
    covers = [each for each in others if each.candidate.purpose == "cover"]
    if not (covers and state.jack and call.tally.held > 0 and call.tally.answered):
        return []
    beyond = offsets(state, state.jack.at, np.array([ball.at for ball in state.balls]))[1]
    if beyond.max() <= 0 or state.balls[beyond.argmax()].side == call.turn.side:
        return []
    cover = max(covers, key=lambda each: each.chance)
    if trial.candidate.purpose == "cover":
        return []
    if trial.chance - cover.chance <= max(math.hypot(trial.noise, cover.noise), 0.01):
        return [say("cover_as_good")]
    return [say("cost_of_cover", best=trial.chance, covered=cover.chance)]
