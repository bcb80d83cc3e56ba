"""A link to give to somebody, in words and as a QR code."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar
from urllib.parse import urlsplit

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from jackhigh.messages import msg
from jackhigh_club.addresses import LOOPBACK
from jackhigh_club.links import Link, qr_squares
from jackhigh_tui.app.keys import bind
from jackhigh_tui.app.widgets.choices import Choices
from jackhigh_tui.app.widgets.dialogs import Dialog, pick
from jackhigh_tui.app.wording import KEY, MUTED, lines, sentence, styled

INKS = {"0": "#ffffff", "1": "#000000"}
"""In every theme, since many phones cannot read a code that is light on dark."""
QUIET, LEAST_QUIET = 4, 2
"""Light squares around a code: as its standard asks, and the fewest that still scan."""
COPIED = msg("It is copied, if your terminal allows.")


@dataclass
class ShownLink:
    """With `replace`, it can be made to give way to a new one."""

    title: str
    link: Link
    replace: Callable[[], Link] | None = None


class QrCode(Widget):
    """Two squares to a cell. A cell of one colour is a space, so no gap between rows shows."""

    ALLOW_SELECT = False
    _squares: Sequence[str] = ()

    def show(self, link: Link) -> None:
        self._squares = qr_squares(link)
        self.styles.width = len(self._squares) + 2 * QUIET
        self.refresh()

    def render(self) -> Content:
        size = len(self._squares)
        quiet = min(QUIET, (2 * self.size.height - size) // 2, (self.size.width - size) // 2)
        if quiet < LEAST_QUIET:
            return styled(msg("A larger terminal would show a QR code here."), rest=MUTED)
        blank = ["0" * (size + 2 * quiet)] * quiet
        rows = [
            *blank,
            *(row.center(len(blank[0]), "0") for row in self._squares),
            *blank,
            blank[0],
        ]
        return lines(*(_cells(*pair) for pair in zip(rows[::2], rows[1::2], strict=False)))


def _cells(top: str, bottom: str) -> Content:
    pairs = zip(top, bottom, strict=True)
    return Content.assemble(
        *((" " if a == b else "▀", f"{INKS[a]} on {INKS[b]}") for a, b in pairs)
    )


class LinkDialog(Dialog[None]):
    """Each link is copied as it is shown. `done` is what closing the dialog is called."""

    BINDINGS: ClassVar[list[BindingType]] = [bind("go", "choose")]

    def __init__(self, heading: str, links: Sequence[ShownLink], about: str, done: str) -> None:
        super().__init__(heading, msg("enter chooses"))
        self._links, self._about, self._done, self._place = links, about, done, 0
        self._acts: list[Callable[[], object]] = []

    def compose(self) -> ComposeResult:
        with self.frame(Vertical()):
            words = Vertical(Static(id="guide"), Choices(), id="words")
            yield Horizontal(QrCode(), words, id="beside")
            yield Static(id="link")

    def on_mount(self) -> None:
        self._show(0)

    def _show(self, place: int) -> None:
        self._place, shown = place, self._links[place]
        self.app.copy_to_clipboard(str(shown.link))
        self.query_one(QrCode).show(shown.link)
        self.query_one("#link", Static).update(Content.styled(str(shown.link), KEY))
        how = styled(msg("Scan the code, or send the link. It opens in a browser or in Jackhigh."))
        if urlsplit(shown.link.address).hostname == LOOPBACK:
            how = styled(msg("Only this machine can open it."), rest="$text-warning")
        title, copied = styled(shown.title, rest="b"), styled(COPIED, rest=MUTED)
        self.query_one("#guide", Static).update(lines(title, "", how, copied, "", self._about))
        acts: dict[str, Callable[[], object]] = {self._done: self.dismiss}
        if (following := (place + 1) % len(self._links)) != place:
            other = self._links[following].title
            acts[msg("Next link: {title:lower}", title=other)] = lambda: self._show(following)
        if shown.replace:
            question = msg("Replace it, and shut out whoever has it now?")
            answers = [(sentence(answer), "") for answer in (msg("no"), msg("yes"))]
            acts[msg("Replace this link")] = lambda: pick(
                self.app, question, answers, self._replace
            )
        choices, self._acts = self.query_one(Choices), list(acts.values())
        marked = choices.highlighted or 0
        choices.set_options([styled(label) for label in acts]).highlighted = marked

    def _replace(self, yes: int) -> None:
        shown = self._links[self._place]
        if yes and shown.replace and not self.left:
            with self.app.showing_errors():
                shown.link = shown.replace()
                self.query_one(Choices).highlighted = 0
                self._show(self._place)

    def action_choose(self) -> None:
        self.query_one(Choices).action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self._acts[event.option_index]()
