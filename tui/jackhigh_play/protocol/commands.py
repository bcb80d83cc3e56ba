"""What a client may ask of a session. A view's `commands` says which are open just now."""

from msgspec import Struct

from jackhigh.messages import Message, laid_out, reference

READY, TICK, WHOLE = "ready", "tick", "whole"
"""These belong to no turn: a view has been shown, seconds have passed, a view was missed."""
ANY_TURN = ("remark", "resign")
"""These mean the same even if the turn changes while they are on their way."""
GO = ("swing", "deliver", "call", "confirm", "adopt", "go_on", "hurry", "rematch")
"""At most one of these is open at a time, so one key or button gives them all."""


class Command(Struct, frozen=True, omit_defaults=True, tag="command"):
    """One thing that a player did."""

    number: int
    """Each is higher than the last, so that one which is repeated is known."""
    turn: int
    """That of the view in which it was given, so that one which comes late is known."""
    name: str
    values: tuple[float, ...] = ()


def control(name: str) -> Message:
    """In a message, whatever the reader presses for a command."""
    return reference(name, laid_out("[{name}]", name=name))
