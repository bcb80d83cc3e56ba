"""Where a host listens, and the address that goes in its links."""

import errno
import socket
from ipaddress import IPv4Address, ip_address

import psutil

from jackhigh import JackhighError
from jackhigh.errors import plain, quoted
from jackhigh.messages import msg

PORT = 2113
"""Always the same, so that links outlast a restart."""
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


def listening(address: str, port: int) -> socket.socket:
    """With a port of 0, the system chooses one."""
    try:
        ip = ip_address(LOOPBACK if address == "localhost" else address.strip("[]"))
    except ValueError:
        text = msg("--listen needs an address such as 0.0.0.0, not {given}", given=quoted(address))
        raise JackhighError(text) from None
    try:
        family = socket.AF_INET if ip.version == 4 else socket.AF_INET6
        listener = socket.create_server((str(ip), port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            text = msg("port {port} is already in use: choose another with --port", port=port)
        elif error.errno == errno.EADDRNOTAVAIL:
            text = msg("{address} is not an address of this machine", address=str(ip))
        else:
            reason = plain(str(error.strerror).partition(" (while")[0])
            text = msg("port {port} cannot be opened: {reason}", port=port, reason=reason)
        raise JackhighError(text) from error
    # Guests' sockets inherit it. asyncio sets it only for a listener that it made itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    """As a guest on the same network would reach it."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = local_address() if host == EVERYWHERE else "::1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def local_address() -> str:
    """This machine's on its own network, or else loopback."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        IPv4Address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # A home's router gives out 192.168.x.x or 10.x.x.x, and is itself the .1. An address of ours
    # that ends so is a bridge to containers.
    usable.sort(key=lambda ip: (ip.packed[3] == 1, ip.packed[0] != 192, ip.packed[0] != 10))
    return str(usable[0]) if usable else LOOPBACK
