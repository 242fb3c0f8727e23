"""Plays the engine against itself: each level against the one below, more time, more threads.

Games start from the empty board, as those of people do.

python bench/ladder.py levels duo --games 200
python bench/ladder.py scaling duo --time 0.02
"""

import click

from blokus_fast._processes.executors import open_executor, usable_cores
from blokus_fast.levels import LEVEL_RANGE, level_ratings
from blokus_fast.match import play_match

_FIRST_RATING = 800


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
        pairs = [(f"engine level={n + 1}", f"engine level={n}") for n in range(*levels)]
    else:
        base = f"engine time={time}"
        pairs = [(f"engine time={4 * time}", base), (f"{base} threads=2", base)]
    rating = float(level_ratings(variant).get(levels[0], _FIRST_RATING))
    for pair in pairs:
        with open_executor(max(1, usable_cores() // (1 + ("threads" in pair[0])))) as executor:
            ours, theirs = play_match(
                pair, variant, games=games, seed=1, openings="none", executor=executor
            ).standings
        rating += ours.elo.value
        click.echo(
            "{} against {}: {} games, ".format(*pair, ours.games)
            + "{:.1%} ({:.1%} to {:.1%}), ".format(*ours.score)
            + "{:+.0f} Elo ({:+.0f} to {:+.0f}), ".format(*ours.elo)
            + f"CPU s a game {ours.cpu_seconds:.3f} : {theirs.cpu_seconds:.3f}"
            + f", rating {rating:.0f}" * (kind == "levels")
        )


if __name__ == "__main__":
    main()
