"""How each rated game stands. It is drawn from the records, and outlasts one that is deleted."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from jackhigh import JackhighError, Registry, State, other
from jackhigh.folders import games_folder
from jackhigh.levels import HIGHEST, LOWEST
from jackhigh.records.lines import Header
from jackhigh.records.skimming import skim_record
from jackhigh_tui.career import terms
from jackhigh_tui.career.store import Store
from jackhigh_tui.session.library import release_of

COACH, RESCUE = "coach", "coach-in-trouble"
"""The aids in a record: the coach was first asked while all was well, or while it was not."""

Status: TypeAlias = Literal["open", "won", "lost", "drawn", "practice"]


class Entry(Struct, kw_only=True):
    """A game that began as a rated one. Once it is not open, it never changes."""

    record: str
    sport: str
    began: Annotated[datetime, Meta(tz=True)]
    level: Annotated[float, Meta(ge=LOWEST, le=HIGHEST)]
    length: Annotated[float, Meta(ge=1, le=10)]
    score: tuple[int, int]
    """The player's first."""
    status: Status
    in_trouble: bool
    aid: str = ""


@dataclass
class Ledger:
    """A game is known by its seed, so a copy of its record is not another game."""

    games: dict[str, Entry] = field(default_factory=dict)
    seen: dict[str, tuple[int, int]] = field(default_factory=dict)
    """Each record's size and time when it was last read, so that only news is read."""

    def find(self, sport: str, seed: int) -> Entry | None:
        """The game with that seed, if it began as a rated one."""
        return self.games.get(_key(sport, seed))

    def enter(
        self,
        registry: Registry,
        record: str,
        header: Header,
        state: State,
        in_trouble: bool | None = None,
    ) -> None:
        """Take note of how a game stands. Left out, `in_trouble` goes by the score."""
        old, side = self.find(header.sport, header.seed), terms.own_side(header)
        if side is None or (old and old.status != "open"):
            return
        if terms.objection(registry, header):
            if old and old.record == record and header.practice:
                old.status = "practice"
            return
        score = state.score[side], state.score[other(side)]
        if in_trouble is None:
            in_trouble = old.in_trouble if old and old.score == score else not_ahead(*score)
        endings: dict[object, Status] = {side: "won", other(side): "lost", None: "drawn"}
        self.games[_key(header.sport, header.seed)] = Entry(
            record=record,
            sport=header.sport,
            began=header.began if header.began.tzinfo else header.began.astimezone(),
            level=header.players[other(side)][-1].level,
            length=terms.length(registry, header),
            score=score,
            status=endings[state.winner] if state.over else "open",
            in_trouble=in_trouble,
            aid=(old and old.aid) or next((a for a in header.aids if a in (COACH, RESCUE)), ""),
        )


STORE = Store("ledger", Ledger)


def not_ahead(mine: int, theirs: int) -> bool:
    """Whether the other side has scored, and has at least as many."""
    return theirs > 0 and theirs >= mine


def current(registry: Registry) -> tuple[Ledger, str]:
    """The ledger, caught up with the records, and any trouble with its file.

    If the file cannot be used, the ledger has all that the records can say.
    """
    try:
        ledger, fault = STORE.read(), ""
    except JackhighError as error:
        ledger, fault = Ledger(), str(error)
    # Reading a thousand records is slow, so it is done before the lock is taken.
    news = list(_news(registry, ledger))
    if news and not fault:
        try:
            with STORE.changing() as latest:
                _catch_up(registry, latest, news)
            return latest, ""
        except JackhighError as error:
            fault = str(error)
    _catch_up(registry, ledger, news)
    return ledger, fault


_News: TypeAlias = tuple[str, tuple[int, int], tuple[Header, State] | None]


def _news(registry: Registry, ledger: Ledger) -> Iterator[_News]:
    stamps = {}
    with suppress(OSError):
        for file in os.scandir(games_folder()):
            with suppress(OSError):
                # A name that is not text could not be stored.
                if file.name.endswith(".jsonl") and file.name.isprintable():
                    stamps[file.name] = file.stat().st_size, file.stat().st_mtime_ns
    for name, stamp in sorted(stamps.items()):
        if ledger.seen.get(name) == stamp:
            continue
        path = games_folder() / name
        try:
            header, state = skim_record(path)
        except JackhighError:
            yield name, stamp, None  # The list of saved games says what is wrong with it.
            continue
        if header.sport not in registry.sports:
            continue  # Its plugin may come back.
        if terms.objection(registry, header):
            yield name, stamp, (header, state) if header.practice else None
        else:
            yield name, stamp, (replace(header, practice=release_of(path) == "exact"), state)


def _catch_up(registry: Registry, ledger: Ledger, news: list[_News]) -> None:
    for name, stamp, game in news:
        ledger.seen[name] = stamp
        if game:
            ledger.enter(registry, name, *game)


def _key(sport: str, seed: int) -> str:
    return f"{sport} {seed}"
