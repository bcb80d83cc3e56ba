"""A guest's WebSocket, from its first message to its last."""

import asyncio
from contextlib import suppress
from functools import partial

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from jackhigh.messages import msg
from jackhigh_club import limits
from jackhigh_club.club import FULL, Club
from jackhigh_club.guest import Guest
from jackhigh_play.protocol.online import VERSION, FromGuest, Hello, Refusal
from jackhigh_play.protocol.wire import Writer

NOT_UNDERSTOOD = msg("The host did not understand this program.")
_DECODER: msgspec.json.Decoder[FromGuest] = msgspec.json.Decoder(FromGuest)
_GONE = WebSocketDisconnect, TimeoutError, OSError


class _AnyVersion(msgspec.Struct):
    version: int


class Sockets:
    """The endpoint. One that has said nothing yet gives way to a newcomer when the host is full."""

    def __init__(self, club: Club) -> None:
        self._club, self._attended = club, 0
        self._silent: dict[asyncio.Timeout, None] = {}

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        with suppress(*_GONE):
            if isinstance(first := await self._hello(socket), Hello):
                await self._attend(socket, Guest(first))
            else:
                await _send(socket, Writer(str).encode(first).decode())
            await _send(socket, None)

    async def _hello(self, socket: WebSocket) -> Hello | Refusal:
        if self._attended + len(self._silent) >= limits.SOCKETS and self._silent:
            self._silent.pop(oldest := next(iter(self._silent)))
            if not oldest.expired():
                oldest.reschedule(0)
        async with asyncio.timeout(limits.HELLO_SECONDS) as waiting:
            self._silent[waiting] = None
            try:
                data = await _received(socket)
            finally:
                self._silent.pop(waiting, None)
        try:
            if (version := msgspec.json.decode(data, type=_AnyVersion).version) != VERSION:
                older = msg("The host's Jackhigh is older than yours, and needs upgrading.")
                newer = msg("The host's Jackhigh is newer than yours: upgrade to join.")
                return Refusal(older if version > VERSION else newer)
        except (ValueError, RecursionError, msgspec.DecodeError):
            return Refusal(NOT_UNDERSTOOD)
        hello = _decoded(data)
        return hello if isinstance(hello, Hello) else Refusal(NOT_UNDERSTOOD)

    async def _attend(self, socket: WebSocket, guest: Guest) -> None:
        if self._attended >= limits.SOCKETS:
            guest.refuse(FULL, final=False)
            await guest.feed(partial(_send, socket))
            return
        feeding = asyncio.create_task(guest.feed(partial(_send, socket)))
        listening = asyncio.create_task(self._listen(socket, guest))
        self._attended += 1
        try:
            done, _ = await asyncio.wait([feeding, listening], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._attended -= 1
            guest.hang_up()
            self._club.leave(guest)
            for task in (feeding, listening):
                task.cancel()
                task.add_done_callback(lambda task: task.cancelled() or task.exception())
        for task in done:
            task.result()

    async def _listen(self, socket: WebSocket, guest: Guest) -> None:
        await self._club.enter(guest)
        while not guest.leaving:
            message = _decoded(await _received(socket))
            if message is None:
                guest.refuse(NOT_UNDERSTOOD)
            elif not guest.leaving:
                await self._club.hear(guest, message)
                await asyncio.sleep(0)  # A burst from one guest must not keep the loop.
        await asyncio.Future()  # The reason is still to be sent.


async def _send(socket: WebSocket, text: str | None) -> None:
    """None closes it."""
    try:
        await (socket.close() if text is None else socket.send_text(text))
    except RuntimeError as error:  # uvicorn has just closed it, as after a ping with no answer.
        raise WebSocketDisconnect from error


async def _received(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    data: str | bytes = message.get("text") or message.get("bytes") or ""
    return data


def _decoded(data: str | bytes) -> FromGuest | None:
    try:
        return _DECODER.decode(data)
    except (ValueError, RecursionError, msgspec.DecodeError):
        return None
