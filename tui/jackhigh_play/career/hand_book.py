"""Each person's recent presses, so that their hand's level is known from game to game."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from jackhigh import JackhighError
from jackhigh_play.career.store import Store
from jackhigh_play.session import Session, events
from jackhigh_play.session.hand import Hand

OWN = ""
"""In place of the name of the player whose home this is, which they may change."""


@dataclass
class HandBook:
    """By the person's name, the `Hand.misses` in milliseconds."""

    misses: dict[str, list[Annotated[int, Meta(ge=0, le=1000)]]] = field(default_factory=dict)


STORE = Store("hand", HandBook)


def level() -> float | None:
    """Of the player's own hand. None until they have timed a few balls."""
    hand = _hands().get(OWN, Hand())
    return hand.level if hand.known else None


def attend(session: Session, own_name: str) -> None:
    """Give a session's people their hands, and keep what each ball shows of them."""
    hands = session.releasing.hands
    hands.update((name or own_name, hand) for name, hand in sorted(_hands().items(), reverse=True))
    kept = dict(hands)

    def hear(event: events.SessionEvent) -> None:
        if not isinstance(event, events.Played):
            return
        for name in [name for name, hand in hands.items() if hand != kept.get(name, Hand())]:
            kept[name] = hands[name]
            # The hand still follows this game's presses if they cannot be kept.
            with suppress(JackhighError), STORE.changing() as book:
                misses = [round(miss * 1000) for miss in hands[name].misses]
                book.misses[OWN if name == own_name else name] = misses

    session.watch(hear)


def _hands() -> dict[str, Hand]:
    book, _ = STORE.read_or_empty()
    return {name: Hand(tuple(ms / 1000 for ms in each)) for name, each in book.misses.items()}
