"""The commands that take a record: `replay` and `review`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from jackhigh import Action, JackhighError, Record, Side, position
from jackhigh.errors import within
from jackhigh.folders import games_folder, readable
from jackhigh.messages import filled, joined, msg, nmsg, pmsg, render
from jackhigh.positions import full_fields, position_fields, position_text
from jackhigh_play.analysis import figures, habits, survey
from jackhigh_play.analysis import review as grading
from jackhigh_play.career import mistakes as own_mistakes
from jackhigh_play.career import weakness
from jackhigh_play.saving import library
from jackhigh_play.setup import matches
from jackhigh_play.showing.boards import resignation
from jackhigh_play.showing.narration import score_words, shown_names, side_names
from jackhigh_tui.commands.options import Json, Plugins, load, open_record
from jackhigh_tui.commands.output import (
    cited,
    console,
    place,
    print_json,
    print_list,
    print_table,
    progress,
    say,
    warn,
)
from jackhigh_tui.commands.survey import print_survey, survey_fields
from jackhigh_tui.plots import chance_graph

TURNING_POINTS = 8


def replay(
    path: Annotated[
        Path | None, typer.Argument(metavar="RECORD", help="Left out, it lists your games.")
    ] = None,
    end: Annotated[int, typer.Option(metavar="N", min=1, help="Jump to this end.")] = 1,
    step: Annotated[bool, typer.Option("--step", help="Wait for Enter at each delivery.")] = False,
    position: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Print the position before delivery N, as TOML."),
    ] = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """Go through a saved game. It needs none of the plugins that played it.

    \b
    jackhigh replay
    jackhigh replay game.jsonl --end 7 --step
    jackhigh replay game.jsonl --position 42 > head.toml
    """
    if step and (as_json or position):
        raise JackhighError(msg("--step goes with neither --json nor --position"))
    if path is None:
        if end > 1 or step or position:
            raise JackhighError(msg("name a record; 'jackhigh replay' lists them"))
        _print_library(as_json)
        return
    record = open_record(path)
    if position:
        with within(path):
            _print_position(record, position, plugins, as_json)
        return
    numbers = {index: number for number, index in enumerate(grading.deliveries(record), 1)}
    ends = [len(record.before(index).card) + 1 for index in range(len(record.actions))]
    if end > (last := max(ends, default=1)):
        raise JackhighError(msg("--end: this game stops in end {end}", end=last))
    shown = [index for index, number in enumerate(ends) if number >= end]
    if as_json:
        thrown = [_fields(record.actions[i], numbers[i], ends[i]) for i in shown if i in numbers]
        print_json(_result(record) | {"deliveries": thrown})
        return
    names = side_names(record.header.players)
    for index in shown:
        if index == shown[0] or ends[index] != ends[index - 1]:
            score = score_words(names, record.before(index).score, ", ")
            say(msg("End {end} · {score}", end=ends[index], score=score), "bold")
        _print_action(record.actions[index], numbers.get(index), names)
        if step and index in numbers:
            typer.prompt("", default="", show_default=False, prompt_suffix="", err=True)
    say(_closing(record, names), "bold")


def review(
    path: Annotated[Path, typer.Argument(metavar="RECORD", help="A saved game.")],
    everything: Annotated[bool, typer.Option("--all", help="List every delivery.")] = False,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """Grade a saved game: its turning points, its mistakes and each side's costliest habit.

    A finished game shows its true ground, and adds your worst choices to your puzzles.

    \b
    jackhigh review game.jsonl
    jackhigh review game.jsonl --all --json
    """
    record, registry = open_record(path), load(plugins)
    with within(path):
        match = record.resume(registry)
        record = record.named(match.game)
        game, living = match.game, match.game.living_ground is not None
        truth = survey.revealed(record, game, match.start)
    ground = survey.Survey.of(truth) if truth else None
    with progress() as bar, within(path):
        found = grading.grades(record, match, registry.coach())
        graded = list(
            bar.track(found, len(grading.gradable(record)), description=render(msg("reviewing")))
        )
    kept = figures.figures(record, game)
    turning = grading.turning_points(graded)
    mistakes = sorted(grading.mistakes(graded), key=lambda grade: grade.choice)
    worst = habits.costliest(record, match, graded)
    own, queued = weakness.own_grades(record, graded), 0
    try:
        queued = own_mistakes.collect(record, match, own)
    except JackhighError as error:
        warn(error.message)
    if as_json:
        report: dict[str, object] = {
            "deliveries": [_grade_fields(grade) for grade in graded],
            "turning_points": [grade.number for grade in turning[:TURNING_POINTS]],
            "mistakes": [grade.number for grade in mistakes],
            "figures": kept,
            "habits": [_habit_fields(habit) for habit in worst.values() if habit],
        }
        if living:
            report["ground"] = survey_fields(ground) if ground else None
        print_json(_result(record) | report)
        return
    names = side_names(record.header.players)
    say(_closing(record, names), "bold")
    if len(game.sides) == 1:
        say(grading.SOLO)
        print_table(figures.COLUMNS, figures.rows(game, kept, names), msg("Figures"))
        say(figures.LEGEND, "dim")
        return
    if not graded:
        say(msg("No {ball} has been played yet.", ball=game.sport.words.ball))
        return
    out = console()
    out.print(
        "",
        chance_graph([g.chance_a for g in graded], shown_names(names)["a"], min(out.width, 100), 8),
        "",
        sep="\n",
    )
    listed = turning if everything else turning[:TURNING_POINTS]
    rows = (grading.row(grade, names, living=living) for grade in listed)
    print_table(grading.columns(living=living), rows, msg("Turning points"))
    say(grading.legend(living=living), "dim")
    say()
    if mistakes:
        rows = (grading.row(grade, names, living=living) for grade in mistakes)
        print_table(grading.columns(living=living), rows, msg("Mistakes, the costliest first"))
    else:
        say(msg("No choice was a mistake."))
    say()
    if living:
        print_table(
            (grading.SIDE, *grading.PARTS.values()),
            figures.means(graded, names),
            figures.MEANS_TITLE,
        )
        say()
    print_table(figures.COLUMNS, figures.rows(game, kept, names), msg("Figures"))
    say(figures.LEGEND, "dim")
    if ground:
        say()
        print_survey(ground)
    elif living:
        say(survey.HIDDEN, "dim")
    say()
    if remedy := weakness.after_review(game.sport, own, grading.own_hand(record, match)):
        say(remedy.words)
        say()
    say(habits.HEADING, "bold")
    for side, habit in worst.items():
        say(joined(" · ", (shown_names(names)[side], habit.text if habit else habits.NONE)))
    if queued:
        say()
        say(filled(own_mistakes.ADDED, count=queued))


def _print_library(as_json: bool) -> None:
    readable(games_folder())
    games = list(library.saved_games())
    keys = "sport", "format", "opponent", "release"
    tallies = [
        dict(zip(keys, k, strict=True)) | asdict(t) for k, t in library.results(games).items()
    ]
    if as_json:
        # A game's identity has its seed, which gives an unfinished game's ground away.
        unlisted = "scores", "identity"
        listed = [
            {k: v for k, v in vars(g).items() if k not in unlisted} | {"path": str(g.path)}
            for g in games
        ]
        print_json({"games": listed, "results": tallies})
        return
    if games:
        rows = (
            (
                g.path.name,
                g.format,
                g.fault or g.score,
                "" if g.over or g.fault else msg("unfinished"),
            )
            for g in games
        )
        print_list((msg("record"), msg("format"), pmsg("column", "score"), ""), rows)
        say()
    if tallies:
        print_table(
            library.RESULT_COLUMNS, (list(tally.values()) for tally in tallies), msg("Your results")
        )
        say()
    say(msg("Games are saved in {folder}.", folder=str(games_folder())), "dim")


def _result(record: Record) -> dict[str, object]:
    state = record.state
    return {
        "sport": record.header.sport,
        "score": state.score,
        "winner": state.winner,
        "over": state.over,
    } | ({"resigned": record.header.resigned} if record.header.resigned else {})


def _closing(record: Record, names: dict[Side, str]) -> str:
    state = record.state
    score = score_words(names, state.score, ", ")
    if not state.over:
        return msg("{score}. Not finished.", score=score)
    if state.winner is None:
        return msg("{score}. No winner.", score=score)
    won = msg("{score}. Winner: {name}.", score=score, name=shown_names(names)[state.winner])
    if side := record.header.resigned:
        return f"{render(won)} {render(resignation(side).text, names)}."
    return won


def _print_action(action: Action, number: int | None, names: dict[Side, str]) -> None:
    """The shot and its controls are named as `throw` takes them."""
    choice, shot = action.choice, action.choice.shot
    if choice.at:
        shot = msg("{shot} at {place}", shot=shot, place=place(choice.at))
    ways = (value for value in choice.controls.values() if isinstance(value, str))
    played = joined(": ", (shown_names(names)[action.side], joined(", ", (shot, *ways))))
    say(f"{number or '':>4}  {render(played)}")
    for verdict in action.outcome.verdicts:
        say(cited(verdict, names), "dim", indent=8)


def _fields(action: Action, number: int, end: int) -> dict[str, object]:
    return {
        "number": number,
        "end": end,
        "side": action.side,
        "shot": action.choice.shot,
        "at": action.choice.at,
        "delivery": action.delivery and action.delivery.values,
        "verdicts": action.outcome.verdicts,
        "score": action.outcome.head.score,
    }


def _grade_fields(grade: grading.Grade) -> dict[str, object]:
    best = grade.best
    return {
        "number": grade.number,
        "end": grade.end,
        "side": grade.side,
        "shot": grade.played.choice.shot,
        "at": grade.played.choice.at,
        "best": {**asdict(best.choice), "text": best.text, "win_chance": best.win_chance},
        "reading": grade.reading,
        "choice": grade.choice,
        "execution": grade.execution,
        "mistake": grade.mistake,
        "win_chance": grade.after,
    }


def _habit_fields(habit: habits.Habit) -> dict[str, object]:
    return asdict(habit) | {"count": habit.count, "text": habit.text}


def _print_position(record: Record, number: int, plugins: Plugins, as_json: bool) -> None:
    thrown = grading.deliveries(record)
    if number > len(thrown):
        raise JackhighError(
            nmsg("it has only {n} delivery", "it has only {n} deliveries", len(thrown))
        )
    state, registry = record.before(thrown[number - 1]), load(plugins)
    write = full_fields if as_json else position_fields
    fields = write(matches.public_game(registry, record), state, registry)
    position(fields, registry)  # A record that was edited may hold an impossible head.
    if as_json:
        print_json(fields)
    else:
        typer.echo(position_text(fields), nl=False)
