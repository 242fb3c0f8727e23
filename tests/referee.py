"""The rules of Blokus, written slowly and plainly, sharing nothing with the package.

A square is (x, y) and a move is a frozenset of squares.
"""

import copy
import functools

EDGES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
SIDES = {
    "classic": [[0], [1], [2], [3]],
    "teams": [[0, 2], [1, 3]],
    "two-player": [[0, 2], [1, 3]],
    "three-player": [[0], [1], [2]],
    "solo": [[0, 1, 2, 3]],
    "duo": [[0], [1]],
    "junior": [[0], [1]],
}


def beside(squares, steps):
    return {(x + dx, y + dy) for x, y in squares for dx, dy in steps}


def normalised(squares):
    left = min(x for x, _ in squares)
    bottom = min(y for _, y in squares)
    return tuple(sorted((x - left, y - bottom) for x, y in squares))


@functools.cache
def piece_of(squares):
    """The piece that these squares form, as the set of all its orientations."""
    orientations = set()
    for _ in range(4):
        squares = [(y, -x) for x, y in squares]
        orientations |= {normalised(squares), normalised([(-x, y) for x, y in squares])}
    return frozenset(orientations)


def size_of(piece):
    return len(next(iter(piece)))


def polyominoes():
    found = {piece_of(((0, 0),))}
    for _ in range(4):
        for shape in [min(piece) for piece in found]:
            for square in beside(shape, EDGES) - set(shape):
                found.add(piece_of((*shape, square)))
    return sorted(found, key=min)


PIECES = polyominoes()
JUNIOR_PIECES = [piece for piece in PIECES if size_of(piece) < 5] + [
    piece_of(((0, 0), (1, 0), (2, 0), (3, 0), (4, 0))),
    piece_of(((0, 0), (1, 0), (2, 0), (3, 0), (3, 1))),
    piece_of(((0, 0), (1, 0), (2, 0), (0, 1), (1, 1))),
]


def parse(text):
    return frozenset((ord(name[0]) - ord("a"), int(name[1:]) - 1) for name in str(text).split(","))


def write(move):
    return ",".join(f"{chr(97 + x)}{y + 1}" for y, x in sorted((y, x) for x, y in move))


class Referee:
    def __init__(self, variant, scoring="advanced", start="own-corner"):
        small = variant in ("duo", "junior")
        self.variant, self.scoring, self.start = variant, scoring, start
        self.size = 14 if small else 20
        self.board = {(x, y) for x in range(self.size) for y in range(self.size)}
        self.starts = [(4, 9), (9, 4)] if small else [(0, 19), (19, 19), (19, 0), (0, 0)]
        self.colors = range(len(self.starts))
        self.hands = [JUNIOR_PIECES * 2 if variant == "junior" else PIECES[:] for _ in self.colors]
        self.placed = [[] for _ in self.colors]
        self.first_in_turn = 0

    def copy(self):
        twin = copy.copy(self)
        twin.hands = [hand[:] for hand in self.hands]
        twin.placed = [moves[:] for moves in self.placed]
        return twin

    def moves(self, color):
        own = set().union(*self.placed[color])
        taken = {square for moves in self.placed for move in moves for square in move}
        allowed = self.board - taken - beside(own, EDGES)
        if own:
            needed = beside(own, CORNERS)
        else:
            needed = set(self.starts if self.start == "any-corner" else [self.starts[color]])
        return {
            frozenset((x - px + nx, y - py + ny) for x, y in shape)
            for nx, ny in needed & allowed
            for piece in set(self.hands[color])
            for shape in piece
            for px, py in shape
            if all((x - px + nx, y - py + ny) in allowed for x, y in shape)
        }

    def turn(self):
        """The colour to move and its moves; (None, empty) when the game is over."""
        for step in self.colors:
            color = (self.first_in_turn + step) % len(self.colors)
            if moves := self.moves(color):
                return color, moves
        return None, set()

    def side(self, color):
        """The side that chooses this colour's next move."""
        for side, colors in enumerate(SIDES[self.variant]):
            if color in colors:
                return side
        return len(self.placed[color]) % 3

    def place(self, color, move):
        self.hands[color].remove(piece_of(normalised(move)))
        self.placed[color].append(move)
        self.first_in_turn = color + 1

    def play(self, text):
        """Make a move for the colour whose turn it is, asserting that it is legal."""
        color, moves = self.turn()
        assert parse(text) in moves, f"{text} is illegal"
        self.place(color, parse(text))

    def scores(self):
        scores = [-sum(map(size_of, hand)) for hand in self.hands]
        if self.scoring == "advanced" and self.variant != "junior":
            for color in self.colors:
                if not self.hands[color]:
                    scores[color] = 20 if len(self.placed[color][-1]) == 1 else 15
        return scores

    def side_scores(self):
        scores = self.scores()
        return [sum(scores[color] for color in colors) for colors in SIDES[self.variant]]

    def winners(self):
        if self.variant == "solo":
            return [] if any(self.hands) else [0]
        totals = self.side_scores()
        return [side for side, total in enumerate(totals) if total == max(totals)]
