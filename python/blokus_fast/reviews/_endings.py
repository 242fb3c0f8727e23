"""With two sides, replaces the estimates at the end of a game by what can be proven."""

from collections.abc import Sequence
from dataclasses import replace

from blokus_fast.analysis import Candidate
from blokus_fast.board import Board
from blokus_fast.engine import Engine
from blokus_fast.levels import Limits
from blokus_fast.proofs import RESULTS, Prover, Result
from blokus_fast.reviews._prospects import Facts
from blokus_fast.reviews._verdict import ReviewedMove, shortfall
from blokus_fast.reviews._weighing import estimate, scaled

# What the whole game's proofs get, for each move's node or second.
_NODES_A_NODE = 4
_SHARE_OF_TIME = 0.15
_CHOICE_SHARE = 0.2


def with_proofs(
    engine: Engine, moves: Sequence[ReviewedMove], boards: Sequence[Board], effort: Limits
) -> list[ReviewedMove]:
    """The moves, of which as many of the last as the effort allows have their `results`."""
    result = list(moves)
    if not boards or boards[0].info.sides != 2:
        return result
    nodes, time = scaled(effort, _NODES_A_NODE * len(moves)).nodes, effort.time
    prover = Prover(Limits(time and time * _SHARE_OF_TIME * len(moves), nodes))
    for index in reversed(range(len(moves))):
        if not (proven := _prove(engine, prover, moves[index], boards[index], effort)):
            break
        result[index] = proven
    return result


def _prove(
    engine: Engine, prover: Prover, move: ReviewedMove, board: Board, effort: Limits
) -> ReviewedMove | None:
    def outcome(found: Candidate) -> Result | None:
        return prover.result(Facts(board, [found.move]).board, move.side)

    after = outcome(move.played)
    if not after or not (before := prover.result(board, move.side)):
        return None
    played, other = _certain(move.played, after, move.side), move.alternative
    theirs = other and outcome(other)
    if before != after and theirs != before:
        if not (keeping := prover.prove(board).moves):
            return None
        other = estimate(engine, board, scaled(effort, _CHOICE_SHARE), 1, keeping)[0]
        theirs = before
    best = played
    if other and theirs:
        other = _certain(other, theirs, move.side)
        if before != after or (move.best.move != move.move and shortfall(played, other)):
            best = other
    return replace(move, played=played, alternative=other, best=best, results=(before, after))


def _certain(found: Candidate, result: Result, side: int) -> Candidate:
    chance = RESULTS.index(result) / 2
    chances = (1 - chance, chance) if side else (chance, 1 - chance)
    return replace(found, win_chance=chance, win_chances=chances)
