"""The game screen's widgets, and how the state of play is drawn on them."""

from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.widget import Widget

from blokus_fast._drawing import board_size, cell_at
from blokus_fast._full_screen import panel
from blokus_fast._full_screen.bars import evaluation_bar, key_bar
from blokus_fast._full_screen.board_picture import Scene, draw_board
from blokus_fast._full_screen.canvas import Canvas, spread, width_of
from blokus_fast._full_screen.palette import BAR, MUTED, TEXT, WHITE, Palette, style
from blokus_fast._full_screen.status import Status
from blokus_fast._play import Advice, Entry, Snapshot
from blokus_fast.pieces import Cell

_SCALES = (8, 6, 4, 3, 2)
_BAR_ROWS = 3
_GAP = 1


class Frame(NamedTuple):
    """Everything that is on the screen."""

    state: Snapshot
    scene: Scene
    fitting: set[str]
    """The pieces that the user's colour could place now."""
    status: Status
    keys: list[tuple[str, str, str]]
    advice: Advice | None
    analysis: bool
    chances: tuple[float, ...] | None
    """For the evaluation bar; None hides it."""
    notes: str = ""
    """What the coach says."""
    moves: list[Entry] | None = None
    """The list of moves, to show instead of the trays."""
    mode: str = ""


class BoardCanvas(Canvas):
    """The board, which reports the square under the mouse."""

    class Pointed(Message):
        """The mouse is on a square; `button` is 0 unless it was clicked."""

        def __init__(self, cell: Cell, button: int) -> None:
            super().__init__()
            self.cell = cell
            self.button = button

    squares = 20
    scale = 2

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._report(event, 0)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._report(event, event.button)

    def _report(self, event: events.MouseEvent, button: int) -> None:
        if cell := cell_at(event.x, event.y, self.squares, self.scale):
            self.post_message(self.Pointed(cell, button))


class Table(Widget):
    """The title, board, panel, status and keys, as large as the terminal allows."""

    DEFAULT_CSS = """
    Table Horizontal { height: 1fr; align: center middle; }
    Table #title, Table #status, Table #keys { height: 1; }
    """

    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self._palette = palette
        self._title = Canvas("title")
        self._board = BoardCanvas("board")
        self._panel = Canvas("panel")
        self._status = Canvas("status")
        self._keys = Canvas("keys", BAR)

    def compose(self) -> ComposeResult:
        yield self._title
        yield Horizontal(self._board, self._panel)
        yield self._status
        yield self._keys

    def draw(self, frame: Frame) -> None:
        """Show a frame."""
        width, height = self.app.size
        board = frame.state.board
        scale = self._scale(board.size, width, height)
        board_width, board_height = board_size(board.size, scale or 2)
        gap = _GAP + (width - board_width - panel.NARROWEST > 2 * _GAP)
        panel_width = max(panel.NARROWEST, min(panel.WIDEST, width - board_width - gap - 1))
        panel_height = max(board_height, min(height - _BAR_ROWS, 21))
        self._board.squares, self._board.scale = board.size, scale or 2
        self._board.styles.width, self._board.styles.height = board_width, board_height
        self._panel.styles.width, self._panel.styles.height = panel_width, panel_height
        self._board.styles.margin = ((panel_height - board_height) // 2, gap, 0, 0)
        self._board.show(draw_board(frame.scene, self._palette, scale or 2))

        text, color = frame.status
        # What is too long for the status line is said in the panel, where it can wrap.
        notes = [(frame.notes, TEXT), (text * (len(text) >= width), color)]
        text *= len(text) < width
        side = panel.Panel(
            frame.state, frame.scene, self._palette, panel_width, panel_height, notes
        )
        if frame.moves is not None:
            side.add_moves(frame.moves)
        elif board.is_game_over() and not frame.mode:
            side.add_ending()
        else:
            side.add_game(
                frame.fitting, frame.advice, analysis=frame.analysis, hands=bool(frame.mode)
            )
        self._panel.show(side.rows, side.targets)

        used = board_width + gap + panel_width
        margin = max(0, (width - used) // 2)
        indent = " " * max(1, margin)
        self._draw_title(frame, indent, min(width, margin + used), panel_width)
        if scale is None:
            text = "Enlarge the terminal to 80x24 to see everything."
        if len(indent + text) > width:
            indent = " "
        self._status.show([[Segment(indent + text, style(color))]])
        row, targets = key_bar(frame.keys, width)
        self._keys.show([row], targets)

    def _scale(self, squares: int, width: int, height: int) -> int | None:
        for scale in _SCALES:
            columns, rows = board_size(squares, scale)
            fits = columns + _GAP + panel.NARROWEST <= width and rows + _BAR_ROWS <= height
            # An odd scale splits characters between two squares, which takes colour.
            if fits and not (scale % 2 and self._palette.plain):
                return scale
        return None

    def _draw_title(self, frame: Frame, indent: str, width: int, bar_width: int) -> None:
        state, board = frame.state, frame.state.board
        notes = [
            board.variant,
            "game over" if board.is_game_over() else f"move {board.move_number}",
        ]
        notes += [frame.mode or ("variation" if state.aside else "study")] * state.studying
        notes += ["retry"] * (state.retrying and not state.studying)
        notes += [rule for rule in (board.scoring, board.start) if rule in ("basic", "any-corner")]
        left = [
            Segment(f"{indent}Blokus", style(WHITE, bold=True)),
            Segment("".join(f" · {note}" for note in notes), style(MUTED)),
        ]
        right = []
        if frame.chances:
            right = evaluation_bar(
                board.info, frame.chances, self._palette, min(bar_width, width - width_of(left) - 1)
            )
        self._title.show([spread(left, right, width)])
