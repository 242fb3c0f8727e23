"""A controller's snapshot, as one viewer of the page is to see it."""

from typing import Any

from blokus_fast import _phrases
from blokus_fast._play import HOST, NAMELESS, Role, Round, Snapshot, Twig, Waiting
from blokus_fast._web.positions import describe
from blokus_fast._web.rooms import Room
from blokus_fast.board import Board, placement_json
from blokus_fast.variants import Color

_COMMENT_IN_TREE = 300


def game_state(name: str, room: Room, role: Role, *, territory: bool) -> dict[str, Any]:
    """The fields of `GameState`."""
    state = room.game.snapshot(role)
    board, over = state.board, state.board.is_game_over()
    playing = state.verdict is None and state.can_place
    yours, leading = state.waiting is Waiting.USER, state.studying and role == HOST
    played = Round.of(name)
    latest, territory = played.latest() if state.over else played, territory and state.can_help
    tree = room.game.study().tree() if leading else None
    return _position(room, board, state.color if playing else None, territory) | {
        "id": name,
        "revision": room.revision,
        "role": role.name,
        "seats": [_seat(state, index, room) for index in range(len(state.seats))],
        "status": _status(state, yours),
        "your_turn": yours,
        "blocked": state.blocked and room.pace > 0,
        "studying": state.studying,
        "can_help": state.can_help,
        "can_skip": state.can_skip,
        "can_undo": state.can_undo,
        "can_redo": state.can_redo,
        "can_review": state.can_review,
        "can_rematch": state.can_rematch,
        "can_cut": bool(tree and not tree[0].current and (state.aside or not state.identity)),
        "played": bool(state.identity),
        "over": state.over,
        "round": played.number,
        "sequel": None if latest == played else latest.name,
        "retrying": state.retrying,
        "rated": state.rated,
        "seat": state.seat,
        "verdict": state.verdict,
        "reckonings": [
            {"color": str(color), "score": score, "reason": reason}
            for color, score, reason, _ in (_phrases.reckonings(board) if over else ())
        ],
        "totals": _phrases.totals(board) if over else [],
        "tree": list(map(_twig, tree)) if tree else None,
        "comment": state.comment,
        # It names files, which are not a guest's to see.
        "warning": (state.warning or room.notice) if role == HOST else "",
    }


def _position(room: Room, board: Board, color: Color | None, territory: bool) -> dict[str, Any]:
    """The position and the moves. They take most of the time, and are often asked for again."""
    key = (room.revision, board, color, territory)
    if room.described[0] != key:
        moves = [
            {**placement_json(placement), "current": current, "main": main}
            for placement, current, main, _ in room.game.moves()
        ]
        room.described = key, describe(board, color, territory=territory) | {"moves": moves}
    return room.described[1]


def _twig(twig: Twig) -> dict[str, Any]:
    same = ("parent", "number", "kind", "first", "main", "current", "mark")
    return {name: getattr(twig, name) for name in same} | {
        "placement": twig.placement and placement_json(twig.placement),
        "comment": twig.node.comment[:_COMMENT_IN_TREE],
    }


def _seat(state: Snapshot, player: int, room: Room) -> dict[str, Any]:
    info, seat = state.board.info, state.seats[player]
    own = (c for c in info.colors if info.side_of[c] is not None)
    name = state.players[player][:80]
    guest = "invited" if player in state.awaited else "here" if player in room.present else "away"
    return {
        "name": "" if name == NAMELESS else name.replace("blokus-fast level", "Level"),
        "colors": [str(color) for color in own if _phrases.player_of(info, color) == player],
        "level": None if seat.human else seat.limits(state.limits).level,
        "human": seat.human,
        "yours": player in state.held,
        "guest": guest if player in state.guests else None,
        "wins": state.tally[player] if state.tally else 0,
        "seconds": round(state.seconds[player], 2) if state.seconds else None,
        "ticking": state.ticking == player,
    }


def _status(state: Snapshot, yours: bool) -> str:
    if state.verdict:
        return state.verdict
    if state.studying and not yours:
        return "The host is studying the game."
    mover = _phrases.mover_name(state.board)
    if state.waiting is Waiting.ENGINE:
        return f"{mover} is thinking…"
    return f"{mover} to move." if yours else f"Waiting for {mover}…"
