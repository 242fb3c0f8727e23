"""Numbers, players, moves and results in English, the same way for every interface."""

from blokus_fast._phrases.about import ABOUT, RULES, VARIANT_RULES
from blokus_fast._phrases.names import (
    count,
    move_text,
    mover_name,
    piece_name,
    player_name,
    player_of,
    points,
    prospect,
    short_move,
)
from blokus_fast._phrases.results import (
    SOLVED,
    concession,
    headline,
    newly_out,
    reckonings,
    standing,
    totals,
    verdict,
)

__all__ = [
    "ABOUT",
    "RULES",
    "SOLVED",
    "VARIANT_RULES",
    "concession",
    "count",
    "headline",
    "move_text",
    "mover_name",
    "newly_out",
    "piece_name",
    "player_name",
    "player_of",
    "points",
    "prospect",
    "reckonings",
    "short_move",
    "standing",
    "totals",
    "verdict",
]
