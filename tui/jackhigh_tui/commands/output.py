"""Reports on stdout and complaints on stderr. Nothing printed here is read as markup."""

import json
import math
import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from pathlib import Path
from typing import TextIO

import msgspec
import numpy as np
from rich import box
from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from jackhigh import Delivery, JackhighError, Shot, Side, Verdict
from jackhigh.errors import plain
from jackhigh.messages import joined, laid_out, msg, render, rule_name
from jackhigh_play.writing import write_whole

# A pipe has no width, and wrapped cells would defeat grep.
PIPE_WIDTH = 240

LABELS = {"error": msg("error"), "warning": msg("warning"), "note": msg("note")}

_json_out: ContextVar[TextIO] = ContextVar("json_out")


def console(*, stderr: bool = False) -> Console:
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else PIPE_WIDTH
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def say(text: str = "", style: str = "", *, wrap: bool = True, indent: int = 0) -> None:
    """In a terminal it is wrapped between words, unless it is a command to copy."""
    out, text = console(), " " * indent + plain(render(text))
    if wrap and sys.stdout.isatty():
        text = textwrap.fill(
            text,
            out.width,
            subsequent_indent=text.removesuffix(text.lstrip()),
            break_long_words=False,
            break_on_hyphens=False,
        )
    out.print(Text(text, style), soft_wrap=True)


def warn(text: str, label: str = "warning") -> None:
    colour = "bold red" if label == "error" else "yellow"
    lead = render(laid_out("{label}: ", label=LABELS[label]))
    line = Text.assemble((lead, colour), plain(render(text)))
    console(stderr=True).print(line, soft_wrap=True)


@contextmanager
def json_only() -> Iterator[None]:
    """Keep stdout for `print_json`. Whatever a plugin prints goes to stderr."""
    token = _json_out.set(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _json_out.reset(token)


def write_file(path: Path, data: bytes) -> None:
    """A failure leaves any older file as it was."""
    try:
        write_whole(path, data)
    except OSError as error:
        text = msg("cannot write {file}: {reason}", file=str(path), reason=str(error.strerror))
        raise JackhighError(text) from error


def print_json(report: object, indent: int | None = 2) -> None:
    """A path's byte that is not UTF-8 is written as Python holds it, such as \\udcff."""
    fields = _finite(msgspec.to_builtins(report, enc_hook=_builtin))
    # msgspec refuses such a character, and what `backslashreplace` makes of it is JSON's escape.
    text = json.dumps(fields, ensure_ascii=False, indent=indent)
    out = _json_out.get().buffer
    out.write(text.encode(errors="backslashreplace") + b"\n")
    out.flush()  # At exit it would be too late to say that the disk is full.


def _builtin(value: str | np.generic) -> object:
    """A message is printed in English, since programs read it."""
    return str(value) if isinstance(value, str) else value.item()


def _finite(value: object) -> object:
    """With null for each NaN and infinity, which JSON lacks."""
    if isinstance(value, dict):
        return {key: _finite(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """A cell may be a styled `Text`; a message is rendered, and anything else shown as it is."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for column in columns:
        table.add_column(Text(_cell(column)), overflow="fold")
    for row in rows:
        table.add_row(*(c if isinstance(c, Text) else Text(_cell(c)) for c in row))
    if title:
        say(title, "bold")
    console().print(table)


def print_list(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A table of any length, which is quick because it is neither styled nor wrapped."""
    table = [list(map(_cell, row)) for row in (columns, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    heading, *lines = ("   ".join(map(set_cell_size, row, widths)).rstrip() for row in table)
    say(heading, "bold", wrap=False)
    print("─" * min(sum(widths) + 3 * (len(widths) - 1), console().width), *lines, sep="\n")


def _cell(value: object) -> str:
    return plain(render(value) if isinstance(value, str) else str(value))


def cited(verdict: Verdict, names: Mapping[Side, str] | None = None) -> str:
    """Rendered, with its rule."""
    text = render(verdict.text, names)
    return f"{text.rstrip('.')} ({render(rule_name(verdict.rule))})" if verdict.rule else text


def place(at: Sequence[float]) -> str:
    return f"{at[0]:z.3f}, {at[1]:z.3f}"


def short_number(value: object, digits: int = 4) -> str:
    return f"{value:z.{digits}g}" if isinstance(value, float) else str(value)


def delivery_words(shot: Shot, delivery: Delivery) -> str:
    """A delivery's values with their units, named as `--with` takes them."""
    parts = []
    for setting in (*shot.controls, *shot.launch):
        value = short_number(delivery.values[setting.name])
        parts.append(f"{setting.name} {value} {setting.unit}".strip().replace(" °", "°"))
    return joined(": ", (shot.title, ", ".join(parts)))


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
