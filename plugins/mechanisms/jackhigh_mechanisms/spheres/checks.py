"""A sport's slips are named before they reach the engine."""

from collections.abc import Mapping

from jackhigh import JackhighError, Setup
from jackhigh_mechanisms.bias.contract import Bias
from jackhigh_mechanisms.ground.table import FASTEST_LANDING
from jackhigh_mechanisms.spheres.sport import SphereSport

HIGHEST_RELEASE = 5.0


def check_declarations(setup: Setup, release_heights: Mapping[str, float]) -> None:
    sport = setup.sport
    if not isinstance(sport, SphereSport):
        raise JackhighError(f"sport '{sport.name}' makes a SphereGame, so it must be a SphereSport")
    if missing := [kind for kind in SphereSport.slots if kind not in setup.mechanisms]:
        raise JackhighError(
            f"sport '{sport.name}' has no slot '{missing[0]}'; start from SphereSport.slots"
        )
    if isinstance(setup.mechanisms.get(Bias.kind), Bias):
        raise JackhighError(
            f"sport '{sport.name}' has the slot 'bias', which nothing reads: "
            "the engine's spheres run straight"
        )
    thrown = {shot.name: shot for shot in sport.shots if shot.thrown}
    for name, shot in thrown.items():
        if [value.name for value in shot.launch] != ["speed", "angle"]:
            raise JackhighError(f"shot '{name}' needs the launch values speed and angle, in order")
        if not 0 < shot.launch[0].low < shot.launch[0].high <= FASTEST_LANDING:
            raise JackhighError(
                f"shot '{name}' needs a speed whose low is above 0, "
                f"and whose high is at most {FASTEST_LANDING:g} m/s"
            )
    for name, height in release_heights.items():
        if name not in thrown or not 0 <= height <= HIGHEST_RELEASE:
            raise JackhighError(
                f"release_heights has {name!r}: {height}, but it takes a thrown shot's name "
                f"and 0 to {HIGHEST_RELEASE:g} m"
            )
