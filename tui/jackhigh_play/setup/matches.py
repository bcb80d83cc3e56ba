"""Ways to begin a session, each with the record that it is saved to."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from jackhigh import Game, Match, Player, Record, Registry, Side, Sport, State, other
from jackhigh.folders import games_folder
from jackhigh.match import random_seed
from jackhigh.values import PERSON, Frozen
from jackhigh_play import roster
from jackhigh_play.config import Config
from jackhigh_play.saving.recorder import Recorder
from jackhigh_play.session.guide import Guide
from jackhigh_play.session.hand import by_eye
from jackhigh_play.session.playing import Session
from jackhigh_play.venues import home_game, keeps_secret, without_layout

CHOSEN_LUCK = "chosen-luck"
"""The aid in a record whose seed or layout the player chose, and so may have met before."""
GUIDED = "guided"
"""The aid in a record of a game that was begun with tips."""
QUICK = "quick"
"""The aid in a record of a game whose formalities are done for its players."""


def person(config: Config) -> Player:
    return Player(config.name, PERSON, config.level)


def begin(
    registry: Registry,
    game: Game,
    players: Mapping[Side, Sequence[Player]],
    seed: int | None = None,
    start: State | None = None,
    *,
    practice: bool = False,
    chosen: bool = True,
    folder: Path | None = None,
) -> Session:
    """A new game, which is kept with the player's own unless it has another `folder`.

    `chosen` says whether a seed that is given was the player's own choice.
    """
    luck = random_seed() if seed is None else seed
    match = Match(registry, game, players, luck, start, practice=practice)
    recorder = Recorder.new(match, folder or games_folder())
    if (chosen and seed is not None) or _has_own_layout(match):
        recorder.aids = (CHOSEN_LUCK,)
    return Session(match, recorder)


def quick(session: Session) -> Session:
    """The same game, with the toss, the mat or circle and the first jack done for the players."""
    session.quick = True
    if session.recorder:
        session.recorder.aids += (QUICK,)
    return session


def against(
    registry: Registry,
    config: Config,
    game: Game,
    opponent: Player | None = None,
    seed: int | None = None,
    start: State | None = None,
) -> Session:
    """The player against `opponent`, or the usual one. From a position, it is practice."""
    side: Side = (start.to_play if start else None) or "a"
    opponent = opponent or roster.usual(registry, game.sport.name)
    players = {side: [person(config)], other(side): [opponent]}
    return begin(registry, game, players, seed, start, practice=start is not None)


def at_home(registry: Registry, config: Config, sport: Sport, opponent: Player) -> Session:
    """The sport's quick game at the club."""
    game = home_game(registry, sport.name, sport.quick_game, trials=False)
    return quick(against(registry, config, game, opponent))


def lesson(registry: Registry, config: Config, game: Game) -> Session:
    """A guided game in which the player, if any toss allows it, has the first move."""
    gentle = roster.opponent(registry, game.sport.name, roster.GENTLE_LEVEL)
    tosses = (against(registry, config, game, gentle) for _ in range(40))
    first = next((session for session in tosses if session.match.up.person), None)
    session = first or against(registry, config, game, gentle)
    session.aiming.guide = Guide(game.sport)
    assert session.recorder
    session.recorder.aids += (GUIDED,)
    return quick(session)


def resume(registry: Registry, path: Path) -> Session:
    """A saved game, to go on with in its own file."""
    recorder = Recorder.resume(path, registry)
    if CHOSEN_LUCK not in recorder.aids:
        recorder.match.given_game = without_layout(recorder.match)
    session = Session(recorder.match, recorder, recorder.notice)
    session.quick, session.aiming.aided = QUICK in recorder.aids, GUIDED in recorder.aids
    return session


def practise(
    registry: Registry, config: Config, game: Game, state: State, hand: float | None
) -> Session:
    """Play on from a position, against a computer as good as the player.

    `hand` is the level that their presses show, if it is known.
    """
    level = hand if hand and config.release == "timed" else config.level
    if game.living_ground:
        level = by_eye(level, game.sport.usual_opponent_level)
    rival = roster.opponent(registry, game.sport.name, round(2 * level) / 2)
    return against(registry, config, game, rival, start=state)


def play_on(registry: Registry, config: Config, record: Record, upto: int) -> Session:
    """Practice from a point in a record, in a file of its own. The player takes the next shot.

    While the record's ground is secret, it is on another layout of the same venue.
    """
    match = record.resume(registry, upto)
    if keeps_secret(record, match.game):
        game, seed = without_layout(match), random_seed()
        match = Match(registry, game, match.players, seed, match.state)
    match.practice = True
    if (side := match.state.to_play) and not match.up.person:
        seats = list(match.players[side])
        seats[match.state.player] = person(config)
        match.players[side] = tuple(seats)
    return Session(match, Recorder.new(match, games_folder()))


def public_game(registry: Registry, record: Record) -> Game:
    """A record's game for use outside it. It has no layout while that is secret."""
    match = record.resume(registry)
    return without_layout(match) if keeps_secret(record, match.game) else match.game


def again(
    session: Session,
    changed: Mapping[Side, Sequence[Player]] = Frozen(),
    folder: Path | None = None,
    afresh: bool = False,
) -> Session:
    """The same game with new luck and layout, and the same players but for those `changed`.

    Practice keeps its start and ground, unless it is to begin `afresh` as a real game.
    """
    match = session.match
    practice = match.practice and not afresh
    game, start = (match.game, match.start) if practice else (_as_first_given(match), None)
    players = {**match.players, **changed}
    another = begin(match.registry, game, players, start=start, practice=practice, folder=folder)
    return quick(another) if session.quick else another


def _has_own_layout(match: Match) -> bool:
    return bool(match.game.living_ground) and match.given_game.settings == match.game.settings


def _as_first_given(match: Match) -> Game:
    """A record stores its layout, so a resumed match has to work out whether the seed drew it."""
    if _has_own_layout(match):
        game = without_layout(match)
        drawn = Match(match.registry, game, match.players, match.seed).game
        if drawn.settings == match.game.settings:
            return game
    return match.given_game
