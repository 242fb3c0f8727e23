"""How a game stands, or how it ended, in words."""

from typing import NamedTuple

from blokus_fast._core import ALL_PLACED_BONUS, MONOMINO_LAST_BONUS
from blokus_fast._phrases.names import count, points, side_name
from blokus_fast._safe_text import printable
from blokus_fast.board import Board
from blokus_fast.variants import Color, side_colors, side_names

SOLVED = "Solved: every piece is placed!"


def standing(board: Board) -> str:
    """Whose move it is, or how the game ended."""
    if board.is_game_over():
        return f"game over. {verdict(board)}"
    shared = board.info.side_of[board.turn] is None
    player = f", played by {side_names(board.info)[board.side]}" if shared else ""
    return f"{board.turn} to move{player}"


def headline(board: Board) -> str:
    """The variant, the move number and the standing."""
    number = "" if board.is_game_over() else f"move {board.move_number}, "
    return f"{board.variant}, {number}{standing(board)}"


def newly_out(before: Board, after: Board) -> list[str]:
    """A sentence for each colour that a move has left with nothing to play."""
    return [
        f"{str(color).title()} "
        + ("has no move left." if after.pieces_left(color) else "has placed every piece.")
        for color in after.colors
        if before.count_moves(color) and not after.count_moves(color)
    ]


def verdict(board: Board) -> str:
    """Who won a finished game."""
    variant, winners = board.info, board.winners()
    if variant.sides == 1:
        left = sum(len(board.pieces_left(color)) for color in board.colors)
        return SOLVED if winners else f"{count(left, 'piece')} left over."
    if len(winners) > 1:
        names = [side_name(variant, side) for side in winners]
        return f"{', '.join(names[:-1])} and {names[-1]} tie."
    second, first = sorted(board.side_scores())[-2:]
    verb = "wins" if len(side_colors(variant)[winners[0]]) == 1 else "win"
    return f"{side_name(variant, winners[0])} {verb} by {count(first - second, 'point')}."


def concession(board: Board, result: str) -> str:
    """How a game ended that has the result `result`, and moves still to make."""
    winner, _, how = result.upper().partition("+")
    if board.info.sides != 2 or winner not in ("B", "W"):
        return f"The result is {printable(result[:40])}."
    names = [side_name(board.info, side) for side in (winner == "W", winner == "B")]
    cause = {"R": "resigned", "T": "ran out of time"}.get(how[:1], "lost")
    return f"{names[1]} {cause}. {names[0]} won."


class Reckoning(NamedTuple):
    """How one colour came by its score."""

    color: Color
    score: int
    reason: str
    pieces: list[str]


def reckonings(board: Board) -> list[Reckoning]:
    """Each colour's score explained, best first and the shared colour last."""
    results = []
    for color, score in zip(board.colors, board.scores(), strict=True):
        pieces = board.pieces_left(color)
        if pieces:
            reason = f"{count(board.squares_left(color), 'square')} left, -1 each"
        else:
            reason = "every piece placed"
            reason += f": +{ALL_PLACED_BONUS}" if score else "; no bonus in these rules"
            if score > ALL_PLACED_BONUS:
                reason += f"; the single square last: +{MONOMINO_LAST_BONUS}"
        if board.info.side_of[color] is None:
            reason += "; counts for nobody"
        results.append(Reckoning(color, score, reason, pieces))
    return sorted(results, key=lambda r: (board.info.side_of[r.color] is None, -r.score))


def totals(board: Board) -> list[str]:
    """The sum for each side that has several colours."""
    variant, scores = board.info, board.scores()
    return [
        f"{side_name(variant, side)}: {' '.join(f'{scores[c]:+d}' for c in colors)}"
        f" = {points(total)}"
        for side, total in enumerate(board.side_scores())
        if len(colors := side_colors(variant)[side]) > 1
    ]
