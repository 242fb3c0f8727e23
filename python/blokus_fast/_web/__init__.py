"""`blokus-fast serve`: the engine API, and a view of the controller for browsers."""
