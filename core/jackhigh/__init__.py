"""Jackhigh's core: what a script or a plugin needs. Types for pictures are in `jackhigh.scene`."""

from jackhigh.contracts.game import Game, Lab, Scorer, Setup, Sport
from jackhigh.contracts.lab_report import Check, Table
from jackhigh.contracts.mechanism import Mechanism
from jackhigh.errors import IllegalChoice, JackhighError
from jackhigh.match import Action, Match
from jackhigh.notebook import add_displays as _add_displays
from jackhigh.opponent import Advice, Coach, Opponent, Turn
from jackhigh.player import Player
from jackhigh.positions import position, read_position
from jackhigh.records import Record, read_record
from jackhigh.registry import Registry
from jackhigh.registry.hooks import hookimpl
from jackhigh.settings import Basis, Constant, Setting
from jackhigh.shots import Candidate, Choice, Deliveries, Delivery, Heads, Purpose, Shot
from jackhigh.sport import Drill, Format, Regular, Venue, Words
from jackhigh.standing import Count, Goal, Status
from jackhigh.state import Ball, End, Event, Outcome, State, Verdict
from jackhigh.states import States
from jackhigh.values import (
    SIDES,
    SKILLS,
    Bools,
    Floats,
    Ints,
    Point,
    Point3,
    Side,
    Skill,
    Values,
    distance,
    label,
    other,
)

__all__ = [
    "SIDES",
    "SKILLS",
    "Action",
    "Advice",
    "Ball",
    "Basis",
    "Bools",
    "Candidate",
    "Check",
    "Choice",
    "Coach",
    "Constant",
    "Count",
    "Deliveries",
    "Delivery",
    "Drill",
    "End",
    "Event",
    "Floats",
    "Format",
    "Game",
    "Goal",
    "Heads",
    "IllegalChoice",
    "Ints",
    "JackhighError",
    "Lab",
    "Match",
    "Mechanism",
    "Opponent",
    "Outcome",
    "Player",
    "Point",
    "Point3",
    "Purpose",
    "Record",
    "Registry",
    "Regular",
    "Scorer",
    "Setting",
    "Setup",
    "Shot",
    "Side",
    "Skill",
    "Sport",
    "State",
    "States",
    "Status",
    "Table",
    "Turn",
    "Values",
    "Venue",
    "Verdict",
    "Words",
    "distance",
    "hookimpl",
    "label",
    "other",
    "position",
    "read_position",
    "read_record",
]

_add_displays()
