"""The call for a shot: what it is aimed at, and the dials that set it apart from the usual."""

import math
from functools import cached_property

import numpy as np

from jackhigh import Ball, Point, Setting
from jackhigh.messages import MEASURES, laid_out, pmsg, term
from jackhigh_opponents.search.trials import Trial
from jackhigh_opponents.words.naming import ball_width, name_of, noun_of, offsets, spot_name
from jackhigh_opponents.words.phrases import say
from jackhigh_opponents.words.tally import ShotTally

# A strike is at a ball if it is aimed within this many widths of it.
REACH = 2.0
# A strike set by hand is at the ball that it shifts most, if that is as often as this.
OFTEN = 0.1
HAND = "hand"


class ShotCall:
    """A shot that has been tried, as a skip would call it."""

    def __init__(self, trial: Trial, tally: ShotTally) -> None:
        self.turn, self.trial, self.tally = tally.turn, trial, tally
        self.shot = self.turn.game.shot(self.turn.state, trial.meant.shot)
        self.choice = trial.candidate.choice
        self.by_hand = [value for value in self.shot.launch if value.name in self.choice.controls]
        self.balls = [*filter(None, [self.turn.state.jack]), *self.turn.state.balls]

    @cached_property
    def aim(self) -> Point:
        """A launch set by hand overrides the target, so its tries must say where it goes."""
        assert self.choice.at is not None
        rests = self.tally.rests[~self.tally.touched & ~np.isnan(self.tally.rests[:, 0])]
        if not self.by_hand or not len(rests):
            return self.choice.at
        x, y = np.median(rests, axis=0).tolist()
        return x, y

    @cached_property
    def most_shifted(self) -> Ball:
        return max(self.balls, key=lambda ball: self.tally.shifted(ball).mean())

    @cached_property
    def target(self) -> Ball | None:
        """The ball that a strike is aimed at."""
        if self.shot.style != "strike" or not self.balls:
            return None
        if self.by_hand:
            ball = self.most_shifted
            return ball if self.tally.shifted(ball).mean() >= OFTEN else None
        ball = min(self.balls, key=lambda ball: math.dist(ball.at, self.aim))
        return ball if math.dist(ball.at, self.aim) <= REACH * ball_width(self.turn) else None

    @property
    def text(self) -> str:
        """With the dial that stands out most."""
        text = self.trial.candidate.text if self._keeps_its_words() else self._described()
        return say("with_dial", call=text, dial=self.dials[0][1]) if self.dials else text

    @cached_property
    def dials(self) -> list[tuple[Setting, str]]:
        """Those that are far from the usual, with a phrase: the weight, and then the furthest."""
        values = self.trial.meant.values
        weights = [value for value in self.by_hand if value.name == "speed"]
        # A speed set by hand overrides whatever else would have set the weight.
        idle = ("m", weights[0].unit) if weights else ()
        departures = {dial: _departure(dial, values[dial.name]) for dial in self._numbers(idle)}
        ranked = sorted(
            filter(departures.__getitem__, departures),
            key=lambda dial: (dial.unit != "m", -departures[dial]),
        )
        return [
            *(
                (dial, say("dial_speed", figure=_figure(dial, values[dial.name])))
                for dial in weights
            ),
            *((dial, _phrase(dial, values[dial.name])) for dial in ranked),
        ]

    def _numbers(self, idle: tuple[str, ...]) -> list[Setting]:
        return [
            d for d in self.shot.controls if type(d.default) in (int, float) and d.unit not in idle
        ]

    def _keeps_its_words(self) -> bool:
        """The sport's words fit its own idea, and a guard that refining has hardly moved."""
        candidate, original = self.trial.candidate, self.trial.original
        if original is None:
            # Its words for a length that is usually nil, as in "landing short", lack the figure.
            lacking = any(dial.unit == "m" and not dial.default for dial, _ in self.dials)
            return bool(candidate.text) and not lacking
        assert original.choice.at is not None
        moved = math.dist(original.choice.at, self.aim)
        return original.purpose in ("cover", "block") and moved < ball_width(self.turn)

    def _described(self) -> str:
        text = self._at_ball(self.target) if self.target else self._to_spot()
        for dial in self.shot.controls:
            value = self.trial.meant.values[dial.name]
            if dial.name == HAND:
                text = say("on_hand", call=text, hand=word_for(str(value)))
            elif isinstance(value, str | bool) and value != dial.default:
                choice = value if isinstance(value, str) else "on" if value else "off"
                text = say(
                    "with_choice", call=text, dial=word_for(dial.name), choice=word_for(choice)
                )
        return text

    def _at_ball(self, ball: Ball) -> str:
        right = 0.0 if self.by_hand else float(offsets(self.turn.state, ball.at, self.aim)[0])
        side, width = "right" if right > 0 else "left", ball_width(self.turn)
        phrase = f"at_{side}" if abs(right) > width / 3 else "at"
        if abs(right) > ball.radius + width / 2:
            phrase = f"just_{side}"
        return say(phrase, shot=self.shot.title, ball=name_of(self.turn, ball))

    def _to_spot(self) -> str:
        if not self.balls or (self.by_hand and self.shot.style == "strike"):
            return say("unaimed", shot=self.shot.title)
        if spot := spot_name(self.turn, self.balls[0], self.aim):
            return say(f"{self.shot.style}_to_spot", shot=self.shot.title, spot=spot)
        return say("to_jack", shot=self.shot.title, jack=noun_of(self.turn, self.balls[0]))


def _departure(dial: Setting, value: float) -> float:
    """How far a dial is from the usual, as a share of its range; 0 if too little to mention."""
    usual = float(dial.default)
    off, span = abs(value - usual), dial.high - dial.low
    if off < 2 * dial.step - 1e-9 or off < min(span / 4, abs(usual) * 0.6):
        return 0.0
    return float(off / span if math.isfinite(span) else 1.0)


def word_for(name: str) -> str:
    """A control's name, or one of its choices."""
    return term("setting", name.replace("_", " ").replace("-", " "))


def _figure(dial: Setting, value: float) -> str:
    if dial.unit in MEASURES:
        return laid_out(MEASURES[dial.unit], size=float(f"{value:.3g}"))
    layout = "{size:.3g}{unit}" if dial.unit in ("", "°") else "{size:.3g} {unit}"
    return laid_out(layout, size=float(value), unit=dial.unit and pmsg("unit", dial.unit))


def _phrase(dial: Setting, value: float) -> str:
    """A length speaks for itself, as in "2 m through". Any other figure needs a comparison."""
    way = "none" if not value else "more" if value > float(dial.default) else "less"
    phrase = "dial_length" if dial.unit == "m" else f"dial_{way}"
    return say(phrase, dial=word_for(dial.name), figure=_figure(dial, value))
