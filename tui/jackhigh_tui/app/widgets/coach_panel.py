"""The coach's hints, as a list and on the rink."""

import textwrap
from dataclasses import replace

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from jackhigh.messages import laid_out, msg, pmsg
from jackhigh_play.protocol.views import CoachView
from jackhigh_play.protocol.words import chance
from jackhigh_tui.app.drawing.picture import Option, Picture
from jackhigh_tui.app.wording import KEY, MUTED, lines, said

OWN = "$text-success"
REPLY = pmsg("the mark on a reply", "R")


class CoachPanel(Static):
    _coach, _detailed = CoachView(), False

    def show(self, coach: CoachView, *, detailed: bool = False) -> None:
        self._coach, self._detailed, title = coach, detailed, msg("coach")
        if heat := coach.heat:
            title = msg("coach · heat {low:.1%} ░▒▓█ {high:.1%}", low=heat.low, high=heat.high)
        self.border_title = Content(said(title))
        self.refresh(layout=True)

    def render(self) -> Content:
        coach = self._coach
        if not coach.hints:
            return Content.styled(said(msg("Trying shots…")), MUTED)
        barred = self._detailed and coach.hints[0].chance is not None
        headings = f"{said(msg('win')):>7}{'    ±' * barred}{said(msg('pts')):>6}  "
        mark = f" · {said(msg('first look…'))}" * coach.provisional, "$text-warning"
        rows = [Content.assemble((headings + said(msg("shot")), MUTED), mark)]
        for index, hint in enumerate(coach.hints):
            chosen, own = index == coach.selected, hint.own
            rank = f"{'▶' if chosen else ' '}{index + 1}", KEY if chosen else "b $text-secondary"
            ink = f"b {OWN}" if own and chosen else OWN if own else KEY if chosen else ""
            win = f"{'–' if hint.chance is None else said(chance(hint.chance)):>5}", ink
            noise = f" {said(laid_out('{n:.1f}', n=hint.noise * 100)):>4}" * barred, MUTED
            phrase = [said(hint.text)]
            if self.screen.has_class("-tall"):
                room = max(self._width() - len(headings), 10)
                phrase = textwrap.wrap(phrase[0], room, max_lines=2, placeholder="…")
            points = said(laid_out("{n:+z.1f}", n=hint.points))
            text = f" {points:>5}  " + f"\n{' ' * len(headings)}".join(phrase)
            rows.append(Content.assemble(rank, win, noise, (text, ink)))
        return lines(*rows)

    def _width(self) -> int:
        """From the parent, since this panel has no size of its own until it has been laid out."""
        assert isinstance(self.parent, Widget)
        return self.parent.size.width - self.gutter.width


def hinted(picture: Picture, coach: CoachView) -> Picture:
    """A picture with each of the coach's shots on it, or else the head that a reply would meet."""
    if reply := coach.reply:
        marked = (Option(said(REPLY), reply.at),) if reply.at else ()
        head = Picture.of(reply.board)
        return replace(head, trace=reply.trace, options=marked, preview=coach.preview)
    if not coach.hints:
        return picture
    ranked = enumerate(coach.hints, 1)
    options = tuple(Option(str(rank), hint.at, hint.path) for rank, hint in ranked if hint.at)
    return replace(picture, trace=(), options=options, preview=coach.preview, heat=coach.heat)
