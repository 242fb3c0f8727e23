"""How a game stands, as JSON."""

from typing import Any

from blokus_fast._words.names import side_names
from blokus_fast.board import Board


def position_json(board: Board) -> dict[str, Any]:
    """The fields that every JSON report on a position starts with."""
    over = board.is_game_over()
    return {
        "position": board.to_text(),
        "variant": board.variant,
        "scoring": board.scoring,
        "start": board.start,
        "move_number": board.move_number,
        "turn": None if over else str(board.turn),
        "side": None if over else board.side,
        "sides": side_names(board.info),
        "game_over": over,
        "scores": board.scores(),
        "side_scores": board.side_scores(),
        "winners": board.winners(),
    }
