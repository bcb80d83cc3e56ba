"""Published figures against the engine's, and a workload to time it on."""

import math
from collections.abc import Iterator
from typing import Literal, cast

import numpy as np

from jackhigh import SIDES, SKILLS, Ball, Check, Choice, Deliveries, Game, Lab, State, Table
from jackhigh_mechanisms.ground_laws import DENSITY, rebound
from jackhigh_petanque import experiments as ex
from jackhigh_petanque.lane import Lane
from jackhigh_petanque.physics import Make
from jackhigh_petanque.shooting import Shooting
from jackhigh_petanque.shots import POINTING, TIR
from jackhigh_petanque.tactics import trials
from jackhigh_petanque.terrains import PISTES

SIMULATOR = "the petanque.skillsafe.ai simulator"
KATSURAGI_LENGTH = 0.097
"""Katsuragi and Durian's inertial drag length, scaled to a boule."""
NEAR, FAULTY = 15, 35
"""Per cent outside a band. Between the two, a miss is a limit of the model and not a fault."""
LENGTHS = (6.0, 8.0, 10.0)
HEADS, TRIES, BOULES = 8, 125, 11


def compared(
    name: str,
    band: tuple[float, float],
    values: list[float],
    unit: str,
    source: str,
    note: str = "",
    *,
    inside: Literal["agrees", "fitted"] = "agrees",
    outside: Literal["fails", "limit"] = "fails",
    places: int = 0,
) -> Check:
    """A check whose verdict follows from the figures, rounded as they are shown."""

    def span(low: float, high: float) -> str:
        ends = dict.fromkeys(f"{end:.{places}f}" for end in (low, high))
        return f"{' to '.join(ends)} {unit}".strip().replace(" °", "°").replace(" %", "%")

    low, high = round(min(values), places), round(max(values), places)
    if band[0] <= low and high <= band[1]:
        return Check(name, span(*band), span(low, high), inside, source, note)
    under = low < band[0]
    miss = round(100 * (1 - low / band[0] if under else high / band[1] - 1))
    if miss <= FAULTY:
        note = f"{note} It is {miss}% too {'low' if under else 'high'}.".strip()
    verdict: Literal["near", "fails", "limit"]
    verdict = "near" if miss <= NEAR else "limit" if miss <= FAULTY else outside
    return Check(name, span(*band), span(low, high), verdict, source, note)


class PetanqueLab(Lab):
    def _lane(self, **settings: object) -> Lane:
        return cast(Lane, self.registry.game("petanque", settings))

    def validate(self) -> Iterator[Check | Table]:
        lane = self._lane(**ex.OPEN_GROUND)
        yield from _impacts(lane)
        yield from _craters(lane)
        yield from _run_outs(lane)
        yield from _carreaux(lane)
        yield from self._skills()
        yield self._runs_by_terrain()
        yield self._best_shots()

    def _skills(self) -> Iterator[Check | Table]:
        lane, solo = self._lane(), cast(Shooting, self._lane(format="precision", solo=True))
        hits = {skill: 100 * ex.hit_rate(lane, skill) for skill in SKILLS}
        totals = {skill: ex.precision_average(solo, skill) for skill in SKILLS}
        best, source = SKILLS[-1], "elite play; the 2024 worlds' best rounds were 54, 49 and 41"
        yield compared(
            "Elite tirs that hit at 7 to 8 m",
            (75, 85),
            [hits[best]],
            "%",
            "elite play",
            inside="fitted",
        )
        yield compared(
            "Elite precision round", (35, 50), [totals[best]], "points", source, inside="fitted"
        )
        rows = []
        for skill in SKILLS:
            miss = trials(lane.physics, lane.plain_boules["a"], 8.0, skill)[0].miss
            rows.append(
                (skill, f"{miss * 100:.0f} cm", f"{hits[skill]:.0f}%", f"{totals[skill]:.0f}")
            )
        columns = "skill", "point's miss at 8 m", "tirs that hit", "precision round"
        yield Table("The four skills, on gravel", columns, tuple(rows), "Means of seeded throws.")

    def _runs_by_terrain(self) -> Table:
        rows = []
        for name in PISTES:
            lane = self._lane(terrain=name)
            runs = {t.shot: t.run for t in trials(lane.physics, lane.plain_boules["a"], 8.0)}
            rows.append((name, *(f"{runs[shot]:.2f} m" for shot in POINTING)))
        columns = "terrain", *(shot.title.lower() for shot in POINTING)
        return Table("How far a point to 8 m runs after it lands", columns, tuple(rows))

    def _best_shots(self) -> Table:
        rows = []
        for name in PISTES:
            lane = self._lane(terrain=name)
            for length in LENGTHS:
                ranked = trials(lane.physics, lane.plain_boules["a"], length)
                misses = {trial.shot: f"{trial.miss * 100:.0f} cm" for trial in ranked}
                best = ranked[0].shot.title.lower()
                rows.append((name, f"{length:g} m", *(misses[shot] for shot in POINTING), best))
        columns = "terrain", "length", *(shot.title.lower() for shot in POINTING), "best"
        note = "The mean miss of a county player. It rests on chosen roughness and difficulties."
        return Table("The best pointing shot", columns, tuple(rows), note)

    def workload(self, game: Game, rng: np.random.Generator) -> list[tuple[State, Deliveries]]:
        """Each shot in turn into a jack and eleven boules, whatever the format allows."""
        if isinstance(game, Shooting):
            game = self._lane()
        work = []
        for _ in range(HEADS):
            state = full_head(game, rng)
            assert state.jack is not None
            for shot in (*POINTING, TIR):
                at = state.balls[0].at if shot is TIR else state.jack.at
                meant = game.aim(state, Choice(shot.name, at))
                work.append((state, game.scatter(state, meant, "county", rng, TRIES)))
        return work


def full_head(game: Game, rng: np.random.Generator) -> State:
    jack = game.ball("jack", None, (rng.uniform(-0.5, 0.5), rng.uniform(7.3, 11.2)), {})
    balls: list[Ball] = []
    while len(balls) < BOULES:
        x, y = rng.normal(jack.at, (0.2, 0.35)).tolist()
        if all(math.dist((x, y), ball.at) > 0.085 for ball in (jack, *balls)):
            balls.append(game.ball(f"boule{len(balls)}", SIDES[len(balls) % 2], (x, y), {}))
    in_hand, score = dict.fromkeys(SIDES, 1), dict.fromkeys(SIDES, 0)
    return game.arrange(jack, tuple(balls), origin=None, to_play="a", in_hand=in_hand, score=score)


def _impacts(lane: Lane) -> Iterator[Check]:
    for hardness, published, note in (
        (35, 0.57, "The formula's factor is calibrated."),
        (52, 0.80, "The source says near 55 HRC, but its formula gives 0.80 at 52."),
    ):
        kept, passed = ex.head_on(lane, 10.0, {"hardness": hardness}, {"hardness": hardness})
        name = f"Restitution at {hardness} HRC, 10 m/s"
        source = f"{SIMULATOR}, after Johnson"
        yield compared(
            name, (published,) * 2, [passed - kept], "", source, note, inside="fitted", places=2
        )
    kept, _ = ex.head_on(lane, 10.0, {}, {})
    name, note = "Speed kept, 700 g full on 700 g", "The default 47 HRC is chosen to give this."
    yield compared(name, (14, 14), [100 * kept], "%", SIMULATOR, note, inside="fitted")
    kept, _ = ex.head_on(lane, 10.0, {"mass": 0.8}, {"mass": 0.65})
    name, note = "Speed kept, 800 g full on 650 g", "Given the last, this tests only momentum."
    yield compared(name, (23, 23), [100 * kept], "%", SIMULATOR, note)


def _craters(lane: Lane) -> Iterator[Check]:
    depths = [1000 * ex.crater_depth(ex.lob(lane, "portee", d, 42.0)) for d in LENGTHS]
    note = "Thrown at 42° to 6, 8 and 10 m. The bearing pressure is fitted."
    yield compared("A portée's crater", (17, 20), depths, "mm", SIMULATOR, note, inside="fitted")
    physics, ball = lane.physics, lane.physics.sphere(Make.of(ex.boule(lane)))
    landings = [physics.ground.landing(u, 1.0, ball, physics.terrain) for u in (1.0, 2.0, 8.0)]
    source = f"spheres on granular beds, as quoted by {SIMULATOR}"
    yield compared(
        "The bed's restitution at 1 m/s",
        (0.1, 0.3),
        [rebound(landings[0].depth, ball, physics.terrain)],
        "",
        source,
        inside="fitted",
        places=2,
    )
    areas = [math.pi * z * (2 * ball.radius - z) for _, _, z in landings[1:]]
    ratios = [ball.mass / KATSURAGI_LENGTH / (DENSITY * area) for area in areas]
    source = "Katsuragi and Durian (2007)"
    note = "Their loose glass beads resist this many times more, from 2 to 8 m/s."
    yield compared(
        "Inertial drag, theirs over ours",
        (1, 1),
        ratios,
        "×",
        source,
        note,
        outside="limit",
        places=1,
    )


def _run_outs(lane: Lane) -> Iterator[Check]:
    runs = [ex.run_out(lane, "roulette", 2.3, 8.0)]
    note = "Thrown at 8° to land at 2.3 m."
    yield compared(
        "A hard roulette's run", (10, 11), runs, "m", SIMULATOR, note, inside="fitted", places=1
    )
    runs = [ex.run_out(lane, "demi-portee", d, 22.0, 20.0) for d in (3.5, 4.5)]
    note = "Thrown at 22° to land at 3.5 and 4.5 m."
    yield compared(
        "A demi-portée's run", (1.9, 3.8), runs, "m", SIMULATOR, note, inside="fitted", places=1
    )
    runs = [100 * ex.run_out(lane, "portee", d, 54.0, 60.0) for d in LENGTHS]
    note = "Longer by choice: a lob that always stops dead would always be the right shot."
    yield compared("A portée's run", (2, 4), runs, "cm", SIMULATOR, note, outside="limit")
    runs = [ex.run_out(lane, "portee", 6.0, loft) for loft in range(30, 66)]
    note = "The most that one degree of loft changes the run, from 30° to 65°, landing at 6 m."
    steepest = 100 * float(np.abs(np.diff(runs)).max())
    yield compared(
        "No cliff in the run",
        (0, 20),
        [steepest],
        "cm",
        "a requirement of play",
        note,
        inside="fitted",
    )


def _carreaux(lane: Lane) -> Iterator[Check | Table]:
    for hardness, stray, turn in ((35, 719, 32), (52, 137, 52)):
        steel = {"hardness": hardness}
        full = [1000 * ex.stray(ex.tir(lane, 9.0, steel, steel))]
        name = f"A full hit's follow-through at {hardness} HRC"
        note = "With no backspin, from 9 m, which is chosen to fit."
        yield compared(name, (stray, stray), full, "mm", SIMULATOR, note)
        glancing = [ex.deflection(ex.tir(lane, 8.0, steel, steel, offset=0.02))]
        yield compared(
            f"Deflection 20 mm off centre at {hardness} HRC", (turn, turn), glancing, "°", SIMULATOR
        )
    rows = []
    for hardness, striker, struck in (
        (35, 0.7, 0.7),
        (47, 0.7, 0.7),
        (55, 0.7, 0.7),
        (47, 0.8, 0.65),
        (47, 0.65, 0.8),
    ):
        own, theirs = ({"hardness": hardness, "mass": mass} for mass in (striker, struck))
        strays = (ex.stray(ex.tir(lane, 8.0, own, theirs, backspin=spin)) for spin in (0, 30, 60))
        masses = f"{striker * 1000:.0f} on {struck * 1000:.0f} g"
        rows.append((f"{hardness} HRC", masses, *(f"{100 * stray:.0f} cm" for stray in strays)))
    columns = "hardness", "masses", "no backspin", "30 rad/s", "60 rad/s"
    note = "How far from its target's place the shooter's boule stops."
    yield Table("The carreau at 8 m", columns, tuple(rows), note)
