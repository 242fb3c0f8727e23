"""The server's limits hold, and no one game can hold it up."""

import asyncio
import collections

import httpx

from blokus_fast.records import _replay
from hosting import PEOPLE, Hosted, eventually, folder, run


def test_undo_replays_a_record_of_many_setups_only_a_few_times(tmp_path, monkeypatch):
    calls, apply, size = [], _replay.apply, 2000
    monkeypatch.setattr(_replay, "apply", lambda *given: calls.append(1) or apply(*given))
    path = tmp_path / "setups.blksgf"
    setups = ";AB[a1,a2]PL[W];AE[a1,a2];W[k4,l4];AE[k4,l4]" * (size // 4)
    path.write_text(f"(;GM[Blokus Duo];B[e10];W[j5]{setups}PL[B])")
    assert "Now at move" in run("play", path, "-p", "human,engine:1", typed="undo\n").stdout
    assert len(calls) < 20 * size


def test_deleting_the_key_cancels_links_at_once(server):
    game = Hosted(server.start(), PEOPLE)
    token = game.tokens()[1]
    with game.client.stream("GET", f"games/{game.name}/events", params={"token": token}) as events:
        lines = events.iter_lines()
        assert any(line.startswith("data") for line in lines)
        folder().with_name("server.key").unlink()
        assert game.get(token=token).status_code == 403
        game.do("move", move="e10")
        assert not any("e10" in line and '"move_number": 2' in line for line in lines)
    assert game.get(token=game.tokens()[1]).is_success and game.get(token=token).is_error


def test_streams_past_the_limit_are_refused(server):
    url = f"{server.start('-j', '1').url}/api/v1/analyse/stream"

    async def open_all():
        async with httpx.AsyncClient(timeout=60, trust_env=False) as client:
            requests = [client.build_request("POST", url, json={"time": 20}) for _ in range(60)]
            replies = await asyncio.gather(*(client.send(r, stream=True) for r in requests))
            return collections.Counter(reply.status_code for reply in replies)

    assert asyncio.run(open_all()) == {200: 9, 429: 51}
    eventually(lambda: server.client().post("analyse", json={"nodes": 5}).is_success)
