"""`blokus-fast bench`."""

from collections.abc import Callable
from time import perf_counter

import click

from blokus_fast import _checks, _core
from blokus_fast._kernel import kernel
from blokus_fast._playouts import playouts
from blokus_fast.board import Board, position_of
from blokus_fast.cli.options import echo_json, json_option, search_options, variant_option
from blokus_fast.levels import Limits

_NODES = 4000
_MEMORY = 256 << 20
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
    engine = _core.Engine(threads, _MEMORY, _checks.seed(seed), True)
    signature, nodes, seconds = engine.sign(position_of(board), _core.Limits(*limits, None))
    result = {
        "kernel": kernel(),
        "kernels": _core.kernels(),
        "variant": board.variant,
        "threads": threads,
        "playouts_per_second": _rate(lambda: len(playouts(board, _GAMES, seed=seed))),
        "nodes_per_second": round(nodes / seconds),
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
