"""What to train next: the drill, or the puzzles, for the weakest part of a player's game."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from jackhigh import Record, Sport
from jackhigh.messages import msg
from jackhigh.sport import Drill
from jackhigh_play.analysis.review import Grade
from jackhigh_play.career.trends import HAND
from jackhigh_play.saving.received import own_seats

SHAKY = 5.5
"""Below this level a hand scatters too widely for a better aim or shot to tell."""


@dataclass(frozen=True)
class Remedy:
    """For reading, choice or the hand. Puzzles train the choice of shot, so that has no drill."""

    part: str
    drill: Drill | None = None

    @property
    def words(self) -> str:
        if self.drill is None:
            return msg("To choose better shots, try the puzzles.")
        if self.part == HAND:
            return msg("For a steadier hand, try the drill “{drill}”.", drill=self.drill.title)
        return msg("To read the ground better, try the drill “{drill}”.", drill=self.drill.title)


def own_grades(record: Record, grades: Sequence[Grade]) -> list[Grade]:
    """Those of the balls that a person at this keyboard played."""
    own = own_seats(record.header)
    return [grade for grade in grades if (grade.side, record.actions[grade.index].player) in own]


def remedy(
    sport: Sport, parts: Mapping[str, float], hand: float | None, shots: Sequence[str] = ()
) -> Remedy | None:
    """For a shaky hand, or else the part that cost most, or else any hand that is timed.

    `hand` is its level, and `shots` are names, the worst first.
    """
    reading = [drill for drill in sport.practice_drills if "venue" in drill.settings]
    plain = [drill for drill in sport.practice_drills if drill not in reading]
    styles = {shot.name: shot.style for shot in sport.shots}
    suited = [
        drill
        for shot in shots
        for drill in plain
        if any(styles.get(each.shot) == styles.get(shot) for each in drill.shots)
    ]
    drills = {"reading": reading, HAND: [*suited, *plain]}
    order = sorted((part for part in parts if parts[part] < 0), key=lambda part: parts[part])
    if hand:
        order.insert(0 if hand < SHAKY else len(order), HAND)
    for part in order:
        if found := drills.get(part):
            return Remedy(part, found[0])
        if part == "choice" and sport.puzzle_file:
            return Remedy(part)
    return None


def after_review(sport: Sport, own: Sequence[Grade], hand: float | None) -> Remedy | None:
    """From a person's balls in one game. The drill for the hand has the shot that went worst."""
    costs: dict[str, float] = defaultdict(float)
    for grade in own:
        costs[grade.played.choice.shot] += grade.execution
    parts = {
        "reading": sum(grade.reading for grade in own if grade.misread),
        "choice": sum(grade.choice for grade in own if grade.mistake),
    }
    return remedy(sport, parts, hand, sorted(costs, key=lambda shot: costs[shot]))
