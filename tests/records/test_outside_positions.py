"""The outside samples give their position by the command, the HTTP API and the page."""

import base64
import json
import re

import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast.cli import main


def with_empty_rows(data):
    """Empty lines everywhere, and in a sheet rows of empty cells above and below."""
    first = data.partition(b"\n")[0]
    mark = max([b",", b"\t"], key=first.count)
    is_sheet = mark in first and not re.match(rb"\[|[^,\t]* ", first)
    spare = mark * first.count(mark) * is_sheet + b"\n"
    return spare + data.replace(b"\n", b"\n\n") + b"\n" + spare * 2


DRESSES = {
    "plain": lambda data: data,
    "mark": lambda data: b"\xef\xbb\xbf" + data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "empty rows": with_empty_rows,
    "all": lambda data: b"\xef\xbb\xbf" + with_empty_rows(data).replace(b"\n", b"\r\n"),
}


@pytest.fixture
def samples(shared):
    found = [
        (f"{name}, {dress}", DRESSES[dress]((shared / folder / name).read_bytes()), expected)
        for folder in ("positions", "inputs")
        for name, expected in json.loads((shared / folder / "index.json").read_text()).items()
        for dress in DRESSES
    ]
    assert len(found) > 200
    return found


def test_by_the_command(samples, tmp_path):
    for name, data, expected in samples:
        (path := tmp_path / "sample").write_bytes(data)
        source = data.decode().strip("\r\n") if expected.get("typed") else str(path)
        options = ["--game", expected["game"]] if "game" in expected else []
        result = CliRunner().invoke(main, ["show", source, "--json", *options])
        assert result.exit_code == 0, (name, result.stderr)
        assert json.loads(result.stdout)["position"] == expected["position"], name
        assert result.stderr.count("\n") <= 1, name
        if "comment" in expected:
            assert expected["comment"] in bf.Game.load(path).root.comment, name


def test_by_the_http_api(samples, server):
    with server.start().client() as client:
        for name, data, expected in samples:
            body = {"position": data.decode(errors="replace"), "game": expected.get("game")}
            reply = client.post("position", json=body)
            assert reply.json().get("position") == expected["position"], (name, reply.text)
            if name.endswith("all"):
                body = {"file": base64.b64encode(data).decode(), "game": body["game"]}
                reply = client.post("games", json=body | {"study": True})
                assert expected["position"] in reply.text, (name, reply.text)


def test_by_the_paste_box(samples, server, browser):
    from pages import Page  # The tests of a bare wheel have no browser.

    page = Page(browser, server.start().link)
    for name, data, expected in samples:
        if name.endswith("all"):
            page.fill(pasted=data.decode(errors="replace"))
            page.fill(**{"study-game": expected.get("game", "")})
            page.click("#open-pasted")
            page.wait("$('#board')")
            state = page.driver.execute_async_script(
                "const name = new URLSearchParams(location.hash.slice(1)).get('game');"
                "fetch(`api/v1/games/${name}`).then((reply) => reply.text()).then(arguments[0]);"
            )
            assert expected["position"] in state, name
            page.click("#home")
