"""Why one line of play is worse than another. Every reason is a fact about the two lines."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from blokus_fast._core import ALL_PLACED_BONUS, MONOMINO_LAST_BONUS
from blokus_fast._phrases import count, piece_name
from blokus_fast.analysis import Candidate
from blokus_fast.board import Board
from blokus_fast.move import Move, square_name
from blokus_fast.pieces import PIECES, Cell
from blokus_fast.reviews._prospects import Facts, centre, rivals_of
from blokus_fast.variants import Color

_MOST_REASONS = 2
_NEAR = 2  # Moves.
# Smaller differences are true, but explain nothing.
_FEWEST_SQUARES = 8
_LEAST_SHARE = 0.06
_FEWEST_CORNERS = 2
_MOBILITY_RATIO = 1.3
_PLACES_RATIO = 2


class Reason(NamedTuple):
    """One thing that a move did. docs/coach.md defines the kinds."""

    kind: str
    text: str
    """A phrase that follows "This move"."""
    color: Color
    """The colour that it is about."""
    squares: frozenset[Cell] = frozenset()
    """What to draw on the board."""

    def to_json(self) -> dict[str, Any]:
        """The fields as plain values, with squares by name."""
        squares = [square_name((x, y)) for y, x in sorted((y, x) for x, y in self.squares)]
        return {"kind": self.kind, "text": self.text, "color": str(self.color), "squares": squares}


def first_round(board: Board, line: Sequence[Move]) -> Sequence[Move]:
    """A line's first move, and the replies before that colour's next turn would come."""
    after, gone = board.copy(), -1
    for length, move in enumerate(line):
        if (step := (after.turn - board.turn) % len(board.colors)) <= gone:
            return line[:length]
        after.push(move)
        gone = step
    return line


def find_reasons(board: Board, played: Candidate, better: Candidate) -> tuple[Reason, ...]:
    """The most telling differences. None if the colour to move scores for nobody."""
    if board.info.side_of[board.turn] is None:
        return ()
    lines = _Lines(board, played, better)
    found = [*lines.endings(), *lines.losses(), *lines.waste(), *lines.room(), *lines.order()]
    return tuple(found[:_MOST_REASONS])


class _Lines:
    def __init__(self, board: Board, played: Candidate, better: Candidate) -> None:
        self._board, self._own, self._rivals = board, board.turn, rivals_of(board)
        self._played, self._better = played, better
        self._bad, self._good = (Facts(board, first_round(board, c.line)) for c in (played, better))

    def endings(self) -> Iterator[Reason]:
        """What differs at the end of the game, if both lines get there and the search agrees."""
        bad, good = (Facts(self._board, c.line).board for c in (self._played, self._better))
        if not (bad.is_game_over() and good.is_game_over()):
            return
        own, move = self._own, self._played.move
        gains = [b - p for p, b in zip(self._played.scores, self._better.scores, strict=True)]
        if good.pieces_left(own) == [] != bad.pieces_left(own) and gains[own] > 0:
            yield Reason("unfinished", "gives up placing all your pieces", own)
        if len(move) == 1 and good.scores()[own] > ALL_PLACED_BONUS == bad.scores()[own]:
            text = f"spends the single square, and {MONOMINO_LAST_BONUS} points"
            yield Reason("single-square", text, own, frozenset(move.cells))
        for rival in self._rivals:
            if bad.pieces_left(rival) == [] != good.pieces_left(rival) and gains[rival] < 0:
                yield Reason("rival-finishes", f"lets {rival} place everything", rival)

    def losses(self) -> Iterator[Reason]:
        """What is gone for good after one round."""
        own, bad, good = self._own, self._bad, self._good
        middle = centre(self._board)
        if (way := good.land(own) & middle) and not bad.land(own) & middle:
            yield Reason("centre", "gives up your last way into the centre", own, way)
        if lost := _excess(good.land(own), bad.land(own)):
            squares = count(len(lost), "square")
            sealer = self._sealer(lost)
            text = (
                f"lets {sealer} seal you out of" if sealer in self._rivals else "shuts you out of"
            )
            yield Reason("sealed", f"{text} {squares}", own, lost)
        dead, spared = bad.dead(own), good.dead(own)
        if dead - spared and _size(dead) > _size(spared):
            piece = max(sorted(dead - spared), key=lambda name: PIECES[name].size)
            yield Reason("dead-piece", f"leaves no place for your {piece_name(piece)}", own)
        left = [(_excess(bad.land(rival), good.land(rival)), rival) for rival in self._rivals]
        squares_left, rival = max(left, key=lambda pair: len(pair[0]), default=(frozenset(), own))
        if squares_left:
            text = f"leaves {rival} {count(len(squares_left), 'square')} that you could have denied"
            yield Reason("missed-block", text, rival, squares_left)

    def waste(self) -> Iterator[Reason]:
        """What is wrong with the move itself."""
        own, now = self._own, Facts(self._board)
        played, better = (frozenset(c.move.cells) for c in (self._played, self._better))
        others = [color for color in self._board.colors if color != own]
        if not any(played & now.reach(color) for color in others) and any(
            better & now.reach(rival, 1) for rival in self._rivals
        ):
            text = "fills your own reserved area while this one was contested"
            yield Reason("reserved-area", text, own, better)
        if len(played) < len(better):
            text = f"places {count(len(played), 'square')} where {len(better)} would fit"
            yield Reason("small-piece", text, own, better)

    def room(self) -> Iterator[Reason]:
        """Who has how much to play with after one round."""
        own, bad, good = self._own, self._bad, self._good
        for color in (own, *self._rivals):
            less, more = (bad, good) if color == own else (good, bad)
            if extra := _excess(more.reach(color, _NEAR), less.reach(color, _NEAR)):
                has, instead = (len(facts.reach(color, _NEAR)) for facts in (bad, good))
                who, kind = ("you", "less-room") if color == own else (color, "rival-room")
                text = f"leaves {who} {count(has, 'square')} within two moves, not {instead}"
                yield Reason(kind, text, color, extra)
                break
        for color in (own, *self._rivals):
            few, many = (
                facts.corners(color) for facts in ((bad, good) if color == own else (good, bad))
            )
            if len(many) - len(few) >= _FEWEST_CORNERS:
                has, instead = (len(facts.corners(color)) for facts in (bad, good))
                who, kind = ("you", "fewer-corners") if color == own else (color, "rival-corners")
                text = f"leaves {who} {count(has, 'open corner')}, not {instead}"
                yield Reason(kind, text, color, many - few)
                break
        has, instead = (facts.board.count_moves(own) for facts in (bad, good))
        if instead > _MOBILITY_RATIO * has + 1:
            yield Reason(
                "fewer-moves", f"leaves you {count(has, 'legal move')}, not {instead}", own
            )

    def order(self) -> Iterator[Reason]:
        """Whether a piece that is easy to place went before one that is hard."""
        easy, hard = self._played.move, self._better.move
        many, few = (len(self._board.moves(piece=move.piece)) for move in (easy, hard))
        if len(hard) >= len(easy) and many >= _PLACES_RATIO * few:
            spent, kept = piece_name(easy.piece), piece_name(hard.piece)
            text = f"spends your {spent}, with {many} places, before your {kept}, with {few}"
            yield Reason("easy-piece", text, self._own)

    def _sealer(self, lost: frozenset[Cell]) -> Color:
        """The colour whose move in the played line cuts off the most of these squares."""
        facts, losses = Facts(self._board), {}
        for move in first_round(self._board, self._played.line):
            after = Facts(facts.board, [move])
            losses[facts.board.turn] = len(lost & facts.land(self._own) - after.land(self._own))
            facts = after
        return max(losses, key=losses.__getitem__)


def _excess(more: frozenset[Cell], fewer: frozenset[Cell]) -> frozenset[Cell]:
    """The squares that only the first set has, if it is clearly the larger."""
    clear = len(more) - len(fewer) >= max(_FEWEST_SQUARES, _LEAST_SHARE * len(more))
    return more - fewer if clear else frozenset()


def _size(pieces: set[str]) -> int:
    return sum(PIECES[name].size for name in pieces)


def merit(board: Board, move: Move) -> str:
    """The most telling thing that a move achieves at once, as a phrase that follows "It"."""
    own, before, after = board.turn, Facts(board), Facts(board, [move])
    left, rivals = after.board.pieces_left(own), rivals_of(board)
    if not left:
        return "places your last piece"
    if left == ["1"] and after.board.count_moves(own):
        return "keeps the single square for last"
    sealed = {r: len(before.reach(r) - after.reach(r) - set(move.cells)) for r in rivals}
    if sealed and max(sealed.values()) >= _FEWEST_SQUARES:
        rival = max(sealed, key=sealed.__getitem__)
        return f"seals {rival} out of {sealed[rival]} squares"
    if len(move) > 3 and (places := len(board.moves(piece=move.piece))) <= 3:
        return f"places your {piece_name(move.piece)}, which has only {count(places, 'place')}"
    closed = {r: len(before.corners(r) - after.corners(r)) for r in rivals}
    if closed and max(closed.values()) >= _FEWEST_CORNERS:
        rival = max(closed, key=closed.__getitem__)
        return f"closes {closed[rival]} of {rival}'s corners"
    if gained := after.reach(own, _NEAR) - before.reach(own, _NEAR):
        return f"brings {count(len(gained), 'new square')} within two moves"
    return f"places {count(len(move), 'square')}"
