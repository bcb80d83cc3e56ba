"""A client's end of the protocol, whatever carries it."""

from collections import deque
from collections.abc import Callable

from msgspec import structs

from jackhigh.messages import msg
from jackhigh_play.protocol.commands import READY, TICK, WHOLE, Command
from jackhigh_play.protocol.foresight import MOVES, foreseen, merged
from jackhigh_play.protocol.views import Alert, Opening, SeatView

BEHIND = 3
"""When so many people's turns have begun since a view, it is shown at once."""
BACKLOG = 100
"""The most views that wait to be shown. Each is whole, so older ones can go."""
REPEATS = 12
"""A command is dropped while so many just like it are unanswered, as from a held key."""
HURRY = "hurry"


class Client:
    """It numbers its commands, and keeps the view to show. `listener` hears all that it takes.

    A move of the marker or a press in a swing is in the view at once, ahead of the answer.
    """

    opening: Opening
    view: SeatView
    """These two exist once it `is_open`."""
    _taken: SeatView
    _latest: SeatView

    def __init__(self, send: Callable[[Command], object]) -> None:
        self.listener: Callable[[SeatView | Alert], object] = lambda _: None
        self.is_open = False
        self.asked = 0
        """The number of its last command."""
        self.began = 0.0
        """The first press of its last swing, by its own clock."""
        self.paces = False
        """For a game that waits for no screen: later views wait here until this one is `ready`."""
        self.down = ""
        """Why nothing can be sent just now."""
        self._send, self._lost = send, False
        self._due: deque[SeatView] = deque(maxlen=BACKLOG)
        self._awaited: int | None = None
        self._unheard: list[Command] = []
        self._next_move: Command | None = None

    @property
    def is_holding(self) -> bool:
        """Whether it `paces`, and has not yet been told that the view has been shown."""
        return self._awaited is not None

    def is_overdue(self, clock: float) -> bool:
        """Whether its swing has run out, so that it should `let_go`."""
        view = self.view
        swing = view.swing if view.stage == "swinging" else None
        return swing is not None and clock - self.began > swing.length + view.lag

    def receive(self, sent: SeatView | Alert) -> None:
        """Take a view, unless it is an old one. After a gap, wait for the whole."""
        if isinstance(sent, Alert):
            self.listener(sent)
            return None
        self.asked = max(self.asked, sent.heard)  # An earlier screen may have had this line.
        if sent.opening:
            self.opening, self.is_open, self._lost = sent.opening, True, False
            if sent.number == 1:  # Another connection, which has heard nothing that went before.
                self._unheard, self._next_move, self._awaited = [], None, None
                self._due.clear()
        elif self._lost or not self.is_open or sent.number > self._latest.number + 1:
            return self.start_again()
        elif sent.number <= self._latest.number:
            return None
        if self._due and not _has_news(self._due[-1]):
            self._due.pop()
        self._latest = sent
        self._due.append(sent)
        return self._take_due()

    def start_again(self) -> None:
        """Ask for the whole, unless that is already on its way."""
        if not self._lost:
            self._lost = True
            self._give(WHOLE, (), self.view.turn if self.is_open else 0)

    def ask(self, name: str, *values: float) -> None:
        """Send a command, for the turn that is on show. Moves of the marker go one at a time."""
        if not self.is_open:
            return self._give(name, values, 0)
        view = self.view
        if name == HURRY and self.paces:
            return self._tell_again(news="hurry")
        repeats = sum((each.name, each.values) == (name, values) for each in self._unheard)
        if repeats >= REPEATS or (self.down and name not in view.commands):
            return None
        if name == "swing" and values and view.swing is None:
            self.began = values[0]
        # What is open while an earlier ball is shown, such as a remark, suits any turn.
        command = Command(0, (self._latest if name in view.commands else view).turn, name, values)
        moving = any(each.name in MOVES for each in self._unheard)
        if moving and (move := merged(view, self._next_move, command)):
            self._next_move = move
        else:
            self._give_move()
            self._give(name, values, command.turn)
        if self.view is view and foreseen(view, command, self.began) is not view:
            self._tell_again()
        return None

    def ready(self, view: SeatView) -> None:
        """Let play go on, if it waits for this view to be shown."""
        if view.number == self._awaited:
            self._awaited = None
            if self._due:
                self._take_due()
            else:
                self._tell_again()
        elif view.wait is not None and not self.paces:
            self.ask(READY, view.number)

    def line_is(self, down: str) -> None:
        """While it is down, nothing is open but to finish a swing."""
        was, self.down = self.down, down
        if self.is_open and down != was:
            self._tell_again()

    def _give(self, name: str, values: tuple[float, ...], turn: int) -> None:
        self.asked += 1
        command = Command(self.asked, turn, name, values)
        if name not in (READY, TICK, WHOLE):
            self._unheard.append(command)
        self._send(command)

    def _give_move(self) -> None:
        move, self._next_move = self._next_move, None
        if move:
            self._give(move.name, move.values, move.turn)

    def _take_due(self) -> None:
        while self._due and self._awaited is None:
            view = self._due.popleft()
            if self.paces and (view.play or view.wait is not None):
                self._awaited = view.number
                if sum(each.news == "turn" and each.wait is None for each in self._due) >= BEHIND:
                    view = structs.replace(view, hurrying=True)
            self._taken = view
            self._unheard = [each for each in self._unheard if each.number > view.heard]
            if not any(each.name in MOVES for each in self._unheard):
                self._give_move()
            self._tell(view)

    def _tell_again(self, news: str = "") -> None:
        self._tell(structs.replace(self._taken, opening=None, news=news, play=None, wait=None))

    def _tell(self, view: SeatView) -> None:
        for command in filter(None, (*self._unheard, self._next_move)):
            view = foreseen(view, command, self.began)
        if self.down and view.stage != "swinging":
            view = structs.replace(view, commands={}, menu=())
        if self.is_holding:
            view = structs.replace(view, commands={HURRY: msg("hurry"), **view.commands})
        self.view = view
        self.listener(view)


def _has_news(view: SeatView) -> bool:
    return bool(view.opening or view.news or view.play or view.wait is not None)
