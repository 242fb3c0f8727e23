"""A review written into the game record."""

import re

from blokus_fast._phrases import count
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
from blokus_fast.reviews._wording import SIGNS, change, throw

# Our lines of a comment are tagged, so that a second review replaces them and keeps the rest.
_TAG = "blokus-fast review: "
_OUR_LINES = re.compile(rf"(?:^|(?<!\n)\n++){_TAG}.*")
_BETTER = re.compile(rf"{_TAG}better than \S+(?: \((?P<moves>[0-9]) moves?\))?")
_MARKS = {"blunder": ("BM", "2"), "mistake": ("BM", "1"), "inaccuracy": ("DO", "")}
# SGF allows a move only one of these.
_JUDGEMENTS = ("BM", "DO", "IT", "TE")
_MARKED = "marked"
_LINE_LENGTH = 6


def own_comment(node: GameNode) -> str:
    """A node's comment without what an earlier review added."""
    return _OUR_LINES.sub("", node.comment)


def without_review(game: Game) -> Game:
    """A copy of a game without what earlier reviews added. What a person has added stays."""
    game = copy_game(game)
    for node in (game.root, *game.mainline()):
        for verdict, (name, value) in _MARKS.items():
            ours = f"{_TAG}{verdict} ({_MARKED})" in node.comment
            if ours and node.properties.get(name) == [value]:
                del node.properties[name]
        node.variations[1:] = [line for line in node.variations[1:] if not _is_our_line(line)]
        for noted in (node, *node.variations[1:]):
            if _TAG in noted.comment:
                noted.comment = own_comment(noted)
    return game


def annotate(review: Findings) -> Game:
    """A copy of the game with the verdicts added."""
    game = without_review(review.game)
    for (node, before, _), move in zip(list(positions(game)), review.moves, strict=True):
        marked = _mark(node, move)
        note = f"{_TAG}{move.verdict}{f' ({_MARKED})' if marked else ''}; {change(move)}"
        if move.alternative:
            better = move.best is move.alternative
            note += f"; {'better' if better else 'next best'}: {move.alternative.move}"
        note += "".join(f"; {reason.text}" for reason in move.reasons)
        if move.thrown:
            note += f". {throw(move)}"
        node.comment = f"{move.comment}\n\n{note}" if move.comment else note
        if move.verdict in SIGNS:
            _add_better_line(node, move, before)
    return game


def _mark(node: GameNode, move: ReviewedMove) -> bool:
    """A person's mark is never replaced."""
    if move.verdict not in _MARKS or any(name in node.properties for name in _JUDGEMENTS):
        return False
    name, value = _MARKS[move.verdict]
    node.properties[name] = [value]
    return True


def _is_our_line(first: GameNode) -> bool:
    """Whether a variation is a review's better line, just as the review left it."""
    if not (tag := _BETTER.fullmatch(first.comment)):
        return False
    nodes = [first, *first.mainline()]
    plain = all(len(n.variations) <= 1 and len(n.properties) == 1 + (n is first) for n in nodes)
    return plain and len(nodes) <= int(tag["moves"] or _LINE_LENGTH)


def _add_better_line(node: GameNode, move: ReviewedMove, board: Board) -> None:
    tip = node.parent
    if tip is None or any(other.move == move.best.move for other in tip.variations):
        return
    if not SETUP_NAMES.isdisjoint(node.properties):
        return  # The node also sets up pieces, so a sibling would start from another position.
    line = move.best.line[:_LINE_LENGTH]
    comment = f"{_TAG}better than {move.move} ({count(len(line), 'move')})"
    for step in line:
        tip = add_node(tip, {color_id(board, board.turn): [str(step)]})
        tip.comment = comment
        board.push(step)
        comment = ""
