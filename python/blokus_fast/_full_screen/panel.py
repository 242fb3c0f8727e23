"""The panel beside the board: scores, trays, analysis and the ending."""

import itertools
import textwrap
from collections.abc import Collection, Sequence
from typing import NamedTuple

from rich.segment import Segment
from textual.geometry import Region

from blokus_fast import _phrases
from blokus_fast._full_screen import wording
from blokus_fast._full_screen.board_picture import Scene
from blokus_fast._full_screen.canvas import Row, Target, spread
from blokus_fast._full_screen.palette import MUTED, PLAYED, TEXT, WHITE, Palette, style
from blokus_fast._full_screen.tray import Slot, draw_tray, lay_out, lay_out_evenly, tray_height
from blokus_fast._play import Advice, Entry, Snapshot, Waiting
from blokus_fast._safe_text import printable
from blokus_fast.board import Board
from blokus_fast.variants import LETTERS, Color

NARROWEST = 35
WIDEST = 72
_ANALYSIS_ROWS = 7
_COMMENT_ROWS = 4
_LONGEST_COMMENT = 2000


class _Arrangement(NamedTuple):
    own_scale: int
    """For the tray of the colour that the user moves next."""
    other_scale: int
    """For the other trays; 0 hides them."""
    gap: int


_ROOMIEST_FIRST = tuple(
    _Arrangement(*values)
    for values in ((2, 2, 1), (2, 1, 1), (2, 1, 0), (1, 1, 1), (1, 1, 0), (1, 0, 0), (0, 0, 0))
)


class Panel:
    """Builds the panel's rows and the targets in them."""

    def __init__(
        self,
        state: Snapshot,
        scene: Scene,
        palette: Palette,
        width: int,
        height: int,
        notes: Sequence[tuple[str, str]] = (),
    ) -> None:
        self._state = state
        self._scene = scene
        self._board = state.board
        self._palette = palette
        self._width = width
        self._height = height
        self._notes: list[Row] = [
            [Segment(line, style(color))]
            for text, color in notes
            for line in textwrap.wrap(text, width)
        ]
        self.rows: list[Row] = []
        self.targets: list[Target] = []

    def add_game(
        self, fitting: set[str], advice: Advice | None, *, analysis: bool, hands: bool = False
    ) -> None:
        """The scores and trays, as large as fit. With `hands`, a hidden tray's pieces are named."""
        board, own = self._board, self._scene.color
        comment = self._comment()
        analysis &= len(comment) + len(board.colors) + _ANALYSIS_ROWS <= self._height
        room = self._height - len(comment) - _ANALYSIS_ROWS * analysis
        pieces = tuple(Board(board.variant).pieces_left())

        def slots(scale: int) -> tuple[Slot, ...]:
            if scale == 1:
                return lay_out_evenly(pieces, self._width)
            return lay_out(pieces, self._width // scale) if scale else ()

        def names(color: Color) -> list[str]:
            return textwrap.wrap(" ".join(board.pieces_left(color)), self._width - 2) * hands

        def height(plan: _Arrangement) -> int:
            scales = [plan.own_scale] + [plan.other_scale] * (len(board.colors) - 1)
            named = sum(len(names(c)) for c in board.colors if c != own and not plan.other_scale)
            return named + sum(1 + tray_height(slots(s), s) + plan.gap for s in scales) - plan.gap

        plan = next((p for p in _ROOMIEST_FIRST if height(p) <= room), _ROOMIEST_FIRST[-1])
        for color in board.colors:
            if plan.gap if color else height(plan) < room:
                self.rows.append([])
            self._add_heading(color)
            scale = plan.own_scale if color == own else plan.other_scale
            self._add_tray(color, slots(scale), scale, fitting if color == own else None)
            for line in () if scale else names(color):
                self._add_text(line, MUTED)
        if analysis:
            self._add_analysis(advice)
        self.rows += comment

    def add_ending(self) -> None:
        """The result, and how each score came about."""
        comment = self._comment()
        for drawn, gap in itertools.product((True, False), (1, 0)):
            self.rows = []
            self._add_text(_phrases.verdict(self._board), WHITE, bold=True)
            for total in _phrases.totals(self._board):
                self._add_text(total)
            for color, _, reason, pieces in _phrases.reckonings(self._board):
                self.rows += [[]] * gap
                self._add_heading(color)
                self._add_text(reason, MUTED)
                if drawn:
                    top = len(self.rows)
                    self._add_tray(color, lay_out(tuple(pieces), self._width - 2), 1, None)
                    self.rows[top:] = [[Segment("  ", style()), *row] for row in self.rows[top:]]
                else:
                    self._add_text(" ".join(pieces), MUTED)
            if len(self.rows) + len(comment) <= self._height:
                break
        self.rows[self._height - len(comment) :] = comment

    def add_moves(self, moves: Sequence[Entry]) -> None:
        """The scores, and as much of the list of moves as fits around the present one."""
        for color in self._board.colors:
            self._add_heading(color)
        self.rows.append([])
        comment = self._comment()
        room = max(1, self._height - len(self.rows) - len(comment))
        current = next((index for index, entry in enumerate(moves) if entry.current), 0)
        first = max(0, min(current - room // 2, len(moves) - room))
        for number, ((color, move), now, main, others) in enumerate(
            moves[first : first + room], first + 1
        ):
            self.targets.append(Target(Region(0, len(self.rows), self._width, 1), f"go({number})"))
            look = style(TEXT if main else MUTED, reverse=now)
            left = [
                Segment(f"{number:>3}{' ' if main else '*'}", look),
                Segment(f"{LETTERS[color]} ", style(self._palette.pieces[color], reverse=now)),
                Segment(f"{move.piece:<2} {move}", look),
            ]
            more = [Segment(f"+{len(others)}", style(MUTED))] * bool(others)
            self.rows.append(spread(left, more, self._width))
        self.rows += comment

    def _add_heading(self, color: Color) -> None:
        board, paint = self._board, self._palette.pieces[color]
        to_move = color == board.turn and not board.is_game_over()
        name = f" {str(color).title()} "
        if self._scene.territory and not board.is_game_over():
            prospects = self._scene.territory.colors[color]
            note = f"reach {len(prospects.reachable)}, alone {len(prospects.reserved)}"
        else:
            note = wording.seat_name(self._state, color)
            if not board.is_game_over() and not board.count_moves(color):
                note = f"{note}, out" if note else "out"
        left = [
            Segment("▶" if to_move else " ", style(WHITE, bold=True)),
            Segment(name, style(paint, bold=True, reverse=to_move and self._palette.mono)),
            Segment(f" {note}", style(MUTED)),
        ]
        score = Segment(_phrases.points(board.scores()[color]), style(WHITE, bold=True))
        self.rows.append(spread(left, [score], self._width))

    def _add_tray(
        self, color: Color, slots: tuple[Slot, ...], scale: int, fitting: set[str] | None
    ) -> None:
        """Played pieces leave a shadow, so the rest stay put. Only the user's has `fitting`."""
        scene, palette = self._scene, self._palette
        hand = self._board.pieces_left(color)
        if self._board.is_game_over():
            stuck: Collection[str] = ()
        elif scene.territory:
            stuck = scene.territory.colors[color].dead_pieces
        elif fitting is not None:
            stuck = set(hand) - fitting
        else:
            stuck = () if self._board.count_moves(color) else set(hand)
        held = scene.ghost.piece if scene.ghost and fitting is not None else None
        painted, lit = [], None
        for slot in slots:
            if slot.piece not in hand:
                if not palette.plain:
                    painted.append((slot, PLAYED, False))
                continue
            hand.remove(slot.piece)
            if fitting is not None:
                area = slot.region(scale).translate((0, len(self.rows)))
                self.targets.append(Target(area, f"pick('{slot.piece}')"))
            if slot.piece == held:
                held, lit = None, slot
                painted.append((slot, WHITE, False))
            else:
                dark = slot.piece in stuck
                paint = (palette.tints if dark else palette.pieces)[color]
                painted.append((slot, paint, dark and palette.mono))
        height = tray_height(slots, scale)
        self.rows += draw_tray(tuple(painted), height, scale, lit if palette.mono else None)

    def _add_analysis(self, advice: Advice | None) -> None:
        self.rows.append([])
        if advice is None:
            waiting = self._state.waiting is Waiting.ENGINE
            self._add_text("Analysis waits for your turn." if waiting else "Analysing...", MUTED)
            return
        effort = f"{advice.analysis.nodes:,} nodes" if advice.analysis else "Solver"
        titles = [Segment("win margin" if advice.analysis else "", style(MUTED))]
        self.rows.append(spread([Segment(effort, style(MUTED))], titles, self._width))
        for rank, (move, reason) in enumerate(advice.hints):
            self.targets.append(Target(Region(0, len(self.rows), self._width, 1), f"take({rank})"))
            look = style(WHITE, bold=True) if move == self._scene.ghost else style()
            figures = ""
            if advice.analysis:
                candidate = advice.analysis[rank]
                figures = f"{candidate.win_chance:>4.0%} {candidate.margin:>+6.1f}"
            name = Segment(f"{move.piece:<2} {move}", look)
            self.rows.append(spread([name], [Segment(figures, look)], self._width))
            if not figures:
                self._add_text(reason, MUTED)

    def _comment(self) -> list[Row]:
        text = self._state.comment[:_LONGEST_COMMENT] if self._state.studying else ""
        rows = max(_COMMENT_ROWS, self._height // 5)
        lines = textwrap.wrap(printable(" ".join(text.split())), self._width, max_lines=rows)
        said = self._notes + [[Segment(line, style(TEXT))] for line in lines]
        return [[], *said] if said else []

    def _add_text(self, text: str, color: str = TEXT, *, bold: bool = False) -> None:
        for line in textwrap.wrap(text, self._width - 2):
            self.rows.append([Segment(f"  {line}", style(color, bold=bold))])
