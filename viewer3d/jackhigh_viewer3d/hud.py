"""What a player sees over the picture: the score, the panel, the swing meter and the banners."""

from typing import NamedTuple

from vispy import gloo

from jackhigh_play.protocol.swing import Swing
from jackhigh_viewer3d import lettering, meter, panels
from jackhigh_viewer3d.cards import Card, card, paste
from jackhigh_viewer3d.lettering import INK
from jackhigh_viewer3d.playing import Playing
from jackhigh_viewer3d.renderer import FrameContents, Size, caption_of, scale_of


class Rectangle(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.left < self.width and 0 <= y - self.top < self.height


def draw(
    playing: Playing, size: Size, frame: FrameContents, now: float, *, replaying: bool = False
) -> Rectangle | None:
    """Draw over a frame. Returns the place of the button that plays, if there is one."""
    view, banners, scale = playing.view, playing.banners, scale_of(size)
    if view is None:
        return None
    margin = round(12 * scale)
    floor = size[1] - margin
    if frame.keys:
        listed = card(lettering.legend, frame.keys, round(12 * scale), size[0] - 2 * margin)
        floor -= listed.height + margin // 2
    gloo.set_state(blend=True, blend_func=("src_alpha", "one_minus_src_alpha", "zero", "one"))
    if not frame.captioned:
        _score(playing, size, caption_of(frame.view) if playing.detailed else "")
    if not playing.swinging and (shown := playing.panel):
        panel = card(panels.panel, shown, scale)
        paste(panel, size, margin, floor - panel.height)
    result = None if replaying or frame.captioned else playing.result
    if (said := banners.get("cheer")) and not result:
        banner = card(lettering.tag, said.text, round(22 * scale), said.colour, "#ffffff", 0.35)
        _centred(banner, size, round(0.2 * size[1]))
    if said := banners.get("line") or banners.get("alert"):
        words = card(lettering.caption, said.text, round(14 * scale), size[0] // 2)
        _centred(words, size, round(0.6 * size[1]))

    if playing.swing:
        seconds = now - playing.began if playing.swinging else None
        _meter(playing.swing, seconds, size, floor)
        return None
    if (said := banners.get("feel")) and view.feel and not (view.coach or playing.menu.is_open):
        top = _meter(view.feel.swing, None, size, floor - round(44 * scale))
        fill = meter.GREEN if view.feel.tone == "sweet" else lettering.GOLD
        words = card(lettering.tag, said.text.capitalize(), round(20 * scale), fill, INK, 0.75)
        _centred(words, size, top - margin // 2)
    if result:
        verdict = card(panels.result, result, scale)
        paste(verdict, size, (size[0] - verdict.width) // 2, 2 * margin)
    if not playing.button:
        return None
    button = card(lettering.tag, playing.button, round(20 * scale), lettering.GOLD, INK, 0.75)
    left, top = size[0] - margin - button.width, floor - button.height
    if result:
        left, top = (size[0] - button.width) // 2, 3 * margin + verdict.height
    paste(button, size, left, top)
    return Rectangle(left, top, button.width, button.height)


def _score(playing: Playing, size: Size, about: str) -> None:
    """The scoreboard, and under it what has just been said. `about` is on the ground and air."""
    scale, remark = scale_of(size), playing.banners.get("remark")
    margin, width = round(12 * scale), round(panels.BOARD * scale)
    column = [card(panels.scoreboard, playing.score, scale)]
    if remark:
        column.append(card(lettering.speech, remark.text, round(13 * scale), width))
    if news := "\n".join(filter(None, (playing.news, about))):
        column.append(card(lettering.caption, news, round(13 * scale), width, 0))
    top = margin
    for each in column[:1] if playing.menu.is_open else column:
        paste(each, size, margin, top)
        top += each.height + margin // 3


def _centred(picture: Card, size: Size, bottom: int) -> tuple[int, int]:
    left, top = (size[0] - picture.width) // 2, bottom - picture.height
    paste(picture, size, left, top)
    return left, top


def _meter(swing: Swing, seconds: float | None, size: Size, bottom: int) -> int:
    """With its needle so far into the swing. Returns its top."""
    scale = scale_of(size)
    left, top = _centred(card(meter.face, swing, scale), size, bottom)
    if seconds is not None:
        needle = card(meter.needle, scale)
        paste(needle, size, left + meter.place(swing, seconds) * scale - needle.width / 2, top)
    return top
