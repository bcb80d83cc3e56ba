"""What every command does besides its own work."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

from typer.core import TyperCommand, TyperGroup

from jackhigh import JackhighError, Registry
from jackhigh.languages import ENGLISH
from jackhigh.messages import pmsg, render, use_language
from jackhigh_tui.commands.output import json_only

HELP = "--help"
"""The context of a help page's paragraphs, which are docstrings and Typer's own words."""


def _translated(text: str) -> str:
    """Each paragraph by itself. Typer marks the examples, which are not translated."""
    parts = (
        part if part.startswith("\b") else render(pmsg(HELP, " ".join(part.split())))
        for part in text.split("\n\n")
    )
    return "\n\n".join(parts)


def _translate_page(command: Any, ctx: Any, formatter: Any) -> None:
    for each in (command, *command.get_params(ctx), *getattr(command, "commands", {}).values()):
        if text := getattr(each, "help", ""):
            each.help = _translated(text)
    heading, usage = formatter.write_heading, formatter.write_usage
    formatter.write_heading = lambda text: heading(_translated(text))
    formatter.write_usage = partial(usage, prefix=_translated("Usage:") + " ")


class JackhighGroup(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _translate_page(self, ctx, formatter)
        super().format_help(ctx, formatter)


class JackhighCommand(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _translate_page(self, ctx, formatter)
        super().format_help(ctx, formatter)

    def invoke(self, ctx: Any) -> Any:
        if not ctx.params.get("as_json"):
            return super().invoke(ctx)
        use_language(ENGLISH)
        with json_only():
            return super().invoke(ctx)

    def format_help_text(self, ctx: Any, formatter: Any) -> None:
        """Fill in SPORT and SHOT from the first sport, so that the examples can be typed."""
        sport = None
        with suppress(JackhighError):  # Help needs no home folder.
            sport = next(iter(Registry().sports.values()), None)
        if sport and self.help:
            words = {"SPORT": sport.name, "SHOT": sport.shots[0].name}
            self.help = re.sub(r"\b(SPORT|SHOT)\b", lambda found: words[found[0]], self.help)
        super().format_help_text(ctx, formatter)
