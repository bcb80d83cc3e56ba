"""A game being played, and the connections by which clients take their seats at it."""

from jackhigh_play.session.connection import Connection
from jackhigh_play.session.playing import Session

__all__ = ["Connection", "Session"]
