"""The head after a bowl: the rulings in words, and the count (Laws 20-25)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar, cast

import numpy as np

from jackhigh import (
    Ball,
    Bools,
    Count,
    End,
    Game,
    Heads,
    Ints,
    Outcome,
    Side,
    State,
    States,
    Verdict,
    label,
    other,
)
from jackhigh.messages import filled, msg, nmsg
from jackhigh_bowls.referee import powerplays
from jackhigh_bowls.referee.fate_words import verdicts_on
from jackhigh_bowls.referee.fates import UmpireRules
from jackhigh_bowls.referee.notes import notes
from jackhigh_bowls.referee.parts import TIE_BREAKER, TRIAL
from jackhigh_bowls.referee.run import RefereedRun
from jackhigh_bowls.referee.scoring import Scoring
from jackhigh_bowls.referee.turns import turn_to
from jackhigh_bowls.surface import (
    SHORTEST_BOWL,
    SHORTEST_REBOUND,
    SPOT_SPACING,
    TOLERANCE,
    Green,
)

Flags = TypeVar("Flags", bool, Bools)

DEAD_END = Verdict("Law 20.1", msg("The end is dead, and is played again"), msg("Dead end"))


def conditions(green: Green, state: State) -> UmpireRules:
    respot = green.settings["respot"] if state.jack else "off"
    return UmpireRules(
        mat=complex(*state.origin),
        shortest_bowl=SHORTEST_BOWL,
        shortest_jack=SHORTEST_REBOUND - green.cut,
        respot=respot != "off",
        spot=complex(0.0, green.full_length),
        spot_spacing=SPOT_SPACING if respot == "three" else 0.0,
        pinned=state.jack is not None and notes(state)["part"] == TRIAL,
    )


def rulings(run: RefereedRun) -> Iterator[Verdict]:
    """The delivered bowl's rulings, then the other bowls', then the jack's."""
    for ball, cited in reversed(list(zip(run.balls, run.fates["rulings"].tolist(), strict=True))):
        if cited:
            yield from verdicts_on(ball.side, cited, delivered=ball is run.balls[-1])


def after_bowl(scoring: Scoring, state: State, side: Side, run: RefereedRun) -> State:
    jack, *bowls = (run.ball(index) for index in range(len(run.balls)))
    in_hand = {**state.in_hand, side: state.in_hand[side] - 1}
    played = replace(state, jack=jack, balls=tuple(filter(None, bowls)), in_hand=in_hand)
    return turn_to(scoring, played, other(side) if in_hand[other(side)] else side)


def end_is_over(jack_is_dead: Flags, bowls_left: int | Ints) -> Flags:
    """For one head, or for an array of them (Laws 20.1 and 23.1)."""
    return cast(Flags, jack_is_dead | (bowls_left == 0))


def tally(
    game: Game, scoring: Scoring, state: State, heads: Heads | States, left: int | Ints
) -> tuple[Ints, Bools]:
    """The leads in many heads, each as it is scored if its end is over, and which ends are."""
    lead, over = heads.lead.copy(), end_is_over(np.isnan(heads.jack[:, 0]), left)
    if over.any():
        if scoring.terms.both_score:
            counts = game.scorer.side_points(game, heads.gaps[over], heads.sides)
        else:
            counts = np.stack([lead[over], -lead[over]], axis=1).clip(min=0)
        lead[over] = scoring.gains(state, counts) @ (1, -1)
    return lead, over


def close_end(game: Game, scoring: Scoring, head: State, rng: np.random.Generator) -> Outcome:
    count = game.count(head)
    capped = scoring.terms.cap_verdict(scoring.number(head), max(count.score.values()))
    starter = game.scorer.next_starter(game, head, count)
    head = scoring.record(head, count)
    state, result = scoring.go_on(head, starter, rng)
    verdicts = (*_counting(head, count, capped), *result)
    return Outcome(
        state=state, head=state if state.over else head, verdicts=verdicts, end=head.card[-1]
    )


def _counting(head: State, count: Count, capped: Verdict | None) -> Iterator[Verdict]:
    end, part = head.card[-1], notes(head)["part"]
    if end.result == "dead":
        yield DEAD_END
    elif part == TRIAL:
        yield Verdict("Law 5.1", msg("The trial end is over, and is not scored"), msg("Trial end"))
    else:
        due = {side: shots * (1 + (side in end.doubled)) for side, shots in count.score.items()}
        moment = _moment(end if capped or part == TIE_BREAKER else End.of(due))
        yield from (replace(verdict, moment=moment) for verdict in count.verdicts)
        yield from (_doubling(side, count.score[side]) for side in end.doubled)
        if capped:
            yield capped
        elif end.score != due and part:
            yield Verdict("Law 56.2", msg("This tie-breaker counts one for each end won"))
        elif end.score != due:
            yield Verdict("Law 55.1", msg("Shots beyond the target are not counted"))


def _moment(end: End) -> str:
    """Where both sides score, the banner has the count itself."""
    if end.other_points:
        return ""
    return nmsg("{n} shot", "{n} shots", end.points) if end.side else msg("Tied end")


def _doubling(side: Side, shots: int) -> Verdict:
    text = (
        msg("{side:'s} power play turns {shots} into {twice}", shots=shots, twice=2 * shots)
        if shots
        else msg("{side:'s} power play is spent")
    )
    return Verdict(powerplays.RULE, filled(text, side=label(side)))


def declare(holder: Side | None, points: int, gaps: Sequence[tuple[Ball, float]]) -> Verdict:
    if holder:
        return _shots_to(holder, points)
    if not gaps:
        text = msg("No shot: there is no live bowl")
    elif gaps[0][1] <= TOLERANCE:
        text = msg("No shot: each side has a bowl touching the jack")
    else:
        text = msg("No shot: the two nearest bowls are the same distance from the jack")
    return Verdict("Law 24.1", text)


@cache
def _shots_to(holder: Side, shots: int) -> Verdict:
    text = nmsg("{n} shot to {side}", "{n} shots to {side}", shots, side=label(holder))
    return Verdict("Law 22.1", text)
