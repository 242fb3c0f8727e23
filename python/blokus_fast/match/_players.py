"""The players that run inside the referee's process."""

import abc
import contextlib
import random
import time
from collections.abc import Callable, Mapping
from typing import Any

from blokus_fast import _checks, _core
from blokus_fast._processes import describe_fault
from blokus_fast.board import Board, position_of
from blokus_fast.levels import Limits
from blokus_fast.match._entrants import TUNE
from blokus_fast.match._openings import largest_moves, pick
from blokus_fast.move import Move, from_code

_LEAST_CLOCK_SECONDS = 1e-4


class ForfeitError(Exception):
    """A player has lost the game; see `Forfeit` for the reasons."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail


def answer_text(answer: Any, board: Board) -> str:
    """What a bot has returned as text. It may be a move in any form, or an action's number."""
    with contextlib.suppress(TypeError, ValueError):
        if hasattr(answer, "__index__") and not isinstance(answer, bool):
            from blokus_fast.vector import Actions

            return str(Actions(board.variant).to_move(answer))
        return str(Move(answer))
    return str(answer)


def read_answer(text: str, board: Board) -> Move:
    """The move in a player's answer. Anything else forfeits the game."""
    if text.lower() == "resign":
        raise ForfeitError("resigned", "")
    if text.lower() == "pass":
        raise ForfeitError("illegal", f"passed although {board.turn} has a move")
    try:
        return Move(text)
    except ValueError as error:
        raise ForfeitError("illegal", str(error)) from None


class Player(abc.ABC):
    """One seat in one game."""

    cpu_seconds: float | None = None
    startup_seconds: float | None = None

    @abc.abstractmethod
    def begin(self, board: Board, seed: int) -> None:
        """Get ready to play on from this opening. Any failure here stops the match."""

    @abc.abstractmethod
    def choose(self, board: Board) -> Move:
        """A move for the colour to move, which has one."""

    def finish(self) -> None:  # noqa: B027
        """Bring `cpu_seconds` up to date and release what the player holds."""


class Baseline(Player):
    """Plays at random: any move, or a move of a largest piece."""

    def __init__(self, kind: str) -> None:
        self._largest = kind == "largest"
        self._generator = random.Random()
        self.cpu_seconds: float = 0.0

    def begin(self, board: Board, seed: int) -> None:
        self._generator.seed(seed)

    def choose(self, board: Board) -> Move:
        started = time.thread_time()
        move = pick(self._generator, largest_moves(board) if self._largest else board.legal_moves)
        self.cpu_seconds += time.thread_time() - started
        return move


class Rival(Player):
    """One of the sparring rivals that networks train against. Without playouts, the beginner."""

    def __init__(self, playouts: int) -> None:
        self._playouts = playouts
        self.cpu_seconds: float = 0.0

    def begin(self, board: Board, seed: int) -> None:
        self._rival = _core.Rival(position_of(board), self._playouts, _checks.seed(seed))

    def choose(self, board: Board) -> Move:
        started = time.thread_time()
        code = self._rival.choose(position_of(board))
        self.cpu_seconds += time.thread_time() - started
        return from_code(code)


class Function(Player):
    """A bot that is called directly. Nothing can stop it, so it has no time limit."""

    def __init__(self, function: Callable[[Board], object]) -> None:
        self._function = function
        self.cpu_seconds: float = 0.0

    def begin(self, board: Board, seed: int) -> None:
        """A function has nothing to prepare."""

    def choose(self, board: Board) -> Move:
        started = time.process_time()
        try:
            answer = self._function(board.copy())
        except Exception as error:
            raise ForfeitError("crashed", describe_fault(error)[:300]) from None
        finally:
            self.cpu_seconds += time.process_time() - started
        return read_answer(answer_text(answer, board), board)


class OurEngine(Player):
    """A fresh `Engine`, so that no seat or game learns from another."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self._options = options
        self._threads = options.get("threads", 1)
        # The process's clock would also count games that a Dask worker plays on other threads.
        self._now = time.thread_time if self._threads == 1 else time.process_time
        self.cpu_seconds: float = 0.0

    def begin(self, board: Board, seed: int) -> None:
        from blokus_fast.engine import Engine, tune

        started = self._now()
        self._engine = Engine(seed=seed, **self._given("threads", "memory", "network"))
        tuning = {
            key.removeprefix(TUNE): value
            for key, value in self._options.items()
            if key.startswith(TUNE)
        }
        if "cpu" in self._options:
            tuning["cpu_clock"] = 1
        if tuning:
            tune(self._engine, tuning)
        self.startup_seconds = self._now() - started

    def choose(self, board: Board) -> Move:
        from blokus_fast.engine import Clock

        limits = self._given(*Limits._fields)
        if "cpu" in self._options:
            remaining = (self._options["cpu"] - self.cpu_seconds) / self._threads
            limits["clock"] = Clock(max(remaining, _LEAST_CLOCK_SECONDS))
        started = self._now()
        move = self._engine.play(board, **limits)
        self.cpu_seconds += self._now() - started
        return move

    def _given(self, *keys: str) -> dict[str, Any]:
        return {key: self._options[key] for key in keys if key in self._options}
