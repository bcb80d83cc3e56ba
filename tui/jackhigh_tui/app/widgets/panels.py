"""The words around the rink: the score, the card, the measure and the referee's commentary."""

import math
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Digits, Static

from jackhigh import End, Game, Side, State, Status, Verdict, distance
from jackhigh.errors import plain
from jackhigh.scene import SIDE_COLOURS, Tape
from jackhigh_tui.app.drawing.picture import GLYPHS, SPENT
from jackhigh_tui.app.wording import MUTED, NAME_WIDTH, badge, lines, ruling, short_name

CELL = 3
MOST_GLYPHS = 9
LAST_MINUTE = 60


class Scoreboard(Horizontal):
    """Two rows in a small terminal; big figures and the card in a large one."""

    def __init__(self, game: Game, names: Mapping[Side, str]) -> None:
        super().__init__()
        self.game, self.names = game, names
        self._title = self._stage = Content()
        self._left: int | None = None
        """The whole seconds that are left in a timed game."""
        self._called = False

    def compose(self) -> ComposeResult:
        yield Static(id="occasion")
        yield Static(id="sides")
        for side in self.game.sides:
            yield Static(id=f"name-{side}", classes="name")
            digits = Digits(id=f"score-{side}")
            digits.styles.color = SIDE_COLOURS[side]
            yield digits
        yield Scorecard(self.game.sides, id="card")

    def on_mount(self) -> None:
        for name in self.query("#name-b"):
            self.move_child(name, after=self.query_one("#score-b"))

    def show(self, state: State, status: Status, up: Side | None) -> None:
        self._title = Content.assemble((self.game.sport.title, "b"), (f" · {status.title}", MUTED))
        way = f" · played {state.direction}" if self.game.living_ground else ""
        self._stage = Content.assemble(status.stage, (way, MUTED))
        self._called = bool(state.time_called) or state.over
        self._show_occasion()
        width = min(max(len(self.names[side]) for side in self.game.sides), NAME_WIDTH)
        rows = []
        for side in self.game.sides:
            turn = Content.styled("▶ " if side == up else "  ", "$text-accent")
            name = Content.styled(short_name(self.names[side]), "b")
            hand = self._hand(side, state.in_hand[side])
            standing = Content.styled(status.standing.get(side, ""), MUTED)
            score = (f"{state.score[side]:>3} ", f"b {SIDE_COLOURS[side]}")
            padded = name.pad_right(width - len(name))
            rows.append(Content.assemble(standing, " ", turn, padded, score, hand))
            heading = turn + name if side == up else name
            self.query_one(f"#name-{side}", Static).update(lines(heading, hand, standing))
            self.query_one(f"#score-{side}", Digits).update(str(state.score[side]))
        self.query_one("#sides", Static).update(lines(*rows))
        self.query_one(Scorecard).show(state.card)

    def show_clock(self, played: float) -> None:
        """In a timed game, show what is left after so many seconds."""
        if limit := self.game.timed_play:
            was, self._left = self._left, max(math.ceil(limit.seconds - played), 0)
            if self._left != was:
                self._show_occasion()

    def on_resize(self) -> None:
        self._show_occasion()

    def _show_occasion(self) -> None:
        rows = [self._stage]
        if self._left is not None and not self._called:
            style = "b $text-warning" if self._left <= LAST_MINUTE else "b"
            clock = Content.styled("{}:{:02}".format(*divmod(self._left, 60)), style)
            roomy = self.size.height > 2
            rows = [self._stage, clock] if roomy else [clock + " · " + self._stage]
        self.query_one("#occasion", Static).update(lines(self._title, *rows))

    def _hand(self, side: Side, left: int) -> Content:
        if self.game.balls_each > MOST_GLYPHS:
            return badge(side, f"×{left:<2}")
        spent = SPENT[side] * (self.game.balls_each - left)
        return Content.assemble((GLYPHS[side] * left, SIDE_COLOURS[side]), (spent, MUTED))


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
        first = max(len(self._ends) - max(room // CELL, 1), 0)
        marks = {side: badge(side) for side in self._sides}
        return card_rows(self._ends[first:], first, marks, self._part) if self._ends else Content()


def parts(card: Sequence[End]) -> list[tuple[str, list[End]]]:
    return [(plain(part), list(ends)) for part, ends in groupby(card, lambda end: end.part)]


def card_rows(
    ends: Sequence[End], first: int, headings: Mapping[Side, Content], part: str = ""
) -> Content:
    """A row of ends' numbers, and what each side scored in them."""
    width = max(len(part), *(heading.cell_length for heading in headings.values()))
    numbers = "".join(f"{first + n + 1:>{CELL}}" for n in range(len(ends)))
    rows = [Content.assemble((part.ljust(width), "b"), (numbers, MUTED))]
    for side, heading in headings.items():
        cells = [
            (f"{end.points:>{CELL}}", "b")
            if end.side == side
            else (f"{'×' if end.result == 'dead' else '·':>{CELL}}", MUTED)
            for end in ends
        ]
        rows.append(Content.assemble(heading.pad_right(width - heading.cell_length), *cells))
    return lines(*rows)


def whole_card(card: Sequence[End], names: Mapping[Side, str], width: int) -> Content:
    """Every end under its part's heading, in blocks that fit a width."""
    headings = {side: badge(side, short_name(name)) for side, name in names.items()}
    margin = max([NAME_WIDTH + 2, *(len(end.part) for end in card)])
    fit = max((width - margin) // CELL, 1)
    blocks = [
        card_rows(ends[first : first + fit], first, headings, part.ljust(margin))
        for part, ends in parts(card)
        for first in range(0, len(ends), fit)
    ]
    return Content("\n\n").join(blocks) or Content.styled("No end has been finished yet.", MUTED)


def brief_card(card: Sequence[End], names: Mapping[Side, str], width: int) -> Content:
    """The whole card if it has one part, or else each part's totals."""
    return totals(card, list(names)) if len(parts(card)) > 1 else whole_card(card, names, width)


def totals(card: Sequence[End], sides: Sequence[Side]) -> Content:
    """A line for each part of the card, with what each side scored in it."""
    rows = []
    for part, ends in parts(card):
        scores = ((side, sum(end.points for end in ends if end.side == side)) for side in sides)
        rows.append(Content.assemble(*(badge(side, f"{n:<3}") for side, n in scores), part))
    return lines(*rows)


class Measure(Static):
    """Each ball's distance from the jack, nearest first; with no jack, the card's totals."""

    def show(self, game: Game, state: State, status: Status) -> None:
        if state.jack is None and state.card and state.card[-1].part:
            self.border_title = "so far"
            self.update(totals(state.card, game.sides))
            return
        self.border_title = "measure"
        count, rows = game.count(state), []
        for place, (ball, gap) in enumerate(count.gaps):
            counts = ("★" if place < count.points else " ", "$text-accent")
            remark = (status.remarks.get(ball.id, ""), MUTED)
            rows.append(
                Content.assemble(badge(ball.side), f"{distance(gap):>8} ", counts, " ", remark)
            )
        self.update(lines(*rows) if rows else Content.styled("Nothing to measure yet", MUTED))

    def take_tapes(self, tapes: Sequence[Tape]) -> None:
        """Show only what has been measured so far."""
        rows = (Content.assemble(badge(tape.side), f"{tape.text:>8}") for tape in tapes)
        self.update(lines(*rows, Content.styled("Measuring…", MUTED)))


class Commentary(Static):
    """The latest verdicts, newest last, over a line that says whose turn it is and why."""

    def __init__(self, names: Mapping[Side, str]) -> None:
        super().__init__()
        self.names = names
        self.verdicts: deque[Verdict] = deque(maxlen=12)
        self._fresh = 0
        self._prompt = Content()

    def add(self, verdicts: Iterable[Verdict]) -> None:
        news = list(verdicts)
        self.verdicts.extend(news)
        self._fresh = len(news)
        self.refresh()

    def prompt(self, text: Content) -> None:
        self._prompt = text
        self.refresh()

    def render(self) -> Content:
        """Room goes first to the last action's verdicts, then the prompt, then older verdicts."""
        width, height = max(self.size.width, 1), self.size.height
        said = [ruling(verdict, self.names) for verdict in self.verdicts]
        old = len(said) - min(self._fresh, len(said))
        if said and self._prompt.plain.endswith(said[-1].plain):
            said.pop()
        fresh = [row for text in said[old:] for row in _wrapped(text, width)]
        if len(fresh) >= height:
            fresh = said[old:]
        prompt = _wrapped(self._prompt, width)
        if len(fresh) + len(prompt) > height:
            prompt = [self._prompt]
        blank = [Content()] * height
        rows = [*blank, *(text.stylize(MUTED) for text in said[:old]), *fresh, *prompt]
        return lines(*(_cut(row, width) for row in rows[-height:]))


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
