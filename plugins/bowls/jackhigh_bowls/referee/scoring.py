"""From ends to a result: who starts, sets, extra ends and the win (Laws 5, 20, 24-28, 55, 56)."""

from dataclasses import replace

import numpy as np

from jackhigh import SIDES, Count, End, Side, State, Verdict, other
from jackhigh.messages import joined, msg
from jackhigh.values import turned
from jackhigh_bowls.referee import powerplays, results
from jackhigh_bowls.referee.conditions import Conditions
from jackhigh_bowls.referee.notes import Reason, noted, notes, sets_won
from jackhigh_bowls.referee.parts import HEADINGS, SETS, TIE_BREAKER, TRIAL, leader, part_of
from jackhigh_bowls.surface import MARGIN

Ruled = tuple[State, tuple[Verdict, ...]]


class Scoring(Conditions):
    """What each finished end leads to, under these conditions."""

    def start(self, rng: np.random.Generator) -> State:
        part = TRIAL if self.settings["trial_ends"] else self.first_part
        nil = dict.fromkeys(SIDES, 0)
        blank = State(origin=(0, 0), to_play="a", in_hand=nil, score=self.terms.starts)
        return self._toss(noted(blank, part=part), rng)

    def record(self, head: State, count: Count) -> State:
        """Put a finished end on the card."""
        [gains] = self.gains(head, np.array([[count.score[side] for side in SIDES]])).tolist()
        end = End.of(dict(zip(SIDES, gains, strict=True)), HEADINGS[notes(head)["part"]])
        if head.jack is None:
            return replace(head, card=(*head.card, replace(end, result="dead")))
        score = {side: head.score[side] + end.score[side] for side in SIDES}
        end = replace(end, doubled=powerplays.doubled(head))
        return replace(head, score=score, card=(*head.card, end))

    def go_on(self, head: State, starter: Side | None, rng: np.random.Generator) -> Ruled:
        """What follows the end that was last recorded. `starter` is whom the scorer names."""
        end, started = head.card[-1], notes(head)["starter"]
        if end.result == "dead":
            return self.new_end(head, started, "dead"), ()
        onward = replace(powerplays.spend(head), direction=turned(head.direction))
        if notes(head)["part"] == TRIAL:
            return self._after_trial(onward), ()
        won = starter == end.side and not self.terms.both_score
        why: Reason = "tied" if starter is None else "won" if won else "count"
        onward = noted(onward, starter=starter or started, why=why)
        return self._after_end(replace(onward, end=max(head.end + 1, self.number(head))), rng)

    def after_bell(self, state: State, rng: np.random.Generator) -> Ruled:
        """What follows the last end, now that time is called before the next one's jack.

        There are no verdicts if the next end is played all the same.
        """
        part, played = notes(state)["part"], self.played(state)
        if (
            part in SETS[1:]
            and not played
            and not self.sets_to_come(last := self._set_before(state))
        ):
            after, verdicts = self._next_part(last, rng)
        elif played and notes(state)["why"] in ("won", "tied", "count"):
            after, verdicts = self._after_end(state, rng)
        else:  # Such as an extra end, without which there is no result.
            return state, ()
        if after.over:
            after = replace(after, in_hand=dict.fromkeys(SIDES, 0))
        return after, verdicts

    def _set_before(self, state: State) -> State:
        """The set before this one, as it finished."""
        before = noted(state, part=SETS[SETS.index(notes(state)["part"]) - 1])
        score = self._set_card(before)
        score["a"] += notes(state).get("typed_a", 0)
        score["b"] += notes(state).get("typed_b", 0)
        earlier = max(notes(state).get("earlier_ends", 0) - self.played(before), 0)
        score = {side: max(shots, 0) for side, shots in score.items()}
        return replace(noted(before, earlier_ends=earlier), score=score)

    def _set_card(self, state: State) -> dict[Side, int]:
        """This set's score by the card, which has no end from before a typed position."""
        ends = [end for end in state.card if part_of(end) == notes(state)["part"]]
        return {s: self.terms.starts[s] + sum(end.score[s] for end in ends) for s in SIDES}

    def skip_trials(self, state: State) -> State:
        """Whoever started the first trial end starts the game."""
        starter = notes(state)["starter"]
        first = other(starter) if self.played(state) else starter
        return self.new_end(noted(state, part=self.first_part), first, "first")

    def _after_end(self, head: State, rng: np.random.Generator) -> Ruled:
        ahead, ends = self.terms.leader(head.score), self.ends(head)
        if ahead and self.terms.reached(head.score):
            return self._finished(head, ahead)
        left = ends - self.played(head) if ends else None
        if left is None or (left > 0 and not self._out_of_reach(head)):
            return self._next_end(head), ()
        if notes(head)["part"] in SETS:
            return self._after_set(head, rng)
        return self._after_last_end(head, rng)

    def new_end(self, state: State, starter: Side, why: Reason) -> State:
        """It opens with any calls of a power play. Those of a dead end stand for its replay."""
        bowls = self.bowls(state)
        fresh = replace(
            noted(state, starter=starter, why=why),
            origin=(0.0, MARGIN),
            to_play=starter,
            player=self.seat(state, self.balls_each - bowls),
            in_hand=dict.fromkeys(SIDES, bowls),
            jack=None,
            balls=(),
            phase="mat",
        )
        if not self.settings["powerplays"] or why == "dead" or notes(state)["part"] == TRIAL:
            return fresh
        return powerplays.ask(fresh, self.goal(fresh), (starter, other(starter)))

    def _next_end(self, head: State) -> State:
        return self.new_end(head, notes(head)["starter"], notes(head)["why"])

    def _toss(self, state: State, rng: np.random.Generator) -> State:
        winner = SIDES[rng.integers(2)]
        return replace(self.new_end(state, winner, "toss"), to_play=winner, phase="toss")

    def _out_of_reach(self, head: State) -> bool:
        goal = replace(self.goal(head), most=self.goal(head).most or self.best_count)
        score = goal.standing(head.score)
        behind = min(SIDES, key=score.__getitem__)
        lead = abs(score["a"] - score["b"])
        return bool(self.settings["knockout"]) and lead > goal.most_to_come(behind)

    def _after_trial(self, head: State) -> State:
        """The sides start one trial end each, and whoever started the first starts the game."""
        starter, played = notes(head)["starter"], self.played(head)
        if played < self.settings["trial_ends"] and not head.time_called:
            return self.new_end(head, other(starter), "trial")
        head = noted(head, part=self.first_part)
        return self.new_end(head, starter if played == 1 else other(starter), "first")

    def _after_set(self, head: State, rng: np.random.Generator) -> Ruled:
        winner, sets = leader(head.score), sets_won(head)
        for side in SIDES:
            sets[side] += 0.5 if winner is None else side == winner
        state, verdicts = self._next_part(noted(head, sets_a=sets["a"], sets_b=sets["b"]), rng)
        return state, (results.of_set(head), *verdicts)

    def _next_part(self, head: State, rng: np.random.Generator) -> Ruled:
        """What follows a set that has been counted."""
        won, to_come, winner = sets_won(head), self.sets_to_come(head), leader(head.score)
        if abs(won["a"] - won["b"]) > to_come:
            return self._finished(head, leader(won))
        following = SETS[SETS.index(notes(head)["part"]) + 1] if to_come else TIE_BREAKER
        if self.terms.time_limit:
            head = noted(head, earlier_ends=head.end - 1)
            a, b = (head.score[side] - self._set_card(head)[side] for side in SIDES)
            if to_come and (a or b or "typed_a" in notes(head)):
                head = noted(head, typed_a=a, typed_b=b)
        # A handicap is for a set's length, and would settle a tie-breaker before it began.
        starts = self.terms.starts if to_come else dict.fromkeys(SIDES, 0)
        fresh = replace(noted(powerplays.spend(head), part=following), score=starts)
        if not to_come:
            text = (
                msg("The sets are level: one bowl each decides")
                if self.one_bowl(fresh)
                else msg("The sets are level: a tie-breaker decides")
            )
            return self._toss(fresh, rng), (Verdict("Law 56.2", text, HEADINGS[TIE_BREAKER]),)
        return self.new_end(fresh, winner, "set") if winner else self._next_end(fresh), ()

    def _after_last_end(self, head: State, rng: np.random.Generator) -> Ruled:
        ahead, breaker = self.terms.leader(head.score), notes(head)["part"] == TIE_BREAKER
        if ahead or not (breaker or self.settings["knockout"]):
            return self._finished(head, ahead)
        toss = (
            msg("the sides toss for one bowl each")
            if self.one_bowl(head)
            else msg("the sides toss for an extra end")
        )
        text = joined(": ", (self.terms.level_at(head.score), toss))
        verdict = Verdict("Law 56.2" if breaker else "Law 28", text, msg("Extra end"))
        return self._toss(powerplays.spend(head), rng), (verdict,)

    def _finished(self, following: State, winner: Side | None) -> Ruled:
        """The game stops in the end before this one, which is not played."""
        over = replace(
            noted(powerplays.spend(following), why="over"),
            to_play=None,
            winner=winner,
            end=following.end - 1,
            direction=turned(following.direction),
        )
        return over, (self.result(over),)

    def result(self, state: State) -> Verdict:
        """How a game that is over was won or drawn."""
        return results.of_game(self.terms, state, (self.ends(state) or 0) - self.played(state))
