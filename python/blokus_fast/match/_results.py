"""What happened in one game."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from blokus_fast import _checks


class Forfeit(NamedTuple):
    """A side's loss of a game other than on points."""

    side: int
    reason: str
    """`resigned`, `crashed`, `timeout`, `illegal` or `protocol`."""
    detail: str
    move_number: int


class Seat(NamedTuple):
    """What one player spent on a game."""

    engine: int
    cpu_seconds: float | None
    """Without start-up; None if it could not be measured."""
    startup_seconds: float | None
    """CPU spent on starting; None if the process was reused or it could not be measured."""


class GameResult(NamedTuple):
    """A finished game. Games and openings count from 1; engines and sides from 0."""

    number: int
    opening: int
    lineup: tuple[int, ...]
    """The engine of each side."""
    scores: tuple[int, ...]
    """Each side's score when the game stopped."""
    forfeits: tuple[Forfeit, ...]
    """In the order in which they happened."""
    seats: tuple[Seat, ...]
    """For each player."""
    moves: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        """The fields as plain values."""
        return {
            **self._asdict(),
            "forfeits": [forfeit._asdict() for forfeit in self.forfeits],
            "seats": [seat._asdict() for seat in self.seats],
        }


def result_from_json(fields: Mapping[str, Any]) -> GameResult:
    """The inverse of `GameResult.to_json`. Damage raises KeyError, TypeError or ValueError."""

    def seconds(value: Any) -> float | None:
        return None if value is None else _checks.seconds("CPU time", value, allow_zero=True)

    return GameResult(
        int(fields["number"]),
        int(fields["opening"]),
        tuple(map(int, fields["lineup"])),
        tuple(map(int, fields["scores"])),
        tuple(
            Forfeit(int(f["side"]), str(f["reason"]), str(f["detail"]), int(f["move_number"]))
            for f in fields["forfeits"]
        ),
        tuple(
            Seat(int(s["engine"]), seconds(s["cpu_seconds"]), seconds(s["startup_seconds"]))
            for s in fields["seats"]
        ),
        tuple(map(str, fields["moves"])),
    )
