"""From the keys of a position file to a game and a state."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from jackhigh.contracts.game import Game
from jackhigh.errors import JackhighError, blame, fold, pick, within
from jackhigh.messages import msg
from jackhigh.positions.balls import check_ids, check_overlaps, read_balls, read_point
from jackhigh.positions.playing import has_jack
from jackhigh.positions.progress import progressed, word
from jackhigh.registry import Registry
from jackhigh.settings import Setting, parse_given
from jackhigh.state import Ball, State
from jackhigh.typed_files import read_toml, require, table
from jackhigh.values import SIDES, Frozen, Point, Side, Values

BEYOND_THE_HEAD = ("phase", "player", "winner", "card", "referee")
LESSON_KEYS = ("title", "note", "try")
KEYS = (
    *("sport", "origin", "jack", "to_play", "in_hand", "score", "settings", "ball"),
    *("end", "direction", "time_called", "minutes_left"),
    *BEYOND_THE_HEAD,
    *LESSON_KEYS,
)
DEAD = "dead"
"""In place of the jack's x and y."""
FURTHEST_ORIGIN = 200.0
MOST_TOSSES = 20


def read_position(
    path: str | Path, registry: Registry, settings: Values = Frozen()
) -> tuple[Game, State]:
    """The game and state in a position file. `settings` override the file's."""
    with within(path):
        return position(read_toml(Path(path)), registry, settings)


def position(fields: Values, registry: Registry, settings: Values = Frozen()) -> tuple[Game, State]:
    """The game and state for a mapping with the keys of a position file."""
    given = table(dict(fields), KEYS)
    require(given, "sport")
    sport = registry.sport(given["sport"])
    with within("settings"):
        overridden = {fold(key) for key in settings}
        own = {
            k: v for k, v in table(given.get("settings", {})).items() if fold(k) not in overridden
        }
        game = registry.game(sport.name, {**own, **settings})
    return game, state_of(game, given)


def state_of(game: Game, given: Values) -> State:
    """The state in a game that is already made. The keys must have their proper names."""
    with blame(f"sport '{game.sport.name}'"):
        read = progressed(game, _head(game, given), given)
        state = game.checked_position(read)
        if state.balls != read.balls:
            check_overlaps(state.jack, state.balls)
        if state.jack is None or given.keys() & BEYOND_THE_HEAD:
            _try_out(game, state)
        return state


def _head(game: Game, given: Values) -> State:
    """The sport arranges a head in play. Any other moment is made from the start of a game."""
    if not given.keys() & {"phase", "winner"} and has_jack(game):
        require(given, "jack")
    to_play = None
    if given.get("to_play") is not None:
        with within("to_play"):
            to_play = pick(given["to_play"], game.sides, msg("side"))
    start = _start(game, to_play or "a")
    with within("jack"):
        jack = _jack(game, given.get("jack"))
    balls = read_balls(game, given.get("ball", []), start)
    check_overlaps(jack, balls)
    with within("origin"):
        origin = _origin(given["origin"]) if "origin" in given else None
    with within("in_hand"):
        in_hand = _in_hand(game, balls, given.get("in_hand", {}))
    check_ids(game, balls, in_hand)
    with within("score"):
        score = {**start.score, **_by_side(given.get("score", {}))}  # A handicap may give a start.
    with within("phase"):
        phase = word(given.get("phase", "play"))
    if jack and fold(phase) == "play" and "winner" not in given:
        if to_play and not in_hand[to_play] and any(in_hand.values()):
            ball = game.sport.words.ball
            text = msg("to_play: side {side} has no {ball} in hand", side=to_play, ball=ball)
            raise JackhighError(text)
        head = game.arrange(
            jack, balls, origin=origin, to_play=to_play, in_hand=in_hand, score=score
        )
        if to_play and not (head.over or any(in_hand.values())):
            head = replace(head, to_play=to_play)  # With no ball left, the rules name nobody.
        return replace(head, phase="play") if "phase" in given else head
    head = replace(start, jack=jack, balls=balls, in_hand=in_hand, score=score, phase=phase)
    return replace(head, origin=origin or start.origin, to_play=to_play or "a")


def _start(game: Game, side: Side) -> State:
    """After a toss that this side won, if it can."""
    for seed in range(MOST_TOSSES):
        if (start := game.start(np.random.default_rng(seed))).to_play == side:
            break
    return start


def _jack(game: Game, given: object) -> Ball | None:
    if given is None or fold(str(given)) == DEAD:
        return None
    return game.ball("jack", None, read_point(given), {})


def _origin(given: object) -> Point:
    origin = read_point(given)
    if max(map(abs, origin)) > FURTHEST_ORIGIN:
        raise JackhighError(msg("it is far off the ground"))
    return origin


def _in_hand(game: Game, balls: tuple[Ball, ...], given: object) -> dict[Side, int]:
    """By default a side has every ball that is not on the ground."""
    unplayed = {side: game.balls_each - sum(b.side == side for b in balls) for side in SIDES}
    in_hand = unplayed | _by_side(given)
    for side in SIDES:
        if in_hand[side] > unplayed[side]:
            text = msg(
                "side {side} can have at most {most} left of its {all} in {format}",
                side=side,
                most=unplayed[side],
                all=game.balls_each,
                format=game.format.name,
            )
            raise JackhighError(text)
    return in_hand


def _by_side(given: object) -> dict[Side, int]:
    counts = parse_given(
        (Setting(s, 0, "", low=0, high=999) for s in SIDES), table(given), msg("side")
    )
    return {side: int(counts[side]) for side in SIDES if side in counts}


def _try_out(game: Game, state: State) -> None:
    """A sport need not check a position. If it cannot use one, this is the time to find out."""
    game.status(state)
    game.count(state)
    goal = game.goal(state)
    if state.over:
        return
    game.shots(state)
    behind, ahead = sorted(goal.standing(state.score).values())
    level = behind == ahead and game.scorer.scores_both_sides
    if state.phase != "play" and goal.points and ahead >= goal.points and not level:
        raise JackhighError(msg("score: that game is already won, so it needs a winner"))
