"""Saving a game as it is played."""

import os
import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from jackhigh import Action, JackhighError, Match, Record, Registry, read_record
from jackhigh.errors import plain, within
from jackhigh.messages import msg
from jackhigh.records.lines import UNDO, Header
from jackhigh.records.writing import action_line, header_of, line, whole_record
from jackhigh_play.writing import write_whole


def new_path(folder: Path, sport: str) -> Path:
    """The file for a new record."""
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{sport}-{secrets.token_hex(3)}.jsonl"


class Recorder:
    """Keeps one file in step with a match, and holds it against other running copies.

    `save` raises `OSError` when the disk will not have it; the next one that works catches up.
    """

    def __init__(self, match: Match, path: Path, record: Record | None = None) -> None:
        self.match, self.path, self.resumed = match, path, record is not None
        self.notice = record.notice if record else ""
        """Any warning from reading the record that it goes on with."""
        self._lock: BaseFileLock = FileLock(f"{path}.lock", blocking=False, thread_local=False)
        self._saved: list[Action] = list(match.actions) if record else []
        self._size = record.size if record else 0
        self._steps = record.steps if record else 0
        self._migrated = bool(record and record.migrated)
        self.header = record.header if record else header_of(match)
        self.aids = self.header.aids
        """The next `save` puts any change in the header."""

    @classmethod
    def new(cls, match: Match, folder: Path) -> "Recorder":
        return cls(match, new_path(folder, match.game.sport.name))

    @classmethod
    def resume(cls, path: Path, registry: Registry) -> "Recorder":
        """Go on with a stored game, in its own file."""
        record = read_record(path)
        with within(path):
            recorder = cls(record.resume(registry), path, record)
        try:
            recorder._hold()
        except Timeout:
            raise JackhighError(
                msg("{file} is open in another Jackhigh", file=plain(path.name))
            ) from None
        except OSError:
            pass  # A read-only folder: the game goes on, and `save` says so.
        return recorder

    def _hold(self) -> None:
        if self._lock.is_locked:
            return
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._lock.acquire()
        # Another copy may have played on between our reading the file and holding it.
        if self.path.exists() and read_record(self.path).size != self._size:
            self._lock.release()
            raise Timeout(str(self.path))

    def save(self) -> None:
        self._hold()
        match, actions = self.match, list(self.match.actions)
        header = replace(
            self.header,
            players=dict(match.players),
            practice=match.practice or self.header.practice,
            aids=self.aids,
            resigned=match.resigned,
        )
        intact = self._size and self.path.exists() and self.path.stat().st_size >= self._size
        if intact and header == self.header and not self._migrated:
            self._add_steps(actions)
        else:
            self._rewrite(header)
        self._saved = actions

    def sync(self) -> None:
        """Wait until what has been saved would outlast a power cut."""
        with suppress(OSError), self.path.open("ab") as file:
            os.fsync(file.fileno())

    def _rewrite(self, header: Header) -> None:
        """The file is replaced whole or not at all, so a kill never leaves half a record."""
        data = whole_record(self.match, header)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self.path, data)
        self.header, self._migrated = header, False
        self._size, self._steps = len(data), self.match.steps

    def _add_steps(self, actions: list[Action]) -> None:
        kept = 0
        while kept < min(len(actions), len(self._saved)) and actions[kept] is self._saved[kept]:
            kept += 1
        steps: list[int | None] = [*[None] * (len(self._saved) - kept), *range(kept, len(actions))]
        # Actions that were made and undone between two saves still used up their luck.
        for _ in range((self.match.steps - self._steps - len(steps)) // 2 if actions else 0):
            steps += [None, len(actions) - 1]
        data = b"".join(
            line(UNDO) if index is None else self._line(actions, index, step)
            for step, index in enumerate(steps, self._steps + 1)
        )
        self._size += len(self._append(data))
        self._steps += len(steps)

    def _append(self, data: bytes) -> bytes:
        """Gives what was written."""
        try:
            with self.path.open("a+b") as file:
                file.truncate(self._size)  # Drops a line that a kill cut off.
                file.seek(self._size - 1)
                if file.read(1) != b"\n":
                    data = b"\n" + data
                file.write(data)
        except OSError:
            # Whole lines that did get out would later pass for another copy's play.
            with suppress(OSError):
                os.truncate(self.path, self._size)
            raise
        return data

    def _line(self, actions: list[Action], index: int, step: int) -> bytes:
        before = actions[index - 1].outcome.state if index else self.match.start
        return action_line(actions[index], before, step)

    def close(self) -> None:
        """Free the record for another copy to go on with."""
        held = self._lock.is_locked
        self._lock.release()
        # Two copies can each hold a lock whose file was removed, so it stays while either could
        # have something to write.
        over = self.header.resigned or (self._saved and self._saved[-1].outcome.state.over)
        if held and over and not self.header.practice:
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()

    def delete(self) -> None:
        """Remove the record of a game that could not be begun."""
        with suppress(OSError):
            self.path.unlink()
        self.close()
