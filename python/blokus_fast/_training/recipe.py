"""The settings of one training run."""

import dataclasses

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
    bytewise: bool = True
    """Whether the network mixes channels in 8 bits. Runs from checkpoints of version 1 do not."""
