"""A relief with one dip. Try: jackhigh lab compare bowls --vary relief --plugin saucer.py"""

import numpy as np

from jackhigh import Setting, hookimpl
from jackhigh_mechanisms import Relief


class Saucer(Relief):
    name = "saucer"
    summary = "A shallow dip to one side, where the ground stays damp."
    settings = (Setting("saucer_depth", 10.0, "How deep it is.", unit="mm", low=0, high=15),)
    takes_arrays = True

    def inside(self, x, y):
        """1 in the middle of the dip, fading smoothly to 0."""
        side = 1 if self.values["layout"] % 2 else -1
        across, along = x - side * self.values["width"] / 4, y - 0.55 * self.values["length"]
        return np.exp(-(across**2 + along**2) / 1.5**2)

    def height(self, x, y):
        return -self.values["saucer_depth"] / 1000 * self.inside(x, y)

    def drag(self, x, y):
        return 1 + 0.1 * self.inside(x, y)


@hookimpl
def jackhigh_mechanisms():
    return [Saucer()]
