"""Sets up a controller for a new or a saved game."""

import time
from collections.abc import Sequence
from pathlib import Path

from blokus_fast._controller.bookmark import Bookmark
from blokus_fast._controller.controller import Controller
from blokus_fast._controller.seats import Participant, default_seats, fill_seats
from blokus_fast._controller.storage import FileStore
from blokus_fast._controller.thinker import Thinker
from blokus_fast.levels import Limits
from blokus_fast.records import Game
from blokus_fast.records._cursor import Cursor
from blokus_fast.records._game import contents
from blokus_fast.records._sources import is_record


def open_game(
    game: Game,
    thinker: Thinker,
    *,
    source: Path | None = None,
    save: Path | None = None,
    seats: tuple[Participant, ...] | None = None,
    limits: Limits | None = None,
    move_number: int | None = None,
    names: Sequence[str] = (),
) -> Controller:
    """A controller that saves to a file. The game was read from `source` if that is given.

    A file is written only if `save` names it or `play` has written it before; the moves made in
    any other game go to an automatic file. Seats and limits default to those saved in the game.
    """
    bookmark = Bookmark.read(game)
    if move_number is not None:
        cursor = Cursor.before_move(game, max(move_number, 1))
    else:
        cursor = Cursor(game, bookmark.node if bookmark else None)
    board = cursor.board
    usual = default_seats(board.info, 0 if board.is_game_over() else board.player)
    seats = fill_seats(seats or (bookmark.seats if bookmark else usual), board.info)
    limits = limits or (bookmark.limits if bookmark else Limits())
    if source is None and (names or not any(game.players)):
        game.root.properties.setdefault("DT", [time.strftime("%Y-%m-%d")])
        given = zip([*names, *[""] * len(seats)], seats, strict=False)
        game.players = [name or _record_name(seat, limits) for name, seat in given]

    if save is None and bookmark and source and source.is_file():
        save = source
    in_place = save is not None and source is not None and save.resolve() == source.resolve()
    if save and in_place and not is_record(contents(save)):
        raise ValueError(f"{save} is not a game record: save under another name")
    controller = Controller(cursor, seats, limits, thinker, FileStore(save))
    if save is not None and not in_place:
        controller.save_as(save)  # Now, so that a bad name is refused before anyone has moved.
    return controller


def _record_name(seat: Participant, limits: Limits) -> str:
    if seat.human:
        return "Human"
    level = seat.limits(limits).level
    return "blokus-fast" if level is None else f"blokus-fast level {level}"
