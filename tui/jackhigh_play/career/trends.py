"""Reading, choice and the hand from game to game. A review is slow, so each is made once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from msgspec import Struct

from jackhigh import Registry, read_record
from jackhigh.errors import blame, plain, within
from jackhigh.messages import msg
from jackhigh_play.analysis import review
from jackhigh_play.career import mistakes
from jackhigh_play.career.store import Store
from jackhigh_play.saving.library import SavedGame, distinct

LATEST = 10
"""How many of a sport's games are reviewed unasked. Older reviews are kept."""
RUN = 5
"""The most games on each side of a comparison."""
HAND = "hand"
SHOWN = {"reading": review.PARTS["reading"], "choice": review.PARTS["choice"], HAND: msg("hand")}
"""The trends that a player sees. Execution is measured against their own hand, so it is luck."""


class ReviewMeans(Struct):
    """A game's review: the player's mean for a ball, in points of the chance of winning."""

    sport: str
    began: str
    balls: int
    parts: dict[str, float]
    """By `review.PARTS`. Level, still ground has no reading."""
    hand: float | None = None
    """The level that the game's timed balls showed."""


@dataclass
class Reviews:
    """By the record's name."""

    games: dict[str, ReviewMeans] = field(default_factory=dict)


STORE = Store("reviews", Reviews)


@dataclass(frozen=True)
class Trend:
    """One part of a player's game. Higher is better."""

    games: list[float]
    """Oldest first."""
    lately: float
    """The mean of the last few games."""
    before: float | None
    """The mean of as many before those."""

    @classmethod
    def of(cls, games: Sequence[float]) -> "Trend":
        """From at least one game."""
        run = max(min(len(games) // 2, RUN), 1)
        earlier = games[-2 * run : -run]
        return cls(list(games), fmean(games[-run:]), fmean(earlier) if earlier else None)


def trends(reviews: Reviews, sport: str) -> dict[str, Trend]:
    """For the hand and each part, if any review has it."""
    # A record that has been renamed or copied may have been reviewed under each name.
    once = {(m.began, m.balls, *m.parts.values()): m for m in reviews.games.values()}
    games = sorted((m for m in once.values() if m.sport == sport), key=lambda m: m.began)
    series = {part: [m.parts[part] for m in games if part in m.parts] for part in review.PARTS}
    series[HAND] = [m.hand for m in games if m.hand]
    return {part: Trend.of(values) for part, values in series.items() if values}


def waiting(reviews: Reviews, saved: Iterable[SavedGame], sport: str) -> list[SavedGame]:
    """Those of the latest real games against an opponent that have no review yet."""
    real = (g for g in saved if g.sport == sport and g.over and g.rival and not g.practice)
    games = [game for game in real if len(game.names) > 1 and game.release != "exact"]
    reviewed = {game.identity for game in games if plain(game.path.name) in reviews.games}
    return [game for game in distinct(games)[:LATEST] if game.identity not in reviewed]


def reviewing(registry: Registry, game: SavedGame) -> Iterator[None]:
    """Review a game and keep its marks and mistakes. It pauses after each ball, to be dropped."""
    record, coach, own = read_record(game.path), registry.coach(), []
    with within(game.path.name), blame(f"coach '{coach.name}'"):
        match = record.resume(registry)
        for grade in review.grades(record, match, coach):
            if match.players[grade.side][record.actions[grade.index].player].person:
                own.append(grade)
            yield
    parts = review.parts(living=match.game.living_ground is not None) if own else []
    means = {part: round(100 * fmean(getattr(g, part) for g in own), 3) for part in parts}
    kept = ReviewMeans(game.sport, game.began, len(own), means, review.own_hand(record, match))
    with STORE.changing() as reviews:
        reviews.games[plain(game.path.name)] = kept
    mistakes.collect(record, match, own)
