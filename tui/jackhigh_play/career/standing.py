"""A player's rating in a sport, game by game."""

from dataclasses import dataclass, replace

from jackhigh import Player, Registry, Sport
from jackhigh_play import roster
from jackhigh_play.career import hand_book, ladder
from jackhigh_play.career.ledger import COACH, RESCUE, Entry, Ledger
from jackhigh_play.career.rating import Rating

POINTS = {"won": 1.0, "drawn": 0.5, "lost": 0.0}
DAY = 24 * 60 * 60
NEW_HAND = 150.0
"""The least deviation of a rating from format 1, whose games were played with a wilder hand."""


@dataclass(frozen=True)
class RatingStep:
    """A game that counted, and what it did to the rating."""

    game: Entry
    points: float
    rating: Rating
    change: float

    @property
    def result(self) -> str:
        """In a word. A game that was left counts as lost."""
        return self.game.status if self.game.over else "left"


@dataclass(frozen=True)
class Standing:
    """Where a player began, and each step since."""

    sport: Sport
    first: Rating
    steps: tuple[RatingStep, ...]

    @property
    def rating(self) -> Rating:
        """As it is now."""
        return self.steps[-1].rating if self.steps else self.first

    @property
    def level(self) -> float:
        """The level that will make it close."""
        return ladder.level_for(self.sport, self.rating.value)

    def rival(self, registry: Registry) -> Player:
        """The character who will make it close."""
        return roster.opponent(registry, self.sport.name, self.level)

    def step_of(self, game: Entry | None) -> RatingStep | None:
        """None if that game does not count."""
        return next((step for step in reversed(self.steps) if step.game is game), None)


def standing(ledger: Ledger, sport: Sport) -> Standing:
    """The rating that follows from a sport's games."""
    games = ledger.in_order(sport.name)
    counted = [(game, p) for game in games if (p := points_for(game, games[-1])) is not None]
    rating = first = Rating(_start(sport, [game for game, _ in counted]))
    unrecorded = {n: ladder.unrecorded_rating(sport, n) for n in {game.level for game in games}}
    steps: list[RatingStep] = []
    for game, points in counted:
        days = (game.began - steps[-1].game.began).total_seconds() / DAY if steps else 0
        if game.rival is not None and steps and steps[-1].game.rival is None:
            rating = replace(rating, deviation=max(rating.deviation, NEW_HAND))
        rival = unrecorded[game.level] if game.rival is None else game.rival
        before, rating = rating, rating.after(rival, points, days, game.length)
        steps.append(RatingStep(game, points, rating, rating.value - before.value))
    return Standing(sport, first, tuple(steps))


def _start(sport: Sport, counted: list[Entry]) -> float:
    """It follows the player's hand until the end of their first game, and then never moves."""
    if not counted:
        return ladder.rating_of(sport, ladder.level_for_hand(sport))
    if counted[0].start is None:
        return ladder.unrecorded_rating(sport, sport.unrecorded_opponent_level)
    return counted[0].start


def proven_level(ledger: Ledger, sport: Sport) -> float:
    """The level that the player has shown, by their rating or their hand, or else 0."""
    now = standing(ledger, sport)
    return max(
        now.level if now.steps else 0, ladder.level_for_hand(sport) * bool(hand_book.level())
    )


def points_for(game: Entry, latest: Entry) -> float | None:
    """None if it does not count. `latest` is the game in that sport that last had a score."""
    if game.aid == COACH:
        return None
    if game.over:
        return None if game.aid == RESCUE and game.status != "lost" else POINTS[game.status]
    behind = game.score[0] < game.score[1]
    return 0.0 if behind or (game.status == "open" and game is not latest) else None
