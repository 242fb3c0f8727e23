"""Played games and the library of them, free of any interface.

A view draws the `Snapshot` of a `Controller` and passes on the user's commands. It decides nothing.
"""

from blokus_fast._play.coach import MOST_REVIEWED_MOVES, Coach
from blokus_fast._play.controller import Controller
from blokus_fast._play.desk import OutOfTurnError
from blokus_fast._play.explorer import Explorer
from blokus_fast._play.folders import games_folder
from blokus_fast._play.library import (
    RESULTS,
    SavedGame,
    copies_of,
    delete_files,
    find_copy,
    matching,
    own_games,
    played_games,
    remove_profile,
    restore_files,
    saved_games,
    unfinished_games,
)
from blokus_fast._play.opening import Terms, open_game, scratch_game
from blokus_fast._play.plans import Plan, Round, rated_plan, rematch
from blokus_fast._play.practice import Practice, Task
from blokus_fast._play.profiles import (
    FIRST,
    LONGEST_NAME,
    Profile,
    all_profiles,
    profile_at,
    profile_named,
    rename_profile,
    set_owner,
)
from blokus_fast._play.rating import rating_change, rating_in, usual_level
from blokus_fast._play.record import Record, as_played
from blokus_fast._play.roles import HOST, WATCHER, Action, NotAllowedError, Role, holder
from blokus_fast._play.seats import NAMELESS, Seat, parse_seats, short_name
from blokus_fast._play.snapshot import Entry, Played, Snapshot, Waiting
from blokus_fast._play.storage import Store, automatic_path, record_path, typed_path
from blokus_fast._play.study import Study
from blokus_fast._play.thinker import Advice, Thinker
from blokus_fast._play.trainer import Progress, Trainer, note_faults
from blokus_fast._play.tree import MARKS, Twig

__all__ = [
    "FIRST",
    "HOST",
    "LONGEST_NAME",
    "MARKS",
    "MOST_REVIEWED_MOVES",
    "NAMELESS",
    "RESULTS",
    "WATCHER",
    "Action",
    "Advice",
    "Coach",
    "Controller",
    "Entry",
    "Explorer",
    "NotAllowedError",
    "OutOfTurnError",
    "Plan",
    "Played",
    "Practice",
    "Profile",
    "Progress",
    "Record",
    "Role",
    "Round",
    "SavedGame",
    "Seat",
    "Snapshot",
    "Store",
    "Study",
    "Task",
    "Terms",
    "Thinker",
    "Trainer",
    "Twig",
    "Waiting",
    "all_profiles",
    "as_played",
    "automatic_path",
    "copies_of",
    "delete_files",
    "find_copy",
    "games_folder",
    "holder",
    "matching",
    "note_faults",
    "open_game",
    "own_games",
    "parse_seats",
    "played_games",
    "profile_at",
    "profile_named",
    "rated_plan",
    "rating_change",
    "rating_in",
    "record_path",
    "rematch",
    "remove_profile",
    "rename_profile",
    "restore_files",
    "saved_games",
    "scratch_game",
    "set_owner",
    "short_name",
    "typed_path",
    "unfinished_games",
    "usual_level",
]
