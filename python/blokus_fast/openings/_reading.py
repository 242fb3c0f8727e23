"""Reads any number of records a batch at a time, so that no file need fit in memory."""

import collections
import contextlib
import itertools
import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from blokus_fast import _checks
from blokus_fast._files import MAX_BYTES, RECORD_SUFFIXES
from blokus_fast._processes import as_finished, open_executor
from blokus_fast._safe_text import describe_error, printable
from blokus_fast.openings._rows import Rows
from blokus_fast.openings._tree import OpeningTree, rows_of
from blokus_fast.records import Game, is_record, read_game
from blokus_fast.variants import find_variant

Source = Game | OpeningTree | str | os.PathLike[str]

_BATCH_BYTES = 1 << 19
# Where a game starts. Inside a comment, the bracket after the game's name would be escaped.
_HEAD = re.compile(
    # Atomic groups, since Python before 3.11.5 may keep a possessive loop's failed turn.
    rb"\(\s*+;(?>(?:\s*+(?!GM)\w{1,20}+\s*+\[(?>(?:[^\\\]]|\\.){0,2000})\]){0,40})"
    rb"\s*+GM\s*+\[[^\\\]]*+\]",
    re.DOTALL,
)


class _Text(NamedTuple):
    """Some of a file, usually one game, and the number of lines before it."""

    name: str
    lines: int
    data: bytes
    whole: bool


class _Batch:
    """What some texts held."""

    def __init__(self) -> None:
        self.rows: dict[str, Rows] = collections.defaultdict(Rows)
        self.skipped: list[str] = []


def explore(
    sources: Iterable[Source],
    variant: str | None = None,
    *,
    jobs: int = 1,
    progress: Callable[[int], object] | None = None,
) -> OpeningTree:
    """Merge games, files, folders and trees into one tree of `variant`, or of the commonest.

    What cannot be read is listed in the tree's `skipped`. With several `jobs`, other processes do
    the reading. `progress` is told the number of games so far.

    >>> games = [Game.loads(f"(;GM[Blokus Duo];B[{move}])") for move in ("e10,f10", "e9,e10")]
    >>> [(str(branch.move), branch.games) for branch in explore(games).at().moves]
    [('e10,f10', 2)]
    """
    if isinstance(sources, Game | OpeningTree | str | os.PathLike):
        sources = [sources]
    wanted = None if variant is None else find_variant(variant).name
    jobs, total = _checks.integer("jobs", jobs, 1, 1024), _Batch()
    tasks = ((batch, wanted) for batch in _batches(_texts(sources, total)))
    first = list(itertools.islice(tasks, 2 * jobs + 1))
    # Starting processes takes longer than a few batches do.
    many = jobs > 1 and len(first) > 2
    with open_executor(jobs) if many else contextlib.nullcontext() as executor:
        for batch in as_finished(_read, itertools.chain(first, tasks), executor, 2 * jobs):
            total.skipped += batch.skipped
            for name, rows in batch.rows.items():
                total.rows[name].extend(rows)
            if progress:
                progress(sum(rows.games for rows in total.rows.values()))
    sizes = {name: rows.games for name, rows in sorted(total.rows.items())}
    chosen = wanted or max(sizes, key=sizes.__getitem__, default="classic")
    others = {name: games for name, games in sizes.items() if name != chosen}
    return OpeningTree(chosen, total.rows[chosen], others, sorted(total.skipped))


def _texts(sources: Iterable[Source], total: _Batch) -> Iterator[_Text]:
    """Games that are given as such, and failures, go straight to the total."""
    seen = set()
    for source in sources:
        if isinstance(source, Game):
            total.rows[source.variant].add(source)
            continue
        if isinstance(source, OpeningTree):
            total.rows[source.variant].extend(rows_of(source))
            total.skipped += source.skipped
            continue
        for path in _files(Path(source), total.skipped):
            try:
                if (real := os.path.realpath(path)) not in seen:
                    seen.add(real)
                    yield from _split(path)
            except (OSError, ValueError) as error:
                total.skipped.append(describe_error(error))


def _files(path: Path, skipped: list[str]) -> Iterator[Path]:
    if not os.path.isdir(path):  # noqa: PTH112 - It does not raise on a name that is too long.
        yield path
        return
    for folder, _, names in os.walk(path, onerror=lambda e: skipped.append(describe_error(e))):
        for file in (Path(folder, name) for name in sorted(names)):
            if file.suffix.lower() not in RECORD_SUFFIXES:
                continue
            if file.is_file():
                yield file
            else:
                skipped.append(printable(f"{file}: it is not a regular file"))


def _split(path: Path) -> Iterator[_Text]:
    """Each game by itself, so that a bad one spoils no other."""
    name, lines, rest = str(path), 0, b""
    whole = True
    with path.open("rb") as file:
        while block := file.read(_BATCH_BYTES):
            rest += block
            starts = [0, *[head.start() for head in _HEAD.finditer(rest)][1:]]
            for start, end in itertools.pairwise(starts):
                yield _Text(name, lines, rest[start:end], False)
                lines, whole = lines + rest.count(b"\n", start, end), False
            rest = rest[starts[-1] :]
            if len(rest) > MAX_BYTES:
                break  # Reading it says that it is too large.
    yield _Text(name, lines, rest, whole)


def _batches(texts: Iterator[_Text]) -> Iterator[list[_Text]]:
    batch, size = list[_Text](), 0
    for text in texts:
        batch.append(text)
        if (size := size + len(text.data)) >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def _read(texts: list[_Text], variant: str | None) -> _Batch:
    batch = _Batch()
    for text in texts:
        try:
            games = _games(text, variant)
        except ValueError as error:
            batch.skipped.append(_complaint(text, str(error)))
            continue
        for game in games:
            batch.rows[game.variant].add(game)
    return batch


def _games(text: _Text, variant: str | None) -> list[Game]:
    if not text.whole or not text.data.strip() or is_record(text.data):
        return Game.loads_all(text.data)
    game = read_game(text.data, variant, None, None)
    if not game.root.variations:
        raise ValueError("it holds no moves")
    return [game]


def _complaint(text: _Text, cause: str) -> str:
    cause = re.sub(r"^line (\d+)", lambda found: f"line {int(found[1]) + text.lines}", cause)
    place = "" if text.whole else f", the game from line {text.lines + 1}"
    return printable(f"{text.name}{place}: {cause}")
