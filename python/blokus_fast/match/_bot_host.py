"""The process in which a Python bot runs. It answers `BotPlayer`, and nobody else."""

import functools
import json
import os
import random
import sys
import time
from typing import Any

from blokus_fast._processes import describe_fault, load_plugin
from blokus_fast._safe_text import printable
from blokus_fast.board import Board
from blokus_fast.match._players import answer_text


class _Host:
    def __init__(self, target: str, arguments: dict[str, Any]) -> None:
        self._target = target
        self._arguments = arguments
        self._board = Board()

    def answer(self, command: str, *arguments: str) -> object:
        match command, arguments:
            case "name", _:
                self._bot = functools.partial(load_plugin(self._target), **self._arguments)
            case "new_game", (variant, scoring, start):
                self._board = Board(variant, scoring=scoring, start=start)
            case "set_random_seed", (seed,):
                random.seed(int(seed))
            case "play", (_, move):
                self._board.push(move)
            case "genmove", _:
                choice = answer_text(self._bot(self._board.copy()), self._board)
                if choice in self._board.legal_moves:
                    self._board.push(choice)
                return choice
            case "cputime", _:
                return time.process_time()
        return ""


def _serve(target: str, arguments: str) -> None:
    # Take the pipes away from the bot, so that it may print and cannot read our commands.
    commands = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.stdout = sys.stderr = os.fdopen(2, "w", 1, "utf-8", "backslashreplace")
    os.dup2(2, 1)
    host = _Host(target, json.loads(arguments))
    for line in commands:
        try:
            reply = f"= {host.answer(*line.split())}"
        except Exception as error:
            reply = f"? {describe_fault(error)}"
        print(printable(reply), end="\n\n", file=replies, flush=True)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
