"""After a game: how it was played, and the level that would have made it close."""

import math
from collections.abc import Sequence
from statistics import fmean

from jackhigh import End, Match, Player, Side, other
from jackhigh.levels import HIGHEST, LOWEST
from jackhigh_play import roster

EDGE = 0.13
"""What one level is worth in an end, as a share of an end's usual size. Measured between
characters three levels apart at the club, it is from 0.11 to 0.19."""
DOUBT = 2.5
"""By how many levels a chosen opponent is usually out. A short game is weighed against this."""
STEP = 0.5


def releases(match: Match) -> list[str]:
    """The kinds of release that people used, in the order in which they first did."""
    return list(
        dict.fromkeys(
            "exact" if action.manual else "automatic" if action.release is None else "timed"
            for action in match.actions
            if action.delivery and match.players[action.side][action.player].person
        )
    )


def levels_ahead(card: Sequence[End], side: Side) -> float:
    """By how many levels a side seems the stronger. The fewer the ends, the less it claims."""
    nets = [end.score[side] - end.score[other(side)] for end in card if any(end.score.values())]
    if not any(nets):
        return 0.0
    lead = sum(nets) / math.sqrt(fmean(net**2 for net in nets))
    return EDGE * lead / (len(nets) * EDGE**2 + DOUBT**-2)


def rival_side(match: Match) -> Side | None:
    """The side of computers that people played a real game against, if there is one."""
    sides = [side for side, seats in match.players.items() if not any(p.person for p in seats)]
    return sides[0] if len(sides) == 1 < len(match.players) and not match.practice else None


def close_rivals(match: Match, side: Side) -> list[Player]:
    """That side's players, at the levels that would have made the game close."""
    shift = STEP * round(levels_ahead(match.state.card, other(side)) / STEP)
    registry, sport = match.registry, match.game.sport.name
    if not shift:
        return list(match.players[side])
    rivals: list[Player] = []
    for was in reversed(match.players[side]):
        level = round(min(max(was.level + shift, LOWEST), HIGHEST), 6)
        if was.brain == roster.opponent(registry, sport, was.level).brain:
            now = roster.opponent(registry, sport, level, [rival.name for rival in rivals])
        else:
            now = Player.parse(f"{was.brain}:{level}:{was.reading}", registry)
        rivals.insert(0, now)
    return rivals
