"""Calls every public function with random arguments, right and wrong. Usage: CALLS SEED.

Anything but TypeError, ValueError or IndexError is a failure, except an OSError from a function
that is given a path. Run under the address sanitizer, it also shows that nothing is corrupted.
"""

import asyncio
import inspect
import os
import random
import sys
import tempfile
import traceback
from collections.abc import Iterator

import numpy as np

import blokus_fast as bf
from blokus_fast import aec, match, pictures, records, vector

GRID = bf.Board("duo").to_numpy()
WRONG = [
    *(None, True, -1, 0, 1, 2, 3, -(2**63), 2**64, 10**400, 0.0, -0.5, float("nan"), float("inf")),
    *("", "x", "\0", "\ud800", "a1", "z99", "e10,f10", "duo", "F", "(;GM[", b"\xff", "9" * 5000),
    *([], [None], [1, 2], [[1, 2], [3]], [(0, "e10")], [("a", "b")], (4, 9), {}, {1: 2}, object()),
    *(1j, int, np.int8(1), np.float32(1), np.zeros(0), np.zeros((2, 2, 2)), np.array(3)),
    *(np.array(["a", "b"]), np.array([None, 1]), np.arange(8)[::-4], np.arange(2, dtype=">i8")),
    *(np.full(2, 2**63, np.uint64), np.broadcast_to(np.int8(0), (14, 14)), GRID.T, GRID[::2]),
    *(GRID.astype(float), np.full((20, 20), 99), np.zeros((6, 14, 14), bool)[:, ::-1]),
]
# Given unless they are the argument under test, so that no call runs for long.
EFFORT = {"nodes": 3, "games": 2, "depth": 1, "threads": 1, "memory": 4}
# These run without end, play whole matches, or are the standard library's own.
NEVER_CALLED = {"ponder", "play_match", "resume_match", "play_tournament", "Color"}
FAILURES = {}
PATHS = {"path", "network", "folder"}


def played(variant, moves, rng):
    board = bf.Board(variant)
    while board.move_number <= moves and not board.is_game_over():
        board.push(rng.choice(board.legal_moves))
    return board


def scene(rng):
    """Objects to call methods on, and right arguments by the name of their parameter."""
    variant = rng.choice(list(bf.VARIANTS))
    board = played(variant, rng.choice([0, 5, 25, 99]), rng)
    move = rng.choice(board.legal_moves or bf.Board().legal_moves)
    short = played("duo", 2, rng)
    game, engine = (
        bf.Game.from_board(short),
        bf.Engine(memory=4, evaluator=rng.choice([None, bf.NetworkEvaluator()])),
    )
    games = bf.VectorEnv(variant, 2)
    step = games.reset()
    analysis = engine.analyse(short, nodes=3)
    objects = [bf, aec, match, pictures, records, vector, bf.Board, bf.Move, bf.Game, board, move]
    objects += [board.legal_moves, engine, game, game.root, games, analysis, analysis[0]]
    environment = aec.env(variant).unwrapped
    environment.reset()
    objects += [
        environment,
        bf.explain(board),
        bf.explore([game]),
        match.Entrant,
        games.actions,
        rng.choice(vector.SYMMETRIES),
    ]
    right = EFFORT | {
        "board": board, "boards": [board], "move": move, "moves": [move], "variant": variant,
        "color": 1, "game": game, "grid": board.to_numpy(), "piece": "F", "square": "e10",
        "text": rng.choice([board.to_text(), str(board), game.dumps(), str(move)]),
        "pieces": board.history, "path": "file.blksgf", "symmetry": rng.randrange(8),
        "actions": games.random_actions(), "action": 1, "planes": step.planes, "masks": step.masks,
        "cells": move.cells, "cell": (1, 1), "orientation": 0, "name": "e10", "remaining": 1,
        "agent": environment.agent_selection, "out": step, "engine": engine,
    }  # fmt: skip
    return objects, right


def callables(owner):
    for name in getattr(owner, "__all__", None) or dir(owner):
        if not name.startswith("_") and name not in NEVER_CALLED:
            member = getattr(owner, name)
            if callable(member) and is_ours(member):
                yield member


def is_ours(member):
    """Leaves out exceptions, unbound methods and whatever is inherited from outside."""
    return (
        str(getattr(member, "__module__", "")).startswith("blokus_fast")
        and not (isinstance(member, type) and issubclass(member, Exception))
        and "self" not in inspect.signature(member).parameters
    )


def call(function, right, rng):
    arguments, keywords = [], {}
    parameters = inspect.signature(function).parameters
    for name, parameter in parameters.items():
        wrong = rng.random() < 1 / (len(parameters) + 0.5)
        required = parameter.default is parameter.empty
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        if wrong or required or name in EFFORT:
            value = rng.choice(WRONG) if wrong or name not in right else right[name]
            if name in EFFORT and (
                value is None or (name == "depth" and type(value) is int and value in (2, 3))
            ):
                value = EFFORT[name]
            if parameter.kind is parameter.POSITIONAL_ONLY:
                arguments.append(value)
            else:
                keywords[name] = value
    try:
        result = function(*arguments, **keywords)
        if inspect.iscoroutine(result):
            asyncio.run(result)
        elif isinstance(result, Iterator):
            list(result)
    except (TypeError, ValueError, IndexError):
        return False
    except Exception as error:
        if not (isinstance(error, OSError) and PATHS & keywords.keys()):
            FAILURES[function.__qualname__] = traceback.format_exc(limit=-2)
        return False
    return True


def guided_game():
    """Large batches, a full tree, proofs and the solver, with an evaluator."""
    board, engine = (
        bf.Board("junior"),
        bf.Engine(memory=4, evaluator=bf.NetworkEvaluator("handmade")),
    )
    engine.analyse(board, nodes=3000)
    while not board.is_game_over():
        board.push(engine.play(board, nodes=30))


def main(calls, seed):
    guided_game()
    rng, outcomes, names = random.Random(seed), [], set()
    while len(outcomes) < calls:
        objects, right = scene(rng)
        functions = [function for owner in objects for function in callables(owner)]
        for function in rng.choices(functions, k=500):
            outcomes.append(call(function, right, rng))
            names.add(function.__qualname__)
    print(f"{len(outcomes)} calls of {len(names)} functions, {sum(outcomes)} accepted")
    if FAILURES:
        sys.exit("".join(f"{name}:\n{trace}" for name, trace in FAILURES.items()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(int(sys.argv[1]), int(sys.argv[2]))
        os.chdir(os.pardir)
