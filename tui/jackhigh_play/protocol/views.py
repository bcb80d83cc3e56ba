"""What a session shows a seat. It is all plain data, and lists only what that seat may know."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from msgspec import Struct

from jackhigh import End, Floats, Point, Side, Verdict
from jackhigh.messages import Text
from jackhigh.scene import Motion, Preview, Scene
from jackhigh.values import Point3
from jackhigh_play.protocol.overlays import Tape
from jackhigh_play.protocol.swing import Swing

Path3: TypeAlias = tuple[Point3, ...]
Stage: TypeAlias = Literal[
    "waiting", "aiming", "swinging", "playing", "between_ends", "paused", "stuck", "finished"
]
"""With "waiting" somebody else is up, and with "playing" a ball is on its way."""
News: TypeAlias = Literal["", "turn", "hurry", "undo"]


class SharedScene:
    """A scene whose ground, which is large and seldom changes, is sent only once."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene


class Heading(Struct, frozen=True, kw_only=True):
    """What does not change in a game."""

    sport: Text
    surface: Text
    sides: tuple[Side, ...]
    names: dict[Side, Text]
    balls_each: int
    living: bool
    """Whether there is ground to read."""
    rules: dict[str, Text]


class Gap(Struct, frozen=True):
    """A line of the measure."""

    side: Side | None
    distance: Text
    counts: bool
    remark: Text


class CloseMeasure(Struct, frozen=True):
    """The two balls on which an end's count hangs."""

    tapes: tuple[Tape, ...]
    spots: tuple[Point, ...]


class Board(Struct, frozen=True, kw_only=True):
    """A head and its score."""

    serial: int = 0
    """Within a session, the same number means the same board."""
    scene: SharedScene
    tapes: tuple[Tape, ...]
    counting: tuple[str, ...]
    """The ids of the balls that would score."""
    labels: dict[str, Text]
    """By id, what to call balls that belong to neither side."""
    gaps: tuple[Gap, ...] | None
    """Nearest first. None if there is no jack."""
    close: CloseMeasure | None = None
    score: dict[Side, int]
    in_hand: dict[Side, int]
    up: Side | None
    title: Text
    stage: Text
    goal: Text = ""
    """Such as "to 9"."""
    lie: Text = ""
    """Who holds, and how many."""
    stakes: Text = ""
    """What hangs on this head, such as match point."""
    direction: Text
    standing: dict[Side, Text]
    doubled: tuple[Side, ...] = ()
    """The sides whose power play is in force."""
    why: Verdict
    card: tuple[End, ...]
    time_up: bool


class Play(Struct, frozen=True, kw_only=True):
    """An action. Show its motion, and only then the board that comes with it."""

    motion: Motion | None
    commentary: tuple[Verdict, ...]
    """What is news. The routine of counting and taking turns is on the board."""
    figures: Text = ""
    """Where the ball stopped, for the details."""
    remark: Text = ""
    """What a computer player says, after their name."""
    ground: Text
    """The line of the commentary that says what the ground did, if there is one."""
    banner: Text
    side: Side | None
    """Whose banner it is."""
    ends: bool
    """Whether it finished an end."""
    cheer: Text
    """What the crowd made of it."""
    beats: float
    """How long it deserves to stay up, in the client's own unit."""


class Prompt(Struct, frozen=True):
    """The line that says who is to do what."""

    side: Side | None = None
    lead: Text = ""
    text: Text = ""
    why: Verdict | None = None


@dataclass(frozen=True, eq=False)
class Oval:
    """Where half of the tries at a shot would stop."""

    centre: Floats
    axes: Floats
    """Its two half-axes, as rows."""


@dataclass(frozen=True, eq=False)
class Trace:
    """Both paths are of the delivery as it left the hand, so their gap is the ground's doing."""

    side: Side
    ran: Floats
    """(n, 2), up to the first ball that it met."""
    expected: Floats
    """(m, 2), on the ground as it looks."""
    right: float
    """How far to the right of the expected path it finished."""
    further: float | None
    """How far beyond. None unless both paths come to rest with nothing in the way."""
    bend: int
    """1 for a ball that goes out to the right and comes back, -1 to the left, or else 0."""


@dataclass(frozen=True, eq=False)
class Heat:
    """A value from 0 to 1 at each point of a grid, for chances of winning from `low` to `high`."""

    xs: Floats
    ys: Floats
    values: Floats
    low: float
    high: float


class Dial(Struct, frozen=True):
    """Something about a shot that the command `turn` changes, given its place and a step."""

    label: Text
    value: Text
    help: Text
    choices: tuple[Text, ...] = ()
    """Of the first dial, every kind of shot in order. Its step may be of several places."""


class ShotInHand(Struct, frozen=True, kw_only=True):
    """The shot that a seat is aiming, or calling for a team-mate."""

    title: Text
    """The shot in a few words."""
    dials: tuple[Dial, ...]
    """The first is the kind of shot."""
    figures: tuple[tuple[Text, Text], ...]
    """Labels and values, for the details."""
    objection: Text
    thrown: bool
    target: Point | None
    """The marker: where the ball would finish, or strike, on the ground as it looks."""
    preview: Preview | None
    scatter: Oval | None
    earlier: tuple[Trace, ...]
    """The last ball that met the ground which this one will, if there has been one."""
    own_trace: Path3 | None
    """In manual delivery, this seat's last ball."""
    placed: SharedScene | None
    """The scene after a placing."""
    swing: Swing | None
    """The swing that a press would begin."""
    step: Point | None = None
    """How far a `nudge` of 1 moves the marker, across and along. None if it does not just slide."""


class OthersShot(Struct, frozen=True):
    """What a player on another machine is lining up."""

    title: Text
    target: Point | None
    path: Path3
    swinging: bool


class MenuItem(Struct, frozen=True, omit_defaults=True):
    """Something else that can be done just now."""

    label: Text
    command: str
    values: tuple[float, ...] = ()
    value: Text = ""
    """A dial's. Its command takes one more number, which is 1 or -1."""
    help: Text = ""
    question: Text = ""
    """To be answered with a yes before the command is given."""


class Attendee(Struct, frozen=True):
    """A person with a seat at a hosted game."""

    side: Side
    name: Text
    own: bool
    presence: Literal["here", "away", "invited"]
    wants_rematch: bool


class CompanyView(Struct, frozen=True):
    """Who is at a hosted game."""

    people: tuple[Attendee, ...]
    watching: int
    remarks: tuple[Text, ...]
    """The command `remark` says one of these, given its place."""
    either_release: bool
    """Whether each player chooses between a swing and an automatic release."""


class Rerun(Struct, frozen=True):
    """An action to be shown again, from the board as it lay."""

    prompt: Prompt
    before: Board
    after: Board
    play: Play


class Hint(Struct, frozen=True):
    """One of the coach's shots, or the player's `own` among them."""

    text: Text
    chance: float | None
    """None in a solo round, which has only its points."""
    noise: float
    points: float
    at: Point | None
    path: Path3
    own: bool


class ReplyShown(Struct, frozen=True):
    """The head as the selected hint leaves it, and where the best reply would go."""

    board: Board
    trace: Path3
    at: Point | None


class CoachView(Struct, frozen=True):
    """The coach's ranking, which is empty while it thinks."""

    hints: tuple[Hint, ...] = ()
    selected: int = 0
    provisional: bool = False
    preview: Preview | None = None
    heat: Heat | None = None
    reply: ReplyShown | None = None


class Note(Struct, frozen=True, kw_only=True):
    """A tip, a remark on the ground, or the coach's reason."""

    heading: Text
    lead: Text = ""
    text: Text = ""
    task: Text = ""
    aside: Text = ""
    controls: Text = ""


class Feel(Struct, frozen=True):
    """What the player did with one ball, apart from what the ground did."""

    swing: Swing
    words: Text
    tone: Literal["sweet", "off", "fumbled"]


class Score(Struct, frozen=True, kw_only=True):
    """The end of a Daily, a drill or a newcomer's practice."""

    figure: float | None
    unit: Text
    """What the figure is, such as "out of 25"."""
    news: tuple[Text, ...]
    """Short lines, of which some may be empty."""
    remark: Text = ""
    line: Text = ""
    """To send to a friend."""


class Sheet(Struct, frozen=True, kw_only=True):
    """How one of those stands. It takes the place of the board's score."""

    title: Text
    points: tuple[int, ...]
    """Of the `count` balls that score up to `most` each, those that have been played."""
    count: int
    most: int
    aim: Text
    """Such as a score to beat."""
    task: Text
    words: Text
    """Which ball is on show, and what to do with it."""
    remark: Text
    """On the last ball, or before the first on the whole."""
    banner: Text
    result: Score | None


class Opening(Struct, frozen=True):
    """What a client needs before anything else, or after it has missed a view."""

    heading: Heading
    commentary: tuple[Verdict, ...]


class SeatView(Struct, frozen=True, kw_only=True, tag="view"):
    """How a game stands for one client, and what has just happened."""

    number: int
    turn: int
    heard: int
    """The number of this client's last command that was dealt with."""
    seated: bool
    """False for a spectator."""
    stage: Stage
    board: Board
    prompt: Prompt
    commands: dict[str, Text]
    """Those that are open, each with a label if it is worth listing."""
    menu: tuple[MenuItem, ...] = ()
    """The shot's dials, and the commands that neither aim it nor play it."""
    shot: ShotInHand | None = None
    theirs: OthersShot | None = None
    company: CompanyView | None = None
    coach: CoachView | None = None
    note: Note | None = None
    sheet: Sheet | None = None
    timed: bool = False
    """Whether this client's seats play with a swing."""
    swing: Swing | None = None
    """The one in progress, if this client began it."""
    lag: float = 0.0
    feel: Feel | None = None
    """Of the last timed ball from this client's seats."""
    seconds_left: int | None = None
    hurrying: bool = False
    """Whether to show play at once."""
    opening: Opening | None = None
    news: News = ""
    play: Play | None = None
    wait: float | None = None
    """The beats for which to show this view. If the client paces play, it then says `ready`."""


class Alert(Struct, frozen=True, tag="alert"):
    """Words to show for a moment."""

    text: Text
    severity: Literal["information", "warning", "error"] = "information"
    speaker: Side | None = None
    """The side whose remark it is, if it is one."""
