"""Help whose examples can be typed as they stand, though no command knows a sport."""

import re
from typing import Any

from typer.core import TyperCommand

from jackhigh import Registry


class WithExamples(TyperCommand):
    """Fills in SPORT and SHOT from the first sport that is installed."""

    def format_help_text(self, ctx: Any, formatter: Any) -> None:
        sport = next(iter(Registry().sports.values()), None)
        if sport and self.help:
            words = {"SPORT": sport.name, "SHOT": sport.shots[0].name}
            self.help = re.sub(r"\b(SPORT|SHOT)\b", lambda found: words[found[0]], self.help)
        super().format_help_text(ctx, formatter)
