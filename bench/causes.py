"""Tests a review's reason again, from its JSON alone and through the public API alone."""

import random
import statistics

import blokus_fast as bf

COUNTS = ("less-room", "fewer-corners", "small-piece")
NODES = 3000


def after(board: bf.Board, *moves: bf.Move | str) -> bf.Board:
    """A copy with some more moves."""
    board = board.copy()
    for move in moves:
        board.push(move)
    return board


class Retrial:
    """One error of a review, in a variant where each colour is a side."""

    def __init__(self, board: bf.Board, judged: dict) -> None:
        self.board, self.engine = board, bf.Engine(seed=9, memory=32)
        self.played, self.better = bf.Move(judged["move"]), bf.Move(judged["alternative"]["move"])
        self.at_best = self.value(board, [self.better])
        self.loss = self.at_best - self.value(board, [self.played])

    def value(self, board: bf.Board, moves: list[bf.Move] | None = None) -> float:
        """What a position is worth to the player who erred. One of several rivals may vary."""
        own, top = (
            self.board.turn,
            3 if board.info.sides > 2 and board.turn != self.board.turn else 1,
        )
        found = self.engine.analyse(board, nodes=NODES, top=top, moves=moves)
        values = [
            c.scores[own]
            - statistics.fmean(c.scores[:own] + c.scores[own + 1 :])
            + 20 * c.win_chances[own]
            for c in found
        ]
        return statistics.fmean(values, [c.visits + 1 for c in found])

    def removed(self, reason: dict) -> float | None:
        """The points of the loss that go with a cause; None if there is no way to take it away."""
        gate, kind = set(reason["gate"]), reason["kind"]
        if "reply" in reason:
            return self.without_reply(reason, gate)
        if kind.startswith("missed-"):
            return self.with_gate(gate)
        moves, own = list(self.board.legal_moves), self.board.turn
        if kind in ("small-piece", "single-square"):
            moves = [move for move in moves if len(move) <= len(self.played)]
        elif kind == "saved-piece":
            moves = [move for move in moves if move.piece == self.played.piece]
        elif kind == "reserved-area":
            reserved = bf.explain(self.board).colors[own].reserved
            moves = [move for move in moves if reserved.issuperset(move.cells)]
        elif kind == "saved-hole":
            dead = {m: set(bf.explain(after(self.board, m)).colors[own].dead_pieces) for m in moves}
            moves = [move for move in moves if dead[move] & (dead[self.played] - dead[self.better])]
        else:
            return None
        return self.at_best - self.value(self.board, moves) if moves else None

    def placebo(self, reason: dict) -> dict | None:
        """The same reason about another open corner, to show how often the test passes by luck."""
        board, taken = self.board, {*self.played.cells, *self.better.cells}
        if "reply" in reason:
            board = after(board, self.played, *reason["reply"][:-1])
            taken = set(bf.Move(reason["reply"][-1]).cells)
        elif not reason["kind"].startswith("missed-"):
            return None
        corners = sorted(bf.explain(board).colors[board.turn].corners - taken)
        gate = corners and [bf.square_name(random.Random(board.key()).choice(corners))]
        return reason | {"gate": gate} if gate else None

    def without_reply(self, reason: dict, gate: set[str]) -> float:
        """What keeping the rival off the gate gains after the move, less that after the better."""
        bad = after(self.board, self.played, *reason["reply"][:-1])
        good = after(self.board, self.better)
        for _ in self.board.colors:
            if good.turn not in (bad.turn, self.board.turn) and not good.is_game_over():
                good.push(self.engine.analyse(good, nodes=NODES // 3, top=1)[0].move)

        def relief(board: bf.Board) -> float:
            moves = [move for move in board.legal_moves if gate.isdisjoint(move.squares)]
            if board.turn != bad.turn or len(moves) in (0, len(board.legal_moves)):
                return 0.0
            return self.value(board, moves) - self.value(board)

        return relief(bad) - relief(good)

    def with_gate(self, gate: set[str]) -> float:
        """What the best other move over the gate gains, or if that is little, a ban on the gate."""
        legal = list(self.board.legal_moves)
        over = [m for m in legal if not gate.isdisjoint(m.squares) and m != self.better]
        gain = self.loss - (self.at_best - self.value(self.board, over)) if over else 0.0
        if gain >= self.loss / 2:
            return gain
        return self.at_best - self.value(
            self.board, [m for m in legal if gate.isdisjoint(m.squares)]
        )
