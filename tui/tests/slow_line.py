"""A proxy on loopback that delays all that it carries, and can hold it back altogether."""

import asyncio
from contextlib import asynccontextmanager, suppress


class SlowLine:
    """Bytes pass only while `flowing` is set, and each way take `delay` seconds."""

    def __init__(self, port, delay):
        self.far_port, self.delay, self.flowing = port, delay, asyncio.Event()
        self.flowing.set()
        self._writers = []

    async def _join(self, reader, writer):
        self._writers.append(writer)
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.far_port)
            self._writers.append(far_writer)
            await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))
        writer.close()

    async def _carry(self, reader, writer):
        loop = asyncio.get_running_loop()
        while data := await reader.read(1 << 16):
            await self.flowing.wait()
            loop.call_later(self.delay, lambda data=data: writer.is_closing() or writer.write(data))
        loop.call_later(self.delay, writer.close)

    def cut(self):
        while self._writers:
            self._writers.pop().transport.abort()


@asynccontextmanager
async def slow_line(port, delay=0.15, own_port=0):
    line = SlowLine(port, delay)
    server = await asyncio.start_server(line._join, "127.0.0.1", own_port)
    line.address = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    try:
        yield line
    finally:
        server.close()
        line.cut()
