"""A review as one web page, made of the same components as the server's.

The game goes in as data, which the script shows as text. The page's content security policy lets no
other script run, and nothing be fetched.
"""

import base64
import hashlib
import html
import json
import posixpath
import re
from importlib import resources
from string import Template
from typing import Any

from blokus_fast import _shapes
from blokus_fast._phrases import player_of, standing
from blokus_fast._safe_text import printable
from blokus_fast.board import Placement, placement_json, position_json
from blokus_fast.move import square_name
from blokus_fast.pieces import PIECES
from blokus_fast.records import positions
from blokus_fast.reviews._findings import Findings
from blokus_fast.reviews._wording import advice, side_labels

_IMPORT = re.compile(r'^import [^;]*"([^"]+)";\n', re.MULTILINE)
_TYPES = re.compile(r" */\*\*.*?\*/\n?", re.DOTALL)
_EXPORT = re.compile(r"^export ((?:const|function|class) (\w+))", re.MULTILINE)


def coaching(review: Findings, plain: _shapes.Review) -> dict[str, Any]:
    """The review's `plain` JSON, with what the coach says about each move."""
    info = review.game.board().info
    return {**plain, "advice": ["\n".join(advice(move, info)) for move in review.moves]}


def page(review: Findings, plain: _shapes.Review) -> str:
    """The whole document."""
    final = review.game.board()
    script = _bundle("reviews/page.js", set())
    return Template(_resource("reviews/page.html")).substitute(
        title=html.escape(" v ".join(side_labels(review.game, final.info))),
        standing=html.escape(f"{final.variant.capitalize()}, {standing(final)}"),
        data=html.escape(json.dumps(_data(review, plain))),
        style=_resource("pictures/web/board.css") + _resource("pictures/web/table.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _data(review: Findings, plain: _shapes.Review) -> dict[str, Any]:
    """Step 0 is the start. Pieces go by number, as a record may remove some."""
    game = review.game
    boards = [game.board(1), *(after for _, _, after in positions(game))]
    info, numbers = boards[0].info, dict[Placement, int]()
    steps = [
        {
            "pieces": [numbers.setdefault(p, len(numbers)) for p in board.setup + board.history],
            "pieces_left": [board.pieces_left(color) for color in board.colors],
            "scores": board.scores(),
            "turn": position_json(board)["turn"],
        }
        for board in boards
    ]
    comments = [game.root.comment * (not game.root.move), *(move.comment for move in review.moves)]
    return {
        "review": coaching(review, plain),
        "size": info.size,
        "starts": list(map(square_name, info.starts)),
        "colors": list(map(str, info.colors)),
        "names": [
            "Shared"
            if info.side_of[c] is None
            else printable(game.players[player_of(info, c)][:80])
            for c in info.colors
        ],
        "shapes": {name: piece.orientations[0] for name, piece in PIECES.items()},
        "pieces": list(map(placement_json, numbers)),
        "steps": steps,
        "comments": ["\n".join(map(printable, c.expandtabs().splitlines())) for c in comments],
    }


def _bundle(name: str, done: set[str]) -> str:
    """A module after those that it imports, each in a scope of its own but for its exports."""
    if name in done:
        return ""
    done.add(name)
    text, folder = _TYPES.sub("", _resource(name)), posixpath.dirname(name)
    needed = (posixpath.normpath(f"{folder}/{path}") for path in _IMPORT.findall(text))
    names = ", ".join(name for _, name in _EXPORT.findall(text))
    body = _EXPORT.sub(r"\1", _IMPORT.sub("", text))
    own = f"const {{ {names} }} = (() => {{\n{body}return {{ {names} }};\n}})();\n"
    return "".join(_bundle(other, done) for other in needed) + own


def _resource(name: str) -> str:
    return resources.files("blokus_fast").joinpath(name).read_text(encoding="utf-8")
