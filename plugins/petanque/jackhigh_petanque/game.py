"""A game of ends: singles, doubles or triples."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from jackhigh import (
    SIDES,
    Ball,
    Bools,
    Candidate,
    Choice,
    Delivery,
    Goal,
    Ints,
    Outcome,
    Point,
    Setup,
    Shot,
    Side,
    State,
    States,
    Status,
    Verdict,
    distance,
    label,
    other,
)
from jackhigh.messages import filled, msg, nmsg
from jackhigh.scene import Marker, Scene
from jackhigh.state import Moment
from jackhigh_mechanisms import Throws
from jackhigh_mechanisms.terms import SCORING, Terms
from jackhigh_petanque import candidates, positions
from jackhigh_petanque.lane import side_up
from jackhigh_petanque.moments import moments
from jackhigh_petanque.notes import declared, notes
from jackhigh_petanque.pictures import scene
from jackhigh_petanque.referee import opening, rulings, status, turns
from jackhigh_petanque.referee.scoring import GameOfEnds, end_number
from jackhigh_petanque.settings import BOULES_A_PLAYER
from jackhigh_petanque.shots import (
    CIRCLE,
    DECLINE,
    FILL,
    HAND_OVER,
    PLACE_JACK,
    POINTING,
    THROW_JACK,
    TIR,
)


class PetanqueGame(GameOfEnds):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        settings = self.settings
        name, boules = self.format.name, settings["boules"]
        self.balls_each = boules * len(self.format.roles)
        self.terms = Terms.of(self)
        self.timed_play = self.terms.time_limit
        self.referee_notes = declared(len(self.format.roles), boules)
        opening.check_lengths(self)
        if boules != (usual := BOULES_A_PLAYER[name]):
            note = msg("{format:lower} usually has {usual} boules each, not {n} (Art. 1)")
            what = nmsg("{n} boule each", "{n} boules each", boules)
            self.format_notes = {
                what: filled(note, format=self.format.title, usual=usual, n=boules)
            }

    def next_id(self, state: State) -> str:
        side = side_up(state)
        return f"{side}{self.balls_each - state.in_hand[side] + 1}"

    # The referee

    def start(self, rng: np.random.Generator) -> State:
        nil, starts = dict.fromkeys(SIDES, 0), self.terms.starts
        empty = State(origin=opening.FIRST_CIRCLE, to_play=None, in_hand=nil, score=starts)
        return opening.new_end(self, empty, SIDES[rng.integers(2)], empty.origin, back=0.0)

    def shots(self, state: State) -> Sequence[Shot]:
        if state.to_play is None:
            return ()
        if state.phase == "circle":
            return (CIRCLE,)
        if state.phase == "jack":
            return (THROW_JACK,)
        if state.phase == "place":
            return (PLACE_JACK, CIRCLE) if opening.may_move_circle(state) else (PLACE_JACK,)
        if not state.in_hand[state.to_play]:
            return (DECLINE,)
        shots = [*sorted(POINTING, key=lambda shot: shot.name != self.piste.usual), TIR]
        if self.living_ground and notes(state).get("dents") and not notes(state).get("filled"):
            shots.append(FILL)
        if len(turns.seats_with_boules(self, state, state.to_play)) > 1:
            shots.append(HAND_OVER)
        if not state.in_hand[other(state.to_play)]:
            shots.append(DECLINE)
        return shots

    def deliver(self, state: State, delivery: Delivery, rng: np.random.Generator) -> Outcome:
        if delivery.shot == THROW_JACK.name:
            return opening.thrown_jack(self, state, self.throw(state, delivery))
        return rulings.played(self, state, delivery)

    def judge(self, state: State, throws: Throws) -> Mapping[str, Bools]:
        return rulings.judge(self, state, throws)

    def tally(self, state: State, lead: Ints, dead: Bools, in_hand: Ints) -> tuple[Ints, Bools]:
        return rulings.tally(self, state, lead, dead, in_hand[:, 0], in_hand[:, 1])

    def next_up(self, before: States, after: States) -> Ints:
        # Art. 29: the team that undid the point plays again.
        undone = (before.lead != 0) & (after.lead == 0)
        return np.where(undone, before.to_play, super().next_up(before, after))

    def turns_to_come(self, state: State) -> Sequence[State]:
        seats = [seat for side in SIDES for seat in turns.seats_to_come(self, state, side)]
        in_order = zip(super().turns_to_come(state), seats, strict=True)
        return [replace(turn, player=seat) for turn, seat in in_order]

    def decide(self, state: State, choice: Choice, rng: np.random.Generator) -> Outcome:
        if choice.at is not None and choice.shot == FILL.name:
            return rulings.fill_hole(state, choice.at)
        if choice.at is not None:
            place = opening.place_circle if choice.shot == CIRCLE.name else opening.place_jack
            return place(self, state, choice.at)
        if choice.shot == DECLINE.name:
            head = replace(state, in_hand=dict.fromkeys(SIDES, 0))
            return rulings.counted(self, state, turns.dealt(self, head), self.count(head))
        seats = turns.seats_with_boules(self, state, side_up(state))
        after = replace(state, player=next((s for s in seats if s > state.player), seats[0]))
        role = self.format.roles[after.player]
        text = msg("{side:'s} {role} steps up", side=label(side_up(state)), role=role)
        return Outcome(state=after, head=after, verdicts=(Verdict("Art. 1", text),))

    def declare(
        self, holder: Side | None, points: int, gaps: Sequence[tuple[Ball, float]]
    ) -> Verdict:
        if not gaps:
            return Verdict("Art. 16", msg("No boule holds the point"))
        gap = distance(gaps[0][1])
        both = self.scorer.scores_both_sides
        if holder is None:
            text = msg("Nobody holds: the best are level at {gap}", gap=gap)
            return Verdict(SCORING if both else "Art. 29", text)
        text = nmsg(
            "On the ground: {n} point to {side}, the best at {gap}",
            "On the ground: {n} points to {side}, the best at {gap}",
            points,
            side=label(holder),
            gap=gap,
        )
        return Verdict(SCORING if both else "Art. 26", text)

    def status(self, state: State) -> Status:
        return status.status(self, state)

    def goal(self, state: State) -> Goal:
        number, last = end_number(state), self.terms.last_end(state)
        goal = self.terms.goal(number, last and max(last + 1 - number, 1))
        return replace(goal, dead_ends_count=True) if last else goal

    def candidates(self, state: State) -> Sequence[Candidate]:
        return candidates.candidates(self, state)

    def crowd_moments(self, before: State, outcome: Outcome) -> list[Moment]:
        return sorted(moments(self, before, outcome), key=lambda moment: -moment.cheer)

    # Positions

    def arrange(
        self,
        jack: Ball,
        balls: tuple[Ball, ...],
        *,
        origin: Point | None,
        to_play: Side | None,
        in_hand: Mapping[Side, int],
        score: Mapping[Side, int],
    ) -> State:
        origin = origin or opening.FIRST_CIRCLE
        head = State(
            origin=origin, to_play=to_play, in_hand=in_hand, score=score, jack=jack, balls=balls
        )
        return positions.arrange(self, head)

    def checked_position(self, state: State) -> State:
        return positions.checked(self, state)

    def scene(self, state: State) -> Scene:
        plain = super().scene(state)
        if state.jack:
            return scene.scene(self.court, self.piste, state, plain, state.jack.at)
        if state.balls:
            x, y = np.median([ball.at for ball in state.balls], axis=0).tolist()
            return scene.scene(self.court, self.piste, state, plain, (x, y))
        x, y = state.origin
        marks = {d: y + d + opening.CENTRES for d in (self.shortest, self.longest)}
        signs = tuple(
            Marker("sign", (self.width / 2 + 0.3, at, 0.0), text=msg("{length:.3g m}", length=d))
            for d, at in marks.items()
            if at < self.length
        )
        ahead = 0.0 if state.phase == "circle" else (self.shortest + self.longest) / 2 - 0.5
        return scene.scene(
            self.court, self.piste, state, plain, (x, min(y + ahead, self.length - 1)), signs
        )
