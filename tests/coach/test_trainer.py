"""Puzzles as training."""

import asyncio
import json

import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast._play import (
    Practice,
    Thinker,
    Trainer,
    note_faults,
    profile_named,
    trainer as module,
)
from blokus_fast.cli import main
from blokus_fast.reviews import FAULTS, THEMES, Puzzle, pack, unpack

DAY = 86_400


@pytest.fixture
def stocked(uneven_game, monkeypatch):
    """Makes a trainer whose puzzles, of these themes and difficulties, take no search."""
    game, clock = uneven_game("duo", 1), [0.0]

    def make(kinds, name="Ann"):
        supply = []
        for number, kind in enumerate(kinds, 1):
            board = game.board(number)
            line = (board.legal_moves[0],)
            solution = bf.Candidate(line[0], 0, 0, 0, (), (), line, 0, False)
            supply.append(Puzzle(board, solution, None, *kind))
        monkeypatch.setattr(module, "puzzles", lambda *_, **__: iter(supply))
        trainer = Trainer(profile_named(name), "duo", seed=1, clock=lambda: clock[0])
        for _ in kinds:
            trainer.prepare()
        monkeypatch.setattr(module, "puzzles", lambda *_, **__: pytest.fail("it had to search"))
        return trainer

    make.clock = clock
    return make


def test_the_rating_follows_first_tries_and_belongs_to_one_profile(stocked):
    trainer = stocked([("leak", 400 + 200 * step) for step in range(10)])
    first = trainer.next()
    assert abs(first.difficulty - trainer.progress().rating) <= 220
    risen = trainer.record(first, solved=True).rating
    second = trainer.next()
    assert second.difficulty > first.difficulty
    fallen = trainer.record(second, solved=False).rating
    assert fallen < risen and trainer.record(second, solved=True).rating == fallen
    assert Trainer(profile_named("ann"), "classic").progress().tried == 2
    assert Trainer(profile_named("Bob"), "duo").progress().tried == 0


def test_a_failed_puzzle_comes_back_later_and_once_more_after_it_is_solved(stocked):
    trainer = stocked([("leak", 1000)] * 16)

    def anew():
        return Trainer(profile_named("Ann"), "duo", clock=lambda: stocked.clock[0])

    failed = trainer.next()
    trainer.record(failed, solved=False)
    for _ in range(5):
        other = anew().next()
        assert other.key != failed.key
        trainer.record(other, solved=True)
    assert trainer.next().key == failed.key and trainer.is_repeat(failed)
    for days, comes in ((4, True), (400, False)):
        trainer.record(failed, solved=True)
        for _ in range(3):
            trainer.record(anew().next(), solved=True)
        assert anew().next().key != failed.key
        stocked.clock[0] += days * DAY
        assert (anew().next().key == failed.key) == comes


def test_recurring_faults_choose_the_theme(stocked, uneven_game):
    game = uneven_game("duo", 2, 1)
    game.root.properties["BFPLAY"] = ["1", "seats=human,engine"]
    review = bf.review(game, nodes=100)
    trainer = stocked([(theme, 1000) for theme in THEMES], name=None)
    for _ in range(2):  # A game counts once.
        note_faults(review)
    themes = [FAULTS[m.reasons[0].kind].theme for m in review.moves if m.reasons and not m.player]
    weaknesses = trainer.progress().weaknesses
    assert weaknesses == {t: themes.count(t) for t in themes if themes.count(t) > 1} != {}
    assert weaknesses[trainer.next().theme] >= 0.7 * max(weaknesses.values())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('{"version": 2}', "newer version"),
        ("[", "damaged"),
        ('{"version":1,"puzzles":{"a":{}}}', "damaged"),
        ('{"version":1,"tries":[3]}', "damaged"),
    ],
)
def test_a_history_that_cannot_be_read_is_named_and_kept(data, cause):
    path = profile_named(None).file("puzzles.json")
    path.write_text(data)
    result = CliRunner().invoke(main, ["puzzles"], catch_exceptions=False)
    assert cause in result.stderr and "puzzles.json" in result.stderr and path.read_text() == data


@pytest.fixture(scope="module")
def long_puzzle():
    return next(p for p in bf.reviews.puzzles(variant="duo", count=60, seed=1) if p.length > 1)


def test_a_puzzle_may_run_over_several_moves(long_puzzle):
    puzzle = long_puzzle
    assert f"{puzzle.length} moves in a row" in puzzle.question and "Next, " in puzzle.explanation
    sequel = unpack(json.loads(json.dumps(pack(puzzle)))).sequel
    assert sequel.board.turn == puzzle.board.turn and sequel.length == puzzle.length - 1
    assert sequel.board.history[0].move == puzzle.solution.move
    assert sequel.attempt(sequel.solution.move).accepted
    worse = next(move for move in sequel.board.legal_moves if move != sequel.solution.move)
    assert not sequel.attempt(worse).accepted


def test_printed_puzzles_have_a_theme_a_difficulty_and_every_hand():
    given = ["puzzles", "-g", "duo", "-n", "1", "--theme", "cut-off", "--profile", "Ann"]
    text = CliRunner().invoke(main, given, catch_exceptions=False).stdout
    assert "cut off a corner" in " ".join(text.split()) and "Difficulty " in text
    assert "\n  blue  " in text and "\n  yellow  " in text


def test_a_sitting_asks_for_each_move_and_counts_only_the_first_try(long_puzzle, monkeypatch):
    monkeypatch.setattr(module, "puzzles", lambda *_, **__: iter([long_puzzle]))

    async def sit(name, *, slip):
        trainer = Trainer(profile_named(name), "duo")
        practice = Practice(Thinker(), trainer)
        await practice.next()
        for found in range(long_puzzle.length):
            step = practice.task.step
            assert not practice.task.over and step.length == long_puzzle.length - found
            if slip and found == 1:
                await practice.answer(min(set(step.board.legal_moves) - {step.solution.move}))
                assert practice.task.mood == "bad" and practice.task.step == step
            await practice.answer(step.solution.move)
        practice.close()
        assert practice.task.over and practice.task.text == long_puzzle.explanation
        return trainer.progress()

    clean, slipped = (asyncio.run(sit(name, slip=name == "Bob")) for name in ("Ann", "Bob"))
    assert (clean.tried, clean.solved, slipped.tried, slipped.solved) == (1, 1, 1, 0)
    assert clean.rating > slipped.rating
