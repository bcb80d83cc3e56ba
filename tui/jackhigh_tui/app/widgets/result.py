"""The end of a game, from its last view."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Digits, Static

from jackhigh.messages import laid_out, msg, pmsg
from jackhigh.scene import SIDE_COLOURS
from jackhigh_play.protocol.client import Client
from jackhigh_play.protocol.words import headline
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.widgets.dialogs import DIALOG_WIDTH, ButtonDialog, buttons
from jackhigh_tui.app.widgets.panels import brief_card
from jackhigh_tui.app.wording import badge, lines, name_of, ruling, short_name, styled

REVISITS = {"review": pmsg("verb", "Review"), "replay": pmsg("verb", "Replay")}
LEAVE = {"leave": msg("Leave")}
AROUND_CARD = 18
"""The rows that the rest of the dialog takes."""


class ResultDialog(ButtonDialog):
    """Dismissed with one of the `wishes`, or of the longer `offers` above them.

    `notes` go under the score. `best` is the score that a solo game had to beat.
    """

    BINDINGS: ClassVar[list[BindingType]] = [bind("review")]

    def __init__(
        self,
        client: Client,
        wishes: Mapping[str, str],
        offers: Mapping[str, str],
        notes: Sequence[Content],
        best: int | None = None,
    ) -> None:
        self._game, self._view = client.opening.heading, client.view
        super().__init__(self._game.sport, msg("esc shows the last head"))
        self._wishes, self._offers, self._notes, self._best = wishes, offers, notes, best
        self._card = VerticalScroll(can_focus=False)

    def compose(self) -> ComposeResult:
        card, why = self._view.board.card, self._view.prompt.why
        names = {side: self._game.names[side] for side in self._game.sides}
        how = [ruling(why, self._game.names)] if why else []
        with self.frame(Vertical()):
            yield Static(styled(self._headline(), names), id="headline")
            yield self._score()
            yield Static(lines(*how, *self._notes), id="how")
            if card:
                with self._card:
                    yield Static(brief_card(card, names, DIALOG_WIDTH))
            if self._offers:
                yield Vertical(*buttons(self._offers), id="offers")
            yield Horizontal(*buttons(self._wishes), id="wishes")

    def action_review(self) -> None:
        if "review" in self._wishes:
            self.dismiss("review")

    def on_resize(self) -> None:
        """A long card scrolls sooner than push the buttons out of sight."""
        self._card.styles.max_height = max(self.size.height - AROUND_CARD, 3)

    def _headline(self) -> str:
        words, won = headline(self._game, self._view)
        if (best := self._best) is not None:
            won = self._view.board.score["a"] > best
            words = msg("A personal best!") if won else msg("Your best is {score}", score=best)
        return laid_out("★  {words}  ★", words=words) if won else words

    def _score(self) -> Horizontal:
        """In large figures, between the names."""
        board, parts = self._view.board, list[Static | Digits]()
        for side in self._game.sides:
            digits = Digits(str(board.score[side]))
            digits.styles.color = SIDE_COLOURS[side]
            who = badge(side, short_name(name_of(side, self._game.names)))
            name = Static(lines(who, board.standing.get(side, "")))
            parts += (name, digits) if side == "a" else (digits, name)
        return Horizontal(*parts, id="final")
