"""Mines puzzles from simulated play, and adds them to each sport's puzzle file.

    python tests/values/mine_puzzles.py [--count N] [--minutes M] [--jobs N] [SPORT...]

It goes on from the last puzzle in the file. What it finds depends neither on --jobs nor on where
it was stopped. Empty the file to start again.
"""

import argparse
import hashlib
import time
from collections import Counter
from dataclasses import replace

import msgspec
import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from puzzle_heads import leads, registry

from jackhigh.writing import write_whole
from jackhigh_tui.career.puzzles import Answer, Puzzle, judge, puzzles_of, weigh_only
from jackhigh_tui.career.themes import theme_of
from jackhigh_tui.session.asking import worse

SCREENING, CONFIRMING = 5_000, 80_000
MARGIN, SIGMAS = 0.05, 3.0
"""The best idea must beat every other by this much chance, and by so many standard errors."""
PROMISING = 0.05, 0.12
"""The quick guess at the margin that a lead needs: for a rare theme, and for a common one."""
COMMON = {"take-out", "way-in"}
MOST_OF_A_THEME, GRACE = 0.3, 2
"""A theme is rested while it has this share of the set, and so many more."""
STOCK = {"bowls": "running shot at the jack", "petanque": "shoot their best"}
"""The suggestion that a player who does not look at the head would try."""
LEADS_FOLLOWED = 2
ENDS_A_JOB = 6
BARREN = 500
"""After so many ends with no puzzle, the themes that are wanted are taken to be out of reach."""


def rested(found):
    counts = Counter(puzzle.theme for puzzle in found)
    return {theme for theme, n in counts.items() if n >= MOST_OF_A_THEME * len(found) + GRACE}


def weighed(turn, asked):
    """The coach's advice, best first, by the choice. It covers the calls that are on offer too."""
    found = registry().coach().advise(turn, [choice for choice in asked if choice.at])
    return {turn.game.checked(turn.state, advice.choice): advice for advice in found}


def standing(turn, lead):
    """The best shot, and its rivals. None if the best is another idea."""
    found = weighed(turn, [lead.shot, *lead.rivals])
    best = max(found.values(), key=lambda advice: advice.win_chance)
    if theme_of(turn, best.choice) != lead.theme:
        return None
    rivals = [a for c, a in found.items() if c in lead.rivals or theme_of(turn, c) != lead.theme]
    return best, rivals


def margin(best, rivals):
    """0 unless the best stands clear of the noise too."""
    gaps = [(best.win_chance - r.win_chance, np.hypot(best.noise, r.noise)) for r in rivals]
    return min((gap if gap > SIGMAS * noise else 0.0 for gap, noise in gaps), default=0.0)


def puzzle_from(lead, sport, seed, stages):
    """The cheapest tests come first. `stages` counts the leads that reach each."""
    name = hashlib.sha256(msgspec.json.encode([lead.fields, lead.skill])).hexdigest()[:6]
    draft = Puzzle(
        id=f"{sport}-{name}",
        sport=sport,
        theme=lead.theme,
        position=lead.fields,
        skill=lead.skill,
        best=Answer.of(lead.shot),
        seed=seed,
    )
    stages[lead.theme, "screened"] += 1
    if not (found := standing(draft.turn(registry(), 1, SCREENING), lead)):
        return None
    if found[0].win_chance - max(rival.win_chance for rival in found[1]) < MARGIN:
        return None
    stages[lead.theme, "tried"] += 1
    if not (shot := findable(answered(draft, *found), lead)):
        return None
    stages[lead.theme, "confirmed"] += 1
    found = standing(draft.turn(registry(), 2, CONFIRMING), replace(lead, shot=shot))
    if not found or margin(*found) < MARGIN:
        return None
    stages[lead.theme, "graded"] += 1
    return graded(answered(draft, *found), lead, max(found[1], key=lambda r: r.win_chance).choice)


def answered(draft, best, rivals):
    at = best.choice.at and tuple(round(metres, 3) for metres in best.choice.at)
    answer, lead_by = Answer.of(replace(best.choice, at=at)), round(margin(best, rivals), 3)
    return msgspec.structs.replace(draft, best=answer, idea=best.text, margin=lead_by)


def findable(puzzle, lead):
    """The best of the sport's own suggestions for the idea, if that would be judged right."""
    best, *alike = weigh_only(registry(), puzzle, [puzzle.best.choice, *lead.alike])
    first = max(range(len(alike)), key=lambda index: alike[index].win_chance)
    return None if worse(alike[first], best) else lead.alike[first]


def graded(puzzle, lead, next_idea):
    """With its difficulty, if the app calls a suggested shot right, and the rival ideas wrong."""
    if any(judge(registry(), puzzle, shot).right for shot in {lead.rivals[0], next_idea}):
        return None
    if not (right := sum(judge(registry(), puzzle, shot).right for shot in lead.alike)):
        return None
    share = (obvious(puzzle) + right / lead.offered) / 2
    return msgspec.structs.replace(puzzle, share_right=round(share, 3))


def obvious(puzzle):
    """Whether the sport's stock shot solves it. That must not be a way to a high rating."""
    game, state = puzzle.head(registry())
    stock = [c for c in game.candidates(state) if c.text.startswith(STOCK[puzzle.sport])]
    return bool(stock) and judge(registry(), puzzle, stock[0].choice).right


def from_end(sport, seed, resting):
    """At most one puzzle, with the seconds that each theme took and the stages that it reached."""
    began, seconds, stages, followed = time.process_time(), Counter(), Counter(), {}
    for lead in leads(sport, seed, as_played=not resting >= COMMON):
        if lead.margin >= PROMISING[lead.theme in COMMON] and lead.theme not in resting:
            followed.setdefault(lead.theme, lead)
    seconds["looking"] = time.process_time() - began
    for lead in sorted(followed.values(), key=lambda x: x.theme in COMMON)[:LEADS_FOLLOWED]:
        began = time.process_time()
        puzzle = puzzle_from(lead, sport, seed, stages)
        seconds[lead.theme] += time.process_time() - began
        if puzzle:
            return puzzle, seconds, stages
    return None, seconds, stages


def mine(sport, count, minutes=float("inf"), jobs=1):
    path, found = registry().sport(sport).puzzle_file, puzzles_of(registry().sport(sport))
    seed = first = max((puzzle.seed + 1 for puzzle in found), default=0)
    seconds, stages, workers = Counter(), Counter(), effective_n_jobs(jobs)
    while len(found) < count and seconds.total() < 60 * minutes:
        if seed > BARREN + (found[-1].seed if found else 0):
            print(f"{sport}: gave up, since {BARREN} ends had no puzzle of a theme that is wanted")
            break
        resting, ends = rested(found), workers * ENDS_A_JOB if workers > 1 else 1
        batch = Parallel(jobs)(delayed(from_end)(sport, seed + n, resting) for n in range(ends))
        for _, spent, reached in batch:
            seconds.update(spent)
            stages.update(reached)
        for puzzle, *_ in batch:
            seed += 1
            if puzzle:
                found.append(puzzle)
                write_whole(path, msgspec.json.Encoder().encode_lines(found))
                print(f"{sport} {len(found)}: {puzzle.theme}, from end {puzzle.seed}", flush=True)
            if len(found) == count or rested(found) != resting:
                break  # The rest of the batch was searched for the wrong themes.
    report(sport, found, seed - first, seconds, stages)


def report(sport, found, ends, seconds, stages):
    counts, looking = Counter(puzzle.theme for puzzle in found), seconds.pop("looking", 0)
    print(f"{sport}: {len(found)} in all. Looking through {ends} ends took {looking:.0f} s of CPU")
    for theme in sorted({*counts, *seconds}):
        steps = ", ".join(f"{n} {stage}" for (of, stage), n in stages.items() if of == theme)
        print(f"  {theme:<9}{counts[theme]:>4} in all {seconds[theme]:>6.0f} s  {steps}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sports", nargs="*")
    parser.add_argument("--count", type=int, default=100, help="stop at so many in a sport")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="of CPU for a sport")
    parser.add_argument("--jobs", type=int, default=-1)
    asked = parser.parse_args()
    for sport in asked.sports or [s for s in registry().sports if registry().sport(s).puzzle_file]:
        mine(sport, asked.count, asked.minutes, asked.jobs)


if __name__ == "__main__":
    main()
