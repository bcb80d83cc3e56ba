"""The review's list of shots, the costliest first."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import Static

from jackhigh.messages import msg, pmsg
from jackhigh_play.analysis.review import Grade
from jackhigh_tui.app.wording import MUTED, badge, lines, said, styled

FAULTS = {
    "choice": pmsg("at fault", "choice of shot"),
    "reading": pmsg("at fault", "aim"),
    "execution": pmsg("at fault", "delivery"),
}


class CostlyShots(Static):
    """Each has the chance that it gave up, and by what. It scrolls to the chosen one."""

    DEFAULT_CSS = "CostlyShots { height: 1fr; text-wrap: nowrap; text-overflow: ellipsis; }"

    def __init__(self) -> None:
        super().__init__()
        self.border_title = styled(msg("costliest shots"))
        self.listed: Sequence[Grade] = ()
        self.place = 0
        self._chosen: Grade | None = None

    def show(self, chosen: Grade) -> None:
        self._chosen = chosen
        if chosen in self.listed:
            self.place = self.listed.index(chosen)
        self.refresh()

    def render(self) -> Content:
        room = max(self.size.height, 1)
        first = max(min(self.place - room // 2, len(self.listed) - room), 0)
        return lines(*map(self._row, self.listed[first : first + room]))

    def _row(self, grade: Grade) -> Content:
        here = grade is self._chosen
        end = said(msg("end {end}", end=grade.end)) + " " * (grade.end < 10)
        cost = said(msg("{share:z.0%}", share=-grade.cost))
        fault = said(FAULTS.get(grade.fault, "")), MUTED
        pointer = "▶ " if here else "  ", "$text-accent"
        return Content.assemble(
            pointer, badge(grade.side), (f" {end} {cost:>4}  ", "b" * here), fault
        )
