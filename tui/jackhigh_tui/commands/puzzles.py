"""`jackhigh puzzles`."""

from typing import Annotated

import msgspec

from jackhigh import JackhighError, Sport
from jackhigh.levels import nearest_skill
from jackhigh.messages import msg, pmsg
from jackhigh_play.career import puzzle_book
from jackhigh_play.career.puzzles import Puzzle, puzzles_of
from jackhigh_play.career.themes import title_of
from jackhigh_play.showing.narration import in_words
from jackhigh_tui.commands.options import Json, Plugins, load, sport_argument
from jackhigh_tui.commands.output import print_json, print_list, say, warn

KEYS = ("id", "sport", "theme", "position", "skill", "best", "idea", "margin")
COLUMNS = msg("puzzle"), msg("rating"), msg("skill"), msg("first attempt"), msg("theme")


def puzzles(
    sport: Annotated[str | None, sport_argument("Left out, every sport.")] = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """List the puzzles, and how you did at each. With --json, it gives the answers too.

    \b
    jackhigh puzzles
    jackhigh puzzles SPORT --json
    """
    registry = load(plugins)
    sports = [registry.sport(sport)] if sport else list(registry.sports.values())
    found = [(each, puzzles_of(each)) for each in sports]
    if as_json:
        listed = [_fields(p) for _, own in found for p in own]
        print_json({"puzzles": listed})
        return
    book = puzzle_book.PuzzleBook()
    try:
        book = puzzle_book.STORE.read()
    except JackhighError as error:
        warn(error.message)
    rows = [_row(each, puzzle, book.page(each.name)) for each, own in found for puzzle in own]
    if rows:
        print_list(COLUMNS, rows)
        say(msg("Answer them under Puzzles in the menu, which 'jackhigh' opens."), "dim")
    elif sport:
        say(msg("There are no puzzles for {sport}.", sport=sports[0].name))
    else:
        say(msg("There are no puzzles."))


def _fields(puzzle: Puzzle) -> dict[str, object]:
    fields = msgspec.to_builtins(puzzle)
    return {key: fields[key] for key in KEYS} | {"rating": puzzle_book.rating_of(puzzle)}


def _row(sport: Sport, puzzle: Puzzle, page: puzzle_book.PuzzleHistory) -> list[str]:
    """The theme would give the answer away."""
    attempt, result = page.attempts.get(puzzle.id), ["", ""]
    if attempt:
        outcome = pmsg("puzzle", "solved") if attempt.right else pmsg("puzzle", "missed")
        result = [outcome, title_of(puzzle.theme, sport)]
    return [
        puzzle.id,
        str(puzzle_book.rating_of(puzzle)),
        in_words(nearest_skill(puzzle.skill)),
        *result,
    ]
