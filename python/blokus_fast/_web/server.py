"""Runs the app: says where, logs requests, and stops without losing any."""

import asyncio
import contextlib
import gc
import io
import signal
import socket
import sys
import threading
import time
import webbrowser
from types import FrameType

import segno
import uvicorn
from fastapi import FastAPI
from starlette.responses import JSONResponse
from starlette.types import Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from blokus_fast._safe_text import printable
from blokus_fast._threads import put_searches_last
from blokus_fast._web.access import Policy
from blokus_fast._web.addresses import own_url

_GRACE_SECONDS = 8.0  # Docker waits for ten.
_ARRIVAL_SECONDS = 0.2  # For a request to follow its connection.
# On Windows, the event loop fails when it has more than 512 sockets to watch.
_MOST_CONNECTIONS = 500 if sys.platform == "win32" else sys.maxsize


class _Connection(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > _MOST_CONNECTIONS:
            transport.abort()


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI, *, log: bool) -> None:
        config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            http=_Connection,
            log_level="warning",
            proxy_headers=False,  # Headers that a client writes must never say who the client is.
            timeout_graceful_shutdown=int(_GRACE_SECONDS) + 1,
            timeout_keep_alive=120,  # People think for longer than the usual 5 seconds.
        )
        super().__init__(config)
        self._app = app
        self._log = log
        self._deadline = 0.0

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # The usual loop of Windows stops accepting after one aborted connection.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """SIGTERM lets running requests finish for a while, and Ctrl-C refuses them at once."""
        self._deadline = time.monotonic() + _GRACE_SECONDS * (sig == signal.SIGTERM)
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for listener in sockets or ():
            await self._stop_listening(listener)
        await asyncio.sleep(_ARRIVAL_SECONDS)
        self._close_rooms()  # This ends the pages' streams, which would hold the server up.
        refusing = asyncio.create_task(self._refuse_when_due())
        await super().shutdown(sockets)
        refusing.cancel()
        self._close_rooms()  # The last requests may have opened some again.

    async def _stop_listening(self, listener: socket.socket) -> None:
        """Take those who are waiting, whom a plain close would cut off."""
        loop, waiting = asyncio.get_running_loop(), []
        loop.remove_reader(listener)
        with contextlib.suppress(OSError):
            while True:
                waiting.append(listener.accept()[0])
        with contextlib.suppress(OSError):
            listener.shutdown(socket.SHUT_RD)
        for connection in waiting:
            await loop.connect_accepted_socket(
                lambda: _Connection(self.config, self.server_state, self.lifespan.state), connection
            )

    async def _refuse_when_due(self) -> None:
        while time.monotonic() < self._deadline:
            await asyncio.sleep(0.05)
        for task in self.server_state.tasks:
            task.cancel()

    def _close_rooms(self) -> None:
        for lost in self._app.state.rooms.close():
            print(lost, file=sys.stderr, flush=True)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, status, streaming = time.monotonic(), 0, False

        async def send_noting_status(message: Message) -> None:
            nonlocal status, streaming
            status = message.get("status", status)
            streaming = message.get("more_body", "status" in message)
            await send(message)

        try:
            await self._app(scope, receive, send_noting_status)
        except asyncio.CancelledError:
            if streaming:
                await send({"type": "http.response.body"})
            elif not status:
                refusal = JSONResponse(
                    {"detail": "the server is stopping"}, 503, {"Retry-After": "1"}
                )
                await refusal(scope, receive, send_noting_status)
        finally:
            if self._log:
                _log(scope, status, time.monotonic() - began)


def _log(scope: Scope, status: int, seconds: float) -> None:
    """The query is left out, as it may hold a key."""
    now, client = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()), (scope["client"] or "-")[0]
    request = printable(f"{scope['method']} {scope['path']}"[:200])
    with contextlib.suppress(OSError):
        print(f"{now} {client} {request} {status} {1000 * seconds:.0f} ms", file=sys.stderr)


def serve(
    app: FastAPI, policy: Policy, listener: socket.socket, *, browser: bool, log: bool
) -> None:
    """Run until Ctrl-C or SIGTERM."""
    put_searches_last()
    own = own_url(listener) + ("openapi.json" if policy.api_only else f"?key={policy.host_key}")
    lines = [f"The API is described at {own}" if policy.api_only else f"Play at {own}"]
    if policy.link:
        lines += [f"Others reach it at {policy.link}"]
    if policy.link and sys.stdout.isatty():
        segno.make(policy.link, micro=False).terminal(code := io.StringIO(), compact=True)
        lines += [code.getvalue().rstrip()]
    if policy.link and not policy.api_only:
        lines += ["Keep the first link to yourself. Invite, in a game, gives guests theirs."]
    print("\n".join([*lines, "Ctrl-C stops the server."]), flush=True)
    if browser and not policy.api_only:
        threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()
    sys.setswitchinterval(0.0005)  # Saving gives up the GIL, and wants it back, dozens of times.
    gc.freeze()  # Or each full collection would stop all replies to go through the libraries.
    # A reply makes thousands of objects and few cycles, but a closed game is all cycles.
    gc.set_threshold(20_000, 3, 3)
    _Server(app, log=log).run([listener])
