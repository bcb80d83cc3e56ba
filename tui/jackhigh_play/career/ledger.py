"""The rated games. One gets in only by being begun here, and stays if its record is deleted."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, structs

from jackhigh import JackhighError, Registry, State, other
from jackhigh.folders import games_folder
from jackhigh.levels import HIGHEST, LOWEST
from jackhigh.records.lines import Header
from jackhigh_play.career import ladder, terms
from jackhigh_play.career.store import Store
from jackhigh_play.saving.skimming import skim_record

COACH, RESCUE = "coach", "coach-in-trouble"
"""The aids in a record: the coach was first asked with nothing at stake, or with something."""

Status: TypeAlias = Literal["open", "won", "lost", "drawn", "practice"]
StoredRating: TypeAlias = Annotated[float, Meta(ge=-1e5, le=1e5)] | None


class Entry(Struct, kw_only=True):
    """A game that began as a rated one. Once it is not open, it never changes."""

    record: str
    sport: str
    began: Annotated[datetime, Meta(tz=True)]
    level: Annotated[float, Meta(ge=LOWEST, le=HIGHEST)]
    length: Annotated[float, Meta(ge=1, le=10)]
    score: tuple[int, int] = (0, 0)
    """The player's first."""
    status: Status = "open"
    aid: str = ""
    number: int = 0
    """Games count in the order of their last scores, which no clock can upset. Those from
    format 1 have 0 here, and go by `began`."""
    rival: StoredRating = None
    """The opponent's rating then, which a later release may change. Format 1 has None here."""
    start: StoredRating = None
    """Where the player's rating starts, if this is its first game. Format 1 has None here."""

    @property
    def over(self) -> bool:
        """Whether it has a result."""
        return self.status in ("won", "lost", "drawn")


@dataclass
class Ledger:
    """By sport and seed, so a copy of a record is not another game."""

    games: dict[str, Entry] = field(default_factory=dict)

    def find(self, sport: str, seed: int) -> Entry | None:
        """The game with that seed, if it began as a rated one."""
        return self.games.get(_key(sport, seed))

    def entry_of(self, header: Header) -> Entry | None:
        """That very game, and not another that was given its seed."""
        game = self.find(header.sport, header.seed)
        return game if game and game.began == header.began and not header.practice else None

    def in_order(self, sport: str) -> list[Entry]:
        """A sport's games that have a score or a result, in the order in which they count."""
        games = (g for g in self.games.values() if g.sport == sport and (any(g.score) or g.over))
        return sorted(games, key=lambda game: (game.number, game.began))

    def begin(self, registry: Registry, record: str, header: Header) -> None:
        """Add a game that `terms` has no objection to, unless it is there already.

        Its `start` follows the hand for as long as it is open, since its own balls say most.
        """
        sport = registry.sports[header.sport]
        level = header.players[other(terms.own_side(header) or "a")][-1].level
        game = Entry(
            record=record,
            sport=header.sport,
            began=header.began,
            level=level,
            length=terms.length(registry, header),
            rival=ladder.rating_of(sport, level),
            start=ladder.rating_of(sport, ladder.level_for_hand(sport)),
        )
        kept = self.games.setdefault(_key(header.sport, header.seed), game)
        if kept.start is not None and kept.status == "open":
            kept.start = game.start

    def update(self, header: Header, state: State) -> None:
        """Take note of how an open game stands."""
        game, side = self.entry_of(header), terms.own_side(header)
        if game and side and game.status == "open":
            endings: dict[object, Status] = {side: "won", other(side): "lost", None: "drawn"}
            score = state.score[side], state.score[other(side)]
            if score != game.score or state.over:
                game.score, game.number = score, max(g.number for g in self.games.values()) + 1
            game.status = endings[state.winner] if state.over else "open"
            game.aid = game.aid or next((a for a in header.aids if a in (COACH, RESCUE)), "")


STORE = Store("ledger", Ledger, version=2)


def current() -> tuple[Ledger, str]:
    """The ledger, and any trouble with its file.

    A kill or a full disk may have left it behind the record of an open game, so those are read.
    """
    (ledger, fault), news = STORE.read_or_empty(), []
    for game in (game for game in ledger.games.values() if game.status == "open"):
        with suppress(JackhighError):  # The list of saved games says what is wrong with it.
            before, stands = structs.replace(game), skim_record(games_folder() / game.record)
            ledger.update(*stands)
            news += [stands] * (game != before)
    try:
        if news:
            with STORE.changing() as ledger:
                for stands in news:
                    ledger.update(*stands)
    except JackhighError as error:
        return ledger, error.message
    return ledger, fault


def _key(sport: str, seed: int) -> str:
    return f"{sport} {seed}"
