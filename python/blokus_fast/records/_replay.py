"""What one node's properties do to the board."""

from blokus_fast.board import Board, Placement
from blokus_fast.move import Move
from blokus_fast.records._conventions import COLOR_NAMES, color_id, find_color
from blokus_fast.records._sgf import Properties
from blokus_fast.variants import Variant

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
    return Placement(find_color(info, name), Move(",".join(values)))


def apply(board: Board, properties: Properties) -> Board:
    """The position after a node. It may be `board` itself, changed."""
    if not SETUP_NAMES.isdisjoint(properties):
        board = _set_up(board, properties)
    placement = read_move(board.info, properties)
    if placement:
        board.push_as(*placement)
    if properties.get("PL"):
        board.turn = find_color(board.info, properties["PL"][0])
    return board


def modernised(board: Board, properties: Properties) -> Properties:
    """Valid properties with colours and squares spelt the one way that Pentobi reads."""
    result: Properties = {}
    for name, values in properties.items():
        if name in COLOR_NAMES:
            result[color_id(board, find_color(board.info, name))] = [str(Move(",".join(values)))]
        elif name in SETUP_NAMES:
            color = "E" if name == "AE" else color_id(board, find_color(board.info, name[1]))
            result.setdefault(f"A{color}", []).extend(str(Move(value)) for value in values)
        elif name == "PL":
            result[name] = [color_id(board, find_color(board.info, values[0]))]
        else:
            result[name] = values
    return result


def _set_up(board: Board, properties: Properties) -> Board:
    pieces = [*board.setup, *board.history]
    for value in properties.get("AE", ()):
        move = Move(value)
        rest = [piece for piece in pieces if piece.move != move]
        if len(rest) == len(pieces):
            raise ValueError(f"AE removes {move}, but no piece lies on just those squares")
        pieces = rest
    for name, values in properties.items():
        if name in SETUP_NAMES and name != "AE":
            color = find_color(board.info, name[1])
            pieces += (Placement(color, Move(value)) for value in values)
    return Board.from_pieces(
        board.variant, pieces, turn=board.turn, scoring=board.scoring, start=board.start
    )
