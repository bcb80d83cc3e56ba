"""A player's own mistakes, taken from the reviews of their games and set again as puzzles."""

from collections.abc import Sequence

from jackhigh import Match, Record
from jackhigh.levels import named
from jackhigh.messages import msg
from jackhigh.positions import position_fields
from jackhigh_play.analysis.review import Grade, level_judged_at
from jackhigh_play.career import puzzle_book
from jackhigh_play.career.puzzles import Puzzle, StoredChoice

COSTLY = 0.04
"""The least chance of the game that a mistake must give up, to be worth setting again."""
MOST_OF_A_GAME = 3
ADDED = msg("Mistakes added to your puzzles: {count}")


def collect(record: Record, match: Match, own: Sequence[Grade]) -> int:
    """Queue the worst choices among a person's balls, once for each finished game. How many."""
    if not record.state.over or record.header.practice:
        return 0
    costly = [grade for grade in own if grade.mistake and -grade.choice >= COSTLY]
    worst = sorted(costly, key=lambda grade: grade.choice)[:MOST_OF_A_GAME]
    found = [_puzzle(record, match, g) for g in worst if record.before(g.index).jack]
    if not found:
        return 0
    with puzzle_book.STORE.changing() as book:
        page = book.page(record.header.sport)
        if match.seed in page.reviewed:
            return 0
        page.reviewed.append(match.seed)
        page.mistakes += found
    return len(found)


def _puzzle(record: Record, match: Match, grade: Grade) -> Puzzle:
    """On the ground and with the hand that the review had. The layout is no longer a secret."""
    state, sport = record.before(grade.index), match.game.sport.name
    return Puzzle(
        id=f"{sport}-{match.seed}-{grade.number}",
        sport=sport,
        theme="",
        position=position_fields(match.game, state, match.registry),
        skill=named(level_judged_at(match, grade.side, state.player)),
        best=StoredChoice.of(grade.best.choice),
        idea=str(grade.best.text),
        margin=round(-grade.choice, 3),
    )
