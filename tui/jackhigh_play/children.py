"""Child processes: the one that compiles, and how each ends with a parent that is killed."""

import asyncio
import os
import signal
import sys
import time
from asyncio.subprocess import DEVNULL
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

import psutil

from jackhigh import Registry

PAUSE = 0.2
"""Seconds between two looks at the parent."""


async def precompile(registry: Registry, sport: str) -> None:
    """Fill a sport's cache of compiled code. That holds the GIL, so another process does it."""
    script = Path(__file__).with_name("precompile.py")
    command = map(str, (sys.executable, "-P", script, os.getpid(), sport, *registry.files))
    child = await asyncio.create_subprocess_exec(
        *command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL
    )
    try:
        await child.wait()
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()


def end_with(parent: int) -> None:
    """End this process soon after that one, whatever this one is doing by then.

    The parent gives its own id: it may be gone already, and on Windows a launcher stands between.
    """
    Thread(target=_watch, args=(parent,), daemon=True).start()


def _watch(parent: int) -> None:
    # Not by reading a pipe: on Windows, a blocked read of stdin hangs any import that loads a DLL.
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(PAUSE)
    os._exit(0)


@contextmanager
def children_spared_hangup() -> Iterator[None]:
    """Processes started inside do not hear a closing terminal, and are left to their parent.

    Otherwise joblib's resource tracker dies first, and the one that replaces it prints tracebacks.
    """
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
