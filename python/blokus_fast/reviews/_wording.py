"""The words and signs that every form of a review uses."""

from collections.abc import Sequence

from blokus_fast._phrases import short_move
from blokus_fast._safe_text import printable
from blokus_fast.analysis import Candidate
from blokus_fast.records import Game
from blokus_fast.reviews._reasons import Reason
from blokus_fast.reviews._verdict import ReviewedMove
from blokus_fast.variants import Variant, side_names

SIGNS = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}
"""The verdicts that count as errors."""
FAULTS = {
    "unfinished": "missing a way to place every piece",
    "single-square": "spending the single square early",
    "rival-finishes": "letting a rival place everything",
    "centre": "losing the way into the centre",
    "sealed": "getting sealed out",
    "dead-piece": "leaving a piece without a place",
    "missed-block": "missing a block",
    "reserved-area": "filling reserved areas first",
    "small-piece": "playing small pieces early",
    "less-room": "playing into too little room",
    "rival-room": "leaving a rival too much room",
    "fewer-corners": "keeping too few corners",
    "rival-corners": "leaving a rival's corners open",
    "fewer-moves": "keeping too few moves",
    "easy-piece": "playing easy pieces before awkward ones",
}
"""Each kind of reason, as a habit."""
_LINE_LENGTH = 4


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


def why(reasons: Sequence[Reason], played: Candidate, better: Candidate) -> str:
    """An error's reasons as a sentence; without any, the two lines."""
    if reasons:
        return f"It {', and '.join(reason.text for reason in reasons)}."
    lines = (", ".join(map(short_move, found.line[:_LINE_LENGTH])) for found in (played, better))
    return "The line played is {}; the better one is {}.".format(*lines)


def advice(move: ReviewedMove, variant: Variant) -> list[str]:
    """What a coach says about a move, in a few sentences."""
    before, after = move.best, move.played
    sentences = [f"Move {move.number}, {move.color} {short_move(move.move)}: {move.verdict}."]
    if move.verdict in SIGNS:
        lost = before.margin - after.margin
        sentences += [
            f"Win chance {before.win_chance:.0%} to {after.win_chance:.0%}"
            + f"; {lost:.1f} points lost" * (lost >= 0.05)
            + ".",
            why(move.reasons, after, before),
            f"Better: {short_move(before.move)}.",
        ]
    return sentences + harms(move, variant)


def harms(move: ReviewedMove, variant: Variant) -> list[str]:
    """A sentence for each other side that a move has hurt."""
    return [
        f"It takes {side_names(variant)[side]} from {move.best.win_chances[side]:.0%} "
        f"to {move.played.win_chances[side]:.0%}."
        for side in move.harmed
    ]


def side_labels(game: Game, variant: Variant) -> list[str]:
    """Each side by its colours and the names of its players, safe to print."""
    labels = []
    for side, colors in enumerate(side_names(variant)):
        names = [printable(name) for name in game.players[side :: variant.sides] if name]
        labels.append(f"{colors} ({' and '.join(names)})" if names else colors)
    return labels
