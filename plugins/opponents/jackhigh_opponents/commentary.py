"""A shot's tries, put into a coach's words."""

from collections import Counter
from collections.abc import Iterator

from jackhigh import Advice, Bools, Turn
from jackhigh_opponents.calling import Call
from jackhigh_opponents.claims import DECISIVE, Claim, first, sentence
from jackhigh_opponents.head_words import doings, guards
from jackhigh_opponents.search import Trial
from jackhigh_opponents.stakes import PRIZES, Stakes
from jackhigh_opponents.tally import Tally, standing
from jackhigh_opponents.worth_words import counting, deciding, jack_fates, risks

__all__ = ["advice_on", "outcome", "prize_endings", "standing"]

OUTCOMES = 4


def advice_on(turn: Turn, trial: Trial) -> Advice:
    """A shot that has been tried, with its call, its reason and its likeliest outcomes."""
    tally = Tally(turn, trial)
    call = Call(trial, tally)
    return Advice(
        choice=trial.candidate.choice,
        text=call.text,
        why=_why(call),
        win_chance=trial.chance,
        noise=trial.noise,
        expected_points=trial.expected_points,
        outcomes=_outcomes(tally),
    )


def outcome(lead: int, over: bool, dead: bool) -> str:
    """A count in two words, for the side to play. `dead` is for a void end."""
    if dead:
        return "dead end"
    if over:
        return f"score {lead}" if lead > 0 else f"concede {-lead}" if lead else "no score"
    return f"hold {lead}" if lead > 0 else f"{-lead} down" if lead else "level"


def prize_endings(stakes: Stakes) -> Iterator[tuple[str, Bools]]:
    """The words that follow a count which decides something, and the tries in which it does."""
    for prize in PRIZES:
        yield f", {prize} won", stakes.wins(prize)
        yield f", {prize} lost", stakes.loses(prize)


def _outcomes(tally: Tally) -> tuple[tuple[str, float], ...]:
    texts = list(map(outcome, tally.lead.tolist(), tally.over.tolist(), tally.void.tolist()))
    endings = [(f" with the {tally.turn.game.sport.words.jack} out", tally.jack_dead & ~tally.void)]
    for ending, tries in (*endings, *prize_endings(tally.settled)):
        for index in tries.nonzero()[0]:
            texts[index] += ending
    shares = ((text, n / len(texts)) for text, n in Counter(texts).most_common(OUTCOMES))
    return tuple((text, share) for text, share in shares if share > DECISIVE)


def _why(call: Call) -> str:
    """What it wins and risks, how it does so, and any second dial that sets it apart."""
    tally, how = call.tally, doings(call)
    gains = deciding(tally)
    if not gains and not (tally.held > 0 and guards(call)):
        gains = counting(tally)
    risk = risks(tally, gains)
    # A jack that dies says more than one that moves.
    said = {claim.words for claim in (*gains, *risk)}
    fate = first(claim for claim in jack_fates(tally) if claim.words not in said)
    how = [*how[:1], *(fate or how[1:])]
    if gains or (risk and _decides(tally, risk[0])):
        sentences = [sentence(gains, risk), sentence(how, [])]
    else:
        sentences = [sentence(how, risk)]
    sentences += [f"Play it with {phrase}." for _, phrase in call.dials[1:2]]
    return " ".join(filter(None, sentences))


def _decides(tally: Tally, risk: Claim) -> bool:
    return any(risk.tries is tally.settled.loses(prize) for prize in PRIZES)
