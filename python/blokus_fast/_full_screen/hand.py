"""The piece that the user is holding over the board."""

from collections.abc import Iterable

from blokus_fast.move import Move
from blokus_fast.pieces import Cell


def _pivot(cells: tuple[Cell, ...]) -> Cell:
    """The square nearest a piece's middle, by which it is held and about which it turns."""
    size, sum_x, sum_y = len(cells), sum(x for x, _ in cells), sum(y for _, y in cells)
    return min(cells, key=lambda c: (c[0] * size - sum_x) ** 2 + (c[1] * size - sum_y) ** 2)


class Hand:
    """A cursor, and maybe a piece held at it."""

    def __init__(self, size: int, cursor: Cell) -> None:
        self._size = size
        self.cursor = cursor
        self.piece: str | None = None
        self._offsets: tuple[Cell, ...] = ()

    @property
    def move(self) -> Move | None:
        """The held piece where it hovers, nudged inwards if it would hang over an edge."""
        if self.piece is None:
            return None
        x, y = self._inside(self.cursor)
        return Move.from_cells((x + dx, y + dy) for dx, dy in self._offsets)

    def pick(self, piece: str, cells: Iterable[Cell]) -> None:
        """Hold a piece, turned as `cells` show it."""
        shape = tuple(cells)
        x, y = _pivot(shape)
        self.piece = piece
        self._offsets = tuple((cx - x, cy - y) for cx, cy in shape)

    def hold(self, move: Move) -> None:
        """Hold a piece exactly where a move puts it."""
        self.pick(move.piece, move.cells)
        self.cursor = _pivot(move.cells)

    def drop(self) -> None:
        """Put the piece back in the tray."""
        self.piece, self._offsets = None, ()

    def shift(self, dx: int, dy: int) -> None:
        """Move by a number of squares, stopping at the edges."""
        x, y = self._inside(self.cursor)
        self.cursor = self._inside((x + dx, y + dy))

    def rotate(self, *, clockwise: bool) -> None:
        """Give the piece a quarter turn."""
        self._offsets = tuple((y, -x) if clockwise else (-y, x) for x, y in self._offsets)

    def flip(self, *, sideways: bool) -> None:
        """Turn the piece over, left to right or top to bottom."""
        self._offsets = tuple((-x, y) if sideways else (x, -y) for x, y in self._offsets)

    def places(self, legal: Iterable[Move]) -> list[Move]:
        """The held piece's legal moves, ordered from the top left so that steps are short."""
        moves = (move for move in legal if move.piece == self.piece)
        return sorted(moves, key=lambda move: (-_pivot(move.cells)[1], _pivot(move.cells)[0]))

    def step(self, places: list[Move], step: int) -> None:
        """Go `step` places along; from anywhere else, go to the nearest place."""
        current = self.move
        if current is None or not places:
            return
        if current in places:
            self.hold(places[(places.index(current) + step) % len(places)])
            return

        def distance(move: Move) -> int:
            return sum(
                min(abs(x - cx) + abs(y - cy) for cx, cy in current.cells) for x, y in move.cells
            )

        self.hold(min(places, key=distance))

    def _inside(self, cell: Cell) -> Cell:
        xs, ys = zip(*(self._offsets or [(0, 0)]), strict=True)
        last = self._size - 1
        return (
            max(-min(xs), min(last - max(xs), cell[0])),
            max(-min(ys), min(last - max(ys), cell[1])),
        )
