"""The end of a hosted game, from its last view."""

from collections.abc import Sequence
from typing import ClassVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Static

from jackhigh import label
from jackhigh.messages import msg
from jackhigh_play.protocol.views import Heading, SeatView
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.services import Services
from jackhigh_tui.app.widgets.dialogs import DIALOG_WIDTH, Dialog
from jackhigh_tui.app.widgets.panels import brief_card
from jackhigh_tui.app.widgets.result import AROUND_CARD, WISHES, final_score
from jackhigh_tui.app.wording import KEY, MUTED, lines, ruling, said, styled


class HostedResult(Dialog[str]):
    """Dismissed with one of its `wishes`, or "moments"."""

    app = getters.app(Services)
    AUTO_FOCUS = "Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("review", "wish('review')"),
        bind("best_moment", "wish('moments')"),
        ("left", "app.focus_previous"),
        ("right", "app.focus_next"),
    ]

    def __init__(self, heading: Heading, view: SeatView, wishes: Sequence[str]) -> None:
        super().__init__(heading.sport, msg("esc shows the last head"))
        self._game, self._view, self._wishes = heading, view, wishes
        self._card = VerticalScroll(can_focus=False)

    def compose(self) -> ComposeResult:
        sides, names, board = self._game.sides, self._game.names, self._view.board
        how = [ruling(why, names) for why in (self._view.prompt.why,) if why]
        if "replay" in self._wishes:
            how.append(styled(msg("It is in your saved games."), rest=MUTED))
        with self.frame(Vertical()):
            yield Static(styled(self._headline(), names), id="headline")
            yield final_score(sides, names, board.score, board.standing)
            yield Static(lines(*how), id="how")
            if board.card:
                with self._card:
                    yield Static(brief_card(board.card, {s: names[s] for s in sides}, DIALOG_WIDTH))
                offer = (self.app.key_for("best_moment"), KEY), " "
                words = said(msg("Replay the shots that decided it"))
                yield Static(Content.assemble(*offer, words), id="offers")
            with Horizontal(id="wishes"):
                for wish in self._wishes:
                    text = msg("Rematch") if wish == "again" else WISHES[wish]
                    yield Button(styled(text), id=wish, compact=True)

    def on_resize(self) -> None:
        self._card.styles.max_height = max(self.size.height - AROUND_CARD, 3)

    def _headline(self) -> str:
        winner, company = self._view.prompt.side, self._view.company
        if winner is None or len(self._game.sides) == 1:
            return msg("All square") if len(self._game.sides) > 1 else msg("Finished")
        if company and any(person.own and person.side == winner for person in company.people):
            return msg("★  You win!  ★")
        return msg("{name} wins", name=label(winner))

    def action_wish(self, wish: str) -> None:
        if wish in self._wishes or (wish == "moments" and self._view.board.card):
            self.dismiss(wish)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.id)
