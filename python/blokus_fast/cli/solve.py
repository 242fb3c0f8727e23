"""`blokus-fast solve`."""

from pathlib import Path

import click

from blokus_fast import pictures
from blokus_fast._files import RECORD_SUFFIXES
from blokus_fast._phrases import SOLVED, count, mover_name
from blokus_fast.board import Board
from blokus_fast.cli._reports import check_output, wants_ansi
from blokus_fast.cli.options import echo_json, json_option, search_options
from blokus_fast.cli.position import load_board, position_options
from blokus_fast.levels import Limits
from blokus_fast.proofs import Proof, prove
from blokus_fast.records import Game
from blokus_fast.solo import Solution, solve


@click.command("solve")
@position_options
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save the finished game as a .blksgf file.",
)
@click.option("--solo", is_flag=True, help="Read a four-colour game of two sides as the puzzle.")
@search_options
@json_option
def command(
    position: str | None,
    move_number: int | None,
    variant: str | None,
    scoring: str | None,
    start: str | None,
    output: Path | None,
    solo: bool,
    limits: Limits,
    threads: int,
    seed: int | None,
    as_json: bool,
) -> None:
    """Prove who wins a game of two sides, or place all 84 pieces.

    With two sides, it proves a win, a tie or a loss for the mover, and gives the moves that keep
    it. Any other position is read as the solo puzzle. The limits apply to the whole search, which
    without one takes at most ten seconds.
    """
    board = load_board(
        position, move_number, variant or (None if position else "solo"), scoring, start
    )
    if board.info.sides == 2 and not solo:
        if output:
            raise click.UsageError("--output saves a solo puzzle; a proof has no game to save")
        proof = prove(board, **limits._asdict())
        if as_json:
            echo_json(proof.to_json())
        else:
            picture = pictures.text(board, ansi=wants_ansi(), candidates=proof.moves[:1])
            click.echo(f"{picture}\n\n{_outcome(board, proof)}")
        return
    if output:
        check_output(output, RECORD_SUFFIXES, source=position)
    solution = solve(board, **limits._asdict(), seed=seed, threads=threads)
    rows = []
    for color, move in solution.placements:
        rows.append(f"{board.move_number:>2}  {color:<6}  {move.piece:<2}  {move}")
        board.push(move)
    if as_json:
        echo_json(solution.to_json())
    else:
        picture = pictures.text(board, ansi=wants_ansi())
        sections = ["\n".join(rows), picture, _verdict(board, solution)]
        click.echo("\n\n".join(filter(None, sections)))
    if output:
        Game.from_board(board).save(output)


def _outcome(board: Board, proof: Proof) -> str:
    effort = f"{proof.nodes:,} nodes in {proof.seconds:.2f} s"
    lead = f"{mover_name(board)} to move"
    if proof.result is None:
        return f"{lead}: no proof after {effort}. More time, or a later position, may give one."
    verb = {"win": "wins", "tie": "ties", "loss": "loses, whatever it plays"}[proof.result]
    lines = [f"{lead} {verb}. Proven with {effort}."]
    if proof.moves:
        kind = "winning" if proof.result == "win" else "tying"
        found = count(len(proof.moves), f"{kind} move")
        lines.append(f"{found}{'' if proof.complete else ', and there may be more'}:")
        lines += [f"  {move.piece:<2}  {move}" for move in proof.moves]
    return "\n".join(lines)


def _verdict(end: Board, solution: Solution) -> str:
    if solution.complete:
        return SOLVED
    hands = (f"{c} {' '.join(end.pieces_left(c))}" for c in end.colors if end.pieces_left(c))
    if solution.optimal:
        outlook = "Placing every piece is impossible, and no other moves do better."
    elif solution.impossible:
        least = count(solution.lower_bound, "square")
        outlook = (
            f"Placing every piece is impossible: at least {least} must "
            "stay. More time may do better."
        )
    else:
        outlook = "This is the best found; more time may do better."
    return f"{count(solution.squares_left, 'square')} left: {'; '.join(hands)}.\n{outlook}"
