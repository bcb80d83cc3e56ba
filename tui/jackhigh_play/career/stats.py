"""All that is known of a player, by sport, for the command and the screen alike."""

from dataclasses import dataclass

from jackhigh import JackhighError, Registry
from jackhigh_play.career import daily, drill_book, ledger, puzzle_book, tour, trends
from jackhigh_play.career.circuit import TourEvent, circuit
from jackhigh_play.career.standing import Standing, standing
from jackhigh_play.saving import library
from jackhigh_play.saving.library import SavedGame, Tally


@dataclass(frozen=True)
class Stats:
    """One sport's."""

    standing: Standing
    games: Tally
    """Every finished game against an opponent that was not practice, rated or not."""
    trends: dict[str, trends.Trend]
    unreviewed: list[SavedGame]
    places: list[tuple[TourEvent, list[int]]]
    """Each event in which the player has been first or second."""
    drills: drill_book.DrillBook
    puzzles: puzzle_book.PuzzleHistory
    dailies: daily.DailyBook


def gather(registry: Registry) -> tuple[dict[str, Stats], list[str]]:
    """Each sport's figures, and what is wrong with any file. It reads the whole library."""
    games, ledger_fault = ledger.current()
    saved, entered, tour_fault = list(library.saved_games()), tour.Tour(), ""
    try:
        entered = tour.current(registry, games)
    except JackhighError as error:
        tour_fault = error.message
    reviews, reviews_fault = trends.STORE.read_or_empty()
    drills, drills_fault = drill_book.STORE.read_or_empty()
    puzzles, puzzles_fault = puzzle_book.STORE.read_or_empty()
    dailies, dailies_fault = daily.STORE.read_or_empty()
    faults = ledger_fault, tour_fault, reviews_fault, drills_fault, puzzles_fault, dailies_fault
    reviewable = [] if reviews_fault else saved  # There would be nowhere to keep a review.
    results, found = library.results(game for game in saved if len(game.names) > 1), {}
    for name, sport in registry.sports.items():
        own = [tally for kind, tally in results.items() if kind[0] == name]
        found[name] = Stats(
            standing(games, sport),
            Tally(sum(t.played for t in own), sum(t.won for t in own), sum(t.lost for t in own)),
            trends.trends(reviews, name),
            trends.waiting(reviews, reviewable, name),
            [(e, places) for e in circuit(sport) if (places := entered.places(sport, e))],
            drills,
            puzzles.page(name),
            dailies,
        )
    return found, list(filter(None, faults))
