"""The `jackhigh` command."""

import errno
import gc
import io
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn, cast

from jackhigh import JackhighError, Registry
from jackhigh.errors import line_at_fault
from jackhigh.messages import msg, use_language
from jackhigh_play.config import read_language
from jackhigh_tui.stopping import stoppable

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def main(arguments: Sequence[str] | None = None) -> None:
    # On Windows a pipe has a code page that lacks the plots' characters, and many in names.
    for stream in _streams():
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        use_language(read_language())
        with stoppable():
            _run(sys.argv[1:] if arguments is None else arguments)
    except JackhighError as error:
        _fail(error.message)
    except Exception as error:
        if line := line_at_fault(error):
            crash = f"{type(error).__name__}: {error}{line}"
            _fail(msg("a plugin raised {crash}", crash=crash))
        if isinstance(error, OSError):
            _fail(_reason(error))
        raise


def _run(arguments: Sequence[str]) -> None:
    """The menu does not wait for Typer and the commands to be imported."""
    if arguments or not (sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
        from jackhigh_tui.commands.top_level import app

        app(arguments, prog_name="jackhigh")
    else:
        gc.disable()  # Importing makes many objects, and they all stay.
        from jackhigh_tui.app.launch import run

        registry = Registry()
        gc.freeze()
        gc.enable()
        run(registry)


def _streams() -> list[io.TextIOWrapper]:
    """Less any that the shell has closed, as with 2>&-."""
    return [cast(io.TextIOWrapper, stream) for stream in (sys.stdout, sys.stderr) if stream]


def _reason(error: OSError) -> str:
    if error.filename:
        return f"{error.filename}: {error.strerror}"
    if error.errno in NO_ROOM:  # Whatever writes a file of its own names it.
        return msg("the output cannot be written: {reason}", reason=str(error.strerror))
    return error.strerror or str(error)


def _fail(reason: str) -> NoReturn:
    from jackhigh_tui.commands.output import warn

    with suppress(OSError):
        warn(reason, "error")
    for stream in _streams():
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()  # Or Python would try again as it exits, and complain.
    sys.exit(2)
