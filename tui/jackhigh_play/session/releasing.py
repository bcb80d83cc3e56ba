"""Where a person's error of hand comes from: their timing, the seed, or nowhere."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Hashable
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from jackhigh import Match, Shot, Side, State, Turn, Values
from jackhigh.levels import between_skills
from jackhigh.messages import joined, msg
from jackhigh_play.config import Release
from jackhigh_play.protocol.swing import GOOD, LOOSE, SWEET, Lag, Swing
from jackhigh_play.protocol.views import Feel
from jackhigh_play.roster import people_in
from jackhigh_play.session.aim import Aim
from jackhigh_play.session.hand import Hand, by_eye, strays
from jackhigh_play.showing.ground_words import slip_words
from jackhigh_play.showing.traces import bend_of

Seat: TypeAlias = tuple[Side, int]
"""A side, and a place among its players."""

TREMOR = 101
"""A stream of chance, apart from the match's own."""


def seat_in(state: State) -> Seat:
    """The one that is up."""
    assert state.to_play
    return state.to_play, state.player


class Releasing:
    """One swing at a time. Each seat has its own mode, and each client its own clock and lag."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self.mode: Release = "auto"
        """For any seat that has not been given its own."""
        self.marks_seed = secrets.randbits(128)
        """The marks are shown, so they must owe nothing to the match's seed."""
        self.swing: Swing | None = None
        """The swing in progress."""
        self.view: Hashable = None
        """The client that began it, which alone can finish it."""
        self.began = 0.0
        """By that client's clock."""
        self.lags: dict[Hashable, Lag] = defaultdict(Lag)
        self.hands: dict[str, Hand] = defaultdict(Hand)
        """By the person's name."""
        self._modes: dict[Seat, Release] = {}
        self._feels: dict[Seat, Feel] = {}

    def use(self, mode: Release, seat: Seat | None = None) -> None:
        """Set the mode. A person's game with no error of hand is practice from then on."""
        match = self._match
        if seat:
            self._modes[seat] = mode
        else:
            self.mode = mode
        if mode == "exact" and people_in(match.players) and not match.state.over:
            match.practice = True

    def mode_of(self, seat: Seat) -> Release:
        """Its own, or else the usual."""
        return self._modes.get(seat, self.mode)

    def level_of(self, seat: Seat) -> float:
        """How steady a seat's hand is: as its presses show, if it times them."""
        player = self._match.players[seat[0]][seat[1]]
        timed = player.person and self.mode_of(seat) == "timed"
        return self.hands[player.name].level if timed else player.level

    def strength_of(self, seat: Seat) -> float:
        """The level that the coach reckons with. A person reads less keenly than a computer."""
        game, level = self._match.game, self.level_of(seat)
        reads = game.living_ground and self._match.players[seat[0]][seat[1]].person
        return by_eye(level, game.sport.usual_opponent_level) if reads else level

    def turn(self, budget: int) -> Turn:
        """The match's, with the hands that are really playing it."""
        match, turn = self._match, self._match.turn(budget)
        levels = {side: self.strength_of((side, turn.state.player)) for side in match.players}
        return replace(turn, side_levels={**turn.side_levels, **levels})

    def last_feel(self, seats: Collection[Seat]) -> Feel | None:
        """Of the last timed ball from any of those, from the moment that it left the hand."""
        return next((self._feels[seat] for seat in reversed(self._feels) if seat in seats), None)

    def planned(self, shot: Shot) -> Swing | None:
        """The swing that a press would begin for this shot, if it is timed."""
        match = self._match
        if not (shot.thrown and match.up.person and self.mode_of(seat_in(match.state)) == "timed"):
            return None
        return Swing.of(shot, np.random.default_rng([match.steps, self.marks_seed]))

    def press(self, shot: Shot, clock: float, view: Hashable) -> None:
        """Begin a swing, or time its next mark."""
        if self.swing is None:
            self.swing, self.view, self.began = self.planned(shot), view, clock
        elif view == self.view:
            lag = self.lags[view].seconds
            self.swing = self.swing.pressed(clock - self.began - lag)
            # The lag is learned between swings, or a late first press would move the second mark.
            for late in self.swing.lateness if self.swing.finished else ():
                self.lags[view] = self.lags[view].after(late + lag)

    def let_go(self, aim: Aim) -> Values | None:
        """End the swing, however far it has got. Gives the `release` for the match."""
        swing, self.swing = self.swing or self.planned(aim.shot), None
        if swing is None:
            return None
        bend, seat = bend_of(aim.level or aim.game, aim.state, aim.choice), seat_in(aim.state)
        self._feels.pop(seat, None)
        self._feels[seat] = _feel(swing, bend)
        name = self._match.up.name
        self.hands[name] = self.hands[name].after(swing)
        return self.release_of(swing, aim)

    def release_of(self, swing: Swing, aim: Aim) -> Values:
        """The `release` for the match, if a swing were to end as it stands."""
        match, spreads = self._match, aim.spreads
        rng = np.random.default_rng([TREMOR, match.steps, match.seed])
        errors = strays(swing.errors(rng), list(spreads.values()), rng)
        # Timing alone decides, whatever skill the player has claimed.
        own = between_skills(spreads.__getitem__, match.up.ability)
        return {name: error / own[name] for name, error in errors.items() if own.get(name)}


def _feel(swing: Swing, bend: int) -> Feel:
    if swing.fumbled:
        return Feel(swing, msg("fumbled"), "fumbled")
    weight, line = swing.lateness
    ways = slip_words(weight, line, bend)
    degrees = _degree(*ways[0]), _degree(*ways[1], sideways=not bend)
    words = joined(", ", degrees)
    return Feel(swing, words, "off") if words else Feel(swing, msg("sweet"), "sweet")


def _degree(late: float, way: str, *, sideways: bool = False) -> str:
    if abs(late) <= GOOD:
        return msg("a touch {way}", way=way) if abs(late) > SWEET else ""
    if abs(late) <= LOOSE:
        return way
    return msg("far {way}", way=way) if sideways else msg("very {way}", way=way)
