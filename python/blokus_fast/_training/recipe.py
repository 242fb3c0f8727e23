"""The settings of one training run."""

import dataclasses
from collections.abc import Sequence

from blokus_fast import _core


@dataclasses.dataclass(frozen=True)
class Recipe:
    """See `blokus-fast train --help` for each field."""

    variant: str
    minutes: float
    games: int | None
    blocks: int
    candidates: int
    effort: int
    rate: float
    reuse: float
    window: int
    gates: int
    gate_games: int
    gate_time: float
    seed: int
    channels: int = _core.FEWEST_CHANNELS
    league: bool = False
    teachers: Sequence[str] = ()
