"""What the scoreboard and the marker say."""

from jackhigh import SIDES, Ball, Side, State, Status
from jackhigh.messages import filled, joined, msg, nmsg, pmsg
from jackhigh_mechanisms.living.landscape import venue_title
from jackhigh_mechanisms.terms import numbered_end
from jackhigh_petanque.bearings import placing
from jackhigh_petanque.lane import side_up
from jackhigh_petanque.notes import boules_left
from jackhigh_petanque.referee import scoring, turns
from jackhigh_petanque.referee.scoring import GameOfEnds

POINTER, MIDDLE, SHOOTER = (
    pmsg("the pointer's boules", "P{n}"),
    pmsg("the middle's boules", "M{n}"),
    pmsg("the shooter's boules", "S{n}"),
)
INITIALS = {1: (), 2: (POINTER, SHOOTER), 3: (POINTER, MIDDLE, SHOOTER)}
"""By the size of a team."""
PLACINGS = {"biberon": msg("biberon"), "devant": msg("devant"), "": ""}


def status(game: GameOfEnds, state: State) -> Status:
    terms, number = game.terms, scoring.end_number(state)
    name = game.format.title
    played_to = (
        nmsg("{format:lower} of {n} end", "{format:lower} of {n} ends", terms.ends, format=name)
        if terms.ends
        else terms.played_to(name)
    )
    title = joined(
        " · ",
        (
            joined(", ", (played_to, terms.counted_by(game.scorer.name), terms.timed)),
            venue_title(game),
            game.piste.title,
        ),
    )
    standing = {side: words for side in SIDES if (words := _standing(game, state, side))}
    if state.winner:
        return Status(title, msg("game over"), scoring.result(terms, state, state.winner), standing)
    end = numbered_end(number, terms.last_end(state))
    stage = joined(" · ", (end, *terms.of_the_end(state, number)))
    return Status(
        title,
        msg("decider") if game.deciding(state) else stage,
        turns.why(state, side_up(state), terms.starts),
        standing,
        {ball.id: remark for ball in state.balls if (remark := _remark(game, state, ball))},
    )


def _standing(game: GameOfEnds, state: State, side: Side) -> str:
    """Any handicap, and each player's boules by the role's initial: "P1 S3"."""
    initials = () if state.over else INITIALS[len(game.format.roles)]
    hands = (filled(text, n=boules_left(state, side, seat)) for seat, text in enumerate(initials))
    return joined(" ", (game.terms.handicap(side), *hands))


def _remark(game: GameOfEnds, state: State, ball: Ball) -> str:
    if game.overhang(ball) > -ball.radius:
        return msg("on the line")
    return PLACINGS[placing(state, ball)]
