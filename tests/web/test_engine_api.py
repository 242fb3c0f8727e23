"""The stateless routes."""

import json
import struct
import subprocess
import sys
import time

import httpx
import psutil
import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast.cli import main

DUO = {"game": "duo", "position": "e10,f10,f9 j5,j6"}
EMPTY = [[-1] * 14] * 14
GEOMETRY = {"geometry", "cells", "x", "y", "orientation", "rotation", "flipped"}


def post(client, route, status=200, **body):
    response = client.post(f"/api/v1/{route}", json=DUO | body)
    assert response.status_code == status, response.text
    return response.json() if "json" in response.headers["content-type"][-4:] else response.text


def printed(command, *flags):
    arguments = [command, DUO["position"], "-g", "duo", "--json", *flags]
    return json.loads(CliRunner().invoke(main, arguments).stdout)


def as_printed(reply):
    """Without the geometry, which commands leave out."""
    if isinstance(reply, dict):
        return {name: as_printed(value) for name, value in reply.items() if name not in GEOMETRY}
    return list(map(as_printed, reply)) if isinstance(reply, list) else reply


def test_a_position_has_the_fields_of_show_and_its_legal_moves(host):
    state = post(host, "position")
    assert printed("show").items() <= as_printed(state).items()
    board = bf.Board.from_text(state["position"])
    assert sorted(state["legal_moves"]) == sorted(map(str, board.legal_moves))
    obstacles = {square for squares in state["options"]["obstacles"].values() for square in squares}
    assert len(obstacles) == (~board.free()).sum()


@pytest.mark.parametrize("command", ["analyse", "review"])
def test_a_search_answers_as_its_command_does(host, command):
    found, expected = post(host, command, nodes=50, seed=1), printed(command, "--nodes=50", "-r1")
    expected.pop("threats", None)
    assert as_printed(found) | {"seconds": 0} == expected | {"seconds": 0}


def test_moves_make_a_whole_game(host):
    board = bf.Board("junior")
    while not board.is_game_over():
        reply = post(host, "move", game=None, position=board.to_text(), level=2)
        board.push(reply["move"])
        assert reply["position"] == board.to_text()
    assert "over" in post(host, "move", 422, game=None, position=board.to_text())["detail"]


@pytest.mark.parametrize(
    ("move", "code", "square"),
    [
        ("g11,g12", None, None),
        ("g10,h10", "edge-contact", "g10"),
        ("j5", "occupied", "j5"),
        ("a1", "corner-contact", None),
        ("g11,g12,h12", "piece-used", None),
        ("n1,o1", "off-board", "o1"),
        ("t1,u1", "off-board", "u1"),
        ("a1,c1", "not-a-piece", None),
    ],
)
def test_an_illegal_move_gets_a_code_and_a_square(host, move, code, square):
    reply = post(host, "check", move=move)
    assert (reply["legal"], reply["code"], reply["square"]) == (code is None, code, square)


@pytest.mark.parametrize("row_zero", ["bottom", "top"])
def test_a_whole_game_by_arrays_and_cells(host, row_zero):
    board, grid = bf.Board("duo"), [[None] * 14 for _ in range(14)]
    used, body = {"blue": [], "yellow": []}, {"position": "", "row_zero": row_zero, "level": 3}
    while not board.is_game_over():
        reply = post(host, "move", board=grid, turn=str(board.turn), used=used, **body)
        used[str(board.turn)].append(reply["piece"])
        for x, y in reply["cells"]:
            grid[y][x] = int(board.turn)
        board.push(reply["move"])
        assert reply["position"] == board.to_text()
    rows = [[-1 if color is None else color for color in row] for row in grid]
    assert rows[:: -1 if row_zero == "top" else 1] == board.to_numpy().tolist()


def test_the_order_of_used_pieces_tells_who_ended_on_the_single_square(host):
    board, engine = bf.Board("solo"), bf.Engine(seed=1)
    while not board.is_game_over():
        board.push(engine.play(board, nodes=10**6))
    color = bf.Board.from_numpy(board.to_numpy()).scores().index(15)
    others, name = [name for name in bf.PIECES if name != "1"], str(bf.Color(color))
    body = {"game": "solo", "position": "", "board": board.to_numpy().tolist()}
    last = post(host, "position", used={name: [*others, "1"]}, **body)
    first = post(host, "position", used={name: ["1", *others]}, **body)
    assert (last["scores"][color], first["scores"][color]) == (20, 15)


def test_a_pose_and_a_corner_give_the_cells_of_every_move(host):
    state, shapes = post(host, "position"), host.get("/api/v1/catalogue").json()["pieces"]
    assert set(state["geometry"]) == {*state["legal_moves"], state["last_move"]}
    for text, found in [*state["geometry"].items(), *((p["move"], p) for p in state["pieces"])]:
        cells = [(-x if found["flipped"] else x, y) for x, y in shapes[found["piece"]]]
        for _ in range(found["rotation"]):
            cells = [(y, -x) for x, y in cells]
        left, low = map(min, zip(*cells, strict=True))
        placed = sorted([x - left + found["x"], y - low + found["y"]] for x, y in cells)
        assert placed == sorted(found["cells"]) and bf.Move(placed) == bf.Move(text)


def test_a_move_lists_its_candidates_and_keeps_to_a_clock_and_to_given_moves(host):
    plain, listed = (post(host, "move", nodes=200, seed=1, **more) for more in ({}, {"top": 3}))
    assert (len(plain["candidates"]), len(listed["candidates"])) == (1, 3)
    assert plain["move"] == listed["move"] == listed["candidates"][0]["move"]
    only = ["g11", "g8,h8"]
    assert post(host, "move", nodes=50, moves=only)["move"] in only
    for route in ("analyse", "analyse/stream"):
        text = host.post(f"/api/v1/{route}", json=DUO | {"nodes": 50, "moves": only}).text
        assert {c["move"] for c in json.loads(text.splitlines()[-1])["candidates"]} == set(only)
    assert post(host, "move", clock={"remaining": 0.001})["nodes"] < 200


def test_pictures_and_streams(host):
    png = host.post("/api/v1/picture", json=DUO | {"format": "png", "size": 300})
    width, height = struct.unpack(">II", png.content[16:24])
    assert (png.headers["content-type"], width) == ("image/png", 300) and height > 400
    assert post(host, "picture", territory=True).startswith("<svg")
    lines = host.post(
        "/api/v1/analyse/stream", json=DUO | {"nodes": 300, "top": 2}
    ).text.splitlines()
    assert (json.loads(lines[-1])["nodes"], len(json.loads(lines[-1])["candidates"])) == (300, 2)


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("position", {"position": "/etc/passwd"}, 422, "does not begin a list of moves"),
        ("position", {"position": "a1"}, 422, "start square"),
        ("position", {"game": "go"}, 422, "unknown variant"),
        ("position", {"board": [[-1] * 14] * 14}, 422, "either position or board"),
        ("position", {"position": "", "board": [[0], []]}, 422, "14 rows"),
        ("position", {"position": "", "board": [[0] * 14] * 14}, 422, "empty is -1"),
        ("position", {"position": "", "board": EMPTY, "used": {"blue": ["x"]}}, 422, "piece X"),
        ("position", {"position": "", "board": EMPTY, "turn": "red"}, 422, "red"),
        ("position", {"turn": "blue"}, 422, "go with board"),
        ("move", {"moves": ["a1"]}, 422, "a1"),
        ("analyse/stream", {"moves": ["a1"]}, 422, "a1"),
        ("move", {"level": 10}, 422, "level"),
        ("move", {"levle": 1}, 422, "levle"),
        ("move", {"time": 31}, 413, "30 seconds"),
        ("analyse", {"nodes": 10**30}, 413, "nodes"),
        ("review", {"time": 20}, 413, "in all"),
        ("position", {"position": " " * 300_000}, 413, "256 KiB"),
    ],
)
def test_bad_or_large_requests_name_the_cause(host, route, body, status, cause):
    assert cause in post(host, route, status, **body)["detail"]


def test_a_full_queue_answers_429_and_clients_that_leave_free_it(server):
    server.start("--jobs", "1", "--api-only")
    client = httpx.Client(base_url=server.url, trust_env=False, timeout=None)
    request = client.build_request("POST", "/api/v1/analyse/stream", json={"time": 30})
    streams = [client.send(request, stream=True) for _ in range(9)]
    assert post(client, "move", 429, level=1)["detail"].startswith("the engine is busy")
    for stream in streams:
        stream.close()
    # Left running, these searches would hold the one job for longer than the suite waits.
    for route, seconds in [("analyse", 30), ("move", 30), ("review", 15)] * 20:
        fields = {"position": "a20", "time": seconds}
        with pytest.raises(httpx.ReadTimeout):
            while client.post(f"/api/v1/{route}", json=fields, timeout=0.02).status_code == 429:
                pass
    while (reply := client.post("/api/v1/move", json={"level": 1})).status_code == 429:
        time.sleep(0.05)  # The server has yet to notice that the last clients have left.
    assert reply.json()["move"]


def test_it_listens_on_loopback_alone_and_names_a_taken_port(server):
    server.start()
    if sys.platform != "win32":  # Wine does not tell whose a socket is.
        sockets = psutil.Process(server.process.pid).net_connections()
        assert [s.laddr.ip for s in sockets if s.status == "LISTEN"] == ["127.0.0.1"]
    result = CliRunner().invoke(main, ["serve", "--no-browser", "--port", server.port])
    assert result.exit_code == 2 and "try --port" in result.stderr


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr("blokus_fast.cli.serve.find_spec", lambda name: None)
    result = CliRunner().invoke(main, ["serve"])
    assert result.exit_code == 2 and 'pip install ".[web]"' in result.stderr


@pytest.mark.parametrize("examples", [4, pytest.param(200, marks=pytest.mark.slow)])
def test_schemathesis_finds_no_server_error(server, tmp_path, examples):
    pytest.importorskip("schemathesis")
    # Many of its requests ask for the longest search.
    server.start(prelude="from blokus_fast._web import models; models.MAX_SECONDS = 0.5")
    cookie = f"Cookie: blokus-fast-host={server.link.partition('=')[2]}"
    checks = "not_a_server_error,response_schema_conformance,status_code_conformance"
    checks += ",content_type_conformance"
    flags = [
        "--header",
        cookie,
        "--checks",
        checks,
        "--max-examples",
        str(examples),
        "--seed",
        "1",
        "--phases",
        "fuzzing",
    ]
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"]
    done = subprocess.run(
        [*command, "run", f"{server.url}/openapi.json", *flags, "--request-timeout", "600"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-5000:]
