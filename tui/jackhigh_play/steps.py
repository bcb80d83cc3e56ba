"""How far a press of a key moves a value or a spot."""

import math

import numpy as np

from jackhigh import Point, Setting
from jackhigh.living import ANY_LAYOUT, LayoutSetting
from jackhigh.scene import Scene
from jackhigh.values import Value
from jackhigh_play.protocol.foresight import MARGIN


def stepped(setting: Setting, value: Value, presses: float) -> Value:
    """A value after some presses of a key. Choices go round; numbers stop at their limits."""
    if setting.choices:
        index = setting.choices.index(str(value)) + round(presses)
        return setting.choices[index % len(setting.choices)]
    if is_layout(setting):
        number = (0 if value == ANY_LAYOUT else int(value)) + round(presses)
        return number if number > 0 else ANY_LAYOUT
    if isinstance(value, bool):
        return not value
    if isinstance(value, str):
        return value
    moved = min(max(round(value + presses * setting.step, 9), setting.low), setting.high)
    return round(moved) if isinstance(setting.default, int) else moved


def is_layout(setting: Setting) -> bool:
    """Whether it is the one setting that takes either a word or a number."""
    return isinstance(setting, LayoutSetting)


def round_length(metres: float) -> float:
    """The longest of 1, 2 or 5 times a power of ten that fits in a length."""
    power = 10.0 ** math.floor(math.log10(metres))
    return max(digit * power for digit in (1, 2, 5) if digit == 1 or digit * power <= metres)


def near_surface(scene: Scene, at: Point, places: int) -> Point:
    """A spot, rounded, and kept within `MARGIN` of the surface."""
    low, high = np.subtract(scene.low, MARGIN), np.add(scene.high, MARGIN)
    x, y = np.clip(at, low, high).round(places).tolist()
    return x, y
