import asyncio
import gc
import os
import threading

import pytest

import blokus_fast as bf
from sample_games import late_position, run_python

FOREVER = 10**15


def test_results_improve_up_to_the_limit():
    results = list(bf.Engine().analysis(bf.Board("duo"), nodes=5000, interval=0.002))
    nodes = [result.nodes for result in results]
    assert nodes == sorted(set(nodes))
    assert nodes[-1] == 5000
    assert results[-1][0].visits > 5000 / 30


def test_it_ends_by_itself_on_a_proof():
    *_, last = bf.Engine().analysis(late_position("duo", 3, 16))
    assert last[0].proven


def test_stopping_leaving_or_dropping_frees_the_engine():
    engine, board = bf.Engine(), bf.Board("duo")
    live = engine.analysis(board, interval=1000)
    live.stop()
    assert len(list(live)) == 1
    with engine.analysis(board, interval=0.01) as live:
        assert next(live)
    for _ in engine.analysis(board, interval=0.01):
        break
    gc.collect()
    assert engine.play(board, nodes=5) in board.legal_moves


def test_a_second_search_is_refused_and_the_board_may_change():
    engine, board = bf.Engine(), bf.Board("duo")
    with engine.analysis(board, interval=0.01) as live:
        board.push("e10")
        with pytest.raises(RuntimeError, match="already searching"):
            engine.play(board)
        assert next(live)[0].move in bf.Board("duo").legal_moves


def test_another_thread_can_stop_a_search():
    engine, found = bf.Engine(threads=2), []
    thread = threading.Thread(
        target=lambda: found.extend(engine.analyse(bf.Board(), nodes=FOREVER))
    )
    thread.start()
    while thread.is_alive():
        engine.stop()
        thread.join(0.01)
    assert len(found) == 5


def test_pondering_gives_way_and_leaves_its_tree():
    engine, board = bf.Engine(seed=1), bf.Board("duo")
    board.push(engine.play(board, nodes=100))
    reply = engine.analyse(board, nodes=3000, top=1)[0].move
    engine.reset(1)
    searched, deepen = threading.Event(), engine._searcher.deepen

    def slices(query, signal, interval):
        for found in deepen(query, signal, 0.01):
            if found.nodes >= 3000:
                searched.set()
            yield found

    engine._searcher.deepen = slices
    engine.ponder(board)
    searched.wait()
    board.push(reply)
    assert engine.analyse(board, nodes=1, top=1)[0].visits > 1


def test_async_searches_cancel_and_share_the_loop():
    async def main():
        engine, board = bf.Engine(), bf.Board("duo")
        for _ in range(20):
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(engine.play_async(board, nodes=FOREVER), 0.003)
        async with engine.analysis(board, interval=0.01) as live:
            async for analysis in live:
                if analysis.nodes > 500:
                    break
        return await asyncio.gather(
            engine.play_async(board, nodes=50), bf.Engine().analyse_async(board, nodes=50, top=2)
        )

    move, analysis = asyncio.run(main())
    assert move in bf.Board("duo").legal_moves
    assert len(analysis) == 2


def test_engines_share_their_network():
    first, second = (bf.Engine()._searcher.judge_for("duo") for _ in range(2))
    assert first is second


def test_the_interpreter_can_exit_in_the_middle_of_searches():
    result = run_python("""
import threading, time, blokus_fast as bf
board, engine = bf.Board(), bf.Engine(threads=2)
engine.ponder(board)
live = bf.Engine().analysis(board)
def again():
    while True:
        bf.Engine(threads=2).play(board, nodes=20)
for work in (again, lambda: bf.Engine().play(board, time=999), lambda: bf.perft(board, 9)):
    threading.Thread(target=work, daemon=True).start()
time.sleep(0.3)
""")
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_forking_after_a_search_works_and_during_one_raises():
    result = run_python("""
import os, blokus_fast as bf
board, idle, busy = bf.Board("duo"), bf.Engine(threads=2), bf.Engine()
idle.play(board, nodes=200)
live = busy.analysis(board)
if os.fork() == 0:
    print(idle.play(board, nodes=200) in board.legal_moves)
    for call in (lambda: busy.play(board), lambda: next(live)):
        try:
            call()
        except RuntimeError:
            print("refused")
else:
    assert os.wait()[1] == 0
""")
    assert (result.returncode, result.stdout.split()) == (0, ["True", "refused", "refused"])
