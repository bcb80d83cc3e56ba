"""Power plays: before an end, a side may call one to double its own shots in it."""

from dataclasses import replace

from jackhigh import SIDES, Goal, Outcome, Side, State, Verdict, label, other
from jackhigh.messages import msg
from jackhigh_bowls.referee.notes import notes

RULE = "Power play"
PHASE = "power play"


def doubled(state: State) -> tuple[Side, ...]:
    """The sides that have called one in this end."""
    return tuple(side for side in SIDES if state.notes.get(f"doubled_{side}"))


def used(state: State, side: Side) -> int:
    """With one that is in force."""
    return int(state.notes.get(f"spent_{side}", 0)) + (side in doubled(state))


def spend(state: State) -> State:
    """Those in force are gone, now that their end is over."""
    if not (sides := doubled(state)):
        return state
    kept = {name: note for name, note in state.notes.items() if not name.startswith("doubled_")}
    return replace(state, notes=kept | {f"spent_{side}": used(state, side) for side in sides})


def ask(state: State, goal: Goal, sides: tuple[Side, ...]) -> State:
    """Up is the first of these sides that has a call to make, or else the starter with the mat."""
    for side in sides:
        # A side that needs one shot has nothing to double.
        enough = goal.points and goal.points - goal.standing(state.score)[side] == 1
        if goal.powerplays[SIDES.index(side)] and not goal.caps and not enough:
            return replace(state, to_play=side, phase=PHASE)
    return replace(state, to_play=notes(state)["starter"], phase="mat")


def answer(state: State, side: Side, goal: Goal, *, calls: bool) -> Outcome:
    """The side that starts the end is asked first."""
    if calls:
        state = replace(state, notes=state.noting(**{f"doubled_{side}": True}))
    after = ask(state, goal, (other(side),) if side == notes(state)["starter"] else ())
    text = msg("{side:'s} shots in this end are doubled", side=label(side))
    verdicts = (Verdict(RULE, text, msg("Power play")),) if calls else ()
    return Outcome(state=after, head=after, verdicts=verdicts)


def now_or_never(state: State, side: Side, goal: Goal, most: int) -> bool:
    """Whether one that is kept may go unused. `most` is the most that an end can score."""
    if goal.points and max(goal.standing(state.score).values()) + most >= goal.points:
        return True
    ends = goal.ends and goal.ends + goal.later_ends
    return bool(ends and ends <= goal.powerplays[SIDES.index(side)])
