"""GTP's game clocks: main time, then Canadian overtime."""

from typing import NamedTuple


class Allowance(NamedTuple):
    """The time that a player may still use, in the terms of `Clock`."""

    remaining: float
    increment: float
    moves_to_go: int | None


class Clocks:
    """Each player's time, kept by our own count until the controller says otherwise."""

    def __init__(self, main: float = 0.0, period: float = 0.0, moves: int = 0) -> None:
        """After `main` seconds, every `moves` moves must be made within `period`."""
        self._overtime = (period, moves) if period and moves else None
        # A period with no moves is how GTP says that time is unlimited.
        self._first = (main, 0) if self._overtime or (main and not period) else None
        self._left: dict[int, tuple[float, int]] = {}

    def reset(self) -> None:
        """Start a new game."""
        self._left.clear()

    def set_left(self, player: int, seconds: float, moves: int) -> None:
        """Record the time left for the next `moves` moves; with 0 moves, of the main time."""
        self._left[player] = (seconds, moves)

    def allowance(self, player: int) -> Allowance | None:
        """What the player has for its next move; None without a limit."""
        left = self._left.get(player, self._first)
        if left is None:
            return None
        seconds, moves = left
        if moves or not self._overtime:
            return Allowance(seconds, 0.0, moves or None)
        period, moves = self._overtime
        if not seconds:
            return Allowance(period, 0.0, moves)
        return Allowance(seconds + period / moves, period / moves, None)

    def spend(self, player: int, used: float) -> None:
        """Charge the player for one move."""
        left = self._left.get(player, self._first)
        if left is None:
            return
        seconds, moves = left[0] - used, left[1]
        if self._overtime and not moves and seconds <= 0:
            seconds, moves = seconds + self._overtime[0], self._overtime[1]
        if moves == 1 and self._overtime:
            self._left[player] = self._overtime
        else:
            self._left[player] = (max(seconds, 0.0), max(moves - 1, 0))
