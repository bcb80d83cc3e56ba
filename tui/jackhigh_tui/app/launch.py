"""From the command line to the app. Bad input is refused before the terminal is taken over."""

import asyncio
import gc
import os
import platform
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

from textual.worker import WorkerFailed

from jackhigh import JackhighError, Player, Registry, Values, read_position
from jackhigh.folders import data_folder, games_folder, readable
from jackhigh.messages import msg
from jackhigh.records import read_record
from jackhigh.values import Frozen
from jackhigh_play.career import hand_book, ledger
from jackhigh_play.career.standing import standing
from jackhigh_play.config import Config, read_config
from jackhigh_play.saving.library import is_record
from jackhigh_play.session import Session
from jackhigh_play.setup import matches
from jackhigh_play.venues import home_game
from jackhigh_play.writing import write_whole
from jackhigh_tui.app.keymap import read_keys
from jackhigh_tui.app.services import Routes
from jackhigh_tui.app.shell import JackhighApp
from jackhigh_tui.app.theme import THEME_NAMES
from jackhigh_tui.app.wording import said
from jackhigh_tui.stopping import stoppable

COLLECTING = 10_000
"""A frame makes hundreds of objects. By default they would set off a full collection mid-swing."""


@dataclass(frozen=True)
class GameRequest:
    """A game to start at once. `file` is a record or a position to go on from."""

    sport: str | None = None
    settings: Values = field(default_factory=Frozen)
    opponent: Player | None = None
    seed: int | None = None
    file: Path | None = None


def run(
    registry: Registry,
    request: GameRequest | None = None,
    opening: Callable[[Routes], object] | None = None,
) -> None:
    """Play until the player quits. With no `request` or `opening`, the menu opens."""
    app = build(registry, request)
    app.opening = opening or app.opening
    gc.set_threshold(COLLECTING)
    with asyncio.Runner() as runner:
        loop = runner.get_loop()

        def stop(status: int) -> None:
            if _terminal_lost():
                os._exit(status)  # Every move is saved, and Textual would wait on the terminal.
            loop.call_soon_threadsafe(app.exit)

        with stoppable(stop):
            runner.run(app.run_async())
    for line in app.shared:
        print(line)
    report(app)


def report(app: JackhighApp) -> None:
    """Once the terminal is given back, say if the app failed or a game could not be saved."""
    unsaved = [msg("a game could not be saved: {reason}", reason=why) for why in app.close_games()]
    if app.failure:
        outcome = unsaved[0] if unsaved else msg("Your games are saved")
        stopped = msg("Jackhigh stopped at a fault. {outcome:cap}.", outcome=outcome)
        sys.exit(f"{said(stopped)}\n{said(_log_crash(app.failure))}")
    if unsaved:
        raise JackhighError(unsaved[0])


def _log_crash(failure: Exception) -> str:
    """Write the traceback, and say where it went."""
    path = data_folder() / "crash.log"
    cause = failure.error if isinstance(failure, WorkerFailed) else failure
    heading = f"jackhigh {version('jackhigh')}, textual {version('textual')}, {platform.platform()}"
    text = "".join([heading, "\n", *traceback.format_exception(cause)])
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text.encode(errors="backslashreplace"))
    except OSError as error:
        return msg(
            "{fault} could not be written to {path}: {reason}",
            fault=repr(cause),
            path=str(path),
            reason=str(error.strerror),
        )
    return msg("The details are in {path}", path=str(path))


def _terminal_lost() -> bool:
    """It has closed, or Ctrl+Z gave it back to the shell. Either way there is none to restore."""
    try:
        return sys.platform != "win32" and os.tcgetpgrp(0) != os.getpgrp()
    except OSError:
        return not os.isatty(0)


def build(registry: Registry, request: GameRequest | None = None) -> JackhighApp:
    if not registry.sports:
        raise JackhighError(msg("no sport is installed; 'jackhigh plugins list' says why"))
    readable(games_folder())
    config = read_config(THEME_NAMES, read_keys)
    return JackhighApp(registry, config, _session(registry, config, request) if request else None)


def _session(registry: Registry, config: Config, request: GameRequest) -> Session:
    if request.file is None:
        if request.sport is None:
            names = ", ".join(registry.sports)
            raise JackhighError(msg("name the sport to play. Choose from: {names}.", names=names))
        game = home_game(registry, request.sport, request.settings)
        # With a seed, the same command must give the same game tomorrow.
        close = standing(ledger.current()[0], game.sport).rival(registry)
        rival = request.opponent or (close if request.seed is None else None)
        return matches.against(registry, config, game, rival, request.seed)
    if is_record(request.file):
        if request.settings or request.opponent or request.seed is not None:
            raise JackhighError(msg("a record goes on with its own settings, players and seed"))
        _check_sport(registry, request, read_record(request.file).header.sport)
        return matches.resume(registry, request.file)
    game, state = read_position(request.file, registry, request.settings)
    _check_sport(registry, request, game.sport.name)
    if request.opponent is None and request.seed is None:
        return matches.practise(registry, config, game, state, hand_book.level())
    return matches.against(registry, config, game, request.opponent, request.seed, state)


def _check_sport(registry: Registry, request: GameRequest, found: str) -> None:
    if request.sport and (asked := registry.sport(request.sport).name) != found:
        raise JackhighError(
            msg("that file holds a game of another sport than {sport}", sport=asked)
        )
