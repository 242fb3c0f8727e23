"""The server as a service: its options, its keys, its proxies and its end."""

import collections
import contextlib
import json
import re
import runpy
import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from blokus_fast._web import addresses, reach
from hosting import Hosted, eventually, run
from servers import Server

unix = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
QUICK = {"game": "duo", "level": 3}
NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .;
  fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  upstream copies {{ {copies} }}
  server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass http://copies; {settings} }} }}
}}
"""


def stranger(url, **options):
    return httpx.Client(base_url=url, timeout=120, trust_env=False, **options)


@pytest.fixture
def nginx(tmp_path):
    """Starts a real proxy on loopback, and gives its URL."""
    if not shutil.which("nginx"):
        pytest.skip("nginx is not installed")

    def listening(port):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    def start(servers, settings):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        copies = " ".join(f"server 127.0.0.1:{server.port};" for server in servers)
        (tmp_path / "conf").write_text(NGINX.format(copies=copies, port=port, settings=settings))
        command = ["nginx", "-p", tmp_path, "-c", "conf", "-e", "errors"]
        stack.callback(stack.enter_context(subprocess.Popen(command)).kill)
        eventually(lambda: listening(port))
        return f"http://127.0.0.1:{port}"

    with contextlib.ExitStack() as stack:
        yield start


def test_two_copies_behind_nginx_lose_no_request_when_one_is_stopped(nginx, tmp_path):
    with (tmp_path / "log").open("w") as log, Server() as first, Server() as second:
        first.start("--api-only", "-j", "2", stderr=log)
        second.start("--api-only", "-j", "2", "--no-log")
        client = stranger(nginx([first, second], "proxy_set_header Host localhost;"))

        def ask(number):
            if number == 400:
                first.process.terminate()
            reply = client.post("/api/v1/move", json=QUICK | {"seed": number})
            return reply.status_code, "move" in reply.text

        with ThreadPoolExecutor(8) as clients:
            assert collections.Counter(clients.map(ask, range(1000))) == {(200, True): 1000}
        assert first.process.wait(30) == 0
    lines = (tmp_path / "log").read_text().splitlines()
    assert 150 < len(lines) < 450
    assert all(re.fullmatch(r"\S+Z 127.0.0.1 POST /api/v1/move 200 \d+ ms", s) for s in lines)


def test_a_proxy_that_hides_itself_does_not_make_its_visitors_the_host(nginx, server):
    game = Hosted(server.start(), [{}, {"guest": True}])
    url = nginx([server], "proxy_http_version 1.1; proxy_set_header Host 127.0.0.1;")
    visitor, path = stranger(url, follow_redirects=True), f"/api/v1/games/{game.name}"
    assert "<main" in visitor.get("/?key=guess").text
    for route in ("/api/v1/games", "/api/v1/profiles", path, f"{path}/record", f"{path}/links"):
        assert visitor.get(route).status_code == 403
    assert visitor.post("/api/v1/games", json={}).status_code == 403
    assert visitor.get(path, params={"token": game.tokens()[1]}).json()["role"] == "player"
    visitor.get(server.link.removeprefix(server.url))
    assert visitor.get("/api/v1/games").json()["total"] == 1


def test_the_hosts_link_outlasts_a_restart_and_stays_out_of_the_log(server):
    host, link = server.start().client(), server.link
    server.kill()
    server.start("--log", stderr=subprocess.PIPE)
    assert host.get("games").is_success and host.get(link).headers["location"] == "./"
    lines = [server.process.stderr.readline() for _ in range(2)]
    assert " GET / 303 " in lines[1] and link.partition("=")[2] not in "".join(lines)


@unix
@pytest.mark.parametrize(
    ("ending", "grace", "statuses"),
    [(signal.SIGTERM, 4, [200, 503]), (signal.SIGINT, 60, [503, 503])],
)
def test_a_signal_finishes_or_refuses_what_is_running(server, ending, grace, statuses):
    prelude = f"from blokus_fast._web import server; server._GRACE_SECONDS = {grace}"
    client = server.start("-j", "3", prelude=prelude, stderr=subprocess.PIPE).client()
    game = client.post("games", json={}).json()["id"]
    with (
        ThreadPoolExecutor() as threads,
        client.stream("GET", f"games/{game}/events") as events,
    ):
        asked = [threads.submit(client.post, "analyse", json={"time": t}) for t in (3, 30)]
        with client.stream("POST", "analyse/stream", json={"time": 30}) as live:
            lines = live.iter_lines()
            assert next(lines) and next(lines)
            server.process.send_signal(ending)
            assert all(json.loads(line)["candidates"] for line in lines)
        assert b"data:" in events.read()
    assert [future.result().status_code for future in asked] == statuses
    assert (server.process.communicate()[1], server.process.returncode) == ("", 0)


def test_options_come_from_the_environment_and_a_key_guards_the_engine(server, monkeypatch):
    monkeypatch.setenv("BLOKUS_FAST_SERVE_API_ONLY", "1")
    monkeypatch.setenv("BLOKUS_FAST_SERVE_API_KEY", "sesame")
    monkeypatch.setenv("BLOKUS_FAST_SERVE_ORIGIN", "https://a.example https://b.example/")
    client = stranger(server.start("--no-log").url, headers={"origin": "https://b.example"})
    for header, status in [("Bearer sesam", 401), ("sesame", 401), ("bearer sesame", 200)]:
        reply = client.post("/api/v1/move", json=QUICK, headers={"authorization": header})
        assert reply.status_code == status
        assert reply.headers["access-control-allow-origin"] == "https://b.example"
    assert client.get("/api/v1/catalogue").status_code == 401
    assert client.get("/healthz", headers={"host": "probe.example"}).json()["status"] == "ok"
    assert "HTTPBearer" in client.get("/openapi.json").json()["components"]["securitySchemes"]
    monkeypatch.setenv("BLOKUS_FAST_SERVE_API_KEY", "")
    assert "not empty" in run("serve", "--port", 0).stderr


def test_guests_get_the_advertised_url_and_may_come_by_it(server):
    game = Hosted(server.start("--advertise", "https://blokus.example/club"), [{}, {"guest": True}])
    assert game.get("/links").json()["links"][1]["url"].startswith("https://blokus.example/club/#")
    game.do("move", move="e10")
    guest = stranger(server.url, params={"token": game.tokens()[1]})
    for name, status in [("other.example", 403), ("blokus.example", 200)]:
        headers, body = {"host": name, "origin": f"https://{name}"}, {"do": "move", "move": "j5"}
        reply = guest.post(f"/api/v1/games/{game.name}", json=body, headers=headers)
        assert reply.status_code == status


@pytest.mark.parametrize(
    ("bound", "advertised", "link"),
    [
        ("0.0.0.0", None, "http://10.1.2.3:8/"),
        ("0.0.0.0", "Box.local", "http://box.local:8/"),
        ("0.0.0.0", "box:9000", "http://box:9000/"),
        ("192.0.2.7", None, "http://192.0.2.7:8/"),
        ("2001:db8::1", None, "http://[2001:db8::1]:8/"),
        ("127.0.0.1", None, ""),
    ],
)
def test_the_link_for_others_passes_over_virtual_adapters(bound, advertised, link, monkeypatch):
    card = collections.namedtuple("Card", "address family", defaults=[socket.AF_INET])
    cards = {"vboxnet0": [card("192.168.56.1")], "eth0": [card("10.1.2.3")]}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: cards)
    monkeypatch.setattr(addresses, "_routed_address", lambda: "10.1.2.3")
    listener = type("Listener", (), {"getsockname": lambda self: (bound, 8)})()
    assert reach(listener, None, advertised)[1] == link


@pytest.mark.parametrize("address", ["ftp://box", "box:port", "a b", "http://"])
def test_a_bad_address_to_advertise_is_named(address):
    assert "--advertise takes" in run("serve", "--port", 0, "--advertise", address).stderr


def test_the_asgi_app_can_be_mounted_and_reads_the_environment(monkeypatch):
    monkeypatch.setenv("BLOKUS_FAST_SERVE_API_KEY", "sesame")
    monkeypatch.delitem(sys.modules, "blokus_fast.asgi", raising=False)
    asgi, site = runpy.run_module("blokus_fast.asgi"), FastAPI()
    site.mount("/keyed", asgi["app"])
    site.mount("/open", asgi["create_app"](jobs=1))
    client = TestClient(site, "https://example.org")
    assert client.post("/open/api/v1/move", json=QUICK).json()["cells"]
    assert client.post("/keyed/api/v1/move", json=QUICK).status_code == 401
    assert client.get("/keyed/healthz").is_success
    assert client.get("/open/api/v1/games").status_code == 404


def test_the_openings_panel_counts_the_records_given_to_serve(server, tmp_path):
    (tmp_path / "club.blksgf").write_text("(;GM[Blokus Duo];B[e10];W[j5])" * 3)
    client = server.start("--openings", str(tmp_path)).client()
    position = client.post("position", json={"game": "duo"}).json()["position"]
    (move,) = client.post("openings", json={"position": position}).json()["moves"]
    assert (move["move"], move["games"]) == ("e10", 3)
