"""A real server, for tests that restart or kill it."""

import re
import subprocess
import sys

import httpx

# Engines and the coach answer at once here, so that whole games are quick.
SERVE = """
import functools
from blokus_fast import _core, _web
from blokus_fast.cli import main
from blokus_fast._play import coach
from blokus_fast.reviews import _search
limits, level_nodes = _core.Limits, _core.level_nodes
_core.Limits = lambda time, nodes, level, clock: limits(
    time, 300 if level and level > 7 else nodes, level, clock
)
_core.level_nodes = lambda level: level_nodes(level) if level == 9 else min(level_nodes(level), 300)
coach._PUZZLES, _search._MOST_DEFAULT_NODES = 1, 500
_web.create_app = functools.partial(_web.create_app, pace=0.01)
main()
"""


class Server:
    """A real `serve` on loopback."""

    port, process = 0, None

    def start(self, *flags, prelude="", **options):
        script = prelude + SERVE
        command = [sys.executable, "-c", script, "serve", "--no-browser", "--port", str(self.port)]
        self.process = subprocess.Popen(
            [*command, *flags], stdout=subprocess.PIPE, text=True, **options
        )
        self.link = self.process.stdout.readline().split()[-1]
        self.port = int(re.search(r"127.0.0.1:(\d+)/", self.link)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            self.process.communicate()

    def client(self):
        """The host's."""
        cookies = {"blokus-fast-host": self.link.partition("key=")[2]}
        return httpx.Client(
            base_url=f"{self.url}/api/v1/", cookies=cookies, timeout=120, trust_env=False
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
