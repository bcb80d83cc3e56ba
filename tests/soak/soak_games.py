"""Random games through `Match` and the whole referee, each with a fan of ends from one jack."""

import numpy as np
import soak_fans
from soak_conditions import any_value, one_of, random_game, sport_of

from jackhigh import Choice, IllegalChoice, Match, Player
from jackhigh.records import parse_record, whole_record
from jackhigh.testing import services
from jackhigh.testing.findings import found
from jackhigh.testing.refereeing import RefereeChecker

GAMES = 3
"""On each draw of the settings, since its tables take longer to make than a game to play."""
MOST_ACTIONS = 3000
BLANK_ENDS = 50
"""After so many in a row the seats are shown the ground. On a steep green a blind aim can lose
every bowl, and by the Laws tied ends then go on for ever."""
WILD = 0.12
"""How often a choice is any shot at all, at any spot or with any launch."""
SAMPLED = 0.02
"""How often an action also gets the conformance kit's slower checks."""
LONGEST_RUN = 120.0
"""Seconds. A ball that runs for longer was stopped only by an engine's limit on its steps."""


def faults(registry, seed, fan, tally):
    """Play stops at the first action with a fault."""
    rng = np.random.default_rng(seed)
    game, given = random_game(registry, sport_of(seed, rng), rng)
    where = " ".join([game.sport.name, *(f"{key}={value}" for key, value in given.items())])
    for _ in range(GAMES):
        tally[f"games of {game.sport.name} {game.format.name}"] += 1
        tally.update(f"games with {way}" for way in _ways_of_scoring(game))
        yield from found(_played(_seated(registry, game, rng), fan, rng, tally), where)


def _ways_of_scoring(game):
    given = game.settings
    yield from (f"{name}={given[name]}" for name in ("sets", "powerplays") if given.get(name))
    for name, value in (("scorer", "consistency"), ("tiebreak", "bowl")):
        if given.get(name) == value:
            yield f"{name}={value}"


def _seated(registry, game, rng):
    """Hands of any level, with any reading of the ground."""
    kinds = ("person:{}", "simple:{}:blind", "simple:{}:knows", "simple:{}:learns")
    players = {
        side: [
            Player.parse(one_of(kinds, rng).format(rng.integers(1, 11)), registry)
            for _ in game.format.roles
        ]
        for side in game.sides
    }
    return Match(registry, game, players, int(rng.integers(2**53)))


def _played(match, fan, rng, tally):
    game, umpire, jacks = match.game, RefereeChecker(match.game), []
    scene = game.scene(match.start)
    while not (before := match.state).over:
        if match.steps == MOST_ACTIONS:
            yield f"the game is still not over after {MOST_ACTIONS:,} actions"
            return
        if before.phase == "play" and before.jack and _all_in_hand(game, before):
            jacks.append(before)
        last = before.card[-BLANK_ENDS:]
        if len(last) == BLANK_ENDS and not any(end.points or end.other_points for end in last):
            _show_the_ground(match)
        action = _act(match, scene, rng)
        faults = [*umpire.faults(before, action), *_head_faults(game, scene, before, action)]
        if rng.random() < SAMPLED:
            faults += _service_faults(match, before, action)
        if faults:
            yield from found(faults, f"action {match.steps} ({action.choice.shot})")
            return
        ended = action.outcome.end is not None
        tally.update({"ends": ended, "ends through Match": ended, "actions through Match": 1})
        if end := action.outcome.end:
            tally["ends in which both sides scored"] += bool(end.other_points)
            tally["ends with a power play"] += bool(end.doubled)
            tally["ends of one bowl each"] += "one bowl" in game.status(before).stage
    tally["games in which time was called"] += bool(match.state.time_called)
    if parse_record(whole_record(match)).actions != tuple(match.actions):
        yield "the record does not read back as it was played"
    if fan and jacks and game.format.name != "precision":
        yield from soak_fans.faults(game, one_of(jacks, rng), fan, rng, tally)


def _show_the_ground(match):
    match.players = {
        side: (Player.parse("simple:10:knows", match.registry),) * len(seats)
        for side, seats in match.players.items()
    }


def _all_in_hand(game, state):
    return all(left == game.balls_each for left in state.in_hand.values())


def _act(match, scene, rng):
    game, state = match.game, match.state
    if rng.random() < WILD:
        try:
            return match.play(_wild(game, state, scene, rng))
        except IllegalChoice:
            pass
    return match.play(one_of(game.candidates(state), rng).choice)


def _wild(game, state, scene, rng):
    shot = one_of(game.shots(state), rng)
    free = (*shot.controls, *shot.launch) if rng.random() < 0.5 else shot.controls
    at = rng.uniform(scene.low, scene.high)
    if state.balls and rng.random() < 0.5:
        at = one_of(state.balls, rng).at
    return Choice(shot.name, tuple(at), {setting.name: any_value(setting, rng) for setting in free})


def _head_faults(game, scene, before, action):
    outcome = action.outcome
    balls = [ball for ball in (outcome.head.jack, *outcome.head.balls) if ball]
    centres = np.array([ball.centre for ball in balls]).reshape(1, -1, 3)
    if not np.isfinite([*centres.flat, *(n for e in outcome.events for n in (e.t, *e.at))]).all():
        yield "a ball or an event is at NaN"
    if any(event.t > LONGEST_RUN for event in outcome.events):
        yield f"a ball ran for over {LONGEST_RUN:g} s"
    yield from soak_fans.place_faults(scene, centres, [ball.radius for ball in balls])
    if action.delivery and before.phase == "play" and game.format.name != "precision":
        lost = len(before.balls) + 1 - len(outcome.head.balls)
        if lost and not any("dead" in verdict.text for verdict in outcome.verdicts):
            yield "a ball vanished without a ruling"


def _service_faults(match, before, action):
    game = match.game
    yield from services.candidate_faults(game, before)
    yield from services.scene_faults(game, action.outcome.head)
    if action.delivery:
        yield from services.motion_faults(game, before, action.delivery, action.outcome)
    if action.intended and before.phase == "play":
        yield from services.batch_faults(game, before, action.intended)
        if before.jack:
            yield from services.across_faults(game, before, action.intended)
            yield from services.position_faults(match.registry, game, before)
