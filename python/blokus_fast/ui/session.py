"""One game being played or studied, whatever the interface."""

from pathlib import Path

from blokus_fast._text import describe_error, printable
from blokus_fast.board import Board
from blokus_fast.move import Move
from blokus_fast.records import Game, GameNode, final_score
from blokus_fast.ui.saves import Bookmark, SaveFile
from blokus_fast.ui.seats import Limits, Seat
from blokus_fast.variants import Color


class Session:
    """A game tree, a place in it, the players and the file that it is saved to.

    The tree only grows. A move made after an undo becomes the main line, and the line that it
    replaces stays as a variation. A move tried while studying is only ever a variation.
    """

    def __init__(
        self, game: Game, node: GameNode, seats: tuple[Seat, ...], limits: Limits, file: SaveFile
    ) -> None:
        self.game = game
        self.seats = seats
        self.limits = limits
        self.file = file
        self.studying = False
        """Whether the engines wait, and the user may move any colour."""
        self.saved = False
        """Whether the last attempt to save succeeded."""
        self._warning = ""
        self._ahead: list[GameNode] = []  # The nodes stepped back from, the nearest last.
        self._end = game.end()  # The node that the recorded result belongs to.
        self._go_to(node)

    # Whose move it is.

    @property
    def engine_to_move(self) -> bool:
        """Whether the game is waiting for an engine."""
        board = self.board
        return not (self.studying or board.is_game_over() or self.seats[board.player].human)

    @property
    def human_to_move(self) -> bool:
        """Whether the game is waiting for the user."""
        return not (self.engine_to_move or self.board.is_game_over())

    def next_human_color(self) -> Color:
        """The colour that the user will move next; failing that, the colour to move."""
        board = self.board
        if self.engine_to_move:
            for step in range(1, len(board.colors)):
                color = board.colors[(board.turn + step) % len(board.colors)]
                if self.seats[board._position.player(color)].human and board.count_moves(color):
                    return color
        return board.turn

    # Changing the game.

    def play(self, move: Move | str) -> None:
        """Make a move and save. An illegal one raises ValueError and changes nothing."""
        after = self.board.copy()
        after.push(move)
        color, move = after.history[-1]
        known = (n for n in self.node.variations if (n.color, n.move) == (color, move))
        node = next(known, None) or self.node.add_variation(move, color=color)
        if self._ahead[-1:] == [node]:
            self._ahead.pop()
        else:
            self._ahead.clear()
        self._go_to(node)
        self.save()

    def undo(self) -> bool:
        """Go back to a human's previous turn. False if there was none."""
        return self._seek_human(forward=False)

    def redo(self) -> bool:
        """Go forward again to a human's next turn. False if there is nothing to redo."""
        return self._seek_human(forward=True)

    def step(self, count: int) -> bool:
        """Go up to `count` nodes forward, or back if negative. False if already at that end."""
        node = self.node
        for _ in range(abs(count)):
            if count < 0 and node.parent is not None:
                self._ahead.append(node)
                node = node.parent
            elif count > 0 and node.variations:
                node = self._ahead.pop() if self._ahead else node.variations[0]
            else:
                break
        moved = node is not self.node
        self._go_to(node)
        return moved

    def variation(self) -> tuple[int, int]:
        """Which of its parent's variations the current node is, and how many there are."""
        siblings = self.node.parent.variations if self.node.parent else [self.node]
        return siblings.index(self.node), len(siblings)

    def switch_variation(self, step: int) -> bool:
        """Go to another reply to the previous move. False if there is no other."""
        index, count = self.variation()
        if self.node.parent is None or count == 1:
            return False
        self._go_to(self.node.parent.variations[(index + step) % count])
        self._ahead.clear()
        return True

    # Saving.

    def save(self) -> None:
        """Save the game. Failing does not stop play: it leaves a warning and tries a new file."""
        self._record()
        try:
            self.file.write(self.game)
            self.saved = True
        except OSError as error:
            problem = describe_error(error)
            try:
                self._save_to(SaveFile())
                self._warning = f"Cannot save to {problem}. Now saving to {self.file_name}."
            except OSError:
                self.saved = False
                self._warning = f"The game is not saved: {problem}."

    def save_as(self, path: Path) -> None:
        """Save to a file from now on. Raises OSError if it exists or cannot be written."""
        self._record()
        same = self.file.path is not None and path.resolve() == self.file.path.resolve()
        self._save_to(self.file if same else SaveFile(path))

    @property
    def file_name(self) -> str:
        """Where the game is saved, safe to print."""
        return printable(str(self.file.path))

    def take_warning(self) -> str:
        """What went wrong with saving since the last call, if anything."""
        warning, self._warning = self._warning, ""
        return warning

    def _save_to(self, file: SaveFile) -> None:
        file.write(self.game)
        self.file, self.saved = file, True

    def _record(self) -> None:
        """Make the line being played the main one, and bring the game information up to date."""
        game = self.game
        if not self.studying:
            self.node.promote_to_main()
        line = [game.root, *game.mainline()]
        end = line[-1]
        board = self.board if end is self.node else end.board()
        old_end, self._end = self._end, end
        if end is not old_end:
            # A result that the moves do not show, such as a resignation, would otherwise be lost.
            if game.result and game.result != _result(old_end.board()):
                old_end.comment = f"{old_end.comment}\nResult: {game.result}".lstrip("\n")
            game.result = ""
        if not game.result:
            game.result = _result(board)
        if self.studying:
            bookmark = Bookmark.read(game)
            depth = bookmark.depth if bookmark else None
        else:
            depth = None if end is self.node else line.index(self.node)
        Bookmark(self.seats, self.limits, depth).write(game)

    def _go_to(self, node: GameNode) -> None:
        self.node = node
        self.board = node.board()

    def _seek_human(self, *, forward: bool) -> bool:
        start, board, ahead = self.node, self.board, list(self._ahead)
        nobody = not any(seat.human for seat in self.seats)
        while self.step(1 if forward else -1):
            if self.board != board and (nobody or self.human_to_move):
                break
        else:
            if not forward or self.node is start:
                self._go_to(start)
                self._ahead = ahead
                return False
        if not self.studying:
            self.save()
        return True


def _result(board: Board) -> str:
    return final_score(board) if board.is_game_over() else ""
