"""Links, and the tokens in them. A token follows the #, so it reaches no server's log."""

import hashlib
import re
import secrets
from typing import NamedTuple

from jackhigh import JackhighError
from jackhigh.messages import msg

_ADDRESS = r"https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::(?P<port>\d{1,5}))?(?:/[\w.~-]+)*"
TOKEN_LENGTH = 32
"""128 bits, in hexadecimal, which survives any chat program and double click."""


class Link(NamedTuple):
    """A host's address, with no slash at its end, and what follows the #."""

    address: str
    token: str

    def __str__(self) -> str:
        return f"{self.address}/#{self.token}"

    @property
    def socket(self) -> str:
        """Where a guest connects."""
        return f"ws{self.address.removeprefix('http')}/socket"

    @classmethod
    def parse(cls, text: str) -> "Link":
        """As it was pasted, even with words around it or a line break in its token."""
        found = re.search(rf"({_ADDRESS})/?#((?:\s*[0-9a-f]){{{TOKEN_LENGTH}}})", text[:2000], re.I)
        if not (found and _port_fits(found)):
            raise JackhighError(
                msg("that is not a whole link: it begins with http, and ends with # and 32 signs")
            )
        return cls(_folded(found[1]), "".join(found[3].split()).lower())


def checked_address(text: str) -> str:
    """A public URL, as the address of a `Link`."""
    found = re.fullmatch(f"({_ADDRESS})/?", text.strip(), re.I)
    if not (found and _port_fits(found)):
        raise JackhighError(msg("needs an address such as https://club.example.org"))
    return _folded(found[1])


def _port_fits(found: re.Match[str]) -> bool:
    return int(found["port"] or 0) < 2**16


def _folded(address: str) -> str:
    """Only its path has a case."""
    scheme, _, host, *path = address.split("/")
    return "/".join([scheme.lower(), "", host.lower(), *path])


def new_token() -> str:
    return secrets.token_hex(TOKEN_LENGTH // 2)


def hashed(token: str) -> bytes:
    """A token is too long to guess, so it needs no salt or slow hash."""
    return hashlib.sha256(token.encode()).digest()


def qr_squares(link: Link) -> tuple[str, ...]:
    """Its QR code, as rows of 0 and 1, with no border."""
    import segno

    return tuple("".join(map(str, row)) for row in segno.make_qr(str(link), error="l").matrix)
