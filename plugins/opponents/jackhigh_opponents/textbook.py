"""A sensible club player: reads the head and follows the usual advice, with no search."""

from jackhigh import Candidate, Choice, Opponent, Turn, other
from jackhigh.shots import Purpose
from jackhigh_opponents.form import FAR, form_at

# A ball this good, as a share of one's own, is not to be disturbed.
TIGHT = 0.05


class Textbook(Opponent):
    name = "textbook"
    summary = (
        "Plays by the book: builds the head, covers when holding game, hits what it cannot beat."
    )

    def choose(self, turn: Turn) -> Choice:
        candidates = list(turn.game.candidates(turn.state))
        if turn.state.phase != "play":
            return _opening(turn, candidates).choice
        for purpose in _purposes(turn):
            for candidate in candidates:
                if candidate.purpose == purpose and candidate.clear:
                    return candidate.choice
        return candidates[0].choice


def _opening(turn: Turn, candidates: list[Candidate]) -> Candidate:
    """The usual way to open an end, at a length that varies."""
    first = candidates[0]
    if first.purpose != "open" or not turn.game.shot(turn.state, first.choice.shot).thrown:
        return first
    alike = [c for c in candidates if c.choice.shot == first.choice.shot]
    return alike[turn.rng.integers(len(alike))]


def _purposes(turn: Turn) -> tuple[Purpose, ...]:
    """What the head calls for, and what to do if that way is blocked."""
    game, state, side = turn.game, turn.state, turn.side
    count, form = game.count(state), form_at(game, state, turn.skill)
    if form is None or not count.gaps:
        return ("near",)
    ours = [gap for ball, gap in count.gaps if ball.side == side] + [FAR]
    theirs = [gap for ball, gap in count.gaps if ball.side == other(side)] + [FAR, FAR]
    if count.holder == side:
        needed = (game.goal(state).points or FAR) - state.score[side]
        if count.points >= needed and state.in_hand[other(side)] and ours[0] < form.gap(0.5):
            return "cover", "near"
        return ("level", "near") if ours[0] < form.gap(TIGHT) and count.points > 1 else ("near",)
    return (
        ("remove", "near")
        if theirs[0] < form.worth_striking(ours[0] < min(theirs[1], form.gap(0.7)))
        else ("near",)
    )
