"""The parts of a game: the id of each, its heading on the card, and who is ahead."""

from collections.abc import Mapping

from jackhigh import End, Side
from jackhigh.messages import id_of, msg, pmsg

# Records store these ids, so none may change. No player reads them.
TRIAL, TIE_BREAKER = "Trial", "Tie-breaker"
SETS = ("Set 1", "Set 2", "Set 3")

HEADINGS = {
    "": "",
    TRIAL: pmsg("the trial ends", "Trial", id=TRIAL),
    **{id: msg("Set {number}", number=number, id=id) for number, id in enumerate(SETS, 1)},
    TIE_BREAKER: msg("Tie-breaker", id=TIE_BREAKER),
}


def part_of(end: End) -> str:
    """The id of its part. In a record of format 1 or 2, the heading is the bare id."""
    return id_of(end.part)


def leader(score: Mapping[Side, float]) -> Side | None:
    return None if score["a"] == score["b"] else "a" if score["a"] > score["b"] else "b"


def chance_in_sets(ahead: float, to_come: int) -> float:
    """For a side that is so many sets ahead, if each set and the tie-breaker is an even chance."""
    if not to_come:
        return 0.5 if ahead == 0 else float(ahead > 0)
    return sum(chance_in_sets(ahead + result, to_come - 1) for result in (1, -1)) / 2
