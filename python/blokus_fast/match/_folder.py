"""The folder in which a match is saved.

match.json         `version` (3), the settings as in the report, `stored_openings`, `games`,
                   `timeout`, `sprt` and each engine's `fingerprints`. Version 2 lacks the last,
                   and version 1 also has only random openings.
game-00001.blksgf  a game's record
game-00001.json    the fields of its `GameResult`
report.json        the report, written at the end
"""

import json
import os
import re
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from blokus_fast import _checks
from blokus_fast._files import write_atomic
from blokus_fast.match._entrants import Entrant, entrant_from_json, read_entrants
from blokus_fast.match._fingerprints import fingerprints
from blokus_fast.match._openings import KINDS, STORED
from blokus_fast.match._report import Report
from blokus_fast.match._results import GameResult, result_from_json
from blokus_fast.match._schedule import Settings, lineups
from blokus_fast.match._statistics import Sprt
from blokus_fast.records import Game, final_score

_VERSION = 3
_DAMAGE = (AttributeError, KeyError, OverflowError, RecursionError, TypeError, ValueError)
_RESULT_NAME = re.compile(r"game-[0-9]+\.json")


class Plan(NamedTuple):
    """A match's settings, and the limits that may change when it is resumed."""

    settings: Settings
    games: int
    timeout: float
    sprt: Sprt | None
    fingerprints: tuple[dict[str, str], ...] = ()
    """Those of each engine that played the games in the folder; none before version 3."""


class Folder:
    """A game counts as played once its result is there, which is written after its record."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._last = 0  # The games that the folder held, in whole openings. It never shrinks.

    def load_plan(self) -> Plan | None:
        """The plan of the match in the folder, if there is one."""
        file = self.path / "match.json"
        if not file.exists():
            return None
        try:
            fields = json.loads(file.read_bytes())
            if _checks.integer("version", fields["version"], 1, 2**31) > _VERSION:
                raise ValueError("it is from a later version of blokus-fast")
            if fields["version"] == 1:
                fields |= {"opening_kind": "random", "stored_openings": []}
            settings = Settings(
                read_entrants(map(entrant_from_json, fields["engines"])),
                fields["variant"],
                fields["scoring"],
                fields["start"],
                _checks.integer("seed", fields["seed"], 0, 2**64),
                _checks.integer("opening_moves", fields["opening_moves"], 0, 21),
                _checks.choice("opening_kind", fields["opening_kind"], (*KINDS, STORED)),
                tuple(tuple(map(str, moves)) for moves in fields["stored_openings"]),
            )
            settings.board()
            prints = fields["fingerprints"] if fields["version"] > 2 else []
            return Plan(
                settings,
                _checks.integer("games", fields["games"], 1, 2**62),
                _checks.seconds("timeout", fields["timeout"]),
                Sprt(**fields["sprt"]) if fields["sprt"] else None,
                tuple({str(name): str(value) for name, value in own.items()} for own in prints),
            )
        except _DAMAGE as error:
            reason = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise ValueError(f"{file}: cannot read the match: {reason}") from None

    def require_plan(self) -> Plan:
        """The plan of the match that must be in the folder."""
        if plan := self.load_plan():
            return plan
        raise ValueError(f"{self.path} holds no match.json")

    def result_files(self) -> list[Path]:
        """One for each game that was played."""
        return [file for file in self.path.glob("game-*") if _RESULT_NAME.fullmatch(file.name)]

    def check_entrants(self, entrants: Sequence[Entrant]) -> None:
        """Refuse entrants whose files or code are not those that played the games here."""
        if not (self.result_files() and (plan := self.load_plan())):
            return
        for entrant, stored in zip(entrants, plan.fingerprints, strict=False):
            now = fingerprints(entrant, plan.settings.variant)
            if changed := [name for name in stored if now.get(name, stored[name]) != stored[name]]:
                raise ValueError(
                    f"{entrant.name} is not what played the games in {self.path}, as "
                    f"{' and '.join(changed)} changed: restore that, or choose another folder"
                )

    def open(self, plan: Plan) -> list[GameResult]:
        """Start or continue a match here, and return the games already played."""
        files = self.result_files()
        if files:
            self._check_same_match(plan.settings)
        results = [self._load_result(file, plan.settings) for file in files]
        self._last = max((result.number for result in results), default=0)
        self._last += -self._last % plan.settings.games_an_opening()
        prints = self.require_plan().fingerprints if files else ()
        if sum(result.number <= plan.games for result in results) < plan.games:
            self.check_entrants(plan.settings.engines)
            found = [fingerprints(e, plan.settings.variant) for e in plan.settings.engines]
            prints = tuple(now | old for now, old in zip(found, prints or found, strict=False))
        fields = {
            "version": _VERSION,
            **plan.settings.to_json(),
            "games": max(plan.games, self._last),
            "timeout": plan.timeout,
            "sprt": vars(plan.sprt) if plan.sprt else None,
            "fingerprints": prints,
        }
        self._write("match.json", fields)
        return results

    def save_game(self, settings: Settings, result: GameResult) -> None:
        """Write a game's record and its result."""
        _record(settings, result).save(self.path / f"{_stem(result)}.blksgf")
        self._write(f"{_stem(result)}.json", result.to_json())

    def save_report(self, plan: Plan, report: Report) -> None:
        """Write the report's JSON form, unless it is on a part of the games here."""
        if plan.games >= self._last:
            self._write("report.json", report.to_json())

    def _check_same_match(self, settings: Settings) -> None:
        stored = self.require_plan()
        if changed := [k for k, v in vars(settings).items() if v != getattr(stored.settings, k)]:
            raise ValueError(
                f"{self.path} holds a match that differs in {', '.join(changed)}: "
                "repeat its settings or choose another folder"
            )

    def _load_result(self, file: Path, settings: Settings) -> GameResult:
        sides = settings.board().info.sides
        try:
            result = result_from_json(json.loads(file.read_bytes()))
            opening, game = divmod(result.number - 1, settings.games_an_opening())
            if (
                file.stem == _stem(result)
                and result.opening == opening + 1
                and result.lineup == lineups(len(settings.engines), sides, opening)[game]
                and len(result.scores) == sides
                and all(0 <= forfeit.side < sides for forfeit in result.forfeits)
            ):
                return result
        except _DAMAGE:
            pass
        raise ValueError(f"{file} is damaged: delete it to have that game played again")

    def _write(self, name: str, fields: dict[str, Any]) -> None:
        write_atomic(self.path / name, f"{json.dumps(fields, indent=2)}\n".encode())


def new_folder(prefix: str) -> Path:
    """A name for a folder that nothing else uses."""
    return Path(f"{prefix}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}")


def _stem(result: GameResult) -> str:
    return f"game-{result.number:05}"


def _record(settings: Settings, result: GameResult) -> Game:
    board = settings.board()
    for move in result.moves:
        board.push(move)
    game = Game.from_board(board)
    game.players = [settings.engines[seat.engine].name for seat in result.seats]
    notes = [f"Game {result.number}, opening {result.opening}, seed {settings.seed}."]
    for side, reason, detail, move_number in result.forfeits:
        name = settings.engines[result.lineup[side]].name
        notes.append(f"{name} forfeited side {side + 1} at move {move_number}: {reason}. {detail}")
    game.root.comment = "\n".join(note.strip() for note in notes)
    if not result.forfeits:
        game.result = final_score(board)
    elif board.info.sides == 2 and len(result.forfeits) == 1:
        side, reason, *_ = result.forfeits[0]
        how = {"resigned": "R", "timeout": "T"}.get(reason, "F")
        game.result = f"{'WB'[side]}+{how}"
    return game
