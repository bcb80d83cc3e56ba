"""What a shot is for, told from where it is aimed and from what it does when it comes off."""

import math

import numpy as np

from jackhigh import Choice, Heads, Sport, Turn

TRIES = 256
AWAY = 6
"""A spot or a jack is away from the head at this many balls' widths."""
TITLES = {
    "way-in": "Find the way in",
    "cover": "Cover the back",
    "block": "Block",
    "take-out": "Take out",
    "trail": "Move the {jack}",
    "kill": "Kill the end",
    "jack-out": "Put the {jack} out to score",
    "leave": "Leave the head",
}


def title_of(theme: str, sport: Sport) -> str:
    """In the sport's words. A plugin's own theme is its own title."""
    return TITLES.get(theme, theme).replace("{jack}", sport.words.jack)


def theme_of(turn: Turn, choice: Choice, heads: Heads | None = None) -> str:
    """One of `TITLES`. `heads` are tries of the shot, if some have been made already."""
    game, state = turn.game, turn.state
    shot = game.shot(state, choice.shot)
    if not (shot.thrown and choice.at and state.jack):
        return "leave"
    away = AWAY * max(ball.diameter for ball in (state.jack, *state.balls))
    if heads is None:
        rng = np.random.default_rng(0)
        tries = game.scatter(state, game.aim(state, choice), turn.level, rng, TRIES)
        heads = game.batch(state, tries)
    sign, count = 1 if turn.side == "a" else -1, game.count(state)
    lead, held = heads.lead * sign, count.points * (1 if count.holder == turn.side else -1)
    dead = np.isnan(heads.jack[:, 0])
    moved = np.linalg.norm(heads.jack[:, :2] - state.jack.at, axis=1) > away
    kinds = {
        "take-out": ~dead & ~moved,
        "trail": moved,
        "kill": dead & (lead == 0),
        "jack-out": dead & (lead > 0),
    }
    gains = {kind: int(np.sum(happens & (lead > held))) for kind, happens in kinds.items()}
    kind = max(gains, key=lambda kind: gains[kind])
    if shot.style == "strike" or kind == "trail":
        return kind
    beyond = math.dist(state.origin, choice.at) - math.dist(state.origin, state.jack.at)
    if abs(beyond) <= away:
        return "way-in"
    # A ball that is rolled through the head is aimed beyond it, but is no cover.
    if (heads.contacts[lead > held] > 0).sum() > max(np.sum(lead > held) / 2, len(lead) / 10):
        return kind if beyond > 0 else "way-in"
    return "cover" if beyond > 0 else "block"
