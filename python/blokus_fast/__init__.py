"""A fast, strong Blokus engine.

>>> import blokus_fast as bf
>>> board = bf.Board("duo")
>>> board.push("e10,f10,f9")
>>> len(board.legal_moves)
414
"""

import importlib
from typing import TYPE_CHECKING

from blokus_fast._kernel import kernel
from blokus_fast._playouts import perft, playouts
from blokus_fast._version import __version__ as __version__
from blokus_fast.analysis import Analysis, Candidate
from blokus_fast.board import Board, Placement
from blokus_fast.errors import IllegalMoveError, InvalidMoveError
from blokus_fast.legal_moves import LegalMoves
from blokus_fast.move import Move, parse_square, square_name
from blokus_fast.pieces import PIECES, Piece
from blokus_fast.variants import VARIANTS, Color, Variant

if TYPE_CHECKING:
    from blokus_fast import (
        aec as aec,
        data as data,
        match as match,
        pictures as pictures,
        vector as vector,
    )
    from blokus_fast.engine import Clock, Engine, Evaluation, Leaves, LiveAnalysis, NetworkEvaluator
    from blokus_fast.explanation import Explanation, explain
    from blokus_fast.openings import OpeningTree, explore
    from blokus_fast.proofs import Proof, prove
    from blokus_fast.records import Game, GameNode, RecordError
    from blokus_fast.reviews import Review, review, threats
    from blokus_fast.solo import Solution, solve
    from blokus_fast.vector import VectorEnv

__all__ = [
    "PIECES",
    "VARIANTS",
    "Analysis",
    "Board",
    "Candidate",
    "Clock",
    "Color",
    "Engine",
    "Evaluation",
    "Explanation",
    "Game",
    "GameNode",
    "IllegalMoveError",
    "InvalidMoveError",
    "Leaves",
    "LegalMoves",
    "LiveAnalysis",
    "Move",
    "NetworkEvaluator",
    "OpeningTree",
    "Piece",
    "Placement",
    "Proof",
    "RecordError",
    "Review",
    "Solution",
    "Variant",
    "VectorEnv",
    "explain",
    "explore",
    "kernel",
    "parse_square",
    "perft",
    "playouts",
    "prove",
    "review",
    "solve",
    "square_name",
    "threats",
]

# Imported on first use, which keeps `import blokus_fast` quick.
_LAZY = {
    "Clock": "engine",
    "Engine": "engine",
    "Evaluation": "engine",
    "Leaves": "engine",
    "LiveAnalysis": "engine",
    "NetworkEvaluator": "engine",
    "Explanation": "explanation",
    "explain": "explanation",
    "OpeningTree": "openings",
    "explore": "openings",
    "Proof": "proofs",
    "prove": "proofs",
    "Game": "records",
    "GameNode": "records",
    "RecordError": "records",
    "Review": "reviews",
    "review": "reviews",
    "threats": "reviews",
    "Solution": "solo",
    "solve": "solo",
    "VectorEnv": "vector",
}
_SUBMODULES = ("aec", "data", "match", "pictures", "records", "reviews", "vector")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return importlib.import_module(f"{__name__}.{name}")
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(
            importlib.import_module(f"{__name__}.{_LAZY[name]}"), name
        )
        return value

    def __dir__() -> list[str]:
        return [*__all__, *_SUBMODULES, "__version__"]
