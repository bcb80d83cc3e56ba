"""The drills that a coach would set."""

from jackhigh import Choice, Drill
from jackhigh.messages import msg
from jackhigh_petanque.shots import DEMI_PORTEE, POINTING, SHORT, TIR

FIRM = {"terrain": "firm"}


def _tirs(lengths: tuple[float, ...], each: int, short: float) -> tuple[Choice, ...]:
    """The landing is fixed, since a boule that is rolled at its target needs no length."""
    return tuple(
        Choice(TIR.name, (0.0, length), {SHORT.name: short})
        for length in lengths
        for _ in range(each)
    )


DRILLS = (
    Drill(
        "pointing",
        msg("Pointing"),
        msg("A roulette, a demi-portée and a portée to each of four lengths."),
        "near",
        0.12,
        tuple(
            Choice(shot.name, (0.0, length)) for length in (6.5, 7.5, 8.5, 9.5) for shot in POINTING
        ),
        FIRM,
    ),
    Drill(
        "shooting",
        msg("Shooting"),
        msg(
            "Three tirs at a lone boule from each of four lengths, {near:.3g m} to {far:.3g m}.",
            near=6,
            far=9,
        ),
        "hit",
        0.25,
        _tirs((6.0, 7.0, 8.0, 9.0), 3, 0.2),
        FIRM,
    ),
    Drill(
        "carreau",
        msg("Carreaux"),
        msg("Strike it on the full, and stay in its place. Try the backspin and the loft."),
        "replace",
        0.5,
        _tirs((6.0, 7.0), 6, 0.0),
        FIRM,
    ),
    Drill(
        "reading",
        msg("A strange piste"),
        msg("A new sloping square each time. Watch how it runs, and allow for it."),
        "near",
        0.2,
        tuple(Choice(DEMI_PORTEE.name, (x, 8.0)) for x in (-0.6, 0.6) for _ in range(6)),
        {"venue": "square"},
    ),
)
