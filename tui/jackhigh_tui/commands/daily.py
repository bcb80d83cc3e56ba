"""`jackhigh daily`."""

from datetime import date
from typing import Annotated

import typer

from jackhigh import JackhighError, Registry
from jackhigh.errors import quoted, within
from jackhigh.messages import msg
from jackhigh_play.career.codes import Challenge, read_code
from jackhigh_play.career.daily import STORE, DailyBook
from jackhigh_tui.commands.options import Json, Plugins, load, need_a_terminal, sport_argument
from jackhigh_tui.commands.output import print_json, warn


def daily(
    sport: Annotated[str | None, sport_argument("Left out, that of your last Daily.")] = None,
    day: Annotated[
        str | None, typer.Option("--date", metavar="YYYY-MM-DD", help="Another day's.")
    ] = None,
    code: Annotated[
        str | None,
        typer.Option("--code", metavar="CODE", help="A friend's code, or their whole line."),
    ] = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """Play the Daily, or a friend's code. With --json, it plays nothing.

    \b
    jackhigh daily SPORT
    jackhigh daily --code CODE
    jackhigh daily SPORT --date 2026-12-25 --json
    """
    registry, (book, fault) = load(plugins), STORE.read_or_empty()
    challenge = _asked(registry, book, sport, day, code)
    if as_json:
        if fault:
            warn(fault)
        print_json(_fields(book, challenge))
        return
    need_a_terminal()

    from jackhigh_tui.app.launch import run
    from jackhigh_tui.app.services import Routes

    def opening(routes: Routes) -> None:
        if not challenge.drill:
            chosen = None if day is None and code is None else challenge.day
            routes.daily(challenge.sport.name, chosen)
        if code or (sport and book.score(challenge.sport.name, challenge.day) is None):
            routes.challenge(challenge)

    run(registry, opening=opening)


def _asked(
    registry: Registry, book: DailyBook, sport: str | None, day: str | None, code: str | None
) -> Challenge:
    named = None if sport is None else registry.sport(sport)
    if code is None:
        usual = registry.sports.get(book.last_sport) or next(iter(registry.sports.values()), None)
        if not (chosen := named or usual):
            raise JackhighError(msg("no sport is installed; 'jackhigh plugins list' says why"))
        return Challenge.daily(chosen, date.today() if day is None else _date(day))
    found = read_code(registry, code)
    if named and named is not found.sport:
        raise JackhighError(msg("that code is for {sport}", sport=found.sport.name))
    if day is not None and (found.drill or _date(day) != found.day):
        raise JackhighError(msg("that code is not for that date, so leave out --date"))
    return found


def _date(text: str) -> date:
    with within("--date"):
        try:
            return date.fromisoformat(text.strip())
        except ValueError:
            fault = msg("needs a date as YYYY-MM-DD, not {given}", given=quoted(text))
            raise JackhighError(fault) from None


def _fields(book: DailyBook, asked: Challenge) -> dict[str, object]:
    sport, day = asked.sport, date.today() if asked.drill else asked.day
    own = asked if asked.drill else book.challenge(sport, day)
    return {
        "date": None if asked.drill else day,
        "sport": sport.name,
        "code": (asked if own.score is None else own).code,
        "streak": book.streak(sport.name, day),
        "score": None if asked.drill else own.score,
        "to_beat": asked.score,
        "drill": asked.drill and asked.drill.name,
    }
