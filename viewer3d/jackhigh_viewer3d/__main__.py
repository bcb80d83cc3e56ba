"""Draws what its parent process writes to its standard input, as lines of the protocol's JSON.

    PARENT follow                            a window on a game
    PARENT browse                            the same, with keys that ask for another view
    PARENT render FILE CAMERA WIDTH HEIGHT   one view, as a picture or a clip

It opens on a `Look`. After that there may be a session's views too, with which it plays.
It ends with the process whose id is PARENT.
It answers in lines: "ready", "step KEY", "do COMMAND", or "error MESSAGE" just before it fails.
"""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from threading import Thread
from typing import BinaryIO

from jackhigh import JackhighError
from jackhigh.errors import blame
from jackhigh.languages import add_catalogues
from jackhigh.messages import use_language, use_units
from jackhigh_play.children import end_with
from jackhigh_play.protocol.looks import LocaleInUse, Look, Sent
from jackhigh_play.protocol.overlays import View
from jackhigh_play.protocol.wire import Reader, Writer
from jackhigh_viewer3d import context

SIZE = (960, 540)


def say(line: str) -> None:
    sys.stdout.buffer.write(f"{line}\n".encode())
    sys.stdout.buffer.flush()


def take_input() -> BinaryIO:
    """Move the pipe off stdin, where on Windows a blocked read hangs whatever loads a DLL."""
    pipe = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return pipe


def decoded(lines: Iterable[bytes]) -> Iterator[Sent]:
    """All that is sent but the locale, which is put to use."""
    for each in map(Reader[Sent | LocaleInUse](Sent | LocaleInUse, trusted=True).decode, lines):
        if isinstance(each, LocaleInUse):
            add_catalogues(*(Path(os.fsdecode(file)) for file in each.plugins))
            use_units(each.units)
            use_language(each.language)
        else:
            yield each


def relay(sent: Iterator[Sent], post: Callable[[Sent], None]) -> None:
    """Ends the process when the input ends, whatever the drawing thread is stuck in."""
    try:
        for each in sent:
            post(each)
    finally:
        os._exit(0)


def show(first: View, rest: Iterator[Sent], *, browsing: bool) -> None:
    # In a game the terminal keeps the keyboard, until the player turns to the window.
    canvas, writer = context.window(SIZE, focus=browsing), Writer()
    from jackhigh_viewer3d.window import Window

    step = (lambda key: say(f"step {key}")) if browsing else None
    window = Window(
        canvas, first, step, lambda command: say(f"do {writer.encode(command).decode()}")
    )
    Thread(target=relay, args=(rest, window.post), daemon=True).start()
    window.run(on_ready=lambda: say("ready"))


def render(view: View, path: str, camera: str, width: str, height: str) -> None:
    with context.headless():
        from jackhigh_viewer3d.export import export

        export(view, Path(path), camera, (int(width), int(height)))


def main(parent: str, mode: str, *arguments: str) -> None:
    end_with(int(parent))
    sent = decoded(take_input())
    try:
        with blame("the 3D view"):
            first = next(each for each in sent if isinstance(each, Look)).view
            if mode == "render":
                render(first, *arguments)
            else:
                show(first, sent, browsing=mode == "browse")
    except JackhighError as error:
        say(f"error {error}")
        sys.exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
