"""The lessons of a guided first game, and its exercises in the release and in reading."""

import math
from collections.abc import Sequence

from jackhigh import Match, Sport
from jackhigh.messages import msg
from jackhigh_play.protocol.commands import control
from jackhigh_play.protocol.views import Trace
from jackhigh_play.session.aim import Aim
from jackhigh_play.session.releasing import Releasing, seat_in
from jackhigh_play.showing.ground_words import TELLING, both, cure_words, drift_words

PATIENCE = 3
"""The last end in which an exercise is set, for a player who has not done it."""


class Guide:
    """Each lesson stays up for one of the player's turns, or until they ask for the next."""

    def __init__(self, sport: Sport) -> None:
        self._lessons = sport.guide
        self._unread = list(range(len(sport.guide)))
        self._open: int | None = None

    def turn_to(self, phase: str) -> None:
        """Open the next lesson that belongs to a phase, if there is one."""
        self._open = next((i for i in self._unread if self._lessons[i][0] == phase), None)
        if self._open is not None:
            self._unread.remove(self._open)

    @property
    def lesson(self) -> str:
        """The one that is open, if any."""
        return "" if self._open is None else self._lessons[self._open][1]


def exercise(match: Match, aim: Aim, releasing: Releasing, traces: Sequence[Trace]) -> str:
    """What a learner should do next, until they have done it: a clean swing, then a reading.

    `traces` are those of the shot in hand, newest first.
    """
    if aim.state.end > PATIENCE:
        return ""
    feel = releasing.last_feel({seat_in(aim.state)})
    if feel and feel.tone == "fumbled" and releasing.planned(aim.shot):
        go = control("go")
        return msg("Three taps of {go}: one to start, then one at each ▼. Watch the bar.", go=go)
    if not (traces and aim.level and aim.shot.style == "point") or aim.by_hand:
        return ""
    reach = aim.scene.reach
    return "" if _has_read(match, TELLING * reach) else _reading(aim, traces[0], reach)


def _has_read(match: Match, near: float) -> bool:
    """Whether a person has played a ball with the marker off the jack."""
    return any(
        math.dist(action.choice.at, before.jack.at) > near
        for before, action in zip(match.states, match.actions, strict=False)
        if before.jack and action.choice.at and action.delivery
        if match.players[action.side][action.player].person
    )


def _reading(aim: Aim, last: Trace, reach: float) -> str:
    near, jack, at = TELLING * reach, aim.state.jack, aim.choice.at
    right, further = (round(-gap, 1) * (abs(gap) > near) for gap in (last.right, last.further or 0))
    if not (jack and at and (right or further)):
        return ""
    nudges = ("to_left", "to_right"), ("shorter", "further")
    wanted = zip((right, further), (at[0] - jack.x, at[1] - jack.y), nudges, strict=True)
    keys = [
        control(ways[int(cure > has)]) for cure, has, ways in wanted if abs(cure - has) > near / 2
    ]
    if not keys:
        return msg("Well read. The ground should now bring it back. Play it and see.")
    return msg(
        "The last one ran {drift}. Press {keys} to aim about {cure}.",
        drift=drift_words(last, reach, figures=False),
        keys=both(keys),
        cure=cure_words((right, further), aim.bend),
    )
