"""`blokus-fast puzzles`."""

import textwrap

import click

from blokus_fast import pictures
from blokus_fast._play import Profile, Trainer
from blokus_fast.cli._profiles import profile_option
from blokus_fast.cli._reports import wants_ansi
from blokus_fast.cli.options import echo_json, json_option, seed_option, variant_option
from blokus_fast.reviews import THEMES, Puzzle, puzzles

_WIDTH = 79


@click.command("puzzles")
@variant_option
@profile_option
@click.option("--count", "-n", type=click.IntRange(1, 10_000), default=3, show_default=True)
@click.option("--theme", type=click.Choice(list(THEMES)), help="[default: as your faults suggest]")
@seed_option
@json_option
def command(
    variant: str | None,
    profile: Profile,
    count: int,
    theme: str | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Print puzzles that suit your puzzle rating and your faults, and then their solutions.

    To solve them on a board, and for your rating, choose Puzzles in `play` or `serve`.

    --json gives `progress` and `puzzles`. A puzzle has `position`, `pieces_left`, `question`,
    `theme`, `difficulty`, `length`, `solution`, `proven`, `explanation` and `line`.
    """
    variant = variant or "classic"
    trainer = Trainer(profile, variant)
    if seed is None:
        found = trainer.handout(count, theme)
    else:
        found = list(puzzles((), variant, count=count, seed=seed, theme=theme))
    if as_json:
        sheet = {"puzzles": [puzzle.to_json() for puzzle in found]}
        echo_json(sheet | {"progress": trainer.progress().to_json()})
        return
    for number, puzzle in enumerate(found, 1):
        click.echo(f"{_task(number, puzzle)}\n")
    for number, puzzle in enumerate(found, 1):
        text = f"{number}. {puzzle.solution.move}: {puzzle.explanation}"
        click.echo(textwrap.fill(text, _WIDTH, subsequent_indent="   "))
    click.echo(f"\n{trainer.progress()}")


def _task(number: int, puzzle: Puzzle) -> str:
    board = puzzle.board
    lines = [
        pictures.text(board, ansi=wants_ansi()),
        textwrap.fill(f"{number}. {puzzle.question}", _WIDTH),
        f"Difficulty {puzzle.difficulty}. Pieces left:",
        *(f"  {color:<6}  {' '.join(board.pieces_left(color)) or '-'}" for color in board.colors),
    ]
    return "\n".join(lines)
