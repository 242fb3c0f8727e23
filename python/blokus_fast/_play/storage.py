"""The files that a game in progress is kept in."""

import contextlib
import errno
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from blokus_fast._files import RECORD_SUFFIXES, check_kind
from blokus_fast._play.folders import games_folder
from blokus_fast._safe_text import describe_error, printable
from blokus_fast.board import Board
from blokus_fast.records import ChangedError, Game, Origin, write_game

_RETRY_FACTOR = 20  # Failing saves get at most this small a share of the time.


class Store:
    """Keeps a game in its own file, and in step with that its copy in the library, if it has one.

    A file that fails is not given up: the next save tries it again.
    """

    def __init__(self) -> None:
        self.homes: list[Origin] = []
        """Without any, the first save makes one in the library."""
        self.name: str | None = None
        """A file that has the latest save, safe to print."""
        self.trouble = ""
        """Why the latest save is not in every home; empty if it is."""
        self.retry_at = 0.0
        self._moves_alone: Origin | None = None

    @property
    def busy(self) -> bool:
        """Whether a save is under way on another thread. If so, leave the homes alone."""
        return False

    def keep(self, text: str, board: Board, on_conflict: Callable[[], None]) -> None:
        """Save a game that stands at `board`, or call back if another program has changed it."""
        if not self.write(text, board):
            on_conflict()

    def finish(self) -> None:
        """End any save that is under way. All later ones are made at once."""

    def write(self, text: str, board: Board) -> bool:
        """Save now. False if another program has changed the game; other faults are `trouble`."""
        began, errors, saved = time.monotonic(), [], []
        for index, home in enumerate(self.homes):
            try:
                self.homes[index] = write_game(home, text)
                saved.append(home.path)
            except ChangedError:
                return False
            except OSError as error:
                errors.append(error)
        if not (saved or any(map(in_library, self.homes))):
            try:
                self.homes.append(write_game(Origin(str(automatic_path(board.variant))), text))
                saved.append(self.homes[-1].path)
            except OSError as error:
                errors.append(error)
        self.name = printable(saved[0]) if saved else None
        self.trouble = self._explain(errors[0], board) if errors else ""
        self.retry_at = began + _RETRY_FACTOR * (time.monotonic() - began)
        return True

    def save_as(self, text: str, path: Path) -> None:
        """Use another file from now on. Raises OSError if it is taken or cannot be written."""
        own = next((home for home in self.homes if home.is_at(path)), Origin(str(path)))
        home = write_game(own, text)
        self.homes = [home, *(h for h in self.homes if in_library(h) and not h.is_at(path))]
        self.name, self.trouble = printable(home.path), ""

    def last_resort(self, text: str, board: Board) -> str:
        """At exit: what could not be saved, and where it is instead."""
        if self.name or not self.trouble:
            return self.trouble
        words = [self.trouble]
        with contextlib.suppress(OSError):
            path = Path(tempfile.mkdtemp(prefix="blokus-fast-"), f"{board.variant}.blksgf")
            words.append(f"It is in {printable(write_game(Origin(str(path)), text).path)} for now.")
        moves = " ".join(str(move) for _, move in board.history)
        return "\n".join([*words, f"Its moves, in {board.variant}, are: {moves or 'none'}"])

    def _explain(self, error: OSError, board: Board) -> str:
        problem = describe_error(error)
        if self.name:
            return f"Cannot save to {problem}. The game is in {self.name} meanwhile."
        if error.errno == errno.EFBIG:
            with contextlib.suppress(OSError):
                origin = self._moves_alone or Origin(str(automatic_path(board.variant)))
                self._moves_alone = write_game(origin, Game.from_board(board).dumps())
                self.name = printable(origin.path)
                return f"Cannot save to {problem}. The moves alone are in {self.name}."
        return f"The game is not saved: {problem}."


class Nowhere(Store):
    """For moves that are only tried."""

    def write(self, text: str, board: Board) -> bool:
        """Forget them."""
        return True


def in_library(home: Origin) -> bool:
    """Whether a file is in the folder of saved games."""
    return Path(os.path.realpath(home.path)).parent == Path(os.path.realpath(games_folder()))


def automatic_path(variant: str) -> Path:
    """A new name in the folder of saved games."""
    folder = games_folder()
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{time.strftime('%Y-%m-%d-%H%M')}-{variant}-{os.urandom(3).hex()}.blksgf"


def typed_path(text: str) -> Path:
    """A file name typed where no shell expands `~` or removes quotes."""
    return Path(os.path.expanduser(text.strip().strip("\"'")))  # noqa: PTH111 - It never raises.


def record_path(path: Path) -> Path:
    """The file to save a game in: a new name without an extension gets the usual one."""
    check_kind(path, RECORD_SUFFIXES)
    return path if path.suffix or path.exists() else path.with_suffix(RECORD_SUFFIXES[0])
