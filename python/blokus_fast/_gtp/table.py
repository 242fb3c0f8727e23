"""The game that a GTP session is playing."""

from blokus_fast.board import Board
from blokus_fast.move import Move
from blokus_fast.records import Game, GameNode, color_id, final_score
from blokus_fast.records._node import new_node


class Table:
    """A record and a place in it, so that saving keeps what was loaded."""

    def __init__(self, game: Game, move_number: int | None = None) -> None:
        """Start before a move of the main line, or at its end if there is no such move."""
        self.game = game
        self._node = game.end()
        self._waived: set[GameNode] = set()
        moves = game._played()
        if move_number and move_number <= len(moves):
            self._node = moves[move_number - 1].parent or game.root
        self.board: Board = self._node.board()

    def play(self, color: int, move: Move, *, strict: bool = True) -> None:
        """Make a move, which becomes the record's main line."""
        # A move that waives the rules would make the record unreadable, so it becomes setup.
        waived = self.board.why_illegal(move, color) is not None
        self.board.push_as(color, move, strict=strict)
        name = "A" * waived + color_id(self.board, color)
        self._node = new_node(self._node._empty, self._node, {name: [str(move)]})
        self._node.promote_to_main()
        self.game.result = final_score(self.board) if self.board.is_game_over() else ""
        if waived:
            self._waived.add(self._node)
            self._node.properties["PL"] = [color_id(self.board, self.board.turn)]

    def undo(self) -> None:
        """Take the last move off the board and out of the record."""
        node = self._node
        while node.parent and not node.move and node not in self._waived:
            node = node.parent
        if node.parent is None:
            raise ValueError("cannot undo")
        node.parent.variations.remove(node)
        self._waived.discard(node)
        self._node = node.parent
        self.board = self._node.board()
        self.game.result = ""
