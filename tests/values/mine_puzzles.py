"""Mines puzzles from simulated play, and writes them to each sport's puzzle file.

python tests/values/mine_puzzles.py [--count N] [--games N] [--jobs N] [SPORT...]
"""

import argparse
import hashlib
import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache

import msgspec
import numpy as np
from joblib import Parallel, delayed

from jackhigh import SIDES, JackhighError, Match, Player, Registry
from jackhigh.positions import position_fields
from jackhigh_tui.career.puzzles import Answer, Puzzle, judge
from jackhigh_tui.career.themes import theme_of
from jackhigh_tui.session.asking import worse

SKILLS = ("county", "international")
FORMATS = {"petanque": ("singles", "doubles", "doubles")}
ENDS, MOST_LEFT = 4, 3
"""Ends of each game that are searched, from the ball at which so many are left."""
SCREENING, CONFIRMING = 3_000, 80_000
MARGIN, SIGMAS = 0.05, 3.0
"""The best idea must beat every other by this much chance, and by so many standard errors."""
MOST_OF_A_THEME = 0.3
GAMES_A_ROUND = 4
registry = cache(Registry)


def heads(sport, seed):
    """Late in ends between `textbook` players, at scores where the end matters."""
    rng = np.random.default_rng(seed)
    skill, formats = SKILLS[seed % 2], FORMATS.get(sport)
    game = registry().game(sport, {"format": formats[seed % len(formats)]} if formats else {})
    seats = [Player.parse(f"textbook:{skill}", registry())]
    match = Match(registry(), game, dict.fromkeys(SIDES, seats * len(game.format.roles)), seed)
    target = game.goal(match.state).points
    for action in match.run():
        state = action.outcome.state
        if state.over or state.end > ENDS:
            return
        if state.phase == "play" and 0 < sum(state.in_hand.values()) <= MOST_LEFT:
            score = dict(zip(SIDES, (target - rng.integers(1, 5, 2)).tolist(), strict=True))
            fields = position_fields(game, replace(state, score=score, end=1), registry())
            yield json.loads(json.dumps(fields), parse_float=lambda v: round(float(v), 3)), skill


def ideas(turn, including=()):
    """The coach's best shot with its theme, and its rivals: the plain shot and other themes."""
    plain = turn.game.checked(turn.state, turn.game.candidates(turn.state)[0].choice)
    found = registry().coach().advise(turn, [plain, *including])
    themes = [theme_of(turn, advice.choice) for advice in found]
    rivals = [a for a, t in zip(found, themes, strict=True) if t != themes[0] or a.choice == plain]
    return found[0], themes[0], rivals


def margin(best, rivals):
    """0 unless the best stands clear of the noise too."""
    gaps = [(best.win_chance - r.win_chance, np.hypot(best.noise, r.noise)) for r in rivals]
    return min((gap if gap > SIGMAS * noise else 0.0 for gap, noise in gaps), default=0.0)


def puzzle_in(sport, fields, skill, full):
    name = hashlib.sha256(msgspec.json.encode([fields, skill])).hexdigest()[:6]
    draft = Puzzle(f"{sport}-{name}", sport, "", fields, skill, Answer("", None, {}), 0.0, 0.0)
    best, theme, rivals = ideas(draft.turn(registry(), 1, SCREENING))
    if theme in full or best.win_chance - max(r.win_chance for r in rivals) < MARGIN:
        return None
    best, confirmed, rivals = ideas(turn := draft.turn(registry(), 2, CONFIRMING))
    if confirmed != theme or (lead := margin(best, rivals)) < MARGIN:
        return None
    if best.choice.at:
        best = replace(
            best, choice=replace(best.choice, at=tuple(round(v, 3) for v in best.choice.at))
        )
    return graded(
        msgspec.structs.replace(
            draft, theme=theme, best=Answer.of(best.choice), margin=round(lead, 3)
        ),
        turn,
    )


def graded(puzzle, turn):
    """With its difficulty, if on a third seed a suggested shot solves it and the plain one fails."""
    game, state = turn.game, turn.state
    offered = [game.checked(state, candidate.choice) for candidate in game.candidates(state)]
    alike = [c for c in offered[1:] if c.at and theme_of(turn, c) == puzzle.theme]
    best = game.checked(state, puzzle.best.choice)
    if not best.at:
        alike = [best]
    found = (
        registry().coach().advise(puzzle.turn(registry(), 3), [c for c in (best, *alike) if c.at])
    )
    figures = {game.checked(state, advice.choice): advice for advice in found}
    right = [c for c in alike if not worse(figures[c], figures[best])]
    if not right or judge(registry(), puzzle, offered[0]).right:
        return None
    if not judge(registry(), puzzle, max(right, key=lambda c: figures[c].win_chance)).right:
        return None
    return msgspec.structs.replace(puzzle, share_right=round(len(right) / len(offered), 3))


def from_game(sport, seed, full):
    """At most one from each end."""
    found, jacks = [], set()
    for fields, skill in heads(sport, seed):
        # Balls that touch may overlap once they are rounded to the millimetre.
        with suppress(JackhighError):
            if (jack := tuple(fields["jack"])) not in jacks and (
                puzzle := puzzle_in(sport, fields, skill, full)
            ):
                found.append(puzzle)
                jacks.add(jack)
    return found


def mine(sport, asked):
    found, counts, most = [], Counter(), MOST_OF_A_THEME * asked.count
    for first in range(0, asked.games, GAMES_A_ROUND):
        full = {theme for theme, count in counts.items() if count >= most}
        seeds = range(first, first + GAMES_A_ROUND)
        for puzzles in Parallel(asked.jobs)(delayed(from_game)(sport, s, full) for s in seeds):
            found += puzzles
        counts = Counter(puzzle.theme for puzzle in found)
        registry().sport(sport).puzzle_file.write_bytes(msgspec.json.Encoder().encode_lines(found))
        print(f"{sport}: {len(found)} from {seeds.stop} games: {dict(counts)}", flush=True)
        if len(found) >= asked.count:
            break


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sports", nargs="*")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--jobs", type=int, default=-1)
    asked = parser.parse_args()
    for sport in asked.sports or [s for s in registry().sports if registry().sport(s).puzzle_file]:
        mine(sport, asked)


if __name__ == "__main__":
    main()
