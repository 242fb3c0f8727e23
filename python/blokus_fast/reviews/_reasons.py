"""One thing that is wrong with a move."""

from typing import NamedTuple

from blokus_fast import _shapes
from blokus_fast.board import Placement
from blokus_fast.move import square_names
from blokus_fast.pieces import Cell
from blokus_fast.variants import Color

MOST = 0.5
"""The share of a loss from which a cause counts as the cause."""


class Reason(NamedTuple):
    """Why a move was an error. docs/coach.md defines the patterns.

    Beside those patterns, a `kind` may be `saved-hole` (spoiling the last place of one's own
    piece), `saved-piece` (spending one that had a place waiting), `reserved-area` (filling it too
    soon), `single-square` or `small-piece`. These are tested by allowing only moves with the same
    fault. A reply is tested by keeping that rival off the gate for one move. A missed pattern is
    tested by playing over the gate with any other move, or else by banning the gate. If no cause
    passes, the engine's two lines are compared: `unfinished`, `rival-finishes`, `less-room` and
    `fewer-corners`.
    """

    kind: str
    text: str
    """A phrase that follows "This move"."""
    color: Color
    """The colour that the squares are about."""
    squares: frozenset[Cell] = frozenset()
    """The area to shade."""
    gate: frozenset[Cell] = frozenset()
    """The squares that it turns on."""
    reply: tuple[Placement, ...] = ()
    """The engine's moves after this one. The last of them punishes it."""
    share: float | None = None
    """How much of the loss a search no longer finds without this cause; None if untested."""
    remedy: str = ""
    """How the better move prevents it, as a phrase that follows "which"."""

    def to_json(self) -> _shapes.Reason:
        """The fields as plain values, with squares by name. Without a reply, there is no field."""
        fields: _shapes.Reason = {
            "kind": self.kind,
            "text": self.text,
            "color": _shapes.COLORS[self.color],
            "squares": square_names(self.squares),
            "gate": square_names(self.gate),
            "share": None if self.share is None else round(self.share, 2),
            "remedy": self.remedy,
        }
        if self.reply:
            fields["reply"] = [str(move) for _, move in self.reply]
            fields["reply_colors"] = [_shapes.COLORS[color] for color, _ in self.reply]
        return fields
