"""Lawn bowls' declarations."""

from pathlib import Path

from jackhigh import Game, Lab, Registry, Setting, Setup, Sport, Words
from jackhigh.messages import msg, pmsg
from jackhigh.values import Frozen
from jackhigh_bowls.constants import CONSTANTS
from jackhigh_bowls.drills import DRILLS
from jackhigh_bowls.game import BowlsGame
from jackhigh_bowls.referee.measuring import StringMeasure
from jackhigh_bowls.regulars import REGULARS
from jackhigh_bowls.rulebook import GLOSSARY, GUIDE, LIMITS, RULES
from jackhigh_bowls.settings import DIAMETER, FORMATS, MASS, OFFSET, SETTINGS
from jackhigh_bowls.shots import HAND, SHOTS
from jackhigh_bowls.venues import VENUES

TRAITS = (
    Setting("toucher", False, msg("Whether it touched the jack, and so is live in the ditch.")),
    DIAMETER,
    MASS,
    HAND,
    OFFSET,
)


class Bowls(Sport):
    name = "bowls"
    title = msg("Lawn bowls")
    summary = msg("Roll biased bowls down the green, and curl them in nearest the jack.")
    words = Words(
        ball=msg("bowl"),
        jack=msg("jack"),
        point=pmsg("a point", "shot"),
        surface=msg("rink"),
        origin=msg("mat"),
    )
    formats = FORMATS
    playing_venues = VENUES
    quick_game = Frozen(target=9)
    puzzle_file = Path(__file__).with_name("puzzles.jsonl")
    lesson_folder = Path(__file__).with_name("lesson")
    practice_drills = DRILLS
    usual_opponent_level = 6.0
    unrecorded_opponent_level = 3.5
    club_regulars = REGULARS
    club_ratings = (960, 1150, 1330, 1500, 1670, 1830, 2090, 2240, 2380, 2510)
    unrecorded_ratings = (1020, 1170, 1340, 1500, 1670, 1840, 2070, 2250, 2430, 2620)
    shots = SHOTS
    settings = SETTINGS
    trial_settings = Frozen(trial_ends=2)
    unrecorded_settings = Frozen(contact="planar")
    slots = Frozen(
        bias="precess",
        restitution="constant",
        contact="follow-through",
        relief="level",
        weather="still",
    )
    scorer = StringMeasure.name
    both_sides_can_score = True
    traits = TRAITS
    constants = CONSTANTS
    rules = RULES
    glossary = GLOSSARY
    limits = LIMITS
    guide = GUIDE

    def game(self, setup: Setup) -> Game:
        return BowlsGame(setup)

    def lab(self, registry: Registry) -> Lab:
        from jackhigh_bowls.lab import BowlsLab

        return BowlsLab(registry)
