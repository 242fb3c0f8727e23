"""The words and signs that every form of a review uses."""

from blokus_fast._basics.text import printable
from blokus_fast._words.names import side_names
from blokus_fast.records import Game
from blokus_fast.reviews._verdict import ReviewedMove
from blokus_fast.variants import Variant

SIGNS = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}
"""The verdicts that count as errors."""


def change(move: ReviewedMove) -> str:
    """What a move did to its side's prospects."""
    before, after = move.best, move.played
    if before.move == after.move:
        return f"win chance {after.win_chance:.0%}, expected score {after.score:z.1f}"
    return (
        f"win chance {before.win_chance:.0%} to {after.win_chance:.0%}, "
        f"expected score {before.score:z.1f} to {after.score:z.1f}, "
        f"margin {before.margin:+z.1f} to {after.margin:+z.1f}"
    )


def side_labels(game: Game, variant: Variant) -> list[str]:
    """Each side by its colours and the names of its players, safe to print."""
    labels = []
    for side, colors in enumerate(side_names(variant)):
        names = [printable(name) for name in game.players[side :: variant.sides] if name]
        labels.append(f"{colors} ({' and '.join(names)})" if names else colors)
    return labels
