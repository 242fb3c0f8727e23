"""Reads a list of moves, as people type it or a spreadsheet saves it."""

import csv
import re
from collections.abc import Iterator

from blokus_fast._positions import ANY_COLOR, CODE, COLOR_WORDS, read_code
from blokus_fast._safe_text import quote
from blokus_fast.board import Board
from blokus_fast.errors import IllegalMoveError, InvalidMoveError
from blokus_fast.move import Move
from blokus_fast.pieces import PIECES, find_piece
from blokus_fast.records._game import Game
from blokus_fast.variants import Color

MAX_LENGTH = 100_000

_COLORS = {**COLOR_WORDS, **{color.name[0].lower(): color for color in Color}, "w": Color.YELLOW}
_COMMENT = re.compile(r"#(?![0-9])")
_LIKE_A_MOVE = re.compile(rf"\b(?:[a-z][0-9]|pass\b|{CODE.pattern}\b)", re.IGNORECASE)
_ROW_NUMBER = re.compile(r"\A\W*?[0-9]++:?(?=[\s,;\"]|$)")
# Whatever may stand between moves. W and Y are pieces if an orientation follows.
_BETWEEN = re.compile(
    rf"""[;"] | \#[0-9]++[.:]? | (?<![^\s,;"])[0-9]++[.)]
    | \b(?P<color>{ANY_COLOR}|[bwyrg](?![\s/:]++[0-7][\s@:]))\b:?
    | (?P<skip>\bpass\b|\b0000\b|----)
    | \[(?P<piece>\w{{1,2}})\] | \b(?P<named>\w[0-9]?):(?![0-7]:)""",
    re.IGNORECASE | re.VERBOSE,
)
_MOVE_COLUMNS = re.compile(rf"moves?|squares?|cells?|colou?r|{ANY_COLOR}", re.IGNORECASE)


def read_moves(text: str, board: Board, *, variant_given: bool) -> Game:
    """The game that the moves make on an empty board. Titles and comments become its comments."""
    if len(text) > MAX_LENGTH:
        raise ValueError("not a game record, and too long to be a list of moves")
    reader, notes = _MoveReader(board), dict[int, list[str]]()
    title = ""
    for number, moves, comment in _lines(text.replace("\ufeff", "")):
        if not board.history and re.search(r"\w", moves) and not _LIKE_A_MOVE.search(moves):
            title, comment = title or moves, f"{moves.strip(' ,;')} {comment}"
            moves = ""
        try:
            reader.read_line(moves)
        except ValueError as error:
            hint = ""
            if isinstance(error, InvalidMoveError):
                hint = " (if it is a note, put # before it)"
            elif not (board.history or variant_given):
                hint = " (the variant is classic unless you name another)"
            raise ValueError(f"line {number}, move {board.move_number}: {error}{hint}") from None
        if comment.strip():
            notes.setdefault(len(board.history), []).append(comment.strip())
    if title and not board.history:
        forms = "a list of moves, a game record, a diagram or a position text"
        raise ValueError(f"{quote(title)} does not begin {forms}")
    game = Game.from_board(board)
    for number, node in enumerate((game.root, *game.mainline())):
        node.comment = "\n".join(notes.get(number, ()))
    return game


def _lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line's number, its moves and its comment. A sheet's columns are sorted into those."""
    header: list[str] = []
    separator = ""
    for number, line in enumerate(text.split("\n"), 1):
        cells = _cells(line, separator) if header else []
        if len(cells) == len(header) > 0:
            yield number, *_sort_cells(header, cells)
            continue
        moves, comment = [*_COMMENT.split(line, 1), ""][:2]
        for mark in ",;\t" if not _LIKE_A_MOVE.search(line) else "":
            names = _cells(line, mark)
            if len(names) > 1 and any(map(_MOVE_COLUMNS.fullmatch, names)):
                header, separator, moves, comment = names, mark, "", ""
        yield number, moves, comment


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator), [])]


def _sort_cells(header: list[str], cells: list[str]) -> tuple[str, str]:
    pieces, moves, notes = [], [], []
    for name, cell in zip(header, cells, strict=True):
        if name.lower() == "piece" and cell:
            pieces.append(f"[{cell}]")
        elif re.match("comment|note|remark", name, re.IGNORECASE):
            notes.append(cell)
        elif not cell or (cell.rstrip(".").isdigit() and cell != "0000"):
            continue
        elif _MOVE_COLUMNS.fullmatch(name) or _LIKE_A_MOVE.match(cell) or cell.lower() in _COLORS:
            moves.append(cell)
        else:
            notes.append(f"{name}: {cell}")
    moves.sort(key=lambda cell: cell.lower() not in _COLORS)
    return ";".join(pieces + moves), "; ".join(filter(None, notes))


class _MoveReader:
    """Plays moves, and checks them against the colours and pieces that are named before them."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._color = self._piece = ""

    def read_line(self, line: str) -> None:
        line = line if _is_move(line) else _ROW_NUMBER.sub("", line, 1)
        start = 0
        for mark in _BETWEEN.finditer(line):
            self._read_clause(line[start : mark.start()])
            start = mark.end()
            if self._color and mark["color"]:
                raise InvalidMoveError(f"{quote(self._color)} has no move after it")
            self._color = mark["color"] or self._color
            self._piece = mark["piece"] or mark["named"] or self._piece
            if mark["skip"]:
                self._skip()
        self._read_clause(line[start:])
        if self._color or self._piece:
            raise InvalidMoveError(f"{quote(self._color or self._piece)} has no move after it")

    def _read_clause(self, clause: str) -> None:
        """Spaces separate moves, except in a clause that reads as just one."""
        clause = ",".join(part.strip() for part in clause.split(",")).strip(",")
        words = [clause] if "," not in clause and _is_move(clause) else clause.split()
        for word, following in zip(words, [*words[1:], ""][: len(words)], strict=True):
            # L4 is a piece and a square. It is the piece if the mover can then play that piece.
            names_a_piece = word.upper() in PIECES and _is_move(following)
            if names_a_piece and following in self._board.legal_moves:
                self._piece = word
            else:
                self._play(word)

    def _play(self, word: str) -> None:
        board = self._board
        if CODE.fullmatch(word) and len(board.colors) != 2:
            raise IllegalMoveError(f"{word} is a four-character code, which only duo has")
        move = read_code(word) if CODE.fullmatch(word) else Move(word)
        if self._piece and find_piece(self._piece).name != move.piece:
            raise ValueError(f"{move} is the piece {move.piece}, not {quote(self._piece)}")
        if self._color and not board.is_game_over() and board.turn not in self._named_colors():
            cause = f"{move} is given to {self._color}, but {board.turn} is to move"
            raise ValueError(f"{cause}: add the missing move")
        board.push(move)
        self._color = self._piece = ""

    def _skip(self) -> None:
        colors = self._named_colors() if self._color else self._board.colors
        if all(self._board.count_moves(c) for c in colors if c in self._board.colors):
            raise ValueError("a colour that can move may not pass: give its move")
        self._color = ""

    def _named_colors(self) -> list[Color]:
        word, colors = self._color.lower(), self._board.colors
        if word in ("b", "w", "black", "white") and self._board.info.sides == 2:
            return list(colors[_COLORS[word] :: 2])
        # Green has been the first of two colours, and the second.
        return list(colors) if len(colors) == 2 and word[0] == "g" else [_COLORS[word]]


def _is_move(text: str) -> bool:
    try:
        Move(text)
    except ValueError:
        return False
    return True
