"""A sitting at puzzles, or at the mistakes of one game, for any view."""

import asyncio
import contextlib
from collections.abc import Sequence
from typing import Literal, NamedTuple

from blokus_fast._phrases import short_move
from blokus_fast._play.desk import OutOfTurnError
from blokus_fast._play.thinker import Thinker
from blokus_fast._play.trainer import Progress, Trainer
from blokus_fast.board import Board
from blokus_fast.move import Move
from blokus_fast.reviews import Puzzle, Reason


class Task(NamedTuple):
    """The puzzle at hand, as a view shows it."""

    puzzle: Puzzle
    step: Puzzle
    """What is left of it to find, with the board as it stands."""
    heading: str
    last: bool
    said: str = ""
    """About the latest answer."""
    mood: Literal["", "good", "bad"] = ""
    answer: Move | None = None
    """A wrong one, to draw with its reason."""
    reason: Reason | None = None
    over: bool = False
    """Whether it is solved or given up, so that its solution may be shown."""
    standing: str = ""
    """The puzzle rating, and what this puzzle has done to it."""

    @property
    def text(self) -> str:
        """The question, or at the end the solution in words."""
        return self.puzzle.explanation if self.over else self.step.question


class Practice:
    """Call `next` first, and `close` at the end. One command runs at a time."""

    task: Task

    def __init__(
        self, thinker: Thinker, source: Trainer | Sequence[Puzzle], theme: str | None = None
    ) -> None:
        self.thinker = thinker
        self._trainer = source if isinstance(source, Trainer) else None
        self._fixed = () if isinstance(source, Trainer) else source
        self._theme = theme
        self._number = 0
        self._counted = False
        self._lock = asyncio.Lock()
        self._preparing: asyncio.Task[None] | None = None

    async def next(self) -> None:
        """Go on to another puzzle. Passing one over does not count as a try."""
        async with self._lock:
            if trainer := self._trainer:
                self.task = await asyncio.to_thread(self._draw, trainer)
                if not self._preparing or self._preparing.done():
                    self._preparing = asyncio.create_task(self._prepare(trainer))
            elif self._number < len(self._fixed):
                puzzle, total = self._fixed[self._number], len(self._fixed)
                heading = f"{self._number + 1} of {total}"
                self.task = Task(puzzle, puzzle, heading, self._number + 1 == total)
            else:
                raise OutOfTurnError(f"there is no {'other ' * self._number}mistake to retry")
            self._number += 1
            self._counted = False

    async def answer(self, move: Move) -> None:
        """Judge a move. The first wrong one fails the puzzle, though the user may go on trying."""
        async with self._lock:
            task = self._open_task()
            step = task.step
            found = await self.thinker.run(step.board, lambda engine, _: step.attempt(move, engine))
            if not found.accepted:
                reason, said = next(iter(found.reasons), None), f"{found.text} Try again."
                task = task._replace(said=said, mood="bad", answer=move, reason=reason)
                await self._conclude(task, solved=False)
            elif move == step.solution.move and (sequel := step.sequel):
                replies = sequel.board.history[len(step.board.history) + 1 :]
                told = ", ".join(f"{color} the {short_move(reply)}" for color, reply in replies)
                said = f"Right. The engine answers: {told}." if told else "Right."
                self.task = task._replace(step=sequel, said=said, mood="good")
            else:
                task = task._replace(said=found.text, mood="good", over=True)
                await self._conclude(task, solved=True)

    async def reveal(self) -> None:
        """Give up, and be shown the solution."""
        async with self._lock:
            await self._conclude(self._open_task()._replace(over=True), solved=False)

    def close(self) -> None:
        """Stop looking for further puzzles."""
        if self._preparing:
            self._preparing.cancel()

    def _open_task(self) -> Task:
        if self.task.over:
            raise OutOfTurnError("this puzzle is over")
        return self.task._replace(said="", mood="", answer=None, reason=None)

    async def _conclude(self, task: Task, *, solved: bool) -> None:
        self.task = task
        if (trainer := self._trainer) and not self._counted:
            self._counted = True
            before = await asyncio.to_thread(trainer.progress)
            after = await asyncio.to_thread(trainer.record, task.puzzle, solved=solved)
            later = "" if solved else " This one will come back later."
            self.task = task._replace(standing=f"{_changed(before, after)}{later}")

    def _draw(self, trainer: Trainer) -> Task:
        puzzle = trainer.next(theme=self._theme)
        heading = f"Difficulty {puzzle.difficulty}"
        heading += ", once more" * trainer.is_repeat(puzzle)
        return Task(puzzle, puzzle, heading, False, standing=str(trainer.progress()))

    async def _prepare(self, trainer: Trainer) -> None:
        with contextlib.suppress(OSError, ValueError):  # `next` will say what is wrong.
            await self.thinker.run(
                Board(trainer.variant), lambda _, ended: trainer.prepare(ended.is_set, self._theme)
            )


def _changed(before: Progress, after: Progress) -> str:
    if change := round(after.rating) - round(before.rating):
        return f"Puzzle rating {after.rating:.0f} ({change:+d})."
    return str(after)
