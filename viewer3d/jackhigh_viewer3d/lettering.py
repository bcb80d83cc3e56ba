"""Words as small pictures. Sizes are in pixels."""

import re
from collections.abc import Iterator, Sequence

from PIL import Image, ImageDraw

from jackhigh.errors import plain
from jackhigh_viewer3d.fonts import Font

PANEL, WHITE, GREY, GOLD = (16, 22, 26, 205), "#ffffff", "#c9d3d6", "#ffd866"
INK = "#20282c"


def plate(width: float, height: float, radius: float, fill: str | tuple[int, ...]) -> Image.Image:
    picture = Image.new("RGBA", (round(width), round(height)), (*PANEL[:3], 0))
    corner = picture.width - 1, picture.height - 1
    ImageDraw.Draw(picture).rounded_rectangle(((0, 0), corner), radius, fill)
    return picture


def wrapped(text: str, face: Font, width: float) -> Iterator[str]:
    line = ""
    for word in re.findall(r"[\S\xa0]{1,30}\s*", plain(text[:300])):
        if line and face.width(line + word.rstrip()) > width:
            yield line.rstrip()
            line = ""
        line += word
    yield line.rstrip()


def caption(text: str, size: int, width: int, headlines: int = 1) -> Image.Image:
    """So many lines in bold, and any more beneath them."""
    given = text.split("\n")[:6]
    styles = [(headline, Font(size, bold=True), WHITE) for headline in given[:headlines]]
    styles += [(other, Font(round(size * 0.9)), GREY) for other in given[headlines:]]
    margin, leading = size * 0.8, size * 1.4
    lines = [
        (line, face, colour)
        for paragraph, face, colour in styles
        for line in wrapped(paragraph, face, width - 2 * margin)
    ]
    widest = max(face.width(line) for line, face, _ in lines)
    picture = plate(widest + 2 * margin, len(lines) * leading + margin, size / 2, PANEL)
    for row, (line, face, colour) in enumerate(lines):
        at = margin, margin / 2 + (row + 0.5) * leading
        face.write(ImageDraw.Draw(picture), at, line, colour)
    return picture


def speech(text: str, size: int, width: int) -> Image.Image:
    """Dark words on a pale bubble, with its tail at the top left."""
    face, margin, leading, tail = Font(size), size * 0.8, size * 1.4, round(size * 0.6)
    lines = list(wrapped(text, face, width - 2 * margin))
    across, down = max(map(face.width, lines)) + 2 * margin, len(lines) * leading + margin
    picture = Image.new("RGBA", (round(across), round(down) + tail), f"{WHITE}00")
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((0, tail, picture.width - 1, picture.height - 1), size * 0.7, WHITE)
    pen.polygon([(4 * tail, tail), (4.5 * tail, 0), (6 * tail, tail)], WHITE)
    for row, line in enumerate(lines):
        face.write(pen, (margin, tail + margin / 2 + (row + 0.5) * leading), line, INK)
    return picture


def tag(text: str, size: int, fill: str, ink: str, rounding: float) -> Image.Image:
    """One bold line on a plate."""
    text, face = plain(text[:60]), Font(size, bold=True)
    picture = plate(face.width(text) + size, size * 1.55, size * rounding, fill)
    middle = picture.width / 2, picture.height / 2
    face.write(ImageDraw.Draw(picture), middle, text, ink, "middle")
    return picture


def legend(keys: Sequence[tuple[str, str, bool]], size: int, width: int) -> Image.Image:
    """Each key with what it does, lit if that is on, in as many rows as the width needs."""
    bold, regular = Font(size, bold=True), Font(size)
    x, row, widest = size * 0.8, 0, 0.0
    words = []
    for key, meaning, lit in keys:
        indent = bold.width(key) + size * 0.35
        needed = indent + regular.width(meaning) + size * 0.95
        if x + needed > width:
            x, row = size * 0.8, row + 1
        words += [(x, row, key, bold, GOLD if lit else WHITE)]
        words += [(x + indent, row, meaning, regular, GOLD if lit else GREY)]
        x += needed
        widest = max(widest, x)
    picture = plate(widest, (row + 1.4) * size * 1.5, size / 2, PANEL)
    for x, row, word, face, colour in words:
        face.write(ImageDraw.Draw(picture), (x, (row + 0.7) * size * 1.5), word, colour)
    return picture
