"""The club's own page: what a member sees there, and what they can ask for."""

from collections.abc import Collection
from datetime import date
from functools import cache, partial

from jackhigh import SIDES, JackhighError, Player, Registry, Side, Sport
from jackhigh.errors import pick
from jackhigh.levels import HIGHEST, LOWEST
from jackhigh.messages import msg
from jackhigh.values import PERSON
from jackhigh_club import limits
from jackhigh_club.dailies import BALLS, Dailies
from jackhigh_club.database import Database
from jackhigh_club.ladders import Ladders
from jackhigh_club.links import Link, qr_squares
from jackhigh_club.members import Members
from jackhigh_club.summaries import DAILY_PAGE, GAME_PAGE, summary_of
from jackhigh_club.tables import StoredTable, Tables
from jackhigh_club.workers import Workers
from jackhigh_play import roster
from jackhigh_play.career.daily_match import MOST, SIGHTERS
from jackhigh_play.career.terms import HAND
from jackhigh_play.protocol.online import (
    Challenged,
    Character,
    Clubmate,
    ClubSport,
    ClubView,
    DailyScore,
    DeviceLink,
    GameLength,
    Rung,
    Wish,
)
from jackhigh_play.session import Session
from jackhigh_play.setup import matches
from jackhigh_play.venues import LENGTHS, game_lengths, home_game

LISTED, FINISHED = 50, 5
"""The most games in a list, and the most finished ones among a member's own."""
_AT = "id IN (SELECT table_id FROM seats WHERE member = ?)"


class Lobby:
    """Its games are at the club's own venue, with a release that each player chooses."""

    def __init__(
        self, registry: Registry, database: Database, ladders: Ladders, workers: Workers
    ) -> None:
        self._registry, self._database = registry, database
        self._ladders, self._workers = ladders, workers
        self._tables, self._members = Tables(database), Members(database)
        self._dailies, self._new_games = Dailies(database), limits.new_game_rate()

    def views(self, members: Collection[int], here: Collection[int | None]) -> dict[int, ClubView]:
        """For each of those members. Those who are `here` have any page of the club open."""
        names, summary = self._members.names(), partial(summary_of, self._registry)
        others = sorted(
            (Clubmate(n, name, n in here) for n, name in names.items()),
            key=lambda mate: (not mate.here, mate.name.casefold()),
        )
        playing = self._tables.where("challenger AND NOT finished", most=LISTED)
        views = {}
        for member in names.keys() & members:
            own = self._tables.where(f"{_AT} AND NOT finished", member, most=LISTED)
            own += self._tables.where(f"{_AT} AND finished", member, most=FINISHED)
            games = (summary(table, table.seat_of(member)) for table in own)
            views[member] = ClubView(
                name=names[member],
                others=tuple(mate for mate in others if mate.id != member),
                own_games=tuple(sorted(games, key=lambda game: not game.your_turn)),
                to_watch=tuple(summary(t, None) for t in playing if _is_worth_watching(t, member)),
                sports=tuple(self._page(s, names, member) for s in self._registry.sports.values()),
            )
        return views

    def _page(self, sport: Sport, names: dict[int, str], member: int) -> ClubSport:
        ladder = (
            Rung(names[n], round(rating.value), rating.provisional, games, n == member)
            for n, (rating, games) in self._ladders.ratings(sport).items()
            if n in names
        )
        scores = (
            DailyScore(names[n], sum(points), tuple(points[SIGHTERS:]), auto, n == member)
            for n, (points, auto) in self._dailies.attempts(sport.name, date.today()).items()
            if n in names and len(points) == BALLS
        )
        return ClubSport(
            id=sport.name,
            title=sport.title,
            lengths=tuple(GameLength(name, *LENGTHS[name]) for name in game_lengths(sport)),
            characters=_characters(self._registry, sport.name),
            ladder=tuple(sorted(ladder, key=lambda rung: -rung.rating)),
            daily=DAILY_PAGE + sport.name,
            daily_most=MOST,
            scores=tuple(sorted(scores, key=lambda each: -each.score)),
        )

    async def grant(self, member: int, wish: Wish) -> Challenged | DeviceLink | None:
        """Raises `JackhighError`, with a sentence for the member."""
        if wish.what == "challenge":
            return await self._challenge(member, wish)
        if wish.what == "carry":
            link = Link(self._database.address, self._members.device_link(member))
            return DeviceLink(str(link), qr_squares(link))
        for table in self._tables.where(f"{_AT} AND NOT finished", member):
            summary = summary_of(self._registry, table, table.seat_of(member))
            if summary.link == wish.link and summary.may_decline:
                self._tables.remove(table.id)
        return None

    async def _challenge(self, member: int, wish: Wish) -> Challenged:
        names, sport = self._members.names(), self._registry.sport(wish.sport)
        length = pick(wish.length, game_lengths(sport), msg("length"))
        seated: dict[Side, int] = {"a": member}
        if wish.member in names.keys() - {member}:
            seated["b"], rival = wish.member, Player(names[wish.member], PERSON, HAND)
        elif not wish.member and LOWEST <= wish.level <= HIGHEST:
            rival = roster.opponent(self._registry, sport.name, round(wish.level * 2) / 2)
        else:
            raise JackhighError(msg("There is no such player at the club."))
        self._check_room(member)
        if not self._new_games.allows(member):
            raise JackhighError(limits.ENOUGH_GAMES)
        await self._workers.compiled(sport.name)
        players = Player(names[member], PERSON, HAND), rival
        session = await self._workers.run("loading", partial(self._begun, sport, length, players))
        self._check_room(member)  # Their other devices may have asked meanwhile.
        table = self._tables.add(session, "either", seated, challenger=member)
        return Challenged(f"{GAME_PAGE}{table.id}")

    def _check_room(self, member: int) -> None:
        query = "SELECT count(*) FROM tables WHERE challenger = ? AND NOT finished"
        if self._database.count(query, member) >= limits.CHALLENGES:
            text = msg("You have begun {most} games: finish or resign one.", most=limits.CHALLENGES)
            raise JackhighError(text)

    def _begun(self, sport: Sport, length: str, players: tuple[Player, Player]) -> Session:
        game = home_game(self._registry, sport.name, game_lengths(sport)[length], trials=False)
        seats = {side: [player] for side, player in zip(SIDES, players, strict=True)}
        session = matches.begin(self._registry, game, seats, folder=self._database.games)
        return session if length == "full" else matches.quick(session)


def _is_worth_watching(table: StoredTable, member: int) -> bool:
    """It is somebody else's, and has been accepted."""
    return not table.seat_of(member) and all(seat.key_hash for seat in table.seats.values())


@cache
def _characters(registry: Registry, sport: str) -> tuple[Character, ...]:
    levels, usual = range(int(LOWEST), int(HIGHEST) + 1), roster.usual(registry, sport).name
    cast = ((level, roster.regular(registry, sport, level)) for level in levels)
    return tuple(
        Character(level, who.name, who.character, who.name == usual) for level, who in cast
    )
