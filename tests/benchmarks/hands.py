"""Scripted people, who play the menu's quick games through a session with a timed release.

python tests/benchmarks/hands.py [--games N] [--sport NAME] [--level LEVEL] [PAIRING...]
"""

import argparse
from dataclasses import dataclass, replace

import numpy as np
from joblib import Parallel, delayed
from loaded import registry

from jackhigh import Match, Player
from jackhigh.living import allowing
from jackhigh_play import roster
from jackhigh_play.analysis.arena import interval
from jackhigh_play.protocol.swing import QUICK, WAITS, Swing
from jackhigh_play.session import Session
from jackhigh_play.session.hints import FIRST_BUDGET
from jackhigh_play.setup import matches
from jackhigh_play.venues import home_game

EYE = 0.2
"""The share by which a reader misjudges how far a ball has strayed."""
SEEN = 40
"""The balls that the coach has seen of each person before the game."""
ADVICE = 4000
"""A tenth of a settled hint's budget, so that the games take minutes and not hours."""


@dataclass
class Person:
    """Leaves the marker on the jack."""

    error: float = 0.040
    """The standard deviation of a press, in seconds."""

    def line_up(self, session, rng):
        pass

    def presses(self, swing, shot, rng):
        return np.array(swing.marks) + self.error * rng.standard_normal(2)


class Masher(Person):
    def presses(self, swing, shot, rng):
        return np.cumsum(rng.uniform(0.15, 1.5, 2))


class Metronome(Person):
    """Keeps perfectly to the best fixed rhythm."""

    def presses(self, swing, shot, rng):
        return np.cumsum(np.mean(WAITS, axis=1)) * (QUICK if shot.style == "strike" else 1)


class Reader(Person):
    """Goes for the jack, with the marker opposite to the last few runs on this hand."""

    def choice(self, session):
        aim = session.aim
        return replace(aim.choice, at=aim.state.jack.at)

    def line_up(self, session, rng):
        choice = self.choice(session)
        aim = session.aim.taking(choice)
        traces = session.aiming.ground.traces_for(aim) if aim.shot.thrown else []
        strays = [t.right for t in traces], [t.further for t in traces if t.further is not None]
        cure = [-np.mean(each or [0.0]) * (1 + EYE * rng.standard_normal()) for each in strays]
        session.aiming.choose(allowing(choice, tuple(cure)))


class Striker(Reader):
    """Drives or shoots whenever there is something to hit."""

    def choice(self, session):
        game, state = session.aim.game, session.aim.state
        ideas = [idea.choice for idea in session.aiming.targets]
        return next((c for c in ideas if game.shot(state, c.shot).style == "strike"), ideas[0])


class Listener(Reader):
    """Takes the coach's shot, but reads the ground as any other reader does."""

    def choice(self, session):
        return registry().coach().advise(session.releasing.turn(ADVICE))[0].choice


PAIRINGS = {
    "choice": (Listener(), Reader()),
    "reading": (Reader(), Person()),
    "ordinary": (Reader(), "usual"),
    "good": (Reader(0.020), "usual"),
    "shaky": (Reader(0.070), "usual"),
    "guided": (Reader(0.090), "gentle"),
    "masher": (Masher(), "gentle"),
    "metronome": (Metronome(), "gentle"),
    "striker": (Striker(), "usual"),
}
"""A person, and another person or the computer."""


def seated(sport, people, level, seed, rng):
    def player(side, who):
        if isinstance(who, Person):
            return Player(side, "person", "county")
        if who == "gentle":
            return roster.opponent(registry(), sport, roster.GENTLE_LEVEL)
        return (
            roster.opponent(registry(), sport, level) if level else roster.usual(registry(), sport)
        )

    game = home_game(registry(), sport, registry().sport(sport).quick_game, trials=False)
    players = {side: [player(side, who)] for side, who in people.items()}
    session = matches.quick(Session(Match(registry(), game, players, seed)))
    session.releasing.mode, session.releasing.marks_seed = "timed", seed
    hands, shot = session.releasing.hands, game.sport.shots[0]
    for side, who in people.items():
        for _ in range(SEEN * isinstance(who, Person)):
            swing = Swing.of(shot, rng)
            hands[side] = hands[side].after(replace(swing, presses=who.presses(swing, shot, rng)))
    return session


def play(sport, name, level, seed):
    """Whether the first person won, and the coach's forecast of that at their first ball."""
    people, rng = dict(zip("ab", PAIRINGS[name], strict=True)), np.random.default_rng(seed)
    session, forecast = seated(sport, people, level, seed, rng), None
    session.start()
    while not session.finished:
        if (aim := session.aim) is None:
            session.go_on()
            continue
        person = people[aim.state.to_play]
        if aim.state.phase == "play":
            if forecast is None:
                forecast = registry().coach().win_chance(session.releasing.turn(FIRST_BUDGET))
            person.line_up(session, rng)
            if session.aiming.objection:
                session.aiming.choose(session.aiming.targets[0].choice)
        shot = session.aim.shot
        swing = session.releasing.planned(shot)
        for clock in (0.0, *(person.presses(swing, shot, rng) if swing else ())):
            session.press(float(clock))
    return session.match.state.winner == "a", forecast


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairings", nargs="*", default=list(PAIRINGS))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--sport", action="append")
    parser.add_argument("--level", type=float, help="in place of the usual opponent's")
    asked = parser.parse_args()
    for sport in asked.sport or registry().sports:
        home_game(registry(), sport).prepare()
        for name in asked.pairings:
            games = (delayed(play)(sport, name, asked.level, seed) for seed in range(asked.games))
            wins, forecasts = np.sum(Parallel(asked.jobs)(games), axis=0)
            low, high = interval(int(wins), asked.games)
            print(
                f"{sport}: {name} wins {wins:.0f} of {asked.games} ({low:.0%} to {high:.0%}); "
                f"the coach said {forecasts / asked.games:.0%}",
                flush=True,
            )


if __name__ == "__main__":
    main()
