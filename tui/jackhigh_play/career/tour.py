"""A player's way through the events: entering, playing, and the trophies."""

from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial

from jackhigh import JackhighError, Registry, Sport
from jackhigh.errors import plain
from jackhigh.folders import games_folder
from jackhigh.match import random_seed
from jackhigh.messages import msg
from jackhigh_play import roster
from jackhigh_play.career import ladder, ledger, terms
from jackhigh_play.career.circuit import TourEvent, circuit
from jackhigh_play.career.draw import Draw
from jackhigh_play.career.rating import chance
from jackhigh_play.career.standing import proven_level
from jackhigh_play.career.store import Store
from jackhigh_play.config import Config
from jackhigh_play.session import Session
from jackhigh_play.setup import matches
from jackhigh_play.venues import VENUE, home_game


@dataclass
class Tour:
    """Every entry in any sport's events, oldest first."""

    draws: list[Draw] = field(default_factory=list)

    def entries(self, sport: Sport, event: TourEvent) -> list[Draw]:
        """Of these, only the last can be unfinished."""
        return [draw for draw in self.draws if (draw.sport, draw.event) == (sport.name, event.name)]

    def unfinished(self, sport: Sport, event: TourEvent) -> Draw | None:
        """The entry that has a game to play."""
        return next((draw for draw in self.entries(sport, event) if not draw.over), None)

    def places(self, sport: Sport, event: TourEvent) -> list[int]:
        """A 1 for each win, and a 2 for each second place."""
        return [place for draw in self.entries(sport, event) if (place := draw.place)]

    def qualified(self, sport: Sport, level: float = 0) -> list[TourEvent]:
        """The events that may be entered. A place in one opens the next, as does a high `level`."""
        events, last = circuit(sport), 0
        for place, event in enumerate(events):
            if self.places(sport, event) or (place <= last and event.is_beneath(level)):
                last = place + 1
            elif self.entries(sport, event):
                last = place
        return events[: last + 1]

    def next_event(self, sport: Sport, level: float = 0) -> TourEvent:
        """The event in progress, or else the hardest that has not been won."""
        events = self.qualified(sport, level)[::-1]
        playing = [event for event in events if self.unfinished(sport, event)]
        return [*playing, *(e for e in events if 1 not in self.places(sport, e)), *events][0]

    def last_sport(self, registry: Registry) -> Sport | None:
        """The installed sport that was last entered."""
        sports = registry.sports
        return next((sports[d.sport] for d in reversed(self.draws) if d.sport in sports), None)

    def of_game(self, sport: str, seed: int) -> Draw | None:
        """The entry that a game belongs to."""
        draws = (draw for draw in self.draws if draw.sport == sport)
        return next((d for d in draws if 0 <= seed - d.seed < len(d.rounds)), None)


STORE = Store("tour", Tour)


def current(registry: Registry, games: ledger.Ledger) -> Tour:
    """The tour, with the result of any game that has finished since it was last looked at."""
    tour = STORE.read()
    if not _catch_up(registry, tour, games):
        return tour
    with STORE.changing() as tour:
        _catch_up(registry, tour, games)
    return tour


def is_playing(sport: str, seed: int) -> bool:
    """Whether a game is one of the tour's."""
    return STORE.read_or_empty()[0].of_game(sport, seed) is not None


def enter(sport: Sport, event: TourEvent) -> Draw:
    """Make the draw for an event, unless one is in progress."""
    level = proven_level(ledger.current()[0], sport)
    with STORE.changing() as tour:
        if event not in (events := tour.qualified(sport, level)):
            raise JackhighError(
                msg("Finish first or second in the {event} to go on.", event=events[-1].title)
            )
        if not (draw := tour.unfinished(sport, event)):
            tour.draws.append(draw := Draw.made(sport.name, event, random_seed()))
    return draw


def play(registry: Registry, config: Config, sport: Sport, event: TourEvent) -> Session:
    """The player's next game in an event, from its first ball or from where it was left."""
    if not (draw := current(registry, ledger.current()[0]).unfinished(sport, event)):
        raise JackhighError(msg("The {event} is over.", event=event.title))
    # Under the ledger's lock, so that two running copies cannot each begin the tie.
    with ExitStack() as on_failure:
        with ledger.STORE.changing() as games:
            if not (begun := games.find(sport.name, draw.game_seed)):
                session = _begin(registry, config, sport, event, draw)
                assert session.recorder
                on_failure.callback(session.recorder.delete)
                session.recorder.save()
                games.begin(registry, session.recorder.path.name, session.recorder.header)
        on_failure.pop_all()
    if not begun:
        return session
    if not (path := games_folder() / begun.record).exists():
        raise JackhighError(
            msg("{file} is missing. Put it back, or withdraw.", file=plain(begun.record))
        )
    return matches.resume(registry, path)


def _begin(
    registry: Registry, config: Config, sport: Sport, event: TourEvent, draw: Draw
) -> Session:
    given = {**sport.quick_game, **({VENUE: event.venue.name} if event.venue else {})}
    game = home_game(registry, sport.name, given, trials=False)
    if len(game.sides) < 2:
        raise JackhighError(
            msg("{sport} has no opponents, so it has no tour.", sport=plain(sport.title))
        )
    config = replace(config, level=min(config.level, terms.HAND))
    rival = roster.opponent(registry, sport.name, draw.rival)
    players = {game.sides[0]: [matches.person(config)], game.sides[1]: [rival]}
    return matches.quick(matches.begin(registry, game, players, draw.game_seed, chosen=False))


def withdraw(sport: Sport, event: TourEvent) -> None:
    """Concede every game that is left."""
    with STORE.changing() as tour:
        while draw := tour.unfinished(sport, event):
            draw.settle(False, None, partial(_chance, sport))


def _catch_up(registry: Registry, tour: Tour, games: ledger.Ledger) -> bool:
    changed = False
    for draw in tour.draws:
        sport = registry.sports.get(draw.sport)
        while sport and not draw.over:
            game = games.find(draw.sport, draw.game_seed)
            if not game or (game.status == "open" and not game.aid):
                break
            # A game that was coached or became practice, by whatever road, is forfeited.
            fair = game.status != "practice" and not game.aid
            score = game.score if fair else None
            draw.settle(fair and game.status == "won", score, partial(_chance, sport))
            changed = True
    return changed


def _chance(sport: Sport, level: int, rival: int) -> float:
    return chance(ladder.rating_of(sport, level), ladder.rating_of(sport, rival))
