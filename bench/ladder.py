"""Plays the engine against itself: each level against the one below, more time, more threads.

python bench/ladder.py levels duo --games 200
python bench/ladder.py scaling duo --time 0.02
"""

import click

from blokus_fast._system.executors import open_executor, usable_cores
from blokus_fast.levels import LEVEL_RANGE, LEVELS
from blokus_fast.match import play_match
from strength import usual_openings


@click.command(help=__doc__)
@click.argument("kind", type=click.Choice(["levels", "scaling"]))
@click.argument("variant")
@click.option("--games", default=200, show_default=True)
@click.option(
    "--levels", nargs=2, default=LEVEL_RANGE, show_default=True, help="Lowest and highest."
)
@click.option("--time", default=0.02, show_default=True, help="Seconds a move for the weaker side.")
def main(kind: str, variant: str, games: int, levels: tuple[int, int], time: float) -> None:
    if kind == "levels":
        specs = ["largest", *(f"engine level={level}" for level in LEVELS)]
        first = 1 if levels[0] == 1 else levels[0] + 1
        pairs = [(specs[level], specs[level - 1]) for level in range(first, levels[1] + 1)]
    else:
        base = f"engine time={time}"
        pairs = [(f"engine time={4 * time}", base), (f"{base} threads=2", base)]
    for pair in pairs:
        with open_executor(max(1, usable_cores() // (1 + ("threads" in pair[0])))) as executor:
            ours, theirs = play_match(
                pair,
                variant,
                games=games,
                seed=1,
                openings=usual_openings(variant),
                executor=executor,
            ).standings
        click.echo(
            "{} against {}: {} games, ".format(*pair, ours.games)
            + "{:.1%} ({:.1%} to {:.1%}), ".format(*ours.score)
            + "{:+.0f} Elo ({:+.0f} to {:+.0f}), ".format(*ours.elo)
            + f"CPU s a game {ours.cpu_seconds:.3f} : {theirs.cpu_seconds:.3f}"
        )


if __name__ == "__main__":
    main()
