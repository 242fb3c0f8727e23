"""`blokus-fast explore`."""

import itertools
import sys
from pathlib import Path

import click
from tqdm import tqdm

from blokus_fast import pictures
from blokus_fast._files import RECORD_SUFFIXES
from blokus_fast._phrases import count, mover_name
from blokus_fast._play import Profile, played_games
from blokus_fast._processes import usable_cores
from blokus_fast.cli._profiles import profile_option
from blokus_fast.cli._reports import check_output, wants_ansi
from blokus_fast.cli.options import (
    echo_json,
    jobs_option,
    json_option,
    network_option,
    quiet_option,
    search_options,
    variant_option,
)
from blokus_fast.cli.position import load_board
from blokus_fast.engine import Engine
from blokus_fast.levels import Limits
from blokus_fast.openings import BOOK_ROUNDS, Fork, explore
from blokus_fast.records import Game

_ROWS = 12


@click.command("explore")
@click.argument("files", nargs=-1)
@click.option("--mine", is_flag=True, help="Add your own games.  [default: without FILES]")
@profile_option
@click.option("--position", "-p", help="Where to look, as for analyse.  [default: the empty board]")
@variant_option
@click.option(
    "--top", type=click.IntRange(min=1), help=f"Moves to list.  [default: {_ROWS}; in JSON, all]"
)
@click.option(
    "--book",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write an opening book for Pentobi.",
)
@click.option(
    "--rounds",
    type=click.IntRange(1, 24),
    default=BOOK_ROUNDS,
    show_default=True,
    help="Pieces of each colour in the book.",
)
@click.option(
    "--min-games",
    type=click.IntRange(min=1),
    help="That a move needs for the book.  [default: 1 in 300, and at least 2]",
)
@search_options
@network_option
@jobs_option
@quiet_option
@json_option
def command(
    files: tuple[str, ...],
    mine: bool,
    profile: Profile,
    position: str | None,
    variant: str | None,
    top: int | None,
    book: Path | None,
    rounds: int,
    min_games: int | None,
    limits: Limits,
    threads: int,
    seed: int | None,
    network: str | None,
    jobs: int | None,
    quiet: bool,
    as_json: bool,
) -> None:
    """Merge games into one opening tree, and list the moves played in a position.

    FILES are records, or folders of them. Each move has its games, their results and the engine's
    verdict, whose search the limits bound. Without --game, the commonest variant is taken.
    """
    if book:
        for file in files or [None]:
            check_output(book, RECORD_SUFFIXES, source=file)
    engine, hidden = Engine(threads=threads, seed=seed, network=network), quiet or None
    board = None if position is None else load_board(position, None, variant, None, None)
    own = played_games(profile) if mine or not files else ()
    sources = itertools.chain[Game | str](files, own)
    with tqdm(desc="Reading", unit=" games", leave=False, disable=hidden, file=sys.stderr) as bar:
        tree = explore(
            sources,
            board.variant if board else variant,
            jobs=jobs or usable_cores(),
            progress=lambda games: bar.update(games - bar.n),
        )
    for cause in tree.skipped:
        click.echo(f"Skipping {cause}", err=True)
    if tree.others:
        others = ", ".join(count(games, f"{name} game") for name, games in tree.others.items())
        click.echo(f"Left out: {others}. Choose a variant with --game.", err=True)
    if not tree.games:
        kind = f"{tree.variant} game" if board or variant else "game"
        raise ValueError(f"there is no {kind} to explore" + ": name some FILES" * (not files))

    fork = tree.at(board)
    shown = fork.first(top or (len(fork.moves) if as_json else _ROWS))
    shown = shown.judged(engine, **limits._asdict())
    if as_json:
        echo_json({**shown.to_json(), "total": tree.games, "skipped": tree.skipped})
    else:
        click.echo(_report(shown, len(fork.moves), tree.games))
    if book:
        with tqdm(desc="Book", unit=" positions", leave=False, disable=hidden) as bar:

            def progress(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            tree.book(
                engine, rounds=rounds, min_games=min_games, progress=progress, **limits._asdict()
            ).save(book)


def _report(fork: Fork, moves: int, total: int) -> str:
    board, drawn = fork.board, [branch.move for branch in fork.moves[:1]]
    games = count(total, f"{board.variant} game")
    lines = [games if fork.games == total else f"{fork.games} of {games} reached this position"]
    if fork.moves:
        lines[0] += f". {mover_name(board)} played:"
        lines.append(f" #  {'move':<19} piece  games    won  tied   lost score  win  verdict")
    for number, branch in enumerate(fork.moves, 1):
        score, found = "-" if branch.score is None else f"{branch.score:.0%}", branch.prospects
        assert found
        lines.append(
            f"{number:>2}  {branch.move!s:<19} {branch.move.piece:<4} {branch.games:>7} "
            f"{branch.wins:>6} {branch.ties:>5} {branch.losses:>6} {score:>5} "
            f"{found.win_chance:>4.0%}  {branch.verdict}"
        )
    if more := moves - len(fork.moves):
        lines.append(f"and {count(more, 'rarer move')}")
    return f"{pictures.text(board, ansi=wants_ansi(), candidates=drawn)}\n\n" + "\n".join(lines)
