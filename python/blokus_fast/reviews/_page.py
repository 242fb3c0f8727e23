"""A review as one web page.

All text is escaped here. The page's script draws the board and shows or hides the rest, and its
content security policy lets no other script run and nothing be fetched.
"""

import base64
import hashlib
import html
import json
import re
from collections.abc import Iterator, Sequence
from importlib import resources
from string import Template

from blokus_fast._phrases import standing
from blokus_fast._safe_text import printable
from blokus_fast.analysis import Candidate
from blokus_fast.board import Board, Placement
from blokus_fast.move import square_name
from blokus_fast.records import positions
from blokus_fast.reviews._chart import chart
from blokus_fast.reviews._findings import Findings
from blokus_fast.reviews._players import PlayerSummary
from blokus_fast.reviews._verdict import ReviewedMove
from blokus_fast.reviews._wording import SIGNS, change, harms, side_labels, why
from blokus_fast.variants import side_colors, side_names

_IMPORT = re.compile(r"^import .*", re.MULTILINE)


def page(review: Findings) -> str:
    """The whole document."""
    final = review.game.board()
    # Step 0 is the start, and step n follows move n.
    boards = [review.game.board(1), *(after for _, _, after in positions(review.game))]
    labels = side_labels(review.game, final.info)
    colors = [own[0] for own in side_colors(final.info)]
    # One file must hold both modules, so the second's import gives way to the first itself.
    script = _resource("pictures/web/board.js") + _IMPORT.sub("", _resource("reviews/page.js"))
    opening = review.game.root.comment if review.game.root.move is None else ""
    return Template(_resource("reviews/page.html")).substitute(
        title=_escape(" v ".join(labels)),
        standing=f"{final.variant}, {standing(final)}",
        sides="".join(
            f'<li class="{color}">{_escape(label)}</li>'
            for color, label in zip(colors, labels, strict=True)
        ),
        board=_board(boards, review.moves),
        last=len(review.moves),
        notes=f'<div data-only="0"><h2>Start</h2>{_comment(opening)}</div>'
        + "\n".join(_note(move, boards[0]) for move in review.moves),
        charts="".join(_charts(review, final)),
        key_moves="".join(map(_key_move, review.key_moves)) or "No move stands out as an error.",
        summaries="".join(map(_summary, review.summaries)),
        rows="\n".join(map(_row, review.moves)),
        style=_resource("pictures/web/board.css") + _resource("reviews/page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _resource(name: str) -> str:
    return resources.files("blokus_fast").joinpath(name).read_text(encoding="utf-8")


def _escape(text: str) -> str:
    return html.escape("\n".join(printable(line.expandtabs()) for line in text.splitlines()))


def _comment(text: str) -> str:
    return f'<p class="comment">{_escape(text)}</p>' if text else ""


def _board(boards: Sequence[Board], moves: Sequence[ReviewedMove]) -> str:
    """What the script draws at each step. Pieces go by number, as a record may remove some."""
    numbers: dict[Placement, int] = {}
    steps = [[numbers.setdefault(p, len(numbers)) for p in b.setup + b.history] for b in boards]
    first = boards[0]
    data = {
        "size": first.size,
        "starts": [
            {"color": str(color) if first.start == "own-corner" else None, "squares": [square]}
            for color, square in zip(first.colors, map(square_name, first.info.starts), strict=True)
        ],
        "pieces": [{"color": str(c), "piece": m.piece, "move": str(m)} for c, m in numbers],
        "steps": steps,
        "marks": [[], *([reason.to_json() for reason in m.reasons[:1]] for m in moves)],
        "better": [None, *(str(m.best.move) if m.best.move != m.move else None for m in moves)],
    }
    return html.escape(json.dumps(data))


def _note(move: ReviewedMove, board: Board) -> str:
    shared = board.info.side_of[move.color] is None
    mover = f" (played by {side_names(board.info)[move.side]})" if shared else ""
    other = "The only legal move."
    if found := move.alternative:
        other = (
            f"{'Better' if move.best is found else 'Next best'}: {found.move.piece} on "
            f"<code>{found.move}</code>, win chance {found.win_chance:.0%}, "
            f"expected score {found.score:z.1f}{', proven' if found.proven else ''}."
        )
    said = [why(move.reasons, move.played, move.best)] * (move.verdict in SIGNS)
    coaching = " ".join(said + harms(move, board.info))
    return (
        f'<div data-only="{move.number}"><h2 class="{move.color}">{move.number}. {move.color}'
        f"{mover} <code>{move.move}</code> {_verdict(move)}</h2>"
        f"<p>{change(move).capitalize()}.</p>"
        f"<p><b>{coaching}</b></p><p>{other}</p>{_comment(move.comment)}</div>"
    )


def _verdict(move: ReviewedMove) -> str:
    return f'<span class="verdict {move.verdict}">{move.verdict}</span>'


def _key_move(move: ReviewedMove) -> str:
    loss = f"-{move.fall:.0%}" if move.fall >= 0.01 else f"-{move.cost:.0f} points"
    return (
        f'<button data-go="{move.number}" class="key {move.color}">{move.number}'
        f"{SIGNS[move.verdict]} <small>{loss}</small></button>"
    )


def _summary(summary: PlayerSummary) -> str:
    cells = (
        _escape(summary.name[:80]),
        f"{summary.accuracy:.0f}%",
        " · ".join(f"{points:.0f}" for points in summary.points_lost.values()),
        *summary.errors.values(),
    )
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def _row(move: ReviewedMove) -> str:
    before, after = move.best, move.played
    cells = (
        move.number,
        f'<code class="{move.color}" title="{move.color}">{move.move}</code>',
        _verdict(move) if move.verdict in SIGNS else "",
        f"{before.win_chance:.0%} → {after.win_chance:.0%}",
        f"{before.score:z.1f} → {after.score:z.1f}",
        f"{move.cost:.1f}" if before.move != after.move else "",
    )
    return f'<tr data-go="{move.number}">{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'


def _charts(review: Findings, board: Board) -> Iterator[str]:
    if not review.moves:
        return
    steps: list[Candidate] = [review.moves[0].best, *(move.played for move in review.moves)]
    sides = side_colors(board.info)
    keys = [move.number for move in review.key_moves]
    chances = {own[0]: [100 * c.win_chances[side] for c in steps] for side, own in enumerate(sides)}
    scores = {own[0]: [sum(c.scores[color] for color in own) for c in steps] for own in sides}
    yield chart("Win chance, %", chances, keys, span=(0, 100))
    yield chart("Expected score", scores, keys)
