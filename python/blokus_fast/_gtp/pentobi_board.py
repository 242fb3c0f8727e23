"""A board laid out as Pentobi's `showboard` is, for controllers that read that picture."""

from string import ascii_uppercase

from blokus_fast._positions import PENTOBI_SYMBOLS
from blokus_fast.board import Board

_NAMES = {"duo": ("Purple", "Orange"), "junior": ("Green", "Orange")}


def pentobi_board(board: Board) -> str:
    """The squares, and beside them each colour's points and pieces."""
    pieces = [*board.setup, *board.history]
    started = {color for color, _ in pieces}
    marks = {cell: "+" for color, cell in enumerate(board.info.starts) if color not in started}
    marks |= {cell: PENTOBI_SYMBOLS[color] for color, move in pieces for cell in move.cells}
    notes, rows = _notes(board), []
    for y in reversed(range(board.size)):
        row = [part for x in range(board.size) for part in (" ", marks.get((x, y), "."))] + [" "]
        last = board.last_move.cells if board.last_move else ()
        if y == max((row for _, row in last), default=None):
            columns = [x for x, row in last if row == y]
            if columns[0] > 0:
                row[2 * columns[0]] = ">"
            else:
                row[2 * sum(x == i for i, x in enumerate(columns))] = "<"
        note = notes.get(board.size - 1 - y)
        text = f"{y + 1:>2}{''.join(row)}"
        rows.append(text.rstrip() if note is None else f"{text} {note}")
    return "\n".join([*rows, f"   {' '.join(ascii_uppercase[: board.size])}"])


def _notes(board: Board) -> dict[int, str]:
    notes = {}
    for color, score in zip(board.colors, board.scores(), strict=True):
        name = _NAMES[board.variant][color] if board.variant in _NAMES else str(color).title()
        turn = f"({board.move_number}) " if color == board.turn and not board.is_game_over() else ""
        out = "" if board.count_moves(color) else "!"
        points = board.info.squares + score
        notes[4 * color] = f"{turn}{name}({PENTOBI_SYMBOLS[color]}): {points}{out}"
        hand = sorted(board.pieces_left(color))
        upper = sorted(set(hand))[: 6 if board.variant == "junior" else 10]
        first = sum(piece in upper for piece in hand)
        notes[4 * color + 1], notes[4 * color + 2] = " ".join(hand[:first]), " ".join(hand[first:])
    return notes
