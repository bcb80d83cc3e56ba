"""Small pieces of text that several screens show."""

import re
from collections.abc import Mapping
from typing import Any

from rich import _wrap
from textual.content import Content

from jackhigh import Side, Verdict, label
from jackhigh.errors import plain
from jackhigh.messages import joined, laid_out, msg, pieces, render, rule_name
from jackhigh.scene import SIDE_COLOURS
from jackhigh_play.career.rating import Rating
from jackhigh_tui.app.drawing.picture import GLYPHS

# Rich and Textual would break a line at a no-break space, and begin the next with ":" or "%".
_wrap.re_word = re.compile(r"\s*[\S\xa0]+\s*")

MUTED = "$foreground-muted"
KEY = "b $text-accent"
NAME_WIDTH = 15
LEGEND = {
    "● ▲ ◉": msg("Side A's balls, side B's and the jack. Play runs from left to right."),
    "━╋━": msg("Your marker: where the ball would finish on the ground as it looks."),
    msg("oval"): msg("Where half of your deliveries would stop, with nothing in the way."),
    "×": msg("Where the last ball on this hand should have stopped. It ran along the solid line."),
    msg("specks"): msg("Pale ones are stones, and dark ones holes. Lighter ground is higher."),
    "⚑": msg("The flag. Its arrows fly with the wind, and there are more in a strong one."),
    "★ ✚": msg("A ball that counts and, among the details, one that has been chalked."),
}


def badge(side: Side | None, text: str = "") -> Content:
    """A side's glyph, and any text, in the side's colour."""
    words = f"{GLYPHS[side]} {text}" if text else GLYPHS[side]
    return Content.styled(words, SIDE_COLOURS[side] if side else "$foreground")


def ruling(verdict: Verdict, names: Mapping[Any, str]) -> Content:
    cited = f" ({said(rule_name(verdict.rule))})" if verdict.rule else ""
    return Content.assemble(said(verdict.text, names), (cited, MUTED))


def said(text: str, names: Mapping[Any, str] | None = None) -> str:
    """A message in the player's language, or any other text, safe to put on the screen."""
    return plain(render(text, names))


def styled(text: str, names: Mapping[Any, str] | None = None, **styles: str) -> Content:
    """As `said`, with a style for each field that is named. The name `rest` is for all else."""
    rest = styles.get("rest", "")
    return Content.assemble(
        *((plain(p), styles.get(name, rest)) for name, p in pieces(text, names))
    )


def name_of(side: Side, names: Mapping[Any, str]) -> str:
    """What the player calls a side, standing alone."""
    return said(laid_out("{side}", side=label(side)), names)


def outside_rules(notes: Mapping[str, str]) -> str:
    """One note in full, or the gist of several."""
    if len(notes) > 1:
        return msg("Outside the usual rules: {values}", values=joined(", ", notes))
    return sentence(joined("", notes.values()))


def change(points: float) -> Content:
    """A rise or a fall in a rating."""
    if round(points) == 0:
        return Content.styled("+0", MUTED)
    glyph, style = ("▲", "$text-success") if points > 0 else ("▼", "$text-error")
    return Content.styled(f"{glyph} {abs(points):.0f}", style)


def rating_doubt(rating: Rating, *, rated: bool) -> Content:
    """How far out a rating may be, and whether it counts yet."""
    note = (msg("provisional") if rating.provisional else "") if rated else msg("not rated yet")
    return Content.assemble((f"± {rating.deviation:.0f}", "b"), (f" {said(note)}".rstrip(), MUTED))


def short_name(name: str) -> str:
    """Cut in the middle, since it may be the ending that tells two sides apart."""
    return name if len(name) <= NAME_WIDTH else f"{name[: NAME_WIDTH - 4]}…{name[-3:]}"


def sentence(text: str) -> str:
    """The same message with a capital, in any language."""
    return laid_out("{text:cap}", text=text)


def lines(*rows: Content | str) -> Content:
    """One under another. A row that is text is rendered."""
    return Content("\n").join(styled(row) if isinstance(row, str) else row for row in rows)
