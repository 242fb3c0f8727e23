"""`blokus-fast analyse`."""

import click

from blokus_fast import pictures
from blokus_fast._phrases import headline
from blokus_fast.board import position_json
from blokus_fast.cli._reports import candidate_table, wants_ansi
from blokus_fast.cli.options import echo_json, json_option, network_option, search_options
from blokus_fast.cli.position import load_board, position_options
from blokus_fast.engine import Engine
from blokus_fast.explanation import explain
from blokus_fast.levels import Limits


@click.command("analyse")
@position_options
@search_options
@click.option(
    "--top", type=click.IntRange(1, 9999), default=5, show_default=True, help="Moves to list."
)
@network_option
@json_option
def command(
    position: str | None,
    move_number: int | None,
    variant: str | None,
    scoring: str | None,
    start: str | None,
    limits: Limits,
    threads: int,
    seed: int | None,
    top: int,
    network: str | None,
    as_json: bool,
) -> None:
    """Find the best moves in a position, and explain it.

    Win chance, expected final score and margin over the other sides belong to the side to move.
    The best move is drawn on the board as 1.
    """
    board = load_board(position, move_number, variant, scoring, start)
    engine = Engine(threads=threads, seed=seed, network=network)
    analysis = engine.analyse(board, **limits._asdict(), top=top)
    explanation = explain(board)
    if as_json:
        echo_json(
            position_json(board) | analysis.to_json() | {"explanation": explanation.to_json()}
        )
        return
    sections = [
        pictures.text(board, ansi=wants_ansi(), candidates=analysis[:1]),
        str(explanation),
        headline(board),
    ]
    if analysis:
        sections[-1] += f"; {analysis.nodes:,} nodes in {analysis.seconds:.2f} s"
        sections.append(candidate_table(analysis, lines=True))
    click.echo("\n\n".join(sections))
