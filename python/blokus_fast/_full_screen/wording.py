"""What the terminal says about seats and study."""

from blokus_fast._phrases import player_of
from blokus_fast._play import Snapshot, short_name
from blokus_fast._safe_text import printable
from blokus_fast.variants import Color


def seat_name(state: Snapshot, color: Color) -> str:
    """Who moves a colour."""
    variant = state.board.info
    if variant.side_of[color] is None:
        return "shared"
    player = player_of(variant, color)
    if state.studying:
        return short_name(printable(state.players[player][:40]))
    seat = state.seats[player]
    if seat.human:
        return "guest" if player in state.guests else "you" if len(state.held) == 1 else "human"
    level = seat.limits(state.limits).level
    return "engine" if level is None else f"level {level}"


def last_move(state: Snapshot) -> str:
    """A sentence about the move that led here, with a space after it; empty if there was none."""
    if state.played is None:
        return ""
    index, variations = state.variation
    among = f" (variation {index + 1} of {variations})" if variations > 1 else ""
    return f"{str(state.played.color).title()} played {state.played.move.piece}{among}. "
