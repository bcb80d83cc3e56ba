"""The keys that this home has for hosts, and the links that it has used."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from jackhigh.folders import data_folder
from jackhigh_club.links import new_token
from jackhigh_play.career.store import Store
from jackhigh_play.protocol.online import GameSummary

OWN = ""
"""In place of the address of this home's own host, which changes with the network."""
KEPT_SECONDS = 90 * 24 * 3600
"""For which a game's link is kept after it was last opened. A club's is kept for good."""


class OwnTable(Struct):
    """A game that this home hosts."""

    id: int
    port: int
    network: bool | None
    """Whether it is open to the local network. None if the app has never had to ask."""


class KeptLink(Struct):
    """With no token, it leads a member to their club."""

    address: str
    token: str = ""
    own: OwnTable | None = None
    opened: float = 0.0
    saved: bool = False
    """Whether its game is over, and is among the saved games."""


class LinkedGame(NamedTuple):
    """A hosted game that is not yet among the saved games."""

    link: KeptLink
    summary: GameSummary | None
    """None if its host gave no answer."""


@dataclass
class LinkBook:
    keys: dict[str, str] = field(default_factory=dict)
    """By address. A seat or a membership is bound to one."""
    links: list[KeptLink] = field(default_factory=list)
    """The last opened comes first."""

    def key_for(self, address: str) -> str:
        """A new one is kept only if the book is being changed."""
        return self.keys.setdefault(address, new_token())

    def forget(self, link: KeptLink) -> None:
        self.links = [e for e in self.links if (e.address, e.token) != (link.address, link.token)]

    def keep(self, link: KeptLink) -> None:
        """In place of what was known of it."""
        self.forget(link)
        link.opened = time.time()
        recent = (e for e in self.links if not e.token or e.opened > link.opened - KEPT_SECONDS)
        self.links = [link, *recent]


class _PrivateStore(Store[LinkBook]):
    """Whoever can read it can play as the user. Its folder hides it until it has its own mode."""

    @property
    def path(self) -> Path:
        return data_folder() / "online" / f"{self.name}.json"

    @contextmanager
    def changing(self) -> Iterator[LinkBook]:
        with suppress(OSError):  # Saving will fail too, and say why.
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with super().changing() as book:
            yield book
        with suppress(OSError):
            self.path.chmod(0o600)


STORE = _PrivateStore("links", LinkBook)
