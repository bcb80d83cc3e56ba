"""The words around the rink: the score, the card, the measure and the referee's commentary."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Digits, Static

from jackhigh import End, Side, Verdict
from jackhigh.messages import joined, msg
from jackhigh.scene import SIDE_COLOURS, Scene
from jackhigh_play.protocol.overlays import Tape
from jackhigh_play.protocol.views import Board, Heading
from jackhigh_tui.app.drawing.picture import GLYPHS, SPENT
from jackhigh_tui.app.drawing.relief import arrow
from jackhigh_tui.app.wording import (
    KEY,
    MUTED,
    NAME_WIDTH,
    badge,
    lines,
    name_of,
    ruling,
    said,
    short_name,
    styled,
)

CELL = 3
MOST_GLYPHS = 9
LAST_MINUTE = 60
WIND_AN_ARROW = 1.25
"""In m/s."""


class Scoreboard(Horizontal):
    """Two rows in a small terminal; big figures in a large one, and there the card."""

    detailed = False

    def __init__(self, heading: Heading) -> None:
        super().__init__()
        self.heading = heading
        self.occasion = Occasion(id="occasion")

    def compose(self) -> ComposeResult:
        yield self.occasion
        yield Static(id="sides")
        for side in self.heading.sides:
            yield Static(id=f"name-{side}", classes="name")
            digits = Digits(id=f"score-{side}")
            digits.styles.color = SIDE_COLOURS[side]
            yield digits
        yield Scorecard(self.heading.sides, id="card")

    def on_mount(self) -> None:
        for name in self.query("#name-b"):
            self.move_child(name, after=self.query_one("#score-b"))

    def show(self, board: Board) -> None:
        heading = self.heading
        self.occasion.show(board, heading, detailed=self.detailed)
        names = {side: short_name(name_of(side, heading.names)) for side in heading.sides}
        width, rows = max(map(len, names.values())), []
        for side in heading.sides:
            turn = Content.styled("▶ " if side == board.up else "  ", "$text-accent")
            name = Content.styled(names[side], "b")
            hand = self._hand(side, board.in_hand[side])
            ink = KEY if side in board.doubled else MUTED
            standing = Content.styled(said(board.standing.get(side, "")), ink)
            score = (f"{board.score[side]:>3} ", f"b {SIDE_COLOURS[side]}")
            padded = name.pad_right(width - len(name))
            rows.append(Content.assemble(standing, " ", turn, padded, score, hand))
            top = turn + name if side == board.up else name
            self.query_one(f"#name-{side}", Static).update(lines(top, hand, standing))
            self.query_one(f"#score-{side}", Digits).update(str(board.score[side]))
        self.query_one("#sides", Static).update(lines(*rows))
        self.query_one(Scorecard).show(board.card)

    def _hand(self, side: Side, left: int) -> Content:
        if self.heading.balls_each > MOST_GLYPHS:
            return badge(side, f"×{left:<2}")
        spent = SPENT[side] * (self.heading.balls_each - left)
        return Content.assemble((GLYPHS[side] * left, SIDE_COLOURS[side]), (spent, MUTED))


class Occasion(Widget):
    """The stage of the game, the clock, the lie and the stakes, in the room that there is."""

    _title = _stage = _flag = _lie = _stakes = Content()
    _left: int | None = None
    _called = _detailed = False

    def show(self, board: Board, heading: Heading, *, detailed: bool) -> None:
        about = f" · {said(board.title)}" * detailed, MUTED
        self._title = Content.assemble((said(heading.sport), "b"), about)
        stage = joined(" · ", (board.stage, board.direction if detailed else board.goal))
        self._stage = Content(said(stage))
        self._flag = Content.styled(flag(board.scene.scene), "$text-warning")
        self._lie = Content(said(board.lie, heading.names))
        self._stakes = Content.styled(said(board.stakes, heading.names), KEY)
        self._called, self._detailed = board.time_up, detailed
        self.refresh()

    def show_clock(self, left: int | None) -> None:
        """The whole seconds that are left in a timed game."""
        if left != self._left:
            self._left = left
            self.refresh()

    def render(self) -> Content:
        stage, head = self._stage, Content(" · ").join(filter(None, (self._lie, self._stakes)))
        if self._stakes and self._lie and head.cell_length > self.size.width:
            stage, head = self._stakes, self._lie  # They matter more than the end's number.
        if self._left is not None and not self._called:
            style = "b $text-warning" if self._left <= LAST_MINUTE else "b"
            clock = Content.styled("{}:{:02}".format(*divmod(self._left, 60)), style)
            stage = clock + " · " + stage
        rows = [self._title, stage + self._flag, head]
        if self.size.height < len(rows):
            rows = rows[:2] if self._detailed else rows[1:]
        return lines(*rows)


def flag(scene: Scene) -> str:
    """Its arrows fly with the wind, and there are more in a strong one."""
    if scene.wind is None:
        return ""
    return "  ⚑" + arrow(*scene.wind) * math.ceil(round(math.hypot(*scene.wind) / WIND_AN_ARROW, 3))


class Scorecard(Static):
    """The last ends of the present part of the game, as many as fit."""

    def __init__(self, sides: Sequence[Side], id: str) -> None:
        super().__init__(id=id)
        self._sides, self._part, self._ends = sides, "", list[End]()

    def show(self, card: Sequence[End]) -> None:
        self._part, self._ends = parts(card)[-1] if card else ("", [])
        self.refresh()

    def render(self) -> Content:
        room = self.size.width - max(len(self._part), 2 * CELL)
        first = max(len(self._ends) - max(room // _cell(self._ends), 1), 0)
        marks = {side: badge(side) for side in self._sides}
        return card_rows(self._ends[first:], first, marks, self._part) if self._ends else Content()


def parts(card: Sequence[End]) -> list[tuple[str, list[End]]]:
    return [(said(part), list(ends)) for part, ends in groupby(card, lambda end: end.part)]


def _cell(ends: Sequence[End]) -> int:
    """The width of an end, with room for the star of a power play if there has been one."""
    return CELL + any(end.doubled for end in ends)


def card_rows(
    ends: Sequence[End], first: int, headings: Mapping[Side, Content], part: str = ""
) -> Content:
    """A row of ends' numbers, and what each side scored in them."""
    width = max(len(part), *(heading.cell_length for heading in headings.values()))
    marked = _cell(ends) - CELL
    numbers = "".join(f"{first + n + 1:>{CELL}}" + " " * marked for n in range(len(ends)))
    rows = [Content.assemble((part.ljust(width), "b"), (numbers, MUTED))]
    for side, heading in headings.items():
        cells = []
        for end in ends:
            points = end.score[side] or ("×" if end.result == "dead" else "·")
            style = "b" if end.side == side else "" if end.score[side] else MUTED
            star = ("*" if side in end.doubled else " ") * marked
            cells += [(f"{points:>{CELL}}", style), (star, KEY)]
        rows.append(Content.assemble(heading.pad_right(width - heading.cell_length), *cells))
    return lines(*rows)


def whole_card(card: Sequence[End], names: Mapping[Side, str], width: int) -> Content:
    """Every end under its part's heading, in blocks that fit a width."""
    headings = {side: badge(side, short_name(name_of(side, names))) for side in names}
    margin = max([NAME_WIDTH + 2, *(len(part) for part, _ in parts(card))])
    fit = max((width - margin) // _cell(card), 1)
    blocks = [
        card_rows(ends[first : first + fit], first, headings, part.ljust(margin))
        for part, ends in parts(card)
        for first in range(0, len(ends), fit)
    ]
    return Content("\n\n").join(blocks) or styled(msg("No end has been finished yet."), rest=MUTED)


def brief_card(card: Sequence[End], names: Mapping[Side, str], width: int) -> Content:
    """The whole card if it has one part, or else each part's totals."""
    return totals(card, list(names)) if len(parts(card)) > 1 else whole_card(card, names, width)


def totals(card: Sequence[End], sides: Sequence[Side]) -> Content:
    """A line for each part of the card, with what each side scored in it."""
    rows = []
    for part, ends in parts(card):
        scores = ((side, sum(end.score[side] for end in ends)) for side in sides)
        rows.append(Content.assemble(*(badge(side, f"{n:<3}") for side, n in scores), part))
    return lines(*rows)


class Measure(Static):
    """Each ball's distance from the jack, nearest first; with no jack, the card's totals."""

    _shown: tuple[Board, Sequence[Side]] | None = None

    def on_resize(self) -> None:
        if self._shown:
            self.show(*self._shown)

    def show(self, board: Board, sides: Sequence[Side]) -> None:
        self._shown = board, sides
        if board.gaps is None and board.card and board.card[-1].part:
            self.border_title = said(msg("so far"))
            self.update(totals(board.card, sides))
            return
        self.border_title = said(msg("measure"))
        rows = [
            Content.assemble(
                badge(gap.side),
                f"{said(gap.distance):>8} ",
                ("★" if gap.counts else " ", "$text-accent"),
                " ",
                (said(gap.remark), MUTED),
            )
            for gap in board.gaps or ()
        ]
        self.update(lines(*rows) if rows else styled(msg("Nothing to measure yet"), rest=MUTED))

    def take_tapes(self, tapes: Sequence[Tape]) -> None:
        """Show only what has been measured so far."""
        self._shown = None
        rows = (Content.assemble(badge(tape.side), f"{said(tape.text):>8}") for tape in tapes)
        self.update(lines(*rows, styled(msg("Measuring…"), rest=MUTED)))


class Commentary(Static):
    """What came of the last ball, over a line that says who is to do what."""

    detailed = False

    def __init__(self, names: Mapping[Side, str]) -> None:
        super().__init__()
        self.names = names
        self.verdicts: deque[Verdict] = deque(maxlen=12)
        self._fresh, self._figures, self._remark = 0, "", ""
        self._prompt = Content()
        self._why: Verdict | None = None

    def add(self, verdicts: Iterable[Verdict], figures: str = "", remark: str = "") -> None:
        news = list(verdicts)
        self.verdicts.extend(news)
        self._fresh, self._figures, self._remark = len(news), figures, remark
        self.refresh()

    def clear(self) -> None:
        self.verdicts.clear()
        self.add(())

    def line(self, verdict: Verdict) -> Content:
        """It cites its rule among the details, or if it is out of the ordinary."""
        cited = self.detailed or verdict.moment
        return ruling(verdict, self.names) if cited else styled(verdict.text, self.names)

    def prompt(self, text: Content, why: Verdict | None = None) -> None:
        """If the text ends with one of the verdicts, as its `why`, that is not said twice."""
        self._prompt, self._why = text, why
        self.refresh()

    def render(self) -> Content:
        width, height = max(self.size.width, 1), self.size.height
        news = list(self.verdicts)[max(len(self.verdicts) - self._fresh, 0) :]
        repeated = self._why.text if self._why else None
        shown = [self.line(verdict) for verdict in news if verdict.text != repeated]
        remark = [styled(self._remark, self.names)] if self._remark else []
        if self.detailed and self._figures and len(shown + remark) < height - 1:
            shown.insert(0, styled(self._figures, self.names, rest=MUTED))
        # What does not fit goes whole: first the opponent's remark, and then the earliest news.
        choices = shown + remark, *(shown[first:] for first in range(len(shown)))
        layouts = (rows for texts in choices for rows in _layouts(texts, width))
        fresh = next((rows for rows in layouts if len(rows) < height), shown[-1:] or remark)
        prompt = _wrapped(self._prompt, width)
        if len(fresh) + len(prompt) > height:
            prompt = [self._prompt]
        rows = [*[Content()] * height, *fresh, *prompt]
        return lines(*(_cut(row, width) for row in rows[-height:]))


def _layouts(texts: Sequence[Content], width: int) -> Iterator[list[Content]]:
    """Each on its own lines, and then run together."""
    yield [row for text in texts for row in _wrapped(text, width)]
    yield Content.styled(" · ", MUTED).join(texts).wrap(width)


def _citation(text: Content) -> int:
    """Where the rule that a text cites begins, or -1."""
    return text.plain.rfind(" (") if text.plain.endswith(")") else -1


def _cut(text: Content, width: int) -> Content:
    """One line, which loses some words sooner than the rule that it cites."""
    cited = _citation(text)
    if cited > 0 and text.cell_length > width > 2 * (rule := text[cited:]).cell_length:
        return text[:cited].truncate(width - rule.cell_length, ellipsis=True) + rule
    return text


def _wrapped(text: Content, width: int) -> list[Content]:
    """Broken before the rule that it cites, if that is all that does not fit."""
    cited = _citation(text)
    if text.cell_length > width >= cited > 0:
        return [text[:cited], text[cited + 1 :]]
    return text.wrap(width)
