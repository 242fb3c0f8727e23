from collections.abc import Callable

from blokus_fast._core import Limits, Position

def solve(
    position: Position,
    previous: list[tuple[int, int]],
    limits: Limits,
    seed: int,
    threads: int,
    stop: Callable[[], bool] | None,
    /,
) -> tuple[list[tuple[int, int]], int, int]:
    """The line as (colour, move code), the bound on squares left, and the nodes."""
