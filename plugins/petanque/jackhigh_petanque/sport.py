"""Pétanque's declarations."""

from jackhigh import Game, Setup, Sport, Words
from jackhigh.values import Frozen
from jackhigh_petanque.partie import Partie
from jackhigh_petanque.rulebook import GLOSSARY, GUIDE, LIMITS, RULES
from jackhigh_petanque.settings import FORMATS, SETTINGS, TRAITS
from jackhigh_petanque.shots import SHOTS


class Petanque(Sport):
    name = "petanque"
    title = "Pétanque"
    summary = "Steel boules on gravel: point close to the jack, or shoot the others away."
    words = Words(ball="boule", surface="lane", origin="circle")
    formats = FORMATS[:3]
    shots = SHOTS
    settings = SETTINGS
    slots = Frozen(ground="granular", restitution="johnson")
    scorer = "surfaces"
    traits = TRAITS
    rules = RULES
    glossary = GLOSSARY
    limits = LIMITS
    guide = GUIDE

    def game(self, setup: Setup) -> Game:
        return Partie(setup)
