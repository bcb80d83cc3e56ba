"""The contract of each kind of mechanism, and what the sports' engines share."""

from jackhigh_mechanisms.restitution import Impact, Restitution
from jackhigh_mechanisms.scorers import Surfaces

__all__ = ["Impact", "Restitution", "Surfaces"]
