"""Which IP addresses a crawl may connect to."""

import ipaddress
import socket
from contextlib import suppress
from urllib.parse import urlsplit

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class PrivateAddress(Exception):
    """A crawl that began on the public web was pointed at a private machine."""


class AddressPolicy:
    """Keeps a crawl that began on a public address away from loopback and private ones."""

    def __init__(self, start: str) -> None:
        self._start_host = urlsplit(start).hostname or ""
        self.began_private: bool | None = None

    def allowed_addresses(self, name: str) -> list[str]:
        """The addresses of a host that we may connect to."""
        found = _look_up(name)
        if self.began_private is None:
            with suppress(OSError):
                start = found if name == self._start_host else _look_up(self._start_host)
                self.began_private = not any(map(is_public, start))
        allowed = found if self.began_private else list(filter(is_public, found))
        if not allowed:
            raise PrivateAddress(name)
        return allowed

    def check_proxied(self, url: str) -> None:
        """A proxy connects for us, so all we can do is judge the name as we see it here."""
        with suppress(OSError):
            self.allowed_addresses(urlsplit(url).hostname or "")


def is_public(text: str) -> bool:
    address = ipaddress.ip_address(text)
    if isinstance(address, ipaddress.IPv6Address):
        # An IPv6 address may wrap an IPv4 one, in its last four bytes or elsewhere.
        translated = ipaddress.IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not (address.is_multicast or address.is_reserved)


def is_loopback(url: str) -> bool:
    """Does the URL name this very machine? To a proxy, it would mean the proxy's machine."""
    host = (urlsplit(url).hostname or "").removesuffix(".")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    if isinstance(address, ipaddress.IPv6Address):
        address = address.ipv4_mapped or address
    return address.is_loopback or address.is_unspecified  # many servers print http://0.0.0.0/


def _look_up(name: str) -> list[str]:
    records = socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)
    return [str(address) for *_, (address, *_) in records]
