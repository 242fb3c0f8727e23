"""The process in which a Python bot runs. It answers `BotPlayer`, and nobody else."""

import importlib.util
import os
import random
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from blokus_fast._basics.text import printable
from blokus_fast.board import Board


class _Host:
    def __init__(self, target: str) -> None:
        self._target = target
        self._board = Board()

    def answer(self, command: str, *arguments: str) -> object:
        match command, arguments:
            case "name", _:
                self._bot = _load(self._target)
            case "new_game", (variant, scoring, start):
                self._board = Board(variant, scoring=scoring, start=start)
            case "set_random_seed", (seed,):
                random.seed(int(seed))
            case "play", (_, move):
                self._board.push(move)
            case "genmove", _:
                choice = str(self._bot(self._board.copy()))
                if choice in self._board.legal_moves:
                    self._board.push(choice)
                return choice
            case "cputime", _:
                return time.process_time()
        return ""


def _load(target: str) -> Callable[[Board], object]:
    place, _, name = target.rpartition(":")
    if place.endswith(".py"):
        sys.path.insert(0, str(Path(place).resolve().parent))
        spec = importlib.util.spec_from_file_location("__bot__", place)
        assert spec and spec.loader
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    else:
        module = importlib.import_module(place)
    bot: Callable[[Board], object] | None = getattr(module, name, None)
    if not callable(bot):
        raise LookupError(f"{place} has no function {name}")
    return bot


def _describe(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    ours = frame.filename == __file__ or frame.filename.startswith("<")
    place = "" if ours else f" ({Path(frame.filename).name}, line {frame.lineno})"
    return f"{type(error).__name__}: {error}{place}"


def _serve(target: str) -> None:
    # Take the pipes away from the bot, so that it may print and cannot read our commands.
    commands = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    host = _Host(target)
    for line in commands:
        try:
            reply = f"= {host.answer(*line.split())}"
        except Exception as error:
            reply = f"? {_describe(error)}"
        print(printable(reply), end="\n\n", file=replies, flush=True)


if __name__ == "__main__":
    _serve(sys.argv[1])
