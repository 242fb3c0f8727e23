"""Where games are saved, and what is kept in them to resume play."""

import contextlib
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from blokus_fast import _checks
from blokus_fast._decoding import read_file
from blokus_fast.records import Game, GameNode
from blokus_fast.ui.seats import Limits, Seat, fill_seats, parse_seats

# A private property of the root node: the version, then `name=value` entries.
_PROPERTY = "BFPLAY"
_VERSION = "1"
# Bounds the time spent looking for a game to resume.
_MOST_EXAMINED = 100


class Bookmark(NamedTuple):
    """What `play` adds to a record."""

    seats: tuple[Seat, ...]
    limits: Limits
    depth: int | None
    """How many nodes down the main line play stands, after an undo; None for the end."""

    def write(self, game: Game) -> None:
        """Put the bookmark in a game."""
        entries = {"seats": ",".join(map(str, self.seats)), "depth": self.depth}
        entries |= self.limits._asdict()
        values = [f"{name}={value}" for name, value in entries.items() if value is not None]
        game.root.properties[_PROPERTY] = [_VERSION, *values]

    @staticmethod
    def read(game: Game) -> "Bookmark | None":
        """A game's bookmark. A damaged one counts as none, so that the moves still open."""
        values = game.root.properties.get(_PROPERTY, [])
        if values[:1] != [_VERSION]:
            return None
        entries = dict(value.partition("=")[::2] for value in values[1:])

        def integer(name: str, low: int, high: int) -> int | None:
            return _checks.integer(name, int(entries[name]), low, high) if name in entries else None

        try:
            seconds = _checks.seconds("time", float(entries["time"])) if "time" in entries else None
            return Bookmark(
                fill_seats(parse_seats(entries.get("seats", "")), game.root.board().info),
                Limits(seconds, integer("nodes", 1, sys.maxsize), integer("level", 1, 9)),
                integer("depth", 0, sys.maxsize),
            )
        except ValueError:
            return None

    def node(self, game: Game) -> GameNode:
        """The node where play stands."""
        line = [game.root, *game.mainline()]
        return line[-1] if self.depth is None else line[min(self.depth, len(line) - 1)]


def games_folder() -> Path:
    """The folder of automatically saved games."""
    state = Path(os.environ.get("XDG_STATE_HOME", ""))
    if not state.is_absolute():  # The XDG specification says to ignore a relative path.
        home = Path(os.path.expanduser("~"))  # noqa: PTH111 - Path.home() raises without a home.
        usual = {
            "win32": Path(os.environ.get("LOCALAPPDATA") or home / "AppData" / "Local"),
            "darwin": home / "Library" / "Application Support",
        }
        state = usual.get(sys.platform, home / ".local" / "state")
    return state / "blokus-fast" / "games"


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
            board = bookmark.node(game).board() if bookmark else game.board()
        except (OSError, ValueError):
            continue
        if not board.is_game_over():
            when = time.strftime("%d %b %H:%M", time.localtime(modified))
            yield Unfinished(
                path, board.variant, f"{board.variant}, move {board.move_number}, {when}"
            )


class SaveFile:
    """The file that one game is kept in. It never replaces bytes that it has not seen."""

    def __init__(self, path: Path | None = None, seen: bytes | None = None) -> None:
        """`seen` is what the file held when it was read. No `path` means an automatic one."""
        self.path = path
        self._seen = seen

    def write(self, game: Game) -> None:
        """Save the game. Raises FileExistsError if something else has written the file."""
        if self.path is None:
            folder = games_folder()
            folder.mkdir(parents=True, exist_ok=True)
            stamp = time.strftime("%Y-%m-%d-%H%M")
            self.path = folder / f"{stamp}-{game.variant}-{os.urandom(3).hex()}.blksgf"
        if contents(self.path) not in (self._seen, b""):
            cause = "already exists" if self._seen is None else "was changed by another program"
            raise FileExistsError(0, cause, str(self.path))
        game.save(self.path)
        self._seen = contents(self.path)


def contents(path: Path) -> bytes:
    """What a file holds; nothing if it is absent, or a pipe or device."""
    return read_file(path) if path.is_file() else b""


def typed_path(text: str) -> Path:
    """A file name typed where no shell expands `~` or removes quotes."""
    return Path(os.path.expanduser(text.strip().strip("\"'")))  # noqa: PTH111 - It never raises.
