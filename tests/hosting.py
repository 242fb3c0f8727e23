"""Drives hosted games and the commands from outside, as a user does."""

import contextlib
import json
import os
import time
from pathlib import Path

from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast.cli import main

RATED = [{}, {"level": 1}]
PEOPLE = [{}, {}]


def run(*arguments, typed=""):
    return CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)


def folder():
    return Path(os.environ["XDG_STATE_HOME"], "blokus-fast", "games")


def library():
    """The games, and how many have counted for a rating."""
    listed = json.loads(run("games", "--json").stdout)
    return listed["games"], sum(len(rating["history"]) for rating in listed["ratings"])


def moves_in(path):
    return [str(move) for _, move in bf.Game.load(path).board().history]


@contextlib.contextmanager
def unwritable(place):
    """Permissions would not stop root, but a folder in the way of the scratch file does."""
    (place / ".blokus-fast.tmp").mkdir()
    yield
    (place / ".blokus-fast.tmp").rmdir()


def eventually(look, seconds=30):
    end = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < end
        time.sleep(0.02)
    return found


class Hosted:
    """A duo game on a server, and the host's commands. With `token`, they are a guest's."""

    def __init__(self, server, seats=(), **options):
        self.client = server.client()
        body = {"game": "duo", "seats": seats, **options}
        self.name = self.client.post("games", json=body).raise_for_status().json()["id"]
        self.path = folder() / f"{self.name}.blksgf"

    def get(self, tail="", token=None):
        return self.client.get(f"games/{self.name}{tail}", params={"token": token} if token else {})

    def post(self, tail="", token=None, **body):
        params = {"token": token} if token else {}
        return self.client.post(f"games/{self.name}{tail}", params=params, json=body)

    def do(self, command, token=None, **more):
        return self.post(token=token, do=command, **more)

    def tokens(self):
        return [link["url"].rpartition("=")[2] for link in self.get("/links").json()["links"]]

    def turn(self):
        """The state once the engines have moved."""

        def ready():
            state = self.get().json()
            return (state["your_turn"] or state["verdict"]) and state

        return eventually(ready)

    def move(self, times=1):
        for _ in range(times):
            if not (state := self.turn())["verdict"]:
                self.do("move", move=state["legal_moves"][-1]).raise_for_status()
        return self.turn()
