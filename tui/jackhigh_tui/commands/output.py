"""Reports on stdout and complaints on stderr. Nothing printed here is read as markup."""

import sys
from collections.abc import Iterable, Sequence

import msgspec
import numpy as np
from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from jackhigh import Delivery, Shot, Verdict
from jackhigh.errors import plain

# A pipe has no width, and wrapped cells would defeat grep.
PIPE_WIDTH = 240


def console(*, stderr: bool = False) -> Console:
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else PIPE_WIDTH
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def say(text: str = "", style: str = "") -> None:
    console().print(Text(plain(text), style), soft_wrap=True)


def warn(text: str, label: str = "warning") -> None:
    colour = "bold red" if label == "error" else "yellow"
    console(stderr=True).print(Text.assemble((f"{label}: ", colour), plain(text)), soft_wrap=True)


def print_json(report: object) -> None:
    encoded = msgspec.json.encode(report, enc_hook=np.generic.item)
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.format(encoded, indent=2) + b"\n")


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """A cell may be a styled `Text`; anything else is shown as it stands."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for column in columns:
        table.add_column(Text(plain(column)), overflow="fold")
    for row in rows:
        table.add_row(*(c if isinstance(c, Text) else Text(plain(str(c))) for c in row))
    if title:
        say(title, "bold")
    console().print(table)


def cited(verdict: Verdict) -> str:
    return f"{verdict.text.rstrip('.')} ({verdict.rule})" if verdict.rule else verdict.text


def place(at: Sequence[float]) -> str:
    return f"{at[0]:z.3f}, {at[1]:z.3f}"


def spoken(shot: Shot, delivery: Delivery) -> str:
    """A delivery's values with their units."""
    parts = []
    for setting in (*shot.controls, *shot.launch):
        value = delivery.values[setting.name]
        figure = f"{value:z.4g}" if isinstance(value, float) else value
        parts.append(f"{setting.name} {figure} {setting.unit}".strip().replace(" °", "°"))
    return f"{shot.title}: {', '.join(parts)}"


def progress() -> Progress:
    """A bar on stderr, which shows only in a terminal and leaves nothing behind."""
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not sys.stderr.isatty(),
    )
