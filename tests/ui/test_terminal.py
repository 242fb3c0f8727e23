"""Whole games in a real terminal: tmux at 80x24."""

import re
import shlex
import shutil
import subprocess
import sys
import time

import pytest

import blokus_fast as bf
from blokus_fast._full_screen.hand import Hand
from blokus_fast._full_screen.tray import lay_out
from blokus_fast._play.library import games_folder

pytestmark = pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")

LEFT, HOVER, WHEEL = 0, 35, 65


class Terminal:
    """A game in one tmux session, and a client attached to it from another.

    Input goes to the client, so tmux passes on the mouse only if the game has asked for it.
    """

    def __init__(self, socket):
        self._tmux = ["tmux", "-u", "-f", "/dev/null", "-S", socket]

    def tmux(self, *arguments):
        command = [*self._tmux, *arguments]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    def start(self, *arguments):
        game = shlex.join([sys.executable, "-m", "blokus_fast", "play", *arguments])
        size = ("-x", "80", "-y", "24")
        self.tmux("new", "-d", "-s", "game", *size, f"{game}; echo exit $?; cat")
        self.tmux("set", "-g", "status", "off")
        attach = shlex.join(["env", "-u", "TMUX", *self._tmux, "attach", "-t", "game"])
        self.tmux("new", "-d", "-s", "user", *size, attach)

    def wait_for(self, pattern):
        deadline = time.monotonic() + 120
        while not re.search(pattern, screen := self.tmux("capture-pane", "-p", "-t", "user:")):
            assert time.monotonic() < deadline, f"no {pattern} in\n{screen}"
            time.sleep(0.05)
        return screen

    def press(self, *keys):
        self.tmux("send-keys", "-t", "user:", *keys)

    def mouse(self, button, x, y):
        event = f"\x1b[<{button};{x + 1};{y + 1}"
        self.press("-l", f"{event}M{event}m" if button == LEFT else f"{event}M")

    def next_turn(self, after):
        """The board at the user's first turn past this move number, or at the end."""
        later = "|".join(map(str, range(after + 1, 86)))
        self.wait_for(rf"(?s)· move ({later})\b.*Blue to move|Game over")
        paths = list(games_folder().glob("*.blksgf"))
        board = bf.Game.load(paths[0]).board() if paths else None
        if board and board.turn and not board.is_game_over():  # The screen was half repainted.
            return self.next_turn(board.move_number)
        return board


@pytest.fixture
def terminal(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    monkeypatch.setenv("SHELL", "/bin/sh")
    terminal = Terminal("./socket")
    yield terminal
    terminal.tmux("kill-server")


def test_a_whole_game_by_keys(terminal):
    terminal.start("--game", "classic", "--nodes", "10", "--seed", "1")
    board = terminal.next_turn(0) or bf.Board()
    while not board.is_game_over():
        terminal.press("Tab", "r", "f", "Space", "Enter")
        board = terminal.next_turn(board.move_number)
    assert terminal.wait_for("Game over").count(" left, -1 each") >= 1
    terminal.press("q")
    assert "Saved in" in terminal.wait_for("exit 0")


def test_a_whole_game_by_mouse(terminal):
    terminal.start("--game", "duo", "--nodes", "10", "--seed", "1")
    board = terminal.next_turn(0) or bf.Board("duo")
    lines = terminal.wait_for("Blue to move").splitlines()
    top = next(y for y, line in enumerate(lines) if "a b c" in line)
    left = lines[top].index("a b c")
    tray_y = next(y for y, line in enumerate(lines) if "▶" in line) + 1
    tray_x = lines[tray_y - 1].index("▶")
    slots = {slot.piece: slot for slot in lay_out(tuple(bf.PIECES), 23)}

    while not board.is_game_over():
        piece = board.legal_moves[-1].piece
        x, y = slots[piece].cells[0]
        terminal.mouse(LEFT, tray_x + 2 * x, tray_y + y)
        lines = terminal.wait_for(f"{piece} fits: place").splitlines()
        ghost = bf.Move.from_cells(
            ((mark.start() - left) // 2, top + 14 - y)
            for y, line in enumerate(lines)
            for mark in re.finditer(r"\[\]", line)
        )
        hand = Hand(14, (0, 0))
        hand.hold(ghost)
        where = left + 2 * hand.cursor[0], top + 14 - hand.cursor[1]
        for button in (HOVER, WHEEL, WHEEL, WHEEL, WHEEL, LEFT):
            terminal.mouse(button, *where)
        number = board.move_number
        board = terminal.next_turn(number)
        assert board.history[number - 1].move == ghost

    terminal.mouse(LEFT, terminal.wait_for("q quit").splitlines()[23].index("quit"), 23)
    terminal.wait_for("exit 0")
