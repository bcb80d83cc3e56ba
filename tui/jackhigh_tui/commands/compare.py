"""`jackhigh lab compare`."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from jackhigh import Choice, Game, JackhighError, Registry, State
from jackhigh.errors import pick
from jackhigh.positions import bare_head, check_playable
from jackhigh_play.analysis.comparison import NOTICED, Variant, variants, with_target
from jackhigh_tui import plots
from jackhigh_tui.commands.options import (
    Controls,
    Json,
    Plugins,
    Sets,
    games,
    load,
    open_position,
    pairs,
    point,
)
from jackhigh_tui.commands.output import (
    console,
    delivery_words,
    place,
    print_json,
    print_table,
    say,
    write_file,
)

# On an empty head the ball is played this wide of the jack, and short, so that it runs free.
CLEAR = 0.3
# By this end the dew has not quite gone, and a drying ground has begun to quicken.
LATER_END = 4


def compare(
    subject: Annotated[
        str | None,
        typer.Argument(metavar="SPORT|POSITION", help="Default: the first sport, an empty head."),
    ] = None,
    vary: Annotated[
        str | None,
        typer.Option(metavar="KEY[=A,B]", help="A mechanism or setting. Default: the first slot."),
    ] = None,
    shot: Annotated[
        str | None, typer.Option("--shot", metavar="SHOT", help="Default: the plainest.")
    ] = None,
    at: Annotated[str | None, typer.Option(metavar="X,Y", help="Default: by the jack.")] = None,
    controls: Controls = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Save a PNG or SVG.")
    ] = None,
    sets: Sets = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """Lay one delivery under several mechanisms, side by side.

    \b
    jackhigh lab compare SPORT
    jackhigh lab compare SPORT --vary restitution -o contact.png
    jackhigh lab compare SPORT --vary venue
    jackhigh lab compare head.toml --shot SHOT --at 0,25
    """
    if output and output.suffix.lower() not in (".png", ".svg"):
        raise JackhighError("-o needs a file name that ends in .png or .svg")
    registry = load(plugins)
    typed = subject is not None and (Path(subject).suffix != "" or Path(subject).is_file())
    if subject and typed:
        game, state = open_position(Path(subject), registry, pairs(sets))
    else:
        game = games(registry, subject, pairs(sets))[0]
        state = bare_head(game)
    if state.over:
        raise JackhighError("the game is over in this position")
    check_playable(game, state)
    key, values = _varied(registry, game, vary)
    if not typed and key == "weather":
        state = replace(state, end=LATER_END)
    usual = _usual(game, state, shot)
    if usual.at and not typed and game.shot(state, usual.shot).style == "point":
        usual = replace(usual, at=(usual.at[0] + CLEAR, usual.at[1] - 3 * CLEAR))
    choice = Choice(usual.shot, point(at) if at else usual.at, pairs(controls, "--with"))
    delivery = game.aim(state, choice)
    found = variants(registry, game, state, delivery, key, values, pairs(sets))
    if not (typed or shot or at or controls) and _alike(found):
        # It makes no difference to a lone ball, so show it in a contact.
        state = with_target(game, state)
        strikes = [c.choice for c in game.candidates(state) if c.purpose == "remove"]
        if strikes and key == "contact":
            strikes = [_glancing(game, state, strikes)]
        delivery = game.aim(state, strikes[0] if strikes else choice)
        found = variants(registry, game, state, delivery, key, values, pairs(sets))
    played = [run for run in found if run.paths]
    if not played:
        raise JackhighError(found[0].refusal)
    title = delivery_words(game.shot(state, delivery.shot), delivery)
    if key == "weather":
        title += f", in end {state.end}"
    if output:
        write_file(output, plots.picture(_plots(played), output.suffix[1:]))
    if as_json:
        report = [_fields(run) for run in found]
        print_json(
            {"vary": key, "delivery": {"shot": delivery.shot, **delivery.values}, "runs": report}
        )
    else:
        _print(title, key, found, plotted=output is None)


def _varied(registry: Registry, game: Game, vary: str | None) -> tuple[str, list[str]]:
    offered = registry.settings(game.sport.name, game.settings)
    declared = {setting.name: setting for setting in offered.declared}
    name, _, listed = (vary or next(iter(game.sport.slots), "")).partition("=")
    if not name:
        raise JackhighError("this sport has no mechanisms; name a setting with --vary KEY=A,B")
    setting = declared[pick(offered.name_of(name), declared, "setting")]
    values = (
        [str(setting.parse(value)) for value in listed.split(",")] if listed else setting.choices
    )
    if not values:
        raise JackhighError(f"list the values to compare, as in --vary {setting.name}=A,B")
    return setting.name, list(values)


def _usual(game: Game, state: State, shot: str | None) -> Choice:
    """The sport's first idea for this shot, or for any."""
    name = game.shot(state, shot).name if shot else game.shots(state)[0].name
    ideas = (c.choice for c in game.candidates(state) if not shot or c.choice.shot == name)
    return next(ideas, Choice(name, state.jack.at if state.jack else None))


def _glancing(game: Game, state: State, strikes: list[Choice]) -> Choice:
    """The gentlest strike, a little off centre: friction needs a rub, and the balls need room."""
    strike = min(strikes, key=lambda choice: game.aim(state, choice).values["speed"])
    x, y = strike.at or state.balls[-1].at
    return replace(strike, at=(x + state.balls[-1].radius / 2, y))


def _alike(found: list[Variant]) -> bool:
    rests = [run.rest for run in found if run.paths]
    return all(math.dist(rest, rests[0]) < NOTICED for rest in rests)


def _fields(run: Variant) -> dict[str, object]:
    if run.refusal:
        return {"name": run.name, "refusal": run.refusal}
    figures = {"seconds": run.seconds, "widest": run.widest, "moved": run.moved}
    return {"name": run.name, "rest": run.rest, **figures}


def _plots(played: list[Variant]) -> list[plots.Plot]:
    # Play runs to the right, so the player's left is up.
    plan = [plots.Series(r.name, [p[:, [1, 0]] * (1, -1) for p in r.paths]) for r in played]
    side = [plots.Series(r.name, [p[:, 1:] for p in r.paths]) for r in played]
    bends = any(np.ptp(path[:, 0]) > NOTICED for run in played for path in run.paths)
    flies, found = any(run.flies for run in played), []
    if bends or not flies:
        found.append(plots.Plot("From above", "along (m)", "to the left (m)", plan))
    if flies:
        found.append(plots.Plot("From the side", "along (m)", "height (m)", side))
    return found


def _print(title: str, key: str, found: list[Variant], *, plotted: bool) -> None:
    played = [run for run in found if run.paths]
    rows = (
        (
            run.name,
            place(run.rest),
            f"{math.dist(run.rest, played[0].rest):.3f} m",
            f"{run.widest:.3f} m",
            f"{run.moved:.3f} m",
            f"{run.seconds:.2f} s",
        )
        for run in played
    )
    columns = (key, "finishes at", f"from {played[0].name}", "widest", "moves a ball", "takes")
    print_table(columns, rows, title)
    for run in found:
        if run.refusal:
            say(f"{run.name}: {run.refusal}", "yellow")
    if plotted:
        out = console()
        for plot in _plots(played):
            out.print("", plots.braille(plot, min(out.width, 100), 10), sep="\n")
        out.print(plots.legend(plot))
