"""The practice screen: positions to find a good move in, one after another."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType

from blokus_fast._full_screen.palette import GOOD, Palette
from blokus_fast._full_screen.play import PlayScreen
from blokus_fast._full_screen.table import Frame
from blokus_fast._play import Thinker, attempt, scratch_game
from blokus_fast.move import Move
from blokus_fast.pieces import Cell
from blokus_fast.reviews import Puzzle


class PracticeScreen(PlayScreen):
    """Closes after the last puzzle."""

    BINDINGS: ClassVar[list[BindingType]] = [("n", "next"), ("o", "dismiss")]

    def __init__(self, puzzles: Sequence[Puzzle], thinker: Thinker, palette: Palette) -> None:
        super().__init__(scratch_game(puzzles[0].board, thinker), palette, set(), 0)
        self._study_views.clear()
        self._puzzles = puzzles
        self._index = 0
        self._reply = ""
        self._marked: frozenset[Cell] = frozenset()
        self._solved = False

    def action_place(self) -> None:
        move = self.hand.move
        if self._solved and move is None:
            self.action_next()
        elif self._solved or move is None or move not in self._legal:
            super().action_place()
        else:
            self._tell("Judging your move...")
            self.run_worker(self._judge(move), group="coach", exclusive=True)

    def action_hint(self) -> None:
        self._reveal("")

    def action_step(self, count: int) -> None:
        if self._solved:
            super().action_step(count)

    def action_arrow(self, dx: int, dy: int) -> None:
        if self._solved or self.hand.piece:
            super().action_arrow(dx, dy)
        else:
            self.action_cycle(dx or -dy)

    def action_next(self) -> None:
        self.workers.cancel_group(self, "coach")
        if self._index + 1 == len(self._puzzles):
            self.dismiss()
            return
        self._index += 1
        self._reply, self._solved = "", False
        self._set_up([])

    async def _judge(self, move: Move) -> None:
        found = await attempt(self._game.thinker, self._puzzles[self._index], move)
        if found.accepted:
            self._reveal(found.text)
            self._tell(found.text, GOOD)
            return
        self._reply = f"{found.text} Try again."
        self._marked = found.reasons[0].squares if found.reasons else frozenset()
        self.hand.drop()
        self._tell()

    def _reveal(self, lead: str) -> None:
        puzzle = self._puzzles[self._index]
        self._reply, self._solved = f"{lead} {puzzle.explanation}".strip(), True
        self._set_up(puzzle.solution.line)

    def _set_up(self, line: Sequence[Move]) -> None:
        """Stand after the first move of a line, or at the puzzle itself."""
        board = self._puzzles[self._index].board
        self._game = scratch_game(board, self._game.thinker)
        for move in line:
            self._game.play(move)
        if line:
            self._game.study().step(1 - len(line))
        self._marked = frozenset()
        self.hand.drop()
        self._position_changed()

    def _complete(self, frame: Frame) -> Frame:
        question = "" if self._solved else self._puzzles[self._index].question
        leaving = [("o", "leave", "dismiss"), frame.keys[-1]]
        if self._solved:
            keys = [
                ("n", "next", "next"),
                ("]", "line goes on", "step(1)"),
                ("[", "back", "step(-1)"),
            ]
        else:
            own = frame.keys[:4] if self.hand.piece else [("Tab", "piece", "cycle(1)")]
            keys = [*own, ("h", "solution", "hint"), ("n", "skip", "next")]
        return frame._replace(
            scene=frame.scene._replace(marked=self._marked),
            notes=f"{self._index + 1} of {len(self._puzzles)}. {self._reply or question}",
            keys=keys + leaving,
            mode="practice",
        )
