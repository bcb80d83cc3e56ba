"""How soon two balls can meet."""

import math

from jackhigh_mechanisms.engine.compiling import inlined

TOUCHING = 1e-5
"""A gap below this is a contact."""


@inlined
def safe_time(gap: float, closing: float, bound: float) -> float:
    """How long a gap must stay open, if `bound` > 0 limits the relative acceleration."""
    return (math.sqrt(closing * closing + 2 * bound * max(gap, 0.0)) - closing) / bound
