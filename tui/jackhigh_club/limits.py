"""How much a host will do. docs/online.md states these."""

from collections import Counter
from collections.abc import Hashable
from time import monotonic

from jackhigh.messages import msg

MESSAGE_BYTES = 2048
SOCKETS = 1000
SOCKETS_EACH = 6
"""For one key, or one member."""
SPECTATORS = 250
"""At one table."""
LIVE_TABLES = 200
"""In memory at once."""
OPEN_TABLES = 2000
"""With a game that is not finished."""
CHALLENGES = 10
"""Unfinished games that one member has begun."""
MEMBERS, DEVICES = 500, 10
BACKLOG = 200
"""Messages that wait for one slow guest."""
HELLO_SECONDS = 5.0
SWING_SECONDS = 20.0
"""After its last mark, for a swing's presses to arrive."""
IDLE_SECONDS = 30.0
"""For which a table with nobody at it stays in memory."""
QUIET_SECONDS = 300.0
"""After which a game that is only left open gives way to another, if the host is full."""
DEVICE_LINK_SECONDS = 3600.0
HEAVY = 20
"""What a request for much work counts as, in messages."""


class Rate:
    """Each asker may spend `most` in each spell of so many `seconds`."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._spell, self._spent = 0.0, Counter[Hashable]()

    def allows(self, asker: Hashable, cost: int = 1) -> bool:
        """Whether or not it does, the cost is spent."""
        if (spell := monotonic() // self._seconds) != self._spell:
            self._spell, self._spent = spell, Counter()
        self._spent[asker] += cost
        return self._spent[asker] <= self._most


def message_rate() -> Rate:
    """A held arrow key sends about 30 a second."""
    return Rate(500, 10)


ENOUGH_GAMES = msg("That is enough new games for one hour.")


def new_game_rate() -> Rate:
    """Each game leaves a file on the host's disk."""
    return Rate(60, 3600)
