"""One game in progress, free of any interface.

A view draws the `Snapshot` of a `Controller` and passes on the user's commands. It decides nothing.
"""

from blokus_fast._play.coach import MOST_REVIEWED_MOVES, Coach, attempt, find_puzzles
from blokus_fast._play.controller import Controller, OutOfTurnError
from blokus_fast._play.library import (
    RESULTS,
    SavedGame,
    games_folder,
    matching,
    own_games,
    saved_games,
    unfinished_games,
)
from blokus_fast._play.opening import open_game, scratch_game
from blokus_fast._play.rating import rating_in, usual_level
from blokus_fast._play.seats import Seat, parse_seats
from blokus_fast._play.snapshot import Entry, Played, Snapshot, Waiting
from blokus_fast._play.storage import FileStore, automatic_path, record_path, typed_path
from blokus_fast._play.terms import Terms
from blokus_fast._play.thinker import Advice, Thinker

__all__ = [
    "MOST_REVIEWED_MOVES",
    "RESULTS",
    "Advice",
    "Coach",
    "Controller",
    "Entry",
    "FileStore",
    "OutOfTurnError",
    "Played",
    "SavedGame",
    "Seat",
    "Snapshot",
    "Terms",
    "Thinker",
    "Waiting",
    "attempt",
    "automatic_path",
    "find_puzzles",
    "games_folder",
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
