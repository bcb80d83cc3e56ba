"""`lesson`: positions as a handout to print, or one as a diagram."""

from pathlib import Path
from typing import Annotated

import typer

from jackhigh import JackhighError, Registry
from jackhigh.errors import blame, fold, quoted, within
from jackhigh.messages import joined, laid_out, msg
from jackhigh.opponent import COACH_BUDGET
from jackhigh_play.lessons.answers import Answer, answers
from jackhigh_tui.commands.options import Plugins, Seed, Sets, load, pairs
from jackhigh_tui.commands.output import say, write_file
from jackhigh_tui.commands.problems import OwnSkill, TheirSkill, open_problem, skills


def lesson(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Positions, or a sport for its own lesson."),
    ],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="OUT", help="An .html, or an .svg for one diagram."),
    ],
    skill: OwnSkill = "club",
    their_skill: TheirSkill = None,
    seed: Seed = 0,
    sets: Sets = None,
    plugins: Plugins = None,
) -> None:
    """Write a handout to print: each head as a question, and then the answers.

    \b
    jackhigh lesson SPORT -o lesson.html
    jackhigh lesson head.toml other.toml -o lesson.html --skill county
    jackhigh lesson head.toml -o head.svg
    """
    from jackhigh_play.lessons import handout

    if (kind := output.suffix.lower()) not in (".html", ".htm", ".svg"):
        raise JackhighError(
            msg(
                "-o needs a name that ends in .html or .svg, not {given}", given=quoted(output.name)
            )
        )
    registry, levels = load(plugins), skills(skill, their_skill)
    paths = [path for file in files for path in _paths(file, registry)]
    if kind == ".svg" and len(paths) > 1:
        raise JackhighError(msg("an .svg holds one head; write an .html for {n}", n=len(paths)))
    problems = [open_problem(path, registry, pairs(sets)) for path in paths]
    if kind == ".svg":
        with blame(f"sport '{problems[0].game.sport.name}'"):
            write_file(output, handout.diagram(problems[0]).encode())
        return
    sheets, coach = [], registry.coach()
    for number, (path, problem) in enumerate(zip(paths, problems, strict=True), 1):
        named = joined(": ", (problem.title, str(path)))
        say(laid_out("{number}. {named}", number=number, named=named), wrap=False)
        with within(path), blame(f"advising on sport '{problem.game.sport.name}'"):
            found: list[Answer] = []
            if problem.to_play:
                found = answers(coach, problem, problem.turn(*levels, seed, COACH_BUDGET))
            sheets.append(handout.sheet(number, problem, found))
    write_file(output, handout.page(sheets, *levels).encode())


def _paths(file: Path, registry: Registry) -> list[Path]:
    """The file, or else the lesson of the sport of that name."""
    sport = next((s for s in registry.sports.values() if fold(s.name) == fold(str(file))), None)
    if sport is None or file.is_file():
        return [file]
    if paths := sorted(sport.lesson_folder.glob("*.toml") if sport.lesson_folder else ()):
        return paths
    raise JackhighError(msg("{sport} has no lesson of its own; name some files", sport=sport.title))
