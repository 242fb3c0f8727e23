"""The sentences that both interfaces use."""

from typing import NamedTuple

from blokus_fast._core import ALL_PLACED_BONUS, MONOMINO_LAST_BONUS
from blokus_fast._summary import side_colors
from blokus_fast._text import printable
from blokus_fast.analysis import Candidate
from blokus_fast.board import Board
from blokus_fast.move import Move
from blokus_fast.ui.session import Session
from blokus_fast.variants import Color, Variant


def count(number: int, noun: str) -> str:
    """A number and its noun.

    >>> count(1, "square"), count(3, "square")
    ('1 square', '3 squares')
    """
    return f"{number} {noun}{'' if number == 1 else 's'}"


def points(score: int) -> str:
    """A score with its sign."""
    return f"{score:+d}" if score else "0"


def side_name(variant: Variant, side: int) -> str:
    """A side, named by its colours."""
    return _join(variant, side_colors(variant)[side])


def player_name(variant: Variant, player: int) -> str:
    """A player, named by the colours that only that player moves."""
    colors = [c for c in variant.colors if variant.side_of[c] is not None]
    return _join(variant, [color for color in colors if _player_of(variant, color) == player])


def _player_of(variant: Variant, color: Color) -> int:
    return Board(variant.name)._position.player(color)


def _join(variant: Variant, colors: list[Color]) -> str:
    if len(colors) == len(variant.colors):
        return "All colours"
    return "+".join(str(color).title() for color in colors)


def mover_name(board: Board) -> str:
    """The colour to move and, if it is shared, whose turn it is to move it."""
    name = str(board.turn).title()
    if board.info.side_of[board.turn] is None:
        return f"{name} (for {board.colors[board.player]})"
    return name


def seat_name(session: Session, color: Color) -> str:
    """Who moves a colour."""
    variant = session.board.info
    if variant.side_of[color] is None:
        return "shared"
    player = _player_of(variant, color)
    if session.studying:
        return printable(session.game.players[player][:40]).replace("blokus-fast level", "level")
    seat = session.seats[player]
    if seat.human:
        return "you" if sum(seat.human for seat in session.seats) == 1 else "human"
    level = seat.limits(session.limits).level
    return "engine" if level is None else f"level {level}"


def move_text(move: Move) -> str:
    """A move in both notations.

    >>> move_text(Move("e10,e11"))
    'e10,e11 (2 1 e10)'
    """
    return f"{move} ({move.piece} {move.orientation} {move.squares[0]})"


def last_move(session: Session) -> str:
    """A sentence about the move that led here, with a space after it; empty if there was none."""
    node = session.node
    if node.move is None:
        return ""
    index, variations = session.variation()
    among = f" (variation {index + 1} of {variations})" if variations > 1 else ""
    return f"{str(node.color).title()} played {node.move.piece}{among}. "


def prospect(candidate: Candidate) -> str:
    """What a candidate is expected to bring."""
    return f"win chance {candidate.win_chance:.0%}, margin {candidate.margin:+.1f}"


def newly_out(before: Board, after: Board) -> list[str]:
    """A sentence for each colour that a move has left with nothing to play."""
    return [
        f"{str(color).title()} "
        + ("has no move left." if after.pieces_left(color) else "has placed every piece.")
        for color in after.colors
        if before.count_moves(color) and not after.count_moves(color)
    ]


def verdict(board: Board) -> str:
    """Who won a finished game."""
    variant, winners = board.info, board.winners()
    if variant.sides == 1:
        left = sum(len(board.pieces_left(color)) for color in board.colors)
        return "Solved: every piece is placed!" if winners else f"{count(left, 'piece')} left over."
    if len(winners) > 1:
        names = [side_name(variant, side) for side in winners]
        return f"{', '.join(names[:-1])} and {names[-1]} tie."
    second, first = sorted(board.side_scores())[-2:]
    verb = "wins" if len(side_colors(variant)[winners[0]]) == 1 else "win"
    return f"{side_name(variant, winners[0])} {verb} by {count(first - second, 'point')}."


class Reckoning(NamedTuple):
    """How one colour came by its score."""

    color: Color
    score: int
    reason: str
    pieces: list[str]


def reckonings(board: Board) -> list[Reckoning]:
    """Each colour's score explained, best first and the shared colour last."""
    results = []
    for color, score in zip(board.colors, board.scores(), strict=True):
        pieces = board.pieces_left(color)
        if pieces:
            reason = f"{count(board.squares_left(color), 'square')} left, -1 each"
        else:
            reason = "every piece placed"
            reason += f": +{ALL_PLACED_BONUS}" if score else "; no bonus in these rules"
            if score > ALL_PLACED_BONUS:
                reason += f"; the single square last: +{MONOMINO_LAST_BONUS}"
        if board.info.side_of[color] is None:
            reason += "; counts for nobody"
        results.append(Reckoning(color, score, reason, pieces))
    return sorted(results, key=lambda r: (board.info.side_of[r.color] is None, -r.score))


def totals(board: Board) -> list[str]:
    """The sum for each side that has several colours."""
    variant, scores = board.info, board.scores()
    return [
        f"{side_name(variant, side)}: {' '.join(f'{scores[c]:+d}' for c in colors)}"
        f" = {points(total)}"
        for side, total in enumerate(board.side_scores())
        if len(colors := side_colors(variant)[side]) > 1
    ]
