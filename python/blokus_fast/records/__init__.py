"""Game records in Pentobi's .blksgf format.

>>> game = Game.loads("(;GM[Blokus Duo]PB[Blue];B[e10,f10]C[A small start];W[j5])")
>>> game.players, [str(node.move) for node in game.mainline()]
(['Blue', ''], ['e10,f10', 'j5'])
>>> game.board().scores()
[-87, -88]
"""

from blokus_fast.records._conventions import color_id, final_score
from blokus_fast.records._errors import RecordError
from blokus_fast.records._game import Game
from blokus_fast.records._node import GameNode

# isort: split
# For our other packages alone.
from blokus_fast.records._conventions import (
    GAME_NAMES as GAME_NAMES,
    PLAY_PROPERTY as PLAY_PROPERTY,
    find_color as find_color,
    find_game as find_game,
    human_players as human_players,
)
from blokus_fast.records._cursor import Cursor as Cursor
from blokus_fast.records._game import (
    copy_game as copy_game,
    has_company as has_company,
    note_origin as note_origin,
    origin_of as origin_of,
    played_nodes as played_nodes,
    positions as positions,
)
from blokus_fast.records._merging import carry_over as carry_over, covers as covers
from blokus_fast.records._move_lists import read_move as read_move
from blokus_fast.records._node import add_node as add_node, placement_of as placement_of
from blokus_fast.records._replay import SETUP_NAMES as SETUP_NAMES
from blokus_fast.records._saving import (
    ChangedError as ChangedError,
    Origin as Origin,
    look_again as look_again,
    write_game as write_game,
)
from blokus_fast.records._sources import (
    is_record as is_record,
    read_file as read_file,
    read_game as read_game,
    read_named as read_named,
)
from blokus_fast.records._steps import (
    Step as Step,
    after_step as after_step,
    end_main_line_at as end_main_line_at,
    follow as follow,
    has_line as has_line,
    is_move as is_move,
    is_stop as is_stop,
    move_step as move_step,
    skip_step as skip_step,
    split_off_move as split_off_move,
    step_of as step_of,
    steps_to as steps_to,
    stop_line as stop_line,
    turn_step as turn_step,
)

__all__ = ["Game", "GameNode", "RecordError", "color_id", "final_score"]
