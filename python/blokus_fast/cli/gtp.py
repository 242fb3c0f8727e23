"""`blokus-fast gtp`."""

import sys
from collections.abc import Iterable

import click

from blokus_fast import _files
from blokus_fast._gtp import Chooser, Interpreter, Settings, read_lines
from blokus_fast._version import __version__
from blokus_fast.cli._reports import standard_input
from blokus_fast.cli.options import memory_option, network_option, rules_options, search_options
from blokus_fast.levels import Limits
from blokus_fast.records import Game


@click.command("gtp")
@click.argument("files", nargs=-1, type=click.Path())
@rules_options
@search_options
@memory_option
@network_option
@click.option("--book", type=click.Path(), help="Open with the moves marked good in this record.")
@click.option("--nobook", is_flag=True, help="Use neither --book nor the built-in book.")
@click.option("--noresign", is_flag=True, help="Never resign.")
@click.option("--config", "-c", type=click.Path(), help="Run the commands in this file first.")
@click.option("--showboard", is_flag=True, help="Draw the board on stderr after each change.")
@click.option("--color", "ansi", is_flag=True, help="Draw boards in colour.")
@click.option("--as-pentobi", is_flag=True, help="Answer name and showboard as Pentobi does.")
@click.option("--quiet", "-q", is_flag=True, help="Write nothing to stderr.")
@click.version_option(__version__, "--version", "-v", message="blokus-fast %(version)s")
def command(
    files: tuple[str, ...],
    variant: str | None,
    scoring: str | None,
    start: str | None,
    limits: Limits,
    threads: int,
    seed: int | None,
    memory: int,
    network: str | None,
    book: str | None,
    nobook: bool,
    noresign: bool,
    config: str | None,
    showboard: bool,
    ansi: bool,
    as_pentobi: bool,
    quiet: bool,
) -> None:
    """Speak the Go Text Protocol, as pentobi-gtp does.

    Commands come from FILES, or else from standard input.
    """
    settings = Settings(
        fixed_simulations=limits.nodes or 0,
        level=limits.level,
        time=limits.time or 0.0,
        use_book=bool(book) and not nobook,
        own_book=not nobook,
        resign=not noresign,
        as_pentobi=as_pentobi,
    )
    opening_book = Game.load(book) if book else None
    chooser = Chooser(
        settings, threads=threads, memory=memory, seed=seed, network=network, book=opening_book
    )
    if variant and settings.use_book:
        chooser.check_book(variant)
    session = Interpreter(
        chooser,
        variant,
        scoring,
        start,
        log=lambda text: None if quiet else click.echo(text, err=True, color=ansi),
        show_changes=showboard,
        ansi=ansi,
    )
    for number, line in enumerate(_file_lines(config) if config else (), 1):
        if not session.finished and (reply := session.answer(line)).startswith("?"):
            raise ValueError(f"{config}: line {number}: {reply.partition(' ')[2].strip()}")
    for name in files:
        _serve(session, _file_lines(name))
    if not files and not session.finished:
        _serve(session, read_lines(standard_input().buffer))


def _file_lines(name: str) -> list[str]:
    return _files.decode(_files.read_file(name)).split("\n")


def _serve(session: Interpreter, lines: Iterable[str]) -> None:
    remaining = iter(lines)
    while not session.finished and (line := next(remaining, None)) is not None:
        # Bytes keep the line ends that the protocol asks for on Windows too.
        sys.stdout.buffer.write(session.answer(line).encode("utf-8", "replace"))
        sys.stdout.buffer.flush()
