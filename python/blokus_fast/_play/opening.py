"""Sets up a controller for a new or a saved game."""

import time
from collections.abc import Sequence
from pathlib import Path

from blokus_fast._play.bookmark import Bookmark
from blokus_fast._play.controller import Controller
from blokus_fast._play.seats import HUMAN, Seat, default_seats, fill_seats
from blokus_fast._play.storage import FileStore, Nowhere
from blokus_fast._play.terms import Terms
from blokus_fast._play.thinker import Thinker
from blokus_fast.board import Board
from blokus_fast.levels import Limits, level_ratings
from blokus_fast.records import Cursor, Game, contents, is_record
from blokus_fast.variants import SCORINGS, STARTS


def open_game(
    game: Game,
    thinker: Thinker,
    *,
    source: Path | None = None,
    save: Path | None = None,
    seats: tuple[Seat, ...] | None = None,
    limits: Limits | None = None,
    move_number: int | None = None,
    names: Sequence[str] = (),
    store: FileStore | None = None,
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

    if not cursor.finished:
        terms, new = Terms.read(game), not (game.root.variations or board.setup or board.history)
        fair = new or (terms.rated and bookmark == (seats, limits, cursor.node))
        fair = bool(fair) and thinker.is_standard and _is_calibrated(board, seats, limits)
        levels = (s if s.human else s._replace(level=s.limits(limits).level) for s in seats)
        terms.rated = ",".join(map(str, levels)) if fair else ""
        terms.write(game)

    if save is None and bookmark and source and source.is_file():
        save = source
    in_place = save is not None and source is not None and save.resolve() == source.resolve()
    if save and in_place and not is_record(contents(save)):
        raise ValueError(f"{save} is not a game record: save under another name")
    store = store or FileStore()
    store.path = save
    controller = Controller(cursor, seats, limits, thinker, store)
    if save is not None and not in_place:
        controller.save_as(save)  # Now, so that a bad name is refused before anyone has moved.
    return controller


def scratch_game(board: Board, thinker: Thinker) -> Controller:
    """A position to try moves in, which is never saved."""
    seats = (HUMAN,) * board.info.players
    game = Controller(Cursor(Game.from_board(board)), seats, Limits(), thinker, Nowhere())
    game.study(True)
    return game


def _is_calibrated(board: Board, seats: tuple[Seat, ...], limits: Limits) -> bool:
    """Whether one person faces levels whose ratings are known. A partner has their level."""
    engines = [seat.limits(limits) for seat in seats if not seat.human]
    known = set(engines) <= {Limits(level=level) for level in level_ratings(board.variant)}
    even = board.info.players == board.info.sides or len(set(engines)) == 1
    usual = (board.scoring, board.start) == (SCORINGS[0], STARTS[0])
    return len(seats) - 1 == len(engines) > 0 and known and even and usual


def _record_name(seat: Seat, limits: Limits) -> str:
    if seat.human:
        return "Human"
    level = seat.limits(limits).level
    return "blokus-fast" if level is None else f"blokus-fast level {level}"
