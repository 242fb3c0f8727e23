"""A position and the moves that led to it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from blokus_fast import _checks, _core, _shapes
from blokus_fast._drawing import Scene, draw_svg, draw_text
from blokus_fast._positions import (
    Setup,
    empty_position,
    infer,
    read_array,
    read_diagram,
    read_text,
    split_lines,
    with_turn,
    write_text,
)
from blokus_fast.errors import IllegalMoveError, illegal
from blokus_fast.legal_moves import LegalMoves
from blokus_fast.move import Move, MoveLike, as_move, code_of, parse_square, square_name
from blokus_fast.pieces import MIRROR, SYMMETRY_COUNT, Cell, find_piece, images, rotation
from blokus_fast.variants import (
    LETTERS,
    SCORINGS,
    STARTS,
    VARIANTS,
    Color,
    Variant,
    as_color,
    find_variant,
    side_names,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_COLORS = tuple(Color)


class Placement(NamedTuple):
    """A piece on the board."""

    color: Color
    move: Move


class Board:
    """A game in progress.

    Colours that cannot move are skipped at once, so `turn` has a move until the game is over.
    A skip is not a move: it has no number, is never the last move and is not undone by itself.

    >>> board = Board("duo")
    >>> board.push("e10,f10,f9")
    >>> board.turn, len(board.legal_moves)
    (<Color.YELLOW: 1>, 414)
    >>> board.push("a1")
    Traceback (most recent call last):
        ...
    blokus_fast.IllegalMoveError: a1: yellow's first piece must cover the start square j5
    """

    __slots__ = ("_history", "_info", "_position", "_scoring", "_setup", "_start")

    def __init__(
        self, variant: str = "classic", *, scoring: str = "advanced", start: str = "own-corner"
    ) -> None:
        self._info = find_variant(variant)
        self._scoring = _checks.choice("scoring", scoring, SCORINGS)
        self._start = _checks.choice("start", start, STARTS)
        self._position = empty_position(self._info.name, scoring, start)
        self._setup: tuple[Placement, ...] = ()
        # Each move with the position before it.
        self._history: list[tuple[_core.Position, Placement]] = []

    @classmethod
    def from_pieces(
        cls,
        variant: str,
        pieces: Iterable[tuple[int | str, MoveLike]],
        *,
        turn: int | str = Color.BLUE,
        scoring: str = "advanced",
        start: str = "own-corner",
    ) -> Board:
        """A board set up with (colour, move) pairs, which cannot be undone.

        The pieces must exist and not overlap; how they touch is not checked. Their order matters
        only for the bonus for ending on the single square.
        """
        board = cls(variant, scoring=scoring, start=start)
        for color, move in pieces:
            board.push_as(color, move, strict=False)
        board._setup = board.history
        board._history = []
        board.turn = board._color(turn)
        return board

    @classmethod
    def from_numpy(
        cls,
        grid: ArrayLike,
        variant: str | None = None,
        *,
        turn: int | str | None = None,
        scoring: str = "advanced",
        start: str | None = None,
        single_last: Iterable[int | str] = (),
        strict: bool = True,
    ) -> Board:
        """The board whose `to_numpy()` is `grid`. ValueError says why a board is impossible.

        The pieces are inferred, and so are `variant`, `turn` and `start` unless given.
        `single_last` lists the colours that placed every piece and ended on the single square.
        Without `strict`, pieces need not be linked to a start square, nor the turns add up.
        """
        variants = list(VARIANTS) if variant is None else [variant]
        setup = infer(*read_array(grid), variants, scoring, start, single_last, strict)
        return cls._from_setup(with_turn(setup, turn, strict))

    @classmethod
    def from_diagram(
        cls,
        text: str,
        variant: str | None = None,
        *,
        turn: int | str | None = None,
        scoring: str | None = None,
        start: str | None = None,
        single_last: Iterable[int | str] = (),
        strict: bool = True,
    ) -> Board:
        """As `from_numpy`, from a drawn board such as `str(board)`, a sheet or a printed array.

        >>> board = Board("duo")
        >>> board.push("e10,f10,f9")
        >>> Board.from_diagram(str(board)) == board
        True
        """
        lines = split_lines(_checks.instance("diagram", text, str))
        setup, _, _ = read_diagram(lines, variant, scoring, start, turn, single_last, strict)
        return cls._from_setup(setup)

    @classmethod
    def from_text(cls, text: str) -> Board:
        """The board whose `to_text()` is `text`."""
        return cls._from_setup(read_text(text))

    def to_text(self) -> str:
        """The rules, pieces and turn on one line, without the history.

        >>> board = Board("duo")
        >>> board.push("e10,f10,f9")
        >>> board.to_text()
        'bf1:duo:14/14/14/14/4BB8/5B8/14/14/14/14/14/14/14/14:Y'
        """
        pieces = [*self._setup, *self.history]
        setup = Setup(self.variant, self._scoring, self._start, pieces, self.turn)
        return write_text(setup, self._position)

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> Board:
        """The board whose `to_json()` is `fields`, with its history."""
        try:
            pieces = [(piece["color"], piece["move"]) for piece in fields["pieces"]]
            made = _checks.integer("move_number", fields["move_number"], 1, len(pieces) + 1) - 1
            setup, moves = pieces[: len(pieces) - made], pieces[len(pieces) - made :]
            rules = {"scoring": fields["scoring"], "start": fields["start"]}
            board, turn = cls.from_pieces(fields["variant"], setup, **rules), fields["turn"]
        except KeyError as error:
            raise ValueError(f"the board's JSON lacks the field {error}") from None
        for color, move in moves:
            board.turn = color
            board.push_as(color, move, strict=False)
        board.turn = turn or board.turn
        return board

    def to_json(self) -> _shapes.Position:
        """The fields that `blokus-fast show --json` prints."""
        pieces = self._setup + self.history
        return {
            **position_json(self),
            "rows": _letter_rows(pieces, self.size),
            "pieces": list(map(placement_json, pieces)),
            "pieces_left": [self.pieces_left(color) for color in self.colors],
            "last_move": str(self.last_move) if self.last_move else None,
        }

    # The rules in force.

    @property
    def variant(self) -> str:
        """The name of the variant."""
        return self._info.name

    @property
    def info(self) -> Variant:
        """The variant's size, colours, players and sides."""
        return self._info

    @property
    def scoring(self) -> str:
        """`advanced` or `basic`."""
        return self._scoring

    @property
    def start(self) -> str:
        """`own-corner` or `any-corner`."""
        return self._start

    @property
    def size(self) -> int:
        """Squares along each edge."""
        return self._info.size

    @property
    def colors(self) -> tuple[Color, ...]:
        """The colours, in order of play."""
        return self._info.colors

    # Whose move it is.

    @property
    def turn(self) -> Color:
        """The colour to move. Setting a blocked colour passes the turn to the next that is not."""
        return _COLORS[self._position.turn()]

    @turn.setter
    def turn(self, color: int | str) -> None:
        self._position = self._position.with_turn(self._color(color))

    @property
    def player(self) -> int:
        """The player, from 0, who chooses the next move; this covers the shared colour."""
        return self._position.player(self._position.turn())

    @property
    def side(self) -> int:
        """The side, from 0, of the player who chooses the next move."""
        return self._position.side_to_move()

    # Making and taking back moves.

    def push(self, move: MoveLike) -> None:
        """Place a piece of the colour to move. An illegal move raises and changes nothing."""
        if self._position.over():
            raise illegal(f"{as_move(move)}: the game is over", "game-over")
        self.push_as(self._position.turn(), move)

    def push_as(self, color: int | str, move: MoveLike, *, strict: bool = True) -> None:
        """Place a piece of any colour, as records and GTP may; play goes on from the next colour.

        Without `strict`, the rules about start squares, corners and edges are waived.
        """
        placement = Placement(self._color(color), as_move(move))
        position = self._position.placed(placement.color, code_of(placement.move), bool(strict))
        self._history.append((self._position, placement))
        self._position = position

    def pop(self) -> Move:
        """Take back the last move and return it. Raises IndexError if there is none."""
        if not self._history:
            raise IndexError("there is no move to take back")
        self._position, placement = self._history.pop()
        return placement.move

    @property
    def history(self) -> tuple[Placement, ...]:
        """The moves made, each with its colour."""
        return tuple(placement for _, placement in self._history)

    @property
    def setup(self) -> tuple[Placement, ...]:
        """The pieces that were on the board before the first move."""
        return self._setup

    @property
    def last_move(self) -> Move | None:
        """The move that `pop` would take back."""
        return self._history[-1][1].move if self._history else None

    @property
    def move_number(self) -> int:
        """The number of the next move, from 1, counting the moves of all colours."""
        return len(self._history) + 1

    def root(self) -> Board:
        """A copy with every move taken back."""
        board = self.copy()
        while board._history:
            board.pop()
        return board

    # What may be played.

    @property
    def legal_moves(self) -> LegalMoves:
        """The moves of the colour to move."""
        return LegalMoves(self._position, self._position.turn())

    def moves(
        self,
        color: int | str | None = None,
        *,
        piece: str | None = None,
        square: str | Cell | None = None,
    ) -> list[Move]:
        """The legal moves of any colour, optionally only of one piece or over one square.

        >>> Board("duo").moves(Color.YELLOW, piece="2", square="j6")
        [Move('j5,j6')]
        """
        moves = list(LegalMoves(self._position, self._color_or_turn(color)))
        if piece is not None:
            name = find_piece(piece).name
            moves = [move for move in moves if move.piece == name]
        if square is not None:
            cell = parse_square(square)
            square_index(self, cell)
            moves = [move for move in moves if cell in move.cells]
        return moves

    def count_moves(self, color: int | str | None = None) -> int:
        """How many legal moves a colour has."""
        return self._position.count(self._color_or_turn(color))

    def why_illegal(self, move: MoveLike, color: int | str | None = None) -> str | None:
        """The rule that a move would break, or None if it is legal."""
        mover = self._color_or_turn(color)
        try:
            return self._position.objection(mover, code_of(as_move(move)), True)
        except IllegalMoveError as error:  # No board has room for it, or it is no piece.
            return str(error).rpartition(": ")[2]

    def pieces_left(self, color: int | str | None = None) -> list[str]:
        """The names of the pieces in a colour's hand, smallest first; junior's appear twice."""
        hand = self._position.hand(self._color_or_turn(color))
        return [_core.PIECE_NAMES[piece] for piece in hand]

    def squares_left(self, color: int | str | None = None) -> int:
        """The total size of the pieces in a colour's hand."""
        return self._position.squares_left(self._color_or_turn(color))

    # How the game stands.

    def is_game_over(self) -> bool:
        """Whether no colour can move."""
        return self._position.over()

    def scores(self) -> list[int]:
        """Each colour's score if the game ended now."""
        return self._position.scores()

    def side_scores(self) -> list[int]:
        """Each side's total."""
        return self._position.side_scores()

    def winners(self) -> list[int]:
        """The sides that won: several for a tie, and none before the end or for a failed solo."""
        leaders = self._position.leaders() if self._position.over() else []
        return [side for side, leads in enumerate(leaders) if leads]

    # The squares.

    def color_at(self, square: str | Cell) -> Color | None:
        """The colour on a square, or None if it is empty."""
        index = square_index(self, parse_square(square))
        return next((c for c in self.colors if self._position.cells(c)[index]), None)

    def to_numpy(self) -> NDArray[np.int8]:
        """The colour on each square, or -1. Like all our arrays it is indexed [y, x] from a1."""
        grid = sum(self.cells(color).astype("int8") * (int(color) + 1) for color in self.colors)
        return grid - 1  # type: ignore[return-value]

    def cells(self, color: int | str | None = None) -> NDArray[np.bool_]:
        """The squares that a colour covers."""
        return self._array(self._position.cells(self._color_or_turn(color)))

    def free(self, color: int | str | None = None) -> NDArray[np.bool_]:
        """The empty squares that share no edge with a colour."""
        return self._array(self._position.free(self._color_or_turn(color)))

    def anchors(self, color: int | str | None = None) -> NDArray[np.bool_]:
        """The free squares at a colour's corners, one of which its next piece must cover."""
        return self._array(self._position.anchors(self._color_or_turn(color)))

    # Symmetry.

    def transformed(self, symmetry: int) -> Board:
        """An equivalent position, without history, under one of the eight symmetries.

        Bit 0 of `symmetry` mirrors x, bit 1 mirrors y, and then bit 2 swaps x and y. Start squares
        stay where they are, so it raises ValueError if one that is still needed would have to move.
        """
        if (board := self._image(symmetry)) is None:
            raise ValueError("that would move the start square of a colour that has not opened")
        return board

    def rotated(self, turns: int = 1) -> Board:
        """The position after quarter turns clockwise; see `transformed`."""
        return self.transformed(rotation(turns))

    def mirrored(self) -> Board:
        """The position with left and right exchanged; see `transformed`."""
        return self.transformed(MIRROR)

    def canonical_key(self) -> int:
        """Like `key`, but the same for all that `transformed` gives."""
        return min(b.key() for s in range(SYMMETRY_COUNT) if (b := self._image(s)) is not None)

    # Python's protocols.

    def key(self) -> int:
        """A 64-bit hash of the rules, pieces and turn, whatever the order of the moves."""
        return self._position.key()

    def copy(self) -> Board:
        """An independent board with the same history."""
        board = object.__new__(type(self))
        for name in Board.__slots__:
            setattr(board, name, getattr(self, name))
        board._history = list(self._history)
        return board

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Board:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return {
            "rules": (self.variant, self._scoring, self._start),
            "setup": [(int(color), str(move)) for color, move in self._setup],
            "moves": [(pos.turn(), int(color), str(move)) for pos, (color, move) in self._history],
            "turn": int(self.turn),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        variant, scoring, start = state["rules"]
        board = Board.from_pieces(variant, state["setup"], scoring=scoring, start=start)
        for turn, color, move in state["moves"]:
            board.turn = turn
            board.push_as(color, move, strict=False)
        board.turn = state["turn"]
        for name in Board.__slots__:
            setattr(self, name, getattr(board, name))

    def __eq__(self, other: object) -> bool:
        """Boards are equal when their rules, pieces, scores and turn are."""
        return self._position == other._position if isinstance(other, Board) else NotImplemented

    def __repr__(self) -> str:
        return f"<Board {self._caption()}>"

    def __str__(self) -> str:
        return draw_text(scene_of(self))

    def _repr_svg_(self) -> str:
        return draw_svg(scene_of(self), f"Blokus: {self._caption()}")

    def _caption(self) -> str:
        state = "game over" if self.is_game_over() else f"{self.turn} to move"
        return f"{self.variant}, move {self.move_number}, {state}"

    @classmethod
    def _from_setup(cls, setup: Setup) -> Board:
        variant, scoring, start, pieces, turn = setup
        return cls.from_pieces(variant, pieces, turn=turn, scoring=scoring, start=start)

    def _image(self, symmetry: int) -> Board | None:
        placed = self._setup + self.history
        starts = self._info.starts
        for color in set(self.colors) - {color for color, _ in placed}:
            needed = starts if self._start == "any-corner" else [starts[color]]
            if set(images(needed, symmetry, self.size)) != set(needed):
                return None
        pieces = [(color, move.transformed(symmetry, self.size)) for color, move in placed]
        return self._from_setup(Setup(self.variant, self._scoring, self._start, pieces, self.turn))

    def _color(self, color: int | str) -> Color:
        return as_color(color, len(self._info.colors))

    def _color_or_turn(self, color: int | str | None) -> int:
        return self._position.turn() if color is None else self._color(color)

    def _array(self, mask: bytes) -> NDArray[np.bool_]:
        import numpy as np  # Importing it takes longer than all of this package.

        return np.frombuffer(bytearray(mask), dtype=np.bool_).reshape(self.size, self.size)


def position_of(board: Board) -> _core.Position:
    """The core's form of a board. For use inside the package."""
    return board._position


def history_of(board: Board) -> tuple[_core.Position, list[tuple[int, int]], int]:
    """The first position, the moves since, and the turn. For use inside the package."""
    start = board._history[0][0] if board._history else board._position
    return start, [(color, code_of(move)) for _, (color, move) in board._history], board.turn


def square_index(board: Board, cell: tuple[int, int]) -> int:
    """A square's place in the core's masks. For use inside the package."""
    x, y = cell
    if not (0 <= x < board.size and 0 <= y < board.size):
        raise ValueError(f"{square_name(cell)} is off the board")
    return y * board.size + x


def scene_of(board: Board) -> Scene:
    """What a plain picture of a board shows. For use inside the package."""
    return Scene(board.info, board.start, board.setup + board.history, board.turn, board.last_move)


def placement_json(placement: Placement) -> _shapes.Placement:
    """A piece on the board as plain values. For use inside the package."""
    color, move = placement
    return {"color": _shapes.COLORS[color], "piece": move.piece, "move": str(move)}


def position_json(board: Board) -> _shapes.Summary:
    """The fields that every JSON report on a position starts with. For use inside the package."""
    over = board.is_game_over()
    return {
        "position": board.to_text(),
        "variant": board.variant,
        "scoring": board.scoring,
        "start": board.start,
        "move_number": board.move_number,
        "turn": None if over else _shapes.COLORS[board.turn],
        "side": None if over else board.side,
        "sides": side_names(board.info),
        "game_over": over,
        "scores": board.scores(),
        "side_scores": board.side_scores(),
        "winners": board.winners(),
    }


def _letter_rows(pieces: Iterable[tuple[Color, Move]], size: int) -> list[str]:
    """The rows of a board, top first, with a colour's letter or a dot for each square."""
    rows = [["."] * size for _ in range(size)]
    for color, move in pieces:
        for x, y in move.cells:
            rows[y][x] = LETTERS[color]
    return ["".join(row) for row in reversed(rows)]
