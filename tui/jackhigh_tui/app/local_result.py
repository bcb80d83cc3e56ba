"""What the result of a game at this keyboard says of the rating and the tour, and offers next."""

from contextlib import suppress

from textual.content import Content

from jackhigh import JackhighError, Match, Side
from jackhigh.messages import joined, laid_out, msg
from jackhigh.records.lines import Header
from jackhigh_play import roster
from jackhigh_play.career import ledger, terms, tour
from jackhigh_play.career.circuit import circuit
from jackhigh_play.career.standing import standing
from jackhigh_play.protocol.client import Client
from jackhigh_play.session import Session
from jackhigh_play.setup import rematch
from jackhigh_play.showing.highlights import best_moments
from jackhigh_tui.app.widgets.result import LEAVE, REVISITS, ResultDialog
from jackhigh_tui.app.wording import KEY, MUTED, change, said, sentence, styled

RELEASES = {
    "timed": msg("timed release"),
    "automatic": msg("automatic release"),
    "exact": msg("exact release"),
}


def result_dialog(session: Session, client: Client, best: int | None) -> ResultDialog:
    """`best` is the score that a solo game had to beat."""
    match, notes, offers = session.match, [], {}
    wishes = {"again": msg("Play again"), **REVISITS, **LEAVE}
    if used := rematch.releases(match):
        notes.append(styled(sentence(joined(", ", (RELEASES[u] for u in used))), rest=MUTED))
    rival = rematch.rival_side(match)
    if rival and session.recorder:
        games, _ = ledger.current()
        notes.append(_rating_news(match, games, session.recorder.header))
        if on_tour := _tour_news(match, games):
            notes.append(on_tour)
            rival, wishes = None, {"leave": msg("Go on"), **REVISITS}  # The draw says who is next.
    if rival:
        offers["closer"] = _closer_game(match, rival)
    with suppress(JackhighError):  # A replay says what is wrong.
        if moments := best_moments(match.game, match.start, match.actions):
            names = joined(", ", list(dict.fromkeys(moment.name for moment in moments))[:2])
            offers["moments"] = msg("Replay the best moments: {moments}", moments=names)
    return ResultDialog(client, wishes, offers, notes, best)


def _closer_game(match: Match, side: Side) -> str:
    was, now = match.players[side][-1], rematch.close_rivals(match, side)[-1]
    if now.level == was.level:
        return msg("Level {level:g} is the closest game for you: play it again", level=now.level)
    # One with no style is no character, and is named only for its level.
    if now.name == was.name or not now.style:
        return msg("Level {level:g} would have made it closer", level=now.level)
    return msg(
        "Level {level:g} would have made it closer: play {name}", level=now.level, name=now.name
    )


def _rating_news(match: Match, games: ledger.Ledger, header: Header) -> Content:
    """The new rating, or why there is none."""
    sport = match.game.sport
    game, now = games.entry_of(header), standing(games, sport)
    if step := now.step_of(game):
        rating = styled(msg("Rating {rating:.0f}", rating=now.rating.value), rest="b")
        doubt = laid_out("± {doubt:.0f}", doubt=now.rating.deviation)
        note = joined(", ", (doubt, msg("provisional") if now.rating.provisional else ""))
        return Content.assemble(rating, " ", change(step.change), "  ", (said(note), MUTED))
    if game and game.aid:
        reason: str = msg("the coach was asked")
    else:
        reason = terms.objection(match.registry, header) or msg("it is not among your rated games")
    return styled(msg("Not rated: {reason}", reason=reason), rest=MUTED)


def _tour_news(match: Match, games: ledger.Ledger) -> Content | None:
    """None unless it was a game on the tour."""
    sport, draw = match.game.sport, None
    with suppress(JackhighError):  # The tour's own screen says what is wrong.
        draw = tour.current(match.registry, games).of_game(sport.name, match.seed)
    event = next((e for e in circuit(sport) if draw and e.name == draw.event), None)
    if draw is None or event is None:
        return None
    if not draw.over:
        rival = roster.regular(match.registry, sport.name, draw.rival).name
        return styled(
            msg(
                "Next in the {event}: {stage} v {rival}",
                event=event.title,
                stage=draw.stage,
                rival=rival,
            )
        )
    if draw.place == 1:
        return styled(msg("★ The {event} is yours!", event=event.title), rest=KEY)
    if draw.place:
        return styled(msg("You are second in the {event}", event=event.title))
    return styled(msg("You are out of the {event}", event=event.title))
