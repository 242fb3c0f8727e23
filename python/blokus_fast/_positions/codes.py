"""The four-character moves of the ICFPT Duo contests, such as `56t2`.

The characters are a square's column and its row from the top, in hexadecimal from 1, then a piece
and an orientation.
"""

import re

from blokus_fast.move import Move
from blokus_fast.variants import VARIANTS

CODE = re.compile(r"[1-9a-e]{2}[a-u][0-7]", re.IGNORECASE)

# The pieces from a to u in orientation 0, top row first. The square named is the one marked @.
_DRAWINGS = """
    @ @/# #/@/# #/@# #/@/#/# .#/.@/## #/@#/# @#/## #@/.## #/#/@/#/# .#/.#/.@/## .#/.#/#@/#
    .#/#@/## ##/.@/## #/@#/#/# .#/.@/### #/#/@## ##/.@#/..# #/#@#/..# #/#@#/.# .#/#@#/.#
"""


def read_code(code: str) -> Move:
    """The move that a code stands for."""
    rows = _DRAWINGS.split()[ord(code[2].lower()) - ord("a")].split("/")
    marks = {
        (x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."
    }
    ((left, top),) = (cell for cell, mark in marks.items() if mark == "@")
    steps = [(x - left, y - top) for x, y in marks]
    quarter_turns, mirrored = divmod(int(code[3]), 2)
    for _ in range(quarter_turns):
        steps = [(-y, x) for x, y in steps]
    column, row = int(code[0], 16) - 1, VARIANTS["duo"].size - int(code[1], 16)
    return Move.from_cells((column + (-x if mirrored else x), row - y) for x, y in steps)
