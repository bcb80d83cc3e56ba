"""The app's own theme and Textual's, all with the contrast that WCAG asks for.

Colours that fill an area are adjusted once in each theme. Text and lines are adjusted as they are
drawn, since only then is the colour behind them known.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.color import BLACK, WHITE, Color
from textual.filter import LineFilter
from textual.theme import BUILTIN_THEMES, Theme

from jackhigh.scene import SIDE_COLOURS

TEXT, GRAPHICS = 4.5, 3.0
"""The least ratios of contrast."""
BODY_TEXT = 7.0
"""More than the least, so that muted text still looks muted beside it."""
GOLD, SILVER, WOOD = "#ffd45e", "#b9c4cc", "#8a5a2b"
STEPS = 50
ROUNDING = 0.1
"""To spare, since Textual takes a theme's colours through another colour space and back."""
LETTER = re.compile(r"[^ ─-⣿]")
LINE_OR_SHAPE = re.compile(r"[─-╿░▒▓■-⣿]")
"""Not the solid blocks, which are the pixels of a picture or the edge of an area."""

THEME = Theme(
    name="jackhigh",
    primary="#5fb878",
    secondary="#7fe3e0",
    accent="#ffd45e",
    warning="#f2a63b",
    error="#f0705c",
    success="#7ed491",
    foreground="#e6ebe3",
    background="#0d1412",
    surface="#141e1a",
    panel="#1b2923",
)
STAND_INS = {
    "ansi-dark": "textual-dark",
    "ansi-light": "textual-light",
    "textual-ansi": "textual-dark",
}
"""These three take the terminal's own colours, whose contrast the app cannot know."""
THEMES = {t.name: t for t in (THEME, *BUILTIN_THEMES.values()) if t.name not in STAND_INS}
THEME_NAMES = (*THEMES, *STAND_INS)


def use_theme(app: App[None], name: str) -> None:
    """Switch to the theme of this name, adjusted. The rest are left, as each takes a while."""
    theme = THEMES[STAND_INS.get(name, name)]
    app.register_theme(_adjusted(theme))
    app.set_reactive(App.theme, theme.name)
    app.mutate_reactive(App.theme)  # Even if the name is the same, the colours are new.


class ContrastFilter(LineFilter):
    """Lightens or darkens any text or line that is too like the colour behind it."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [_legible(segment) for segment in segments]


CONTRAST = ContrastFilter()


def _legible(segment: Segment) -> Segment:
    text, style, _ = segment
    least = TEXT if LETTER.search(text) else GRAPHICS if LINE_OR_SHAPE.search(text) else None
    if least and style and style.color and style.bgcolor:
        change = _correction(style.color, style.bgcolor, bool(style.reverse), least)
        return Segment(text, style + change) if change else segment
    return segment


@lru_cache(4096)
def _correction(colour: RichColor, behind: RichColor, reverse: bool, least: float) -> Style | None:
    ink, paper = map(Color.from_rich_color, (behind, colour) if reverse else (colour, behind))
    if (better := _contrasting(ink, [paper], least)) == ink:
        return None
    return Style(bgcolor=better.hex) if reverse else Style(color=better.hex)


def _adjusted(theme: Theme) -> Theme:
    given = theme.to_color_system().generate()
    papers = [Color.parse(given[name]) for name in ("background", "surface", "panel")]
    background, _, panel = papers

    def clear(colour: Color | str, least: float = GRAPHICS) -> str:
        return _contrasting(Color.parse(colour), papers, least + ROUNDING).hex

    primary = clear(given["primary"], TEXT)
    track = clear(background.blend(Color.parse(primary), 0.55))
    behind_chance = background.blend(Color.parse(SIDE_COLOURS["b"]), 0.4)
    variables = {
        "footer-background": panel.hex,
        "block-cursor-background": primary,
        "block-cursor-foreground": background.hex,
        "scrollbar": track,
        "scrollbar-hover": primary,
        "scrollbar-background": background.hex,
        "track": track,
        "gold": clear(GOLD),
        "silver": clear(SILVER),
        "wood": clear(WOOD),
        "chance-a": _contrasting(Color.parse(SIDE_COLOURS["a"]), [behind_chance], GRAPHICS).hex,
        "chance-b": behind_chance.hex,
    }
    return replace(
        theme,
        primary=primary,
        foreground=clear(given["foreground"], BODY_TEXT),
        warning=clear(given["warning"]),
        error=clear(given["error"]),
        success=clear(given["success"]),
        panel=panel.hex,  # Where a theme has none, it would follow the new primary colour.
        variables=theme.variables | variables,
    )


def _contrasting(colour: Color, papers: Sequence[Color], least: float) -> Color:
    """The colour, with as little white or black as gives it that contrast on every paper."""
    behind = [_luminance(paper) for paper in papers]

    def worst(ink: Color) -> float:
        own = _luminance(ink)
        return min((max(own, each) + 0.05) / (min(own, each) + 0.05) for each in behind)

    end = max(WHITE, BLACK, key=worst)
    mixes = (colour.blend(end, step / STEPS) for step in range(STEPS))
    return next((mix for mix in mixes if worst(mix) >= least), end)


def _luminance(colour: Color) -> float:
    """Relative luminance, as WCAG 2 defines it."""
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in colour.normalized
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
