"""A check is a generator of faults. A crash inside one is a fault too."""

import traceback
from collections.abc import Iterable, Iterator
from pathlib import Path

from jackhigh.errors import JackhighError, plain

CORE = Path(__file__).parents[1]


def found(checks: Iterable[str], where: str = "") -> Iterator[str]:
    """The faults from a check, each led by where it was met."""
    lead = f"{where}: " if where else ""
    try:
        for fault in checks:
            yield lead + plain(fault)
    except (Exception, SystemExit) as error:
        yield lead + plain(_describe(error))


def _describe(error: BaseException) -> str:
    text = str(error) if isinstance(error, JackhighError) else f"{type(error).__name__}: {error}"
    while error.__cause__:
        error = error.__cause__
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        path = Path(frame.filename)
        if CORE not in path.parents and path.is_file():
            return f"{text} (in {frame.name}, {path.name} line {frame.lineno})"
    return text
