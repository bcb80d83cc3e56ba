"""Pétanque's declarations."""

from pathlib import Path
from types import MappingProxyType

from jackhigh import Game, JackhighError, Lab, Registry, Setup, Words
from jackhigh.messages import filled, msg
from jackhigh_mechanisms import SphereSport
from jackhigh_petanque.constants import CONSTANTS
from jackhigh_petanque.drills import DRILLS
from jackhigh_petanque.game import PetanqueGame
from jackhigh_petanque.lab import PetanqueLab
from jackhigh_petanque.precision.ateliers import Precision
from jackhigh_petanque.precision.game import PrecisionGame
from jackhigh_petanque.regulars import REGULARS
from jackhigh_petanque.rulebook import GLOSSARY, GUIDE, LIMITS, RULES
from jackhigh_petanque.settings import FORMATS, SETTINGS, TRAITS
from jackhigh_petanque.shots import SHOTS
from jackhigh_petanque.venues import VENUES


class Petanque(SphereSport):
    name = "petanque"
    title = msg("Pétanque")
    summary = msg("Steel boules on gravel: point close to the jack, or shoot the others away.")
    words = Words(ball=msg("boule"), surface=msg("lane"), origin=msg("circle"))
    formats = FORMATS
    playing_venues = VENUES
    quick_game = MappingProxyType({"target": 7})
    club_regulars = REGULARS
    club_ratings = (950, 1150, 1330, 1500, 1660, 1800, 2060, 2180, 2290, 2380)
    unrecorded_ratings = (1130, 1260, 1380, 1500, 1610, 1710, 2020, 2110, 2190, 2270)
    puzzle_file = Path(__file__).with_name("puzzles.jsonl")
    lesson_folder = Path(__file__).with_name("lesson")
    practice_drills = DRILLS
    usual_opponent_level = 5.5
    unrecorded_opponent_level = 2.0
    shots = SHOTS
    settings = SETTINGS
    both_sides_can_score = True
    traits = TRAITS
    constants = CONSTANTS
    rules = RULES
    glossary = GLOSSARY
    limits = LIMITS
    guide = GUIDE

    def game(self, setup: Setup) -> Game:
        shooting = setup.format.name == "precision"
        if isinstance(setup.scorer, Precision) != shooting:
            text = msg("the scorer '{scorer}' cannot score the format '{format}'")
            raise JackhighError(filled(text, scorer=setup.scorer.name, format=setup.format.name))
        return PrecisionGame(setup) if shooting else PetanqueGame(setup)

    def lab(self, registry: Registry) -> Lab:
        return PetanqueLab(registry)
