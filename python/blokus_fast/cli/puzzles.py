"""`blokus-fast puzzles`."""

import click

from blokus_fast import pictures
from blokus_fast._play import Profile, own_games
from blokus_fast.cli._profiles import profile_option
from blokus_fast.cli._reports import wants_ansi
from blokus_fast.cli.options import echo_json, json_option, seed_option, variant_option
from blokus_fast.reviews import puzzles


@click.command("puzzles")
@variant_option
@click.option("--count", "-n", type=click.IntRange(1, 10_000), default=3, show_default=True)
@seed_option
@profile_option
@json_option
def command(
    variant: str | None, count: int, seed: int | None, profile: Profile, as_json: bool
) -> None:
    """Print puzzles from your own games or from new ones, and then their solutions.

    To solve them on a board, choose Puzzles in `play` or `serve`.
    """
    variant = variant or "classic"
    found = list(
        puzzles(
            own_games(variant, profile) if seed is None else (), variant, count=count, seed=seed
        )
    )
    if as_json:
        echo_json({"puzzles": [puzzle.to_json() for puzzle in found]})
        return
    for number, puzzle in enumerate(found, 1):
        pieces = " ".join(puzzle.board.pieces_left())
        click.echo(pictures.text(puzzle.board, ansi=wants_ansi()))
        click.echo(f"{number}. {puzzle.question}\nPieces left: {pieces}\n")
    for number, puzzle in enumerate(found, 1):
        click.echo(f"{number}. {puzzle.solution.move}: {puzzle.explanation}")
