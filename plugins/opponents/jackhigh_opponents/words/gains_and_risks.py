"""What a shot wins and what it risks: first the game, then the set, then the count."""

from collections.abc import Iterator

import numpy as np

from jackhigh import Bools, Ints
from jackhigh_opponents.valuing.prizes import PRIZES
from jackhigh_opponents.words.claims import COMMON, DECISIVE, NOTABLE, RARE, Claim, first
from jackhigh_opponents.words.naming import points
from jackhigh_opponents.words.tally import ShotTally

LOSSES = ("loses_game", "loses_set")


def prize_gains(tally: ShotTally) -> list[Claim]:
    """What it gains of the game or the set."""
    for prize in PRIZES:
        down, up = tally.before.loses(prize).all(), tally.before.wins(prize).all()
        wins = Claim(f"wins_{prize}", tally.settled.wins(prize), DECISIVE if down else NOTABLE)
        safe = ~tally.lying.loses(prize) & ~tally.lying.loses_game
        if down and tally.over.all():
            saves = safe & ~tally.settled.wins(prize)
            if wins:
                return [wins, *first([Claim(f"also_saves_{prize}", saves, DECISIVE)])]
            found = first([Claim(f"saves_{prize}", safe, DECISIVE)])
        else:
            holding = "keeps_holding" if up else "you_hold"
            holds = Claim(f"{holding}_{prize}", tally.lying.wins(prize), 2 * COMMON)
            stops = Claim(f"stops_them_{prize}", safe & down)
            if tally.held >= 0:
                stops = Claim("gets_count", safe & down & ~tally.void)
            out, _ = jack_deaths(tally)
            # If a jack that scores is what mostly stops them, that is the thing to say.
            stops = out if down and out and 2 * out.share > stops.share else stops
            found = first([wins] if tally.uncontested else [wins, stops, holds])
        if found:
            return found
    return []


def count_gains(tally: ShotTally) -> list[Claim]:
    """What it gains of this end."""
    lead, held, state = tally.lead, tally.held, tally.turn.state
    # No count is worth a word if every try loses the game or the set.
    if tally.uncontested or (tally.settled.loses_game | tally.settled.loses_set).all():
        return []
    if state.jack is None:
        return first([_with_usual("scores", tally, lead > 0), Claim("fails_to_score", lead <= 0)])
    better = (tally.change > 0) & ~tally.jack_dead
    fates = [fate for fate in jack_deaths(tally) if fate.share >= better.mean()]
    if held > 0:
        keeps = Claim("keeps", (tally.change >= 0) & ~tally.jack_dead, 0.5)
        scoring = [fate for fate in fates if fate.id != "kills"]
        return first([*scoring, Claim("adds", better, NOTABLE), keeps])
    verb = "scores" if tally.over.all() else "you_hold"
    holds = _with_usual(verb, tally, (lead > 0) & (tally.over.all() | ~tally.jack_dead))
    cuts = Claim("cuts", better)
    return first([*fates, *((holds, cuts) if 3 * holds.share >= cuts.share else (cuts, holds))])


def jack_deaths(tally: ShotTally) -> tuple[Claim, Claim]:
    """A dead jack that scores for us, and a void end."""
    scoring = tally.jack_dead & (tally.lead > 0)
    usual = _usual(tally.lead[scoring])
    values = {"jack": tally.turn.game.sport.words.jack, "points": points(tally.turn, usual)}
    return (
        Claim("jack_out_for_you", scoring & (tally.lead == usual), NOTABLE, **values),
        Claim("kills", tally.void, NOTABLE),
    )


def risks(tally: ShotTally, said: list[Claim]) -> list[Claim]:
    """The gravest thing that may go wrong, to follow what has been said."""
    return first(_risks(tally, {claim.id for claim in said}))


def _risks(tally: ShotTally, said: set[str]) -> Iterator[Claim]:
    lead, held = tally.lead, tally.held
    for prize in PRIZES:
        loses = "also_loses" if said & {f"wins_{prize}", f"saves_{prize}"} else "loses"
        yield Claim(f"{loses}_{prize}", tally.settled.loses(prize), DECISIVE)
    for prize in PRIZES:
        # When we hold but need more, they do not "hold" anything.
        if f"stops_them_{prize}" not in said and (held < 0 or not tally.before.loses(prize).all()):
            lost = tally.lying.loses(prize)
            holding = np.mean(lost & (lead > 0)) >= RARE
            yield Claim("falls_short" if holding else f"they_hold_{prize}", lost)
    if tally.turn.state.jack is None:
        return
    jack = tally.turn.game.sport.words.jack
    yield Claim("jack_out_for_them", tally.jack_dead & (lead < 0), jack=jack)
    theirs = ("they_score" if tally.over.all() else "they_hold") + _more(tally)
    if held > 0:
        yield Claim(theirs, lead < 0)
        yield Claim("kills", tally.void, COMMON)
    if not any(tally.settled.wins(prize).mean() > 0.5 for prize in PRIZES):
        yield Claim("worse_off", tally.change < 0)
    if not said:
        yield Claim(theirs, lead < 0, 0.5)


def _with_usual(verb: str, tally: ShotTally, tries: Bools) -> Claim:
    if not _more(tally) and (usual := _usual(tally.lead[tries])) > 1:
        return Claim(f"{verb}_several", tries, points=points(tally.turn, usual))
    return Claim(verb + _more(tally), tries)


def _more(tally: ShotTally) -> str:
    """Where both sides usually score, a claim is about who has more."""
    return "_more" if tally.counts.all(axis=1).any() else ""


def _usual(counts: Ints) -> int:
    return int(np.bincount(counts, minlength=1).argmax())
