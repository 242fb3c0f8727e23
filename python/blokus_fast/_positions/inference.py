"""Works out a position from its squares, or why no game could reach it."""

import contextlib
from collections import Counter
from collections.abc import Iterable
from typing import Any

from blokus_fast import _checks, _core
from blokus_fast._positions.setup import Setup, Squares, empty_position
from blokus_fast.move import code_of, from_code, square_name
from blokus_fast.variants import SCORINGS, STARTS, VARIANTS, Color, as_color, find_variant

SIZES = sorted({info.size for info in VARIANTS.values()})


def read_array(grid: Any) -> tuple[int, Squares]:
    """The size and squares of an array in the form of `Board.to_numpy`."""
    import numpy as np

    array = np.asarray(grid)
    if array.dtype.kind not in "iu":
        raise TypeError(f"grid must hold integers, not {array.dtype}")
    if array.shape not in [(size, size) for size in SIZES]:
        raise ValueError(f"grid must have the shape (14, 14) or (20, 20), not {array.shape}")
    for y, x in np.argwhere(~np.isin(array, [-1, *Color]))[:1].tolist():
        raise ValueError(f"{square_name((x, y))} holds {array[y, x]}: use -1 (empty) or 0 to 3")
    if (array >= 0).all():
        raise ValueError("no square of the grid is empty: empty is -1, and 0 is blue")
    return len(array), {(x, y): Color(array[y, x]) for y, x in np.argwhere(array >= 0).tolist()}


def infer(
    size: int, squares: Squares, variants: list[str], scoring: str, start: str | None,
    single_last: Iterable[int | str], strict: bool,
) -> Setup:  # fmt: skip
    """The setup with these squares, under the first variant and start rule that allow them."""
    _checks.choice("scoring", scoring, SCORINGS)
    starts = STARTS if start is None else (_checks.choice("start", start, STARTS),)
    if not (infos := [info for info in map(find_variant, variants) if info.size == size]):
        raise ValueError(f"{variants[0]} has {find_variant(variants[0]).size} rows, not {size}")
    last = [as_color(color, len(infos[0].colors)) for color in single_last]
    grid = [int(squares.get((x, y), -1)) for y in range(size) for x in range(size)]
    pieces = [(Color(color), from_code(code)) for color, code in _core.split_pieces(grid, size)]
    # A single square goes first, or last for a colour that ended on it.
    pieces.sort(key=lambda piece: 0 if len(piece[1]) > 1 else 1 if piece[0] in last else -1)
    setups = [Setup(info.name, scoring, starts[0], pieces, Color.BLUE) for info in infos]
    for setup in setups:
        with contextlib.suppress(ValueError):
            position_of(setup)
            break
    else:
        position_of(setups[0])
    setup = _find_start(setup, starts) if strict else setup
    for color in last if strict else ():
        if position_of(setup).hand(color) or len(dict(setup.pieces)[color]) > 1:
            raise ValueError(f"{color} cannot have placed all its pieces, ending on the single one")
    return setup


def with_turn(setup: Setup, turn: int | str | None, strict: bool, opener: int = 0) -> Setup:
    """The setup with this colour to move, or else the one that the numbers of pieces give."""
    info, position = VARIANTS[setup.variant], position_of(setup)
    if turn is not None:
        return setup._replace(turn=as_color(turn, len(info.colors)))
    # Being blocked is permanent, so colours that can still move have never missed a turn.
    order = info.colors[opener:] + info.colors[:opener]
    counts = Counter(color for color, _ in setup.pieces)
    active = [color for color in order if position.count(color)]
    turn = min(active, key=counts.__getitem__, default=Color.BLUE)
    for color in order if strict and active else ():
        if counts[color] > counts[turn] + (order.index(color) < order.index(turn)):
            cause = f"{color} has placed {counts[color]} piece{'s' * (counts[color] > 1)} and"
            mend = "add the missing pieces, or say whose turn it is"
            raise ValueError(f"{cause} {turn}, which can move, only {counts[turn]}: {mend}")
    return setup._replace(turn=turn)


def position_of(setup: Setup) -> _core.Position:
    """Place the pieces, checking only that each colour owns them."""
    position, pieces = empty_position(*setup[:3]), setup.pieces
    for index, (color, move) in enumerate(pieces):
        if color not in VARIANTS[setup.variant].colors:
            raise ValueError(f"{color} is on {move}, but {setup.variant} has no such colour")
        if reason := position.objection(color, code_of(move), False):
            twins = [str(m) for c, m in pieces[:index] if c == color and m.piece == move.piece]
            raise ValueError(f"{move}: {reason}" + (f" on {' and '.join(twins)}" if twins else ""))
        position = position.placed(color, code_of(move), False)
    return position


def _find_start(setup: Setup, starts: tuple[str, ...]) -> Setup:
    """The first start rule under which the pieces can be played, and the order to play them in."""
    failures = []
    for start in starts:
        position = empty_position(setup.variant, setup.scoring, start)
        waiting, played = list(setup.pieces), []
        # A piece that can be placed never stops another, so any greedy order will do.
        while ready := [p for p in waiting if not position.objection(p[0], code_of(p[1]), True)]:
            waiting.remove(ready[0])
            played.append(ready[0])
            position = position.placed(ready[0][0], code_of(ready[0][1]), True)
        if not waiting:
            return setup._replace(start=start, pieces=played)
        color, move = waiting[0]
        reason = position.objection(color, code_of(move), True)
        failures.append((len(waiting), f"{color}'s piece on {move} cannot be reached: {reason}"))
    raise ValueError(min(failures, key=lambda failure: failure[0])[1])
