"""The `jackhigh` command."""

import errno
import io
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import Annotated, NoReturn, cast

import typer

from jackhigh import JackhighError
from jackhigh.errors import line_at_fault
from jackhigh.languages import ENGLISH
from jackhigh.messages import msg, use_language
from jackhigh_play.config import read_language
from jackhigh_tui.commands import (
    advice,
    arena,
    daily,
    heads,
    hosting,
    join,
    lab,
    lesson,
    play,
    plugins,
    puzzles,
    records,
    stats,
    view,
)
from jackhigh_tui.commands.command import JackhighCommand, JackhighGroup
from jackhigh_tui.commands.output import say, warn
from jackhigh_tui.stopping import stoppable

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
IN_ENGLISH = ("arena", "lab", "plugins")
"""The commands for researchers and authors."""

app = typer.Typer(
    cls=JackhighGroup,
    help="Games of balls and a jack, with real physics, a referee and a coach.\n\n"
    "With no command it opens the menu. Each command's --help has examples.",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

COMMANDS: tuple[Callable[..., None], ...] = (
    play.play,
    daily.daily,
    hosting.host,
    join.join,
    hosting.club,
    heads.measure,
    heads.throw,
    advice.advise,
    lesson.lesson,
    arena.arena,
    records.replay,
    records.review,
    stats.stats,
    puzzles.puzzles,
    view.view,
    view.render,
)
for command in COMMANDS:
    app.command(cls=JackhighCommand)(command)
app.add_typer(plugins.app, name="plugins")
app.add_typer(lab.app, name="lab")


@app.callback(invoke_without_command=True)
def menu(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    if show_version:
        say(f"jackhigh {version('jackhigh')}")
        raise typer.Exit
    if context.invoked_subcommand in IN_ENGLISH:
        use_language(ENGLISH)
    if context.invoked_subcommand is None:
        play.play()


def main(arguments: Sequence[str] | None = None) -> None:
    # On Windows a pipe has a code page that lacks the plots' characters, and many in names.
    for stream in _streams():
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        use_language(read_language())
        with stoppable():
            app(arguments, prog_name="jackhigh")
    except JackhighError as error:
        _fail(error.message)
    except Exception as error:
        if line := line_at_fault(error):
            crash = f"{type(error).__name__}: {error}{line}"
            _fail(msg("a plugin raised {crash}", crash=crash))
        if isinstance(error, OSError):
            _fail(_reason(error))
        raise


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
    with suppress(OSError):
        warn(reason, "error")
    for stream in _streams():
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()  # Or Python would try again as it exits, and complain.
    sys.exit(2)
