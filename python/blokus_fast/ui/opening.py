"""Starts a session on a new or a saved game."""

import time
from pathlib import Path

from blokus_fast import _checks
from blokus_fast._decoding import decode
from blokus_fast.records import Game, GameNode
from blokus_fast.ui.saves import Bookmark, SaveFile, contents
from blokus_fast.ui.seats import Limits, Seat, default_seats, fill_seats
from blokus_fast.ui.session import Session


def open_session(
    game: Game,
    *,
    source: Path | None = None,
    save: Path | None = None,
    seats: tuple[Seat, ...] | None = None,
    limits: Limits | None = None,
    move_number: int | None = None,
) -> Session:
    """A session on a game, which was read from `source` if that is given.

    A file is written only if `save` names it or `play` has written it before; the moves made in
    any other game go to an automatic file. Seats and limits default to those saved in the game.
    """
    bookmark = Bookmark.read(game)
    if move_number is not None:
        node = _before_move(game, move_number)
    else:
        node = bookmark.node(game) if bookmark else game.end()
    board = node.board()

    if save is None and bookmark and source and _is_bare_record(source):
        save = source
    in_place = save is not None and source is not None and save.resolve() == source.resolve()
    if save and in_place and not _is_bare_record(save):
        raise ValueError(f"{save} holds more than a game record: save under another name")
    session = Session(
        game,
        node,
        fill_seats(seats, board.info) if seats else _usual_seats(bookmark, node),
        limits or (bookmark.limits if bookmark else Limits()),
        SaveFile(save, contents(save) if save and in_place else None),
    )
    if source is None and not any(game.players):
        game.root.properties.setdefault("DT", [time.strftime("%Y-%m-%d")])
        game.players = [_record_name(seat, session.limits) for seat in session.seats]
    if save is not None and not in_place:
        session.save_as(save)  # Now, so that a bad name is refused before anyone has moved.
    return session


def opens_for_study(session: Session) -> bool:
    """Whether a saved game is one to look through, and not one to go on with."""
    bookmark = Bookmark.read(session.game)
    resumable = bookmark is not None and bookmark.node(session.game) is session.node
    return session.board.is_game_over() or not resumable


def _is_bare_record(path: Path) -> bool:
    """Whether saving over a file keeps all of it; a list of moves or a preamble would go."""
    return decode(contents(path)).lstrip().startswith("(")


def _usual_seats(bookmark: Bookmark | None, node: GameNode) -> tuple[Seat, ...]:
    board = node.board()
    if bookmark:
        return bookmark.seats
    return default_seats(board.info, 0 if board.is_game_over() else board.player)


def _before_move(game: Game, number: int) -> GameNode:
    nodes = game._played()
    if _checks.integer("the move number", number, 0, len(nodes) + 1) > len(nodes) or not nodes:
        return game.end()
    return nodes[max(number, 1) - 1].parent or game.root


def _record_name(seat: Seat, limits: Limits) -> str:
    if seat.human:
        return "Human"
    level = seat.limits(limits).level
    return "blokus-fast" if level is None else f"blokus-fast level {level}"
