"""Where each player last had their marker, and on which hand, so that a turn opens there."""

from dataclasses import replace

from jackhigh import Choice, Match, Point, Shot, State, Values
from jackhigh.living import allowing
from jackhigh_play.session.aim import on_hand
from jackhigh_play.session.releasing import Seat, seat_in


class MarkerMemory:
    """It begins from the match's actions, so a resumed game goes on as it was left."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._hands: dict[Seat, Values] = {}
        self._pointing: dict[Seat, Choice] = {}
        self._offsets: dict[object, Point] = {}
        shots = {shot.name: shot for shot in match.game.sport.shots}
        for before, action in zip(match.states, match.actions, strict=False):
            if shot := shots.get(action.choice.shot):
                self.note(before, shot, allowing(action.choice, action.allowance))

    def hand(self, state: State) -> Values:
        """The controls that are set by name, as the seat that is up last had them."""
        return self._hands.get(seat_in(state), {})

    def note(self, state: State, shot: Shot, choice: Choice) -> None:
        """Remember a shot that has been aimed."""
        if state.phase != "play" or not shot.thrown:
            return
        seat = seat_in(state)
        named = {s.name: choice.controls.get(s.name, s.default) for s in shot.controls if s.choices}
        self._hands[seat] = {**self.hand(state), **named}
        # By hand the marker is not used, and a strike says nothing of the ground.
        if shot.style == "point" and state.jack and choice.at and "speed" not in choice.controls:
            self._pointing[seat] = choice
            offset = choice.at[0] - state.jack.x, choice.at[1] - state.jack.y
            self._offsets[self._key(state, shot, choice)] = offset

    def recalled(self, state: State, shot: Shot, choice: Choice) -> Choice:
        """A pointing shot with its marker where it last was, for that hand and direction."""
        if state.phase != "play" or shot.style != "point" or state.jack is None:
            return choice
        side, place = seat_in(state)
        # A team-mate who is given a call reads the ground for themselves.
        offsets = self._offsets if self._match.players[side][place].person else {}
        right, further = offsets.get(self._key(state, shot, choice), (0.0, 0.0))
        return replace(choice, at=(state.jack.x + right, state.jack.y + further))

    def opening(self, state: State, usual: Choice) -> Choice:
        """The seat's last pointing shot, on its last hand, or else the sport's plainest."""
        shots = {shot.name: shot for shot in self._match.game.shots(state)}
        last = self._pointing.get(seat_in(state), usual)
        choice = last if last.shot in shots and state.phase == "play" else usual
        if (shot := shots.get(choice.shot)) is None:
            return usual
        kept = on_hand(shot, self.hand(state))
        return self.recalled(state, shot, replace(choice, controls={**choice.controls, **kept}))

    def _key(self, state: State, shot: Shot, choice: Choice) -> object:
        named = (choice.controls.get(s.name, s.default) for s in shot.controls if s.choices)
        return seat_in(state), state.direction, *named
