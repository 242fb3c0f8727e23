"""The games that were saved automatically. An index spares reading each of them every time."""

import contextlib
import hashlib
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
from blokus_fast._play.events import By
from blokus_fast._play.record import Record
from blokus_fast.levels import Limits
from blokus_fast.records import Game

RESULTS = ("won", "lost", "tied", "finished", "unfinished")

_APPLICATION = "blokus-fast"
_SUFFIX = ".blksgf"
_INDEX_VERSION = 2  # An index of any other version is made anew.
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
    levels: list[int | float | None]
    """For each player; None for a person, and for an engine with other limits."""
    move_number: int
    result: str
    """One of RESULTS. The first three are the result of a game's one person."""
    verdict: str
    rated: list[tuple[int, float]]
    """In a rated game, each opponent's rating and the person's score against it."""
    identity: str
    """The same in every copy; empty in a record that was not played here."""
    events: int
    latest: float
    """When the last of them happened; 0 if that is not known."""
    adopted: bool
    """Whether the last of them was made by another program, at any later time."""
    retrying: bool
    """Whether an unfinished retry lies over it. `move_number` is then the retry's."""

    def order(self) -> tuple[float, str]:
        """Sorts games by when they ended. Names begin with a date, for those that do not say."""
        return self.latest, self.file

    @property
    def path(self) -> Path:
        """Its record."""
        return games_folder() / self.file

    @property
    def over(self) -> bool:
        """Whether it has ended."""
        return self.result != "unfinished"

    @property
    def resumable(self) -> bool:
        """Whether it, or a retry of it, waits for a move."""
        return self.retrying or not self.over

    @property
    def names(self) -> str:
        """Who played."""
        return " v ".join(filter(None, self.players)).replace("blokus-fast level", "level")

    @property
    def description(self) -> str:
        """One short line."""
        stage = self.result if self.over else f"move {self.move_number}"
        stage += ", retrying" * self.retrying
        when = time.strftime("%d %b %H:%M", time.localtime(self.modified))
        return f"{self.variant}, {stage}, {when}"


def saved_games() -> list[SavedGame]:
    """All of them, latest first, and each once. Files that are not games are left out."""
    folder = games_folder()
    known = _read_index(folder)
    index: dict[str, Any] = {}
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in (entry for entry in entries if entry.name.endswith(_SUFFIX)):
            with contextlib.suppress(OSError):
                if not entry.is_file():
                    continue
                stat = entry.stat()
                stamp, old = [stat.st_mtime_ns, stat.st_size], known.get(entry.name)
                fresh = old and old[0] == stamp
                index[entry.name] = old if fresh else [stamp, _examine(Path(entry), stat.st_mtime)]
    if index != known:
        _write_index(folder, index)
    games: dict[str, SavedGame] = {}
    for game in sorted((game for _, game in index.values() if game), key=_precedence):
        games.setdefault(game.identity or game.file, game)
    return sorted(games.values(), key=lambda game: (game.modified, game.file), reverse=True)


def find_copy(identity: str) -> SavedGame | None:
    """The library's copy of a played game."""
    return next((game for game in saved_games() if game.identity == identity), None)


def unfinished_games() -> Iterator[SavedGame]:
    """Those that can be resumed, latest first."""
    return (game for game in saved_games() if game.resumable)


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


def _precedence(game: SavedGame) -> tuple[object, ...]:
    """Of the copies of a game, the one that ended first counts, or else the furthest on."""
    return (0, game.adopted, *game.order()) if game.over else (1, -game.events, game.file)


def _read_index(folder: Path) -> dict[str, list[Any]]:
    """One that is not exactly as it was written counts as empty."""
    with contextlib.suppress(OSError, ValueError, RecursionError):
        path = folder.with_name("index.json")
        head, _, body = (path.read_bytes() if path.is_file() else b"").partition(b"\n")
        if head == _index_head(body):
            games = json.loads(body[:-1]).items()
            return {name: [stamp, game and SavedGame(*game)] for name, (stamp, game) in games}
    return {}


def _write_index(folder: Path, index: dict[str, Any]) -> None:
    path, body = folder.with_name("index.json"), json.dumps(index).encode() + b"}"
    with contextlib.suppress(OSError):
        if path.is_file() or not path.exists():  # Writing to a pipe would wait for a reader.
            write_atomic(path, _index_head(body) + b"\n" + body)


def _index_head(body: bytes) -> bytes:
    digest = hashlib.sha256(body).hexdigest()
    return f'{{"version": {_INDEX_VERSION}, "sha256": "{digest}", "games":'.encode()


def _examine(path: Path, modified: float) -> SavedGame | None:
    try:
        record = Record(Game.load(path))
    except ValueError:
        return None
    game, played, retry = record.game, record.played, record.retry
    end, retry = (
        played.board if played else game.board(),
        retry if retry and not retry.over else None,
    )
    result, ending = "finished" if record.over else "unfinished", ""
    if played:
        ending = played.verdict
        if scores := played.scores():
            result = {1.0: "won", 0.5: "tied", 0.0: "lost"}[min(scores.values())]
    elif record.over:
        ending = verdict(end) if end.is_game_over() else concession(end, game.result)
    seats, limits = (played.seats, played.limits) if played else ((), Limits())
    return SavedGame(
        file=path.name,
        modified=modified,
        variant=end.variant,
        scoring=end.scoring,
        start=end.start,
        players=[name[:80] for name in game.players],
        humans=played.people if played else [],
        levels=[None if seat.human else seat.limits(limits).level for seat in seats],
        move_number=(retry.board if retry else end).move_number,
        result=result,
        verdict=ending,
        rated=played.rated_scores() if played else [],
        identity=played.identity if played else "",
        events=len(played.events) if played else 0,
        latest=played.latest if played else 0.0,
        adopted=bool(played and played.events[-1].by is By.RECORD),
        retrying=bool(retry),
    )
