"""What people can do in a game that is being played."""

from collections.abc import Collection, Hashable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from jackhigh import Game, IllegalChoice, JackhighError, Side
from jackhigh.messages import msg
from jackhigh_play.protocol.swing import Swing
from jackhigh_play.saving import swing_note
from jackhigh_play.saving.library import best_before
from jackhigh_play.session.aim import Aim
from jackhigh_play.session.events import (
    ClockChanged,
    Hurried,
    Renamed,
    SessionEvent,
    SwingChanged,
    Told,
    Undone,
)
from jackhigh_play.session.flow import TurnFlow
from jackhigh_play.session.releasing import Seat
from jackhigh_play.showing.narration import side_names
from jackhigh_play.venues import for_use_outside


class Session(TurnFlow):
    """A game being played. A client joins it by a `Connection`, and a script calls its methods.

    Call them from one thread. One that makes no sense just now raises `IllegalChoice`.
    """

    @property
    def last_own(self) -> int | None:
        """The index of the last action that a person made."""
        actions, players = self.match.actions, self.match.players
        own = (i for i, a in enumerate(actions) if players[a.side][a.player].person)
        return max(own, default=None)

    def public_game(self) -> Game:
        """The game for use outside the match. It has no layout while that is still to be read."""
        return for_use_outside(self.match)

    def personal_best(self) -> int | None:
        """The score that a solo round has to beat. It reads the whole library."""
        match = self.match
        counts = len(match.game.sides) == 1 and not match.practice and not self.computers_only
        return best_before(match, self.recorder.path) if counts and self.recorder else None

    def tick(self, seconds: float) -> None:
        """Add to the clock of a timed game. One view does this, by a clock of its own.

        Once time is up, it is called after the next action.
        """
        running = not (self.halted or self.match.state.over)
        self.clock = self.match.now = self.seconds_played + seconds * running
        self._dispatcher.emit(ClockChanged())

    def press(self, clock: float, view: Hashable = None) -> None:
        """The key that plays, at a time by that view's own clock.

        It begins a swing, and then times its marks. A shot with no swing is delivered at once.
        """
        releasing = self.releasing
        aim = self._playable()
        releasing.press(aim.shot, clock, view)
        if releasing.swing is None or releasing.swing.finished:
            self.deliver()
        else:
            self._note(releasing.swing, aim)
            self._dispatcher.emit(SwingChanged())

    def _note(self, swing: Swing, aim: Aim) -> None:
        if self.recorder and not self.match.practice:
            with suppress(JackhighError):  # Delivering will fail too, and say why.
                release = self.releasing.release_of(swing, aim)
                fumble = swing_note.Fumble(aim.choice, release)
                swing_note.write(self.recorder.path, self.match.steps, fumble)

    def deliver(self) -> None:
        """Play the shot in hand, whether it is thrown, placed or called.

        With a timed release, any press that has not been made is a fumble.
        """
        aim = self._playable()
        release = self.releasing.let_go(aim)
        exact = self.releasing.mode_of(self.seat) == "exact" and not self.calling
        self.playing, self.storing = (aim.state, aim.choice), True
        self.aiming.close()
        self._dispatcher.then(partial(self._play, aim.choice, release, manual=exact))

    def _playable(self) -> Aim:
        if self.aim and self.aiming.swinging:
            return self.aim
        aim = self.aiming.in_hand()
        if self.aiming.objection:
            raise IllegalChoice(self.aiming.objection)
        return aim

    def leave_it(self) -> None:
        """Let the team-mate who is waiting for a call choose the shot."""
        if not self.calling:
            raise IllegalChoice(msg("nobody is waiting for a call"))
        self.aiming.close()
        self._dispatcher.then(self._think)

    def switch_calls(self, sides: set[Side]) -> None:
        """Leave every shot to the computers on those sides, or go back to calling them."""
        stopping = bool(self.calls & sides)
        self.calls = self.calls - sides if stopping else self.calls | sides
        text = (
            msg("Your team-mates choose their own shots") if stopping else msg("You call the shots")
        )
        self._dispatcher.emit(Told(text, min(sides)))
        if self.calling and self.seat[0] not in self.calls:
            self.leave_it()

    def hurry_to_turn(self) -> None:
        """Have the computers play on, uncalled and unwatched, until a person is up."""
        if self.finished or self.computers_only or (self.aim and not self.calling):
            raise IllegalChoice(msg("there is nothing to hurry"))
        self.hurrying = True
        if self.calling:
            self.leave_it()
        else:
            self.go_on()

    def skip_trials(self) -> None:
        """Start the game proper: now, or as soon as the ball that is being played has stopped."""
        if not self.in_trials:
            raise IllegalChoice(msg("there are no trial ends to skip"))
        self.releasing.swing = None
        self._skipping = True
        if self.aim:
            self.aiming.close()
            self._dispatcher.then(self._next_turn)
        else:
            self.go_on()

    def go_on(self) -> None:
        """Begin the next end, or else ask the views to hurry."""
        if self.between_ends:
            self.between_ends = False
            self._dispatcher.then(self._next_turn)
        else:
            self._dispatcher.emit(Hurried())

    def pause(self, paused: bool = True) -> None:
        """Stop before the computer's next turn, or with False play on."""
        self.paused = paused
        self._dispatcher.emit(Told(msg("Paused after this shot") if paused else msg("Playing on")))
        if self.halted and not paused:
            self.halted = False
            self._dispatcher.then(self._next_turn)

    def undo(self) -> None:
        """In practice, go back to before a person's last shot, taking back any replies to it."""
        if (last := self.last_own) is None or not self.at_rest or self.aiming.swinging:
            raise IllegalChoice(msg("there is nothing to take back just now"))
        while len(self.match.actions) > last:
            self.match.undo()
        self.finished = self.between_ends = False
        self._show()
        self.aiming.close()
        self.save()
        self._dispatcher.emit(Undone())
        self._dispatcher.then(self._next_turn)

    def resign(self, side: Side) -> None:
        """Give the game to the other side."""
        if self.finished or not self.at_rest or self.aiming.swinging:
            raise IllegalChoice(msg("wait for the ball to stop"))
        self.match.resigned, self.between_ends = side, False
        self.save()
        self.aiming.close()
        self._dispatcher.then(self._next_turn)

    def rename(self, seats: Collection[Seat], name: str) -> None:
        """Give a person their name, in the record too."""
        players = self.match.players
        if all(players[side][place].name == name for side, place in seats):
            return
        for side, place in seats:
            named = replace(players[side][place], name=name)
            players[side] = (*players[side][:place], named, *players[side][place + 1 :])
        self.names = side_names(players)
        if not self.storing:  # Otherwise the match is changing, and is about to be saved.
            self.save()
        self.tell(Renamed())

    def tell(self, event: SessionEvent) -> None:
        """Have every watcher hear of something."""
        self._dispatcher.emit(event)

    def close(self) -> None:
        """Stop playing, try again to save anything unsaved, and free the record."""
        self._dispatcher.closed = True
        if (aim := self.aim) and self.aiming.swinging:
            # Leaving is no way to take back a bad press.
            with suppress(JackhighError):
                release = self.releasing.let_go(aim)
                self.match.play(aim.choice, release=release, clock=self.clock)
                self.save()
        self.aiming.close()
        if self.unsaved:
            self.save()
        if self.recorder:
            self.recorder.close()
