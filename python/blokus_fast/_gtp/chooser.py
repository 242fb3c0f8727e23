"""Chooses moves for a GTP session: from the book, or by search."""

from __future__ import annotations

import dataclasses
import random
from typing import TYPE_CHECKING, Any

from blokus_fast._gtp.clocks import Allowance
from blokus_fast.analysis import Analysis
from blokus_fast.board import Board
from blokus_fast.levels import Limits
from blokus_fast.move import Move
from blokus_fast.records import GAME_NAMES, Game

if TYPE_CHECKING:
    from blokus_fast.engine import Engine


@dataclasses.dataclass
class Settings:
    """What the flags and the `param` commands set. Zero time or simulations is no limit."""

    avoid_symmetric_draw: bool = True
    fixed_simulations: int = 0
    level: float | None = None
    time: float = 0.0
    use_book: bool = False
    own_book: bool = True
    """Whether the engine may use its built-in book. `use_book` is about the user's."""
    accept_illegal: bool = False
    resign: bool = True
    as_pentobi: bool = False


class Chooser:
    """The engine with its settings and book."""

    def __init__(
        self,
        settings: Settings,
        *,
        threads: int = 1,
        memory: int = 256,
        seed: int | None = None,
        network: str | None = None,
        book: Game | None = None,
    ) -> None:
        self.settings = settings
        self.value = 0.0
        """The win chance that the last search gave its move."""
        self._threads, self._seed, self._network, self._book = threads, seed, network, book
        self._memory = memory
        self._random = random.Random(seed)
        self._engine: Engine | None = None
        self.searched = Analysis()
        """The moves that the last search tried, best first."""
        if network:
            self.engine()  # A bad file should stop the start, not the first move.

    def engine(self) -> Engine:
        """The engine, made on first use so that a session starts quickly."""
        if self._engine is None:
            from blokus_fast.engine import Engine

            self._engine = Engine(
                threads=self._threads,
                seed=self._seed,
                memory=self._memory,
                network=self._network,
                book=self.settings.own_book,
            )
        return self._engine

    def set_seed(self, seed: int) -> None:
        """Make all later choices depend on this seed alone."""
        self._seed = seed
        self._random.seed(seed)
        if self._engine:
            self._engine.reset(seed)

    def analyse(self, board: Board, options: dict[str, Any]) -> Analysis:
        """The best moves. Any limit among the options replaces those of the settings."""
        limits = {} if options.keys() - {"top"} else self._limits()._asdict()
        return self.engine().analyse(board, **limits, **options)

    def choose(self, board: Board, allowance: Allowance | None) -> Move:
        """A move for the colour to move, which must have one."""
        self.searched = Analysis()
        if self.settings.use_book and (moves := self._book_moves(board)):
            return self._random.choice(moves)
        from blokus_fast.engine import Clock, answer, ask

        query = ask(
            "play",
            board,
            self._limits(),
            board.count_moves(),  # For `move_values`.
            clock=Clock(*allowance) if allowance else None,
            avoid_copying=self.settings.avoid_symmetric_draw,
        )
        self.searched = answer(self.engine(), query)
        self.value = self.searched[0].win_chance
        return self.searched[0].move

    def resigns(self, board: Board) -> bool:
        """Whether to give up after the search just made."""
        return self.settings.resign and board.info.sides == 2 and self.searched.hopeless

    def check_book(self, variant: str) -> None:
        """Refuse to use a book that is for another game."""
        if self._book and GAME_NAMES[self._book.variant] != GAME_NAMES[variant]:
            raise ValueError(f"the book is for {self._book.variant}, not {variant}")

    def _limits(self) -> Limits:
        nodes = self.settings.fixed_simulations
        level = None if nodes else self.settings.level
        return Limits(self.settings.time or None, nodes or None, level)

    def _book_moves(self, board: Board) -> list[Move]:
        """The moves marked good that follow the same moves in the book."""
        self.check_book(board.variant)
        if not self._book or board.setup:
            return []
        nodes = self._book.root.variations
        for played in board.history:
            nodes = [after for n in nodes if (n.color, n.move) == played for after in n.variations]
        good = (n.move for n in nodes if "TE" in n.properties and n.color == board.turn)
        return [move for move in good if move and move in board.legal_moves]
