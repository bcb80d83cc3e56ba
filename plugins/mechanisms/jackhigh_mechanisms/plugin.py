"""Registers the shipped mechanisms and the scorers that suit any sport."""

from jackhigh import Mechanism, Scorer, hookimpl
from jackhigh_mechanisms.bias.laws import Arc, Lean, Precess
from jackhigh_mechanisms.consistency import Consistency
from jackhigh_mechanisms.contact.laws import FollowThrough, Planar, Spinning
from jackhigh_mechanisms.ground.laws import BounceAndRoll, Granular
from jackhigh_mechanisms.relief.laws import Humps, LevelGround, Piste, Tilt, Tracks, Wet
from jackhigh_mechanisms.restitution.laws import FifthRoot, Fixed, Johnson
from jackhigh_mechanisms.scorers import Centres, Surfaces
from jackhigh_mechanisms.weather.laws import Dew, Drying, Still, Wind


@hookimpl
def jackhigh_mechanisms() -> list[Mechanism]:
    return [
        *(Precess(), Lean(), Arc()),
        *(Johnson(), Fixed(), FifthRoot()),
        *(Granular(), BounceAndRoll()),
        *(Planar(), Spinning(), FollowThrough()),
        *(LevelGround(), Tilt(), Humps(), Tracks(), Wet(), Piste()),
        *(Still(), Wind(), Dew(), Drying()),
    ]


@hookimpl
def jackhigh_scorers() -> list[Scorer]:
    return [Surfaces(), Centres(), Consistency()]
