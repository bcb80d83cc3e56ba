"""A seat's view as the window lays it out: the score, the panel and the marks on the ground."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

import numpy as np

from jackhigh import Floats, Point, Side, label
from jackhigh.messages import joined, laid_out, msg
from jackhigh.scene import SIDE_COLOURS, Marker, Preview, Scene
from jackhigh_play.protocol.views import Board, CoachView, Heading, Path3, Play, SeatView
from jackhigh_play.protocol.words import chance, company_words, headline
from jackhigh_viewer3d.lettering import GOLD, WHITE

Said: TypeAlias = Callable[[str], str]
"""From a message to its reader's words."""

SIGHT = 0.08
"""A sight's radius, as a share of the scene's reach."""


class ScoreRow(NamedTuple):
    """One side on the scoreboard."""

    side: Side
    name: str
    score: int
    in_hand: int
    up: bool


@dataclass(frozen=True)
class Score:
    """The scoreboard."""

    stage: str
    rows: tuple[ScoreRow, ...]
    balls_each: int
    lines: tuple[str, ...]
    """How each side stands, as in sets, and who holds."""
    stakes: str
    """What hangs on this head, and whose power play is in force."""


class PanelRow(NamedTuple):
    """A line of the panel."""

    label: str
    value: str = ""
    lit: bool = False
    key: str = ""


@dataclass(frozen=True)
class Panel:
    """The shot in hand, the menu, the coach's hints, or who is up."""

    title: str
    rows: tuple[PanelRow, ...] = ()
    note: str = ""
    colour: str = GOLD


class Result(NamedTuple):
    """How a game ended."""

    headline: str
    score: str
    why: str
    colour: str


class Run(NamedTuple):
    """The last ball that met the ground which this one will."""

    ran: Path3
    expected: Path3
    colour: str


@dataclass(frozen=True)
class Aids:
    """What is drawn on the ground to aim by."""

    markers: tuple[Marker, ...] = ()
    scatter: Path3 = ()
    """The outline that holds half of the shots."""
    earlier: tuple[Run, ...] = ()


def score_of(heading: Heading, view: SeatView, said: Said) -> Score:
    """The end, whose turn it is, the balls left and what is at stake."""
    board, left = view.board, view.seconds_left
    clock = "" if left is None or board.time_up else "{}:{:02}".format(*divmod(left, 60))
    rows = tuple(
        ScoreRow(
            side,
            said(laid_out("{side:cap}", side=label(side))),
            board.score[side],
            board.in_hand[side],
            side == board.up,
        )
        for side in heading.sides
    )
    stage = laid_out("{stage:cap}", stage=joined(" · ", (board.stage, board.goal, clock)))
    standings = {
        side: laid_out("{side:cap}: {standing}", side=label(side), standing=standing)
        for side, standing in board.standing.items()
        if standing
    }
    doubled = [standings.pop(side, "") for side in board.doubled]
    stakes = laid_out("{stakes:cap}", stakes=joined(" · ", (*doubled, board.stakes)))
    over = view.stage == "finished"
    others = company_words(view.company, finished=over) if view.company else ()
    lines = tuple(map(said, (*standings.values(), board.lie, *others)))
    return Score(said(stage), rows, heading.balls_each, lines, said(stakes))


def result_of(heading: Heading, view: SeatView, said: Said) -> Result | None:
    """None until the game is over."""
    if view.stage != "finished":
        return None
    why, (words, _) = view.prompt.why, headline(heading, view)
    score = " – ".join(str(view.board.score[side]) for side in heading.sides)
    reason = laid_out("{why:cap}", why=why.text) if why else ""
    return Result(said(words), score, said(reason), _colour(view.prompt.side))


def news_of(last: Play | None, said: Said, *, detailed: bool) -> str:
    """What was said of the last action, a line at a time."""
    if last is None:
        return ""
    told = (last.figures if detailed else "", *(verdict.text for verdict in last.commentary[-2:]))
    return "\n".join(said(laid_out("{text:cap}", text=text)) for text in told if text)


def panel_of(view: SeatView, said: Said, *, detailed: bool) -> Panel | None:
    """The shot in a line, with any word of advice. Its figures are among the details."""
    prompt, shot, note = view.prompt, view.shot, view.note
    if view.coach:
        why = note.text if note and view.coach.hints else msg("Trying shots…")
        contested = any(hint.chance is not None for hint in view.coach.hints)
        title = msg("Coach: your chance of winning") if contested else msg("Coach")
        return Panel(said(title), _hints(view.coach, said), said(why))
    if shot:
        rows = tuple(PanelRow(said(name), said(value)) for name, value in shot.figures)
        advice = shot.objection or (joined(" ", (note.text, note.task)) if note else "")
        calling = prompt.lead if "leave_it" in view.commands else ""
        about = said(joined(". ", (calling, advice)))
        return Panel(said(shot.title), rows if detailed else (), about, _colour(prompt.side))
    if view.stage in ("finished", "between_ends") or not (doing := prompt.lead or prompt.text):
        return None
    return Panel(
        said(doing), (), said(view.theirs.title) if view.theirs else "", _colour(prompt.side)
    )


def _colour(side: Side | None) -> str:
    return SIDE_COLOURS[side] if side else GOLD


def _hints(coach: CoachView, said: Said) -> tuple[PanelRow, ...]:
    """Each with its chance of winning, or in a solo round its points."""
    return tuple(
        PanelRow(
            said(hint.text),
            said(
                laid_out("{n:+z.1f}", n=hint.points) if hint.chance is None else chance(hint.chance)
            ),
            place == coach.selected,
            str(place + 1),
        )
        for place, hint in enumerate(coach.hints)
    )


def ringed(scene: Scene, board: Board) -> Scene:
    """With a ring on the ground round each ball that counts."""
    rings = (
        Marker("ring", (*body.at[:2], body.at[2] - body.radius), 1.7 * body.radius, colour=GOLD)
        for body in scene.bodies
        if body.id in board.counting
    )
    return replace(scene, markers=(*scene.markers, *rings))


def unlabelled(preview: Preview) -> Preview:
    """Without the words at its markers."""
    return replace(preview, markers=tuple(replace(marker, text="") for marker in preview.markers))


def aids_of(view: SeatView) -> Aids:
    """The coach's targets, or else the player's marker with its oval and the last run."""

    def sight(at: Point, colour: str, text: str = "") -> Marker:
        return Marker("aim", (*at, 0.0), SIGHT * view.board.scene.scene.reach, text, colour)

    if coach := view.coach:
        hints = ((place, hint.at) for place, hint in enumerate(coach.hints) if hint.at)
        colours = {coach.selected: GOLD}
        return Aids(tuple(sight(at, colours.get(n, WHITE), str(n + 1)) for n, at in hints))
    if (shot := view.shot) is None:
        theirs = view.theirs.target if view.theirs else None
        return Aids((sight(theirs, _colour(view.prompt.side)),) if theirs else ())
    outline: Path3 = ()
    if oval := shot.scatter:
        turn = np.linspace(0, 2 * np.pi, 49)
        outline = _on_ground(oval.centre + np.stack([np.cos(turn), np.sin(turn)], 1) @ oval.axes)
    runs = tuple(
        Run(_on_ground(trace.ran), _on_ground(trace.expected), SIDE_COLOURS[trace.side])
        for trace in shot.earlier
    )
    return Aids((sight(shot.target, GOLD),) if shot.target else (), outline, runs)


def _on_ground(points: Floats) -> Path3:
    return tuple((x, y, 0.0) for x, y in points.tolist())
