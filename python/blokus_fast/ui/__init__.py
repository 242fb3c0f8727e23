"""The interfaces of `blokus-fast play`. Nothing here is public API.

`session` holds the game; `line` and `screens` are two ways to show and drive it.
"""

__all__: list[str] = []
