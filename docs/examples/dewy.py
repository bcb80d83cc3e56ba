"""A bias law for a green with dew on it. Try: jackhigh lab compare bowls --plugin dewy.py"""

from jackhigh import Setting, hookimpl
from jackhigh_mechanisms import Bias


class Dewy(Bias):
    name = "dewy"
    summary = "Precession on wet grass, which drags harder the faster a bowl runs."
    settings = (Setting("dew", 0.01, "The extra drag.", unit="1/s", low=0, high=0.05, step=0.005),)

    def pull(self, speed, state, bowl):
        return 9.81 * bowl.offset / (1.4 * bowl.radius)

    def slowing(self, speed, state, bowl):
        return bowl.deceleration + self.values["dew"] * speed


@hookimpl
def jackhigh_mechanisms():
    return [Dewy()]
