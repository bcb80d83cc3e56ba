"""The conformance kit that the built-in plugins pass. It needs no test framework."""

from jackhigh.testing.plugins import assert_conforms, report
from jackhigh.testing.random_play import random_match
from jackhigh.testing.sports import game_faults

__all__ = ["assert_conforms", "game_faults", "random_match", "report"]
