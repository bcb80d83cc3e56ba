"""`jackhigh stats`."""

from collections import deque
from collections.abc import Iterator
from dataclasses import asdict
from datetime import date
from typing import Annotated

import numpy as np
import typer

from jackhigh import JackhighError, Registry
from jackhigh.folders import games_folder, readable
from jackhigh.messages import Message, filled, joined, msg, pmsg, render
from jackhigh_play.career import hand_book, trends
from jackhigh_play.career.daily_match import MOST
from jackhigh_play.career.drills import most
from jackhigh_play.career.stats import Stats, gather
from jackhigh_play.config import Release
from jackhigh_tui.commands.options import Json, Plugins, load, sport_argument
from jackhigh_tui.commands.output import console, print_json, print_table, progress, say, warn
from jackhigh_tui.plots import Plot, Series, braille

DRILL_BESTS: dict[Release, Message] = {
    "timed": msg("{drill}: best {score} of {most}."),
    "auto": msg("{drill}: best {score} of {most}, with an auto release."),
}


def stats(
    sport: Annotated[str | None, sport_argument("Left out, every sport.")] = None,
    review: Annotated[
        bool | None,
        typer.Option(
            "--review/--no-review",
            help="First review the latest games that the trends lack, which takes some seconds "
            "each. It is on, except with --json.",
            show_default=False,
        ),
    ] = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """Show your rating, results, trophies, Dailies, drills, puzzles and trends.

    \b
    jackhigh stats
    jackhigh stats SPORT --no-review
    jackhigh stats --json --review
    """
    registry = load(plugins)
    names = [registry.sport(sport).name] if sport else list(registry.sports)
    readable(games_folder())
    found, faults = gather(registry)
    for fault in faults:
        warn(fault)
    review = not as_json if review is None else review
    if review and (games := [game for name in names for game in found[name].unreviewed]):
        with progress() as bar:
            for game in bar.track(games, description=render(msg("reviewing new games"))):
                try:
                    deque(trends.reviewing(registry, game), maxlen=0)
                except JackhighError as error:
                    warn(error.message)
        found, _ = gather(registry)
    if as_json:
        print_json({name: _fields(found[name]) for name in names})
        return
    for name in names:
        if name != names[0]:
            say()
        _print(registry, found[name])
    if level := hand_book.level():
        say()
        say(msg("Your hand is level {level:.0f}, by your latest swings.", level=level))


def _fields(stats: Stats) -> dict[str, object]:
    standing, rating, games = stats.standing, stats.standing.rating, stats.games
    history = [
        {
            "record": step.game.record,
            "began": step.game.began,
            "level": step.game.level,
            "result": step.result,
            "score": step.game.score,
            "value": round(step.rating.value, 1),
            "deviation": round(step.rating.deviation, 1),
        }
        for step in standing.steps
    ]
    return {
        "rating": {
            "value": round(rating.value, 1),
            "deviation": round(rating.deviation, 1),
            "provisional": rating.provisional,
            "level": standing.level,
            "history": history,
        },
        "games": {
            "played": games.played,
            "won": games.won,
            "lost": games.lost,
            "rated": len(history),
            "unreviewed": len(stats.unreviewed),
        },
        "trends": {part: asdict(trend) for part, trend in stats.trends.items()},
        "trophies": [
            {"event": event.name, "won": places.count(1), "second": places.count(2)}
            for event, places in stats.places
        ],
        "drills": _drills(stats),
        "puzzles": _puzzles(stats),
    }


def _drills(stats: Stats) -> list[dict[str, object]]:
    sport, found = stats.standing.sport, list[dict[str, object]]()
    for drill in sport.practice_drills:
        timed = stats.drills.page(sport.name, drill.name, "timed")
        auto = stats.drills.page(sport.name, drill.name, "auto")
        found.append(
            {
                "name": drill.name,
                "title": drill.title,
                "most": most(drill),
                "played": timed.played + auto.played,
                "best": timed.best and timed.best.score,
                "best_auto": auto.best and auto.best.score,
            }
        )
    return found


def _puzzles(stats: Stats) -> dict[str, object]:
    page, rating = stats.puzzles, stats.puzzles.ratings[-1]
    return {
        "rating": {
            "value": round(rating.value, 1),
            "deviation": round(rating.deviation, 1),
            "provisional": rating.provisional,
        },
        "attempted": len(page.attempts),
        "solved": page.solved,
        "streak": stats.dailies.streak(stats.standing.sport.name, date.today()),
        "mistakes": len(page.mistakes),
        "mended": page.mended,
    }


def _print(registry: Registry, stats: Stats) -> None:
    standing = stats.standing
    title, rating = standing.sport.title, standing.rating
    note = msg("provisional") if rating.provisional else ""
    rated = joined(", ", (rating.words, note)) if standing.steps else msg("not rated yet")
    say(joined(": ", (title, rated)), "bold")
    for line in _results(registry, stats):
        say(line)
    if standing.steps:
        values = [round(standing.first.value), *(round(s.rating.value) for s in standing.steps)]
        points = np.column_stack([np.arange(len(values)), values]).astype(float)
        plot = Plot(title, msg("rated games"), msg("rating"), [Series(title, [points])])
        out = console()
        out.print("", braille(plot, min(out.width, 80), 6), sep="\n")
    rows = [
        (title, _figure(part, trend.lately), _figure(part, trend.before), len(trend.games))
        for part, title in trends.SHOWN.items()
        if (trend := stats.trends.get(part))
    ]
    if rows:
        say()
        print_table((pmsg("review", "part"), msg("lately"), msg("before"), msg("games")), rows)
        say(msg("Points are of winning chance, for each ball. Higher is better."), "dim")


def _figure(part: str, mean: float | None) -> str:
    if mean is None:
        return ""
    if part == trends.HAND:
        return msg("level {level:.1f}", level=mean)
    return msg("{points:+z.1f} points", points=mean)


def _results(registry: Registry, stats: Stats) -> Iterator[str]:
    sport, rival, page = stats.standing.sport, stats.standing.rival(registry), stats.puzzles
    yield msg("Finished {played}, won {won}, lost {lost}.", **asdict(stats.games))
    yield msg("For a close game, play {name}, level {level:g}.", name=rival.name, level=rival.level)
    for event, places in stats.places:
        won, second = places.count(1), places.count(2)
        yield msg("{event}: won {won}, second {second}.", event=event.title, won=won, second=second)
    if scores := stats.dailies.scores(sport.name):
        yield msg(
            "The Daily: played {played}, best {best} of {most}, streak {streak}.",
            played=len(scores),
            best=max(scores),
            most=MOST,
            streak=stats.dailies.streak(sport.name, date.today()),
        )
    if page.attempts:
        yield msg(
            "Puzzles: {rating}, with {solved} of {tried} solved.",
            rating=page.ratings[-1].words,
            solved=page.solved,
            tried=len(page.attempts),
        )
    if waiting := len(page.mistakes):
        yield msg("Your own mistakes: {n} to put right, under Puzzles in the menu.", n=waiting)
    for drill in sport.practice_drills:
        for release, words in DRILL_BESTS.items():
            if best := stats.drills.page(sport.name, drill.name, release).best:
                yield filled(words, drill=drill.title, score=best.score, most=most(drill))
