"""Who may ask the server for what."""

import base64
import contextlib
import dataclasses
import hmac
import ipaddress
import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from blokus_fast._files import contents, write_secret
from blokus_fast._play import WATCHER, Role, games_folder, holder
from blokus_fast.variants import Color

MAX_BODY = 256 * 1024
GAMES = "/api/v1/games"
HEALTH = "/healthz"
COOKIE = "blokus-fast-host"

_CATALOGUE = "/api/v1/catalogue"
_PRIVATE = (GAMES, *(f"/api/v1/{r}" for r in ("practice", "openings", "profiles", "deleted")))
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
    """The names by which other machines reach it."""
    link: str = ""
    """The URL to give them."""
    api_only: bool = False
    public: bool = False
    """Whether the engine API is for anyone, under any name, and not only for this machine."""
    origins: tuple[str, ...] = ()
    """Other sites whose pages may use the engine API."""
    api_key: str | None = None
    host_key: str | None = None
    """Whoever has it is the host. An address proves nothing, as a proxy lends its own."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "origins", tuple(origin.rstrip("/") for origin in self.origins))
        if self.api_key is not None and not re.fullmatch("[!-~]+", self.api_key):
            raise ValueError("the API key must be ASCII with no spaces, and not empty")


def is_host(request: HTTPConnection) -> bool:
    """Whether a request comes from a browser that has opened the host's link."""
    return same_secret(request.cookies.get(COOKIE, ""), request.app.state.policy.host_key)


def same_secret(given: str, secret: str | None) -> bool:
    """Compares in a time that gives nothing away."""
    return bool(secret and hmac.compare_digest(given.encode(errors="replace"), secret.encode()))


def host_key() -> str:
    """It outlasts a restart, unless there is nowhere to keep the secret."""
    secret = os.urandom(32)
    with contextlib.suppress(OSError):
        secret = write_secret(_key_path(), secret)
    return _sign(secret, "host")


def token_for(game: str, role: Role) -> str:
    """The token of a guest's link. All follow from one secret, so no record holds any."""
    return _token(write_secret(_key_path(), os.urandom(32)), game, role)


def role_of(game: str, token: str) -> Role | None:
    """Whom a token is for; None if it is wrong. The secret is read anew, as it may be deleted."""
    secret = contents(_key_path())
    roles = (WATCHER, *map(holder, range(len(Color)))) if secret else ()
    return next((role for role in roles if same_secret(token, _token(secret, game, role))), None)


def _key_path() -> Path:
    return games_folder().with_name("server.key")


def _token(secret: bytes, game: str, role: Role) -> str:
    return _sign(secret, f"{'watch' if role.seat is None else role.seat}/{game}")


def _sign(secret: bytes, purpose: str) -> str:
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
        await (refusal or self._app)(scope, receive_within_limit, send_safely)

    def _refusal(self, request: HTTPConnection) -> Response | None:
        policy, headers = self._policy, request.headers
        path = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
        private, name = path.startswith(_PRIVATE), _host_name(headers)
        if path == HEALTH:
            return None
        # A page that points its own name at this machine would otherwise count as ours.
        if not (policy.public or _is_loopback(name) or name in policy.addresses):
            return _forbidden("this server does not answer to that host name; see --advertise")
        if origin := headers.get("origin"):
            ours = origin.partition("://")[2] in (
                headers.get("host"),
                urlsplit(policy.link).netloc or None,
            )
            if not ours and (private or {origin, "*"}.isdisjoint(policy.origins)):
                return _forbidden(
                    "pages from other sites may not use this server; see --origin and --advertise"
                )
        for_guests = not policy.api_only and path.startswith((f"{GAMES}/", _CATALOGUE))
        if for_guests or not path.startswith("/api/") or is_host(request):
            return None
        if policy.api_key and not private:
            scheme, _, key = headers.get("authorization", "").partition(" ")
            if scheme.lower() == "bearer" and same_secret(key, policy.api_key):
                return None
            detail = "this server needs its API key, as the header 'Authorization: Bearer KEY'"
            return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})
        local = request.client and _is_loopback(request.client.host) and _is_loopback(name)
        if policy.public or (local and (policy.api_only or not private)):
            return None
        return _forbidden("only the host may do that")


def _forbidden(detail: str) -> Response:
    return JSONResponse({"detail": detail}, 403)


def _is_loopback(name: str) -> bool:
    try:
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False


def _host_name(headers: Headers) -> str:
    host = headers.get("host", "").lower()
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
