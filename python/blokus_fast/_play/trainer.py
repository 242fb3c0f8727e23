"""A profile's puzzles: which comes next, and the rating.

A failed puzzle returns after five others or a day, and once more three days after it is solved.
The profile's puzzles.json has `version` 1, the `tries` (key, theme, difficulty, solved, time), the
`puzzles` that wait, and each game's `faults`.
"""

import collections
import hashlib
import itertools
import json
import math
import random
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from blokus_fast._files import contents, rewrite
from blokus_fast._phrases import count
from blokus_fast._play.library import own_games
from blokus_fast._play.profiles import Profile, all_profiles, owner_of
from blokus_fast._play.rating import rate
from blokus_fast.records import human_players
from blokus_fast.reviews import FAULTS, THEMES, Puzzle, Review, pack, puzzles, unpack

_FILE = "puzzles.json"
_VERSION = 1
_PACKED = {
    "variant": str,
    "position": str,
    "line": list,
    "proven": bool,
    "theme": str,
    "difficulty": int,
    "length": int,
}
_DAY = 86_400
# A failed puzzle returns after some others or a day. Once solved, it returns one last time.
_TRIES_BETWEEN = 5
_NEW_BETWEEN = 3
_LAST_RETURN = 3 * _DAY
_RECENT_GAMES = 20
_RECENT_TRIES = 50
_STOCK = 30  # Puzzles of a variant that lie ready.
_NEW_AT_A_TIME = 3
_OWN_GAMES_AT_A_TIME = 2
_GAMES_FOR_A_WISH = 6
_EASIEST_SOUGHT = 1000
# The commonest fault's theme makes up for a difficulty that is this far from the rating.
_THEME_WORTH = 500
_VARIETY = 150


class Try(NamedTuple):
    """The first answer to a puzzle, each time that it was set."""

    key: str
    theme: str
    difficulty: int
    solved: bool
    at: float


class Progress(NamedTuple):
    """How a profile is doing at puzzles."""

    rating: float
    deviation: float
    tried: int
    solved: int
    weaknesses: dict[str, int]
    """How often each theme has come up in its recent faults and failures, the commonest first."""

    def __str__(self) -> str:
        if not self.tried:
            return "No puzzle rating yet."
        return (
            f"Puzzle rating {self.rating:.0f} ±{2 * self.deviation:.0f}; "
            f"{self.solved} of {count(self.tried, 'puzzle')} solved."
        )

    def to_json(self) -> dict[str, Any]:
        """The fields as plain values."""
        figures = {"rating": round(self.rating), "deviation": round(self.deviation)}
        return self._asdict() | figures | {"text": str(self)}


class _Book:
    """What the file holds. The rating, and what is due, follow from the tries."""

    def __init__(self, data: bytes, name: str) -> None:
        try:
            stored: Any = json.loads(data) if data else {"version": _VERSION}
            known = stored["version"] == _VERSION
            stored = stored if known else {}
            self.tries = [Try(*entry) for entry in stored.get("tries", ())]
            self.puzzles: dict[str, dict[str, Any]] = dict(stored.get("puzzles", {}))
            self.faults: dict[str, dict[str, int]] = dict(stored.get("faults", {}))
            self.progress()
            if not all(map(_is_packed, self.puzzles.values())):
                raise ValueError
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ValueError(f"{name} is damaged: move it away to start afresh") from None
        if not known:
            raise ValueError(f"{name} needs a newer version of blokus-fast")

    def to_bytes(self) -> bytes:
        stored = {"tries": self.tries, "puzzles": self.puzzles, "faults": self.faults}
        return json.dumps({"version": _VERSION} | stored).encode()

    def progress(self) -> Progress:
        first = list({one.key: one for one in reversed(self.tries)}.values())
        first.sort(key=lambda one: one.at)
        rating = rate("classic", ([(one.difficulty, float(one.solved))] for one in first))
        themes = collections.Counter(t.theme for t in self.tries[-_RECENT_TRIES:] if not t.solved)
        for faults in self.faults.values():
            for kind in faults.keys() & FAULTS.keys():
                themes[FAULTS[kind].theme] += faults[kind]
        recurring = {theme: n for theme, n in themes.most_common() if n > 1 and theme in THEMES}
        solved = sum(one.solved for one in first)
        return Progress(rating.value, rating.deviation, len(first), solved, recurring)

    def of(self, variant: str) -> Iterator[str]:
        return (key for key, fields in self.puzzles.items() if fields["variant"] == variant)

    def stock(self, variant: str) -> list[str]:
        tried = {one.key for one in self.tries}
        return [key for key in self.of(variant) if key not in tried]

    def due(self, variant: str, now: float) -> list[str]:
        latest = {one.key: (index, one) for index, one in enumerate(self.tries, 1)}

        def is_due(index: int, one: Try) -> bool:
            if one.solved:
                return now - one.at >= _LAST_RETURN
            return len(self.tries) - index >= _TRIES_BETWEEN or now - one.at >= _DAY

        # Frequent returns would crowd out new puzzles, and so the rating.
        counts = collections.Counter(one.key for one in self.tries)
        if any(counts[one.key] > 1 for one in self.tries[-_NEW_BETWEEN:]):
            return []
        keys = [key for key in self.of(variant) if key in latest and is_due(*latest[key])]
        return sorted(keys, key=latest.__getitem__)


class Trainer:
    """Sets one profile's puzzles in one variant. Its methods may run on any thread."""

    def __init__(
        self,
        profile: Profile,
        variant: str,
        *,
        seed: int | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.variant = variant
        self._profile, self._clock = profile, clock
        self._generator = random.Random(seed)
        # Those that were passed over, and should not come again at once.
        self._shown: collections.deque[str] = collections.deque(maxlen=_STOCK // 2)

    def progress(self) -> Progress:
        """The rating, which all variants share."""
        return _read(self._profile).progress()

    def next(self, theme: str | None = None) -> Puzzle:
        """A failed puzzle that is due, or else the one that best suits the rating and the faults.

        It takes no search unless none lies ready.
        """
        for _ in range(2):
            book = _read(self._profile)

            def fits(key: str, book: _Book = book) -> bool:
                return key not in self._shown and theme in (None, book.puzzles[key]["theme"])

            due = filter(fits, book.due(self.variant, self._clock()))
            ready = filter(fits, self._by_merit(book, _VARIETY))
            if key := next(itertools.chain(due, ready), None):
                self._shown.append(key)
                return unpack(book.puzzles[key])
            self._find(1, theme, bool, 0)
        raise ValueError("no puzzle was found: try again")

    def handout(self, wanted: int, theme: str | None) -> list[Puzzle]:
        """Puzzles to print. Nobody says how they went, so new ones are used up."""
        found = []
        for _ in range(wanted):
            if len(_read(self._profile).stock(self.variant)) < _NEW_AT_A_TIME and not theme:
                self.prepare()
            found.append(self.next(theme=theme))

            def use_up(book: _Book, key: str = found[-1].key) -> None:
                if key in book.stock(self.variant):
                    del book.puzzles[key]

            _change(self._profile, use_up)
        return found

    def is_repeat(self, puzzle: Puzzle) -> bool:
        """Whether it has been tried before, and so cannot change the rating."""
        return any(one.key == puzzle.key for one in _read(self._profile).tries)

    def record(self, puzzle: Puzzle, *, solved: bool) -> Progress:
        """Note how the first try went."""
        key, theme, difficulty = puzzle.key, puzzle.theme, puzzle.difficulty
        if key in self._shown:
            self._shown.remove(key)
        assert theme and difficulty is not None

        def note(book: _Book) -> None:
            earlier = [one.solved for one in book.tries if one.key == key]
            book.tries.append(Try(key, theme, difficulty, solved, round(self._clock(), 3)))
            book.puzzles[key] = self._packed(puzzle)
            if solved and all(earlier[-1:]):
                del book.puzzles[key]

        return _change(self._profile, note).progress()

    def prepare(self, stop: Callable[[], bool] = bool, theme: str | None = None) -> None:
        """Find a few more puzzles, for the rating and a weakness. Call it while the user thinks."""
        if theme:
            self._find(_NEW_AT_A_TIME, theme, stop, 0)
            return
        progress = self.progress()
        # Easy puzzles are rare, so they are sought by themselves.
        self._find(1, None, _for_a_while(stop), 0, max(progress.rating, _EASIEST_SOUGHT))
        self._find(1 if progress.weaknesses else 2, None, stop, _OWN_GAMES_AT_A_TIME)
        if needs := progress.weaknesses:
            (theme,) = self._generator.choices(list(needs), list(needs.values()))
            self._find(1, theme, _for_a_while(stop), 0)

    def _find(
        self,
        wanted: int,
        theme: str | None,
        stop: Callable[[], bool],
        own: int,
        hardest: float = math.inf,
    ) -> None:
        book, seed = _read(self._profile), self._generator.getrandbits(63)
        known = {*book.puzzles, *(one.key for one in book.tries)}
        games = itertools.islice(own_games(self.variant, self._profile), own)
        most = wanted + 2 * own  # Those from old games may be known.
        found = puzzles(
            games, self.variant, count=most, seed=seed, stop=stop, theme=theme, hardest=hardest
        )
        for puzzle in itertools.islice((p for p in found if p.key not in known), wanted):

            def add(book: _Book, puzzle: Puzzle = puzzle) -> None:
                for key in self._by_merit(book, 0)[_STOCK - 1 :]:
                    del book.puzzles[key]
                book.puzzles[puzzle.key] = self._packed(puzzle)

            _change(self._profile, add)

    def _by_merit(self, book: _Book, variety: float) -> list[str]:
        """The untried puzzles, the most suitable first."""
        progress = book.progress()
        most = max(progress.weaknesses.values(), default=1)

        def misfit(key: str) -> float:
            fields = book.puzzles[key]
            need = progress.weaknesses.get(fields["theme"], 0) / most
            gap = abs(fields["difficulty"] - progress.rating)
            return float(gap - _THEME_WORTH * need + variety * self._generator.random())

        return sorted(book.stock(self.variant), key=misfit)

    def _packed(self, puzzle: Puzzle) -> dict[str, Any]:
        return {"variant": self.variant} | pack(puzzle)


def _is_packed(fields: dict[str, Any]) -> bool:
    return all(isinstance(fields[name], kind) for name, kind in _PACKED.items())


def _for_a_while(stop: Callable[[], bool]) -> Callable[[], bool]:
    games = itertools.count(1)
    return lambda: stop() or next(games) > _GAMES_FOR_A_WISH


def note_faults(review: Review) -> None:
    """Keep the faults of a game that one person played here, to choose their puzzles by."""
    game = review.game
    people = human_players(game.root.properties)
    owner = next((p for p in all_profiles() if p.key == owner_of(game)), None)
    if len(people) != 1 or people[0] >= len(game.players) or not owner:
        return
    own = (move for move in review.moves if move.player == people[0] and move.reasons)
    faults = collections.Counter(move.reasons[0].kind for move in own)
    end = game.board()
    key = hashlib.sha256(end.to_text().encode()).hexdigest()[:12]

    def note(book: _Book) -> None:
        book.faults = dict([*(book.faults | {key: faults}).items()][-_RECENT_GAMES:])

    if faults:
        _change(owner, note)


def _read(profile: Profile) -> _Book:
    path = profile.file(_FILE)
    return _Book(contents(path), str(path))


def _change(profile: Profile, change: Callable[[_Book], None]) -> _Book:
    path, changed = profile.file(_FILE), []

    def edit(data: bytes) -> bytes:
        changed.append(_Book(data, str(path)))
        change(changed[0])
        return changed[0].to_bytes()

    rewrite(path, edit)
    return changed[0]
