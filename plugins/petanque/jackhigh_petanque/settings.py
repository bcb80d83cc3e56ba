"""The formats, and everything that can be set."""

from dataclasses import replace

from jackhigh import Format, Setting
from jackhigh.messages import msg, pmsg
from jackhigh_mechanisms.sets import player_sets, side_sets
from jackhigh_mechanisms.terms import HIGHEST_TARGET, term_settings
from jackhigh_petanque.surface import PISTES

FORMATS = (
    Format("singles", msg("Singles"), msg("One against one, with three boules each.")),
    Format(
        "doubles",
        msg("Doubles"),
        msg("Two a side, with three boules each."),
        (pmsg("a role", "pointer"), pmsg("a role", "shooter")),
    ),
    Format(
        "triples",
        msg("Triples"),
        msg("Three a side, with two boules each."),
        (pmsg("a role", "pointer"), pmsg("a role", "middle"), pmsg("a role", "shooter")),
        {"boules": 2},
    ),
    Format(
        "precision",
        msg("Precision shooting"),
        msg("Five ateliers from four distances, for up to 100 points."),
        (pmsg("a role", "shooter"),),
        {"scorer": "precision"},
    ),
)
# Art. 1
BOULES_A_PLAYER = {"singles": 3, "doubles": 3, "triples": 2}
IN_ENDS = {"format": tuple(BOULES_A_PLAYER)}

DIAMETER = Setting(
    "diameter",
    0.074,
    msg("The size of a boule."),
    unit="m",
    low=0.06,
    high=0.080,
    step=0.0005,
    rule=msg("Art. 2, which allows 65 mm and 600 g at 11 and under"),
    official=(0.0705, 0.08),
    basis="sourced",
    source="the target boule of the FIPJP's precision shooting rules",
    group="equipment",
)
MASS = replace(
    DIAMETER,
    name="mass",
    default=0.7,
    help=msg("The weight of a boule."),
    unit="kg",
    low=0.5,
    high=0.8,
    official=(0.65, 0.8),
    step=0.01,
)
HARDNESS = replace(
    DIAMETER,
    name="hardness",
    default=47.0,
    help=msg("The steel's Rockwell hardness. A harder boule rebounds more."),
    unit="HRC",
    low=35.0,
    high=55.0,
    step=1.0,
    rule=msg("the FIPJP's rules for makers"),
    official=None,
    basis="calibrated",
    source="within the approved band; a full hit keeps 14% of its speed",
)
TRAITS = (DIAMETER, MASS, HARDNESS)
_NOUNS = {DIAMETER: msg("diameter"), MASS: msg("mass"), HARDNESS: msg("hardness")}
SHORTEST_JACK = Setting(
    "shortest_jack",
    6.0,
    msg("The least length of a valid jack. Children play shorter."),
    unit="m",
    low=3.0,
    high=11.0,
    step=0.5,
    rule=msg("Art. 7, which allows less for children"),
    official=(6.0, 10.0),
    basis="sourced",
    source="Art. 7",
    group="format",
    when=IN_ENDS,
)
LONGEST_JACK = replace(
    SHORTEST_JACK,
    name="longest_jack",
    default=10.0,
    help=msg("The greatest length of a valid jack. Children play shorter."),
    low=4.0,
    high=12.0,
)
LENGTH = Setting(
    "length",
    15.0,
    msg("The lane's length."),
    unit="m",
    low=12.0,
    high=30.0,
    step=0.5,
    rule=msg("Art. 5 sets the least"),
    basis="sourced",
    source="Art. 5, for championships",
    group="surface",
)

SETTINGS = (
    Setting(
        "target",
        13,
        msg("The score that wins: 13, or 11 in leagues, or fewer for a short game."),
        unit="points",
        low=1,
        high=HIGHEST_TARGET,
        basis="sourced",
        source="Art. 5",
        group="format",
        when=IN_ENDS,
    ),
    Setting(
        "ends",
        0,
        msg("Stop after this many ends, with a decider if level. 0 sets no limit."),
        unit="ends",
        low=0,
        high=99,
        group="format",
        when=IN_ENDS,
    ),
    Setting(
        "boules",
        3,
        msg("Each player's boules. Clubs often play singles with four."),
        unit="boules",
        low=1,
        high=6,
        group="format",
        when=IN_ENDS,
    ),
    SHORTEST_JACK,
    LONGEST_JACK,
    *term_settings("points", IN_ENDS, IN_ENDS, ends_after=1),
    Setting(
        "solo",
        False,
        msg("Shoot alone, for a personal best."),
        group="format",
        when={"format": ("precision",)},
    ),
    Setting(
        "terrain",
        "gravel",
        msg("From hard, smooth clay, which runs, to soft, loose gravel, which stops a boule."),
        choices=tuple(PISTES),
        group="surface",
    ),
    Setting(
        "roughness",
        1.0,
        msg("How much stones upset a boule, against the terrain's own. 0 is perfectly true."),
        unit="×",
        low=0.0,
        high=6.0,
        step=0.25,
        group="surface",
    ),
    LENGTH,
    replace(LENGTH, name="width", default=4.0, help=msg("The lane's width."), low=3.0, high=10.0),
    *TRAITS,
    *side_sets(_NOUNS, msg("boules")),
    *player_sets(_NOUNS, msg("boules"), FORMATS),
    Setting(
        "inertia",
        "solid",
        msg("Spin a boule as a solid ball, as published figures do, or as the hollow shell it is."),
        choices=("solid", "hollow"),
        group="equipment",
    ),
    Setting(
        "jack",
        "boxwood",
        msg("What the jack is made of. A synthetic one is heavier and livelier."),
        choices=("boxwood", "synthetic"),
        rule="Art. 3",
        group="equipment",
    ),
)
