"""The games that were saved automatically."""

import contextlib
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import platformdirs

from blokus_fast._controller.bookmark import Bookmark
from blokus_fast.records import Game

_APPLICATION = "blokus-fast"
# Bounds the time spent looking for a game to resume.
_MOST_EXAMINED = 100


def games_folder() -> Path:
    """The folder of automatically saved games. XDG_STATE_HOME moves it on every system."""
    state = Path(os.environ.get("XDG_STATE_HOME", ""), _APPLICATION)
    usual = platformdirs.user_state_path(_APPLICATION, appauthor=False)
    return (state if state.is_absolute() else usual) / "games"


class Unfinished(NamedTuple):
    """An automatically saved game that can go on."""

    path: Path
    variant: str
    description: str


def unfinished_games() -> Iterator[Unfinished]:
    """The automatically saved games that have not ended, latest first."""
    dated = []
    with contextlib.suppress(OSError):
        for path in games_folder().glob("*.blksgf"):
            with contextlib.suppress(OSError):
                dated.append((path.stat().st_mtime, path))
    for modified, path in sorted(dated, reverse=True)[:_MOST_EXAMINED]:
        try:
            game = Game.load(path)
            bookmark = Bookmark.read(game)
            board = bookmark.node.board() if bookmark else game.board()
        except (OSError, ValueError):
            continue
        if not board.is_game_over():
            when = time.strftime("%d %b %H:%M", time.localtime(modified))
            yield Unfinished(
                path, board.variant, f"{board.variant}, move {board.move_number}, {when}"
            )
