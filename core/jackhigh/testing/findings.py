"""A check is a generator of faults. A crash inside one is a fault too."""

from collections.abc import Iterable, Iterator

from jackhigh.errors import JackhighError, line_at_fault, plain

NOT_CORE = r"(?!jackhigh(\.|$))"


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
    line = line_at_fault(error) or line_at_fault(error, NOT_CORE)
    return text.removesuffix(line) + line
