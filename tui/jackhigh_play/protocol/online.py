"""What passes between a host and a guest on another machine, besides commands and views.

docs/protocol.md describes the exchange.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from jackhigh import Side
from jackhigh.messages import Text
from jackhigh.units import Units
from jackhigh_play.protocol.commands import Command
from jackhigh_play.protocol.views import Alert, Rerun, SeatView

VERSION = 1
BEAT, SILENCE = 3.0, 10.0
"""A host sends something every so many seconds, so a guest that hears nothing is cut off."""

Short: TypeAlias = Annotated[str, Meta(max_length=64)]
Secret: TypeAlias = Annotated[str, Meta(min_length=22, max_length=64)]


class Wording(Struct, frozen=True):
    """How a guest that has no catalogues would like its words."""

    language: Short = "en"
    units: Units = "metric"
    keys: dict[Short, Short] = {}
    """What it calls "go", "menu" and any other control that a sentence names."""


class Hello(Struct, frozen=True, kw_only=True, tag="hello"):
    """A guest's first message."""

    version: int
    link: Short
    """What follows the #. A member may also give nothing, for the club, or one of its pages."""
    key: Secret
    """The guest's own, for this host. A seat and a membership are bound to it."""
    client: Short = ""
    """The same for as long as one screen is open, so that it can finish what it began."""
    resuming: Short = ""
    """The `connection` of the last welcome that this client had."""
    intent: Literal["open", "take", "peek"] = "open"
    """Only "take" uses up an invitation. A "peek" gets a game's summary, and is not seen."""
    name: Short = ""
    auto: bool = False
    """Whether to play with an automatic release, where each player may choose."""
    words: Wording | None = None


class Fetch(Struct, frozen=True, tag="fetch"):
    """Asks for something of a finished game."""

    what: Literal["record", "moments"]


class Wish(Struct, frozen=True, tag="wish"):
    """What a member asks of the club. A challenge is to a `member`, or else to a `level`."""

    what: Literal["challenge", "decline", "carry"]
    sport: Short = ""
    length: Short = ""
    member: Annotated[int, Meta(ge=0, le=2**53)] = 0
    level: float = 0.0
    link: Short = ""
    """Of the game to decline."""


class Invitation(Struct, frozen=True, tag="invitation"):
    """The answer to a link that nobody has used yet. The host then hangs up."""

    to: Literal["game", "club", "device"]
    """With "device", an existing member adds this one. Only the club needs a name."""
    title: Text
    about: Text
    name: Text = ""
    """What the guest is called if they give no name."""
    either_release: bool = False


class Welcome(Struct, frozen=True, tag="welcome"):
    """The guest is in. It is sent again when a rematch begins."""

    to: Literal["game", "club", "daily"]
    game: str = ""
    """It differs for each game."""
    member: bool = False
    resumed: bool = False
    """Whether the client is where it was, and should send again what was not `heard`."""
    connection: Short = ""


class Refusal(Struct, frozen=True, tag="refusal"):
    """The host then hangs up. This has the same form in every version."""

    reason: Text
    final: bool = True
    """Otherwise it is worth trying again soon."""


class Beat(Struct, frozen=True, tag="beat"):
    """The host is still there."""


class GameRecord(Struct, frozen=True, tag="record"):
    """The lines of a finished game's record."""

    lines: str


class Moments(Struct, frozen=True, tag="moments"):
    """The shots that decided a finished game."""

    shots: tuple[Rerun, ...]


class GameSummary(Struct, frozen=True, kw_only=True, tag="summary"):
    """How a game stands, for one guest."""

    link: str
    """For a member to open it by."""
    sport: Text
    names: dict[Side, Text]
    score: dict[Side, int]
    words: Text
    """Such as "Your turn"."""
    your_turn: bool
    finished: bool
    may_decline: bool = False


class Clubmate(Struct, frozen=True):
    """Another member."""

    id: int
    name: Text
    here: bool


class Character(Struct, frozen=True):
    """A computer player that a member can take on."""

    level: float
    name: Text
    about: Text
    usual: bool
    """Whether this is the one to offer first."""


class GameLength(Struct, frozen=True):
    """One that a challenge may name."""

    id: str
    title: Text
    about: Text


class Rung(Struct, frozen=True):
    """A member's place on a ladder."""

    name: Text
    rating: int
    provisional: bool
    games: int
    own: bool


class DailyScore(Struct, frozen=True):
    """A member's first attempt at today's Daily."""

    name: Text
    score: int
    points: tuple[int, ...]
    auto: bool
    own: bool


class ClubSport(Struct, frozen=True, kw_only=True):
    """All that the club has of one sport. The ladder and the scores have the best first."""

    id: str
    title: Text
    lengths: tuple[GameLength, ...]
    characters: tuple[Character, ...]
    ladder: tuple[Rung, ...]
    daily: str
    """The link to today's."""
    daily_most: int
    scores: tuple[DailyScore, ...]


class ClubView(Struct, frozen=True, kw_only=True, tag="club"):
    """The club, as a member sees it. It is whole, and is sent again when it changes."""

    name: Text
    others: tuple[Clubmate, ...]
    own_games: tuple[GameSummary, ...]
    """Those in which it is their turn come first, and a few that have finished last."""
    to_watch: tuple[GameSummary, ...]
    sports: tuple[ClubSport, ...]


class Challenged(Struct, frozen=True, tag="challenged"):
    """The game that a challenge has made."""

    link: str


class DeviceLink(Struct, frozen=True, tag="device"):
    """A link that makes one more device this member's, once, within the hour."""

    url: str
    squares: tuple[str, ...]
    """Its QR code, as rows of 0 and 1, with no border."""


FromGuest: TypeAlias = Hello | Command | Fetch | Wish
FromHost: TypeAlias = (
    Invitation
    | Welcome
    | Refusal
    | Beat
    | SeatView
    | Alert
    | GameRecord
    | Moments
    | GameSummary
    | ClubView
    | Challenged
    | DeviceLink
)
