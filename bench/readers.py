"""How the readers' CPU time grows with ten times the input, for ordinary and hostile text.

    python bench/readers.py

A ratio near 10 is linear, and one near 100 quadratic. The larger size is just under the limit.
"""

import contextlib
import time

from blokus_fast import Board
from blokus_fast.records import read_game

DIAGRAM = f"{Board('duo')}\n"
LIST = 'Move,Colour,Squares,Notes\n1,Blue,"a20,b20",\n'
UNITS = [
    *'a1#,;|\t\n[]("-.\ufdfa',
    *("[0,", "\x1b[", "a1,", "a20\n", "[[0]", "1.", "14\n", "a\n"),
    *(" ", "* ", "a1 ", "L4 ", "P1 ", "Y 1 ", "Blue ", "move ", "after ", "pass ", "0 ", "x = "),
    *("Blue to move\n", "numbered ", "last a1 ", "Blue(X): 2 ", "first row ", "1 = red, "),
    *(". " * 14 + "\n", "," * 19 + "\n", ",,,note\n", "a b c d e f g h i j k l m n\n", "Blue,"),
]
# Each reader's first lines, and the most characters that it is given.
READERS = {
    "text": ("", 99_000),
    "list": ("a20\n", 99_000),
    "sheet": (LIST, 99_000),
    "diagram": (DIAGRAM, 99_000),
    "row": (DIAGRAM.rpartition("\n ")[0] + "  ", 99_000),
    "json": ('{"position": "bf1", "x": ', 1_000_000),
    "record": ("(;GM[Blokus]CA[Shift_JIS]C[\u00e9", 1_000_000),
}
# Two stretches that grow together, as a header and its rows do.
PAIRS = [
    ("Move,Squares,", "x ", "\n", ",,n\n"),
    ("Move,", "Blue,", "\n", ",n\n"),
    ("", "Red opens\n", "", "a20\n"),
    ("", "Blue to move\n", "", "," * 19 + "\n"),
    ("", "a b c d e f g h i j k l m n\n", "", ". " * 14 + "\n"),
]


def seconds(data: bytes) -> float:
    """The least CPU time of two readings."""
    times = []
    for _ in range(2):
        start = time.process_time()
        with contextlib.suppress(ValueError):
            read_game(data, None, None, None)
        times.append(time.process_time() - start)
    return min(times)


def grown(parts: list[str], length: int) -> bytes:
    """The parts joined, with every second one repeated to this length."""
    repeated = (part * (length // len(part)) if at % 2 else part for at, part in enumerate(parts))
    return "".join(repeated).encode()


def main() -> None:
    print(f"{'reader':<8} {'worst ratio':>11}  {'for':<18} {'longest':>8}  for")
    cases = {name: [(size, head, unit) for unit in UNITS] for name, (head, size) in READERS.items()}
    for name, shapes in (cases | {"pairs": [(49_000, *pair) for pair in PAIRS]}).items():
        results = []
        for size, *parts in shapes:
            small, large = (seconds(grown(parts, length)) for length in (size // 10, size))
            results.append((large / max(small, 1e-3), large, repr(parts[1][:14])))
        (ratio, _, worst), (_, most, slowest) = max(results), max(results, key=lambda r: r[1])
        print(f"{name:<8} {ratio:>11.1f}  {worst:<18} {most:>7.2f}s  {slowest}", flush=True)


if __name__ == "__main__":
    main()
