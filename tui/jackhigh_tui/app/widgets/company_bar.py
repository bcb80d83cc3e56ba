"""Who else is at a hosted game, or that the line to its host is down."""

from textual.widgets import Static

from jackhigh.messages import joined
from jackhigh_play.protocol.views import SeatView
from jackhigh_play.protocol.words import company_words
from jackhigh_tui.app.wording import styled


class CompanyBar(Static):
    """It takes no room while it has nothing to say."""

    DEFAULT_CSS = """
    CompanyBar {
        display: none;
        height: 1;
        padding: 0 1;
        background: $panel;
        color: $text-muted;
        text-wrap: nowrap;
        text-overflow: ellipsis;

        &.-down {
            height: auto;
            max-height: 2;
            background: $error;
            color: auto;
            text-style: bold;
            text-align: center;
            text-wrap: wrap;
        }
    }
    """
    _words = ""

    def show(self, down: str, view: SeatView | None = None) -> None:
        company, over = view.company if view else None, view and view.stage == "finished"
        words = down or (company and joined(" · ", company_words(company, finished=bool(over))))
        if (words := words or "") != self._words:
            self._words, self.display = words, bool(words)
            self.set_class(bool(down), "-down").update(styled(words))
