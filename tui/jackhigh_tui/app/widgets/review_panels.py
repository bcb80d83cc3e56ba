"""The review's graph, its list of shots and its words."""

from collections.abc import Mapping, Sequence

import numpy as np
from textual.content import Content
from textual.widgets import Static

from jackhigh import Side, label
from jackhigh.messages import msg, pmsg
from jackhigh_play.analysis.habits import NONE, Habit
from jackhigh_play.analysis.review import Grade
from jackhigh_play.protocol.words import chance
from jackhigh_tui.app.drawing.views import OPTION
from jackhigh_tui.app.wording import MUTED, badge, lines, name_of, said, styled

EIGHTHS = " ▁▂▃▄▅▆▇█"
MARGIN = 6
BARS = "$chance-a on $chance-b"
LABEL = f"#000000 on #{OPTION:06x}"
"""As the shots are numbered on the ground."""
FAULTS = {
    "choice": pmsg("at fault", "choice of shot"),
    "reading": pmsg("at fault", "aim"),
    "execution": pmsg("at fault", "delivery"),
}


class ChanceGraph(Static):
    """The game from left to right. Each side fills as much of a column as its chance."""

    def __init__(self, names: Mapping[Side, str]) -> None:
        super().__init__()
        self._names = names
        self._chances: list[float] = []
        self._total, self._marked = 1, -1

    def show(self, grades: Sequence[Grade], total: int, chosen: Grade | None = None) -> None:
        self._chances, self._total = [grade.chance_a for grade in grades], total
        self._marked = grades.index(chosen) if chosen else -1
        self.refresh()

    def render(self) -> Content:
        width, height = self.size.width - MARGIN - 1, self.size.height - 1
        if width < 1 or height < 1:
            return Content()
        balls = np.arange(width) * self._total // width
        levels = [round(self._chances[b] * height * 8) for b in balls if b < len(self._chances)]
        marks = {0: "100%", height - 1: "0%"}
        rows = []
        for row in range(height):
            floor = (height - 1 - row) * 8
            bars = "".join(EIGHTHS[min(max(level - floor, 0), 8)] for level in levels)
            rows.append(Content.assemble((f"{marks.get(row, ''):>5} ", MUTED), (bars, BARS)))
        return lines(self._heading(width), *rows)

    def _heading(self, width: int) -> Content:
        """The title, on whichever side the mark of the chosen ball is not."""
        title = (
            styled(msg("Chance between equals:"), rest=MUTED)
            + " "
            + badge("a", name_of("a", self._names))
        )
        if self._marked < 0:
            return title.pad_left(MARGIN)
        column = MARGIN + (2 * self._marked + 1) * width // (2 * self._total)
        mark = Content.styled("▼", "b $text-accent")
        if column > MARGIN + len(title):
            return title.pad_left(MARGIN) + mark.pad_left(column - MARGIN - len(title))
        return mark.pad_left(column) + title.pad_left(
            max(MARGIN + width - column - len(title) - 1, 1)
        )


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


def numbered(number: int, *parts: Content) -> Content:
    """Some sentences about the shot that has this number on the ground."""
    return Content(" ").join((Content.styled(str(number), LABEL), *filter(None, parts)))


def caption(grade: Grade) -> str:
    return msg(
        "end {end}, delivery {number} · chance of winning {before} → {after}",
        end=grade.end,
        number=grade.number,
        before=chance(grade.best.win_chance),
        after=chance(grade.after),
    )


def account(grade: Grade, words: str, names: Mapping[Side, str]) -> Content:
    """What was played, and then `words` on what would be better."""
    played = msg("{who}: {shot}.", who=label(grade.side), shot=grade.played.text)
    better = styled(words, rest="b")
    return lines(
        numbered(1, styled(played, names)), numbered(2, better) if grade.mistake else better
    )


def lesson(worst: Mapping[Side, Habit | None], names: Mapping[Side, str]) -> Content:
    """Each side's costliest habit, and where to find it."""
    blocks = []
    for side, habit in worst.items():
        rows: list[Content | str] = [badge(side, name_of(side, names)).stylize("b")]
        if habit:
            where = msg("Deliveries {numbers}", numbers=", ".join(map(str, habit.deliveries)))
            rows += [habit.text, styled(where, rest=MUTED)]
        else:
            rows.append(styled(NONE, rest=MUTED))
        blocks.append(lines(*rows))
    return Content("\n\n").join(blocks)
