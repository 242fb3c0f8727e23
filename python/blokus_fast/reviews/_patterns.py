"""What one move does on the board, as players name it. These are facts, and need no search."""

import itertools
import math
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from blokus_fast._phrases import count, piece_name
from blokus_fast.board import Board
from blokus_fast.move import Move, square_name
from blokus_fast.pieces import PIECES, Cell
from blokus_fast.reviews._prospects import EVER, Facts, centre, diagonals, rivals_of
from blokus_fast.variants import Color

HORIZONS = {"block": EVER, "cut-off": 1, "detour": 2}
"""For the patterns that take an area away: within how many moves it can no longer be reached."""

# The most telling first.
_ORDER = ("block", "hole", "leak", "centre", "place", "cut-off", "detour", "advance")
_LEAST_SEALED = 6
_LEAST_DETOUR = 8
_LEAST_AREA = 3
_LEAST_PIECE = 3
_FEWEST_PLACES = 3


class Pattern(NamedTuple):
    """docs/coach.md defines the kinds."""

    kind: str
    move: Move
    rival: Color
    """The colour that it is played against."""
    color: Color
    """The colour that gains or loses the area."""
    gate: frozenset[Cell]
    """The squares of the move that it turns on."""
    area: frozenset[Cell] = frozenset()
    piece: str = ""
    """The piece that loses its last place."""

    def phrase(self, *, to_rival: bool = False, finite: bool = False) -> str:
        """As in "to slip through ...", or if `finite` in "it slips ...", which names no piece."""
        you, your = ("you", "your") if to_rival else (str(self.rival), f"{self.rival}'s")
        at, area = listed(self.gate), f"the area around {heart(self.area)}" if self.area else ""
        piece = piece_name(self.move.piece)
        tool = "" if finite else f" with the {piece}"
        verb, rest = {
            "block": ("seal", f"{you} out of {area}{tool}"),
            "hole": ("spoil", f"the last place for {your} {piece_name(self.piece)}{tool}"),
            "leak": ("slip", f"through {your} wall at {at}{tool}, into {area}"),
            "centre": ("get", f"to the centre before {you}{tool}"),
            "place": ("place", f"the {piece} while it still fits"),
            "cut-off": (
                "cut",
                f"off {your} corner{'s' * (len(self.gate) > 1)} at {at}{tool}"
                + f", holding {you} back from {area}" * bool(area),
            ),
            "detour": ("get", f"in {your} way to {area}{tool}"),
            "advance": ("open", f"a way to {area}" + f", by covering {at}{tool}" * (not finite)),
            "spot": ("take", f"{at}, which you needed,{tool}"),
        }[self.kind]
        return f"{verb}{'s' * finite} {rest}"


def patterns(before: Facts, color: Color, move: Move, rivals: list[Color]) -> list[Pattern]:
    """What a move of any colour does to some others, the most telling first."""
    after = before.after(color, move)
    found = [p for rival in rivals for p in _against(before, after, color, move, rival)]
    return sorted(found, key=lambda p: (_ORDER.index(p.kind), -len(p.area), -len(p.gate)))


def _against(
    before: Facts, after: Facts, color: Color, move: Move, rival: Color
) -> Iterator[Pattern]:
    cells = frozenset(move.cells)
    entries, covered = (cells & before.corners(c) for c in (color, rival))
    opened = main_part(after.reach(color, 1) - before.reach(color, 1))

    sealed, cut, barred = (
        main_part(before.reach(rival, moves) - after.reach(rival, moves) - cells)
        for moves in HORIZONS.values()
    )
    if len(sealed) >= _LEAST_SEALED:
        yield Pattern("block", move, rival, rival, covered or entries, sealed)
    killed = max(sorted(after.dead(rival) - before.dead(rival)), key=_size, default=None)
    if killed and _size(killed) >= _LEAST_PIECE:
        yield Pattern("hole", move, rival, rival, covered or entries, piece=killed)
    gaps = frozenset(cell for cell in entries if _crosses(before, color, rival, cell))
    if gaps and len(opened) >= _LEAST_AREA:
        yield Pattern("leak", move, rival, color, gaps, opened)
    middle = centre(before.board)
    if cells & middle and not middle & (before.cells(color) | before.cells(rival)):
        yield Pattern("centre", move, rival, color, cells & middle, middle - cells)
    if len(move) > _LEAST_PIECE and before.places(color, move.piece) <= _FEWEST_PLACES:
        yield Pattern("place", move, rival, color, cells)
    if covered:
        area = cut if len(cut) >= _LEAST_AREA else frozenset()
        yield Pattern("cut-off", move, rival, rival, covered, area)
    elif len(barred) >= _LEAST_DETOUR:
        yield Pattern("detour", move, rival, rival, cells & before.reach(rival, 2), barred)
    if len(opened) >= _LEAST_AREA:
        yield Pattern("advance", move, rival, color, entries, opened)


def _crosses(facts: Facts, color: Color, rival: Color, cell: Cell) -> bool:
    """Whether the step from a piece to its corner passes between two squares of the rival."""
    own, wall = facts.cells(color), facts.cells(rival)
    return any({(x, cell[1]), (cell[0], y)} <= wall for x, y in diagonals([cell]) & own)


def main_part(cells: frozenset[Cell]) -> frozenset[Cell]:
    """The largest group that hangs together. Scattered squares make no picture."""
    left, groups = set(cells), [list[Cell]()]
    while left:
        groups.append(group := [min(left)])
        left.remove(group[0])
        for x, y in group:
            beside = left.intersection(itertools.product((x - 1, x, x + 1), (y - 1, y, y + 1)))
            group += beside
            left -= beside
    largest = max(groups, key=len)
    return frozenset(largest)


def _size(piece: str) -> int:
    return PIECES[piece].size


def heart(area: frozenset[Cell]) -> str:
    """The name of the square that lies most in the middle of some."""
    mx, my = (fmean(axis) for axis in zip(*area, strict=True))
    return square_name(min(sorted(area), key=lambda cell: math.dist(cell, (mx, my))))


def listed(cells: frozenset[Cell]) -> str:
    """Some squares for a sentence."""
    *others, last = map(square_name, sorted(cells))
    return f"{', '.join(others)} and {last}" if others else last


def aims(board: Board, move: Move) -> list[Pattern]:
    """What the mover's move does to all its rivals."""
    return patterns(Facts(board), board.turn, move, rivals_of(board))


def merit(board: Board, move: Move) -> str:
    """What a move achieves at once, as a phrase that follows "It"."""
    return feat(board, move) or f"places {count(len(move), 'square')}"


def feat(board: Board, move: Move) -> str:
    """The most telling thing that it achieves; empty if it only fills squares."""
    own, after = board.turn, Facts(board, [move]).board
    if not (left := after.pieces_left(own)):
        return "places your last piece"
    if left == ["1"] and after.count_moves(own):
        return "keeps the single square for last"
    return next((pattern.phrase(finite=True) for pattern in aims(board, move)), "")
