"""Tells where each move in a reply lies, for clients that do not want to read the notation."""

from typing import Any

from blokus_fast._web import replies
from blokus_fast.move import Move
from blokus_fast.pieces import pose_of

# The fields that hold moves as bare text.
_MOVES = ("last_move", "legal_moves", "line", "reply", "twins")


def with_geometry(reply: Any, size: int, row_zero: str) -> Any:
    """Each object with a `move` gains its geometry, and `geometry` has that of all bare moves."""
    named: dict[str, replies.Outline] = {}

    def outline(text: str) -> replies.Outline:
        move = Move(text)
        cells = [(x, size - 1 - y if row_zero == "top" else y) for x, y in move.cells]
        xs, ys = zip(*cells, strict=True)
        rotation, flipped = pose_of(move.piece, move.orientation)
        return {
            "piece": move.piece,
            "cells": cells,
            "x": min(xs),
            "y": min(ys),
            "orientation": move.orientation,
            "flipped": flipped,
            "rotation": rotation,
        }

    def visit(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(visit, value))
        if not isinstance(value, dict):
            return value
        for moves in filter(None, map(value.get, _MOVES)):
            for text in [moves] if isinstance(moves, str) else moves:
                named[text] = outline(text)
        fields = {name: visit(field) for name, field in value.items()}
        return fields | outline(value["move"]) if "move" in value else fields

    return visit(reply) | {"geometry": named}
