"""A board as text or SVG, with candidates and territory on it."""

from collections.abc import Iterable

from blokus_fast import _checks
from blokus_fast._drawing import Scene, Territory, draw_svg, draw_text
from blokus_fast._phrases import headline
from blokus_fast.analysis import Candidate
from blokus_fast.board import Board, scene_of, square_index
from blokus_fast.explanation import explain
from blokus_fast.move import Move, as_move

MAX_CANDIDATES = 9
"""Each is marked with one digit."""


def text(
    board: Board,
    *,
    ansi: bool = False,
    candidates: Iterable[Candidate | Move | str] = (),
    territory: bool = False,
) -> str:
    """The board with coordinates: `B`, `Y`, `R` and `G` for pieces and `.` for empty squares.

    `ansi` adds terminal colours. Up to nine `candidates` are numbered, earlier ones on top.
    `territory` puts a colour's small letter on the squares reserved for it, `x` on those that
    nobody can reach and `+` on the open corners of the colour to move.

    >>> board = Board("duo")
    >>> board.push("e10,f10,f9")
    >>> print("\\n".join(text(board, candidates=["j5,j6,i6"]).splitlines()[5:11]))
    10 . . . . B B . . . . . . . .
     9 . . . . . B . . . . . . . .
     8 . . . . . . . . . . . . . .
     7 . . . . . . . . . . . . . .
     6 . . . . . . . . 1 1 . . . .
     5 . . . . . . . . . 1 . . . .
    """
    return draw_text(_scene(board, candidates, territory), ansi)


def text_with_corners(board: Board, *, ansi: bool) -> str:
    """As `text`, with a `+` on each square from which the colour to move can go on."""
    corners = [prospects.corners for prospects in explain(board).colors]
    return draw_text(scene_of(board)._replace(territory=Territory(frozenset(), [], corners)), ansi)


def svg(
    board: Board,
    *,
    candidates: Iterable[Candidate | Move | str] = (),
    territory: bool = False,
    hands: bool = False,
    size: int | None = None,
) -> str:
    """The board as an SVG document, `size` pixels wide, with the last move framed.

    Up to nine `candidates` are outlined and numbered. `territory` tints the squares reserved for
    each colour, greys those that nobody can reach and marks every colour's open corners. `hands`
    adds the scores and the pieces in hand.

    >>> svg(Board("duo"), candidates=["e10,f10"]).count('class="candidate"')
    1
    """
    scene = _scene(board, candidates, territory)
    if hands:
        scene = scene._replace(
            hands=tuple(zip(board.scores(), map(board.pieces_left, board.colors), strict=True))
        )
    pixels = None if size is None else _checks.integer("size", size, 16, 16384)
    return draw_svg(scene, f"Blokus: {headline(board)}", pixels)


def png(
    board: Board,
    *,
    candidates: Iterable[Candidate | Move | str] = (),
    territory: bool = False,
    hands: bool = True,
    size: int = 800,
) -> bytes:
    """As `svg`, as the bytes of a PNG file. It needs the extra `png`."""
    try:
        from resvg_py import svg_to_bytes
    except ImportError:
        raise ImportError(
            """PNG needs the extra 'png': in a clone, run pip install ".[png]\""""
        ) from None
    size = _checks.integer("size", size, 16, 4096)
    return svg_to_bytes(
        svg(board, candidates=candidates, territory=territory, hands=hands, size=size)
    )


def _scene(board: Board, candidates: Iterable[Candidate | Move | str], territory: bool) -> Scene:
    _checks.instance("board", board, Board)
    if isinstance(candidates, str | Move | Candidate):
        raise TypeError("candidates must be a list of moves, not a single one")
    moves: list[Move] = []
    for candidate in candidates:
        if len(moves) == MAX_CANDIDATES:
            raise ValueError(f"a picture can show at most {MAX_CANDIDATES} candidates")
        move = candidate.move if isinstance(candidate, Candidate) else as_move(candidate)
        for cell in move.cells:
            square_index(board, cell)
        moves.append(move)
    scene = scene_of(board)._replace(candidates=tuple(moves))
    if not territory:
        return scene
    found = explain(board)
    reserved, corners = [c.reserved for c in found.colors], [c.corners for c in found.colors]
    return scene._replace(territory=Territory(found.unreachable, reserved, corners))
