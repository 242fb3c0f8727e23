"""Games driven through the controller alone, with no interface and no file."""

import asyncio

import pytest

import blokus_fast as bf
from blokus_fast._play import OutOfTurnError, Store, Thinker, Waiting, open_game
from blokus_fast._play.seats import ENGINE, HUMAN
from blokus_fast.levels import Limits
from blokus_fast.records import Cursor, final_score
from sample_games import random_game


class TextStore(Store):
    def write(self, text, board):
        self.name, self.text = "memory", text
        return True


def start(game, store, seats=(HUMAN, ENGINE), **options):
    limits = Limits(nodes=20)
    return open_game(game, Thinker(seed=1), seats=seats, limits=limits, store=store, **options)


def resume(store):
    return start(bf.Game.loads(store.text), store, None)


async def replies(controller):
    return [played async for played in controller.engine_moves()]


async def take_turn(controller):
    controller.play((await controller.hint()).hints[0].move)
    await replies(controller)


def test_a_whole_game_with_undo_hint_and_resume():
    async def run():
        store = TextStore()
        controller = start(bf.Game("duo"), store)
        await take_turn(controller)
        first = controller.snapshot()
        await take_turn(controller)
        second = controller.snapshot()
        assert (first.board.move_number, second.board.move_number) == (3, 5)
        assert controller.undo() and controller.snapshot().board == first.board

        controller = resume(store)
        assert controller.snapshot().board == first.board
        assert controller.redo() and controller.snapshot().board == second.board
        while controller.snapshot().waiting is Waiting.USER:
            await take_turn(controller)
        end = controller.snapshot()
        assert (end.waiting, end.saved_in) == (Waiting.NOBODY, "memory")
        assert await controller.hint() is None
        saved = bf.Game.loads(store.text)
        assert (saved.board(), saved.result) == (end.board, final_score(end.board))

    asyncio.run(run())


def test_the_user_waits_for_the_engine_except_in_study():
    controller = start(bf.Game("duo"), TextStore(), (ENGINE, HUMAN))
    assert controller.snapshot()[1:3] == (Waiting.ENGINE, bf.Color.YELLOW)
    with pytest.raises(OutOfTurnError, match="blue's turn"):
        controller.play("e10")
    controller.study().begin()
    assert asyncio.run(replies(controller)) == []
    assert controller.play("e10").after.move_number == 2


def test_a_move_found_for_a_position_that_was_left_is_dropped():
    async def run():
        controller = start(bf.Game("duo"), TextStore())
        controller.play("e10")
        thinking = asyncio.create_task(replies(controller))
        await asyncio.sleep(0)
        assert controller.undo()
        assert (await thinking, controller.snapshot().board) == ([], bf.Board("duo"))

    asyncio.run(run())


def test_a_retry_in_a_finished_game_is_a_variation_that_resumes():
    end, store = random_game("duo", 1), TextStore()
    game = bf.Game.from_board(end)
    controller = start(game, store, move_number=14)
    assert asyncio.run(replies(controller))[0].after.last_move != end.history[13].move
    saved = bf.Game.loads(store.text)
    assert (saved.board().history, saved.result) == (end.history, final_score(end))
    assert resume(store).snapshot().board == controller.snapshot().board


def test_study_leaves_the_place_where_play_stands():
    store = TextStore()
    controller = start(bf.Game("duo"), store, (HUMAN, HUMAN))
    controller.play("e10")
    controller.study().begin()
    controller.play("j5")
    assert resume(store).snapshot().board.move_number == 2


@pytest.mark.parametrize(
    "text", ["B[e10];W[j5]", "AB[a1];B[b2,b3]AW[n1];W[m2,m3]", ";B[e10];B[f9,f8];C[];W[j5]"]
)
def test_before_a_move_means_the_same_everywhere(text):
    for number in (1, 2, 3):
        game = bf.Game.loads(f"(;GM[Blokus Duo]{text})")
        expected, end = game.board(number), game.board()
        assert Cursor.before_move(game, number).board == expected
        assert bf.Game.loads(game.dumps()).board() == end
