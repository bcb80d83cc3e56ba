"""The coach's hints, as a seat is shown them."""

from jackhigh import Advice, Game, label
from jackhigh.messages import joined, laid_out, msg
from jackhigh_play.protocol.commands import control
from jackhigh_play.protocol.views import CoachView, Hint, Note, ReplyShown
from jackhigh_play.protocol.words import chance
from jackhigh_play.session.aim import Aim
from jackhigh_play.session.hints import Hints, mappable
from jackhigh_play.showing.boards import board_of

RARE = 0.005


def coach_view(game: Game, hints: Hints) -> CoachView:
    """The ranking, with the reply to the selected shot if that is known."""
    if not hints.shots:
        return CoachView()
    rows = tuple(
        Hint(
            text=shot.advice.text,
            chance=shot.advice.win_chance if game.sides[1:] else None,
            noise=shot.advice.noise,
            points=shot.advice.expected_points,
            at=shot.at,
            path=shot.preview.path if shot.preview else (),
            own=shot.own,
        )
        for shot in hints.shots
    )
    preview, reply = hints.chosen.preview, None
    if answer := hints.answer:
        preview, best = answer.preview, answer.reply.advice
        at = best.choice.at if best else None
        reply = ReplyShown(board_of(game, answer.reply.head), answer.trace, at)
    return CoachView(rows, hints.selected, hints.provisional, preview, hints.heat, reply)


def coach_note(aim: Aim, hints: Hints) -> Note:
    """Why the selected shot is advised and what may come of it, or else the reply to it."""
    advice = hints.chosen.advice
    if answer := hints.answer:
        # The coach's reason is left out, since its "you" would be the other side.
        reply, text, aside = answer.reply, answer.reply.text, ""
        if reply.advice and reply.head.to_play:
            side, figures = label(reply.head.to_play), _figures(aim.game, reply.advice)
            said = msg("For {side}: {figures}", side=side, figures=figures)
            aside = joined(" · ", (said, msg("first look…") if answer.provisional else ""))
    elif hints.replying:
        text, aside = "", msg("Looking for the best reply…")
    elif hints.chosen.comparison is not None:
        text, aside = hints.chosen.comparison, advice.why
    else:
        text, aside = advice.why, laid_out("{figures:cap}", figures=_figures(aim.game, advice))
    lead, controls = laid_out("{shot:cap}.", shot=advice.text), _controls(aim, hints)
    return Note(heading=msg("coach"), lead=lead, text=text, aside=aside, controls=controls)


def _figures(game: Game, advice: Advice) -> str:
    wins = msg("{win} to win", win=chance(advice.win_chance))
    likely = (
        laid_out("{what} ({share})", what=what, share=chance(share))
        for what, share in advice.outcomes[:3]
        if share > RARE
    )
    return joined(" · ", (wins if game.sides[1:] else "", *likely))


def _controls(aim: Aim, hints: Hints) -> str:
    hint = control("hint")
    heat, closes = msg("{hint} heat map", hint=hint), msg("{hint} closes", hint=hint)
    return heat if mappable(aim.state) and not hints.heat else closes
