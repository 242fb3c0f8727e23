"""The games that were saved automatically. An index spares reading each of them every time."""

import contextlib
import errno
import hashlib
import json
import os
import random
import shutil
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from blokus_fast._files import write_atomic
from blokus_fast._phrases import concession, player_name, verdict
from blokus_fast._play.events import By
from blokus_fast._play.folders import games_folder
from blokus_fast._play.played import winners
from blokus_fast._play.profiles import FIRST, Profile, all_profiles, forget_profile, owner_of
from blokus_fast._play.record import Record, as_played
from blokus_fast._play.roles import NotAllowedError
from blokus_fast._play.seats import NAMELESS, short_name
from blokus_fast.levels import Limits
from blokus_fast.records import Game
from blokus_fast.variants import VARIANTS

RESULTS = ("won", "lost", "tied", "finished", "unfinished")

_SUFFIX = ".blksgf"
_INDEX_VERSION = 3  # An index of any other version is made anew.
_MOST_SEARCHED = 20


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
    owner: str
    """The key of a profile."""
    winners: list[int]
    """The players who won, or tied for the win."""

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
        return " v ".join(map(short_name, filter(None, self.players)))

    @property
    def outcome(self) -> str:
        """Who won, by name where the record has one; empty before the end."""
        info = VARIANTS[self.variant]
        if info.sides == 1 or not self.winners:
            return self.verdict.rstrip(".")
        names = [
            player_name(info, p)
            if self.players[p] in ("", NAMELESS)
            else short_name(self.players[p])
            for p in self.winners
        ]
        tied = len({player % info.sides for player in self.winners}) > 1
        return f"{' and '.join(names)} {'tied' if tied else 'won'}"

    @property
    def line(self) -> str:
        """Its row in a terminal's list."""
        between_others = self.result == "finished" and self.outcome
        return f"{self.description:<38} {self.names}" + f": {self.outcome}" * bool(between_others)

    @property
    def description(self) -> str:
        """One short line."""
        stage = self.result if self.over else f"move {self.move_number}"
        stage += ", retrying" * self.retrying
        when = time.strftime("%d %b %H:%M", time.localtime(self.modified))
        return f"{self.variant}, {stage}, {when}"


def saved_games(profile: Profile | None = None) -> list[SavedGame]:
    """A profile's, or everyone's: latest first, and each once.

    A game between people is also listed for each of them whose name is a profile's.
    """
    games: dict[str, SavedGame] = {}
    for game in sorted(_files(), key=_precedence):
        games.setdefault(game.identity or game.file, game)
    found = [game for game in games.values() if not profile or _is_for(game, profile)]
    return sorted(found, key=lambda game: (game.modified, game.file), reverse=True)


def owning_profile(key: str) -> Profile:
    """The profile that has the games with this key."""
    known = all_profiles()
    return next((profile for profile in known if profile.key == key), known[0])


def remove_profile(profile: Profile) -> None:
    """Take a profile off the list, unless that would give its games to the first."""
    if profile.key != FIRST.key and any(game.owner == profile.key for game in saved_games()):
        raise ValueError("a profile that has games cannot be removed: delete them first")
    forget_profile(profile)


def copies_of(name: str, profile: Profile) -> list[Path]:
    """The files of one of a profile's own games, by the name of one without its ending."""
    files = _files()
    if not (game := next((game for game in files if game.file == name + _SUFFIX), None)):
        raise ValueError("there is no such game")
    if game.owner != profile.key:
        raise NotAllowedError(f"only {owning_profile(game.owner).name} may delete this game")
    return [g.path for g in files if g is game or (game.identity and g.identity == game.identity)]


def delete_files(paths: list[Path]) -> str:
    """Move files out of the library. Returns the receipt with which to restore them."""
    receipt = f"{time.strftime('%Y-%m-%d')}-{os.urandom(4).hex()}"
    (folder := _bin() / receipt).mkdir(parents=True)
    for path in paths:
        shutil.move(path, folder / path.name)
    return receipt


def restore_files(receipt: str) -> None:
    """Undo `delete_files`."""
    if not (folder := next((f for f in _bin().glob("*") if f.name == receipt), None)):
        raise ValueError("there is no such deleted game")
    for path in list(folder.iterdir()):
        if os.path.lexists(home := games_folder() / path.name):
            raise FileExistsError(errno.EEXIST, "another game has taken its name")
        shutil.move(path, home)
    folder.rmdir()


def find_copy(identity: str) -> SavedGame | None:
    """The library's copy of a played game."""
    return next((game for game in saved_games() if game.identity == identity), None)


def unfinished_games(profile: Profile = FIRST) -> Iterator[SavedGame]:
    """Those that can be resumed, latest first."""
    return (game for game in saved_games(profile) if game.resumable)


def matching(games: Iterable[SavedGame], words: str) -> list[SavedGame]:
    """Those in whose variant, result, date or names each word begins one."""
    wanted = words.casefold().split()

    def matches(game: SavedGame) -> bool:
        marks = ["finished" * game.over, game.result, "rated" * bool(game.rated)]
        text = " ".join(["", game.description, game.file, *marks, *game.players]).casefold()
        return all(f" {word}" in text for word in wanted)

    return [game for game in games if not wanted or matches(game)]


def own_games(variant: str, profile: Profile = FIRST) -> Iterator[Game]:
    """Some of the finished games that a profile has played, in random order."""
    games = [g for g in saved_games(profile) if g.variant == variant and g.over and g.humans]
    for game in random.sample(games, min(len(games), _MOST_SEARCHED)):
        with contextlib.suppress(OSError, ValueError):
            yield Game.load(game.path)


def played_games(profile: Profile, variant: str | None = None) -> Iterator[Game]:
    """All the games that a profile has played, each with its true main line."""
    for saved in saved_games(profile):
        if saved.humans and variant in (None, saved.variant):
            with contextlib.suppress(OSError, ValueError):
                as_played(game := Game.load(saved.path))
                yield game


def _bin() -> Path:
    return games_folder().with_name("deleted")


def _is_for(game: SavedGame, profile: Profile) -> bool:
    seated = [game.players[seat].casefold() for seat in game.humans]
    return game.owner == profile.key or (len(seated) > 1 and profile.name.casefold() in seated)


def _files() -> list[SavedGame]:
    """Files that are not games are left out. A game of no known profile is the first one's."""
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
    games = [game for _, game in index.values() if game]
    keys = (
        dict(all_profiles()) if any(game.owner != FIRST.key for game in games) else {FIRST.key: ""}
    )
    return [game if game.owner in keys else game._replace(owner=FIRST.key) for game in games]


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
        owner=owner_of(game),
        winners=winners(end, played.result if played else game.result),
    )
