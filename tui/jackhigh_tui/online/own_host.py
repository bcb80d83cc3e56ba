"""The host of the app's own games: a child process, so that its work cannot disturb a swing."""

import asyncio
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import closing, suppress

from jackhigh import JackhighError, Registry
from jackhigh.errors import plain
from jackhigh.messages import msg
from jackhigh_club.addresses import EVERYWHERE, LOOPBACK, PORT, listening
from jackhigh_club.database import Database, club_folder

STOPPING = 3.0
"""Seconds that the host has in which to stop. Every ball is already stored."""


class OwnHost:
    """It is left alone if `jackhigh host`, or another copy of the app, is serving this home."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._child: Process | None = None
        self._port, self._network = 0, False

    @property
    def is_running(self) -> bool:
        return self._child is not None and self._child.returncode is None

    @property
    def is_elsewhere(self) -> bool:
        """Whether another process is serving this home."""
        if self.is_running:
            return False
        with closing(Database()) as database:
            return database.is_served

    @property
    def is_on_network(self) -> bool:
        return self.is_running and self._network

    @property
    def public_address(self) -> str:
        """The one that goes in a friend's link."""
        with closing(Database()) as database:
            return database.address

    @property
    def address(self) -> str:
        """The one for this machine's own player."""
        return f"http://{LOOPBACK}:{self._port}" if self.is_running else self.public_address

    def port_for_new_game(self, last: int = 0) -> int:
        """The same as for the others, so that one host serves them all, unless that is taken."""
        if self.is_running:
            return self._port
        if self.is_elsewhere or _is_free(last or PORT):
            return last or PORT
        with listening(LOOPBACK, 0) as listener:
            return int(listener.getsockname()[1])

    async def serve(self, port: int, *, network: bool) -> None:
        """Return once it can be reached. If another game opened it to the network, it stays so."""
        if self.is_elsewhere or (
            self.is_running and self._port == port and self._network >= network
        ):
            return
        await self.close()
        if not _is_free(port):
            text = msg("This game's links need port {port}, which another program has.", port=port)
            raise JackhighError(text)
        log, self._port, self._network = club_folder() / "host.log", port, network
        plugins = (f"--plugin={file}" for file in self._registry.files)
        listen = EVERYWHERE if network else LOOPBACK
        options = f"--parent={os.getpid()}", f"--port={port}", f"--listen={listen}", *plugins
        command = sys.executable, "-P", "-m", "jackhigh_tui", "host", "--json", *options
        try:
            with log.open("wb") as errors:
                child = self._child = await asyncio.create_subprocess_exec(
                    *command, stdin=DEVNULL, stdout=PIPE, stderr=errors
                )
            assert child.stdout
            if not await child.stdout.readline():
                await child.wait()
                raise OSError(log.read_text("utf-8", "replace").strip().rpartition("\n")[2])
        except OSError as error:
            reason = plain(error.strerror or str(error))
            raise JackhighError(msg("The host did not start: {reason}", reason=reason)) from error
        except asyncio.CancelledError:
            await self.close()
            raise

    async def close(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(ProcessLookupError, TimeoutError):
                child.terminate()
                async with asyncio.timeout(STOPPING):
                    await child.wait()
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()


def _is_free(port: int) -> bool:
    with suppress(JackhighError), listening(LOOPBACK, port):
        return True
    return False
