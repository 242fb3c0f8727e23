"""A GTP engine for tests. It plays its last legal move, and misbehaves as its arguments say.

Arguments: the fault, the number of the `genmove` that shows it, and a log of what it hears.
"""

import os
import subprocess
import sys
import time

import blokus_fast as bf

fault, when, log = sys.argv[1], int(sys.argv[2]), sys.argv[3]
variants = {"Blokus": "classic", "Blokus Duo": "duo", "Blokus Three-Player": "three-player"}
board = bf.Board("duo")
asked = 0


def note(text):
    with open(log, "a") as file:  # noqa: PTH123
        file.write(f"{os.getpid()} {text}\n")


def misbehave():
    if fault == "crash":
        sys.exit("out of cheese")
    if fault == "hang":
        time.sleep(120)
    if fault == "stderr":
        sys.stderr.write("noise " * 1_000_000)
    while fault == "stdout":
        sys.stdout.write("noise " * 1000)
    replies = {"illegal": "= a1", "garbage": "= \x1b[2Jhello", "refuse": "? no"}
    return {**replies, "pass": "= pass", "resign": "= resign"}.get(fault)


def answer(command, argument):
    global board, asked
    if command == "set_game":
        if fault == "variant":
            return "? no such game"
        board = bf.Board(variants[argument])
    elif command == "play" and fault == "own-corner" and argument[2:] not in board.legal_moves:
        return "? illegal move"
    elif command == "loadsgf" and fault == "own-corner":
        pass
    elif command == "loadsgf":
        board = bf.Game.load(argument).board()
        note(f"rules {board.variant} {board.scoring} {board.start}")
    elif command == "clear_board":
        board = board.root()
        asked = 0
    elif command == "play":
        board.push(argument.split()[1])
    elif command == "genmove":
        asked += 1
        if asked == when and (reply := misbehave()):
            return reply
        board.push(board.legal_moves[-1])
        return f"= {str(board.last_move).upper()}"
    elif command == "known_command":
        return "= true"
    elif command == "cputime" and fault != "basic":
        # Seven seconds to start, and one for each move.
        return f"= {7 + asked}"
    else:
        return "? unknown command"
    return "="


if fault == "stillborn":
    sys.exit("no licence")
if fault == "hang":
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
    note(f"child {child.pid}")
sys.stdout.reconfigure(newline="\r\n")
print("A banner, which is not part of the protocol.\n", flush=True)
for line in sys.stdin:
    note(line.strip())
    command, _, argument = line.strip().partition(" ")
    print(answer(command, argument), end="\n\n", flush=True)
    if command == "quit" or (fault == "one-game" and command == "cputime" and asked):
        break
