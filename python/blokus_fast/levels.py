"""Playing levels. They limit nodes and not time, so each is as strong on any machine."""

from typing import NamedTuple

__all__ = ["DEFAULT_LEVEL"]

DEFAULT_LEVEL = 8


class Level(NamedTuple):
    """A search size, and how much chance disturbs the choice of moves to look at."""

    nodes: int
    noise: float


# docs/strength.md gives the measured step from each level to the next.
LEVELS = {
    1: Level(1, 3.0),
    2: Level(1, 1.5),
    3: Level(1, 0.7),
    4: Level(8, 0.5),
    5: Level(64, 0.4),
    6: Level(600, 0.3),
    7: Level(6_000, 0.3),
    8: Level(70_000, 0.2),
    9: Level(700_000, 0.2),
}
