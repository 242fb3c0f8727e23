"""The sentence under the board."""

from typing import NamedTuple

from blokus_fast import _phrases
from blokus_fast._full_screen import wording
from blokus_fast._full_screen.board_picture import Scene
from blokus_fast._full_screen.palette import BAD, GOOD, TEXT
from blokus_fast._play import Snapshot, Waiting
from blokus_fast.move import Move


class Status(NamedTuple):
    """A sentence and its colour."""

    text: str
    color: str = TEXT


def usual_status(state: Snapshot, scene: Scene, places: list[Move], news: str) -> Status:
    """What is going on. `places` are the ghost's, and `news` leads if there is any."""
    board, ghost = state.board, scene.ghost
    if state.verdict:
        return Status(f"{'Retry' if state.retrying else 'Game'} over. {state.verdict}", GOOD)
    mover = _phrases.mover_name(board)
    lead = f"{news} " if news else ""
    if state.waiting is Waiting.ENGINE:
        lead += f"{mover} is thinking... "
    elif state.waiting is Waiting.OTHER:
        lead += f"Waiting for {mover}, a guest... "
    if ghost in places:
        where = f"place {places.index(ghost) + 1} of {len(places)}"
        return Status(f"{lead}{ghost.piece} fits: {where}.", GOOD)
    if ghost and not places:
        return Status(f"{lead}{ghost.piece} fits nowhere at present.", BAD)
    if ghost:
        return Status(f"{lead}Not here: {board.why_illegal(ghost, scene.color)}.", BAD)
    if state.waiting is not Waiting.USER:
        return Status(lead)
    if state.studying:
        lead += "Off the real game. " * state.aside
        return Status(f"{lead}{wording.last_move(state)}{mover} to move.")
    if news:
        return Status(f"{lead}{mover} to move.")
    if scene.territory:
        return Status(f"{mover} to move. Letter: reserved for that colour. Dot: you can reach it.")
    return Status(f"{mover} to move: click a piece, or press Tab.")
