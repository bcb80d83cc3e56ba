"""Jackhigh's core: what a script or a plugin needs. Types for pictures are in `jackhigh.scene`."""

from jackhigh.across import States
from jackhigh.errors import IllegalChoice, JackhighError
from jackhigh.game import Game, Goal, Status
from jackhigh.hooks import hookimpl
from jackhigh.lab import Check, Lab, Table
from jackhigh.match import Action, Match
from jackhigh.mechanism import Mechanism
from jackhigh.opponent import Advice, Coach, Opponent, Turn
from jackhigh.player import Player
from jackhigh.positions import position, read_position
from jackhigh.records import Record, read_record
from jackhigh.registry import Registry
from jackhigh.scorer import Count, Scorer
from jackhigh.settings import Basis, Constant, Setting
from jackhigh.shots import Candidate, Choice, Deliveries, Delivery, Heads, Purpose, Shot
from jackhigh.sport import Drill, Format, Regular, Setup, Sport, Words
from jackhigh.state import Ball, End, Event, Outcome, State, Verdict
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
