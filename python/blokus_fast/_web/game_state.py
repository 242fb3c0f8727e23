"""A controller's snapshot, as one viewer of the page is to see it."""

from typing import Any

from blokus_fast import _phrases
from blokus_fast._play import HOST, Role, Snapshot, Waiting
from blokus_fast._web.positions import describe
from blokus_fast._web.rooms import Room


def game_state(name: str, room: Room, role: Role, *, territory: bool) -> dict[str, Any]:
    """The fields of `GameState`."""
    state = room.game.snapshot(role)
    board, over = state.board, state.board.is_game_over()
    playing = state.verdict is None and state.can_place
    yours = state.waiting is Waiting.USER
    return describe(board, state.color if playing else None, territory=territory) | {
        "id": name,
        "revision": room.revision,
        "role": role.name,
        "seats": [_seat(state, index) for index in range(len(state.seats))],
        "status": _status(state, yours),
        "your_turn": yours,
        "blocked": state.blocked and room.pace > 0,
        "studying": state.studying,
        "can_help": state.can_help,
        "can_skip": state.can_skip,
        "can_undo": state.can_undo,
        "can_redo": state.can_redo,
        "can_review": state.can_review,
        "retrying": state.retrying,
        "rated": state.rated,
        "seat": state.seat,
        "verdict": state.verdict,
        "reckonings": [
            {"color": str(color), "score": score, "reason": reason}
            for color, score, reason, _ in (_phrases.reckonings(board) if over else ())
        ],
        "totals": _phrases.totals(board) if over else [],
        "moves": [
            {
                "color": str(color),
                "piece": move.piece,
                "move": str(move),
                "current": current,
                "main": main,
                "others": [f"{other.move.piece} {other.move.squares[0]}" for other in others],
            }
            for (color, move), current, main, others in room.game.moves()
        ],
        "comment": state.comment[:5000],
        # It names files, which are not a guest's to see.
        "warning": (state.warning or room.notice) if role == HOST else "",
    }


def _seat(state: Snapshot, player: int) -> dict[str, Any]:
    info, seat = state.board.info, state.seats[player]
    own = (c for c in info.colors if info.side_of[c] is not None)
    return {
        "name": state.players[player][:80].replace("blokus-fast level", "Level"),
        "colors": [str(color) for color in own if _phrases.player_of(info, color) == player],
        "level": None if seat.human else seat.limits(state.limits).level,
        "human": seat.human,
        "yours": player in state.held,
        "guest": player in state.guests,
        "seconds": round(state.seconds[player], 2) if state.seconds else None,
        "ticking": state.ticking == player,
    }


def _status(state: Snapshot, yours: bool) -> str:
    if state.verdict:
        return state.verdict
    mover = _phrases.mover_name(state.board)
    if state.waiting is Waiting.ENGINE:
        return f"{mover} is thinking…"
    return f"{mover} to move." if yours else f"Waiting for {mover}…"
