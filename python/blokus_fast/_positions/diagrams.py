"""Reads a board drawn in characters, in the cells of a spreadsheet, or as an array."""

import re
from collections import Counter
from collections.abc import Iterable

from blokus_fast._positions.captions import Captions
from blokus_fast._positions.grids import EMPTY, Row, read_grid, sort_lines
from blokus_fast._positions.inference import infer, position_of, with_turn
from blokus_fast._positions.setup import Setup, Squares
from blokus_fast._positions.tokens import COLOR_WORD, Lines, has_move, tokenize
from blokus_fast._safe_text import quote
from blokus_fast.move import square_name
from blokus_fast.variants import COLOR_NAMES, LETTERS, STARTS, VARIANTS, Color, colors_named

PENTOBI_SYMBOLS = "XO#@"
_SET = VARIANTS["classic"].squares
_LETTERS = {s: Color(i) for row in (LETTERS, PENTOBI_SYMBOLS, "PW") for i, s in enumerate(row)}
# Pentobi heads each colour's pieces with its name, symbol and points, and marks the one to move.
_PENTOBI = re.compile(r"(\([0-9]{1,3}\) |\*)?\b([A-Za-z]++)\(([XO#@])\): ([0-9]{1,3})")
_KEY, _MEANS = r"(-1|[^\s,;=:'\"])['\"]?", rf"({COLOR_WORD}|empty)\b"
_LEGEND = rf"(?ai)(?<!\w){_KEY}(?: ?(=|:|->) ?| is | for | ){_MEANS}|\b{_MEANS} ?= ?{_KEY}(?!\w)"


def is_diagram(lines: Lines) -> bool:
    """Whether the lines are meant as a diagram, be it a faulty one."""
    rows, _, others = sort_lines(lines)
    moves = (has_move(tokenize(line)) for _, line in others)
    return len(rows) >= 3 and (any(any(row.cells[1:]) for row in rows) or not any(moves))


def read_diagram(
    lines: Lines, variant: str | None, scoring: str | None, start: str | None,
    turn: int | str | None = None, single_last: Iterable[int | str] = (), strict: bool = True,
) -> tuple[Setup, list[str], Lines]:  # fmt: skip
    """The position, what was assumed, and the captions. The arguments supply what those do not."""
    rows, row_step, column_step, captions = read_grid(lines)
    said = Captions([(number, _PENTOBI.sub(_in_words, line)) for number, line in captions])
    size, symbols = len(rows), _symbols(rows, lines, captions)
    variants, stated = said.variants(variant, size)
    scoring, start = said.rule("scoring", scoring) or "advanced", said.rule("start", start)
    ways = {way: _squares(rows, symbols, way, column_step) for way in ("top", "bottom")}

    def rank(way: str) -> int:
        try:
            return STARTS.index(infer(size, ways[way], variants, scoring, start, (), True).start)
        except ValueError:
            return len(STARTS)

    for fact in () if row_step and column_step else said.about("turned"):
        raise fact.error("leaves unclear how the board lies: label the rows and the columns")
    way = "top" if row_step < 0 else ""
    for fact in said.about("top", "bottom"):
        if (way := way or fact.kind) != fact.kind:
            raise fact.error(f"contradicts other lines, which put the {way} row first")
    is_array = any(re.match(r"[\d :]*+\[.{27}", line, re.DOTALL) for _, line in lines)
    is_open = row_step or is_array or symbols.get("0") is not None or said.about("vague")
    as_numpy = is_array and any("-1" in row.cells for row in rows)
    top, bottom = map(rank, ways)
    is_tie = top == bottom < len(STARTS) and ways["top"] != ways["bottom"] and not as_numpy
    is_upside_down = bottom < top and (top == len(STARTS) or "B" not in symbols)
    if not way and (is_tie if is_open else is_upside_down):
        raise ValueError("the rows' order is unclear: write 'top row first' or 'bottom row first'")
    guess = "bottom" if is_open and bottom < top + as_numpy else "top"
    assumed, way = [f"{guess} row first"] * bool(is_open and not way), way or guess
    is_described = column_step < 0 or (row_step >= 0 and said.about("top", "bottom", "vague"))
    if is_described and strict and not start and rank(way) == 1:
        raise ValueError("this layout has a colour off its start square: mend it or say any-corner")
    last = [*single_last, *(fact.value for fact in said.about("bonus"))]
    setup = infer(size, ways[way], variants, scoring, start, last, strict)
    info, owners = VARIANTS[setup.variant], {square_name(c): o for c, o in ways[way].items()}
    assumed = [info.name] * (info.name not in stated) + assumed
    assumed += [setup.start] * (setup.start != (start or STARTS[0]))

    def colors(name: str) -> list[Color]:
        named = colors_named("p" * name.isdigit() + name, info, symbols.get("0") is None)
        return named or [c for c in info.colors if c == (owners | symbols).get(name.strip(" ,"))]

    for fact in said.about("drawn"):
        if missing := [n for n in re.findall(r"\b[a-t][0-9]+", fact.value) if n not in owners]:
            raise fact.error(f"has a move that is not drawn: add {missing[0]} to the board")
    if turn is None:
        for fact in said.about("unclear"):
            raise fact.error("leaves unclear whose turn it is: write, for example, 'red to move'")
        turns = said.turns(position := position_of(setup), len(info.colors), colors)
        opener = next((color for fact in said.about("first") for color in colors(fact.value)), 0)
        turn = min(turns) if len(turns) == 1 else with_turn(setup, None, strict, opener).turn
        if turn not in turns:
            raise said.about("last", "next")[0].error("names two colours: say which is to move")
        assumed += [f"{Color(turn)} to move"] * (len(turns) > 1 and not position.over())
    return with_turn(setup, turn, strict), assumed, captions


def _in_words(heading: re.Match[str]) -> str:
    color, is_junior = _LETTERS[heading[3]], heading.group(2, 3) == ("Green", "X")
    words = f"; {color} to move" * bool(heading[1]) + "; junior" * is_junior
    return f"{words}; {color} {max(int(heading[4]) - _SET, 0)} all placed;"


def _symbols(rows: list[Row], lines: Lines, captions: Lines) -> dict[str, Color | None]:
    """The colour that each symbol stands for, or None for an empty square."""
    used, size = Counter(cell for row in rows for cell in row.cells), len(rows)
    # Where another symbol is the empty square, 0 is a colour.
    has_zeros = sum(used[cell] for cell in (*EMPTY, "-1")) < size or used["0"] > _SET
    symbols: dict[str, Color | None] = dict.fromkeys([*EMPTY, *"0" * has_zeros])
    if any(cell.upper() in _LETTERS for cell in used):
        symbols |= _LETTERS | {letter.lower(): color for letter, color in _LETTERS.items()}
    elif has_zeros or not (used["0"] or used["-1"]):
        symbols |= {str(color + 1): color for color in Color}
    else:
        symbols |= {"-1": None} | {str(color + 0): color for color in Color}
    # Our own pictures mark empty squares with x and small letters, but none that opens a colour.
    starts = {rows[~y].cells[x] for v in VARIANTS.values() if v.size == size for x, y in v.starts}
    is_ours = any("a b c d e f" in line for _, line in lines) and used.keys() & set(LETTERS)
    if is_ours and used.keys() & set("+x") and all(used[c.upper()] for c in starts & set("byrg")):
        symbols |= dict.fromkeys("byrgx")
    for entries in (re.findall(_LEGEND, line) for _, line in captions):
        for key, sign, name, other_name, other_key in entries:
            if len(entries) > 1 or other_name or sign == "=":
                symbols[key or other_key] = COLOR_NAMES.get((name or other_name).lower())
    return symbols


def _squares(rows: list[Row], symbols: dict[str, Color | None], way: str, step: int) -> Squares:
    squares = {}
    for y, row in enumerate(rows[::-1] if way == "top" else rows):
        for x, cell in enumerate(row.cells[:: step or 1]):
            if cell not in symbols:
                where = f"line {row.line}: {quote(cell)} on {square_name((x, y))}"
                raise ValueError(f"{where} is neither a colour nor an empty square")
            squares[x, y] = symbols[cell]
    return {cell: color for cell, color in squares.items() if color is not None}
