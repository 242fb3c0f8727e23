"""One node of a game tree."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NoReturn

from blokus_fast import _checks
from blokus_fast._safe_text import plain_lines
from blokus_fast.board import Board, Placement
from blokus_fast.move import Move, as_move
from blokus_fast.records import _replay
from blokus_fast.records._conventions import color_id
from blokus_fast.variants import Color


class GameNode:
    """A move or a change of setup, and the variations that follow it. Get one from a `Game`.

    >>> from blokus_fast import Game
    >>> game = Game("duo")
    >>> node = game.root.add_variation("e10").add_variation("j5,j6", comment="Timid")
    >>> node.color, node.properties
    (<Color.YELLOW: 1>, {'W': ['j5,j6'], 'C': ['Timid']})
    """

    __slots__ = ("_empty", "parent", "properties", "variations")
    _empty: Board
    parent: GameNode | None
    """The node before this one; None at the root."""
    properties: dict[str, list[str]]
    """Every SGF property of the node, known or not, with its values unescaped."""
    variations: list[GameNode]
    """The nodes that may follow; the first is the main line."""

    def __init__(self) -> None:
        raise TypeError("nodes come from Game.root and add_variation")

    @property
    def move(self) -> Move | None:
        """The move, or None if this node has none."""
        placement = placement_of(self)
        return placement.move if placement else None

    @property
    def color(self) -> Color | None:
        """The colour that made the move, or None if there is no move."""
        placement = placement_of(self)
        return placement.color if placement else None

    @property
    def comment(self) -> str:
        """The comment on this node; empty if there is none."""
        return "\n".join(self.properties.get("C", ()))

    @comment.setter
    def comment(self, text: str) -> None:
        set_text(self, "C", _checks.instance("comment", text, str))

    def board(self) -> Board:
        """A new board with the position after this node, and the moves since the last setup."""
        path = [self]
        while path[-1].parent:
            path.append(path[-1].parent)
        board = self._empty.copy()
        for node in reversed(path):
            board = _replay.apply(board, node.properties)
        return board

    def mainline(self) -> Iterator[GameNode]:
        """The nodes after this one, always taking the first variation."""
        node = self
        while node.variations:
            node = node.variations[0]
            yield node

    def end(self) -> GameNode:
        """The last node of the main line from here."""
        return [self, *self.mainline()][-1]

    def add_variation(
        self, move: Move | str, *, color: int | None = None, comment: str = ""
    ) -> GameNode:
        """Add a legal move after this node, by default for the colour to move, and return it."""
        _checks.instance("comment", comment, str)
        board = self.board()
        name = color_id(board, board.turn if color is None else color)
        if color is None:
            board.push(move)
        else:
            board.push_as(color, move)
        node = add_node(self, {name: [str(as_move(move))]})
        node.comment = comment
        return node

    def promote_to_main(self) -> None:
        """Make the line through this node the game's main line."""
        node = self
        while node.parent:
            node.parent.variations.remove(node)
            node.parent.variations.insert(0, node)
            node = node.parent

    def __reduce__(self) -> NoReturn:
        raise TypeError("copy or pickle the whole Game, not one of its nodes")

    def __repr__(self) -> str:
        what = f"{self.color} {self.move}" if self.move else "no move"
        return f"<GameNode {what}, {len(self.variations)} variations>"


def placement_of(node: GameNode) -> Placement | None:
    """A node's move with its colour."""
    return _replay.read_move(node._empty.info, node.properties)


def new_node(empty: Board, parent: GameNode | None, properties: dict[str, list[str]]) -> GameNode:
    """An unchecked node, added as the last variation of `parent`."""
    node = object.__new__(GameNode)
    node._empty = empty
    node.parent = parent
    node.properties = properties
    node.variations = []
    if parent:
        parent.variations.append(node)
    return node


def add_node(parent: GameNode, properties: dict[str, list[str]]) -> GameNode:
    """An unchecked node under the same rules as `parent`, added as its last variation."""
    return new_node(empty_board_of(parent), parent, properties)


def empty_board_of(node: GameNode) -> Board:
    """The empty board that a node's game starts from. It must not be changed."""
    return node._empty


def set_rules(node: GameNode, empty: Board) -> None:
    """Tell a node that was read which empty board its game starts from."""
    node._empty = empty


def set_text(node: GameNode, name: str, text: str) -> None:
    """Give a property one value, or remove it if the text is empty."""
    if text:
        node.properties[name] = [plain_lines(text)]
    else:
        node.properties.pop(name, None)
