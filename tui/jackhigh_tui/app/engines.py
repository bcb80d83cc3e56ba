"""Getting each sport's engine ready. Compiling holds the GIL, so another process does it."""

import asyncio

from jackhigh import Game, Registry
from jackhigh.errors import blame
from jackhigh_play.children import precompile


class Engines:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._waiting = list(registry.sports)
        self._compiled = {sport: asyncio.Event() for sport in registry.sports}
        self._compiling: asyncio.Task[None] | None = None

    async def compile_all(self, *first: str) -> None:
        """One sport at a time, which leaves a core free for the keys."""
        for sport in first:
            self.prefer(sport)
        while self._waiting:
            sport = self._waiting[0]
            self._compiling = asyncio.create_task(self._compile(sport))
            await asyncio.wait([self._compiling])
            if not self._compiling.cancelled():
                self._waiting = [each for each in self._waiting if each != sport]
                self._compiled[sport].set()

    def prefer(self, sport: str) -> None:
        """Compile this one at once. One that it interrupts begins again afterwards."""
        if sport in self._waiting[1:]:
            self._waiting.sort(key=lambda each: each != sport)
            if self._compiling:
                self._compiling.cancel()

    def is_compiled(self, sport: str) -> bool:
        return self._compiled[sport].is_set()

    async def compiled(self, sport: str) -> None:
        self.prefer(sport)
        await self._compiled[sport].wait()

    async def ready(self, game: Game) -> None:
        await self.compiled(game.sport.name)
        with blame(f"sport '{game.sport.name}'"):
            await asyncio.to_thread(game.prepare)

    async def close(self) -> None:
        self._waiting = []
        if self._compiling:
            self._compiling.cancel()
            await asyncio.wait([self._compiling])

    async def _compile(self, sport: str) -> None:
        await precompile(self._registry, sport)
