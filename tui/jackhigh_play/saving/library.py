"""The games that have been saved, and the results that they add up to."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from pathlib import Path

from jackhigh import End, JackhighError, Match, Side, State, other, read_record
from jackhigh.errors import plain
from jackhigh.folders import games_folder
from jackhigh.messages import msg, pmsg
from jackhigh.records.lines import Header
from jackhigh.records.reading import MAX_BYTES
from jackhigh.typed_files import read_bytes
from jackhigh.values import Frozen
from jackhigh_play.saving.received import HOSTED, own_seats
from jackhigh_play.saving.skimming import skim_record
from jackhigh_play.showing.narration import score_words, side_names

RECENT = 5
"""How many records are read in full: the menu may go on with one, and an edit brings one here."""
RELEASES = {"exact": re.compile(rb'"manual": ?true'), "timed": re.compile(rb'"release": ?\{')}
"""What each leaves in a record. Only people leave either, and searching is quicker than reading."""
RESULT_COLUMNS = (
    msg("sport"),
    msg("format"),
    msg("opponent"),
    msg("release"),
    pmsg("games", "played"),
    pmsg("games", "won"),
    pmsg("games", "lost"),
    pmsg("score", "best"),
)
"""The headings over a key of `results` and its `Tally`."""


@dataclass(frozen=True)
class SavedGame:
    """What a list needs of a record, which is too large to keep hundreds of."""

    path: Path
    identity: tuple[str, int, datetime] | None = None
    """Its sport, its seed and when it began, which a copy of its record shares."""
    began: str = ""
    sport: str = ""
    format: str = ""
    score: str = ""
    """In words, with the names."""
    scores: Mapping[Side, int] = field(default_factory=Frozen)
    over: bool = False
    practice: bool = False
    rival: str = ""
    """Whom the player met, or "alone"; empty unless people sat on one side only."""
    release: str = ""
    """Of a finished game: "exact" if any delivery was, else "timed" if any was, else "auto"."""
    won: bool | None = None
    points: int = 0
    names: Mapping[Side, str] = field(default_factory=Frozen)
    card: tuple[End, ...] = ()
    fault: str = ""
    hosted: bool = False
    """Whether it was played at a host. It then counts in none of the player's results."""
    resigned: Side | None = None


@dataclass
class Tally:
    played: int = 0
    won: int = 0
    lost: int = 0
    best: int = 0


def is_record(path: Path) -> bool:
    """Whether a file is named as a record, and not as a position."""
    return path.suffix.lower() == ".jsonl"


def saved_games() -> Iterator[SavedGame]:
    """Last played first."""
    found = []
    with suppress(OSError):
        for entry in os.scandir(games_folder()):
            with suppress(OSError):
                if entry.name.endswith(".jsonl") and entry.is_file():
                    found.append((entry.stat().st_mtime, entry.path))
    for place, (_, name) in enumerate(sorted(found, reverse=True)):
        path = Path(name)
        try:
            yield _summary(path, *(_read if place < RECENT else skim_record)(path))
        except JackhighError as error:
            yield SavedGame(path, fault=error.message)


def recent() -> list[SavedGame]:
    """The last few that can be opened."""
    return [game for game in islice(saved_games(), RECENT) if not game.fault]


def distinct(games: Iterable[SavedGame]) -> list[SavedGame]:
    """Each game once, however many copies of its record there are."""
    return list({game.identity: game for game in games}.values())


def has_played(sport: str) -> bool:
    """Whether the player has finished a real game of it against the computer."""
    for path in sorted(games_folder().glob(f"*-{sport}-*.jsonl"), reverse=True):
        with suppress(JackhighError):
            header, state = skim_record(path)
            people = sorted(any(p.person for p in seats) for seats in header.players.values())
            if state.over and not header.practice and people == [False, True]:
                return True
    return False


def results(games: Iterable[SavedGame]) -> dict[tuple[str, str, str, str], Tally]:
    """Finished games that were not practice, by sport, format, opponent and release."""
    tallies: dict[tuple[str, str, str, str], Tally] = {}
    for game in distinct(g for g in games if g.over and g.rival and not g.practice):
        tally = tallies.setdefault((game.sport, game.format, game.rival, game.release), Tally())
        tally.played += 1
        tally.won += game.won is True
        tally.lost += game.won is False
        tally.best = max(tally.best, game.points)
    return dict(sorted(tallies.items()))


def best_before(match: Match, path: Path) -> int:
    """The player's best score in any other game of this sport and format."""
    kind = match.game.sport.name, match.game.format.name
    tallies = results(game for game in saved_games() if game.path != path)
    return max((tally.best for key, tally in tallies.items() if key[:2] == kind), default=0)


def _read(path: Path) -> tuple[Header, State]:
    record = read_record(path)
    return record.header, record.state


def _release(path: Path) -> str:
    data = read_bytes(path, MAX_BYTES)
    return next((name for name, mark in RELEASES.items() if mark.search(data)), "auto")


def _summary(path: Path, header: Header, state: State) -> SavedGame:
    names = {
        side: name for side, name in side_names(header.players).items() if side in header.players
    }
    people, hosted = sorted({side for side, _ in own_seats(header)}), HOSTED in header.aids
    mine: Side = people[0] if people else "a"
    rivals = header.players.get(other(mine))
    rival = plain(str(rivals[-1])) if rivals else msg("alone")
    return SavedGame(
        path=path,
        identity=(header.sport, header.seed, header.began),
        began=f"{header.began:%Y-%m-%d %H:%M}",
        sport=plain(header.sport),
        format=plain(str(header.settings.get("format", ""))),
        score=score_words(names, state.score),
        scores=state.score,
        over=state.over,
        practice=header.practice,
        rival=rival if len(people) == 1 and not hosted else "",
        release=_release(path) if people and state.over else "",
        won=state.winner == mine if rivals and state.winner else None,
        points=state.score[mine],
        names=names,
        card=state.card,
        hosted=hosted,
        resigned=header.resigned,
    )
