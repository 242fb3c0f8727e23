"""Tells whether a network or evaluator is the one that played a folder's games."""

import json
from collections.abc import Sequence

import numpy as np

from blokus_fast import _core, _networks
from blokus_fast._processes import Plugin, code_digest, digest, plugin_digests
from blokus_fast.board import Board, position_of
from blokus_fast.engine import Evaluator, opinions

_UNKNOWN = "evaluator"  # All that version 1 says of one.
_ROUNDS = 2
_LOGITS = 16
_TOLERANCE = 0.01  # Another device, or half precision, rounds differently.


def name_of(judge: Evaluator | _networks.Network) -> str:
    """A hash of a network, or of an evaluator's code."""
    if isinstance(judge, _networks.Network):
        return digest(judge.to_bytes())
    if isinstance(judge, Plugin):
        files = sorted(plugin_digests(judge.target).values())
        code = digest(json.dumps([files, judge.target.rpartition(":")[2]]).encode())
        return f"{_UNKNOWN} {code}"
    return f"{_UNKNOWN} {code_digest(judge)}"


def probe(judge: Evaluator, board: Board) -> tuple[float, ...]:
    """Some answers about one position, since weights may change while the code does not."""
    board = board.copy()
    for _ in range(_ROUNDS * len(board.colors)):
        board.push(max(board.legal_moves, key=lambda move: (len(move.cells), str(move))))

    def ask() -> tuple[float, ...]:
        logits, values, _ = opinions(judge, _core.Frontier([position_of(board)]), board.info)
        some = np.sort(logits)[:: len(logits) // _LOGITS + 1]
        return tuple(round(float(number), 4) for number in (*values.flat, *some))

    first = ask()
    return first if _agree(first, ask()) else ()


def is_same(stored: str, stored_probe: Sequence[float], name: str, now: Sequence[float]) -> bool:
    """Whether a judge is the stored one, as far as can be told."""
    if stored == _UNKNOWN:
        return name.startswith(_UNKNOWN)
    known = stored in (name, _networks.FORMER_DIGESTS.get(name))
    return known and (not stored_probe or _agree(stored_probe, now))


def _agree(first: Sequence[float], second: Sequence[float]) -> bool:
    return len(first) == len(second) and np.allclose(first, second, _TOLERANCE, _TOLERANCE)
