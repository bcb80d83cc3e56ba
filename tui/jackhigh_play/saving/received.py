"""The record of a game that was played at a host, as one of the player's saved games."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

from jackhigh import JackhighError, Side
from jackhigh.errors import plain
from jackhigh.folders import games_folder
from jackhigh.messages import msg
from jackhigh.records.lines import Header, fields_of
from jackhigh.records.reading import parse_record
from jackhigh.records.writing import line
from jackhigh_play.roster import people_in
from jackhigh_play.writing import write_whole

HOSTED = "hosted"
"""The aid in such a record. Others, such as "seat-b1", say which places were the player's."""
LARGEST = 4 * 1024 * 1024
"""Bytes. A long game's record is under a fifth of this."""


def own_seats(header: Header) -> set[tuple[Side, int]]:
    """Those of all its people, unless some of them were on other machines."""
    people = people_in(header.players)
    return {seat for seat in people if HOSTED not in header.aids or _mark(seat) in header.aids}


def keep_record(lines: str, side: Side, name: str) -> Path:
    """Save it, once, for the person of that side and name. Nothing in it is trusted."""
    if len(data := lines.encode(errors="replace")) > LARGEST:
        raise JackhighError(msg("it is too large"))
    record = parse_record(data)
    header = record.header
    if record.notice or record.migrated or not record.state.over:
        raise JackhighError(msg("it is not of a finished game"))
    own = [s for s in people_in(header.players) if (s[0], _name(header, s)) == (side, name)]
    if not own:
        raise JackhighError(msg("it is of somebody else's game"))
    first, *rest = data.splitlines(keepends=True)
    marked = fields_of(first) | {"aids": [HOSTED, *map(_mark, own)]}
    sport = re.sub("[^a-z0-9_]", "", header.sport.lower())[:30]
    game = hashlib.sha256(repr((header.sport, header.seed, own)).encode()).hexdigest()[:6]
    path = games_folder() / f"{header.began:%Y-%m-%d-%H%M%S}-{sport}-{game}.jsonl"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            write_whole(path, b"".join([line(marked), *rest]), overwrite=False)
    except OSError as error:
        raise JackhighError(plain(str(error.strerror))) from error
    return path


def _name(header: Header, seat: tuple[Side, int]) -> str:
    return plain(header.players[seat[0]][seat[1]].name)


def _mark(seat: tuple[Side, int]) -> str:
    return f"seat-{seat[0]}{seat[1] + 1}"
