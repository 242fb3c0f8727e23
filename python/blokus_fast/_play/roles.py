"""Who may do what in a game."""

import enum
from typing import NamedTuple

from blokus_fast._phrases import player_name
from blokus_fast._play.record import Record


class NotAllowedError(ValueError):
    """A command that is not for this role."""


class Role(NamedTuple):
    """The host, the holder of a seat, or a watcher. A view decides only which its user is."""

    name: str
    seat: int | None = None


HOST = Role("host")
WATCHER = Role("watcher")


def holder(seat: int) -> Role:
    """The guest who has a seat's link."""
    return Role("player", seat)


class Action(enum.Enum):
    """What can be done, beyond looking at the game and taking a copy."""

    MOVE = "move"
    RESIGN = "resign"
    RENAME = "name a player"
    TAKE_BACK = "undo or redo"
    HINT = "take a hint"
    SKIP = "skip a turn"
    HURRY = "have the rest played out"
    REVIEW = "review the game"
    REMATCH = "begin a rematch"
    STUDY = "study the game, or play it again"
    ARRANGE = "invite guests, or change the seats or the terms"


class _May(enum.Enum):
    NEVER = enum.auto()
    ALWAYS = enum.auto()
    FOR_OWN_SEAT = enum.auto()
    ONCE_OVER = enum.auto()


_ROLES = ("host", "player", "watcher")
_TABLE = {
    Action.MOVE: (_May.FOR_OWN_SEAT, _May.FOR_OWN_SEAT, _May.NEVER),
    Action.RESIGN: (_May.FOR_OWN_SEAT, _May.FOR_OWN_SEAT, _May.NEVER),
    Action.RENAME: (_May.FOR_OWN_SEAT, _May.FOR_OWN_SEAT, _May.NEVER),
    Action.TAKE_BACK: (_May.FOR_OWN_SEAT, _May.FOR_OWN_SEAT, _May.NEVER),
    Action.HINT: (_May.FOR_OWN_SEAT, _May.FOR_OWN_SEAT, _May.NEVER),
    Action.SKIP: (_May.FOR_OWN_SEAT, _May.NEVER, _May.NEVER),
    Action.HURRY: (_May.ALWAYS, _May.ALWAYS, _May.NEVER),
    Action.REVIEW: (_May.ALWAYS, _May.ALWAYS, _May.ONCE_OVER),
    Action.REMATCH: (_May.ONCE_OVER, _May.ONCE_OVER, _May.NEVER),
    Action.STUDY: (_May.ALWAYS, _May.NEVER, _May.NEVER),
    Action.ARRANGE: (_May.ALWAYS, _May.NEVER, _May.NEVER),
}


def held_seats(role: Role, record: Record) -> list[int]:
    """The seats that a role acts for. The host has each person's that no guest has taken."""
    live = record.live
    if live is None:
        return []
    if role == HOST:
        return [seat for seat in live.people if seat not in live.guests]
    return [seat for seat in live.people if seat == role.seat and not record.retry]


def may(role: Role, action: Action, record: Record) -> bool:
    """Whether a role may do something, at least for a seat of its own."""
    leave = _TABLE[action][_ROLES.index(role.name)]
    return record.over if leave is _May.ONCE_OVER else leave is not _May.NEVER


def require(role: Role, action: Action, record: Record, seat: int | None = None) -> None:
    """Raise NotAllowedError unless a role may do something, and do it for `seat`."""
    leave = _TABLE[action][_ROLES.index(role.name)]
    if not may(role, action, record):
        who = "only the host may" if role != WATCHER else "a watcher may not"
        who = "nobody may" if role != WATCHER and leave is _May.ONCE_OVER else who
        raise NotAllowedError(f"{who} {action.value}{' yet' * (leave is _May.ONCE_OVER)}")
    if leave is _May.FOR_OWN_SEAT and seat is not None and seat not in held_seats(role, record):
        info = record.game.root.board().info
        name = player_name(info, seat) if seat in range(info.players) else "that"
        raise NotAllowedError(f"{name} is not your seat")
