"""What a session tells those who watch it."""

from dataclasses import dataclass
from functools import cached_property

from jackhigh import Action, JackhighError, Match, Player, Side, State
from jackhigh.scene import Motion
from jackhigh_play.protocol.views import Play
from jackhigh_play.showing.boards import play_of


class SessionEvent:
    """Something that happened. The session's own attributes say how things stand now."""


@dataclass(frozen=True)
class TurnBegan(SessionEvent):
    """A computer has started to think, or a person is about to be offered a shot."""

    player: Player


class AimChanged(SessionEvent):
    """The shot in hand was offered, changed or put down, or its forecast, hints or tip changed."""


@dataclass(frozen=True)
class Played(SessionEvent):
    """An action was played and saved. `waits` says whether `BetweenEnds` will follow."""

    match: Match
    before: State
    action: Action
    motion: Motion | None
    waits: bool
    ground: str
    """What the ground did to the ball, in words."""

    @cached_property
    def play(self) -> Play:
        """It is made once for all the clients."""
        game, players = self.match.game, self.match.players
        return play_of(game, players, self.before, self.action, self.motion, self.ground)


class SwingChanged(SessionEvent):
    """A swing began, or took a press. See `Session.releasing`."""


class ClockChanged(SessionEvent):
    """Time has passed in a timed game."""


@dataclass(frozen=True)
class Told(SessionEvent):
    """A word for the people on a side, or with none for whoever is at this machine."""

    text: str
    side: Side | None = None


@dataclass(frozen=True)
class Remarked(SessionEvent):
    """A person has said something to everybody."""

    text: str
    side: Side


class CompanyChanged(SessionEvent):
    """Somebody has come to a hosted game, left it, or asked for a rematch."""


class Renamed(SessionEvent):
    """A person has given their name."""


class BetweenEnds(SessionEvent):
    """The last head of an end stays up until `Session.go_on`."""


class Hurried(SessionEvent):
    """Somebody would like every view to cut short what it is showing."""


class Paused(SessionEvent):
    """Play has stopped before a computer's turn."""


class Undone(SessionEvent):
    """A person's last shot, and any replies to it, were taken back."""


class Finished(SessionEvent):
    """The game is over, and its record is closed."""


@dataclass(frozen=True)
class NotSaved(SessionEvent):
    """Play goes on unsaved. This is said once, until saving has worked again."""

    reason: str


@dataclass(frozen=True)
class Failed(SessionEvent):
    """A plugin raised an error. If it was on a computer's turn, the session is `stuck`."""

    error: JackhighError
    refused: Side | None = None
    """The side that asked for it, if it was only a shot that the rules do not allow."""
