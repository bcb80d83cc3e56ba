"""The commands that referee a position: `measure` and `throw`."""

from typing import Annotated

import numpy as np
import typer

from jackhigh import (
    Choice,
    Count,
    Delivery,
    Game,
    Outcome,
    State,
    distance,
)
from jackhigh.errors import blame
from jackhigh.levels import parse_ability
from jackhigh.messages import msg, pmsg
from jackhigh.positions import check_playable, full_fields
from jackhigh.standing import points_to
from jackhigh.values import Ability
from jackhigh_play.showing.counting import with_powerplays
from jackhigh_tui.commands.options import (
    Controls,
    Json,
    Plugins,
    Position,
    Seed,
    Sets,
    load,
    open_position,
    pairs,
    point,
)
from jackhigh_tui.commands.output import cited, delivery_words, place, print_json, print_table, say

AT = pmsg("column", "at")
EVENT_COLUMNS = pmsg("column", "time"), pmsg("column", "event"), pmsg("column", "balls"), AT


def measure(
    position: Position, sets: Sets = None, plugins: Plugins = None, as_json: Json = False
) -> None:
    """Say who holds a position, and by how much.

    \b
    jackhigh measure head.toml
    jackhigh measure head.toml --set scorer=centres --json
    """
    game, state = open_position(position, load(plugins), pairs(sets))
    count = game.count(state)
    with blame(f"sport '{game.sport.name}'"):
        score = with_powerplays(count, game.goal(state))
    if as_json:
        balls = [{"id": b.id, "side": b.side, "at": b.at, "gap": gap} for b, gap in count.gaps]
        report = {"holder": count.holder, "points": count.points, "score": score, "balls": balls}
        print_json(report | {"verdicts": count.verdicts})
        return
    _print_head(game, state, count)
    for verdict in count.verdicts:
        say(cited(verdict), "bold")
    if score != count.score:
        doubled = points_to(game.sport.words.point, score)
        say(msg("With the power play: {count}", count=doubled), "bold")


def throw(
    position: Position,
    shot: Annotated[str, typer.Argument(metavar="SHOT", help="One of the sport's shots.")],
    at: Annotated[
        str | None,
        typer.Option(metavar="X,Y", help="Where to finish, or what to hit. Default: the jack."),
    ] = None,
    controls: Controls = None,
    skill: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="Scatter it by this skill, or 1 to 10.")
    ] = None,
    seed: Seed = 0,
    sets: Sets = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """Make one refereed delivery. It is exact unless --skill is given.

    \b
    jackhigh throw head.toml SHOT --at 0.2,28
    jackhigh throw head.toml SHOT --with speed=3.9 --skill club --seed 3
    """
    registry = load(plugins)
    game, state = open_position(position, registry, pairs(sets))
    hand = parse_ability(skill) if skill is not None else None
    target = point(at) if at is not None else state.jack.at if state.jack else None
    with blame(f"sport '{game.sport.name}'"):
        check_playable(game, state)
        choice = game.checked(state, Choice(shot, target, pairs(controls, "--with")))
        delivery, outcome = _play(game, state, choice, hand, np.random.default_rng(seed))
    if as_json:
        end = outcome.end
        print_json(
            {
                "delivery": {"shot": delivery.shot, **delivery.values},
                "events": outcome.events,
                "verdicts": outcome.verdicts,
                "position": full_fields(game, outcome.head, registry),
                "end": end
                and {
                    "result": end.result,
                    "side": end.side,
                    "points": end.points,
                    "score": end.score,
                },
            }
        )
        return
    say(delivery_words(game.shot(state, delivery.shot), delivery), "bold")
    say()
    if events := [
        (msg("{size:.2f} s", size=e.t), e.kind, ", ".join(e.balls), place(e.at))
        for e in outcome.events
    ]:
        print_table(EVENT_COLUMNS, dict.fromkeys(events))
        say()
    count = game.count(outcome.head)
    _print_head(game, outcome.head, count)
    for verdict in dict.fromkeys((*outcome.verdicts, *(() if outcome.end else count.verdicts))):
        say(cited(verdict), "bold")


def _play(
    game: Game, state: State, choice: Choice, hand: Ability | None, rng: np.random.Generator
) -> tuple[Delivery, Outcome]:
    if not game.shot(state, choice.shot).thrown:
        return Delivery(choice.shot, choice.controls), game.decide(state, choice, rng)
    delivery = game.aim(state, choice)
    if hand:
        delivery = game.scatter(state, delivery, hand, rng, 1)[0]
    return delivery, game.deliver(state, delivery, rng)


def _print_head(game: Game, state: State, count: Count) -> None:
    words, remarks = game.sport.words, game.status(state).remarks
    rows = [(words.jack, place(state.jack.at), "", remarks.get("jack", ""))] if state.jack else []
    rows += [(b.id, place(b.at), distance(gap), remarks.get(b.id, "")) for b, gap in count.gaps]
    if rows:
        print_table((words.ball, AT, pmsg("column", "gap"), ""), rows)
        say()
