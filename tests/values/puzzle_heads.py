"""Heads that may hide a puzzle, and a quick guess at which of them do.

Sound play seldom leaves a head that calls for a rare shot. So a simulated end is searched as it
lay, and also with one side's balls drawn in round the jack and the other's waiting behind it. Each
is tried with several scores. Side a is to play.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

import numpy as np

from jackhigh import SIDES, Choice, JackhighError, Match, Player, Registry, Turn, position
from jackhigh.positions import position_fields
from jackhigh_opponents.openings import call
from jackhigh_opponents.outlook import Outlook
from jackhigh_opponents.search import Search
from jackhigh_tui.career.themes import theme_of

SKILLS = ("county", "international")
FORMATS = {"petanque": "doubles"}
IN_HAND = {"bowls": ((1, 0), (1, 1)), "petanque": ((1, 0), (1, 1), (2, 0))}
"""The balls that each side has left, of those that the order of play allows."""
NEEDS = ((1, 1), (1, 2), (1, 4), (3, 1), (2, 2), (2, 5), (4, 3))
"""The points that each side is short of the game."""
WAITING, BEHIND = 0.65, (8, 16)
"""How often the other side's balls are gathered behind the jack, and how many widths behind."""
TRIES = 48
AS_GOOD, MOST_ALIKE = 0.1, 4
"""After so few tries, a shot within this much chance of the best may yet be as good."""


class KeptGames(Registry):
    """The coach practises afresh for each new `Game`, which takes far longer than its advice."""

    def __init__(self):
        super().__init__()
        self._asked, self._games = {}, {}

    def game(self, name, settings=()):
        if (key := (name, *dict(settings).items())) not in self._asked:
            game = super().game(name, dict(settings))
            self._asked[key] = self._games.setdefault((name, *game.settings.items()), game)
        return self._asked[key]


registry = cache(KeptGames)


@dataclass(frozen=True)
class Lead:
    """A position in which one idea seems to stand out."""

    fields: dict
    skill: str
    theme: str
    margin: float
    shot: Choice
    """The sport's own suggestion for that idea."""
    rivals: list[Choice]
    """The plain shot, and then the best of each other idea, best first."""
    alike: list[Choice]
    """The suggestions for the same idea that may be as good, with `shot` first."""
    offered: int
    """How many shots the sport suggests in all."""


def leads(sport, seed, *, as_played=True):
    """From the end of that seed, the most promising first."""
    found = []
    if fields := played(sport, seed):
        plain, *moved = dealt(fields, np.random.default_rng(seed))
        # A shot at the jack seldom stands out, except in the steadiest hand.
        deals = [(plain, SKILLS[seed % 2])] * as_played + [(balls, SKILLS[-1]) for balls in moved]
        for (balls, skill), left in product(deals, IN_HAND[sport]):
            # A deal may be impossible, and balls that touch may overlap once they are rounded.
            with suppress(JackhighError):
                found += scored(with_in_hand(fields, balls, left), skill)
    return sorted(found, key=lambda lead: -lead.margin)


def played(sport, seed):
    """The head before the last ball of an end between `textbook` players, unless it was killed."""
    game = registry().game(sport, {"format": FORMATS[sport]} if sport in FORMATS else {})
    seats = [Player.parse(f"textbook:{SKILLS[seed // 2 % 2]}", registry())]
    match = Match(registry(), game, dict.fromkeys(SIDES, seats), seed)
    for action in match.run():
        state = action.outcome.state
        if action.outcome.end:
            break
        if state.phase == "play" and sum(state.in_hand.values()) == 1:
            fields = position_fields(game, state, registry())
            return json.loads(json.dumps(fields), parse_float=lambda v: round(float(v), 3))
    return None


def dealt(fields, rng):
    """The balls as they were played; with their balls round the jack; and with ours there."""
    _, state = position(fields, registry())
    jack, size = complex(*fields["jack"]), state.balls[0].diameter
    ranked = sorted(fields["ball"], key=lambda ball: abs(complex(*ball["at"]) - jack))
    near, far = ranked[: (len(ranked) + 1) // 2], ranked[(len(ranked) + 1) // 2 :]
    spots, waiting = [], rng.random() < WAITING
    for place in range(len(near)):
        # On either flank, which leaves the jack open to a firm shot.
        way = (-1) ** place * np.exp(1j * rng.uniform(-0.9, 0.9))
        spots.append(free(spots, jack, way * size * (rng.uniform(1.1, 1.6) + 0.3 * place), size))
    behind = jack + size * complex(rng.normal(0, 2), rng.uniform(*BEHIND))
    for ball in far:
        stray = complex(*ball["at"]) - jack
        gathered = behind, stray / abs(stray) * size * rng.uniform(1.2, 3.5)
        spots.append(free(spots, *(gathered if waiting else (jack, stray)), size))

    def moved(sides):
        return [
            {**ball, "side": sides[place >= len(near)], "at": [round(z.real, 3), round(z.imag, 3)]}
            for place, (ball, z) in enumerate(zip(ranked, map(complex, spots), strict=True))
        ]

    as_played = [{**ball, "side": "ba"[ball["side"] == fields["to_play"]]} for ball in ranked]
    return as_played, moved("ba"), moved("ab")


def with_in_hand(fields, balls, left):
    """Less each side's furthest balls, if it would have too many. The rules say who is up."""
    each = registry().game(fields["sport"], fields["settings"]).balls_each
    in_hand, kept = dict(zip(SIDES, left, strict=True)), []
    for side in SIDES:
        kept += [ball for ball in balls if ball["side"] == side][: each - in_hand[side]]
    return {**fields, "ball": kept, "in_hand": in_hand, "to_play": None}


def free(taken, centre, offset, size):
    """The spot at that offset, or the first further round the centre that no ball lies on."""
    while any(abs(centre + offset - spot) < 1.05 * size for spot in taken):
        offset *= 1.02 * np.exp(0.7j)
    return centre + offset


def scored(fields, skill):
    """A lead for each score. The tries are made once, since the score changes only their worth."""
    game, state = position(fields, registry())
    if state.to_play != "a":
        return
    skills, offered = dict.fromkeys(SIDES, skill), game.candidates(state)
    turn = Turn(game, state, skills, np.random.default_rng(0))
    search = Search(turn, Outlook(game, state, skills))
    trials, hands = search.trials(offered), search.hands(TRIES)
    calls = [each for each in offered if not game.shot(state, each.choice.shot).thrown]
    heads = [game.batch(state, search.scatter(trial, hands)) for trial in trials]
    shots = [game.checked(state, c.choice) for c in (*(t.candidate for t in trials), *calls)]
    target = game.goal(state).points
    for needs in NEEDS:
        score = {side: target - short for side, short in zip(SIDES, needs, strict=True)}
        at = replace(turn, state=replace(state, score=score))
        themes = [theme_of(at, shot, tried) for shot, tried in zip(shots, heads, strict=False)]
        themes += ["leave"] * len(calls)
        outlook = Outlook(game, at.state, skills)
        chances = Search(at, outlook).after(heads)[0].win.mean(axis=1).tolist()
        chances += [call(at, outlook, each).win_chance for each in calls]
        order, best_of = np.argsort(-np.array(chances), kind="stable").tolist(), {}
        for index in order:
            best_of.setdefault(themes[index], index)
        best, *others = best_of.values()
        rivals = list(dict.fromkeys([0, *others]))
        alike = [i for i in order if themes[i] == themes[best] and i not in rivals]
        alike = [i for i in alike if chances[i] > chances[best] - AS_GOOD][:MOST_ALIKE]
        yield Lead(
            fields={**fields, "score": score, "to_play": "a"},
            skill=skill,
            theme=themes[best],
            margin=chances[best] - max(chances[index] for index in rivals),
            shot=shots[best],
            rivals=[shots[i] for i in rivals],
            alike=[shots[i] for i in alike],
            offered=len(shots),
        )
