"""A file for what the records cannot say, which any number of running copies may share."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from jackhigh.errors import JackhighError, plain, within
from jackhigh.folders import data_folder
from jackhigh.messages import msg
from jackhigh.typed_files import read_bytes
from jackhigh_play.writing import write_whole

T = TypeVar("T")

MAX_BYTES = 64 * 1024 * 1024
PATIENCE = 5.0
"""Seconds to wait for another copy, which holds a file only while it changes it."""


class _Envelope(msgspec.Struct):
    version: int
    data: msgspec.Raw = msgspec.Raw(b"null")


@dataclass(frozen=True)
class Store(Generic[T]):
    """One value of `kind`, whose fields all have defaults, as JSON in the data folder.

    Any trouble is a `JackhighError` that names the file. A file that cannot be read, or that a
    newer Jackhigh wrote, is never written to.
    """

    name: str
    kind: type[T]
    version: int = 1

    @property
    def path(self) -> Path:
        """Where it is kept, whether or not it exists yet."""
        return data_folder() / "career" / f"{self.name}.json"

    def read(self) -> T:
        """The value as it stands. It takes the lock, since Windows cannot replace an open file."""
        with ExitStack() as held:
            # With no folder there is nothing to read, and in a read-only one nobody is writing.
            with suppress(OSError):
                if self.path.exists():
                    held.enter_context(self._lock())
            return self._read()

    def read_or_empty(self) -> tuple[T, str]:
        """The value, or else an empty one and what is wrong with the file."""
        try:
            return self.read(), ""
        except JackhighError as error:
            return self.kind(), error.message

    def _lock(self) -> BaseFileLock:
        return FileLock(f"{self.path}.lock", timeout=PATIENCE)

    def _read(self) -> T:
        with within(self.path):
            try:
                self.path.stat()
            except (FileNotFoundError, NotADirectoryError):
                return self.kind()
            except OSError as error:
                raise JackhighError(
                    msg("cannot be read: {reason}", reason=str(error.strerror))
                ) from error
            return self._decoded(read_bytes(self.path, MAX_BYTES))

    @contextmanager
    def changing(self) -> Iterator[T]:
        """The latest value, to change in place. It is saved unless the block raises an error."""
        path, name = self.path, plain(str(self.path))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with self._lock():
                value = self._read()
                before = self._encoded(value)
                yield value
                if (after := self._encoded(value)) != before:
                    write_whole(path, after)
        except Timeout:
            raise JackhighError(msg("{file} is held by another Jackhigh", file=name)) from None
        except OSError as error:
            raise JackhighError(
                msg("{file}: cannot be saved: {reason}", file=name, reason=str(error.strerror))
            ) from error

    def _encoded(self, value: T) -> bytes:
        return msgspec.json.encode({"version": self.version, "data": value}) + b"\n"

    def _decoded(self, data: bytes) -> T:
        try:
            envelope = msgspec.json.decode(data, type=_Envelope)
            if envelope.version > self.version:
                raise JackhighError(
                    msg("format {version} needs a newer Jackhigh", version=envelope.version)
                )
            return msgspec.json.decode(envelope.data, type=self.kind)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise JackhighError(
                msg(
                    "damaged: {reason}. The file is left as it is; mend it, or move it away "
                    "to start afresh",
                    reason=plain(str(error)[:120]),
                )
            ) from error
