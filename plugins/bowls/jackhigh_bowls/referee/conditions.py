"""What is played to, and how far a game has got (Laws 20, 24, 55 and 56)."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from jackhigh import SIDES, Game, Goal, Ints, JackhighError, Side, State, Values
from jackhigh.messages import msg
from jackhigh_bowls.referee import powerplays
from jackhigh_bowls.referee.notes import noted, notes, sets_won
from jackhigh_bowls.referee.parts import SETS, TIE_BREAKER, TRIAL, chance_in_sets, part_of
from jackhigh_bowls.settings import ORDERS
from jackhigh_mechanisms.scorers import most_points
from jackhigh_mechanisms.terms import Terms


@dataclass(frozen=True)
class Conditions:
    """The conditions of play."""

    settings: Values
    balls_each: int
    terms: Terms
    best_count: int
    """The most shots that a head can give a side."""

    @classmethod
    def of(cls, game: Game) -> Self:
        """Raises if the settings make no game."""
        settings = game.settings
        terms, order, in_sets = Terms.of(game), settings.get("order"), settings["sets"]
        if settings["format"] == "sets" and not in_sets:
            raise JackhighError(msg("sets must be above 0 when format is sets"))
        if not terms.ends and (in_sets or not (terms.targets or terms.time_limit)):
            raise JackhighError(
                msg("ends must be above 0, or the game would never finish")
                if in_sets
                else msg("minutes, target or ends must be above 0, or the game would never finish")
            )
        if settings["format"] == "pairs" and order in ORDERS and settings["bowls"] != 4:
            raise JackhighError(
                msg("order: {order} needs 4 bowls each, not {n}", order=order, n=settings["bowls"])
            )
        return cls(settings, game.balls_each, terms, most_points(game))

    @property
    def sets(self) -> tuple[str, ...]:
        """The id of each that the game may have."""
        return SETS[: self.settings["sets"]]

    @property
    def first_part(self) -> str:
        return SETS[0] if self.sets else ""

    def seat(self, state: State, played: int) -> int:
        """Who plays a side's next bowl. Usually the leads play all theirs, and so on."""
        order = self.settings.get("order", "")
        if order not in ORDERS:
            return int(played // self.settings["bowls"])
        swapped = order == "2-4-2" and state.end % 2 == 0
        return ORDERS[order][played] ^ swapped

    def ends(self, state: State) -> int | None:
        """How many ends this part of the game has."""
        part = notes(state)["part"]
        if part == self.first_part:
            return self.terms.last_end(state)
        key = {TRIAL: "trial_ends", TIE_BREAKER: "tiebreak_ends"}.get(part, "ends")
        ends: int = self.settings[key]
        if part == TRIAL:
            return ends
        if (last := self.terms.last_end_in_time(state)) is not None:
            ends = min(ends, last - notes(state).get("earlier_ends", 0))
        return max(ends, 1)  # Level sets get one end of a tie-breaker, however late it is.

    def one_bowl(self, state: State) -> bool:
        """Whether this end of a tie-breaker is a single bowl from each side."""
        if notes(state)["part"] != TIE_BREAKER or self.settings["tiebreak"] != "bowl":
            return False
        whole_ends: int = min(self.settings["tiebreak_ends"], self.ends(state) or 0)
        return self.played(state) - state.over >= whole_ends

    def bowls(self, state: State) -> int:
        """How many each side has in this end."""
        return 1 if self.one_bowl(state) else self.balls_each

    def sets_to_come(self, state: State) -> int:
        """After this one. Once time is called, they are those that will be started."""
        if (part := notes(state)["part"]) not in self.sets:
            return 0
        to_come, ends = len(self.sets) - 1 - self.sets.index(part), self.terms.ends
        if (last := self.terms.last_end_in_time(state)) is None:
            return to_come
        earlier = notes(state).get("earlier_ends", 0) if part != self.first_part else 0
        return min(to_come, max(math.ceil((last - earlier) / ends) - 1, 0))

    def played(self, state: State) -> int:
        """A tied end counts as played (24.2), and a dead one does not (20.1)."""
        part = notes(state)["part"]
        on_card = sum(part_of(end) == part and end.result != "dead" for end in state.card)
        # A position says which end it is, but its card starts there.
        return max(on_card, state.end - (not state.over)) if part == self.first_part else on_card

    def number(self, state: State) -> int:
        """The end's number in the whole game."""
        # A record of version 1 does not number its ends, so its card has to say.
        on_card = sum(part_of(end) != TRIAL and end.result != "dead" for end in state.card)
        return max(state.end, on_card + 1)

    def powerplays_left(self, state: State, side: Side) -> int:
        """Those that a side may yet call, which is none in a tie-breaker or an extra end."""
        if not (each := self.settings["powerplays"]) or notes(state)["part"] == TIE_BREAKER:
            return 0
        ends = self.ends(state)
        return 0 if ends and self.played(state) >= ends else each - powerplays.used(state, side)

    def goal(self, state: State) -> Goal:
        part, ends = notes(state)["part"], self.ends(state)
        if part == TRIAL:
            return self.goal(noted(state, part=self.first_part))
        goal = self.terms.goal(self.number(state), ends and max(ends - self.played(state), 1))
        if part in self.sets:
            won, to_come = sets_won(state), self.sets_to_come(state)
            win, draw, loss = (chance_in_sets(won["a"] - won["b"] + n, to_come) for n in (1, 0, -1))
            goal = replace(goal, stakes=(win, draw, loss))
        if self.settings["powerplays"]:
            doubled = powerplays.doubled(state)
            goal = replace(
                goal,
                factors=(1 + ("a" in doubled), 1 + ("b" in doubled)),
                powerplays=(self.powerplays_left(state, "a"), self.powerplays_left(state, "b")),
                later_ends=self.terms.ends if self.sets_to_come(state) else 0,
            )
        by_ends = part == TIE_BREAKER and self.settings["tiebreak"] != "shots"
        return goal if goal.points else replace(goal, most=1 if by_ends else self.best_count)

    def gains(self, state: State, counts: Ints) -> Ints:
        """What (n, 2) counts would add to the two scores, were this end finished with them."""
        if notes(state)["part"] == TRIAL:
            return np.zeros_like(counts)
        room = [self.terms.room(state, side) for side in SIDES]
        return np.minimum(self.goal(state).gains(counts), room)
