"""Pictures as SVG. They use no ids or style sheets, so any number can share a page."""

from collections.abc import Iterable, Iterator
from string import ascii_lowercase

from blokus_fast._drawing.scene import Scene, Territory
from blokus_fast.move import Move
from blokus_fast.pieces import PIECES, Cell
from blokus_fast.variants import Color

FILLS = ("#2a6fd6", "#f4c430", "#d83a34", "#2fa866")
EDGES = ("#17458c", "#9c7708", "#8c1e1a", "#17663b")
# Each colour's squares carry their own emblem, for readers who cannot tell the hues apart.
_EMBLEMS = (
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0z",
    "m0-4l4 7h-8z",
    "m-3-3h6v6h-6z",
    "m0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z",
)
# Candidates after the best, which overlap too often to share one colour.
_RUNNERS_UP = ("#8e3bc4", "#d96a00", "#00858f", "#d1309a", "#6b4a2b", "#5d7000", "#39424e", "#778")
_INK = "#22262b"
_SQUARE = 24
_MARGIN = 24
_SMALL_SQUARE = 8
_FONTS = "Arial, Helvetica, DejaVu Sans, Liberation Sans, Noto Sans, sans-serif"


class _Drawing:
    """The parts of a picture of a board with `size` squares along each edge."""

    def __init__(self, size: int) -> None:
        self._size = size
        self.width = self.height = size * _SQUARE + 2 * _MARGIN

    def document(self, label: str, parts: Iterable[str], pixels: int) -> str:
        """The empty board with `parts` on top."""
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {self.height}" '
                f'width="{pixels}" height="{round(pixels * self.height / self.width)}" '
                f'role="img" aria-label="{label}" '
                f'font-family="{_FONTS}" text-anchor="middle" stroke-linejoin="round">',
                *self._grid(),
                *parts,
                "</svg>",
            ]
        )

    def starts(self, scene: Scene) -> str:
        """Rings on the start squares, grey where any colour may take any of them."""
        own = scene.start == "own-corner"
        return "".join(
            self._circle(
                cell,
                6,
                f'fill="none" stroke="{FILLS[color] if own else "#888"}" stroke-width="2.5"',
            )
            for color, cell in enumerate(scene.variant.starts)
        )

    def piece(self, color: Color, move: Move) -> str:
        """A piece lying on the board."""
        return (
            f'<g class="piece {color}"><title>{color} {move.piece}: {move}</title>'
            f'<path d="{self._outline(move, 1)}" fill="{FILLS[color]}" stroke="{EDGES[color]}"/>'
            f'<path d="{self._emblems(color, move.cells)}" fill="{EDGES[color]}" opacity=".45"/>'
            "</g>"
        )

    def highlight(self, move: Move) -> str:
        """A frame around the last move."""
        return (
            f'<path class="last" d="{self._outline(move, 1)}" fill="none" stroke="{_INK}" '
            'stroke-width="2.5"/>'
        )

    def candidate(self, color: Color, move: Move, rank: int = 1) -> str:
        """The ghost of a move. Worse ones are drawn thinner and further in, so all stay visible."""
        best = rank == 1
        return (
            f'<path class="candidate" d="{self._outline(move, min(0.5 + 1.7 * rank, 10))}" '
            f'fill="{FILLS[color]}" fill-opacity="{0.35 if best else 0}" '
            f'stroke="{_rank_ink(color, rank)}" stroke-width="{2.5 if best else 1.5}" '
            f'stroke-dasharray="{"5 3" if best else "none"}"/>'
        )

    def ranks(self, color: Color, moves: tuple[Move, ...]) -> Iterator[str]:
        """Each candidate's number, on the square that it shares with the fewest others."""
        taken: set[Cell] = set()
        for rank, move in enumerate(moves, 1):
            cell = min(move.cells, key=lambda c: (c in taken, sum(c in m.cells for m in moves)))
            taken.add(cell)
            x, y = self._centre(cell)
            yield (
                self._circle(cell, 7.5, f'fill="{_rank_ink(color, rank)}"')
                + f'<text x="{x}" y="{y + 4}" font-size="11" font-weight="bold" fill="#fff">'
                f"{rank}</text>"
            )

    def territory(self, territory: Territory) -> Iterator[str]:
        """Tints for reserved squares, grey for unreachable ones and dots for open corners."""
        yield f'<path class="unreachable" d="{self._tiles(territory.unreachable)}" fill="#bbb"/>'
        for color, reserved in zip(Color, territory.reserved, strict=False):
            yield (
                f'<path class="reserved {color}" d="{self._tiles(reserved)}" '
                f'fill="{FILLS[color]}" opacity=".3"/>'
            )
        for color, corners in zip(Color, territory.corners, strict=False):
            # Each colour has its own quarter of a square, since corners are often shared.
            dx, dy = ((-5, -5), (5, -5), (5, 5), (-5, 5))[color]
            yield (
                f'<path class="corners {color}" d="{self._emblems(color, corners)}" '
                f'transform="translate({dx} {dy})" fill="{FILLS[color]}" stroke="{EDGES[color]}"/>'
            )

    def hand(self, color: Color, score: int, names: list[str]) -> str:
        """A colour's score and pieces, largest first. The picture grows to hold them."""
        side, x, top, squares = _SMALL_SQUARE, _MARGIN, self.height + 20, []
        title = f"{str(color).capitalize()} {score}"
        label = f'<text x="{x}" y="{top - 7}" font-size="12" text-anchor="start">{title}</text>'
        for name in reversed(names):
            cells = min(PIECES[name].orientations, key=lambda shape: shape[-1][1])
            left, right = min(cells)[0], max(cells)[0] + 1
            if x + (right - left) * side > self.width - _MARGIN:
                x, top = _MARGIN, top + 4 * side
            squares += [
                (x + (dx - left) * side, top + (cells[-1][1] - dy) * side) for dx, dy in cells
            ]
            x += (right - left + 1) * side
        self.height = max([top, *(y + side for _, y in squares)]) + side
        path = "".join(f"M{x} {y}h{side}v{side}h-{side}z" for x, y in squares)
        return (
            f'<g class="hand {color}" fill="{_INK}">{label}'
            f'<path d="{path}" fill="{FILLS[color]}" stroke="{EDGES[color]}" stroke-width=".6"/>'
            "</g>"
        )

    def _grid(self) -> Iterator[str]:
        span = self._size * _SQUARE
        lines = "".join(
            f"M{_MARGIN} {at}h{span}M{at} {_MARGIN}v{span}"
            for at in range(_MARGIN, _MARGIN + span + 1, _SQUARE)
        )
        yield f'<rect width="{self.width}" height="{self.height}" rx="8" fill="#fff"/>'
        yield f'<rect x="{_MARGIN}" y="{_MARGIN}" width="{span}" height="{span}" fill="#f1f1ee"/>'
        yield f'<path d="{lines}" stroke="#d2d2cd"/>'
        yield '<g font-size="11" fill="#666">'
        for i in range(self._size):
            labels = {(i, -1): ascii_lowercase[i], (i, self._size): ascii_lowercase[i]}
            labels |= {(-1, i): str(i + 1), (self._size, i): str(i + 1)}
            yield "".join(
                f'<text x="{x}" y="{y + 4}">{label}</text>'
                for (x, y), label in zip(map(self._centre, labels), labels.values(), strict=True)
            )
        yield "</g>"

    def _point(self, x: int, y: int) -> tuple[int, int]:
        """Where the lower left corner of a square is drawn."""
        return _MARGIN + x * _SQUARE, _MARGIN + (self._size - y) * _SQUARE

    def _centre(self, cell: Cell) -> tuple[int, int]:
        x, y = self._point(*cell)
        return x + _SQUARE // 2, y - _SQUARE // 2

    def _circle(self, cell: Cell, radius: float, paint: str) -> str:
        x, y = self._centre(cell)
        return f'<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>'

    def _emblems(self, color: Color, cells: Iterable[Cell]) -> str:
        return "".join(f"M{x} {y}{_EMBLEMS[color]}" for x, y in map(self._centre, sorted(cells)))

    def _tiles(self, cells: Iterable[Cell]) -> str:
        side = _SQUARE - 1
        corners = (self._point(*cell) for cell in sorted(cells))
        return "".join(f"M{x + 0.5} {y - 0.5}h{side}v-{side}h-{side}z" for x, y in corners)

    def _outline(self, move: Move, inset: float) -> str:
        """The boundary of a piece, drawn `inset` inside its squares."""
        edges: set[tuple[Cell, Cell]] = set()
        for x, y in move.cells:
            ring = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
            edges.update(zip(ring, ring[1:] + ring[:1], strict=True))
        # No piece is large enough to touch itself at a corner, so the boundary is one loop.
        following = {start: end for start, end in edges if (end, start) not in edges}
        points = []
        here = min(following)
        for _ in following:
            before, here = here, following[here]
            # At a bend this is the diagonal direction of travel; the inside lies to its left.
            dx, dy = following[here][0] - before[0], following[here][1] - before[1]
            if dx and dy:
                x, y = self._point(*here)
                points.append(f"{x - dy * inset:g} {y - dx * inset:g}")
        return f"M{'L'.join(points)}z"


def _rank_ink(color: Color, rank: int) -> str:
    return EDGES[color] if rank == 1 else _RUNNERS_UP[rank - 2]


def draw_svg(scene: Scene, label: str, pixels: int | None = None) -> str:
    """A document, `pixels` wide. `label` is the package's own text."""
    drawing = _Drawing(scene.variant.size)
    parts = list(drawing.territory(scene.territory)) if scene.territory else []
    parts.append(drawing.starts(scene))
    parts += [drawing.piece(color, move) for color, move in scene.pieces]
    if scene.last_move:
        parts.append(drawing.highlight(scene.last_move))
    parts += [drawing.candidate(scene.turn, m, rank) for rank, m in enumerate(scene.candidates, 1)]
    parts += drawing.ranks(scene.turn, scene.candidates)
    parts += [drawing.hand(color, *hand) for color, hand in zip(Color, scene.hands, strict=False)]
    return drawing.document(label, parts, pixels or drawing.width)
