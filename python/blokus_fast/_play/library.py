"""The games that were saved automatically. An index spares reading each of them every time."""

import contextlib
import json
import os
import random
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from blokus_fast._files import write_atomic
from blokus_fast._phrases import concession, verdict
from blokus_fast._play.bookmark import Bookmark
from blokus_fast._play.seats import fill_seats, parse_seats
from blokus_fast._play.terms import Terms
from blokus_fast.board import Board
from blokus_fast.records import Game

RESULTS = ("won", "lost", "tied", "finished", "unfinished")

_APPLICATION = "blokus-fast"
_SUFFIX = ".blksgf"
_INDEX_VERSION = 1  # An index of any other version is made anew.
_MOST_SEARCHED = 20


def games_folder() -> Path:
    """The folder of automatically saved games. XDG_STATE_HOME moves it on every system."""
    state = Path(os.environ.get("XDG_STATE_HOME", ""), _APPLICATION)
    usual = platformdirs.user_state_path(_APPLICATION, appauthor=False)
    return (state if state.is_absolute() else usual) / "games"


class SavedGame(NamedTuple):
    """What the library knows about a game."""

    file: str
    modified: float
    variant: str
    scoring: str
    start: str
    players: list[str]
    humans: list[int]
    levels: list[int | None]
    """For each player; None for a person, and for an engine with other limits."""
    move_number: int
    result: str
    """One of RESULTS. The first three are the result of a game's one person."""
    verdict: str
    rated: list[tuple[int, float]]
    """In a rated game, each opponent's level and the person's score against it."""

    @property
    def path(self) -> Path:
        """Its record."""
        return games_folder() / self.file

    @property
    def over(self) -> bool:
        """Whether play stands at its end."""
        return self.result != "unfinished"

    @property
    def names(self) -> str:
        """Who played."""
        return " v ".join(filter(None, self.players)).replace("blokus-fast level", "level")

    @property
    def description(self) -> str:
        """One short line."""
        stage = self.result if self.over else f"move {self.move_number}"
        when = time.strftime("%d %b %H:%M", time.localtime(self.modified))
        return f"{self.variant}, {stage}, {when}"


def saved_games() -> list[SavedGame]:
    """All of them, latest first. Files that cannot be read as games are left out."""
    folder = games_folder()
    known = _read_index(folder)
    index: dict[str, Any] = {}
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in (entry for entry in entries if entry.name.endswith(_SUFFIX)):
            with contextlib.suppress(OSError):
                stat = entry.stat()
                stamp, old = [stat.st_mtime_ns, stat.st_size], known.get(entry.name)
                fresh = old and old[0] == stamp
                index[entry.name] = old if fresh else [stamp, _examine(Path(entry), stat.st_mtime)]
    if index != known:
        with contextlib.suppress(OSError):
            data = json.dumps({"version": _INDEX_VERSION, "games": index})
            write_atomic(_index_path(folder), data.encode())
    games = (entry[1] for entry in index.values() if entry and entry[1])
    return sorted(games, key=lambda game: (game.modified, game.file), reverse=True)


def unfinished_games() -> Iterator[SavedGame]:
    """Those that have not ended, latest first."""
    return (game for game in saved_games() if not game.over)


def matching(games: Iterable[SavedGame], words: str) -> list[SavedGame]:
    """Those in whose variant, result, date or names each word begins one."""
    wanted = words.casefold().split()

    def matches(game: SavedGame) -> bool:
        marks = ["finished" * game.over, game.result, "rated" * bool(game.rated)]
        text = " ".join(["", game.description, game.file, *marks, *game.players]).casefold()
        return all(f" {word}" in text for word in wanted)

    return [game for game in games if not wanted or matches(game)]


def own_games(variant: str) -> Iterator[Game]:
    """Some of the finished games that people played, in random order."""
    games = [
        game for game in saved_games() if game.variant == variant and game.over and game.humans
    ]
    for game in random.sample(games, min(len(games), _MOST_SEARCHED)):
        with contextlib.suppress(OSError, ValueError):
            yield Game.load(game.path)


def _index_path(folder: Path) -> Path:
    return folder.with_name("index.json")


def _read_index(folder: Path) -> dict[str, list[Any]]:
    try:
        index = json.loads(_index_path(folder).read_bytes())
        games = index["games"] if index["version"] == _INDEX_VERSION else {}
        return {name: [stamp, game and SavedGame(*game)] for name, (stamp, game) in games.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def _examine(path: Path, modified: float) -> SavedGame | None:
    try:
        game = Game.load(path)
    except ValueError:
        return None
    bookmark, end = Bookmark.read(game), game.board()
    node = bookmark.node if bookmark else game.end()
    board = end if node is game.end() else node.board()
    seats, rated = bookmark.seats if bookmark else (), False
    with contextlib.suppress(ValueError):  # A later retry may have had other seats.
        seats, rated = fill_seats(parse_seats(Terms.read(game).rated), end.info), True
    humans = [player for player, seat in enumerate(seats) if seat.human]
    levels = (
        [None if s.human else s.limits(bookmark.limits).level for s in seats] if bookmark else []
    )
    ended = end.is_game_over() or bool(bookmark and game.result)
    scores = _scores(end, game.result, humans[0]) if ended and len(humans) == 1 else {}
    result = "finished"
    if not (board.is_game_over() or (ended and board is end)):
        result = "unfinished"
    elif scores:
        result = {1.0: "won", 0.5: "tied", 0.0: "lost"}[min(scores.values())]
    return SavedGame(
        path.name,
        modified,
        end.variant,
        end.scoring,
        end.start,
        [name[:80] for name in game.players],
        humans,
        levels,
        board.move_number,
        result,
        "" if not ended else verdict(end) if end.is_game_over() else concession(end, game.result),
        [
            (level, score)
            for player, score in scores.items()
            if rated and (level := seats[player].level)
        ],
    )


def _scores(end: Board, result: str, player: int) -> dict[int, float]:
    """A player's score against each opponent, with a tie as half."""
    sides = end.info.sides
    totals = end.side_scores() if end.is_game_over() else [result[:1] == letter for letter in "BW"]
    if len(totals) != sides:
        return {}
    leads = {p: totals[player % sides] - totals[p % sides] for p in range(end.info.players)}
    return {p: (lead > 0) + (lead == 0) / 2 for p, lead in leads.items() if (p - player) % sides}
