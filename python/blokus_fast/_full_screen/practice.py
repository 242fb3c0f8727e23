"""The practice screen: positions to find a good move in, one after another."""

from collections.abc import Awaitable
from typing import ClassVar

from textual.binding import BindingType

from blokus_fast._full_screen.palette import BAD, Palette
from blokus_fast._full_screen.play import PlayScreen
from blokus_fast._full_screen.table import Frame
from blokus_fast._play import Practice, scratch_game
from blokus_fast._safe_text import describe_error
from blokus_fast.board import Placement


class PracticeScreen(PlayScreen):
    """Shows a sitting that has its first task. It closes after the last."""

    BINDINGS: ClassVar[list[BindingType]] = [("n", "next"), ("o", "dismiss")]

    def __init__(self, practice: Practice, palette: Palette) -> None:
        game = scratch_game(practice.task.step.board, practice.thinker)
        super().__init__(game, palette, set(), 0)
        self._study_views.clear()
        self._practice = practice

    def on_unmount(self) -> None:
        self._practice.close()

    def action_place(self) -> None:
        move, over = self.hand.move, self._practice.task.over
        if over and move is None:
            self.action_next()
        elif over or move is None or move not in self._legal:
            super().action_place()
        else:
            self._tell("Judging your move...")
            self._do(self._practice.answer(move))

    def action_hint(self) -> None:
        if not self._practice.task.over:
            self._do(self._practice.reveal())

    def action_step(self, count: int) -> None:
        if self._practice.task.over:
            super().action_step(count)

    def action_arrow(self, dx: int, dy: int) -> None:
        if self._practice.task.over or self.hand.piece:
            super().action_arrow(dx, dy)
        else:
            self.action_cycle(dx or -dy)

    def action_next(self) -> None:
        if self._practice.task.last:
            self.dismiss()
        else:
            self._do(self._practice.next())

    def _do(self, command: Awaitable[None]) -> None:
        async def work() -> None:
            try:
                await command
            except (OSError, ValueError) as error:
                self._set_up()
                self._tell(f"Sorry: {describe_error(error)}.", BAD)
            else:
                self._set_up()

        self.run_worker(work(), group="coach")

    def _set_up(self) -> None:
        """Stand at what is to be found, or once that is over, just after it in the whole line."""
        task = self._practice.task
        self._game = scratch_game(
            (task.puzzle if task.over else task.step).board, self._game.thinker
        )
        if task.over:
            for move in task.puzzle.solution.line:
                self._game.play(move)
            self._game.study().step(1 - len(task.step.solution.line))
        self.hand.drop()
        self._position_changed()

    def _complete(self, frame: Frame) -> Frame:
        task, scene = self._practice.task, frame.scene
        leaving = [("o", "leave", "dismiss"), frame.keys[-1]]
        if task.over:
            keys = [
                ("n", "next", "next"),
                ("]", "line goes on", "step(1)"),
                ("[", "back", "step(-1)"),
            ]
        else:
            own = frame.keys[:4] if self.hand.piece else [("Tab", "piece", "cycle(1)")]
            keys = [*own, ("h", "solution", "hint"), ("n", "skip", "next")]
        if task.answer and task.reason and not self.hand.piece:
            phantoms = (Placement(scene.color, task.answer), task.reason.reply[-1])
            scene = scene._replace(marked=task.reason.squares, phantoms=phantoms)
        parts = (f"{task.heading}.", task.said, task.text * (task.mood != "bad"), task.standing)
        notes = " ".join(filter(None, parts))
        return frame._replace(scene=scene, notes=notes, keys=keys + leaving, mode="practice")
