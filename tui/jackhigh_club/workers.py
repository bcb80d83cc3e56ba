"""The threads on which a host does all that is slow, so that its event loop never waits."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Literal, TypeAlias, TypeVar

from jackhigh import Registry
from jackhigh_play.children import precompile

T = TypeVar("T")
Lane: TypeAlias = Literal["balls", "aims", "thinking", "loading"]
"""Balls and aims share a thread, on which a ball goes first. The others have one each."""
SENDING = 0.02
"""Seconds for which aims still wait after a ball, while it is sent to its guests."""


class Workers:
    """A table has one job at a time in a lane, so the tables take turns."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        quick, thinking, loading = (ThreadPoolExecutor(1) for _ in range(3))
        self._threads = {"balls": quick, "aims": quick, "thinking": thinking, "loading": loading}
        self._balls: set[asyncio.Future[Any]] = set()
        self._aims: set[asyncio.Task[Any]] = set()
        self._aiming = asyncio.Lock()
        self._compiled: dict[str, asyncio.Task[None]] = {}

    def run(self, lane: Lane, job: Callable[[], T]) -> asyncio.Future[T]:
        if lane == "aims":
            self._aims.add(waiting := asyncio.create_task(self._between_balls(job)))
            waiting.add_done_callback(self._aims.discard)
            return waiting
        running = asyncio.get_running_loop().run_in_executor(self._threads[lane], job)
        if lane == "balls":
            self._balls.add(running)
            running.add_done_callback(self._balls.discard)
        return running

    async def _between_balls(self, job: Callable[[], T]) -> T:
        async with self._aiming:
            while self._balls:
                await asyncio.wait(self._balls)
                await asyncio.sleep(SENDING)
            return await asyncio.get_running_loop().run_in_executor(self._threads["aims"], job)

    async def compiled(self, sport: str) -> None:
        """Wait until a sport's engine can be loaded at once."""
        if sport not in self._compiled:
            self._compiled[sport] = asyncio.create_task(precompile(self._registry, sport))
        await asyncio.shield(self._compiled[sport])

    def close(self) -> None:
        for task in (*self._aims, *self._compiled.values()):
            task.cancel()
        for thread in self._threads.values():
            thread.shutdown(wait=False, cancel_futures=True)
