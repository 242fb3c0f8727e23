"""Listens, and says where."""

import gc
import io
import socket
import sys
import threading
import webbrowser

import segno
import uvicorn
from fastapi import FastAPI

from blokus_fast._threads import put_searches_last
from blokus_fast._web.access import Policy


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        # Headers that a client writes must never say who the client is.
        config = uvicorn.Config(
            app,
            log_level="warning",
            proxy_headers=False,
            timeout_graceful_shutdown=1,
            timeout_keep_alive=120,  # People think for longer than the usual 5 seconds.
        )
        super().__init__(config)
        self._app = app

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._close_rooms()  # This ends the streams, which would hold the server up.
        await super().shutdown(sockets)
        self._close_rooms()  # The last requests may have opened some again.

    def _close_rooms(self) -> None:
        for lost in self._app.state.rooms.close():
            print(lost, file=sys.stderr, flush=True)


def serve(app: FastAPI, policy: Policy, port: int, *, browser: bool) -> None:
    """Run until interrupted. Raises ValueError if the port is taken."""
    try:
        listener = socket.create_server(
            ("" if policy.addresses else "127.0.0.1", port), backlog=1024
        )
    except OSError as error:
        raise ValueError(f"cannot listen on port {port}: {error.strerror}; try --port") from None
    # Connections inherit this. Without it, the body of a reply waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    put_searches_last()
    port = listener.getsockname()[1]
    own = f"http://127.0.0.1:{port}/"
    lines = [f"The API is described at {own}openapi.json" if policy.api_only else f"Play at {own}"]
    if policy.addresses:
        shared, code = f"http://{policy.addresses[0]}:{port}/", io.StringIO()
        segno.make(shared, micro=False).terminal(code, compact=True)
        lines += [f"On this network it is {shared}", code.getvalue().rstrip()]
        lines += ["Invite, in a game, gives each guest a link to a seat."] * (not policy.api_only)
    sys.stdout.write("\n".join([*lines, "Ctrl-C stops the server.", ""]))
    sys.stdout.flush()
    if browser and not policy.api_only:
        threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()
    sys.setswitchinterval(0.0005)  # Saving gives up the GIL, and wants it back, dozens of times.
    gc.freeze()  # Or each full collection would stop all replies to go through the libraries.
    _Server(app).run([listener])
