"""Reads a board drawn in characters."""

import re
from typing import NamedTuple

from blokus_fast._basics import checks
from blokus_fast._basics.text import plain_lines, quote
from blokus_fast._positions.inference import SIZES
from blokus_fast._positions.setup import Squares
from blokus_fast.move import square_name
from blokus_fast.variants import LETTERS, VARIANTS, Color

MAX_LENGTH = 100_000

_PIECES = {
    **dict(zip(LETTERS, Color, strict=True)),
    **dict(zip(LETTERS.lower(), Color, strict=True)),
    **dict(zip("XO#@", Color, strict=True)),  # As Pentobi draws them.
    "W": Color.YELLOW,
    "w": Color.YELLOW,
}
_EMPTY = ".-_+\N{MIDDLE DOT}"
_SYMBOLS = frozenset([*_PIECES, *_EMPTY, "x"])

_ANSI = re.compile(r"\x1b\[[0-9;]*+m")
_LABELLED = re.compile(r"\s*+([0-9]{1,2}(?![0-9]))?\s*+(.*)")
_TURN = re.compile(rf"\b({'|'.join(map(str, Color))}) to (?:move|play)\b")
_VARIANT = re.compile(rf"\b({'|'.join(VARIANTS)})\b")


class Diagram(NamedTuple):
    """What a diagram shows; None where its captions do not say."""

    size: int
    squares: Squares
    variant: str | None
    scoring: str
    turn: Color | None


class _Row(NamedTuple):
    line: int
    label: int | None
    text: str


def is_diagram(text: str) -> bool:
    """Whether the text is meant as a diagram, be it a faulty one."""
    return len(_sort_lines(text[:MAX_LENGTH])[0]) >= 3


def read_diagram(text: str) -> Diagram:
    """The contents of a diagram."""
    if len(checks.instance("diagram", text, str)) > MAX_LENGTH:
        raise ValueError(f"a diagram may have at most {MAX_LENGTH:,} characters")
    rows, captions = _sort_lines(text)
    size = len(rows)
    if size not in SIZES:
        sizes = " or ".join(map(str, SIZES))
        raise ValueError(f"the diagram has {size} rows of squares, but a board has {sizes}")
    symbols = {}
    for y, row in zip(_heights(rows), rows, strict=True):
        for x, symbol in enumerate(_cells(row, size)):
            symbols[x, y] = row.line, symbol

    # Beside capitals, a picture with territory uses small letters and x for empty squares.
    used = {symbol for _, symbol in symbols.values()}
    marks = LETTERS.lower() + "x" if used & set(LETTERS) and used & set("+x") else ""
    squares = {}
    for cell, (line, symbol) in symbols.items():
        if symbol in _EMPTY or symbol in marks:
            continue
        if symbol not in _PIECES:
            raise ValueError(
                f"line {line}: {quote(symbol)} on {square_name(cell)} is not B, Y, R, G or a dot"
            )
        squares[cell] = _PIECES[symbol]

    turn = _TURN.search(captions)
    variants = (name for name in _VARIANT.findall(captions) if VARIANTS[name].size == size)
    scoring = "basic" if "basic scoring" in captions else "advanced"
    color = Color[turn[1].upper()] if turn else None
    return Diagram(size, squares, next(variants, None), scoring, color)


def _sort_lines(text: str) -> tuple[list[_Row], str]:
    """The rows of squares, and all other lines."""
    rows, captions = [], []
    plain = _ANSI.sub("", plain_lines(text)).translate(str.maketrans("|>\ufeff", "   "))
    for number, line in enumerate(plain.split("\n"), 1):
        parts = _LABELLED.match(line)
        assert parts
        packed = "".join(parts[2].split())
        is_border = not packed.strip("+-_#") and len(packed) not in SIZES and not parts[1]
        if sum(symbol in _SYMBOLS for symbol in packed[:12]) >= 10 and not is_border:
            rows.append(_Row(number, int(parts[1]) if parts[1] else None, parts[2]))
        else:
            captions.append(line)
    return rows, "\n".join(captions).lower()


def _heights(rows: list[_Row]) -> list[int]:
    """The y of each row: from its number, or else counting down from the top."""
    labels = [row.label for row in rows]
    upwards = list(range(len(rows)))
    heights = upwards if labels == [y + 1 for y in upwards] else upwards[::-1]
    for y, row in zip(heights, rows, strict=True):
        if row.label not in (None, y + 1):
            raise ValueError(f"line {row.line}: expected row {y + 1}, not {row.label}")
    return heights


def _cells(row: _Row, size: int) -> str:
    """A row's symbols, without the number or the notes that may stand to its right."""
    cells = ""
    for chunk in re.split(r"\s{2,}|\t", row.text):
        if len(cells) < size:
            cells += "".join(chunk.split())
    if row.label is not None and len(cells) != size:
        cells = cells.removesuffix(str(row.label))
    if len(cells) != size:
        raise ValueError(f"line {row.line}: the row has {len(cells)} squares, not {size}")
    return cells
