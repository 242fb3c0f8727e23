"""Where a controller keeps its game."""

import contextlib
import os
import time
from pathlib import Path
from typing import Protocol

from blokus_fast._files import RECORD_SUFFIXES, check_kind
from blokus_fast._play.library import games_folder
from blokus_fast._safe_text import describe_error, printable
from blokus_fast.board import Board
from blokus_fast.records import Game, save_safely


class Store(Protocol):
    """A place for one game."""

    name: str | None
    """Where the game is, safe to print; None unless the last attempt to save succeeded."""

    def keep(self, game: Game, board: Board) -> str:
        """Save a game in which play stands at `board`. Returns what went wrong; never raises."""

    def save_as(self, game: Game, path: Path) -> None:
        """Use this name from now on. Raises OSError if it is taken or cannot be written."""


class FileStore:
    """The file at `path`, or an automatic one. It never replaces bytes that it has not seen."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.name: str | None = None
        self._rescue: Path | None = None

    def keep(self, game: Game, board: Board, text: str = "") -> str:
        """If the file fails, an automatic one gets the game, or at least the moves to `board`."""
        try:
            self.save_as(game, self.path, text)
            return ""
        except OSError as error:
            self.name, problem = None, describe_error(error)
        with contextlib.suppress(OSError):
            self.save_as(game, None, text)
            return f"Cannot save to {problem}. Now saving to {self.name}."
        with contextlib.suppress(OSError):
            self._rescue = self._rescue or automatic_path(game)
            Game.from_board(board).save(self._rescue)
            self.name = printable(str(self._rescue))
            return f"Cannot save to {problem}. The moves alone are in {self.name}."
        return f"The game is not saved: {problem}."

    def save_as(self, game: Game, path: Path | None, text: str = "") -> None:
        """Use another file from now on. Raises OSError if it exists or cannot be written."""
        path = path or automatic_path(game)
        save_safely(game, path, replace=False, text=text)
        self.path, self.name = path, printable(str(path))


class Nowhere:
    """For moves that are only tried."""

    name: str | None = None

    def keep(self, game: Game, board: Board) -> str:
        """Forget them."""
        return ""

    def save_as(self, game: Game, path: Path) -> None:
        """Write them once."""
        save_safely(game, path, replace=False)


def automatic_path(game: Game) -> Path:
    """A new name in the folder of saved games."""
    folder = games_folder()
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{time.strftime('%Y-%m-%d-%H%M')}-{game.variant}-{os.urandom(3).hex()}.blksgf"


def typed_path(text: str) -> Path:
    """A file name typed where no shell expands `~` or removes quotes."""
    return Path(os.path.expanduser(text.strip().strip("\"'")))  # noqa: PTH111 - It never raises.


def record_path(path: Path) -> Path:
    """The file to save a game in: a new name without an extension gets the usual one."""
    check_kind(path, RECORD_SUFFIXES)
    return path if path.suffix or path.exists() else path.with_suffix(RECORD_SUFFIXES[0])
