"""The `jackhigh` command."""

import io
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import Annotated, cast

import typer

from jackhigh import JackhighError
from jackhigh.errors import line_at_fault
from jackhigh_tui.commands import arena, heads, lab, play, plugins, records, view
from jackhigh_tui.commands.command import Command
from jackhigh_tui.commands.output import say, warn

app = typer.Typer(
    help="Games of balls and a jack, with real physics, a referee and a coach.\n\n"
    "With no command it opens the menu. Each command's --help has examples.",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

COMMANDS: tuple[Callable[..., None], ...] = (
    play.play,
    heads.measure,
    heads.throw,
    heads.advise,
    arena.arena,
    records.replay,
    records.review,
    view.view,
    view.render,
)
for command in COMMANDS:
    app.command(cls=Command)(command)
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
    if context.invoked_subcommand is None:
        play.play()


def main(arguments: Sequence[str] | None = None) -> None:
    # On Windows a pipe has a code page that lacks the plots' characters.
    cast(io.TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
    try:
        app(arguments, prog_name="jackhigh")
    except JackhighError as error:
        warn(str(error), "error")
        sys.exit(2)
    except Exception as error:
        if not (line := line_at_fault(error)):
            raise
        warn(f"a plugin raised {type(error).__name__}: {error}{line}", "error")
        sys.exit(2)
