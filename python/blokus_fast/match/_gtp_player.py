"""The players that run as child processes: GTP engines and Python bots."""

import contextlib
import json
import sys
import tempfile
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

from blokus_fast._safe_text import quote
from blokus_fast.board import Board
from blokus_fast.match import _pool
from blokus_fast.match._players import ForfeitError, Player, read_answer
from blokus_fast.match._process import GtpProcess, Reply
from blokus_fast.move import Move
from blokus_fast.records import Game, color_id

# A short limit meant for moves should not punish a slow start.
_LEAST_STARTUP_SECONDS = 30


class GtpPlayer(Player):
    """Needs only `clear_board`, `play` and `genmove`; other commands may be refused."""

    def __init__(self, command: Sequence[str], timeout: float, pool_key: Hashable) -> None:
        self._command = command
        self._timeout = timeout
        self._pool_key = pool_key
        self._process: GtpProcess | None = None
        self._cpu_before: float | None = None
        self._moves_known = 0
        self._reusable = False

    def begin(self, board: Board, seed: int) -> None:
        self._process = _pool.take(self._pool_key)
        if self._process:
            try:
                return self._prepare(board, seed)
            except ForfeitError:  # What went wrong between games costs no game.
                self._process.kill()
        try:
            self._process = GtpProcess(self._command)
        except OSError as error:
            raise ValueError(
                f"cannot start {quote(self._command[0], 200)}: {error.strerror} (an engine is "
                "'engine', 'random', 'largest', FILE.py:FUNCTION or a GTP command line)"
            ) from None
        self._greet(self._process.ask("name", max(self._timeout, _LEAST_STARTUP_SECONDS)))
        self._prepare(board, seed)
        self.startup_seconds = self._cpu_before

    def choose(self, board: Board) -> Move:
        self._reusable = False
        self._tell_moves(board)
        text = self._generate(color_id(board, board.turn))
        self._moves_known = board.move_number
        self._reusable = True
        return read_answer(text, board)

    def finish(self) -> None:
        if not self._process:
            return
        if self._reusable and self._cpu_before is not None:
            with contextlib.suppress(ForfeitError):
                if (now := self._process.cpu_seconds(self._timeout)) is not None:
                    self.cpu_seconds = max(now - self._cpu_before, 0.0)
        if self._reusable and self._process.alive:
            _pool.keep(self._pool_key, self._process)
        else:
            self._process.kill()

    def _prepare(self, board: Board, seed: int) -> None:
        assert self._process
        self._set_rules(board.root())
        self._moves_known = 0
        self._tell_moves(board)
        self._ask(f"set_random_seed {seed % 2**31}")
        self._cpu_before = self._process.cpu_seconds(self._timeout)
        self._reusable = True

    def _tell_moves(self, board: Board) -> None:
        for color, move in board.history[self._moves_known :]:
            self._require(f"play {color_id(board, color)} {move}")
        self._moves_known = len(board.history)

    def _greet(self, name: Reply) -> None:
        """Look at a new process's first reply."""

    def _set_rules(self, board: Board) -> None:
        game = Game.from_board(board)
        name = game.root.properties["GM"][0]
        self._require_if_known(f"set_game {name}")
        self._require("clear_board")
        if Game.loads(f"(;GM[{name}])").board() == board:
            return
        # GTP has no words for the other rules, but a record holds them.
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "rules.blksgf")
            game.save(path)
            self._require_if_known(f'loadsgf "{path}"' if " " in str(path) else f"loadsgf {path}")

    def _generate(self, color: str) -> str:
        return self._require(f"genmove {color}")

    def _ask(self, command: str) -> Reply:
        assert self._process
        return self._process.ask(command, self._timeout)

    def _require(self, command: str) -> str:
        reply = self._ask(command)
        if not reply.ok:
            raise ForfeitError("protocol", f"refused {quote(command)}: {quote(reply.text, 200)}")
        return reply.text

    def _require_if_known(self, command: str) -> None:
        name = command.split()[0]
        if not self._ask(command).ok and self._ask(f"known_command {name}").text == "true":
            self._require(command)


class BotPlayer(GtpPlayer):
    """A Python function in a process of its own, where it can hang, crash or print."""

    def __init__(
        self, target: str, arguments: Mapping[str, Any], timeout: float, pool_key: Hashable
    ) -> None:
        command = [
            sys.executable,
            "-m",
            "blokus_fast.match._bot_host",
            target,
            json.dumps(arguments),
        ]
        super().__init__(command, timeout, pool_key)

    def _greet(self, name: Reply) -> None:
        if not name.ok:
            raise ValueError(f"cannot load the bot {self._command[-2]}: {name.text}")

    def _set_rules(self, board: Board) -> None:
        self._require(f"new_game {board.variant} {board.scoring} {board.start}")

    def _generate(self, color: str) -> str:
        reply = self._ask(f"genmove {color}")
        if not reply.ok:
            raise ForfeitError("crashed", reply.text[:300])
        return reply.text
