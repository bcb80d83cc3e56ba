"""A shot's tries, put into a coach's words."""

from collections import Counter

import numpy as np

from jackhigh import Advice, Turn
from jackhigh_opponents.search import Trial

OUTCOMES = 4
RARE = 0.02
MOVED = 1.0


def advice_on(turn: Turn, trial: Trial) -> Advice:
    sign = 1 if turn.side == "a" else -1
    lead = sign * np.concatenate([heads.lead for heads in trial.heads])
    over = np.concatenate([heads.over for heads in trial.heads])
    jacks, jack = np.concatenate([heads.jack for heads in trial.heads]), turn.state.jack
    dead = np.isnan(jacks[:, 0]) & (lead == 0) & (jack is not None)
    moved = np.linalg.norm(jacks - (jack.centre if jack else np.nan), axis=1) > MOVED
    wins = np.array(trial.wins)
    tally = Counter(map(outcome, lead.tolist(), over.tolist(), dead.tolist()))
    shares = {
        "wins": float(np.mean(over & (wins > 1 - 1e-9))),
        "kills": float(dead.mean()),
        "moves": float(moved.mean()),
        "holds": float(np.mean(lead > 0)),
        "gains": float(np.mean(lead > standing(turn))),
        "loses": float(np.mean(lead < standing(turn))),
    }
    return Advice(
        choice=trial.candidate.choice,
        text=trial.candidate.text,
        why=_why(turn, trial, shares),
        win_chance=trial.chance,
        noise=trial.noise,
        expected_points=trial.expected_points,
        outcomes=tuple((text, n / len(wins)) for text, n in tally.most_common(OUTCOMES)),
    )


def standing(turn: Turn) -> int:
    """The points that the side to play holds now, or minus those against it."""
    count = turn.game.count(turn.state)
    return count.points if count.holder == turn.side else -count.points


def outcome(lead: int, over: bool, dead: bool) -> str:
    if dead:
        return "dead end"
    if over:
        return f"score {lead}" if lead > 0 else f"concede {-lead}" if lead else "no score"
    return f"hold {lead}" if lead > 0 else f"{-lead} down" if lead else "level"


def _why(turn: Turn, trial: Trial, shares: dict[str, float]) -> str:
    held, purpose, jack = standing(turn), trial.candidate.purpose, turn.game.sport.words.jack
    if turn.state.jack is None:
        return f"Scores {shares['holds']:.0%} of the time."
    if shares["wins"] > max(5 * RARE, shares["kills"] / 2):
        gain = f"Wins the game on the spot {shares['wins']:.0%} of the time"
    elif shares["kills"] > 10 * RARE:
        gain = f"Kills the end {shares['kills']:.0%} of the time"
    elif shares["moves"] > max(shares["gains"], 10 * RARE):
        gain = f"Sends the {jack} clear of the head {shares['moves']:.0%} of the time"
    elif purpose == "cover" and held > 0:
        gain = f"Waits behind in case the {jack} is moved"
    elif purpose == "block" and held > 0:
        gain = "Stands in the way of their next shot"
    elif held > 0:
        gain = f"Adds to your count {shares['gains']:.0%} of the time"
    elif held < -1 and shares["gains"] > 2 * shares["holds"]:
        gain = f"Cuts their count {shares['gains']:.0%} of the time"
    else:
        gain = f"Leaves you holding {shares['holds']:.0%} of the time"
    if shares["loses"] < RARE:
        return f"{gain}, at little risk." if held > 0 else f"{gain}."
    return f"{gain}, but leaves you worse off in {shares['loses']:.0%} of tries."
