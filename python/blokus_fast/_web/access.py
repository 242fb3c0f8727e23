"""Who may ask the server for what."""

import base64
import dataclasses
import hmac
import ipaddress
import os
import socket
from pathlib import Path

import psutil
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from blokus_fast._files import contents, write_secret
from blokus_fast._play import WATCHER, Role, games_folder, holder
from blokus_fast.variants import Color

MAX_BODY = 256 * 1024
GAMES = "/api/v1/games"

_CATALOGUE = "/api/v1/catalogue"
_PRIVATE = (GAMES, *(f"/api/v1/{r}" for r in ("practice", "openings", "profiles", "deleted")))
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_SAFE_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; frame-ancestors 'none'; base-uri 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-cache"),
]


@dataclasses.dataclass(frozen=True)
class Policy:
    """What the flags of `serve` allow."""

    addresses: tuple[str, ...] = ()
    """This machine's addresses on the local network, if it is shared there."""
    api_only: bool = False
    origins: tuple[str, ...] = ()
    """Other sites whose pages may use the engine API."""


def local_addresses() -> tuple[str, ...]:
    """This machine's IPv4 addresses apart from loopback, those of home networks first."""
    cards = psutil.net_if_addrs().values()
    found = [entry.address for card in cards for entry in card if entry.family == socket.AF_INET]
    usable = (a for a in found if not a.startswith(("127.", "169.254.")))
    return tuple(sorted(usable, key=lambda address: not address.startswith("192.168.")))


def is_host(request: HTTPConnection) -> bool:
    """Whether a request was made on this machine, and to it."""
    try:
        local = request.client is not None and ipaddress.ip_address(request.client.host).is_loopback
    except ValueError:
        return False
    return local and _host_name(request.headers) in _LOOPBACK_NAMES


def token_for(game: str, role: Role) -> str:
    """The token of a guest's link. All follow from one secret, so no record holds any."""
    return _token(write_secret(_key_path(), os.urandom(32)), game, role)


def role_of(game: str, token: str) -> Role | None:
    """Whom a token is for; None if it is wrong. The secret is read anew, as it may be deleted."""
    secret, given = contents(_key_path()), token.encode(errors="replace")
    roles = (WATCHER, *map(holder, range(len(Color)))) if secret else ()
    return next(
        (r for r in roles if hmac.compare_digest(_token(secret, game, r).encode(), given)), None
    )


def _key_path() -> Path:
    return games_folder().with_name("server.key")


def _token(secret: bytes, game: str, role: Role) -> str:
    purpose = f"{'watch' if role.seat is None else role.seat}/{game}"
    digest = hmac.digest(secret, purpose.encode(errors="replace"), "sha256")
    return base64.urlsafe_b64encode(digest[:18]).decode()


class Guard:
    """Turns away other sites' pages, guests outside their game, and bodies that are too large."""

    def __init__(self, app: ASGIApp, policy: Policy) -> None:
        self._app = app
        self._policy = policy

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY:
                raise HTTPException(413, f"a request may have at most {MAX_BODY >> 10} KiB")
            return message

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = dict(message["headers"])
                message["headers"] += [pair for pair in _SAFE_HEADERS if pair[0] not in own]
            await send(message)

        refusal = self._refusal(HTTPConnection(scope))
        app = JSONResponse({"detail": refusal}, 403) if refusal else self._app
        await app(scope, receive_within_limit, send_safely)

    def _refusal(self, request: HTTPConnection) -> str | None:
        policy, headers, path = self._policy, request.headers, request.scope["path"]
        public = policy.api_only and policy.addresses
        # A page that points its own name at this machine would otherwise count as ours.
        if not public and _host_name(headers) not in (*_LOOPBACK_NAMES, *policy.addresses):
            return "this server does not answer to that host name"
        origin = headers.get("origin")
        invited = bool({origin, "*"} & set(policy.origins)) and not path.startswith(_PRIVATE)
        if origin not in (None, f"http://{headers.get('host')}") and not invited:
            return "pages from other sites may not use this server; see --origin"
        for_guests = path.startswith((f"{GAMES}/", _CATALOGUE)) or not path.startswith("/api/")
        if not (public or for_guests or is_host(request)):
            return "only the host may do that"
        return None


def _host_name(headers: Headers) -> str:
    host = headers.get("host", "").lower()
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
