"""Where the phones' server may listen: on one address of this computer, and never a public one."""

import errno
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network

from rimward.errors import Refusal
from rimward.frozen import frozen

LOOPBACK = "127.0.0.1"
# The likeliest to be the table's Wi-Fi come first.
_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "127.0.0.0/8")))
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "wg",
    "hyper-v",
    "virtualbox",
    "vmware",
)
# Below those that the system hands out for a moment, so that one is likely to be free again next week.
_USUAL_PORTS = range(8642, 8652)


class PortTaken(Refusal):
    """The address is good, and another port may do."""


@frozen
class Address:
    number: str
    adapter: str

    @property
    def is_loopback(self) -> bool:
        return IPv4Address(self.number).is_loopback


def _rank(number: str) -> int | None:
    return next((at for at, each in enumerate(_NETWORKS) if IPv4Address(number) in each), None)


def own_addresses() -> list[Address]:
    """This computer's private addresses, the likeliest first and loopback last."""
    import ifaddr

    found: dict[str, Address] = {}
    with suppress(OSError):
        for adapter in ifaddr.get_adapters():
            for each in adapter.ips:
                if isinstance(each.ip, str) and _rank(each.ip) is not None:
                    found[each.ip] = Address(each.ip, adapter.nice_name)
    found.setdefault(LOOPBACK, Address(LOOPBACK, ""))
    return sorted(
        found.values(),
        key=lambda each: (each.is_loopback, each.adapter.lower().startswith(_VIRTUAL), _rank(each.number)),
    )


def read_place(text: str) -> tuple[str, int]:
    """The address and the port of `ADDRESS:PORT`."""
    address, _, port = text.strip().rpartition(":")
    if not (address and port.isascii() and port.isdecimal() and len(port) <= 5 and int(port) <= 65535):
        raise Refusal(f"{text!r} is not an address with a port from 0 to 65535, such as 192.168.1.20:8642.")
    return _allowed(address), int(port)


def _allowed(address: str) -> str:
    address = LOOPBACK if address.lower() == "localhost" else address
    try:
        rank = _rank(address)
    except ValueError:
        raise Refusal(f"{address!r} is not an IPv4 address, such as 192.168.1.20.") from None
    if rank is None:
        raise Refusal(f"The phones need one private address of this computer, or {LOOPBACK}, not {address}.")
    return address


def listen(address: str, port: int) -> socket.socket:
    """A socket that listens just there. Port 0 takes any."""
    try:
        return socket.create_server((_allowed(address), port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortTaken(f"Port {port} of {address} is taken by another program.") from error
        if error.errno == errno.EACCES:
            raise PortTaken(f"This computer does not let Rimward use port {port}.") from error
        if error.errno == errno.EADDRNOTAVAIL:
            raise Refusal(f"{address} is not one of this computer's addresses just now.") from error
        raise Refusal(f"Cannot listen on {address}: {(error.strerror or str(error)).lower()}.") from error


def listen_near(address: str, port: int) -> socket.socket:
    """Listens on that port if there is one and it is free, or else on another."""
    for each in (port, *_USUAL_PORTS):
        if 0 < each <= 65535:
            with suppress(PortTaken):
                return listen(address, each)
    return listen(address, 0)
