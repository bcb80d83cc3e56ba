"""What every command does besides its own work."""

import re
from contextlib import suppress
from typing import Any

from typer.core import TyperCommand

from jackhigh import JackhighError, Registry
from jackhigh.languages import ENGLISH
from jackhigh.messages import use_language
from jackhigh_tui.commands.output import json_only


class JackhighCommand(TyperCommand):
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
