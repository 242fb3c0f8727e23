"""The legal moves of one colour in one position."""

from collections.abc import Iterator, Sequence
from typing import overload

from blokus_fast import _core
from blokus_fast.move import Move, as_move, code_of, from_code


class LegalMoves(Sequence[Move]):
    """A sequence of moves, smallest pieces first. `len` and `in` build no list.

    It keeps describing the position that it came from when the board moves on.
    """

    __slots__ = ("_codes", "_color", "_position")

    def __init__(self, position: _core.Position, color: int) -> None:
        self._position = position
        self._color = color
        self._codes: list[int] | None = None

    def _listed(self) -> list[int]:
        if self._codes is None:
            self._codes = self._position.moves(self._color)
        return self._codes

    def __len__(self) -> int:
        return self._position.count(self._color)

    def __iter__(self) -> Iterator[Move]:
        return map(from_code, self._listed())

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        if isinstance(index, slice):
            return [from_code(code) for code in self._listed()[index]]
        return from_code(self._listed()[index])

    def __contains__(self, move: object) -> bool:
        if not isinstance(move, Move | str | tuple | list):
            return False
        try:
            code = code_of(as_move(move))
        except (TypeError, ValueError):
            return False
        return self._position.objection(self._color, code, True) is None

    def __repr__(self) -> str:
        return f"<LegalMoves: {len(self)}>"
