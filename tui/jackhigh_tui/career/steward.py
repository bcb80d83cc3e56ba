"""The view of a session that keeps the ledger in step with a rated game."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from jackhigh import JackhighError, Match, Side, other
from jackhigh.records.lines import Header
from jackhigh_tui.career import ledger, terms, tour
from jackhigh_tui.config import Release
from jackhigh_tui.session import Session, events, matches
from jackhigh_tui.session.recorder import Recorder

Tell: TypeAlias = Callable[[str], object]

COACHED = {
    ledger.COACH: "You asked the coach, so your game is not rated.",
    ledger.RESCUE: "You asked the coach while not ahead, so only a loss will be rated.",
}
NO_COACH = "There is no coach on the tour."
NO_EXACT = 'A tour game is never practice. In config.toml, set release to "timed" or "auto".'


def attend(
    session: Session, release: Release, tell: Tell, beneath: Sequence[Session | Path] = ()
) -> None:
    """Watch a session, for the sake of any rated game. A tour game refuses an exact release.

    `beneath` are the games and records that are open under this one, whose head it may have been
    given by way of the editor or a replay. The coach's advice here is then advice on them.
    """
    games = [*_sources(session, beneath), session]
    stewards = [
        _Steward(each, each.recorder, tell)
        for each in games
        if each.recorder and not each.match.state.over
        if not terms.objection(each.match.registry, _header(each.recorder))
    ]
    own = next((steward for steward in stewards if steward.session is session), None)
    if own and own.on_tour and release == "exact":
        session.close()
        raise JackhighError(NO_EXACT)

    def hear(event: events.SessionEvent) -> None:
        if own and isinstance(event, events.Played):
            own.note()
        elif session.aiming.hints and any(steward.on_tour for steward in stewards):
            session.aiming.close_coach()
            tell(NO_COACH)
        elif session.aiming.hints:
            for steward in stewards:
                steward.coached()
                if steward is not own and steward.session not in beneath:
                    steward.session.close()  # Saving took hold of its record.

    # It hears before the screen does, so quitting in haste changes nothing.
    if stewards:
        session.watch(hear)


def _sources(session: Session, beneath: Sequence[Session | Path]) -> Iterator[Session]:
    """The games that practice may be a copy of. An earlier end of a record tells nothing."""
    for each in beneath if session.match.practice else ():
        if isinstance(each, Session):
            yield each
            continue
        with suppress(JackhighError):  # It is being played, here or in another copy.
            stored = matches.resume(session.match.registry, each)
            stored.close()
            if stored.match.state.end == session.match.start.end:
                yield stored


class _Steward:
    def __init__(self, session: Session, recorder: Recorder, tell: Tell) -> None:
        self.session, self._recorder, self._tell = session, recorder, tell
        self._side = terms.own_side(recorder.header) or "a"
        self.on_tour = tour.is_playing(recorder.header.sport, recorder.header.seed)
        self._noted: object = None

    def coached(self) -> None:
        recorder, match = self._recorder, self.session.match
        if match.state.over or match.practice or COACHED.keys() & set(recorder.aids):
            return
        aid = ledger.RESCUE if _in_trouble(match, self._side) else ledger.COACH
        recorder.aids = (*recorder.aids, aid)
        with suppress(OSError, JackhighError):  # Saving the next ball will fail too, and say why.
            recorder.save()
        self.note()
        self._tell(COACHED[aid])

    def note(self) -> None:
        recorder, match = self._recorder, self.session.match
        header, state, trouble = _header(recorder), match.state, _in_trouble(match, self._side)
        if (news := (header, state.score, state.over, trouble)) == self._noted:
            return
        # The menu reports a ledger that cannot be used, and the record still has the game.
        with suppress(JackhighError):
            with ledger.STORE.changing() as games:
                games.enter(match.registry, recorder.path.name, header, state, trouble)
            self._noted = news


def _header(recorder: Recorder) -> Header:
    """As it will be at the next save."""
    return replace(recorder.header, aids=recorder.aids, practice=recorder.match.practice)


def _in_trouble(match: Match, side: Side) -> bool:
    """Whether a side is not ahead, or would not be if a head that it can hardly change stood."""
    state = match.state
    score = dict(state.score)
    if state.phase == "play" and state.jack and state.balls and state.in_hand[side] <= 1:
        with suppress(JackhighError):  # The game will stop at a broken scorer, and say why.
            if (count := match.game.count(state)).holder == other(side):
                score[other(side)] += count.points
    return ledger.not_ahead(score[side], score[other(side)])
