"""`blokus-fast serve`: the engine API, and a view of the controller for browsers."""

from blokus_fast._web.access import Policy, host_key
from blokus_fast._web.addresses import listen, reach
from blokus_fast._web.app import create_app
from blokus_fast._web.server import serve

__all__ = ["Policy", "create_app", "host_key", "listen", "reach", "serve"]
