"""Terms that are set on a person's turns, as in a drill or a puzzle."""

from collections.abc import Callable
from dataclasses import dataclass

from jackhigh import Choice
from jackhigh.contracts.living_ground import GroundKnowledge


@dataclass(frozen=True)
class TurnConstraints:
    """The default is an ordinary game's, which sets none."""

    opening: Callable[[], Choice | None] = lambda: None
    """The shot that a turn opens with, in place of the sport's plainest."""
    objection: Callable[[Choice], str] = lambda _: ""
    """Why a shot may not be played, if it may not."""
    exercise: bool = False
    """An exercise has no coach, no manual delivery and no undo."""
    coached: bool = True
    """Whether the coach may be asked, outside an exercise."""
    knowledge: GroundKnowledge = "sees"
    """The ground that a shot is aimed on. Only a turn that is never played may have another."""
    fixed_shot: bool = False
    """Whether no other kind of shot, and no other idea, is offered."""
