"""Reads a board drawn in characters, or in the cells of a spreadsheet."""

import csv
import re
from string import ascii_lowercase
from typing import NamedTuple

from blokus_fast import _checks
from blokus_fast._positions.captions import PENTOBI_SYMBOLS, Captions, read_captions
from blokus_fast._positions.inference import SIZES
from blokus_fast._positions.setup import Squares
from blokus_fast._safe_text import plain_lines, quote
from blokus_fast.move import square_name
from blokus_fast.variants import LETTERS, VARIANTS, Color

MAX_LENGTH = 100_000

_LETTERS = {
    **dict(zip(LETTERS, Color, strict=True)),
    **dict(zip(LETTERS.lower(), Color, strict=True)),
    **dict(zip(PENTOBI_SYMBOLS, Color, strict=True)),
    **dict.fromkeys("Ww", Color.YELLOW),
}
_DIGITS = dict(zip("1234", Color, strict=True))
_BLANK = " "
_EMPTY = f".-_+0{_BLANK}\N{MIDDLE DOT}"
_SYMBOLS = frozenset([*_LETTERS, *_DIGITS, *_EMPTY, "x"])

_ANSI = re.compile(r"\x1b\[[0-9;]*+m")
_LABELLED = re.compile(r"\s*+([0-9]{1,2}(?![0-9]))?\s*+(.*)")
_OUR_COLUMNS = " ".join(ascii_lowercase[: min(SIZES)])


class Diagram(NamedTuple):
    """What a diagram shows."""

    size: int
    squares: Squares
    captions: Captions


class _Row(NamedTuple):
    line: int
    label: str
    parts: list[str]
    """The symbols, and then perhaps the label again and notes."""


def is_diagram(text: str) -> bool:
    """Whether the text is meant as a diagram, be it a faulty one."""
    return len(_sort_lines(text[:MAX_LENGTH])[0]) >= 3


def captions_of(text: str) -> str:
    """The lines of a diagram that hold words, and no squares."""
    lines = (line.strip(" ,;\t") for line in _sort_lines(text)[1].values())
    return "\n".join(line for line in lines if re.search(r"[^\W\d_]{2}", line))


def read_diagram(text: str, start: str | None) -> Diagram:
    """The contents of a diagram. `start` is the rule for first moves, if it is known."""
    if len(_checks.instance("diagram", text, str)) > MAX_LENGTH:
        raise ValueError(f"a diagram may have at most {MAX_LENGTH:,} characters")
    rows, captions = _sort_lines(text)
    size = len(rows)
    if size not in SIZES:
        sizes = " or ".join(map(str, SIZES))
        blank = any(_BLANK in row.parts[0] for row in rows)
        mend = ": with blank squares, number the rows or take out spare empty ones" * blank
        raise ValueError(f"the diagram has {size} rows of squares, but a board has {sizes}{mend}")
    # Only our own pictures use small letters, x and digits for marks on empty squares.
    ours = any(_OUR_COLUMNS in line for line in captions.values())
    labels, symbols = [], []
    for row in rows:
        label, squares, note = _split_row(row, size)
        labels.append(label)
        symbols.append(squares)
        captions[row.line] = note
    used = set("".join(symbols))
    pieces = _LETTERS if used & _LETTERS.keys() or (ours and "." in used) else _DIGITS
    marks = LETTERS.lower() + "x" if ours and used & set(LETTERS) and used & set("+x") else ""

    drawn = {}
    for y, row, squares in zip(reversed(range(size)), rows, symbols, strict=True):
        for x, symbol in enumerate(squares):
            if symbol in pieces and symbol not in marks:
                drawn[x, y] = pieces[symbol]
            elif symbol not in _EMPTY + marks:
                where = f"line {row.line}: {quote(symbol)} on {square_name((x, y))}"
                raise ValueError(f"{where} is not B, Y, R, G or a dot")
    if _counts_upwards(rows, labels):
        # Row 1 is at the bottom for us, but spreadsheets number a board from the top as it lies.
        flipped = {(x, size - 1 - y): color for (x, y), color in drawn.items()}
        if start == "any-corner" or _starts_hold(flipped, size) or not _starts_hold(drawn, size):
            drawn = flipped
    return Diagram(size, drawn, read_captions(captions, size, drawn))


def _sort_lines(text: str) -> tuple[list[_Row], dict[int, str]]:
    """The rows of squares, and the other lines by their numbers."""
    plain = _ANSI.sub("", plain_lines(text)).replace("\ufeff", "")
    lines = dict(enumerate(plain.split("\n"), 1))
    separators = (s for s in ",;\t|" if any(v.count(s) >= min(SIZES) - 1 for v in lines.values()))
    rows = _sheet_rows(lines, separator) if (separator := next(separators, "")) else []
    rows = rows if len(rows) >= 3 else _drawn_rows(lines)
    if len(rows) not in SIZES:
        # A title may pass for a row with a typing error, but it is one row too many.
        clean = [row for row in rows if _SYMBOLS.issuperset("".join(row.parts)[: min(SIZES)])]
        rows = clean if len(clean) in SIZES else rows
    taken = {row.line for row in rows}
    return rows, {number: line for number, line in lines.items() if number not in taken}


def _drawn_rows(lines: dict[int, str]) -> list[_Row]:
    rows = []
    for number, line in lines.items():
        parts = _LABELLED.match(line.translate(str.maketrans("|<>", "   ")))
        assert parts
        label, packed = parts[1] or "", "".join(parts[2].split())
        is_border = not packed.strip("+-_#") and len(packed) not in SIZES and not label
        if sum(symbol in _SYMBOLS for symbol in packed[:12]) >= 10 and not is_border:
            first, *rest = re.split(r"\s{2,}|\t", parts[2])
            rows.append(_Row(number, label, ["".join(first.split()), *rest]))
    return rows


def _sheet_rows(lines: dict[int, str], separator: str) -> list[_Row]:
    rows = []
    for number, line in lines.items():
        framed = line.strip().removeprefix("|").removesuffix("|") if separator == "|" else line
        cells = [cell.strip() for cell in next(csv.reader([framed], delimiter=separator), [])]
        label = cells.pop(0) if cells and re.fullmatch("[0-9]{1,2}", cells[0]) else ""
        count = next((i for i, cell in enumerate(cells) if len(cell) > 1), len(cells))
        squares = "".join(cell or _BLANK for cell in cells[:count])
        wide = count >= min(SIZES) - 1 or (label and count == len(cells))
        if wide and sum(symbol not in _SYMBOLS for symbol in squares[:12]) <= 2:
            rows.append(_Row(number, label, [squares, *cells[count:]]))
    filled = [row for row in rows if row.label or row.parts[0].strip()]
    return filled if len(filled) in SIZES else rows


def _split_row(row: _Row, size: int) -> tuple[str, str, str]:
    """A row's label, its symbols, and the notes that may stand to their right."""
    label, (squares, *notes) = row.label, row.parts
    while len(squares) < size and notes:
        squares += "".join(notes.pop(0).split())
    if "-1" in squares:
        raise ValueError(f"line {row.line}: write 0 for an empty square and 1 to 4 for the colours")
    if len(label + squares) == size and len(label) == 1:
        label, squares = "", label + squares  # That digit was the first square.
    if len(squares) != size:
        squares = squares.rstrip(_BLANK)
        squares = squares.removesuffix(label) if len(squares) > size else squares
        if _BLANK in row.parts[0] or not squares:
            squares = squares.ljust(size)
    if len(squares) != size:
        raise ValueError(f"line {row.line}: the row has {len(squares)} squares, not {size}")
    return label, squares, " ".join(notes)


def _counts_upwards(rows: list[_Row], labels: list[str]) -> bool:
    """Whether the rows are numbered from 1 at the top. Any other numbers must count down to 1."""
    if labels == [str(number) for number in range(1, len(rows) + 1)]:
        return True
    for number, row, label in zip(range(len(rows), 0, -1), rows, labels, strict=True):
        if label and int(label) != number:
            raise ValueError(f"line {row.line}: expected row {number}, not {label}")
    return False


def _starts_hold(squares: Squares, size: int) -> bool:
    """Whether every colour on the board covers its own start square."""
    starts = next(info for info in VARIANTS.values() if info.size == size).starts
    started = {color for color, cell in enumerate(starts) if squares.get(cell) == color}
    return started == set(squares.values())
