"""The specification table, read from the values that the code uses."""

from jackhigh import Constant
from jackhigh_mechanisms import SphereSport
from jackhigh_petanque import hand, lane, shots, surface
from jackhigh_petanque.precision import ateliers
from jackhigh_petanque.referee import opening, rulings
from jackhigh_petanque.surface import CIRCLE_RADIUS

RULED = (
    ("jack diameter", lane.JACK_DIAMETER, "Art. 3"),
    ("circle diameter", 2 * CIRCLE_RADIUS, "Art. 6"),
    ("jack to end line", opening.END_MARGIN, "Art. 7"),
    ("nearest live jack", rulings.NEAREST_JACK, "Art. 9"),
    ("furthest live jack", rulings.FURTHEST_JACK, "Art. 9"),
    ("target circle diameter", 2 * ateliers.RING_RADIUS, "FIPJP precision shooting rules"),
)
CHOSEN = (
    ("tie tolerance", lane.TIE, "m", "finer than any tape"),
    ("steel on gravel friction", surface.SLIDING, "", "an angle of repose of 31 to 39°"),
    ("steel on steel restitution", surface.STEEL_RESTITUTION, "", "Johnson's, at 47 HRC"),
    ("most backspin", shots.MOST_BACKSPIN, "rad/s", "about 570 rpm"),
    ("carreau radius", rulings.CARREAU, "m", "as in precision shooting; it only names the shot"),
    *(
        (f"{k} jack mass", v, "kg", "within Art. 3's 10 to 18 g")
        for k, v in lane.JACK_MASSES.items()
    ),
    *((f"{k} jack restitution", v, "", "an estimate") for k, v in surface.JACK_RESTITUTION.items()),
    *((f"{k} release height", v, "m", "a usual stance") for k, v in shots.RELEASE_HEIGHTS.items()),
    *(
        (f"weight error at {loft}° of loft", value, "×", "higher throws are harder to judge")
        for loft, value in hand.LOFTS.items()
    ),
    ("line error", hand.LINE, "×", "by the root of that, over the cosine of the loft"),
    ("easy swing", hand.EASY_SWING, "m/s", "a faster throw keeps its weight better"),
    ("steadying", hand.STEADYING, "", "the power of the speed by which it keeps it"),
    ("full swing", hand.FULL_SWING, "m/s", "a faster throw loses its line"),
    ("full swing for a degree of loft", hand.LIFTING, "m/s", "a flat throw has a shorter swing"),
    ("forcing", hand.FORCING, "", "the power of the speed by which it loses it"),
    ("arm length", hand.ARM, "m", "a swing gives backspin by itself"),
    ("backspin of a degree of loft", hand.UNROLLING, "rad/s", "the hand unrolls as it rises"),
    ("forced backspin", hand.WRIST, "rad/s", "this much more or less doubles the error"),
)
CALIBRATED = (
    *(
        row
        for name, piste in surface.PISTES.items()
        for row in (
            (f"{name} terrain bearing", piste.terrain.bearing, "Pa", "to a portée's crater"),
            (f"{name} terrain rolling", piste.terrain.rolling, "g", "to human throwing speeds"),
            (f"{name} terrain roughness", piste.roughness, "rad", "each pointing shot has a use"),
        )
    ),
    *(
        row
        for skill, error in hand.HANDS.items()
        for row in (
            (f"{skill} weight error", error.weight, "× speed", "scaled from elite shooting"),
            (f"{skill} line error", error.line, "°", "scaled from elite shooting"),
        )
    ),
)

CONSTANTS = (
    *SphereSport.constants,
    *(Constant(name, value, "m", "sourced", rule) for name, value, rule in RULED),
    *(Constant(name, value, unit, "calibrated", why) for name, value, unit, why in CALIBRATED),
    *(Constant(name, value, unit, "reconstructed", why) for name, value, unit, why in CHOSEN),
)
