"""Formats and settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from jackhigh import Format, Setting, Values
from jackhigh.living import LAYOUT
from jackhigh.messages import msg, pmsg
from jackhigh_bowls.surface import JACKS
from jackhigh_mechanisms.sets import player_sets, side_sets
from jackhigh_mechanisms.terms import HIGHEST_TARGET, term_settings

FORMATS = (
    Format("singles", msg("Singles"), msg("Four bowls each; the first to 21 shots wins.")),
    Format(
        "sets",
        msg("Singles in sets"),
        msg("Two sets of nine ends, then a three-end tie-breaker. A dead jack is re-spotted."),
        defaults={"sets": 2},
    ),
    Format(
        "pairs",
        msg("Pairs"),
        msg("Two a side with four bowls each, over 18 ends."),
        (pmsg("a role", "lead"), pmsg("a role", "skip")),
        {"target": 0, "ends": 18},
    ),
    Format(
        "triples",
        msg("Triples"),
        msg("Three a side with two bowls each, over 18 ends."),
        (pmsg("a role", "lead"), pmsg("a role", "second"), pmsg("a role", "skip")),
        {"target": 0, "ends": 18, "bowls": 2},
    ),
    Format(
        "fours",
        msg("Fours"),
        msg("Four a side with two bowls each, over 15 ends."),
        (
            pmsg("a role", "lead"),
            pmsg("a role", "second"),
            pmsg("a role", "third"),
            pmsg("a role", "skip"),
        ),
        {"target": 0, "ends": 15, "bowls": 2},
    ),
)
MOST_BOWLS = {"singles": 4, "sets": 4, "pairs": 4, "triples": 3, "fours": 2}
"""What Law 55.1 gives each player."""
ORDERS = {"2x2x2x2": (0, 0, 1, 1, 0, 0, 1, 1), "2-4-2": (0, 0, 1, 1, 1, 1, 0, 0)}
"""The seat that plays each of a pair's bowls in the first end."""


@dataclass(frozen=True, kw_only=True)
class DependentSetting(Setting):
    """It has another default where earlier settings have these values."""

    where: Mapping[str, tuple[int | str, ...]] = field(hash=False)
    instead: int | str

    def usual(self, values: Values) -> int | float | str:
        applies = all(values.get(name) in wanted for name, wanted in self.where.items())
        return self.instead if applies else self.default


_dependent = partial(DependentSetting, group="format")
_format = partial(Setting, group="format")
_surface = partial(Setting, group="surface")
_equipment = partial(Setting, group="equipment")
_SETS = {"sets": (1, 2, 3)}
_NOT_SETS = {"sets": (0,)}

# fmt: off
DIAMETER = _equipment(
    "diameter", 0.125, msg("A bowl's diameter. Only a wooden one may be over 131 mm."),
    unit="m", low=0.112, high=0.134, step=0.001, rule="Law 52.1",
    basis="reconstructed", source="within Law 52.1; the size that Cross 1998 uses",
)
MASS = _equipment(
    "mass", 1.5, msg("A bowl's mass."),
    unit="kg", low=1.0, high=1.59, step=0.01, rule=msg("Law 52.1 sets the most"),
    basis="reconstructed", source="within Law 52.1; the mass that Cross 1998 uses",
)
PACE = _surface(
    "pace", 14.0, msg("Seconds that a bowl takes to stop at 27 m. More is a faster green."),
    unit="s", low=8, high=20, step=0.5, official=(10, 18), rule="Performance Standards 4.1",
    basis="sourced", source="the middle of World Bowls' 10 to 18 s",
)
OFFSET = _equipment(
    "offset", 0.72,
    msg("How far off centre the mass lies: 0.64 is a narrow bias and 0.8 a wide one."),
    unit="mm", low=0.3, high=2.0, step=0.02,
    basis="calibrated", source="fitted to the draw in the Glen Eden test report, 2023",
)
_SET_NOUNS = {DIAMETER: msg("diameter"), MASS: msg("mass"), OFFSET: msg("offset")}
SETTINGS = (
    _format(
        "sets", 0, msg("The sets in the game, each won on shots; 0 for a single score."),
        unit="sets", low=0, high=3,
    ),
    _format(
        "target", 21, msg("The shots that win the game; 0 for no limit."),
        unit="shots", low=0, high=HIGHEST_TARGET, when=_NOT_SETS,
    ),
    _dependent(
        "ends", 0, msg("The ends in the game, or in a set; 0 for no limit."),
        unit="ends", low=0, high=50, where=_SETS, instead=9,
    ),
    _format("bowls", 4, msg("Each player's bowls."), unit="bowls", low=1, high=4),
    _format(
        "order", "usual",
        msg(
            "Usually the leads play all their bowls first. In 2x2x2x2 the players change after "
            "every two. In 2-4-2 one plays two, the other four, the first two more, and each end "
            "they swap."
        ),
        choices=("usual", *ORDERS), when={"format": ("pairs",)},
    ),
    _format(
        "knockout", True,
        msg(
            "Stop once a side cannot catch up, and play extra ends if level. Off, "
            "every end is played."
        ),
    ),
    _format(
        "tiebreak", "shots",
        msg(
            "What wins the tie-breaker: the most shots, the most ends, or one bowl each. Any ends "
            "that are set before that bowl count one each."
        ),
        choices=("shots", "ends", "bowl"), when=_SETS,
    ),
    _dependent(
        "tiebreak_ends", 3, msg("The ends in the tie-breaker."),
        unit="ends", low=0, high=9, when=_SETS, implies={"sets": 2},
        where={"tiebreak": ("bowl",)}, instead=0,
    ),
    _format(
        "powerplays", 0,
        msg("How often in a game each side may double its own shots, by calling before an end."),
        unit="calls", low=0, high=3,
    ),
    _dependent(
        "respot", "off", msg("Put a dead jack on one of three spots, or on one, and play on."),
        choices=("off", "three", "one"), where=_SETS, instead="three",
    ),
    _format(
        "trial_ends", 0, msg("Unscored ends before the game, to learn the green."),
        unit="ends", low=0, high=2, rule="Law 5.1",
    ),
    _format("domestic", False, msg("Take 2 m off the least distances of mat and jack (Law 10.5).")),
    *term_settings("shots", {}, _NOT_SETS, ends_after=0),
    LAYOUT,
    PACE,
    _surface(
        "length", 38.0, msg("The green's length, from ditch to ditch."),
        unit="m", low=31, high=40, step=0.5, rule="Law 46.2",
        basis="reconstructed", source="within Law 46.2",
    ),
    _surface(
        "width", 5.0, msg("The rink's width."),
        unit="m", low=4.3, high=5.8, step=0.1, rule="Law 49.1",
        basis="reconstructed", source="within Law 49.1",
    ),
    _surface(
        "ditch_width", 0.3, msg("The ditch's width."),
        unit="m", low=0.2, high=0.38, step=0.02, rule="Law 47.2",
        basis="reconstructed", source="within Law 47.2",
    ),
    _surface(
        "ditch_depth", 0.125, msg("The ditch's depth."),
        unit="m", low=0.05, high=0.2, step=0.025, rule="Law 47.2",
        basis="reconstructed", source="within Law 47.2",
    ),
    _surface(
        "bank_bounce", 0.15, msg("The part of its speed that a ball keeps off the bank."),
        unit="×", low=0, high=0.6, step=0.05,
        basis="reconstructed", source="only the hardest drives bring a jack back",
    ),
    DIAMETER,
    MASS,
    OFFSET,
    *side_sets(_SET_NOUNS, msg("bowls")),
    *player_sets(_SET_NOUNS, msg("bowls"), FORMATS),
    _equipment(
        "jack", "grass", msg("The light jack for grass, or the heavy indoor one."),
        choices=tuple(JACKS), basis="sourced", source="Law 51",
    ),
    Setting(
        "struck_bias", "keep", msg("Whether a struck bowl goes on drawing, or runs straight."),
        choices=("keep", "zero"), basis="reconstructed", source="no source settles it",
    ),
)
# fmt: on
