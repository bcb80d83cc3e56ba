"""Mines puzzles from simulated play, and adds them to each sport's puzzle file.

    python tests/values/mine_puzzles.py [--again] [--minutes M] [SPORT...]

It goes on from the puzzles in the file, and what it finds does not depend on where it was stopped.
After a change to the physics, the hands or the coach, `--again` first puts each head in the file
through the same tests, which is cheaper than finding new ones.
"""

import argparse
import hashlib
import time
import zlib
from collections import Counter
from dataclasses import replace
from itertools import compress, islice

import msgspec
import numpy as np
from puzzle_ends import Rink, registry
from puzzle_heads import lead_in, lost_unrefined, sifted

from jackhigh_play.career.puzzles import Puzzle, StoredChoice, judge, puzzles_of, weigh_only
from jackhigh_play.career.themes import theme_of
from jackhigh_play.weighing import worse
from jackhigh_play.writing import write_whole

WANTED = {
    "petanque": {"kill": 20, "jack-out": 10, "take-out": 33, "way-in": 31, "trail": 10},
    "bowls": {"kill": 12, "trail": 32, "way-in": 27, "take-out": 30},
}
"""They are mined in this order, so that the rarest find room beside the lazy answers."""
RARE = ("kill", "jack-out")
"""These stand out only in the steadiest hand."""
SKILLS = ("international", "county")
OF_A_SET, OF_A_THEME = 1 / 3, 0.8
"""The shares that one lazy answer may solve. A rare theme may well have only one shot."""
FIRM = ("remove", "move", "kill")
SCREENING, CONFIRMING = 10_000, 80_000
MARGIN, SIGMAS = 0.05, 3.0
"""The best idea must beat every other by this much chance, and by so many standard errors."""
PROMISING = 0.06
"""The guess at its margin that a head needs, to go on to the next test."""
FINE_TUNING = 0.03
"""If refining a suggestion adds more chance than this, no player could be asked to find it."""
ENDS = {"kill": 4000, "jack-out": 4000, "trail": 2500, "way-in": 600, "take-out": 300}
"""In one batch."""
MOST_OF_A_BATCH = 5
"""Its ends all have one length of jack."""
BARREN = 200
"""After so many batches with no puzzle, a theme is taken to be out of reach."""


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


def drafted(lead, sport, seed):
    name = hashlib.sha256(msgspec.json.encode([lead.fields, lead.skill])).hexdigest()[:6]
    return Puzzle(
        id=f"{sport}-{name}",
        sport=sport,
        theme=lead.theme,
        position=lead.fields,
        skill=lead.skill,
        best=StoredChoice.of(lead.shot),
        found_by=(str(lead.hopefuls[0][0].text),),
        seed=seed,
    )


def tested(draft, lead, stages):
    """The puzzle, if it passes. The cheapest tests come first, and `stages` counts each."""
    if lost_unrefined(draft.turn(registry(), 3), lead.shot) > FINE_TUNING:
        return None
    stages["screened"] += 1
    if not (found := standing(draft.turn(registry(), 1, SCREENING), lead)):
        return None
    if found[0].win_chance - max(rival.win_chance for rival in found[1]) < PROMISING:
        return None
    stages["tried"] += 1
    if not (shot := findable(answered(draft, *found), lead)):
        return None
    stages["confirmed"] += 1
    found = standing(draft.turn(registry(), 2, CONFIRMING), replace(lead, shot=shot))
    if not found or margin(*found) < MARGIN:
        return None
    stages["graded"] += 1
    return graded(answered(draft, *found), lead, max(found[1], key=lambda r: r.win_chance).choice)


def answered(draft, best, rivals):
    at = best.choice.at and tuple(round(metres, 3) for metres in best.choice.at)
    answer, lead_by = StoredChoice.of(replace(best.choice, at=at)), round(margin(best, rivals), 3)
    return msgspec.structs.replace(draft, best=answer, idea=str(best.text), margin=lead_by)


def beside_the_best(puzzle, shots):
    """The coach's figures for the puzzle's best shot, and then for each of these."""
    return [each.advice for each in weigh_only(registry(), puzzle, [puzzle.best.choice, *shots])]


def findable(puzzle, lead):
    """The best of the sport's own suggestions for the idea, if that would be judged right."""
    best, *alike = beside_the_best(puzzle, lead.alike)
    first = max(range(len(alike)), key=lambda index: alike[index].win_chance)
    return None if worse(alike[first], best) else lead.alike[first]


def graded(puzzle, lead, next_idea):
    """With its difficulty, if the app calls a suggestion right, and every rival idea wrong."""
    if theme_of(puzzle.turn(registry()), puzzle.best.choice) != puzzle.theme:
        return None  # It lay so near another theme that rounding its target tipped it over.
    rivals = [lead.rivals[0], next_idea]
    marks = verdicts(puzzle, [*rivals, *(idea.choice for idea, _ in lead.hopefuls)])
    if any(marks[: len(rivals)]):
        return None
    right = list(compress(lead.hopefuls, marks[len(rivals) :]))
    if {theme for _, theme in right} != {puzzle.theme}:
        return None
    puzzle = msgspec.structs.replace(puzzle, found_by=tuple(str(idea.text) for idea, _ in right))
    stock = np.mean([f"the first to {purpose}" in by_rote(puzzle) for purpose in FIRM])
    share = (stock + len(right) / len(suggestions(puzzle))) / 2
    return msgspec.structs.replace(puzzle, share_right=round(float(share), 3))


def verdicts(puzzle, shots):
    """Whether the app calls each right. With no reply to play out, one weighing serves them all."""
    if sum(puzzle.position["in_hand"].values()) > 1:
        return [judge(registry(), puzzle, shot).right for shot in shots]
    best, *weighed = beside_the_best(puzzle, shots)
    return [not worse(each, best) for each in weighed]


def suggestions(puzzle):
    game, state = puzzle.head(registry())
    return game.candidates(state)


def by_rote(puzzle):
    """The lazy answers that solve it. Each takes a suggestion by its place, words or purpose."""
    offered, answers = suggestions(puzzle), {}
    for place, idea in enumerate(offered):
        words = idea.text.split(" on the ")[0].split(",")[0]
        places = f"number {place + 1}", f"number {len(offered) - place} from the end"
        for answer in (*places, f"'{words}'", f"the first to {idea.purpose}"):
            answers.setdefault(answer, idea.text)
    return {answer for answer, text in answers.items() if text in puzzle.found_by}


class Collection:
    """A sport's puzzles so far."""

    def __init__(self, sport, *, empty=False):
        self.sport, self.wanted = registry().sport(sport), WANTED[sport]
        self.puzzles, self.lazy, self.lazy_in_theme = [], Counter(), Counter()
        for puzzle in () if empty else puzzles_of(self.sport):
            self.add(puzzle)

    def of(self, theme):
        return [puzzle for puzzle in self.puzzles if puzzle.theme == theme]

    def has_room_for(self, puzzle):
        theme, in_all = puzzle.theme, OF_A_SET * sum(self.wanted.values())
        in_theme = in_all if theme in RARE else OF_A_THEME * self.wanted[theme]
        return all(
            self.lazy[answer] + 1 <= in_all and self.lazy_in_theme[theme, answer] + 1 <= in_theme
            for answer in by_rote(puzzle)
        )

    def add(self, puzzle):
        self.puzzles.append(puzzle)
        for answer in by_rote(puzzle):
            self.lazy[answer] += 1
            self.lazy_in_theme[puzzle.theme, answer] += 1

    def save(self):
        """In the order of their ids, which gives no theme away."""
        puzzles = sorted(self.puzzles, key=lambda puzzle: puzzle.id)
        write_whole(self.sport.puzzle_file, msgspec.json.Encoder().encode_lines(puzzles))


def from_batch(found, theme, seed, stages):
    """The puzzles in one batch of ends, the likeliest first. No two are from the same end."""
    sport, rng = found.sport.name, np.random.default_rng([zlib.crc32(theme.encode()), seed])
    rink = Rink.of(sport, SKILLS[0 if theme in RARE else seed % 2], rng)
    (heads, ends), used = rink.late_heads(ENDS[theme], rng), set()
    for fields, row, promise in sifted(rink, heads, theme, rng):
        if promise < PROMISING or ends[row] in used:
            continue
        stages["looked at"] += 1
        lead = lead_in(fields, rink.skill)
        if not lead or lead.theme != theme or lead.margin < PROMISING:
            continue
        draft = drafted(lead, sport, seed)
        if found.has_room_for(draft) and (puzzle := tested(draft, lead, stages)):
            used.add(ends[row])
            yield puzzle


def confirm_again(sport):
    """Keep the heads that still pass, under their ids, with whatever is now the answer."""
    found, stages, began = Collection(sport, empty=True), Counter(), time.process_time()
    old = puzzles_of(found.sport)
    # The rarest themes, and then the smallest heads, have first call on the lazy answers.
    for puzzle in sorted(old, key=lambda p: (p.theme not in RARE, len(p.position["ball"]))):
        lead = lead_in(puzzle.position, puzzle.skill)
        if not lead or lead.theme not in found.wanted or lead.margin < MARGIN:
            continue
        draft = msgspec.structs.replace(drafted(lead, sport, puzzle.seed), id=puzzle.id)
        passed = found.has_room_for(draft) and tested(draft, lead, stages)
        if passed and found.has_room_for(passed):
            found.add(passed)
    found.save()
    seconds, steps = time.process_time() - began, dict(stages)
    print(f"{sport}: kept {len(found.puzzles)} of {len(old)}; {seconds:.0f} s, {steps}", flush=True)


def mine(sport, minutes=float("inf")):
    found, until = Collection(sport), time.process_time() + 60 * minutes
    for theme, wanted in found.wanted.items():
        began, stages = time.process_time(), Counter()
        seed = fruitful = max((puzzle.seed for puzzle in found.of(theme)), default=0)
        while (short := wanted - len(found.of(theme))) > 0 and seed < fruitful + BARREN:
            if time.process_time() > until:
                break
            seed += 1
            stages["batches"] += 1
            welcome = filter(found.has_room_for, from_batch(found, theme, seed, stages))
            for puzzle in islice(welcome, min(short, MOST_OF_A_BATCH)):
                found.add(puzzle)
                fruitful = seed
            found.save()
        count, seconds = len(found.of(theme)), time.process_time() - began
        steps = "".join(f", {n} {stage}" for stage, n in stages.items())
        print(f"{sport}, {theme}: {count} of {wanted}; {seconds:.0f} s{steps}", flush=True)
    for answer, solved in found.lazy.most_common(8):
        print(f"  Always {answer} solves {solved} of {len(found.puzzles)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sports", nargs="*", default=list(WANTED))
    parser.add_argument("--minutes", type=float, default=float("inf"), help="of CPU for a sport")
    parser.add_argument("--again", action="store_true", help="first test the file's own heads")
    asked = parser.parse_args()
    for sport in asked.sports:
        if asked.again:
            confirm_again(sport)
        mine(sport, asked.minutes)


if __name__ == "__main__":
    main()
