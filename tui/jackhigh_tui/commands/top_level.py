"""The list of commands, and the options that come before one."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

import typer

from jackhigh.languages import ENGLISH
from jackhigh.messages import use_language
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
from jackhigh_tui.commands.output import say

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
