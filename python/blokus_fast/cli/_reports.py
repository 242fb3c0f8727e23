"""Output that several commands share."""

import contextlib
import os
import sys
import textwrap
from pathlib import Path
from typing import TextIO

from blokus_fast._files import check_kind
from blokus_fast.analysis import Analysis

# The end of a long line rests on a visit or two; JSON has all of it.
_LINE_LENGTH = 7


def wants_ansi() -> bool:
    """Whether standard output is a terminal whose user has not asked to go without colour."""
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not plain


def standard_input() -> TextIO:
    """Standard input, which a command needs."""
    if sys.stdin is None:
        raise ValueError("standard input is closed")
    return sys.stdin


def check_output(path: Path, suffixes: tuple[str, ...], *, source: str | None = None) -> None:
    """Refuse, before any long search, a file that cannot be written or would replace `source`."""
    if not path.parent.is_dir():
        raise ValueError(f"{path}: there is no folder {path.parent}")
    if not path.exists() and not os.access(path.parent, os.W_OK):
        raise ValueError(f"{path}: the folder {path.parent} is read-only")
    # `source` may be a position as text, which is no valid path.
    with contextlib.suppress(OSError):
        if source and path.is_file() and path.samefile(source):
            raise ValueError(f"{path}: writing there would replace the game")
    check_kind(path, suffixes)


def candidate_table(analysis: Analysis, *, lines: bool) -> str:
    """One row for each candidate, and with `lines` the play expected after it."""
    rows = [f" #  {'move':<19}  piece   win   score  margin    visits"]
    for rank, found in enumerate(analysis, 1):
        rows.append(
            f"{rank:>2}  {found.move!s:<19}  {found.move.piece:<5}  {found.win_chance:>4.0%}  "
            f"{found.score:>z6.1f}  {found.margin:>+z6.1f}  {found.visits:>8}"
            + ("  proven" if found.proven else "")
        )
        if found.twins:
            rows.append(f"      or its mirror image {' or '.join(map(str, found.twins[:2]))}")
        if lines and len(found.line) > 1:
            rows += textwrap.wrap(
                "  ".join(map(str, found.line[1:_LINE_LENGTH])),
                width=79,
                initial_indent="      then ",
                subsequent_indent=" " * 11,
            )
    return "\n".join(rows)
