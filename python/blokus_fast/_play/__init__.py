"""Played games and the library of them, free of any interface.

A view draws the `Snapshot` of a `Controller` and passes on the user's commands. It decides nothing.
"""

from blokus_fast._play.coach import MOST_REVIEWED_MOVES, Coach, attempt, find_puzzles
from blokus_fast._play.controller import Controller
from blokus_fast._play.desk import OutOfTurnError
from blokus_fast._play.library import (
    RESULTS,
    SavedGame,
    find_copy,
    games_folder,
    matching,
    own_games,
    saved_games,
    unfinished_games,
)
from blokus_fast._play.opening import Terms, open_game, scratch_game
from blokus_fast._play.rating import rating_in, usual_level
from blokus_fast._play.record import Record, as_played
from blokus_fast._play.roles import HOST, WATCHER, Action, NotAllowedError, Role, holder
from blokus_fast._play.seats import Seat, parse_seats
from blokus_fast._play.snapshot import Entry, Played, Snapshot, Waiting
from blokus_fast._play.storage import Store, automatic_path, record_path, typed_path
from blokus_fast._play.thinker import Advice, Thinker

__all__ = [
    "HOST",
    "MOST_REVIEWED_MOVES",
    "RESULTS",
    "WATCHER",
    "Action",
    "Advice",
    "Coach",
    "Controller",
    "Entry",
    "NotAllowedError",
    "OutOfTurnError",
    "Played",
    "Record",
    "Role",
    "SavedGame",
    "Seat",
    "Snapshot",
    "Store",
    "Terms",
    "Thinker",
    "Waiting",
    "as_played",
    "attempt",
    "automatic_path",
    "find_copy",
    "find_puzzles",
    "games_folder",
    "holder",
    "matching",
    "open_game",
    "own_games",
    "parse_seats",
    "rating_in",
    "record_path",
    "saved_games",
    "scratch_game",
    "typed_path",
    "unfinished_games",
    "usual_level",
]
