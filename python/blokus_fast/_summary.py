"""How a game stands, for people and as JSON."""

from typing import Any

from blokus_fast.board import Board
from blokus_fast.variants import Color, Variant


def side_colors(variant: Variant) -> list[list[Color]]:
    """The colours that score for each side."""
    return [
        [color for color in variant.colors if variant.side_of[color] == side]
        for side in range(variant.sides)
    ]


def side_names(variant: Variant) -> list[str]:
    """Each side by its colours, such as `blue+red`."""
    return ["+".join(map(str, colors)) for colors in side_colors(variant)]


def standing(board: Board) -> str:
    """Whose move it is, or how the game ended."""
    names = side_names(board.info)
    if not board.is_game_over():
        shared = board.info.side_of[board.turn] is None
        return f"{board.turn} to move" + (f", played by {names[board.side]}" if shared else "")
    winners = [names[side] for side in board.winners()]
    if board.info.sides == 1:
        left = sum(map(board.squares_left, board.colors))
        return "game over, " + ("solved" if winners else f"squares left: {left}")
    verdict = f"{winners[0]} won" if len(winners) == 1 else f"{' and '.join(winners)} tied"
    scores = (f"{name} {score}" for name, score in zip(names, board.side_scores(), strict=True))
    return f"game over, {verdict} ({', '.join(scores)})"


def headline(board: Board) -> str:
    """The variant, the move number and the standing."""
    number = "" if board.is_game_over() else f"move {board.move_number}, "
    return f"{board.variant}, {number}{standing(board)}"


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
