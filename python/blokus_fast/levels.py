"""Playing levels. They limit nodes and not time, so each is as strong on any machine."""

from typing import NamedTuple

__all__ = ["DEFAULT_LEVEL"]

DEFAULT_LEVEL = 8


class Level(NamedTuple):
    """A search size, and how much chance disturbs the choice of moves to look at."""

    nodes: int
    noise: float


# docs/strength.md gives the measured steps between the levels.
LEVELS = {
    1: Level(1, 4.0),
    2: Level(1, 2.6),
    3: Level(1, 1.75),
    4: Level(1, 1.15),
    5: Level(1, 0.65),
    6: Level(4, 0.45),
    7: Level(64, 0.3),
    8: Level(20_000, 0.2),
    9: Level(500_000, 0.2),
}
