"""The terms on which a club plays a game of ends: handicaps, capped ends and a time limit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from jackhigh import (
    SIDES,
    Game,
    Goal,
    JackhighError,
    Setting,
    Side,
    State,
    Values,
    Verdict,
    label,
    other,
)
from jackhigh.messages import filled, joined, laid_out, msg, nmsg, pmsg
from jackhigh_mechanisms.time_limit import TimeLimit

RULE = "Conditions of play"
RULE_TEXT = msg(
    "A club or an event may give a side a start or a target of its own, limit what the first ends "
    "score, and set a time limit. When time is called, the end is finished and a stated number "
    "more are played. If the ends run out with different targets, the side nearer its own wins."
)
SCORING = "Scoring"
SCORING_TEXT = msg(
    "An event may count a head in its own way, and say who starts the next end. Where both sides "
    "can score, the last end counts in full and the higher score wins. If that is level, play "
    "goes on."
)
HIGHEST_TARGET = 200
NO_LIMIT = 10_000


def term_settings(unit: str, formats: Values, to_target: Values, ends_after: int) -> list[Setting]:
    """`formats` is the `when` of a game of ends, and `to_target` of one with a single score."""
    term = partial(Setting, low=0, group="format", when=formats)
    score = partial(term, unit=unit, high=HIGHEST_TARGET)
    return [
        *(
            score(
                f"start_{side}", 0, msg("A handicap: {side:'s} starting score.", side=label(side))
            )
            for side in SIDES
        ),
        *(
            score(
                f"target_{side}",
                0,
                msg(
                    "A handicap: the score that wins for {side}. 0 is the game's own target.",
                    side=label(side),
                ),
                when=to_target,
            )
            for side in SIDES
        ),
        term(
            "capped_ends",
            0,
            msg("How many of the first ends have a limit on their score."),
            unit="ends",
            high=9,
        ),
        term("end_cap", 1, msg("The most that a capped end scores."), unit=unit, low=1, high=9),
        term("minutes", 0, msg("The time limit; 0 for none."), unit="minutes", high=600, step=5),
        term(
            "ends_after_time",
            ends_after,
            msg("When time is up, the end is finished and this many more are played."),
            unit="ends",
            high=9,
        ),
    ]


def numbered_end(number: int, last: int | None) -> str:
    """Such as "end 7 of 9"."""
    if last:
        return msg("end {number} of {last}", number=number, last=last)
    return msg("end {number}", number=number)


@dataclass(frozen=True)
class Terms:
    """What is played to. Ends are numbered from 1, as `State.end` counts them."""

    targets: Mapping[Side, int]
    """Empty if no score wins."""
    starts: Mapping[Side, int]
    ends: int
    capped_ends: int
    end_cap: int
    time_limit: TimeLimit | None
    both_score: bool
    """Whether both sides can score in one end."""

    @classmethod
    def of(cls, game: Game) -> "Terms":
        """Raises if they make no game."""
        settings = game.settings
        targets = {s: settings.get(f"target_{s}") or settings.get("target", 0) for s in SIDES}
        starts = {side: settings[f"start_{side}"] for side in SIDES}
        for side in SIDES:
            if any(targets.values()) and not targets[side]:
                text = msg("only one side has a target: set target or {name} too")
                raise JackhighError(filled(text, name=f"target_{side}"))
            if 0 < targets[side] <= starts[side]:
                text = msg("{name}: {start} must be under the target of {target}")
                raise JackhighError(
                    filled(text, name=f"start_{side}", start=starts[side], target=targets[side])
                )
        minutes = settings.get("minutes")
        return cls(
            targets if any(targets.values()) else {},
            starts,
            settings["ends"],
            settings["capped_ends"],
            settings["end_cap"],
            TimeLimit(60 * minutes, settings["ends_after_time"], RULE) if minutes else None,
            game.scorer.scores_both_sides,
        )

    @property
    def target(self) -> int | None:
        """The higher of the two."""
        return max(self.targets.values(), default=None)

    def goal(self, number: int, ends_left: int | None) -> Goal:
        a, b = ((self.target or 0) - self.targets.get(side, 0) for side in SIDES)
        caps = (self.end_cap,) * (self.capped_ends + 1 - number)
        return Goal(self.target, ends_left, head_start=(a, b), caps=caps)

    def last_end(self, state: State) -> int | None:
        """By the limit of ends or the call of time, whichever comes first."""
        return min(filter(None, (self.ends, self.last_end_in_time(state))), default=None)

    def last_end_in_time(self, state: State) -> int | None:
        """None until time is called."""
        if self.time_limit and state.time_called:
            return state.time_called + self.time_limit.ends_after
        return None

    def room(self, state: State, side: Side) -> int:
        """The most that a side can add to its score. A last end that both can score in is whole."""
        if self.both_score or not self.targets:
            return NO_LIMIT
        return self.targets[side] - state.score[side]

    def cap_verdict(self, number: int, count: int) -> Verdict | None:
        """If the cap takes anything off that count."""
        if number > self.capped_ends or count <= self.end_cap:
            return None
        text = nmsg(
            "The count is limited to {most} in the first end",
            "The count is limited to {most} in the first {n} ends",
            self.capped_ends,
            most=self.end_cap,
        )
        return Verdict(RULE, text)

    def is_final(self, score: Mapping[Side, int]) -> bool:
        """Whether a game to a target can have finished with this score."""
        winner = self.leader(score)
        over_by = score[winner] - self.targets[winner] if winner else -1
        return over_by == 0 or (over_by > 0 and self.both_score)

    def leader(self, score: Mapping[Side, int]) -> Side | None:
        """The side that is nearer to its own target."""
        a, b = (score[side] - self.targets.get(side, 0) for side in SIDES)
        return None if a == b else "a" if a > b else "b"

    def reached(self, score: Mapping[Side, int]) -> bool:
        """Whether a target decides the game. Both sides may pass theirs, and still be level."""
        passed = any(score[side] >= target for side, target in self.targets.items())
        return passed and not (self.both_score and self.leader(score) is None)

    # In words

    def counted_by(self, scorer: str) -> str:
        """The scorer's name, if it makes another game."""
        return pmsg("setting", scorer) if self.both_score else ""

    def played_to(self, title: str) -> str:
        """A format's title with its targets, such as "singles to 21 and 15"."""
        if not self.targets:
            return laid_out("{format:lower}", format=title)
        if self.targets["a"] == self.targets["b"]:
            return msg("{format:lower} to {target}", format=title, target=self.target)
        a, b = (self.targets[side] for side in SIDES)
        return msg("{format:lower} to {a} and {b}", format=title, a=a, b=b)

    @property
    def timed(self) -> str:
        """Such as "45 min + 1"."""
        if (limit := self.time_limit) is None:
            return ""
        text = msg("{minutes:g} min + {ends}") if limit.ends_after else msg("{minutes:g} min")
        return filled(text, minutes=limit.seconds / 60, ends=limit.ends_after)

    def level_at(self, score: Mapping[Side, int]) -> str:
        """Such as "Level at 7-7", for a score at which neither side leads."""
        a, b = score["a"], score["b"]
        if a == b:
            return msg("Level at {a}-{b}", a=a, b=b)
        return msg("Each side needs {short} at {a}-{b}", short=self.targets["a"] - a, a=a, b=b)

    def won_on_handicap(self, score: Mapping[Side, int], winner: Side) -> Verdict | None:
        """If the ends ran out, and only the targets say why that side has won."""
        won, lost = score[winner], score[other(winner)]
        if won > lost or self.reached(score):
            return None
        text = msg("Game to {side}, {won}-{lost}, as the side nearer its own target")
        banner = pmsg("it is won", "Game")
        return Verdict(RULE, filled(text, side=label(winner), won=won, lost=lost), banner)

    def handicap(self, side: Side) -> str:
        """Such as "+3" for a start, or "to 15"."""
        start = laid_out("+{start}", start=self.starts[side]) if self.starts[side] else ""
        if len(set(self.targets.values())) > 1:
            return joined(" ", (start, msg("to {target}", target=self.targets[side])))
        return start

    def of_the_end(self, state: State, number: int) -> Iterator[str]:
        """What follows an end's number on a scoreboard."""
        if number <= self.capped_ends and not state.over:
            yield msg("at most {most}", most=self.end_cap)
        if state.time_called:
            yield msg("time called")
