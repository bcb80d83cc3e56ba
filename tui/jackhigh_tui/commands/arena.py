"""`jackhigh arena`."""

import warnings
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

import typer

from jackhigh import SIDES, JackhighError, Player, label, other
from jackhigh_tui.commands.options import (
    Json,
    Plugins,
    Seed,
    Sets,
    load,
    noted,
    pairs,
    sport_argument,
)
from jackhigh_tui.commands.output import print_json, print_table, progress, say, warn

if TYPE_CHECKING:
    from jackhigh_tui.analysis.arena import Pairing, Result

INTERRUPTED = 130


def arena(
    sport: Annotated[str, sport_argument("The sport to play.")],
    a: Annotated[str, typer.Argument(metavar="A", help="BRAIN:SKILL[:READING], or a bare skill.")],
    b: Annotated[str, typer.Argument(metavar="B", help="Its opponent.")],
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=1_000_000, help="How many to play.")
    ] = 20,
    seed: Seed = 0,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=1024, help="Default: every core.")
    ] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each game in this folder.")
    ] = None,
    sets: Sets = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """Let two opponents play each other. Ctrl-C reports the games so far.

    READING is what a player makes of the ground: blind, learns (the default) or knows.
    In a timed game each delivery is reckoned to take 30 seconds.

    \b
    jackhigh arena SPORT club county --games 20
    jackhigh arena SPORT simple:county:knows simple:county:blind --set venue=club
    jackhigh arena SPORT mybot:club planner:club --plugin mybot.py --records games
    """
    from joblib import cpu_count

    from jackhigh_tui.analysis.arena import Pairing

    registry = load(plugins)
    game = noted(registry, registry.game(sport, pairs(sets)))
    players = Player.parse(a, registry), Player.parse(b, registry)
    if any(player.person for player in players):
        raise JackhighError("the arena is for computer players; a person plays with 'play'")
    if game.sides != SIDES:
        raise JackhighError("these settings make a game for one side, and the arena needs two")
    pairing = Pairing(game.sport.name, game.settings, players, seed, registry.files, records)
    played = _run(pairing, games, jobs or cpu_count())
    if as_json:
        print_json(_summary(played) | {"games": played})
    elif played:
        _print(pairing, played, game.sport.words.point)
    if len(played) < games:
        warn(f"stopped after {len(played)} of {games} games")
        raise typer.Exit(INTERRUPTED)


def _run(pairing: "Pairing", games: int, jobs: int) -> list["Result"]:
    from jackhigh_tui.analysis.arena import results

    played: list[Result] = []
    with progress() as bar, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="joblib")  # It laments the games cut short.
        task = bar.add_task("playing", total=games)
        try:
            for result in results(pairing, games, jobs):
                played.append(result)
                if result.forfeit and result.winner:
                    loser = label(other(result.winner))
                    warn(f"game {len(played)} is forfeited by {loser}: {result.forfeit}")
                tally = "–".join(str(sum(r.winner == side for r in played)) for side in SIDES)
                bar.update(task, advance=1, description=tally)
        except KeyboardInterrupt:
            pass
    return played


def _summary(played: list["Result"]) -> dict[str, object]:
    from jackhigh_tui.analysis.arena import interval

    wins = {side: sum(result.winner == side for result in played) for side in SIDES}
    games = len(played)
    return {
        "wins": wins,
        "draws": games - sum(wins.values()),
        "win_rate": {side: wins[side] / games for side in SIDES} if games else None,
        "interval": {side: interval(wins[side], games) for side in SIDES} if games else None,
    }


def _print(pairing: "Pairing", played: list["Result"], point: str) -> None:
    from jackhigh_tui.analysis.arena import interval

    games, rows = len(played), []
    for side, player in zip(SIDES, pairing.players, strict=True):
        wins = sum(result.winner == side for result in played)
        span = "{:.0%} to {:.0%}".format(*interval(wins, games))
        score = f"{fmean(result.score[side] for result in played):.1f}"
        rows.append((side, str(player), wins, f"{wins / games:.1%}", span, score))
    print_table(("side", "opponent", "wins", "rate", "95% interval", f"mean {point}s"), rows)
    draws = sum(result.winner is None for result in played)
    ends = fmean(result.ends for result in played)
    say()
    say(f"Games: {games}. Drawn: {draws}. Ends a game: {ends:.1f}. Seed: {pairing.seed}.")
    if pairing.records:
        say(f"Records are in {pairing.records}.")
