"""Finds the rows of a board among lines of text, and checks their coordinates."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from blokus_fast._positions.inference import SIZES
from blokus_fast._positions.tokens import COLOR_WORD, PLAIN, Lines
from blokus_fast._safe_text import quote
from blokus_fast.variants import COLOR_NAMES, LETTERS

EMPTY = ("", ".", "-", "_", "+")
_SYMBOLS = {*EMPTY, "-1", *"01234BYRGWXOPbyrgwxop#@"}
_NUMBER, _NOTHING = r"(?:row[ ]?)?(-1|[0-9]{1,2})(?:\.0*+)?(?:e\+?0++)?", "none|null|nan|empty"
_FRAME = r"""\s|<>\[\](){}"'`,;:/\u2500-\u257f"""
# Between marks: a number or word, a label joined to its row, a square's name, or one character.
_CELL = rf"""(?ix) (?<![^{_FRAME}]) (?:{_NUMBER}|{COLOR_WORD}|{_NOTHING}|row) (?![^{_FRAME}])
    | ^[ ]?[0-9]{{1,2}} (?=\D{{14}}(?:\D{{6}})?$) | [a-z][0-9]{{1,2}} (?![0-9.]) | [^{_FRAME}]"""
_PLACES = {name: n for n in range(22) for name in (str(n), chr(96 + n), chr(64 + n))}


class Row(NamedTuple):
    """A line that may hold squares, and where in its text each cell ends."""

    line: int
    text: str
    cells: list[str]
    ends: list[int]


def sort_lines(lines: Lines) -> tuple[list[Row], list[Row], Lines]:
    """The rows of squares, the lines of column labels, and the other lines."""
    rows, heads, captions = [], [], []
    for row in (row for number, line in lines for row in _rows(number, line.translate(PLAIN))):
        start, places = row.cells[:13], [_PLACES.get(cell, -9) for cell in row.cells if cell]
        steps, used = sum(abs(a - b) == 1 for a, b in pairwise(places)), set(row.cells)
        is_border = len(row.cells) not in SIZES and (used <= set("+-_#=") or used == {"", "-"})
        has_words = any(cell[1:] and not cell.strip("-").isdecimal() for cell in start)
        if len(set(places)) >= 10 and steps >= max(9, len(places) / 2):
            heads.append(row)
        elif sum(cell in _SYMBOLS for cell in start) >= 10 and not (is_border or has_words):
            rows.append(row)
        else:
            captions.append(row[:2])
    return rows, heads, captions


def read_grid(lines: Lines) -> tuple[list[Row], int, int, Lines]:
    """The rows cut to their squares, the `_step` of the rows and of the columns, and captions."""
    found, heads, captions = sort_lines(lines)
    cores = [" ".join(row.cells).strip() for row in found if any(row.cells)]
    blanks = 2 * sum("  " in core or core.count(" ") < 13 for core in cores) >= len(cores)
    labelled = len({core[:2].strip() for core in cores} & set("56789")) >= 3
    rows = _board_rows(found, [number for number, _ in captions], blanks, labelled)
    captions += sorted({row[:2] for row in found} - {row[:2] for row in rows})
    size, starts = len(rows), [len(re.split("[^ ]", " ".join(r.cells))[0]) for r in rows + heads]
    margin = max([(min(starts) + labelled) * (labelled or not blanks), *starts[size:] * blanks])
    left = [(row.line, row.cells[min(starts)]) for row in rows] if labelled else []
    right = [(row.line, "".join(row.cells[margin + size :][:1])) for row in rows]
    right *= len({label for _, label in right} & set("56789")) >= 3
    for index, (line, text, cells, ends) in enumerate(rows):
        last, count = margin + size - 1 + bool(right), len(" ".join(cells).rstrip().split(" "))
        # A note is set apart by two spaces, and by more than the squares are from each other.
        more = next(filter(None, cells[last + 1 :]), None) in _SYMBOLS
        if more and "  " in text[ends[last] : ends[last + 1]]:
            more = ends[last + 1] - ends[last] <= ends[last] - ends[last - 1]
        if more or (count <= last and not blanks):
            raise ValueError(f"line {line}: the row has {count - margin} squares, not {size}")
        captions += [(line, text[ends[last] :])] if count > last + 1 else []
        rows[index] = Row(line, text, (cells[margin:] + [""] * size)[:size], [])
    columns = [[(head.line, cell) for cell in head.cells if cell in _PLACES] for head in heads]
    return rows, _step("row", [left, right], size), _step("column", columns, size), sorted(captions)


def _rows(number: int, text: str) -> Iterator[Row]:
    found = list(re.finditer(_CELL, text))
    # A spreadsheet leaves empty squares blank, and may leave them off the end of a numbered row.
    if trimmed := re.fullmatch(r"[0-9]{1,2}(?:([,;\t])\w?){0,12}", text):
        text += (trimmed[1] or ",") * 13
    if mark := next((mark for mark in ",;\t|" if text.count(mark) >= 13), ""):
        text = text.lstrip().removeprefix("|") if text.count("|") - 1 in SIZES else text
        cells = list(re.finditer(f"(?:^|(?<=[{mark}]))[^{mark}]*", text))
        found = found if all(_symbol(cell[0]) for cell in cells[:-1]) else cells
    width = next((size for size in SIZES if size * size == len(found)), len(found) + 1)
    for part in (found[start : start + width] for start in range(0, len(found), width)):
        yield Row(number, text, [_symbol(cell[0]) for cell in part], [cell.end() for cell in part])


def _symbol(cell: str) -> str:
    word = (cell := cell.strip(" \t\"'[](){}")).lower()
    if number := re.fullmatch(_NUMBER, word):
        return str(int(number[1]))
    cell = LETTERS[COLOR_NAMES[word]] if word[1:] and word in COLOR_NAMES else cell
    return "." if word in _NOTHING.split("|") else cell.replace(" ", "")


def _board_rows(rows: list[Row], others: list[int], blanks: bool, labelled: bool) -> list[Row]:
    """The rows without spare empty ones, and without titles that look like rows."""
    filled = [row for row in rows if any(row.cells[not blanks :])]
    wide = any(_SYMBOLS.intersection(filter(None, row.cells[14:20])) for row in rows)
    if labelled or not blanks or len(filled) == SIZES[wide]:
        rows = filled
    elif len(rows) > 20 > len(filled) and min(len(row.cells) for row in rows) >= 20:
        # Colours grow from the corners, so a large board has only one stretch of empty rows.
        gaps = (list(run) for used, run in groupby(rows, lambda row: any(row.cells)) if not used)
        rows = sorted(filled + max(gaps, key=len)[:1] * (20 - len(filled)))
    usual = {cell for cell, _ in Counter(c for row in rows for c in row.cells).most_common(1)}
    alike = [row for row in rows if usual <= set(row.cells[1:14]) <= _SYMBOLS and row.cells[13:]]
    if len(rows) not in SIZES and len(alike) not in SIZES:
        mend = ": with blank squares, number the rows or take out spare empty ones" * blanks
        odd = [f": line {n} is no row" for n in others if rows and rows[0][0] < n < rows[-1][0]]
        mend = odd[0] if odd and len(rows) + 1 in SIZES else mend
        raise ValueError(f"the diagram has {len(rows)} rows, but a board has 14 or 20{mend}")
    return rows if len(rows) in SIZES else alike


def _step(name: str, sides: list[Lines], size: int) -> int:
    """1 if the labels count up, from a, 0 or 1; -1 if they count down; 0 if there are none."""
    runs = [range(low, low + size)[::step] for step in (-1, 1) for low in (1, 0)]
    for labels in filter(None, sides):
        places = [_PLACES.get(label, -9) for _, label in labels] + [-9] * size
        best = max(runs, key=lambda run: sum(map(int.__eq__, run, places)))
        for (line, label), place, number in zip(labels + labels[-1:], places, best, strict=False):
            if place not in (number, number % 10):
                wanted = chr(96 + number) if labels[0][1].isalpha() and number else number
                raise ValueError(f"line {line}: expected {name} {wanted}, not {quote(label)}")
        runs = [run for run in runs if run.step == best.step]
    return runs[0].step * any(sides)
