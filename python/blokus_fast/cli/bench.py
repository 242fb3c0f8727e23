"""`blokus-fast bench`."""

import zlib
from collections.abc import Callable
from time import perf_counter

import click

from blokus_fast import _core
from blokus_fast._kernel import kernel
from blokus_fast._playouts import playouts
from blokus_fast.board import Board
from blokus_fast.cli.options import echo_json, json_option, search_options, variant_option
from blokus_fast.engine import Engine
from blokus_fast.levels import Limits

_NODES = 4000
_GAMES = 10_000


@click.command()
@variant_option
@search_options
@json_option
def command(
    variant: str | None, limits: Limits, threads: int, seed: int | None, as_json: bool
) -> None:
    """Time this machine, and show which vector kernel runs.

    The signature is a hash of the search's moves and visits. On one thread and without --time it
    is the same on every kernel, and changes only when the engine's behaviour does.
    """
    board = Board(variant or "classic")
    seed = 1 if seed is None else seed
    limits = limits or Limits(nodes=_NODES)
    playouts(board, 1)  # Leaves the import of numpy out of the timing.
    nodes_per_second, signature = _search(board, Engine(threads=threads, seed=seed), limits)
    result = {
        "kernel": kernel(),
        "kernels": _core.kernels(),
        "variant": board.variant,
        "threads": threads,
        "playouts_per_second": _rate(lambda: len(playouts(board, _GAMES, seed=seed))),
        "nodes_per_second": nodes_per_second,
        "signature": f"{signature:08x}",
    }
    if as_json:
        echo_json(result)
        return
    for name, value in result.items():
        text = ", ".join(value) if isinstance(value, list) else value
        click.echo(f"{name.replace('_', ' '):24} {text:{',' if isinstance(text, int) else ''}}")


def _rate(work: Callable[[], int]) -> int:
    started = perf_counter()
    return round(work() / (perf_counter() - started))


def _search(start: Board, engine: Engine, limits: Limits) -> tuple[int, int]:
    """Nodes a second and the signature, over the first half of a game."""
    board, nodes, seconds, signature = start.copy(), 0, 0.0, 0
    while board.move_number <= 8 * len(board.colors) and not board.is_game_over():
        analysis = engine.analyse(board, top=1, **limits._asdict())
        nodes, seconds = nodes + analysis.nodes, seconds + analysis.seconds
        signature = zlib.crc32(f"{analysis[0].move} {analysis[0].visits}".encode(), signature)
        board.push(analysis[0].move)
    return round(nodes / seconds), signature
