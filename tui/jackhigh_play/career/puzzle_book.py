"""The puzzles that a player has answered, the rating that follows, and which comes next."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from statistics import NormalDist

from msgspec import Struct

from jackhigh_play.career.puzzles import Puzzle
from jackhigh_play.career.rating import FORM, Rating
from jackhigh_play.career.store import Store

START = Rating(1200)
GUESSER = 1000
"""The rating of a player who guesses. See `Puzzle.share_right`."""
VARIETY = 200
"""The next puzzle is within about this many points of the nearest to the player's rating."""
FIRST_BALLS = 5
"""The most in a newcomer's head. It rises by one with every four puzzles."""


class Attempt(Struct, frozen=True):
    """A first answer. It keeps the puzzle's rating, so a new set of puzzles changes no history."""

    rating: int
    right: bool
    day: date


@dataclass
class PuzzleHistory:
    """One sport's."""

    attempts: dict[str, Attempt] = field(default_factory=dict)
    """By the puzzle's id, oldest first."""
    latest: dict[str, bool] = field(default_factory=dict)
    """Whether each puzzle's last answer was right, the longest ago first."""
    days: dict[date, bool] = field(default_factory=dict)
    """Whether 1.1.0's puzzle of the day was solved. The Daily's streak goes on from these."""
    mistakes: list[Puzzle] = field(default_factory=list)
    """The queue of the player's own."""
    mended: int = 0
    reviewed: list[int] = field(default_factory=list)
    """The seeds of the games whose mistakes have been queued."""

    @property
    def ratings(self) -> list[Rating]:
        """Before any puzzle, and after each."""
        found = [START]
        for attempt in self.attempts.values():
            found.append(found[-1].after(attempt.rating, attempt.right))
        return found

    @property
    def solved(self) -> int:
        """At the first attempt."""
        return sum(attempt.right for attempt in self.attempts.values())

    def next_of(self, puzzles: Sequence[Puzzle]) -> Puzzle | None:
        """A new one near the rating; then those that were missed; then the longest unseen.

        The first heads are small, and each tends to differ from the last two.
        Only an answer changes it, so there is no passing over a hard one.
        """
        if fresh := [puzzle for puzzle in puzzles if puzzle.id not in self.attempts]:
            own, by_id = self.ratings[-1].value, {puzzle.id: puzzle for puzzle in puzzles}
            lately = [by_id[id] for id in list(self.attempts)[-2:] if id in by_id]
            most_balls = FIRST_BALLS + len(self.attempts) // 4

            def unsuited(puzzle: Puzzle) -> float:
                crowd = max(len(puzzle.position.get("ball", ())) - most_balls, 0)
                alike = sum(
                    (each.theme == puzzle.theme) + (each.best.shot == puzzle.best.shot)
                    for each in lately
                )
                gap = abs(rating_of(puzzle) - own) + _shuffle_key(puzzle) % VARIETY
                return gap + VARIETY * (3 * crowd + alike)

            return min(fresh, key=unsuited)
        order = {id: (right, age) for age, (id, right) in enumerate(self.latest.items())}
        return min(puzzles, key=lambda p: order.get(p.id, (False, 0)), default=None)


@dataclass
class PuzzleBook:
    """By sport."""

    pages: dict[str, PuzzleHistory] = field(default_factory=dict)
    last_sport: str = ""

    def page(self, sport: str) -> PuzzleHistory:
        return self.pages.setdefault(sport, PuzzleHistory())


STORE = Store("puzzles", PuzzleBook, version=2)


def rating_of(puzzle: Puzzle) -> int:
    """The rating against which a guesser would be right as often as they are."""
    return round(GUESSER - math.sqrt(2) * FORM * NormalDist().inv_cdf(puzzle.share_right))


def _shuffle_key(puzzle: Puzzle) -> int:
    return int.from_bytes(hashlib.sha256(puzzle.id.encode()).digest()[:4])
