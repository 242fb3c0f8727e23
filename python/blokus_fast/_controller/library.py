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


class SavedGame(NamedTuple):
    """An automatically saved game."""

    path: Path
    variant: str
    players: list[str]
    over: bool
    description: str


def unfinished_games() -> Iterator[SavedGame]:
    """The automatically saved games that have not ended, latest first."""
    return (game for game in saved_games() if not game.over)


def saved_games() -> Iterator[SavedGame]:
    """The automatically saved games, latest first."""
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
        over = board.is_game_over() or bool(
            bookmark and game.result and bookmark.node is game.end()
        )
        when = time.strftime("%d %b %H:%M", time.localtime(modified))
        stage = "finished" if over else f"move {board.move_number}"
        yield SavedGame(
            path, board.variant, game.players, over, f"{board.variant}, {stage}, {when}"
        )
