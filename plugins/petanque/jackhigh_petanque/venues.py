"""The pistes. Their figures are choices, except that the club's is fitted to real pointing."""

from jackhigh import Venue
from jackhigh.messages import msg


def _piste(name: str, title: str, text: str, **defaults: float | str) -> Venue:
    return Venue(name, title, text, {"relief": "piste", "weather": "wind", **defaults})


# fmt: off
VENUES = (
    Venue("ideal", msg("Ideal"), msg("Perfectly level and still, with nothing to read.")),
    _piste(
        "championship", msg("Championship"),
        msg("A rolled carré d'honneur, nearly true. Touch decides it."),
        terrain="firm", humps=0.3, fall=0.2, patchiness=4.0, soft_spots=10.0, stones=1.0, wind=0.5,
    ),
    _piste(
        "club", msg("Club"),
        msg("A boulodrome with character: a fall, soft spots and plenty of stones."),
        terrain="firm", roughness=2.5, humps=0.5, fall=1.6, patchiness=12.0, soft_spots=40.0,
        wind=1.0,
    ),
    _piste(
        "village", msg("Village"),
        msg("Rough gravel behind the church, which rewards the high lob."),
        terrain="gravel", roughness=2.5, humps=1.3, fall=0.8, patchiness=12.0, soft_spots=45.0,
        stones=9.0, wind=0.5,
    ),
    _piste(
        "square", msg("Sloping square"),
        msg("Hard, stony and tilted, so that every boule feels the fall."),
        terrain="firm", roughness=1.5, humps=0.4, fall=3.0, patchiness=4.0, stones=12.0, wind=0.5,
    ),
    _piste(
        "mistral", msg("Mistral"),
        msg("Baked clay that runs for ever, and a wind that moves the jack."),
        terrain="hard", humps=0.3, fall=0.2, patchiness=4.0, stones=1.0, wind=3.5, gusts=30.0,
    ),
    _piste(
        "riverside", msg("Riverside"),
        msg("Damp sand with wet patches, which firms as the day goes on."),
        terrain="gravel", humps=0.5, wetness=45.0, soft_spots=60.0, stones=0.0, wind=0.0, dew=24.0,
    ),
)
# fmt: on
