"""One game under random commands from every role and two programs, beside a small model."""

import asyncio
import contextlib
import os
import shutil
import tempfile
from unittest import mock

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import blokus_fast as bf
from blokus_fast._play import (
    HOST,
    WATCHER,
    Terms,
    Thinker,
    desk,
    holder,
    open_game,
    parse_seats,
    rating_in,
    saved_games,
)
from blokus_fast._play.keeper import Keeper
from hosting import folder, run

SERVER, TERMINAL = 0, 1
PROGRAMS = st.sampled_from([SERVER, SERVER, TERMINAL])
ROLES = st.sampled_from([HOST, HOST, holder(0), holder(1), WATCHER])
SEATS = st.sampled_from([None, None, 0, 1])
INDEX = st.integers(0, 2)


class Model:
    """What a list of events says, read without the package."""

    def __init__(self, texts):
        self.line, self.guests, self.conceded, self.fair = [], set(), "", True
        for text in texts:
            kind, *words = text.split()
            fields = dict(word.split("=") for word in words)
            seat = int(fields.get("seat", -1))
            assert not self.conceded or kind == "split"
            if kind in ("move", "skip", "back", "resign") and fields["by"] in ("host", "guest"):
                assert (seat in self.guests) == (fields["by"] == "guest"), text
            if kind in ("begin", "split"):
                self.identity, self.fair = fields["id"], "ratings" in fields
            elif kind in ("move", "skip"):
                self.line.append(fields.get("B") or fields.get("W"))
            elif kind == "back":
                del self.line[int(fields["to"]) :]
            elif kind in ("resign", "flag"):
                self.conceded = f"{'WB'[seat]}+{'R' if kind == 'resign' else 'T'}"
            elif kind in ("join", "unseat"):
                self.guests ^= {seat}
            self.fair &= kind not in ("aid", "back", "skip", "seats") and fields["by"] != "record"


def events_in(game):
    return game.root.properties["BFPLAY"][1:]


class OneGame(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack, self.now = contextlib.ExitStack(), 0.0
        state = self.stack.enter_context(tempfile.TemporaryDirectory())
        self.stack.enter_context(mock.patch.dict(os.environ, XDG_STATE_HOME=state))
        self.stack.enter_context(mock.patch.object(desk, "time", mock.Mock(monotonic=self.time)))
        self.stack.enter_context(mock.patch("os.fsync"))
        self.stack.enter_context(mock.patch("blokus_fast._play.storage._RETRY_FACTOR", 0))
        folder().mkdir(parents=True)
        self.path, self.block = folder() / "game.blksgf", folder() / ".blokus-fast.tmp"
        self.stored, self.results, self.rating = [], {}, []

    def teardown(self):
        self.stack.close()

    def time(self):
        return self.now

    @initialize(
        seats=st.sampled_from(["h,e:1", "e:1,h", "h,h"]),
        help_allowed=st.sampled_from([True, True, False]),
        seconds=st.sampled_from([None, 10]),
    )
    def begin(self, seats, help_allowed, seconds):
        terms = Terms(help_allowed, seconds, 1)
        options = {"save": self.path, "seats": parse_seats(seats), "terms": terms, "timed": True}
        self.games = [open_game(bf.Game("junior"), Thinker(seed=1), **options), None]
        self.seen = [[], []]

    def program(self, which):
        if self.games[which] is None:
            options = {"purpose": "resume", "timed": True, "copies": False} if not which else {}
            self.games[which] = open_game(bf.Game.load(self.path), Thinker(seed=which), **options)
            self.seen[which] = []
        return self.games[which]

    def give(self, which, role, command, allowed):
        """Run a command, and check that it adds only `allowed` events, and only in its own name."""
        game = self.program(which)
        game.look()
        before = events_in(game.record())
        try:
            command(game, HOST if which == TERMINAL else role)
        except ValueError:
            allowed = ("join", "aid")
        for text in events_in(game.record())[len(before) :]:
            kind, *fields = text.split()
            assert kind in (*allowed, "join", "time", "pause", "resume"), text
            if which == SERVER and role != HOST and "by=engine" not in fields:
                assert {"by=guest", f"seat={role.seat}"} <= set(fields) or kind == "resume", text
        return Model(before), Model(events_in(game.record()))

    @rule(which=PROGRAMS, role=ROLES, seat=SEATS, index=INDEX, times=st.sampled_from([1, 1, 3, 40]))
    def move(self, which, role, seat, index, times):
        def make(game, role):
            legal = game.snapshot().board.legal_moves
            made.append(str(legal[index % len(legal)]) if legal else "a1")
            game.play(made[-1], role, seat)

        for _ in range(times):
            self.program(which).look()
            made, state = [], self.games[which].snapshot()
            allowed = () if state.studying or state.retrying else ("move",)
            before, after = self.give(which, role, make, allowed)
            assert after.line in (before.line, before.line + made)
            if state.board == self.games[which].snapshot().board:
                break
            if times > 1:
                self.engines(which)

    @rule(which=PROGRAMS)
    def engines(self, which):
        async def play(game):
            return [move async for move in game.engine_moves()]

        self.give(which, HOST, lambda game, _: asyncio.run(play(game)), ["move"])

    @rule(
        which=PROGRAMS,
        role=ROLES,
        seat=SEATS,
        name=st.sampled_from(["undo", "redo", "skip", "resign"]),
    )
    def for_a_seat(self, which, role, seat, name):
        allowed = {"undo": ("back", "aid"), "redo": ("move", "skip", "aid")}.get(name, [name])
        self.give(which, role, lambda game, role: getattr(game, name)(role, seat), allowed)

    @rule(which=PROGRAMS, role=ROLES, data=st.data())
    def study(self, which, role, data):
        commands = ["begin", "leave", "promote", "delete_variation", "go_to_main"]
        commands = [[name] for name in commands] + [["step", -2], ["step", 1], ["comment", "A ] b"]]
        for name, *arguments in data.draw(st.lists(st.sampled_from(commands), max_size=3)):

            def command(game, role, name=name, arguments=arguments):
                getattr(game.study(role), name)(*arguments)

            before, after = self.give(which, role, command, ["aid"])
            assert before.line == after.line

    @rule(which=PROGRAMS, role=ROLES)
    def play_on(self, which, role):
        allowed = ("aid", "back", "move", "skip")
        self.give(which, role, lambda game, role: game.study(role).play_on(), allowed)

    @rule(
        role=ROLES, seat=st.integers(0, 1), name=st.sampled_from(["join", "unseat", "help", "aid"])
    )
    def arrange(self, role, seat, name):
        command = {
            "join": lambda game, role: game.join(role),
            "unseat": lambda game, role: game.unseat(role, seat),
            "help": lambda game, role: game.allow_help(role, bool(seat)),
            "aid": lambda game, role: game.take_review(role),
        }[name]
        self.give(SERVER, role, command, [name])

    @rule(seconds=st.sampled_from([1, 11]))
    def wait(self, seconds):
        self.now += seconds
        self.program(SERVER).look()

    @rule(which=PROGRAMS, killed=st.booleans())
    def restart(self, which, killed):
        if (game := self.games[which]) and not (killed or self.block.exists()):
            assert game.close() == ""
            kept = [events_in(bf.Game.load(path)) for path in folder().glob("*.blksgf")]
            assert events_in(game.record()) in kept
        self.games[which] = None

    @rule()
    def fail_or_recover(self):
        self.block.rmdir() if self.block.exists() else self.block.mkdir()

    @rule(which=PROGRAMS, index=INDEX, resign=st.booleans())
    def race(self, which, index, resign):
        """The other program saves between this one's last look and its own save."""
        game = self.program(which)
        state = game.snapshot()
        legal = state.board.legal_moves
        with mock.patch.object(Keeper, "read_changes"), contextlib.suppress(ValueError):
            game.resign(seat=state.seat) if resign or not legal else game.play(
                legal[-index % len(legal)]
            )

    @rule(which=PROGRAMS, index=INDEX)
    def both_move_while_one_cannot_save(self, which, index):
        self.program(1 - which).look()
        self.block.mkdir(exist_ok=True)
        self.move(which, HOST, None, index, 1)
        self.block.rmdir()
        self.events_only_grow_and_results_stay()
        self.move(1 - which, HOST, None, index + 1, 1)
        self.program(which).look()

    @rule(seat=st.integers(0, 1))
    def a_guest_tries_the_other_seat(self, seat):
        for named in (None, 1 - seat):
            self.move(SERVER, holder(seat), named, 0, 1)
        for name in ("undo", "redo", "skip", "resign"):
            self.give(
                SERVER, holder(seat), lambda g, r, n=name: getattr(g, n)(r, 1 - seat), ["aid"]
            )

    @rule(name=st.sampled_from(["a", "z"]))
    def copy(self, name):
        if not (folder() / f"{name}.blksgf").exists():
            shutil.copy(self.path, folder() / f"{name}.blksgf")

    @rule(commands=st.sampled_from(["", "undo\n", "g\n", "undo\nundo\ng\n", "g\n" * 50]))
    def edit_by_gtp(self, commands):
        typed = f"loadsgf {self.path}\n{commands}savesgf {self.path}\n"
        run("gtp", "-l", 1, "-r", 1, "--noresign", typed=typed)

    @invariant()
    def events_only_grow_and_results_stay(self):
        saved = bf.Game.load(self.path)
        assert events_in(saved)[: len(self.stored)] == self.stored
        self.stored, records = events_in(saved), [saved]
        for which, game in enumerate(self.games):
            if game:
                records.append(game.record())
                assert events_in(records[-1])[: len(self.seen[which])] == self.seen[which]
                self.seen[which] = events_in(records[-1])
        for record in records:
            model, board = Model(events_in(record)), record.board()
            assert [str(move) for _, move in board.history] == list(filter(None, model.line))
            on_board = bf.records.final_score(board) if board.is_game_over() else ""
            assert record.result == (model.conceded or on_board)
        if saved.result or self.results:
            assert self.results.setdefault("saved", saved.result) == saved.result

    @invariant()
    def it_is_rated_at_most_once_and_for_good(self):
        games, model = saved_games(), Model(self.stored)
        history = rating_in("junior", games).history
        assert len(history) == (bool(self.results) and model.fair)
        assert history[: len(self.rating)] == self.rating
        assert sum(game.identity == model.identity for game in games) == 1
        self.rating = history


@pytest.mark.parametrize("games", [60, pytest.param(1500, marks=pytest.mark.slow)])
def test_any_commands(games):
    run_state_machine_as_test(
        OneGame, settings=settings(max_examples=games, stateful_step_count=40)
    )
