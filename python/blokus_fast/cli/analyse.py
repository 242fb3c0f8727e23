"""`blokus-fast analyse`."""

import collections
import contextlib
import functools
import json
import sys
import textwrap
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

import click
from tqdm import tqdm

from blokus_fast import _files, pictures
from blokus_fast._phrases import headline
from blokus_fast._processes import first_done, usable_cores
from blokus_fast._safe_text import describe_error
from blokus_fast.analysis import Analysis
from blokus_fast.board import Board, position_json
from blokus_fast.cli._reports import candidate_table, standard_input, wants_ansi
from blokus_fast.cli.options import (
    echo_json,
    jobs_option,
    json_option,
    network_option,
    quiet_option,
    search_options,
)
from blokus_fast.cli.position import load_board, position_options
from blokus_fast.engine import Engine
from blokus_fast.explanation import explain
from blokus_fast.levels import DEFAULT_LEVEL, Limits
from blokus_fast.reviews import Threat, scaled, threats

_THREAT_SHARE = 0.25
_WAITING = 16  # Positions for each worker, so that a slow one holds up no other.

Fields = dict[str, Any]


class _Findings(NamedTuple):
    board: Board
    analysis: Analysis
    threats: list[Threat]

    def to_json(self) -> Fields:
        return {
            **position_json(self.board),
            **self.analysis.to_json(),
            "explanation": explain(self.board).to_json(),
            "threats": [threat.to_json() for threat in self.threats],
        }


@click.command("analyse")
@position_options
@click.argument("more", nargs=-1, metavar="[MORE]...")
@click.option("--batch", metavar="FILE", help="Take a POSITION from each line of a file, or of -.")
@search_options
@click.option(
    "--top", type=click.IntRange(1, 9999), default=5, show_default=True, help="Moves to list."
)
@network_option
@jobs_option
@quiet_option
@json_option
def command(
    position: str | None,
    more: tuple[str, ...],
    batch: str | None,
    move_number: int | None,
    variant: str | None,
    scoring: str | None,
    start: str | None,
    limits: Limits,
    threads: int,
    seed: int | None,
    top: int,
    network: str | None,
    jobs: int | None,
    quiet: bool,
    as_json: bool,
) -> None:
    """Find the best moves in a position, explain it, and say what each rival threatens.

    Win chance, expected final score and margin over the other sides belong to the side to move.
    The best move is drawn on the board as 1. Several positions, or a --batch, are analysed on
    every core, and each gets one line of JSON, in the order given.

    A bad one gets an `error`, and the exit status is 2. Threats take a quarter as long again.
    """
    new_engine = functools.partial(Engine, threads=threads, seed=seed, network=network)

    def study(engine: Engine, source: str | None) -> _Findings:
        board = load_board(source, move_number, variant, scoring, start)
        analysis = engine.analyse(board, **limits._asdict(), top=top)
        effort = scaled((limits or Limits(level=DEFAULT_LEVEL)).without_level(), _THREAT_SHARE)
        return _Findings(board, analysis, threats(board, engine=engine, **effort._asdict()))

    if batch is None and not more:
        found = study(new_engine(), position)
        if as_json:
            echo_json(found.to_json())
        else:
            click.echo(_report(found))
        return

    def fields(engine: Engine, source: str) -> Fields:
        engine.reset(seed)  # So that no answer depends on what its worker did before.
        try:
            return study(engine, source).to_json()
        except (OSError, ValueError) as error:
            return {"error": describe_error(error)}

    given = () if position is None else (position, *more)
    sources = [(source, f"position {number}") for number, source in enumerate(given, 1)]
    sources += [] if batch is None else _lines(batch)
    workers, failures = min(jobs or max(usable_cores() // threads, 1), len(sources)), 0
    answers = _in_order(fields, [source for source, _ in sources], new_engine, workers)
    bar = tqdm(total=len(sources), unit=" positions", leave=False, disable=quiet or None)
    with contextlib.closing(answers), bar:
        for (source, place), answer in zip(sources, answers, strict=True):
            with bar.external_write_mode():
                click.echo(json.dumps({"input": source} | answer, allow_nan=False))
                if "error" in answer:
                    failures += 1
                    click.echo(f"Error: {place}: {answer['error']}", err=True)
            bar.update()
    if failures:
        sys.exit(2)


def _lines(name: str) -> list[tuple[str, str]]:
    """Each position with its place. Empty lines, and those that begin with "# ", hold none."""
    data = _files.read_stream(standard_input().buffer) if name == "-" else _files.read_file(name)
    lines = enumerate((line.strip(" \t\ufeff") for line in _files.decode(data).split("\n")), 1)
    if found := [(line, f"line {n}") for n, line in lines if line[:2] not in ("", "#", "# ")]:
        return found
    raise ValueError(f"{'standard input' if name == '-' else name} holds no position")


def _in_order(
    work: Callable[[Engine, str], Fields],
    sources: Sequence[str],
    new_engine: Callable[[], Engine],
    workers: int,
) -> Generator[Fields, None, None]:
    """Searches let go of the interpreter, so threads fill the cores. Each has its own engine."""
    engines = [new_engine() for _ in range(workers)]
    idle, own = engines[:], threading.local()
    waiting: collections.deque[Future[Fields]] = collections.deque()
    pool = ThreadPoolExecutor(workers, initializer=lambda: setattr(own, "engine", idle.pop()))

    def oldest() -> Fields:
        first_done({waiting[0]})
        return waiting.popleft().result()

    try:
        for source in sources:
            waiting.append(pool.submit(lambda given: work(own.engine, given), source))
            if len(waiting) >= _WAITING * workers:
                yield oldest()
        while waiting:
            yield oldest()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        while not all(future.done() for future in waiting):
            for engine in engines:
                engine.stop()


def _report(found: _Findings) -> str:
    board, analysis = found.board, found.analysis
    sections = [
        pictures.text(board, ansi=wants_ansi(), candidates=analysis[:1]),
        str(explain(board)),
        headline(board),
    ]
    if analysis:
        sections[-1] += f"; {analysis.nodes:,} nodes in {analysis.seconds:.2f} s"
        sections.append(candidate_table(analysis, lines=True))
    if found.threats:
        rows = (
            textwrap.fill(
                f"{threat.move}: {threat.text}", 79, initial_indent="  ", subsequent_indent=" " * 6
            )
            for threat in found.threats
        )
        sections.append("\n".join([f"If a rival could move before {board.turn}:", *rows]))
    return "\n\n".join(sections)
