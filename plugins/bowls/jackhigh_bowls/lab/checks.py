"""Each published figure, measured again on the engine."""

import math
from collections.abc import Callable, Iterator
from typing import Literal, TypeAlias

import numpy as np

from jackhigh import SKILLS, Check, Choice, Delivery, Skill, State, Table
from jackhigh_bowls.game import BowlsGame
from jackhigh_bowls.green import PACE_DISTANCE
from jackhigh_bowls.hand import Course
from jackhigh_bowls.lab import published
from jackhigh_bowls.lab.fitting import fit_offset
from jackhigh_bowls.settings import OFFSET
from jackhigh_mechanisms.bias_laws import toppling_speed
from jackhigh_mechanisms.bias_paths import GRIP, REST_SPEED

Games: TypeAlias = Callable[..., BowlsGame]
Checks: TypeAlias = Iterator[Check | Table]

CROSS = "Cross 1998"
STANDARD = "World Bowls Performance Standards"
GLEN_EDEN = "Glen Eden test report, 2023"
PACES = range(10, 19)
MEAN_MISSES = (1.76, 1.04, 0.63, 0.35)


def _verdict(holds: bool) -> Literal["agrees", "fails"]:
    return "agrees" if holds else "fails"


def _fitted(holds: bool) -> Literal["fitted", "fails"]:
    return "fitted" if holds else "fails"


def _empty(game: BowlsGame) -> State:
    """A rink with the jack out of the way."""
    jack = game.ball("jack", None, (2.0, game.green.bank), {})
    in_hand, nil = dict.fromkeys(game.sides, 1), dict.fromkeys(game.sides, 0)
    return game.arrange(jack, (), origin=None, to_play="a", in_hand=in_hand, score=nil)


def _draw(game: BowlsGame, distance: float) -> tuple[State, Delivery]:
    state = _empty(game)
    return state, game.aim(state, Choice("draw", (0.0, state.origin[1] + distance)))


def spiral_error(game: BowlsGame, distance: float) -> float:
    """The furthest that any frame of a draw lies from Cross's spiral, the last included."""
    state, delivery = _draw(game, distance)
    motion, pace, bowl = game.motion(state, delivery), game.settings["pace"], game.green.bowl
    launch, line = delivery.values["speed"], np.radians(90 - delivery.values["angle"])
    speeds = np.maximum(launch - bowl.deceleration * motion.times, REST_SPEED)
    p = published.shape(pace, bowl.radius, bowl.offset)
    exact = np.array([published.spiral(launch, speed, pace, p) for speed in speeds])
    x, y, _ = motion.centres[:, -1].T
    return float(abs(x + 1j * y - complex(*state.origin) - exact * np.exp(1j * line)).max())


def spiral(games: Games) -> Checks:
    runs = [(pace, distance) for pace in (10, 12, 14, 16, 18) for distance in (23, 29, 35)]
    worst = max(spiral_error(games(pace=pace), distance) for pace, distance in runs)
    measured = f"within {worst * 1000:.4f} mm"
    note = f"Every frame of {len(runs)} draws, from 10 to 18 s and 23 to 35 m."
    yield Check("Spiral path", "within 0.01 mm", measured, _verdict(worst < 1e-5), CROSS, note)
    control = spiral_error(games(bias="arc"), PACE_DISTANCE)
    yield Check(
        "Spiral path, control",
        "an arc must miss it",
        f"by {control:.2f} m",
        _verdict(control > 1),
        CROSS,
    )


def _crawl(game: BowlsGame) -> tuple[float, float]:
    """The seconds and metres from the speed at which the engine stops a bowl to a full stop."""
    seconds = REST_SPEED / game.green.deceleration
    return seconds, REST_SPEED * seconds / 2


def _shape(game: BowlsGame) -> tuple[float, float]:
    """The widest draw and where it comes, as parts of the chord to a full stop."""
    course = Course.drawn(game.simulator, PACE_DISTANCE)
    rest, heading = course.passing()
    place = course.widest().at / (rest + heading * _crawl(game)[1])
    return abs(place.imag), place.real


def draw_geometry(games: Games) -> Checks:
    for p, width, along in ((5, 0.0731, 0.634), (8, 0.0459, 0.633)):
        offset = published.shape(14, games().green.bowl.radius, 0.001) / p
        share, place = _shape(games(offset=offset))
        yield Check(
            f"Widest draw at p = {p}",
            f"{width} D at {along} D",
            f"{share:.4f} D at {place:.3f} D",
            _verdict(abs(share - width) < 5e-5 and abs(place - along) < 1e-3),
            CROSS,
        )


def timed_run(game: BowlsGame) -> float:
    """Seconds to a full stop for a bowl whose path is 27 m long, with the last crawl put back."""
    state, delivery = _draw(game, PACE_DISTANCE)
    seconds, metres = _crawl(game)
    path = game.motion(state, delivery).centres[:, -1]
    length = np.linalg.norm(np.diff(path, axis=0), axis=1).sum() + metres
    rest = game.deliver(state, delivery, np.random.default_rng(0)).events[-1].t
    return (rest + seconds) * math.sqrt(PACE_DISTANCE / length)


def pace(games: Games) -> Checks:
    worst = max(abs(timed_run(games(pace=pace)) - pace) for pace in PACES)
    yield Check(
        "Pace round trip",
        "10 to 18 s over 27 m",
        f"each within {worst * 1000:.3f} ms",
        _verdict(worst < 0.001),
        "the Laws' definition of pace",
        "27 m along the path. A bowl that stops 27 m away in a straight line takes longer.",
    )
    paces = [math.sqrt(2 * PACE_DISTANCE / (mu * published.G)) for mu in (0.038, 0.032, 0.025)]
    yield Check(
        "Measured frictions 0.038, 0.032, 0.025",
        "a legal pace, 10 to 18 s",
        ", ".join(f"{pace:.1f}" for pace in paces) + " s",
        _verdict(all(PACES[0] <= pace <= PACES[-1] for pace in paces)),
        f"Brearley and Bolt 1958, through {CROSS}",
    )


def _widest(game: BowlsGame) -> float:
    """The draw of a bowl from the test ramp."""
    distance = published.ramp_distance(game.settings["pace"])
    return Course.drawn(game.simulator, distance).widest().width


def glen_eden(games: Games) -> Checks:
    pace, draw = 16.5, (2.25 + 2.07) / 2
    offset = fit_offset(games(), pace, draw, published.ramp_distance(pace))
    yield Check(
        "Bias from Glen Eden",
        f"{draw:.2f} m of draw at {pace} s",
        f"offset {offset:.3f} mm",
        _fitted(round(offset, 2) == OFFSET.default),
        GLEN_EDEN,
        "The mean of 2.25 m and 2.07 m on the two hands. The default offset is this fit.",
    )
    wide = _widest(games(pace=pace, offset=1.0))
    yield Check(
        "Cross's 1 mm at Glen Eden",
        f"{draw:.2f} m",
        f"{wide:.2f} m",
        "limit",
        f"{CROSS}; {GLEN_EDEN}",
        f"The textbook offset draws {wide / draw - 1:.0%} too wide on this green.",
    )


def draw_floor(games: Games) -> Checks:
    floor, drawn = 0.75, _widest(games(pace=10))
    needed = fit_offset(games(), 10, floor, published.ramp_distance(10))
    fast = Course.drawn(games(pace=18, offset=needed).simulator, PACE_DISTANCE).widest()
    yield Check(
        "Draw on a 10 s green",
        f"at least {floor * 1000:.0f} mm",
        f"{drawn * 1000:.0f} mm",
        "limit" if drawn < floor else "agrees",
        f"{STANDARD} 4.2",
        f"The model fails here. An offset of {needed:.2f} mm would pass, but would draw "
        f"{fast.width:.1f} m on an 18 s green.",
    )


def ramp(games: Games) -> Checks:
    decelerations = {pace: games(pace=pace).green.deceleration for pace in PACES}
    speeds = np.sqrt([2 * a * published.ramp_distance(pace) for pace, a in decelerations.items()])
    mean, ideal = speeds.mean(), published.ideal_ramp_speed()
    error = abs(speeds / mean - 1).max()
    yield Check(
        "Ramp test",
        "one exit speed at every pace",
        f"{mean:.3f} m/s ± {error:.1%}",
        _fitted(error < 0.05 and mean < ideal),
        f"{STANDARD}, WBB-01",
        f"The speed is fitted, and is {mean / ideal:.1%} of what a 1 m drop can give.",
    )


def skid(games: Games) -> Checks:
    game, speed = games(), 8.0
    game.simulator.rink = game.simulator.rink._replace(hand_spin=0.0)
    state = _empty(game)
    drive = Delivery("drive", {"hand": "forehand", "speed": speed, "angle": 0.0})
    rolls = game.deliver(state, drive, np.random.default_rng(0)).events[0]
    length = rolls.at[1] - state.origin[1]
    kept = abs(game.simulator.passing(speed, length + 1e-6)[1])
    exact_length, exact_kept = published.skid(speed, GRIP)
    yield Check(
        f"Skid from {speed:g} m/s with no spin",
        f"{exact_length:.3f} m, to {exact_kept:.3f} m/s",
        f"{length:.3f} m, to {kept:.3f} m/s",
        _verdict(math.isclose(length, exact_length) and abs(kept - exact_kept) < 1e-4),
        "the closed form for a sphere",
        "The sliding friction is an estimate.",
    )


def mean_miss(game: BowlsGame, skill: Skill, tries: int = 4000) -> float:
    """How far from their target draws to 27 m stop, on an open green."""
    state, delivery = _draw(game, PACE_DISTANCE)
    hand = game.scatter(state, delivery, skill, np.random.default_rng(0), tries)
    courses = (Course(game.simulator, state.origin, hand[i].values) for i in range(tries))
    target = complex(0.0, state.origin[1] + PACE_DISTANCE)
    return float(np.mean([abs(course.passing()[0] - target) for course in courses]))


def skills(games: Games) -> Checks:
    game = games()
    for skill, wanted in zip(SKILLS, MEAN_MISSES, strict=True):
        miss = mean_miss(game, skill)
        yield Check(
            f"Mean miss of a draw, {skill}",
            f"{wanted * 100:.0f} cm",
            f"{miss * 100:.0f} cm",
            _fitted(abs(miss / wanted - 1) < 0.1),
            "this project's definition of the skill",
        )


def models(games: Games) -> Checks:
    rows = []
    for name in ("precess", "lean", "arc"):
        widest = [
            Course.drawn(games(bias=name, pace=pace).simulator, PACE_DISTANCE).widest()
            for pace in (10, 14, 18)
        ]
        rows.append((name, *(f"{w.width:.2f} m at {w.along:.0%}" for w in widest)))
    topples = toppling_speed(games().green.bowl)
    note = f"Lean ends where the bowl topples, at {topples:.3f} m/s; the rest is run straight."
    yield Table("Widest draw over 27 m", ("bias", "10 s", "14 s", "18 s"), tuple(rows), note)


CHECKS = (spiral, draw_geometry, pace, glen_eden, draw_floor, ramp, skid, skills, models)
