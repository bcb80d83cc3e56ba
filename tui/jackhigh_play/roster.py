"""The app's computer opponents: a character for each of the ten levels."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from jackhigh import Player, Registry, Regular, Side
from jackhigh.levels import HIGHEST, LOWEST, level_of
from jackhigh.messages import msg
from jackhigh.values import Ability, Style

GENTLE_LEVEL = LOWEST
"""The opponent in a guided game."""
PLANS_FROM = 7.0
"""The level from which an opponent thinks by simulation."""
STYLES: dict[Style, str] = {
    "drawer": msg("Would rather get close than strike."),
    "shooter": msg("Likes taking your best ball out."),
    "driver": msg("Goes for the jack, with weight."),
    "builder": msg("Covers the back, and blocks your way in."),
}
VISITORS = (
    Regular("Robin Rookie", "drawer", msg("Is only here to make up the numbers.")),
    Regular("Billy Bluster", "driver", msg("Trusts in weight, and hopes for the best.")),
    Regular("Gwen Gently", "drawer", msg("Never hits what she can creep past.")),
    Regular("Walt Bricklay", "builder", msg("Puts one in the way, just in case.")),
    Regular("Kit Clatter", "shooter", msg("Cannot leave a good ball alone.")),
    Regular("Rex Rattle", "driver", msg("Likes the jack better somewhere else.")),
    Regular("Nell Nearly", "drawer", msg("Is never far away.")),
    Regular("Sam Stockade", "builder", msg("Has thought of your next shot already.")),
    Regular("Hattie Hawkeye", "shooter", msg("Seldom needs a second try.")),
    Regular("Vera Pinpoint", "drawer", msg("Leaves no room for a tape.")),
)
"""For a sport that has no characters of its own."""


def people_in(players: Mapping[Side, Sequence[Player]]) -> list[tuple[Side, int]]:
    """The side and the place of each player who is not a computer."""
    return [(side, n) for side, seats in players.items() for n, p in enumerate(seats) if p.person]


def regular(registry: Registry, sport: str, level: Ability, taken: Collection[str] = ()) -> Regular:
    """The character nearest to a level, of those whose names are not taken."""
    regulars = registry.sport(sport).club_regulars or VISITORS
    share = (level_of(level) - LOWEST) / (HIGHEST - LOWEST)
    place = round(share * (len(regulars) - 1), 6)
    nearest = min(
        range(len(regulars)), key=lambda n: (regulars[n].name in taken, abs(n - place), -n)
    )
    return regulars[nearest]


def opponent(registry: Registry, sport: str, level: Ability, taken: Collection[str] = ()) -> Player:
    """The computer player at a level, with the nearest character's name and style."""
    plans = level_of(level) >= PLANS_FROM and "planner" in registry.opponents
    player = Player.parse(f"{'planner' if plans else 'textbook'}:{level}", registry)
    who = regular(registry, sport, level, taken)
    return replace(player, name=who.name, style=who.style)


def usual(registry: Registry, sport: str) -> Player:
    """The opponent in a game for which none was chosen."""
    return opponent(registry, sport, registry.sport(sport).usual_opponent_level)


def character(registry: Registry, sport: str, player: Player) -> str:
    """The line about a player, if they are one of the characters."""
    regulars = registry.sport(sport).club_regulars or VISITORS
    return next((who.character for who in regulars if who.name == player.name), "")
