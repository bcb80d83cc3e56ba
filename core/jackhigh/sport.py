"""A sport's declarations. They are cheap: a menu reads them without loading an engine."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from jackhigh.lab import Lab
from jackhigh.mechanism import Mechanism
from jackhigh.scorer import Scorer
from jackhigh.settings import Constant, Setting
from jackhigh.shots import Choice, Shot
from jackhigh.values import Frozen, Style, Values

if TYPE_CHECKING:
    from jackhigh.game import Game
    from jackhigh.registry import Registry


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    help: str
    roles: tuple[str, ...] = ("player",)
    """The seats of one side, in order."""
    defaults: Values = field(default_factory=Frozen)
    """Settings whose default differs in this format."""

    def __post_init__(self) -> None:
        # A format is hashed as part of a game's set-up, and sports give plain dicts.
        object.__setattr__(self, "defaults", Frozen(self.defaults))


@dataclass(frozen=True)
class Venue:
    """A place to play, which is a set of defaults for other settings."""

    name: str
    title: str
    help: str
    defaults: Values = field(default_factory=Frozen)


@dataclass(frozen=True)
class Regular:
    """An invented character for the computer to play as."""

    name: str
    style: Style
    character: str
    """One line about them."""


@dataclass(frozen=True)
class Drill:
    """Two or three minutes of practice. Each shot is played alone, for up to five points."""

    name: str
    title: str
    help: str
    goal: Literal["near", "length", "hit", "replace"]
    """To stop near a mark, or level with it; to knock a ball away, or to take its place too."""
    ring: float
    """In metres. A point is lost for each ring from the mark. A struck ball must go two rings."""
    shots: tuple[Choice, ...]
    """Each `at` is measured from where the player stands. The controls that it gives are fixed."""
    settings: Values = field(default_factory=Frozen)
    """With a venue among them, it is a drill in reading the ground."""


@dataclass(frozen=True)
class Words:
    """The sport's own nouns, in the singular."""

    ball: str = "ball"
    jack: str = "jack"
    point: str = "point"
    surface: str = "court"
    origin: str = "line"


class Sport(ABC):
    name: str
    title: str
    summary: str = ""
    words: Words = Words()
    formats: tuple[Format, ...]
    """The first is the default."""
    playing_venues: tuple[Venue, ...] = ()
    """The choices of the setting `venue`. The first is the default."""
    quick_game: Values = Frozen()
    """The settings that make a game of the first format last about ten minutes."""
    club_regulars: tuple[Regular, ...] = ()
    """The app's opponents, weakest first, spread evenly over the ten levels."""
    club_ratings: tuple[float, ...] = ()
    """What the app's opponents measure in quick games, on Elo's scale, from level 1 to 10."""
    practice_drills: tuple[Drill, ...] = ()
    """The app's drills, the plainest first."""
    usual_opponent_level: float = 3.0
    """For a game in which none was chosen. An ordinary hand should beat it two times in three."""
    puzzle_file: Path | None = None
    """Its puzzles, one JSON object to a line."""
    shots: tuple[Shot, ...]
    settings: tuple[Setting, ...] = ()
    """`format`, `scorer` and one setting for each slot are added to these."""
    slots: Mapping[str, str] = Frozen()
    """Each kind of mechanism that it uses, and the default of that kind."""
    scorer: str
    traits: tuple[Setting, ...] = ()
    """The keys that a ball may have in a position file, besides `side` and `at`."""
    constants: tuple[Constant, ...] = ()
    rules: Mapping[str, str]
    """Every rule that a verdict cites, by its number, in a sentence or two."""
    glossary: Mapping[str, str] = Frozen()
    limits: tuple[str, ...] = ()
    """Where the model is known to fall short of the real thing."""
    guide: tuple[tuple[str, str], ...] = ()
    """Lessons for a first end, in order, each with the phase that it belongs to."""

    @abstractmethod
    def game(self, setup: "Setup") -> "Game":
        """Fix the rules for one game. Raise `JackhighError` if the settings cannot go together."""

    def lab(self, registry: "Registry") -> Lab | None:
        return None


@dataclass(frozen=True)
class Setup:
    """A sport with every setting decided, and the plugins that those settings name."""

    sport: Sport
    settings: Values
    format: Format
    scorer: Scorer
    mechanisms: Mapping[str, Mechanism]
    yielded: Values = field(default_factory=Frozen)
    """The sport's own defaults for the settings whose names a mechanism has taken."""
