"""A place in a game record, from which play and GTP go on."""

import itertools

from blokus_fast.board import Board
from blokus_fast.move import Move, as_move
from blokus_fast.records import _replay
from blokus_fast.records._conventions import color_id, final_score
from blokus_fast.records._game import Game, move_node
from blokus_fast.records._node import GameNode, add_node
from blokus_fast.records._steps import follow, is_stop, skip_step, split_off_move, steps_to


class Cursor:
    """A node of a game and its board. Moving the cursor takes nothing out of the record."""

    def __init__(self, game: Game, node: GameNode | None = None) -> None:
        """Stand at `node`, or at the end of the main line."""
        self.game = game
        self._chosen: dict[GameNode, GameNode] = {}  # The way forward from nodes stepped back to.
        self._end = game.end()  # The node that the recorded result belongs to.
        self._added: set[GameNode] = set()
        self.go_to(node or self._end)

    @staticmethod
    def before_move(game: Game, number: int) -> "Cursor":
        """Stand where `game.board(number)` does."""
        node = move_node(game, number)
        if node is None:
            return Cursor(game)
        if node.parent is None or not _replay.SETUP_NAMES.isdisjoint(node.properties):
            node = split_off_move(node)
        cursor = Cursor(game, node.parent)
        cursor.board.turn = node.color or cursor.board.colors[0]
        return cursor

    # Going through the record.

    def go_to(self, node: GameNode, board: Board | None = None) -> None:
        """Stand at any node. Its `board`, if that is known, spares replaying the moves."""
        self.node = node
        self.board: Board = board or node.board()

    def step(self, count: int) -> bool:
        """Go up to `count` nodes on, or back if negative. False if already at that end.

        Empty nodes are passed over. Where a line ends, only a single step goes on into a variation.
        """
        node = self.node
        for _ in range(abs(count)):
            if count > 1 and node.variations and is_stop(node.variations[0]):
                break
            node = self._later(node) if count > 0 else self._earlier(node)
        moved = node is not self.node
        if moved:
            self.go_to(node)
        return moved

    def line(self) -> list[GameNode]:
        """The nodes from the root through this one, and on the way that stepping would go."""
        nodes = [self.node]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        nodes.reverse()
        self._chosen.update(itertools.pairwise(nodes))
        while child := self._onward(nodes[-1]):
            nodes.append(child)
        return nodes

    def variation(self) -> tuple[int, int]:
        """Which of its parent's variations the node is, and how many there are."""
        siblings = self._siblings()
        return siblings.index(self.node), len(siblings)

    def branch(self) -> GameNode | None:
        """The first node of the nearest variation that holds this one; None on the main line."""
        node = self.node
        while node.parent and node.parent.variations[0] is node:
            node = node.parent
        return node if node.parent else None

    def go_to_main(self, node: GameNode, board: Board | None = None) -> None:
        """Stand at a node, and go forward from there by first variations again."""
        self._chosen.clear()
        self.go_to(node, board)

    def switch_variation(self, step: int) -> bool:
        """Go to another reply to the previous move. False if there is no other."""
        index, count = self.variation()
        if count == 1:
            return False
        self.go_to(self._siblings()[(index + step) % count])
        return True

    # Changing it.

    def play(self, move: Move | str, color: int | None = None, *, strict: bool = True) -> None:
        """Follow a move, which is added as the last variation if it is new.

        An illegal move raises ValueError and changes nothing. Without `strict`, one that breaks a
        rule of contact is recorded as setup, which keeps the record readable.
        """
        board, move = self.board.copy(), as_move(move)
        if color is None:
            board.push(move)
        else:
            board.push_as(color, move, strict=strict)
        color = board.history[-1].color
        node = next((n for n in self.node.variations if (n.color, n.move) == (color, move)), None)
        if node is None:
            waived = self.board.why_illegal(move, color) is not None
            properties = {"A" * waived + color_id(board, color): [str(move)]}
            if waived:
                properties["PL"] = [color_id(board, board.turn)]
            node = add_node(self.node, properties)
            self._added.add(node)
            self.node, self.board = node, board
        else:
            self.go_to(node)

    def skip(self) -> bool:
        """Give the turn to the next colour that can move. False if there is no other."""
        if step := skip_step(self.board):
            self.go_to(follow(self.node, [step]))
        return bool(step)

    def cut(self, node: GameNode) -> None:
        """Remove a node and all that follows it, and stand before it."""
        assert node.parent
        node.parent.variations.remove(node)
        self.go_to_main(node.parent)

    def take_back(self) -> bool:
        """Go before the last move, and forget it if this cursor added it. False without one."""
        node = self.node
        while node.parent and not node.move and node not in self._added:
            node = node.parent
        if node.parent is None:
            return False
        if node in self._added and not node.variations:
            node.parent.variations.remove(node)
            self._added.remove(node)
            self._chosen.pop(node.parent, None)
        self.go_to(node.parent)
        return True

    def update_result(self) -> None:
        """Make the record's result that of its main line, after either has changed."""
        game, old_end = self.game, self._end
        self._end = game.end()
        if steps_to(self._end) != steps_to(old_end):
            # A result that the moves do not show, such as a resignation, would otherwise be lost.
            if game.result and game.result != _result(old_end.board()):
                old_end.comment = f"{old_end.comment}\nResult: {game.result}".lstrip("\n")
            game.result = ""
        game.result = game.result or _result(self._board_at(self._end))

    def _board_at(self, node: GameNode) -> Board:
        return self.board if node is self.node else node.board()

    def _siblings(self) -> list[GameNode]:
        nodes = self.node.parent.variations if self.node.parent else [self.node]
        return [node for node in nodes if node is self.node or not is_stop(node)]

    def _onward(self, node: GameNode) -> GameNode | None:
        return self._chosen.get(node) or next((n for n in node.variations if not is_stop(n)), None)

    def _earlier(self, node: GameNode) -> GameNode:
        while node.parent:
            self._chosen[node.parent] = node
            node, left = node.parent, node
            if left.properties:
                break
        return node

    def _later(self, node: GameNode) -> GameNode:
        while child := self._onward(node):
            node = child
            if node.properties:
                break
        return node


def _result(board: Board) -> str:
    return final_score(board) if board.is_game_over() else ""
