"""`blokus-fast show`."""

from pathlib import Path

import click

from blokus_fast import pictures
from blokus_fast._files import write_atomic
from blokus_fast._phrases import headline
from blokus_fast.analysis import Analysis
from blokus_fast.board import Board
from blokus_fast.cli._reports import candidate_table, check_output, wants_ansi
from blokus_fast.cli.options import echo_json, json_option, network_option, search_options
from blokus_fast.cli.position import load_board, position_options
from blokus_fast.explanation import explain
from blokus_fast.levels import Limits
from blokus_fast.pictures import MAX_CANDIDATES
from blokus_fast.variants import SCORINGS, STARTS

_LEGEND = "small letter: reserved for that colour   +: mover's corner   x: out of reach"


@click.command("show")
@position_options
@click.option("--svg", "as_svg", is_flag=True, help="Draw SVG instead of text.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the picture to a file; the endings .svg and .png choose the kind.",
)
@click.option(
    "--hands/--no-hands", default=None, help="Draw the pieces in hand.  [default: in PNG]"
)
@click.option("--territory", is_flag=True, help="Mark open corners and who can reach each square.")
@click.option(
    "--candidates",
    type=click.IntRange(1, MAX_CANDIDATES),
    metavar="N",
    help="Search, and mark the best N moves.",
)
@search_options
@network_option
@json_option
def command(
    position: str | None,
    move_number: int | None,
    variant: str | None,
    scoring: str | None,
    start: str | None,
    as_svg: bool,
    output: Path | None,
    hands: bool | None,
    territory: bool,
    candidates: int | None,
    limits: Limits,
    threads: int,
    seed: int | None,
    network: str | None,
    as_json: bool,
) -> None:
    """Draw a position as text, SVG or PNG."""
    board = load_board(position, move_number, variant, scoring, start)
    if output:
        check_output(
            output, (".svg", ".txt") if as_svg else (".svg", ".png", ".txt"), source=position
        )
        as_svg = as_svg or output.suffix.lower() == ".svg"
    analysis = Analysis()
    if candidates:
        from blokus_fast.engine import Engine

        engine = Engine(threads=threads, seed=seed, network=network)
        analysis = engine.analyse(board, **limits._asdict(), top=candidates)

    if as_svg:
        picture = pictures.svg(board, candidates=analysis, territory=territory, hands=bool(hands))
    else:
        picture = _text(board, analysis, territory, ansi=not output and wants_ansi())
    if output and output.suffix.lower() == ".png":
        drawn = pictures.png(
            board, candidates=analysis, territory=territory, hands=hands is not False
        )
        write_atomic(output, drawn)
    elif output:
        write_atomic(output, f"{picture}\n".encode())
    if as_json:
        report = dict(board.to_json())
        if candidates:
            report |= analysis.to_json()
        if territory:
            report["explanation"] = explain(board).to_json()
        if as_svg:
            report["svg"] = picture
        echo_json(report)
    elif not output:
        click.echo(picture)


def _text(board: Board, analysis: Analysis, territory: bool, *, ansi: bool) -> str:
    hands = (
        f"{color:<6} {score:>3}  {' '.join(board.pieces_left(color)) or 'all placed'}"
        for color, score in zip(board.colors, board.scores(), strict=True)
    )
    # With these, the picture reads back as the same position.
    rules = ["basic scoring"] * (board.scoring != SCORINGS[0])
    rules += [f"{board.start} start"] * (board.start != STARTS[0])
    sections = [
        pictures.text(board, ansi=ansi, candidates=analysis, territory=territory),
        "\n".join([headline(board), *[", ".join(rules)] * bool(rules), *hands]),
    ]
    if territory:
        sections += [_LEGEND, str(explain(board))]
    if analysis:
        sections.append(candidate_table(analysis, lines=False))
    return "\n\n".join(sections)
