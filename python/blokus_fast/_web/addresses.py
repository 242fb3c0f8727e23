"""Where the server listens, and how others get there."""

import contextlib
import ipaddress
import socket
import sys
from urllib.parse import urlsplit

import psutil

from blokus_fast._safe_text import quote


def listen(host: str, port: int) -> socket.socket:
    """Raises ValueError if the address is not this machine's, or the port is taken."""
    try:
        family, *_, address = socket.getaddrinfo(
            host, port, socket.AF_INET6 if ":" in host else socket.AF_INET
        )[0]
        if port and sys.platform != "linux" and family == socket.AF_INET:
            _require_free(str(address[0]), port)
        listener = socket.create_server(address, family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise ValueError(
            f"cannot listen on port {port} of {quote(host)}: {cause}; try --port or --host"
        ) from None
    # Connections inherit this. Without it, the body of a reply waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _require_free(address: str, port: int) -> None:
    """Windows and macOS let two programs share a port, if just one has it on every address."""
    for other in ("127.0.0.1", *local_addresses()) if address == "0.0.0.0" else ("0.0.0.0",):
        with socket.socket() as probe:  # Listening would make a firewall ask.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            probe.bind((other, port))


def reach(
    listener: socket.socket, host: str | None, advertised: str | None
) -> tuple[tuple[str, ...], str]:
    """The names by which other machines reach a listener, and the URL to give them, if any."""
    address, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(address)
    names = local_addresses() if bound.is_unspecified else (address,) * (not bound.is_loopback)
    if host and not (bound.is_unspecified or bound.is_loopback):
        names = (host.lower(), *names)
    if advertised is None:
        return names, url_of(names[0], port) if names else ""
    with contextlib.suppress(ValueError):
        link = advertised if "://" in advertised else f"http://{advertised}"
        parts = urlsplit(link := f"{link.rstrip('/')}/")
        sound = parts.scheme in ("http", "https") and not set(link) & set(" ?#@")
        if parts.hostname and sound and link.isascii() and link.isprintable():
            whole = parts.port is not None or "://" in advertised or parts.path != "/"
            return (parts.hostname, *names), link if whole else url_of(parts.hostname, port)
    raise ValueError(f"--advertise takes a name, an address or a URL, not {quote(advertised)}")


def own_url(listener: socket.socket) -> str:
    """How this machine reaches a listener."""
    address, port = listener.getsockname()[:2]
    return url_of({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address), port)


def url_of(name: str, port: int) -> str:
    """The URL of a name or address."""
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def local_addresses() -> tuple[str, ...]:
    """This machine's IPv4 addresses apart from loopback, the likeliest to reach it first."""
    cards, routed = psutil.net_if_addrs().values(), _routed_address()
    found = [entry.address for card in cards for entry in card if entry.family == socket.AF_INET]
    usable = (a for a in found if not a.startswith(("127.", "169.254.")))
    return tuple(sorted(usable, key=lambda a: (a != routed, not a.startswith("192.168."))))


def _routed_address() -> str:
    """The one that leads to other networks, as no virtual machine's adapter does."""
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # This only looks the route up, and sends nothing.
        return str(probe.getsockname()[0])
    return ""
