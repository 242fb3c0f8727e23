"""What one node's properties do to the board."""

import collections
import functools

from blokus_fast.board import Board, Placement
from blokus_fast.move import Move
from blokus_fast.records._conventions import COLOR_NAMES, color_id, find_color, find_setup_color
from blokus_fast.records._sgf import Properties
from blokus_fast.variants import VARIANTS, Color, Variant

SETUP_NAMES = frozenset(("AB", "AW", "A1", "A2", "A3", "A4", "AE"))


def move_name(properties: Properties) -> str | None:
    """The property that holds the node's move, if it has one."""
    names = [name for name in properties if name in COLOR_NAMES]
    if len(names) > 1:
        raise ValueError(f"a node holds two moves, {names[0]} and {names[1]}: is a ';' missing?")
    return names[0] if names else None


def read_move(info: Variant, properties: Properties) -> Placement | None:
    """The node's move, which old records write with one value for each square."""
    name = move_name(properties)
    if name is None:
        return None
    values = properties[name]
    if len(values) > 1 and any("," in value for value in values):
        raise ValueError(f"{name} holds several moves")
    return _placement(info.name, name, ",".join(values))


@functools.lru_cache(1 << 14)  # A game's moves are read again for each state that is shown.
def _placement(variant: str, color: str, move: str) -> Placement:
    return Placement(find_color(VARIANTS[variant], color), Move(move))


def apply(board: Board, properties: Properties) -> Board:
    """The position after a node. It may be `board` itself, changed."""
    if not SETUP_NAMES.isdisjoint(properties):
        board = _set_up(board, properties)
    if placement := read_move(board.info, properties):
        board.push_as(*placement)
    elif (turn := _stated_turn(board, properties)) is not None:
        board.turn = turn
    return board


def modernised(board: Board, properties: Properties) -> Properties:
    """Valid properties with colours and squares spelt the one way that Pentobi reads."""
    result: Properties = {}
    for name, values in properties.items():
        if name in COLOR_NAMES:
            result[color_id(board, find_color(board.info, name))] = [str(Move(",".join(values)))]
        elif name in SETUP_NAMES:
            color = "E" if name == "AE" else color_id(board, find_setup_color(board.info, name[1]))
            result.setdefault(f"A{color}", []).extend(str(Move(value)) for value in values)
        elif name == "PL" and (turn := _stated_turn(board, properties)) is not None:
            result[name] = [color_id(board, turn)]
        else:
            result[name] = values
    return result


def _stated_turn(board: Board, properties: Properties) -> Color | None:
    """Like Pentobi, we pass over a PL that names no colour."""
    try:
        return find_setup_color(board.info, properties["PL"][0])
    except (LookupError, ValueError):
        return None


def _set_up(board: Board, properties: Properties) -> Board:
    pieces = [*board.setup, *board.history]
    for name, values in properties.items():
        if name in SETUP_NAMES and name != "AE":
            color = find_setup_color(board.info, name[1])
            pieces += (Placement(color, Move(value)) for value in values)
    removals = collections.Counter(map(Move, properties.get("AE", ())))
    kept = []
    for piece in pieces:
        removals[piece.move] -= 1
        if removals[piece.move] < 0:
            kept.append(piece)
    return Board.from_pieces(
        board.variant, kept, turn=board.turn, scoring=board.scoring, start=board.start
    )
