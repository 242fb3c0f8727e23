"""Writes games and positions in random mixes of the forms that people and programs use."""

import csv
import io
import json
from typing import NamedTuple

import numpy as np

import blokus_fast as bf

ALIASES = {"O": "O4", "V3": "L3", "Z4": "S4", "1": "I1", "2": "I2", "F": "F5", "P": "P5", "T5": "T"}
TITLES = ["Club evening", "Ann Lee - Robby Bryggs", "2024-05-01 19:30", "# Game 7", "Tisch 2: Jörg"]


class Entry(NamedTuple):
    """One move as it is written. A test may damage any field."""

    number: str
    who: str
    piece: str
    squares: tuple[str, ...]


def random_board(rng):
    variant = rng.choice([*bf.VARIANTS, "duo", "duo", "classic"])
    start = "any-corner" if rng.random() < 0.15 else "own-corner"
    board = bf.Board(variant, scoring=rng.choice(["advanced"] * 5 + ["basic"]), start=start)
    board.turn = rng.choice(board.colors) if rng.random() < 0.25 else 0
    for _ in range(rng.choice([1, 2, 3, 5, 8, 13, 21, 34, 90])):
        if not board.is_game_over():
            board.push(board.legal_moves[rng.randrange(len(board.legal_moves))])
    return board


def rules_of(board, rng):
    """Lines and arguments that state between them whatever is not usual about the rules."""
    lines, given = [], {"variant": None, "scoring": None, "start": None}
    name = rng.choice([board.variant, board.variant.replace("-", " ").title()])
    spellings = {
        "variant": [f"Blokus {name}", f"Variant: {name}", f"{name} game", f"## {name}"],
        "scoring": [f"{board.scoring} scoring", f"Scoring: {board.scoring}"],
        "start": [f"{board.start} start", f"Start: {board.start.replace('-', ' ')}"],
    }
    for rule, forms in spellings.items():
        value = getattr(board, rule)
        if value not in ("classic", "duo", "advanced", "own-corner") or rng.random() < 0.3:
            if rng.random() < 0.5:
                given[rule] = value
            else:
                lines.append(rng.choice(forms))
    return rng.sample(TITLES, rng.randrange(2)) + lines, given


def dressed(lines, rng):
    """The lines as some editor saves them."""
    end = rng.choice(["\n", "\n", "\r\n", "\n\n"])
    text = end.join("\n".join(lines).split("\n")) + rng.choice(["", end, end * 3])
    return text.encode(rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"]))


def names_of(board, rng):
    """What one writer calls each colour."""
    forms = [
        lambda color: str(color).title(),
        lambda color: str(color),
        lambda color: color.name[0],
        lambda color: f"Player {color + 1}",
        lambda color: f"P{color + 1}",
    ]
    return list(map(rng.choice(forms), board.colors))


def entries_of(board, names, rng):
    alias = ALIASES if rng.random() < 0.5 else {}
    case = rng.choice([str, str, str, str.upper])
    return [
        Entry(
            str(number),
            names[color],
            alias.get(move.piece, move.piece),
            tuple(map(case, rng.sample(move.squares, len(move)))),
        )
        for number, (color, move) in enumerate(board.history, 1)
    ]


def write_list(entries, rng, *, labelled):
    between = rng.choice([",", ",", ", ", " ", "-"])
    number = rng.choice(["", "", "{}. ", "{}) ", "#{} ", "{} ", "{}: ", "- ", "* ", "Move {}: "])
    who = rng.choice(["{}: ", "{} ", "({}) ", "**{}** "]) if labelled else ""
    piece = rng.choice(["", "", "[{}]", "[{}] ", "{}: ", "{} "])
    piece = "[{}] " if piece == "{} " and entries[0].who in "BYRG" else piece  # `Y 1 a1` is a Y.
    end = rng.choice(["", "", ";", " # fine"])
    lines = [
        number.format(e.number)
        + who.format(e.who)
        + piece.format(e.piece)
        + between.join(e.squares)
        for e in entries
    ]
    is_typed = number.endswith((". ", ") ")) and rng.random() < 0.3
    return ["; ".join(lines)] if is_typed else [line + end for line in lines]


def write_sheet(entries, rng, *, labelled, names=None):
    """With `names`, in order of play, each colour has a column."""
    between, piece = rng.choice([",", ", ", " "]), rng.choice(["none", "column", "cell"])

    def cells(entry):
        move = f"{entry.piece} " * (piece == "cell") + between.join(entry.squares)
        return [entry.piece] * (piece == "column") + [move]

    heading = rng.choice(["Squares", "Played", "Placement", "Cells", "What", "Notation"])
    if names:
        kinds = [" piece", " squares"] if piece == "column" else [""]
        table, place = [["Round", *(name + kind for name in names for kind in kinds)]], len(names)
        for entry in entries:
            if (column := names.index(entry.who)) <= place:
                table.append([str(len(table)), *[""] * len(names) * len(kinds)])
            place, at = column, 1 + column * len(kinds)
            table[-1][at : at + len(kinds)] = cells(entry)
    else:
        head = [rng.choice(["Colour", "Player"])] * labelled + ["Piece"] * (piece == "column")
        table = [[rng.choice(["Move", "No", "#"]), *head, heading, "Minutes", "Notes"]]
        table += (
            [e.number, *[e.who] * labelled, *cells(e), "3", rng.choice(["", "blocks e10, too"])]
            for e in entries
        )
        order = rng.sample(range(len(table[0])), len(table[0]))
        table = [[row[at] for at in order] for row in table] if rng.random() < 0.3 else table
    return _table(table, rng.choice(",;\t|"), rng)


def _table(table, mark, rng, *, has_header=True):
    if mark == "|":
        rule = [["---"] * len(table[0])] * has_header
        return [f"| {' | '.join(row)} |" for row in (table[0], *rule, *table[1:])]
    trailing = [""] * (rng.random() < 0.2)
    csv.writer(text := io.StringIO(), delimiter=mark).writerows(row + trailing for row in table)
    return text.getvalue().splitlines()


def turn_of(board, names, rng):
    """A caption about the turn, which is left out only where the pieces show it."""
    if board.is_game_over() or (board.root().turn == 0 and rng.random() < 0.4):
        return []
    mover, (last, move) = names[board.turn], board.history[-1]
    forms = [f"{mover} to move", f"{mover}'s turn", f"Next: {mover}", f"Last move: {move}"]
    forms += [
        f"After {names[last]}'s move",
        f"Last turn: {names[last]}",
        f"{names[last]} just moved",
    ]
    return [rng.choice(forms)]


def write_grid(grid, rng, spoil=lambda labels: labels):
    """The lines, and whether players count from 0. `spoil` may damage the coordinates."""
    size, form = len(grid), rng.choice(["drawn", "drawn", "sheet", "sheet", "array"])
    empties = {"drawn": [".", "-", "_"], "sheet": ["", "", "."], "array": [None]}[form]
    empty = rng.choice(empties)
    choices = [[0, 1, 2, 3, 4], [-1, 0, 1, 2, 3], [empty, 1, 2, 3, 4], [empty, 0, 1, 2, 3]]
    letters = [[empty, *colors] for colors in ("BYRG", "BYRG", "byrg", "XO#@")]
    symbols = rng.choice(choices + letters * (form != "array"))
    if not (grid == 0).any() and symbols[1] == 0 and symbols[0] != -1:
        symbols = choices[1]  # With no 0 on the board, nothing would show where counting starts.
    rows = [[symbols[color + 1] for color in row] for row in grid]
    up, lines = rng.random() < 0.4, []
    numbers = rng.choice([None, None, "true", "true", "true from 0", "as it lies", "from 0"])
    if form == "array":
        up, numbers = up or symbols[0] == -1, None
    # Only a drawn board is taken to be top first, so other ways up may go unsaid.
    if (up and not numbers and form != "array" and symbols[1] != 0) or rng.random() < 0.2:
        lines.append(rng.choice(["{} row first", "# the {} row comes first", "First row = {}"]))
        lines[0] = lines[0].format("bottom" if up else "top")
    rows = rows if up else rows[::-1]
    if form == "array":
        printers = [json.dumps, repr, lambda rows: json.dumps(rows, indent=1)]
        printers += [lambda r: str(np.array(r)), lambda r: repr(np.array(r))] * (
            symbols[0] is not None
        )
        return [*lines, rng.choice(printers)(rows)], symbols[1] == 0
    table, head = [list(map(str, row)) for row in rows], []
    if rng.random() < 0.5:
        head = list(rng.choice(["abcdefghijklmnopqrst", "ABCDEFGHIJKLMNOPQRST"])[:size])
        head = [str(x) for x in range(size)] if numbers and "0" in numbers else head
        if rng.random() < 0.3:
            head, table = head[::-1], [row[::-1] for row in table]
        head = spoil(head)
    if numbers:
        labels = [str(y + ("0" not in numbers)) for y in range(size)]
        labels = spoil(labels[::-1] if "true" in numbers and not up else labels)
        table = [[label, *row] for label, row in zip(labels, table, strict=True)]
    table = [[""] * bool(numbers) + head] * bool(head) + table
    if form == "sheet":
        return lines + _table(table, rng.choice(",;\t|"), rng, has_header=bool(head)), symbols[
            1
        ] == 0
    is_wide = any(len(cell) > 1 for row in table for cell in row[bool(numbers) :])
    between, skip = rng.choice([" ", "  "] if is_wide else ["", " ", "  "]), bool(numbers)
    for row in table:
        squares = between.join(cell.rjust(1 + is_wide) for cell in row[skip:])
        lines.append(f"{row[0]:>2} " * skip + squares)
    return lines, symbols[1] == 0
