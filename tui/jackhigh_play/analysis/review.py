"""A game under review: each delivery's swing, split into reading, choice and execution."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from statistics import fmean

import numpy as np

from jackhigh import SIDES, Advice, Choice, Coach, IllegalChoice, Match, Record, Side, Turn
from jackhigh.messages import joined, laid_out, msg, pmsg
from jackhigh.values import SKILLS
from jackhigh_play.analysis.intent import meant
from jackhigh_play.protocol.swing import TIMED
from jackhigh_play.protocol.words import chance
from jackhigh_play.saving.received import own_seats
from jackhigh_play.session.hand import ENOUGH, TO_DEVIATION, level_for
from jackhigh_play.showing.narration import shown_names
from jackhigh_play.venues import keeps_secret
from jackhigh_play.weighing import worse

BUDGET = 3000
MISREAD = 0.02
"""A reading that gives up this much chance is pointed out."""
SOLO = msg("A solo round has figures, but no chance of winning to review.")
PARTS = {
    "reading": pmsg("review", "reading"),
    "choice": pmsg("review", "choice"),
    "execution": pmsg("review", "execution"),
}
"""The parts of a swing, by their names in a `Grade`."""
SIDE = pmsg("column", "side")


@dataclass(frozen=True, kw_only=True)
class Grade:
    """Chances are of winning the game, for the side that played, against its equal in skill."""

    index: int
    """Among the record's actions."""
    number: int
    """Among its deliveries, from 1."""
    end: int
    side: Side
    played: Advice
    """The shot that was meant, rightly aimed."""
    best: Advice
    after: float
    reading: float = 0.0
    """What the aim gave up to a better one of the same shot; never above 0."""

    @property
    def choice(self) -> float:
        """What the choice gave up; never above 0."""
        return self.played.win_chance - self.best.win_chance

    @property
    def execution(self) -> float:
        """The rest: how much better it came off than that choice, so aimed, usually does."""
        return self.after - self.played.win_chance - self.reading

    @property
    def swing(self) -> float:
        return self.reading + self.choice + self.execution

    @property
    def cost(self) -> float:
        """What its player gave up. A lucky ball does not make up for a poor aim or choice."""
        return -(self.reading + self.choice * self.mistake + min(self.execution, 0.0))

    @property
    def misread(self) -> bool:
        return -self.reading > MISREAD

    @property
    def mistake(self) -> bool:
        return worse(self.played, self.best)

    @property
    def fault(self) -> str:
        """The one of `PARTS` to blame, if any. About half of what execution gives up is luck."""
        if self.mistake:
            return "choice"
        if self.misread and self.reading <= self.execution / 2:
            return "reading"
        return "execution" if -self.execution > MISREAD else ""

    @property
    def chance_a(self) -> float:
        return self.after if self.side == "a" else 1 - self.after


def deliveries(record: Record) -> list[int]:
    """The indexes of the actions that threw something."""
    return [index for index, action in enumerate(record.actions) if action.delivery]


def gradable(record: Record) -> list[int]:
    return [index for index in deliveries(record) if record.before(index).phase == "play"]


def grades(record: Record, match: Match, coach: Coach, budget: int = BUDGET) -> Iterator[Grade]:
    """Each scoring ball in turn, or none in a solo round. A record always gets the same grades.

    `match` is the record, resumed. While its ground is secret, no figure comes from the true one.
    """
    numbers = {index: number for number, index in enumerate(deliveries(record), 1)}
    scoring = gradable(record) if len(match.game.sides) > 1 else []
    secret = keeps_secret(record, match.game)
    level_of = cache(partial(level_judged_at, match))

    @lru_cache(2)
    def weighed(index: int) -> tuple[Turn, list[Choice], list[Advice]]:
        """The turn; the shot as it was meant and as it was aimed; and the ranking, with both."""
        state, action = record.before(index), record.actions[index]
        game = match.reading("learns", index) if secret else match.game
        player = match.players[action.side][action.player]
        # Between unequal skills the result is all but certain, and no shot would seem to matter.
        levels = dict.fromkeys(SIDES, level_of(action.side, action.player))
        rng = np.random.default_rng([abs(record.header.seed), index])
        turn = Turn(game, state, levels, rng, budget)
        shots = [game.checked(state, meant(game, state, action, player))]
        if game.living_ground and action.intended and not secret:
            with suppress(IllegalChoice):  # No aim reaches that target on the true ground.
                if game.aim(state, shots[0]).values != (launch := action.intended.values):
                    shots.append(game.checked(state, replace(shots[0], controls=launch)))
        return turn, shots, coach.advise(turn, shots)

    def chance_after(index: int, turn: Turn) -> float:
        """Side a's. The next ball's ranking has searched that head, if it is on the same terms."""
        if index + 1 in scoring:
            then, _, ranked = weighed(index + 1)
            if ranked and then.game is turn.game and then.side_levels == turn.side_levels:
                return ranked[0].win_chance if then.side == "a" else 1 - ranked[0].win_chance
        return coach.win_chance(replace(turn, state=record.actions[index].outcome.state))

    for index in scoring:
        side, (turn, shots, ranked) = record.actions[index].side, weighed(index)
        own = [a for shot in shots for a in ranked if a.choice == shot]
        if not own:
            continue  # Today's physics puts that target out of reach.
        played = replace(own[0], win_chance=max(advice.win_chance for advice in own))
        after = chance_after(index, turn)
        yield Grade(
            index=index,
            number=numbers[index],
            end=len(turn.state.card) + 1,
            side=side,
            played=played,
            best=ranked[0],
            after=after if side == "a" else 1 - after,
            reading=own[-1].win_chance - played.win_chance,
        )


def level_judged_at(match: Match, side: Side, place: int) -> float:
    """The hand that a review takes a seat to have."""
    return hand_shown(match, side, place) or match.players[side][place].level


def hand_shown(match: Match, side: Side, place: int) -> float | None:
    """The level of a seat's hand, as this game's timed balls show. None if there are too few."""
    errors = []
    for before, action in zip(match.states, match.actions, strict=False):
        sent, intended = action.delivery, action.intended
        own = (action.side, action.player) == (side, place) and before.phase == "play"
        if own and action.release and sent and intended:
            spreads = [match.game.spread(before, intended, skill) for skill in SKILLS]
            for name in (name for name in TIMED if all(each.get(name) for each in spreads)):
                error = abs(sent.values[name] - intended.values[name])
                errors.append([error / spread[name] for spread in spreads])
    if len(errors) < ENOUGH * len(TIMED):
        return None
    # In each skill's own deviations, so the hand's level is where the errors measure one.
    return level_for(1.0, [1 / (TO_DEVIATION * fmean(each)) for each in zip(*errors, strict=True)])


def own_hand(record: Record, match: Match) -> float | None:
    """The mean of `hand_shown` over the people who played a game at this keyboard."""
    levels = [level for seat in own_seats(record.header) if (level := hand_shown(match, *seat))]
    return fmean(levels) if levels else None


def costliest(graded: Sequence[Grade]) -> list[Grade]:
    """The one that gave up most comes first."""
    return sorted(graded, key=lambda grade: -grade.cost)


def turning_points(graded: Sequence[Grade]) -> list[Grade]:
    """The greatest swings first."""
    return sorted(graded, key=lambda grade: -max(abs(grade.swing), -grade.choice * grade.mistake))


def mistakes(graded: Sequence[Grade]) -> list[Grade]:
    """The mistakes in choice, in the order of play. A lucky one may be no turning point."""
    return [grade for grade in graded if grade.mistake]


def parts(*, living: bool) -> list[str]:
    """Those of `PARTS` that a game has. Level, still ground has nothing to read."""
    return [part for part in PARTS if living or part != "reading"]


def columns(*, living: bool) -> tuple[str, ...]:
    """The headings over `row`."""
    place = pmsg("column", "no."), pmsg("column", "end"), SIDE, pmsg("shot", "played")
    figures = (PARTS[part] for part in parts(living=living))
    return *place, *figures, pmsg("column", "chance"), pmsg("shot", "better")


def legend(*, living: bool) -> str:
    """What the columns mean."""
    meaning = (
        msg(
            "Reading, choice and execution are points of the player's chance of winning against "
            "an equal."
        )
        if living
        else msg(
            "Choice and execution are points of the player's chance of winning against an equal."
        )
    )
    dot = msg("A choice within the noise of the best is marked with a dot.")
    return joined(" ", (meaning, dot))


def points(share: float) -> str:
    """A gain or a loss of chance, out of a hundred."""
    return laid_out("{points:+z.1f}", points=share * 100)


def row(grade: Grade, names: dict[Side, str], *, living: bool) -> tuple[str, ...]:
    """A delivery in a table."""
    return (
        str(grade.number),
        str(grade.end),
        shown_names(names)[grade.side],
        grade.played.choice.shot,
        *([points(grade.reading)] if living else []),
        points(grade.choice) if grade.mistake else "·",
        points(grade.execution),
        laid_out("{was} → {now}", was=chance(grade.best.win_chance), now=chance(grade.after)),
        grade.best.text if grade.mistake else "",
    )
