"""A review for an 80-column terminal, in ASCII apart from the record's own words."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING

from blokus_fast._basics.text import printable
from blokus_fast._words.names import side_colors
from blokus_fast._words.results import standing
from blokus_fast.pictures._terminal import MARK_STYLES, paint
from blokus_fast.reviews._verdict import ReviewedMove
from blokus_fast.reviews._wording import SIGNS, change, side_labels
from blokus_fast.variants import Color, Variant

if TYPE_CHECKING:
    from blokus_fast.reviews._review import Review

_WIDTH = 80
_GRAPH_WIDTH = 72
_GRAPH_STEPS = 12
_HEADER = (
    f"{'':33} win %   exp. score\n  # colour {'move':<22} was now   was   now cost best alternative"
)


def table(review: Review, ansi: bool) -> str:
    """The whole report."""
    board = review.game.board()
    sides = " v ".join(side_labels(review.game, board.info))
    sections = [f"{sides}\n{board.variant}, {standing(board)}"]
    if not review.moves:
        return f"{sections[0]}\n\nThere are no moves to review."
    sections.append("\n".join([_HEADER, *(_row(move, ansi) for move in review.moves)]))
    sections.append(_graph(review, board.info, ansi))
    sections.append(_key_moves(review))
    return "\n\n".join(sections)


def _row(move: ReviewedMove, ansi: bool) -> str:
    before, after = move.best, move.played
    color = paint(f"{move.color:<6}", MARK_STYLES[move.color], ansi)
    played = f"{move.move} {SIGNS.get(move.verdict, '')}"
    cost = f"{move.cost:.{1 if move.cost < 99 else 0}f}" if before.move != after.move else "-"
    figures = (
        f"{played:<22} {100 * before.win_chance:>3.0f} {100 * after.win_chance:>3.0f} "
        f"{before.score:>z5.1f} {after.score:>z5.1f} {cost:>4} "
        f"{move.alternative.move if move.alternative else '(forced)'}"
    )
    return f"{move.number:>3} {color} {paint(figures, '1', ansi and move.verdict in SIGNS)}"


def _graph(review: Review, variant: Variant, ansi: bool) -> str:
    """Each side's win chance, plotted with its first colour's letter."""
    count = len(review.moves)
    width = min(_GRAPH_WIDTH, count * max(1, _GRAPH_WIDTH // count))

    def column(number: int) -> int:
        return (number - 1) * width // count

    marks: list[dict[int, Color | None]] = [{} for _ in range(_GRAPH_STEPS + 1)]
    for x in range(width):
        # The last move that falls in or before this column, so the graph ends on the result.
        move = review.moves[((x + 1) * count - 1) // width]
        for colors, chance in zip(side_colors(variant), move.played.win_chances, strict=True):
            row = marks[round(chance * _GRAPH_STEPS)]
            row[x] = None if x in row else colors[0]

    def mark(color: Color | None) -> str:
        return "*" if color is None else paint(color.name[0], MARK_STYLES[color], ansi)

    lines = ["Win chance after each move (*: several sides, ^: key move)"]
    for step, row in reversed(list(enumerate(marks))):
        label = f"{step / _GRAPH_STEPS:.0%}" if step % (_GRAPH_STEPS // 4) == 0 else ""
        points = "".join(mark(row[x]) if x in row else " " for x in range(width))
        lines.append(f"{label:>4} |{points}".rstrip())
    keys = {column(move.number) for move in review.key_moves}
    lines.append("     +" + "".join("^" if x in keys else "-" for x in range(width)))
    numbers = ""
    for number in [1, *range(10, count + 1, 10)]:
        numbers = f"{numbers:<{column(number)}}{number}"
    return "\n".join([*lines, f"move  {numbers}"])


def _key_moves(review: Review) -> str:
    if not review.key_moves:
        return "No move stands out as an error."
    lines = ["The moves that decided the game, costliest first"]
    for move in review.key_moves:
        lines.append(
            f"{move.number:>3} {move.color} {move.move}: {move.verdict}, better {move.best.move}"
        )
        for note in (change(move), printable(" ".join(move.comment.split()))):
            lines += textwrap.wrap(
                note, _WIDTH, initial_indent="    ", subsequent_indent="    ", max_lines=3
            )
    return "\n".join(lines)
