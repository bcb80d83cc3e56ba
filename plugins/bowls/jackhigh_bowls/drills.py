"""The drills that a coach would set."""

from jackhigh import Choice, Drill, Shot
from jackhigh.messages import msg
from jackhigh_bowls.shots import DRAW, DRIVE, HAND, TURNS


def _bowls(shot: Shot, lengths: tuple[float, ...], each: int) -> tuple[Choice, ...]:
    """So many on one hand and then on the other, at each length in turn."""
    return tuple(
        Choice(shot.name, (0.0, length), {HAND.name: hand})
        for length in lengths
        for hand in TURNS
        for _ in range(each)
    )


DRILLS = (
    Drill(
        "draw",
        msg("Draw to three lengths"),
        msg("Two bowls on each hand to a short jack, a medium one and a long one."),
        "near",
        0.3,
        _bowls(DRAW, (23.5, 28.0, 32.0), each=2),
    ),
    Drill(
        "weight",
        msg("Weight control"),
        msg("The length changes with every bowl. Finish jack high, on any line."),
        "length",
        0.25,
        tuple(
            Choice(DRAW.name, (0.0, length))
            for length in (24.0, 26.0, 28.0, 30.0, 32.0, 25.0, 31.0, 27.0, 33.0, 23.5)
        ),
    ),
    Drill(
        "drive",
        msg("Driving"),
        msg("Take a lone bowl out of the head, on both hands, at three lengths."),
        "hit",
        0.5,
        _bowls(DRIVE, (23.5, 26.0, 29.0), each=2),
    ),
    Drill(
        "reading",
        msg("A strange green"),
        msg("A new village green each time. Watch how each hand runs, and allow for it."),
        "near",
        0.4,
        _bowls(DRAW, (28.0,), each=6),
        {"venue": "village"},
    ),
)
