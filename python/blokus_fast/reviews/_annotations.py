"""A review written into the game record."""

import re

from blokus_fast.board import Board
from blokus_fast.records import (
    SETUP_NAMES,
    Game,
    GameNode,
    add_node,
    color_id,
    copy_game,
    positions,
)
from blokus_fast.reviews._findings import Findings
from blokus_fast.reviews._verdict import ReviewedMove
from blokus_fast.reviews._wording import SIGNS, change

# Our lines of a comment are tagged, so that a second review replaces them and keeps the rest.
_TAG = "blokus-fast review: "
_OUR_LINES = re.compile(rf"(?:^|(?<!\n)\n++){_TAG}.*")
_MARKS = {"blunder": ("BM", "2"), "mistake": ("BM", "1"), "inaccuracy": ("DO", "")}
# SGF allows a move only one of these.
_JUDGEMENTS = ("BM", "DO", "IT", "TE")
_MARKED = "marked"
_LINE_LENGTH = 6


def own_comment(node: GameNode) -> str:
    """A node's comment without what an earlier review added."""
    return _OUR_LINES.sub("", node.comment)


def annotate(review: Findings) -> Game:
    """A copy of the game with the verdicts added."""
    game = copy_game(review.game)
    for (node, before, _), move in zip(list(positions(game)), review.moves, strict=True):
        marked = _mark(node, move)
        note = f"{_TAG}{move.verdict}{f' ({_MARKED})' if marked else ''}; {change(move)}"
        if move.alternative:
            better = move.best is move.alternative
            note += f"; {'better' if better else 'next best'}: {move.alternative.move}"
        note += "".join(f"; {reason.text}" for reason in move.reasons)
        node.comment = f"{move.comment}\n\n{note}" if move.comment else note
        if move.verdict in SIGNS:
            _add_better_line(node, move, before)
    return game


def _mark(node: GameNode, move: ReviewedMove) -> bool:
    """Replace an earlier review's mark, but never a person's."""
    for verdict, (name, value) in _MARKS.items():
        ours = f"{_TAG}{verdict} ({_MARKED})" in node.comment
        if ours and node.properties.get(name) == [value]:
            del node.properties[name]
    if move.verdict not in _MARKS or any(name in node.properties for name in _JUDGEMENTS):
        return False
    name, value = _MARKS[move.verdict]
    node.properties[name] = [value]
    return True


def _add_better_line(node: GameNode, move: ReviewedMove, board: Board) -> None:
    tip = node.parent
    if tip is None or any(other.move == move.best.move for other in tip.variations):
        return
    if not SETUP_NAMES.isdisjoint(node.properties):
        return  # The node also sets up pieces, so a sibling would start from another position.
    comment = f"{_TAG}better than {move.move}"
    for step in move.best.line[:_LINE_LENGTH]:
        tip = add_node(tip, {color_id(board, board.turn): [str(step)]})
        tip.comment = comment
        board.push(step)
        comment = ""
