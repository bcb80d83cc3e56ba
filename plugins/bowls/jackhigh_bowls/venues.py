"""The greens. Their figures are choices, made so that reading matters as much as it really does."""

from jackhigh import Venue
from jackhigh.messages import msg


def _green(name: str, title: str, text: str, **defaults: float) -> Venue:
    laws = {"relief": "humps", "weather": "wind"}
    return Venue(name, title, text, {**laws, **defaults})


# fmt: off
VENUES = (
    Venue("ideal", msg("Ideal"), msg("Perfectly level and still, with nothing to read.")),
    _green(
        "championship", msg("Championship"), msg("Fast, and very nearly true. Touch decides it."),
        pace=15.5, humps=0.03, fall=0.02, patchiness=1.0, wind=0.5,
    ),
    _green(
        "club", msg("Club"), msg("A well-kept green, with a few runs that its members know."),
        humps=0.08, fall=0.05, patchiness=2.5, wear=2.0, wind=1.0, drying=3.0,
    ),
    _green(
        "village", msg("Village"), msg("Slow and uneven, with a worn track on each hand."),
        pace=12.0, humps=0.16, fall=0.12, patchiness=4.0, wear=7.0, wind=1.0,
    ),
    _green(
        "seaside", msg("Seaside"),
        msg("A quick green on the sea front, where the wind never drops."),
        pace=15.0, humps=0.04, fall=0.03, patchiness=1.5, wind=3.0, gusts=40.0, drying=6.0,
    ),
    _green(
        "morning", msg("Morning dew"),
        msg("Under trees: heavy and wet at first, and quicker with each end."),
        pace=13.5, humps=0.06, patchiness=2.5, wetness=20.0, wind=0.0, dew=22.0, drying=8.0,
    ),
    _green(
        "colliery", msg("Old colliery"),
        msg("It has sunk over the workings, and one hand barely turns."),
        pace=13.0, humps=0.1, hump_width=2.0, hump_length=8.0, fall=0.3, wind=0.5,
    ),
)
# fmt: on
