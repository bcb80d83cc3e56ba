"""The declarations that every sport on this engine shares."""

from collections.abc import Mapping

from jackhigh import Constant, Sport, Venue
from jackhigh.living import LAYOUT
from jackhigh.messages import msg
from jackhigh.values import Frozen
from jackhigh_mechanisms.gravity import GRAVITY
from jackhigh_mechanisms.spheres import bodies


def _venue(name: str, title: str, text: str, **defaults: float) -> Venue:
    return Venue(name, title, text, {"relief": "piste", "weather": "wind", **defaults})


# fmt: off
VENUES = (
    Venue("ideal", msg("Ideal"), msg("Perfectly level and still, with nothing to read.")),
    _venue(
        "championship", msg("Championship"),
        msg("Rolled and swept, and nearly true. Touch decides it."),
        humps=0.05, fall=0.03, patchiness=2.0, soft_spots=5.0, stones=0.0, wind=0.5,
    ),
    _venue(
        "club", msg("Club"), msg("A slight fall, a few runs, and patches of pace to learn."),
        humps=0.2, fall=0.12, patchiness=6.0, soft_spots=20.0, stones=0.2, wind=1.0,
    ),
    _venue(
        "village", msg("Village"), msg("Beaten earth, with humps that show and stones that kick."),
        humps=0.6, fall=0.3, patchiness=10.0, soft_spots=40.0, stones=3.0, wind=1.0,
    ),
)
# fmt: on
CHOSEN = (
    ("stone spacing", bodies.STRETCH, "m", "how often roughness acts on a rolling ball"),
    ("uneven landing", bodies.UNEVEN_LANDING, "× roughness", "the spread of a landing's carry"),
    ("uneven roll", bodies.UNEVEN_ROLL, "× roughness", "the spread of the rolling resistance"),
    ("a fixed stone's slope", bodies.STONE_SLOPE, "", "under a landing, if as large as the ball"),
    ("a fixed stone's turn", bodies.STONE_TURN, "rad", "scales the turn of a glancing roll"),
    ("a fixed stone's check", bodies.STONE_LOSS, "", "the share of speed that a full hit takes"),
    ("a hole's slope", bodies.HOLE_SLOPE, "", "under a landing on its rim"),
    ("gentlest landing", bodies.GENTLE, "m/s", "so that bouncing ends"),
)


class SphereSport(Sport):
    """A `Sport` whose game is a `SphereGame`. It comes with mechanisms, a scorer and venues."""

    slots: Mapping[str, str] = Frozen(
        ground="granular",
        restitution="johnson",
        contact="spinning",
        relief="level",
        weather="still",
    )
    scorer = "surfaces"
    playing_venues: tuple[Venue, ...] = VENUES
    constants: tuple[Constant, ...] = (
        Constant("gravity", GRAVITY, "m/s²", "measured", "standard gravity"),
        *(Constant(name, value, unit, "reconstructed", why) for name, value, unit, why in CHOSEN),
    )

    def __init_subclass__(cls) -> None:
        """Living ground needs the setting `layout`, whatever others a sport declares."""
        super().__init_subclass__()
        if LAYOUT not in cls.settings:
            cls.settings = (*cls.settings, LAYOUT)
