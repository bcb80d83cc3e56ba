"""The other side's answer, played with the real engine.

Gaps alone cannot see that a ball blocks a line or waits behind the jack. This can.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from jackhigh import Candidate, Floats, State, Turn, other
from jackhigh_opponents.outlook import Outlook, order_after
from jackhigh_opponents.rollout import order_of_play
from jackhigh_opponents.search import Search, Trial

THREATS = ("near", "remove", "move", "kill")
TRIES = 12
# A few heads make a noisy estimate, so it is trusted as this many heads of no effect would be.
DOUBT = 6


def few_remain(state: State) -> bool:
    """Whether the next ball is its side's last, with one or two to answer it."""
    order = order_after(state)
    return 0 < len(order) <= 2 and state.to_play not in order


def look_at_replies(search: Search, trials: Sequence[Trial], budget: float) -> None:
    """Correct each trial by how the best real reply differs from what the gaps foretold."""
    turn, seed = search.turn, search.seed()
    heads = int(budget / len(trials) / (1 + len(THREATS) * TRIES))
    hands = search.hands(heads)
    for trial in trials:
        tries, surprise = search.scatter(trial, hands), 0.0
        for index in range(heads):
            rng = np.random.default_rng([seed, index])
            outcome = turn.game.deliver(turn.state, tries[index], rng)
            if outcome.end is None and outcome.state.to_play != turn.side:
                theirs = replace(turn, state=outcome.state, rng=rng)
                best = _answers(theirs, search.outlook, TRIES)[:1]
                foretold = search.outlook.now(outcome.state, rng).to(theirs.side).win[0]
                surprise += sum(foretold - np.mean(answer.wins) for answer in best)
        trial.reply = float(surprise / (heads + DOUBT))


def _answers(turn: Turn, outlook: Outlook, tries: int) -> list[Trial]:
    """The likeliest shot for each kind of threat, best first."""
    threats: dict[str, Candidate] = {}
    for candidate in sorted(turn.game.candidates(turn.state), key=lambda c: not c.clear):
        if candidate.purpose in THREATS:
            threats.setdefault(candidate.purpose, candidate)
    search = Search(turn, outlook)
    trials = search.trials(threats.values())
    return search.play(trials, tries * len(trials)) if trials else []


def worth_of_spots(turn: Turn, outlook: Outlook, spots: Floats) -> Floats:
    """The side to play's chance, with its ball at each spot and the best two replies played."""
    game, state, side = turn.game, turn.state, turn.side
    if state.jack is None or not outlook.forms:
        return np.full(len(spots), outlook.now(state, turn.rng).to(side).win[0])
    in_hand = {**state.in_hand, side: max(state.in_hand[side] - 1, 0)}
    passed = replace(state, to_play=other(side), in_hand=in_hand)
    answers = (
        _answers(replace(turn, state=passed), outlook, 2 * TRIES) if in_hand[other(side)] else []
    )
    if answers:
        results = [answer.heads[0] for answer in answers[:2]]
        jacks = np.concatenate([heads.jack for heads in results])
        gaps = np.concatenate([heads.gaps for heads in results])
        sides, order = results[0].sides, order_after(passed)
    else:
        measured = game.count(state).gaps
        jacks, gaps = np.array([state.jack.centre]), np.array([[gap for _, gap in measured]])
        sides, order = tuple(b.side for b, _ in measured), order_of_play(in_hand, other(side))
    own = _gaps_from(turn, jacks, spots)
    gaps = np.concatenate(
        [np.broadcast_to(gaps, (len(spots), *gaps.shape)), own[..., None]], axis=2
    )
    rollouts = max(128 // len(jacks), 1)
    worth = outlook.ahead(gaps, (*sides, side), order, turn.rng, rollouts).to(side)
    return np.asarray(worth.win.mean(axis=1))


def _gaps_from(turn: Turn, jacks: Floats, spots: Floats) -> Floats:
    """(spots, jacks), infinite where either is dead."""
    game, state = turn.game, turn.state
    assert state.jack is not None
    scene = game.scene(state)
    like = next((b for b in state.balls if b.side == turn.side), None)
    ball = like or game.ball(
        "spot", turn.side, (state.origin[0], min(state.jack.y, scene.high[1] - 1)), {}
    )
    centres = np.column_stack([spots, np.full(len(spots), ball.radius)])
    balls = np.broadcast_to(centres, (len(jacks), *centres.shape))
    gaps = game.scorer.gaps(game, jacks, state.jack.radius, balls, np.full(len(spots), ball.radius))
    live = ((spots >= scene.low) & (spots <= scene.high)).all(axis=1)
    return np.where(live & ~np.isnan(gaps), gaps, np.inf).T
