"""A lesson as one page of HTML: every question, and then every answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2

from jackhigh import Side, distance, label
from jackhigh.errors import plain
from jackhigh.messages import joined, laid_out, msg, pmsg, render
from jackhigh.notebook.picture import picture, svg_text
from jackhigh.notebook.shapes import BALL_INKS
from jackhigh.positions.progress import minutes_left
from jackhigh_play.lessons.answers import Answer
from jackhigh_play.lessons.problem import Problem, skills_in_words
from jackhigh_play.lessons.shot_pictures import shot_pictures
from jackhigh_play.protocol.words import chance

TEMPLATE = Path(__file__).with_name("handout.html")


@dataclass(frozen=True)
class Sheet:
    """All that the page says of one head."""

    problem: Problem
    heading: str
    answers: Sequence[Answer]
    conditions: str
    count: str
    gaps: Mapping[str, str]
    question: str
    question_svg: str
    answer_svgs: Sequence[str]


def sheet(number: int, problem: Problem, answers: Sequence[Answer]) -> Sheet:
    """With no ball left to play, the question is the count."""
    game, state, words = problem.game, problem.state, problem.game.sport.words
    scene, count, remarks = game.scene(state), game.count(state), game.status(state).remarks
    motions = [answer.motion for answer in answers]
    gaps = {
        ball.id: joined(", ", (distance(gap), remarks.get(ball.id, ""))) for ball, gap in count.gaps
    }
    titled = laid_out("{number}. {title}", number=number, title=problem.title)
    return Sheet(
        problem,
        titled if problem.title else msg("Head {number}", number=number),
        answers,
        _conditions(problem),
        joined(" ", (verdict.text for verdict in count.verdicts)),
        gaps,
        _question(problem.to_play),
        svg_text(picture(scene, words)),
        [svg_text(svg) for svg in shot_pictures(scene, words, motions)],
    )


def page(sheets: Sequence[Sheet], own: float, theirs: float) -> str:
    """The levels are those that the answers were worked out for."""
    sports = dict.fromkeys(each.problem.game.sport.title for each in sheets)
    skills = skills_in_words(own, theirs)
    words = {
        "language": pmsg("this language's code", "en"),
        "sports": joined(" · ", sports),
        "questions": msg("Questions"),
        "answers": msg("Answers"),
        "how_to_use": msg("Decide first. The answers are at the back."),
        "how_to_read": msg(
            "The best shot comes first, under your chance of going on to win the game {skills}. "
            "Each diagram shows a perfect delivery, and dotted outlines where the balls finish.",
            skills=skills,
        ),
        "authors": msg("The author's shot"),
        "coachs": msg("The computer's shot"),
        "score": msg("Score"),
        "in_hand": msg("In hand"),
        "gaps": msg("Nearest first:"),
    }
    templates = jinja2.Environment(
        autoescape=True, finalize=_shown, undefined=jinja2.StrictUndefined, trim_blocks=True
    )
    template = templates.from_string(TEMPLATE.read_text("utf-8"))
    return template.render(sheets=sheets, words=words, inks=BALL_INKS, label=label, chance=chance)


def diagram(problem: Problem) -> str:
    """The question alone, as an SVG file."""
    game, state = problem.game, problem.state
    key = {
        side: msg(
            "{side}: score {score}, {balls} in hand",
            side=label(side),
            score=state.score[side],
            balls=state.in_hand[side],
        )
        for side in game.sides
    }
    heading = problem.title, _conditions(problem), _question(problem.to_play)
    return svg_text(picture(game.scene(state), game.sport.words, heading=heading, key=key)) + "\n"


def _conditions(problem: Problem) -> str:
    game, state = problem.game, problem.state
    status = game.status(state)
    # A file that gives no end is in the first, whatever its score.
    stage = status.stage if state.end > 1 or game.goal(state).ends else ""
    clock = ""
    if game.timed_play and not state.time_called:
        clock = msg("{minutes:g} min left", minutes=round(minutes_left(game, state), 1))
    standing = (
        laid_out("{side}: {more}", side=label(side), more=more)
        for side, more in status.standing.items()
    )
    title = laid_out("{title:cap}", title=status.title)
    return joined(" · ", (title, stage, clock, *standing, game.scene(state).weather))


def _question(side: Side | None) -> str:
    if side is None:
        return msg("Who scores, and how many?")
    return msg("You play for {side}. What is your shot?", side=label(side))


def _shown(value: object) -> object:
    """Text is put in the reader's language. Only a diagram is markup."""
    if isinstance(value, str) and not hasattr(value, "__html__"):
        return plain(render(value))
    return value
