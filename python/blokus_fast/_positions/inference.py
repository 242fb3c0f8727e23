"""Works out a position from its squares, or why no game could reach it."""

from collections.abc import Iterable
from typing import Any

from blokus_fast import _checks, _core
from blokus_fast._positions.setup import (
    Setup,
    Squares,
    empty_position,
    order_singles,
    split_pieces,
)
from blokus_fast.move import Move, code_of, square_name
from blokus_fast.variants import SCORINGS, STARTS, VARIANTS, Color, Variant, as_color, find_variant

SIZES = sorted({info.size for info in VARIANTS.values()})

_Pieces = list[tuple[Color, Move]]


def read_array(grid: Any) -> tuple[int, Squares]:
    """The size and squares of an array in the form of `Board.to_numpy`."""
    import numpy as np

    array = np.asarray(grid)
    if array.dtype.kind not in "iu":
        raise TypeError(f"grid must hold integers, not {array.dtype}")
    if array.shape not in [(size, size) for size in SIZES]:
        shapes = " or ".join(str((size, size)) for size in SIZES)
        raise ValueError(f"grid must have the shape {shapes}, not {array.shape}")
    squares = {}
    for y, row in enumerate(array.tolist()):
        for x, value in enumerate(row):
            if not -1 <= value < len(Color):
                raise ValueError(f"{square_name((x, y))} holds {value}: use -1 (empty) or 0 to 3")
            if value >= 0:
                squares[x, y] = Color(value)
    if len(squares) == array.size:
        raise ValueError("no square of the grid is empty: empty is -1, and 0 is blue")
    return len(array), squares


def infer(
    size: int,
    squares: Squares,
    variant: str | None,
    turn: int | str | None,
    scoring: str,
    start: str | None,
    single_last: Iterable[int | str],
    strict: bool,
) -> Setup:
    """The setup with these squares. What is None is inferred."""
    _checks.choice("scoring", scoring, SCORINGS)
    starts = STARTS if start is None else (_checks.choice("start", start, STARTS),)
    pieces = list(split_pieces(squares))
    info = _guess_variant(size, scoring, pieces) if variant is None else find_variant(variant)
    if info.size != size:
        raise ValueError(f"{info.name} has {info.size} rows, not {size}")
    last = [info.colors[_color(info, "single_last", color)] for color in single_last]
    pieces = order_singles(pieces, last)
    position = _put_down(empty_position(info.name, scoring, starts[0]), info, pieces)
    start = starts[0]
    if strict:
        start, pieces = _find_start(info, scoring, starts, pieces)
        position = _put_down(empty_position(info.name, scoring, start), info, pieces)
        _check_singles(position, pieces, last)
    if turn is None:
        turn = _find_turn(position, info, pieces, strict)
    return Setup(info.name, scoring, start, pieces, Color(_color(info, "turn", turn)))


def _color(info: Variant, name: str, value: int | str) -> int:
    if isinstance(value, str):
        return as_color(value, len(info.colors))
    return _checks.integer(name, value, 0, len(info.colors) - 1)


def _guess_variant(size: int, scoring: str, pieces: _Pieces) -> Variant:
    """The first variant of this size whose set holds the pieces, or else simply the first."""
    candidates = [info for info in VARIANTS.values() if info.size == size]
    for info in candidates:
        try:
            _put_down(empty_position(info.name, scoring, STARTS[0]), info, pieces)
        except ValueError:
            continue
        return info
    return candidates[0]


def _put_down(position: _core.Position, info: Variant, pieces: _Pieces) -> _core.Position:
    """Place the pieces, checking only that each colour owns them."""
    for index, (color, move) in enumerate(pieces):
        if color not in info.colors:
            raise ValueError(f"{color} is on {move}, but {info.name} has no such colour")
        if reason := position.objection(color, code_of(move), False):
            twins = [str(m) for c, m in pieces[:index] if c == color and m.piece == move.piece]
            raise ValueError(f"{move}: {reason}" + (f" on {' and '.join(twins)}" if twins else ""))
        position = position.placed(color, code_of(move), False)
    return position


def _find_start(
    info: Variant, scoring: str, starts: tuple[str, ...], pieces: _Pieces
) -> tuple[str, _Pieces]:
    """The first start rule under which the pieces can be played, and the order to play them in."""
    failures = []
    for start in starts:
        position = empty_position(info.name, scoring, start)
        waiting, played = list(pieces), []
        # A piece that can be placed never stops another, so any greedy order will do.
        while ready := next(
            (p for p in waiting if not position.objection(p[0], code_of(p[1]), True)), None
        ):
            waiting.remove(ready)
            played.append(ready)
            position = position.placed(ready[0], code_of(ready[1]), True)
        if not waiting:
            return start, played
        color, move = waiting[0]
        reason = position.objection(color, code_of(move), True)
        failures.append((len(waiting), f"{color}'s piece on {move} cannot be reached: {reason}"))
    raise ValueError(min(failures, key=lambda failure: failure[0])[1])


def _check_singles(position: _core.Position, pieces: _Pieces, last: list[Color]) -> None:
    final = dict(pieces)
    for color in last:
        if position.hand(color) or len(final[color]) > 1:
            raise ValueError(f"{color} cannot have placed all its pieces, ending on the single one")


def _find_turn(position: _core.Position, info: Variant, pieces: _Pieces, strict: bool) -> Color:
    """Being blocked is permanent, so colours that can still move have never missed a turn."""
    counts = [sum(owner == color for owner, _ in pieces) for color in info.colors]
    active = [color for color in info.colors if position.count(color)]
    turn = min(active, key=counts.__getitem__, default=Color.BLUE)
    for color in info.colors if strict and active else ():
        expected = counts[turn] + (color < turn)
        if counts[color] > expected:
            raise ValueError(
                f"{color} has placed {counts[color]} piece{'s' * (counts[color] > 1)} and {turn}, "
                f"which can move, only {counts[turn]}: add the missing pieces, or "
                "say whose turn it is"
            )
    return turn
