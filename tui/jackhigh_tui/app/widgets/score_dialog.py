"""The end of a Daily, a drill or a newcomer's first balls."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Digits, Static

from jackhigh.messages import msg
from jackhigh_play.protocol.views import Score
from jackhigh_tui.app.widgets.dialogs import ButtonDialog, buttons
from jackhigh_tui.app.wording import KEY, MUTED, lines, said, styled

SHARED = msg("Copied, to send to a friend. The code gives them the same ground.")


class ScoreDialog(ButtonDialog):
    """Dismissed with one of the `wishes`. It puts the score's line on the clipboard."""

    def __init__(
        self, title: str, score: Score, wishes: Mapping[str, str], *pictures: Widget
    ) -> None:
        super().__init__(title, "")
        self._score, self._wishes, self._pictures = score, wishes, pictures

    def compose(self) -> ComposeResult:
        score = self._score
        news = [styled(each, rest=KEY) for each in score.news if each]
        with self.frame(Vertical()):
            with Horizontal(id="total"):
                if score.figure is not None:
                    yield Digits(f"{score.figure:g}")
                yield Static(lines(styled(score.unit, rest=MUTED), *news))
            yield from self._pictures
            if score.remark:
                yield Static(styled(score.remark), id="remark")
            if score.line:
                line = Content(said(score.line))
                yield Static(lines(line, styled(SHARED, rest=MUTED)), id="line")
            yield Horizontal(*buttons(self._wishes), id="wishes")

    def on_mount(self) -> None:
        self.app.share(self._score.line)
