"""How the engines are compiled. Importing this loads numba.

numba checks its cache against the file of the `compiled` function alone. After an edit to a
function that one calls from another file, run `make clean`.
"""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., object])


def compiled(function: F) -> F:
    """An entry point: cached on disk, and run without the GIL."""
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def inlined(function: F) -> F:
    """A function that only compiled code calls, so it needs no wrapper and counts no references."""
    options = {"_nrt": False, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(F, numba.njit(error_model="numpy", **options)(function))  # type: ignore[call-overload]
