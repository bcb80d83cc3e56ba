"""The threads on which a host does all that is slow, so that its event loop never waits."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, TypeAlias, TypeVar

from jackhigh import Registry
from jackhigh_play.children import precompile

T = TypeVar("T")
Lane: TypeAlias = Literal["balls", "aims", "thinking", "loading"]
"""Each has its own queue, so that a ball never waits behind a computer's thought."""
LANES: tuple[Lane, ...] = ("balls", "aims", "thinking", "loading")


class Workers:
    """A table has one job at a time in a lane, so the tables take turns."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._threads = {lane: ThreadPoolExecutor(1, lane) for lane in LANES}
        self._compiled: dict[str, asyncio.Task[None]] = {}

    def run(self, lane: Lane, job: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._threads[lane], job)

    async def compiled(self, sport: str) -> None:
        """Wait until a sport's engine can be loaded at once."""
        if sport not in self._compiled:
            self._compiled[sport] = asyncio.create_task(precompile(self._registry, sport))
        await asyncio.shield(self._compiled[sport])

    def close(self) -> None:
        for task in self._compiled.values():
            task.cancel()
        for thread in self._threads.values():
            thread.shutdown(wait=False, cancel_futures=True)
