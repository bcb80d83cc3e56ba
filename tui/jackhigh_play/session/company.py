"""The people at a hosted game, who come and go."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from time import monotonic

from jackhigh import Player, Side
from jackhigh.errors import plain
from jackhigh.messages import msg
from jackhigh_play.protocol.views import Attendee, CompanyView
from jackhigh_play.session.releasing import Seat
from jackhigh_play.showing.narration import stock_name

REMARKS = (
    msg("Well played!"),
    msg("Bad luck."),
    msg("That was close."),
    msg("Thank you."),
    msg("Back soon."),
    msg("Good game!"),
)
QUIET = 2.0
"""The least seconds between two remarks from one seat."""


@dataclass
class Company:
    """Each person is known by the first of their seats."""

    people: Sequence[Seat]
    either_release: bool
    invited: set[Seat] = field(default_factory=set)
    """Those who have yet to take their seats."""
    here: Counter[Seat | None] = field(default_factory=Counter)
    """How many clients each has open. Spectators count under None."""
    want_rematch: set[Seat] = field(default_factory=set)
    _spoke: dict[Seat, float] = field(default_factory=dict)

    def may_speak(self, seat: Seat) -> bool:
        """If so, that counts as their speaking."""
        if may := monotonic() - self._spoke.get(seat, -inf) >= QUIET:
            self._spoke[seat] = monotonic()
        return may

    def view(self, players: Mapping[Side, Sequence[Player]], own: Collection[Seat]) -> CompanyView:
        """For the client that has those seats."""
        people = tuple(
            Attendee(
                seat[0],
                stock_name(plain(players[seat[0]][seat[1]].name)),
                seat in own,
                "here" if self.here[seat] else "invited" if seat in self.invited else "away",
                seat in self.want_rematch,
            )
            for seat in self.people
        )
        return CompanyView(people, self.here[None], REMARKS if own else (), self.either_release)
