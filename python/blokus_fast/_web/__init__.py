"""`blokus-fast serve`: the engine API, and a view of the controller for browsers."""

from blokus_fast._web.access import Policy, local_addresses
from blokus_fast._web.app import create_app
from blokus_fast._web.server import serve

__all__ = ["Policy", "create_app", "local_addresses", "serve"]
