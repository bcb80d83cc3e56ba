"""Two questions for any coach: how good is my own shot, and what is the best reply to a shot?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from jackhigh import Advice, Choice, Coach, IllegalChoice, Outcome, State, Turn, label, other
from jackhigh.messages import joined, msg
from jackhigh.positions import check_playable
from jackhigh.standing import points_to
from jackhigh_play.showing.traces import style_of

# One shot is worse than another only if it gives up this many standard errors, and this much.
SIGMAS = 2.0
SLIGHT = 0.005
TELLING = 0.05
"""A smaller difference in an outcome's share is not worth a word."""
ALONE = msg("The coach has no other shot to offer.")


@dataclass(frozen=True)
class Weighed:
    """A shot in the ranking."""

    advice: Advice
    asked: bool = False
    comparison: str = ""
    """For a shot that was asked about, how it stands against the best of the coach's."""
    described: str = ""
    """And what the coach would call it, since `advice` calls it the player's own."""


@dataclass(frozen=True)
class Reply:
    """What follows a shot that is played exactly as it was meant."""

    kind: Literal["reply", "plays_on", "end_over"]
    text: str
    """It names the sides as `label` does."""
    head: State
    """The balls as the shot leaves them."""
    advice: Advice | None = None
    """The best shot of whoever is to play in `head`, with the figures for that side."""


def worse(shot: Advice, than: Advice) -> bool:
    """Whether a shot gives up more chance than the noise of the two can explain."""
    noise = math.hypot(shot.noise, than.noise)
    return than.win_chance - shot.win_chance > max(SIGMAS * noise, SLIGHT)


def playable(turn: Turn, choice: Choice) -> Choice:
    """The choice with its proper names and its defaults. Raises if it cannot be played."""
    game, state = turn.game, turn.state
    choice = game.checked(state, choice)
    if game.shot(state, choice.shot).thrown:
        game.aim(state, choice)
    elif _as_meant(turn, choice).end is None:
        raise IllegalChoice(
            msg(
                "'{shot}' plays no {ball}, so has no figure",
                shot=choice.shot,
                ball=game.sport.words.ball,
            )
        )
    return choice


def weigh(
    coach: Coach, turn: Turn, asked: Sequence[Choice] = (), most: int | None = None
) -> list[Weighed]:
    """The `most` best of the coach's shots and each of those `asked`, best first."""
    game, state = turn.game, turn.state
    check_playable(game, state)
    own = list(dict.fromkeys(playable(turn, choice) for choice in asked))
    thrown = [choice for choice in own if game.shot(state, choice.shot).thrown]
    ranked, missing, others = list[Weighed](), list(own), 0
    for advice in coach.advise(turn, thrown):
        choice = game.checked(state, advice.choice) if own else advice.choice
        if choice in missing:
            missing.remove(choice)
            titled = replace(advice, text=_title(turn, choice))
            ranked.append(Weighed(titled, asked=True, described=advice.text))
        elif choice not in own and others != most:
            others += 1
            ranked.append(Weighed(advice))
    for choice in missing:
        advice = _called(coach, turn, choice)
        place = sum(each.advice.win_chance >= advice.win_chance for each in ranked)
        ranked.insert(place, Weighed(advice, asked=True))
    rival = next(((n, each.advice) for n, each in enumerate(ranked, 1) if not each.asked), None)
    return [
        replace(each, comparison=compare(turn, each.advice, *rival) if rival else ALONE)
        if each.asked
        else each
        for each in ranked
    ]


def _title(turn: Turn, choice: Choice) -> str:
    shot = turn.game.shot(turn.state, choice.shot)
    own, call = (
        msg("your {shot:lower}", shot=shot.title),
        msg("your call: {shot:lower}", shot=shot.title),
    )
    return joined(", ", (own if shot.thrown else call, *style_of(shot, choice)))


def _called(coach: Coach, turn: Turn, choice: Choice) -> Advice:
    """A call that finishes the end needs no tries, so it has a figure even if none was offered."""
    thrown = turn.game.shot(turn.state, choice.shot).thrown
    outcome = _as_meant(turn, choice)
    if thrown or (end := outcome.end) is None:
        raise IllegalChoice(msg("the coach has no figure for this '{shot}'", shot=choice.shot))
    chance = coach.win_chance(replace(turn, state=outcome.state))
    return Advice(
        choice=choice,
        text=_title(turn, choice),
        why=msg("Finishes the end as it lies."),
        win_chance=chance if turn.side == "a" else 1 - chance,
        noise=0.0,
        expected_points=float(end.score[turn.side] - end.score[other(turn.side)]),
        outcomes=(),
    )


def compare(turn: Turn, shot: Advice, rank: int, rival: Advice) -> str:
    """Why a shot is better or worse than the one of that rank, from their figures alone."""
    mine, theirs = shot.expected_points, rival.expected_points
    points = msg(
        "{own:+z.1f} {unit}s this end against {other:+z.1f}",
        own=mine,
        other=theirs,
        unit=turn.game.sport.words.point,
    )
    if len(turn.game.sides) == 1:
        said = msg("Beside shot {rank}, it expects {points}.", rank=rank, points=points)
        return joined(" ", (said, _widest_difference(shot, rival)))
    gap, more_points = shot.win_chance - rival.win_chance, round(mine, 1) - round(theirs, 1)
    figures = {"own": _percent(shot.win_chance), "other": _percent(rival.win_chance)}
    figures["points"] = points
    reason = msg("it wins {own} against {other}, and expects {points}.", **figures)
    if worse(shot, rival) or worse(rival, shot):
        better = msg("Better than shot {rank}", rank=rank)
        verdict = better if gap > 0 else msg("Worse than shot {rank}", rank=rank)
        # The score can make the shot that earns fewer points the better one.
        if gap * more_points < 0:
            reason = msg("it wins {own} against {other}, though it expects {points}.", **figures)
    else:
        verdict = msg("Level with shot {rank}, within half a point", rank=rank)
        if abs(gap) <= SIGMAS * math.hypot(shot.noise, rival.noise):
            verdict = msg("Level with shot {rank}, within the noise", rank=rank)
        if more_points:
            reason = msg("it wins {own} against {other}, but expects {points}.", **figures)
    return joined(" ", (joined(": ", (verdict, reason)), _widest_difference(shot, rival)))


def _percent(chance: float) -> str:
    """Never rounded to a certainty."""
    if 0.9995 <= chance < 1:
        return msg("over 99.9%")
    return msg("under 0.1%") if 0 < chance <= 0.0005 else msg("{share:.1%}", share=chance)


def _widest_difference(shot: Advice, rival: Advice) -> str:
    """The outcome whose share is surest to differ most."""
    if not shot.outcomes or not rival.outcomes:
        return ""

    def gap(outcome: str) -> float:
        (low, high), (other_low, other_high) = _share(shot, outcome), _share(rival, outcome)
        return max(low - other_high, other_low - high)

    def words(advice: Advice) -> str:
        low, high = _share(advice, outcome)
        return (
            msg("{share:.0%}", share=low)
            if high - low < 0.005
            else msg("at most {share:.0%}", share=math.ceil(high * 100 - 1e-9) / 100)
        )

    outcome = max((name for name, _ in (*shot.outcomes, *rival.outcomes)), key=gap)
    if gap(outcome) < TELLING:
        return ""
    return msg(
        "Its chance of “{outcome}” is {own} against {other}.",
        outcome=outcome,
        own=words(shot),
        other=words(rival),
    )


def _share(advice: Advice, outcome: str) -> tuple[float, float]:
    """Its least and its most. A coach lists only the likeliest, so the rest have just a bound."""
    shares = dict(advice.outcomes)
    if outcome in shares:
        return shares[outcome], shares[outcome]
    return 0.0, max(min(1 - sum(shares.values()), *shares.values()), 0.0)


def best_reply(coach: Coach, turn: Turn, choice: Choice) -> Reply:
    """Play a shot with a perfect hand, and ask the coach on behalf of whoever is then to play."""
    outcome = _as_meant(turn, choice)
    state = outcome.state
    if outcome.end or state.to_play is None:
        closing = msg("The game is over.") if state.over else msg("There is no reply.")
        return Reply("end_over", joined(" ", (_ending(turn, outcome), closing)), outcome.head)
    count, lie = turn.game.count(state), msg("Played as meant, it leaves nobody holding.")
    if count.other_points:
        both = points_to(turn.game.sport.words.point, count.score)
        lie = msg("Played as meant, it leaves {count}.", count=both)
    elif count.holder:
        holder = label(count.holder)
        lie = msg("Played as meant, it leaves {side} holding {n}.", side=holder, n=count.points)
    best = next(iter(coach.advise(replace(turn, state=state, style=""))), None)
    up = {"side": label(state.to_play), "shot": best.text if best else msg("the coach has none")}
    if state.to_play == turn.side:
        then = msg("No reply yet: it is {side} to play again. Best then: {shot}.", **up)
        return Reply("plays_on", joined(" ", (lie, then)), state, best)
    return Reply(
        "reply", joined(" ", (lie, msg("{side:'s} best reply: {shot}.", **up))), state, best
    )


def _ending(turn: Turn, outcome: Outcome) -> str:
    end = outcome.end
    if end and end.result == "dead":
        return msg("Played as meant, it kills the end.")
    if not (end and any(end.score.values())):
        return msg("Played as meant, it finishes the end with no score.")
    count = points_to(turn.game.sport.words.point, end.score)
    return msg("Played as meant, it finishes the end with {count}.", count=count)


def _as_meant(turn: Turn, choice: Choice) -> Outcome:
    """Its own generator keeps a question from changing the coach's luck."""
    game, state, rng = turn.game, turn.state, np.random.default_rng(0)
    if game.shot(state, choice.shot).thrown:
        return game.deliver(state, game.aim(state, choice), rng)
    return game.decide(state, game.checked(state, choice), rng)
