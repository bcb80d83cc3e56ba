"""A coach whose figures the test chooses."""

import numpy as np

from jackhigh import Advice, Coach


def advice(choice, chance=0.5, *, text="a shot", noise=0.005, points=0.0, outcomes=()):
    return Advice(
        choice=choice,
        text=text,
        why="It is written down.",
        win_chance=chance,
        noise=noise,
        expected_points=points,
        outcomes=outcomes,
    )


class FakeCoach(Coach):
    """Rates `shots(turn)` at 60%, 58% and so on, and any that it is asked about at `own`."""

    name = "fake"

    def __init__(self, own=0.3, shots=lambda turn: turn.game.candidates(turn.state)[:5]):
        self.own, self.shots = own, shots
        self.advised, self.included, self.valued = [], [], []

    def choose(self, turn):
        return self.advise(turn)[0].choice

    def advise(self, turn, including=()):
        self.advised.append(turn)
        self.included.append(list(including))
        outcomes = ("hold 1", 0.7), ("1 down", 0.3)
        listed = [
            advice(shot.choice, 0.6 - 0.02 * n, text=shot.text, points=0.5, outcomes=outcomes)
            for n, shot in enumerate(self.shots(turn))
        ]
        asked = [advice(c, self.own, points=-1.0, outcomes=(("1 down", 1.0),)) for c in including]
        return sorted([*listed, *asked], key=lambda each: -each.win_chance)

    def win_chance(self, turn):
        self.valued.append(turn)
        return 0.25

    def worth(self, turn, spots):
        return np.linspace(0, 1, len(spots))
