"""`blokus-fast review`."""

import sys
from pathlib import Path

import click
from tqdm import tqdm

from blokus_fast._system.files import RECORD_SUFFIXES, write_atomic
from blokus_fast.cli._reports import check_output, wants_ansi
from blokus_fast.cli.options import (
    echo_json,
    json_option,
    network_option,
    rules_options,
    search_options,
)
from blokus_fast.cli.position import load_game
from blokus_fast.engine import Engine
from blokus_fast.levels import Limits
from blokus_fast.records._game import save_safely
from blokus_fast.reviews import review

_BAR = "Reviewing {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("review")
@click.argument("source", metavar="GAME")
@rules_options
@search_options
@network_option
@click.option("--html", type=_FILE, help="Also write a web page to step through.")
@click.option("--sgf", "--blksgf", type=_FILE, help="Also write the game with annotations.")
@json_option
def command(
    source: str,
    variant: str | None,
    scoring: str | None,
    start: str | None,
    limits: Limits,
    threads: int,
    seed: int | None,
    network: str | None,
    html: Path | None,
    sgf: Path | None,
    as_json: bool,
) -> None:
    """Judge every move of a game, and find those that decided it.

    A review takes about 15 seconds unless --time, --nodes or --level sets the effort for a move.
    """
    game = load_game(source, variant, scoring, start)
    if html and sgf and html.resolve() == sgf.resolve():
        raise click.UsageError("--html and --sgf need different files")
    if html:
        check_output(html, (".html", ".htm"), source=source)
    if sgf:
        check_output(sgf, RECORD_SUFFIXES)  # Annotating a game in place loses nothing.
    engine = Engine(threads=threads, seed=seed, network=network)

    with tqdm(bar_format=_BAR, leave=False, disable=None, file=sys.stderr) as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        result = review(game, engine=engine, **limits._asdict(), progress=progress)

    if html:
        write_atomic(html, result.to_html().encode())
    if as_json:
        echo_json(result.to_json())
    else:
        click.echo(result.to_text(ansi=wants_ansi()))
    if sgf:
        save_safely(result.to_game(), sgf, replace=True)
