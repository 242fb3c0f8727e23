import contextlib
import json
import os
import socket
import subprocess
import sys
import time

import pytest

from blokus_fast._processes import executors
from blokus_fast._processes.executors import open_executor
from blokus_fast.match import play_match, resume_match


def test_a_dead_local_worker_is_an_ordinary_error():
    with pytest.raises(ChildProcessError, match="worker"), open_executor(1, None) as executor:
        executor.submit(os._exit, 1).result()


@pytest.mark.filterwarnings("error")
def test_leaving_abandons_running_and_cancelled_tasks(wait_until, ended):
    with open_executor(1, None) as executor:
        worker = executor.submit(os.getpid).result()
        futures = [executor.submit(time.sleep, 600) for _ in range(10)]
        wait_until(futures[0].running)
        assert futures[-1].cancel()
    assert ended(worker) and all(future.done() for future in futures)


def test_an_absent_scheduler_is_an_ordinary_error(cli, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(executors, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = cli("random", "random", "--scheduler", f"127.0.0.1:{unused.getsockname()[1]}")
    assert result.exit_code == 2 and "cannot reach the scheduler" in result.stderr


def test_a_cluster_finishes_a_match_although_a_worker_is_killed(gated_bot, tmp_path, wait_until):
    pytest.importorskip("distributed")
    address_file, out = tmp_path / "scheduler.json", tmp_path / "out"
    with contextlib.ExitStack() as stack:

        def start(*arguments, **streams):
            streams = {"stderr": subprocess.DEVNULL, **streams}
            command = [sys.executable, "-m", *map(str, arguments)]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, **streams))
            stack.callback(process.kill)
            return process

        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        start("dask", "scheduler", *loopback, "--port", 0, "--scheduler-file", address_file)
        wait_until(lambda: address_file.exists() and address_file.read_text().endswith("}"))
        address = json.loads(address_file.read_text())["address"]
        worker = ["dask", "worker", address, *loopback, "--nthreads", 1, "--no-nanny"]
        workers = [start(*worker, "--local-directory", tmp_path) for _ in range(2)]
        arguments = [gated_bot, "random", "-g", "duo", "-n", 40, "-r", 3, "-o", out, "--json"]
        match = start(
            "blokus_fast", "match", *arguments, "--scheduler", address, stdout=subprocess.PIPE
        )
        wait_until(lambda: len(list(tmp_path.glob("stalled-*"))) == 2)  # Both are in mid-game.
        workers[0].kill()
        (tmp_path / "gate").touch()
        report = json.loads(match.communicate(timeout=300)[0])
    assert (match.returncode, report["games"], report["forfeits"]) == (0, 40, [])
    local = play_match([gated_bot, "random"], "duo", games=40, seed=3)
    assert [game.moves for game in resume_match(out).games] == [game.moves for game in local.games]
