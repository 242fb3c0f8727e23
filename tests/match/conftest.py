import shlex
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from blokus_fast.cli import main


class Faulty:
    """Describes the test engine, and reads back what it heard."""

    def __init__(self, folder):
        self.log = folder / "heard.txt"

    def __call__(self, fault="none", when=2):
        script = Path(__file__).with_name("faulty_engine.py")
        return shlex.join(
            ["name=faulty", *map(str, (sys.executable, script, fault, when, self.log))]
        )

    def heard(self, prefix=""):
        """(process id, line) for the lines that start with `prefix`."""
        text = self.log.read_text() if self.log.exists() else ""
        lines = [line.split(" ", 1) for line in text.splitlines()]
        return [(int(pid), line) for pid, line in lines if line.startswith(prefix)]


@pytest.fixture
def faulty(tmp_path):
    return Faulty(tmp_path)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs `blokus-fast match` in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, ["match", "-j1", *map(str, arguments)])


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return wait


@pytest.fixture
def ended():
    """Tells whether a process has ended."""
    psutil = pytest.importorskip("psutil")

    def check(pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return check


@pytest.fixture
def gated_bot(tmp_path):
    """A random bot that stalls in mid-game, once games are saved, until the gate file exists."""
    (tmp_path / "gated.py").write_text(
        "import os, pathlib, random, time\n"
        "here = pathlib.Path(__file__).parent\n"
        "def choose(board):\n"
        "    while len(list(here.glob('out/game-*.json'))) >= 3 and not (here / 'gate').exists():\n"
        "        (here / f'stalled-{os.getpid()}').touch()\n"
        "        time.sleep(0.05)\n"
        "    if not (here / 'gate').exists():\n"
        "        time.sleep(0.01)\n"
        "    return random.choice(board.legal_moves)\n"
    )
    return shlex.quote(f"{tmp_path / 'gated.py'}:choose")
