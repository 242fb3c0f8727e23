"""A review for an 80-column terminal, in ASCII apart from the record's own words."""

import textwrap
from collections.abc import Sequence

from blokus_fast._drawing import MARK_STYLES, draw_text, paint
from blokus_fast._phrases import count, player_name, standing
from blokus_fast._safe_text import printable
from blokus_fast.board import Board, scene_of
from blokus_fast.reviews._findings import Findings
from blokus_fast.reviews._players import PlayerSummary
from blokus_fast.reviews._verdict import ReviewedMove
from blokus_fast.reviews._wording import FAULTS, SIGNS, advice, harms, side_labels
from blokus_fast.variants import Color, Variant, side_colors

_WIDTH = 80
_GRAPH_WIDTH = 72
_GRAPH_STEPS = 12
_AXIS_WIDTH = 8
_MOST_FAULTS = 5
_HEADER = (
    f"{'':33} win %   exp. score\n  # colour {'move':<22} was now   was   now cost best alternative"
)


def table(review: Findings, ansi: bool) -> str:
    """The whole report."""
    board = review.game.board()
    sides = " v ".join(side_labels(review.game, board.info))
    sections = [f"{sides}\n{board.variant}, {standing(board)}"]
    if not review.moves:
        return f"{sections[0]}\n\nThere are no moves to review."
    sections.append("\n".join([_HEADER, *(_row(move, ansi) for move in review.moves)]))
    sections.append(_graph(review, board.info, ansi, _GRAPH_WIDTH))
    sections.append(summary_table(review.summaries))
    sections.append(_key_moves(review, board.info, _WIDTH, ansi))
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


def _graph(review: Findings, variant: Variant, ansi: bool, widest: int) -> str:
    """Each side's win chance, plotted with its first colour's letter."""
    moves = len(review.moves)
    width = min(widest, moves * max(1, widest // moves))

    def column(number: int) -> int:
        return (number - 1) * width // moves

    marks: list[dict[int, Color | None]] = [{} for _ in range(_GRAPH_STEPS + 1)]
    for x in range(width):
        # The last move that falls in or before this column, so the graph ends on the result.
        move = review.moves[((x + 1) * moves - 1) // width]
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
    for number in [1, *range(10, moves + 1, 10)]:
        numbers = f"{numbers:<{column(number)}}{number}"
    return "\n".join([*lines, f"move  {numbers}"])


def overview(review: Findings, width: int) -> str:
    """The key moves, the summaries and the graph, for a narrower box."""
    info = review.game.board().info
    sections = [_key_moves(review, info, width), summary_table(review.summaries)]
    return "\n\n".join([*sections, _graph(review, info, False, width - _AXIS_WIDTH)])


def summary_table(summaries: Sequence[PlayerSummary]) -> str:
    """A row for each player."""
    lines = [
        f"{'':33}{'points lost in the':^23}",
        f"{'player':<24} accuracy opening middle ending  ??   ?  ?!",
    ]
    for name, _, accuracy, lost, errors, _ in summaries:
        opening, middle, ending = lost.values()
        lines.append(
            f"{printable(name)[:24]:<24} {accuracy:>7.0f}% "
            f"{opening:>7.1f} {middle:>6.1f} {ending:>6.1f}"
            + "".join(f"{number:>4}" for number in errors.values())
        )
    return "\n".join(line.rstrip() for line in lines)


def habit_text(summaries: Sequence[PlayerSummary]) -> str:
    """The same table for several games, and each player's recurring faults."""
    sections = [summary_table(summaries)]
    for summary in summaries:
        recurring = [f"{n:>4} {FAULTS[kind].habit}" for kind, n in summary.faults.items() if n > 1]
        heading = f"{printable(summary.name)}, in {count(summary.moves, 'move')}:"
        sections.append(
            "\n".join([heading, *(recurring[:_MOST_FAULTS] or ["     no fault recurs"])])
        )
    return "\n\n".join(sections)


def _diagram(board: Board, move: ReviewedMove, ansi: bool) -> list[str]:
    """The rows of the board on which the first reason plays out."""
    reason = move.reasons[0]
    other = reason.reply[-1].move if reason.reply else move.best.move
    name = "the reply" if reason.reply else "the better move"
    shared = ", over it in part" * (not set(other.cells).isdisjoint(move.move.cells))
    area = reason.squares.difference(other.cells, move.move.cells)
    scene = scene_of(board)._replace(candidates=(other, move.move), area=area)
    letters, *rows, _ = draw_text(scene, ansi).splitlines()
    heights = [y for _, y in (*other.cells, *move.move.cells, *area)]
    rows = rows[max(board.size - 2 - max(heights), 0) : board.size + 1 - min(heights)]
    legend = f"2 is the move played, 1 {name}{shared}{', * the area' * bool(area)}"
    return ["", *(f"    {line}" for line in (letters, *rows, f"   {legend}")), ""]


def _key_moves(review: Findings, variant: Variant, width: int, ansi: bool | None = None) -> str:
    """With diagrams, unless `ansi` is None."""

    def paragraph(move: ReviewedMove) -> list[str]:
        said = textwrap.wrap(" ".join(advice(move, variant)), width, subsequent_indent="    ")
        comment = printable(" ".join(move.comment.split()))
        indent = {"initial_indent": "    ", "subsequent_indent": "    "}
        said += textwrap.wrap(comment, width, max_lines=3, **indent)  # type: ignore[arg-type]
        if ansi is None or not move.reasons:
            return said
        return said + _diagram(review.game.board(move.number), move, ansi)

    players = review.for_players or ()
    named = " and ".join(player_name(variant, player) for player in players)
    whose = f" for {named}" if 0 < len(players) < variant.players else ""
    lines = [f"The moves that decided the game{whose}, the most decisive first"]
    if not review.key_moves:
        lines = [f"No move stands out as an error{whose}."]
    lines += [line for move in review.key_moves for line in paragraph(move)]
    for move in review.setbacks:
        sentences = [f"Move {move.number} was {move.color}'s.", *harms(move, variant)]
        lines += textwrap.wrap(" ".join(sentences), width, subsequent_indent="    ")
    return "\n".join(lines).rstrip()
