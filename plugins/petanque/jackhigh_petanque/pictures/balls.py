"""How the balls look."""

from dataclasses import replace

from jackhigh import Ball, Side
from jackhigh.scene import Body

GROOVES: dict[Side | None, int] = {"a": 1, "b": 3, None: 0}
JACK_COLOUR = "#ffd23f"
BARE_STEEL = "#c3c8ce"


def body(ball: Ball, plain: Body) -> Body:
    steel = "hardness" in ball.traits
    return replace(
        plain,
        colour=plain.colour if ball.side else BARE_STEEL if steel else JACK_COLOUR,
        finish="steel" if steel else "wood",
        grooves=GROOVES[ball.side],
    )
