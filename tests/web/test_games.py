"""Hosted games, and who may do what in them."""

import base64
import time
from typing import get_args

import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient

import blokus_fast as bf
from blokus_fast._play.library import games_folder
from blokus_fast._web.access import Policy
from blokus_fast._web.app import create_app
from blokus_fast._web.game_models import Command
from blokus_fast.cli import main

GAMES = "/api/v1/games"
PEOPLE = {"game": "duo", "seats": [{"name": "Ann"}, {}]}


def create(host, **body):
    response = host.post(GAMES, json=PEOPLE | body)
    assert response.status_code == 201, response.text
    return f"{GAMES}/{response.json()['id']}"


def tokens(host, game):
    return [link["url"].rpartition("=")[2] for link in host.get(f"{game}/links").json()["links"]]


def do(client, game, name, token=None, **more):
    return client.post(game, params={"token": token} if token else {}, json={"do": name, **more})


def wait_for(client, game, condition):
    while not condition(state := client.get(game).json()):
        time.sleep(0.01)
    return state


def test_a_guest_moves_only_their_own_seat(host, guest):
    game = create(host)
    blue, yellow, watcher = tokens(host, game)
    assert do(guest, game, "move", yellow, move="e10").json() == {"detail": "it is blue's turn"}
    assert do(guest, game, "move", watcher, move="e10").status_code == 403
    assert do(guest, game, "move", blue, move="e10").json()["move_number"] == 2
    assert do(guest, game, "move", blue, move="j5").status_code == 409
    seen = [guest.get(game, params={"token": token}).json() for token in (blue, yellow, watcher)]
    assert [state["your_turn"] for state in seen] == [False, True, False]
    assert [state["options"] and state["options"]["color"] for state in seen] == [
        "blue",
        "yellow",
        None,
    ]


@pytest.mark.parametrize(
    "tail", ["", "/events", "/record", "/review", "/links", "/after/0", "/rating"]
)
def test_a_wrong_or_missing_token_is_refused(host, guest, tail):
    game, other = create(host), create(host)
    for token in ({}, {"token": ""}, {"token": "é"}, {"token": tokens(host, other)[0]}):
        assert guest.get(game + tail, params=token).status_code == 403
        assert guest.post(game, params=token, json={"do": "resign"}).status_code == 403
    assert host.get(game + tail, params={"token": "wrong"}).status_code == 403


def test_a_guest_sees_no_other_game_and_gets_no_engine(host, guest):
    game = create(host)
    query = {"token": tokens(host, game)[0]}
    for path in (GAMES, f"{game}/links", f"{GAMES}/absent"):
        assert guest.get(path, params=query).status_code == 403
    for path in (GAMES, "/api/v1/analyse"):
        assert guest.post(path, params=query, json={}).status_code == 403
    assert guest.get(GAMES, headers={"host": "127.0.0.1:8123"}).status_code == 403
    assert guest.get("/").status_code == guest.get("/api/v1/catalogue").status_code == 200


def test_between_people_help_needs_the_hosts_setting(host, guest):
    game = create(host)
    blue, yellow, _ = tokens(host, game)
    do(guest, game, "move", blue, move="e10")
    hint = f"{game}/hint?token={yellow}"
    refused = [guest.post(hint), do(guest, game, "undo", blue), do(host, game, "study")]
    refused.append(guest.get(f"{game}/review?token={yellow}"))
    assert [response.status_code for response in refused] == [409] * 4
    assert do(guest, game, "help", blue).status_code == 403
    do(host, game, "help")
    assert "j5" in guest.post(hint).json()[0]["move"]
    assert do(guest, game, "undo", blue).json()["move_number"] == 1


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "example.com"},
        {"host": "127.0.0.1.example.com:8123"},
        {"origin": "http://example.com"},
        {"origin": "http://127.0.0.1:9999"},
        {"origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(host, headers):
    for path in (GAMES, "/api/v1/position"):
        assert host.post(path, json={}, headers=headers).status_code == 403
        assert host.post(path, json={}, headers={"origin": "http://127.0.0.1:8123"}).is_success


def test_an_invited_origin_gets_the_engine_but_no_games():
    app = create_app(Policy(origins=("http://example.com",)), jobs=1, memory=16)
    client = TestClient(app, "http://localhost", client=("::1", 1))
    headers = {"origin": "http://example.com"}
    reply = client.post("/api/v1/position", json={}, headers=headers)
    assert reply.headers["access-control-allow-origin"] == "http://example.com"
    assert client.get(GAMES, headers=headers).status_code == 403


def test_a_shared_api_answers_anyone_and_has_no_games():
    app = create_app(Policy(("192.0.2.1",), api_only=True, public=True), jobs=1, memory=16)
    client = TestClient(app, "http://engine.example.com", client=("192.0.2.2", 1))
    assert client.post("/api/v1/position", json={}).status_code == 200
    assert client.get(GAMES).status_code == client.get("/").status_code == 404


@pytest.mark.parametrize(
    "path",
    [
        *(
            f"{GAMES}/{name}/record"
            for name in ("..%2Foutside", "..%5Coutside", "%2E%2E", "link", "%00")
        ),
        "/page/%2E%2E/app.py",
        "/pictures/web/..%2F_boards.py",
    ],
)
def test_a_path_outside_the_games_folder_is_refused(host, path):
    create(host)
    outside = games_folder().parent / "outside.blksgf"
    bf.Game().save(outside)
    (games_folder() / "link.blksgf").symlink_to(outside)
    assert host.get(path).status_code == 404


def test_a_game_goes_back_and_forth_between_the_terminal_and_the_server(host):
    CliRunner().invoke(main, "play -g duo -p human", "e10\n")
    game = f"{GAMES}/{host.get(GAMES).json()['games'][0]['id']}"
    assert do(host, game, "move", move="j5").is_success
    assert "Move 3: Blue" in CliRunner().invoke(main, "play --resume", "f11,f12\n").stdout
    assert do(host, game, "move", move="i3,i4").json()["move_number"] == 5
    assert len(list(games_folder().iterdir())) == 1


def test_a_move_meant_for_another_position_is_refused(host):
    game = create(host)
    before = host.get(game).json()["position"]
    do(host, game, "move", move="e10", position=before)
    assert do(host, game, "move", move="j5", position=before).status_code == 409


def test_resigning_ends_a_game_of_two_sides_for_good(host, app):
    game = create(host)
    do(host, game, "move", move="e10")
    assert do(host, game, "resign").json() == {"detail": "say which seat resigns: Blue or Yellow"}
    assert do(host, game, "resign", seat=1).json()["verdict"] == "Yellow resigned. Blue won."
    host.portal.call(app.state.rooms.close)
    assert do(host, game, "move", move="j5").json() == {"detail": "the game is over"}
    assert bf.Game.loads(host.get(f"{game}/record").content).result == "B+R"
    assert host.get(GAMES).json()["games"][0]["over"]


def test_with_four_sides_an_engine_takes_a_resigned_seat(host):
    game = create(host, game="classic", seats=[{}, *[{"level": 1}] * 3], nodes=1)
    do(host, game, "resign")
    state = wait_for(host, game, lambda state: state["move_number"] > 1)
    assert not state["seats"][0]["human"] and state["moves"][0]["color"] == "blue"


def test_a_clock_starts_after_a_round_and_ends_the_game(host):
    game = create(host, clock={"seconds": 1, "increment": 5})
    assert not any(seat["ticking"] for seat in do(host, game, "move", move="e10").json()["seats"])
    assert do(host, game, "move", move="j5").json()["seats"][0]["ticking"]
    state = wait_for(host, game, lambda state: state["verdict"])
    assert state["verdict"] == "Blue ran out of time. Yellow won."
    assert [seat["seconds"] for seat in state["seats"]] == [0, 1]


def test_clocks_gain_their_increment_and_outlive_the_server(host, app):
    game = create(host, clock={"seconds": 5000, "increment": 5000})
    for move in ("e10", "j5", "f11,f12"):
        do(host, game, "move", move=move)
    host.portal.call(app.state.rooms.close)
    blue, yellow = host.get(game).json()["seats"]
    assert blue["seconds"] > 5000 >= yellow["seconds"] and yellow["ticking"]


def test_study_walks_the_variations_of_an_opened_file(host):
    text = "(;GM[Blokus Duo]PB[Grün];B[e10](;W[j5]C[Main])(;W[j5,j6]C[Side];B[f8,f9]))"
    game = create(host, file=base64.b64encode(text.encode("utf-16")).decode(), seats=[], study=True)
    state = host.get(game).json()
    assert (state["seats"][0]["name"], state["comment"]) == ("Grün", "Main")
    assert [(t["parent"], t["main"], t["comment"]) for t in state["tree"]][2:] == [
        (1, True, "Main"),
        (1, False, "Side"),
        (3, False, ""),
    ]
    state = do(host, game, "go-twig", number=3).json()
    assert [(move["current"], move["main"]) for move in state["moves"]] == [
        (False, True),
        (True, False),
        (False, False),
    ]
    assert do(host, game, "go", number=9).status_code == 409
    assert do(host, game, "return").json()["comment"] == "Main"


FOR_A_SEAT = ["move", "resign", "undo", "redo", "name"]


@pytest.mark.parametrize("command", get_args(Command.model_fields["do"].annotation))
def test_no_command_gets_past_the_table_of_roles(host, guest, command):
    game = create(host, help=True)
    blue, _, watcher = tokens(host, game)
    do(guest, game, "move", blue, move="e10")
    before = host.get(f"{game}/record").text
    assert do(guest, game, command, watcher, move="j5").status_code == 403
    if command != "play-out":
        seat = 1 if command in FOR_A_SEAT else 0
        assert do(guest, game, command, blue, move="j5", seat=seat).status_code == 403
    assert host.get(f"{game}/record").text == before


def test_earlier_positions_can_be_seen_without_aids_but_no_later_one(host, guest):
    game = create(host)
    token = tokens(host, game)[2]
    for move in ("e10,f10", "j5"):
        do(host, game, "move", move=move)
    earlier = guest.get(f"{game}/after/1", params={"token": token}).json()
    assert earlier["scores"] == [-87, -89] and "2" not in earlier["pieces_left"][0]
    assert host.get(f"{game}/after/3").status_code == 409
    assert host.get(game, params={"territory": True}).json()["explanation"] is None


def test_a_study_is_marked_and_cut_but_a_played_game_is_never_cut(host):
    game = create(host, position="e10 j5", seats=[], study=True)
    assert do(host, game, "line", moves=["f11,f12", "a1"]).status_code == 422
    do(host, game, "line", moves=["f11,f12", "i3,i4"])
    assert [t["mark"] for t in do(host, game, "mark", text="!?").json()["tree"]][3:] == ["", "!?"]
    assert "W[i3,i4]IT[]" in host.get(f"{game}/record").text.replace("\n", "")
    do(host, game, "go", number=2)
    assert len(do(host, game, "cut").json()["tree"]) == 2
    played = create(host, help=True)
    do(host, played, "move", move="e10")
    assert not do(host, played, "study").json()["can_cut"]
    assert do(host, played, "cut").status_code == 409


def test_of_a_huge_tree_the_line_in_view_is_always_sent(host, monkeypatch):
    monkeypatch.setattr("blokus_fast._play.tree._MOST_NODES", 2)
    text = "(;GM[Blokus Duo];B[e10](;W[j5];B[f11,f12])(;W[j5,j6];B[f8,f9]))"
    game = create(host, position=text, seats=[], study=True)
    assert len(host.get(game).json()["tree"]) == 5
    tree = do(host, game, "go-twig", number=4).json()["tree"]
    assert [t["placement"]["move"] for t in tree[2:]] == ["j5", "j5,j6", "f8,f9"]


def test_play_goes_on_from_a_study_with_the_seats_chosen(host):
    game = create(host, position="e10", seats=[], study=True)
    assert do(host, game, "play-on", seats=[{}] * 3).status_code == 422
    do(host, game, "play-on", seats=[{}, {"level": 1}])
    state = wait_for(host, game, lambda state: state["your_turn"])
    assert (state["move_number"], [s["level"] for s in state["seats"]]) == (3, [None, 1])
    state = do(host, game, "seats", seats=[{}, {"guest": True}]).json()
    assert [seat["guest"] for seat in state["seats"]] == [None, "invited"]


def test_the_host_sees_who_has_joined_and_who_has_dropped_out(host, guest, monkeypatch):
    game = create(host, seats=[{}, {"guest": True}])
    before = host.get(game).json()
    assert [(s["yours"], s["guest"]) for s in before["seats"]] == [(True, None), (False, "invited")]
    assert host.get(game, params={"since": before["revision"]}).status_code == 204
    guest.get(game, params={"token": tokens(host, game)[1]})
    seats = host.get(game, params={"since": before["revision"]}).json()["seats"]
    assert seats[1]["guest"] == "here"
    monkeypatch.setattr("blokus_fast._web.rooms._ABSENT_SECONDS", 0)
    assert host.get(game).json()["seats"][1]["guest"] == "away"
    do(host, game, "unseat", seat=1)
    guest.get(game, params={"token": tokens(host, game)[1], "since": 0})
    assert host.get(game).json()["seats"][1]["yours"]


def test_links_follow_their_guests_through_rematches_and_restarts(host, guest, app):
    seats = [{"name": name, "guest": name != "A"} for name in "ABCD"]
    first = game = create(host, game="teams", seats=seats, opener=1)
    links = tokens(host, game)
    b = {"token": links[0]}
    assert guest.post(f"{game}/rematch", params=b).status_code == 403
    for order in ("CDAB", "DABC"):
        do(guest, game, "resign", **b)
        assert guest.post(f"{game}/rematch", params={"token": links[-1]}).status_code == 403
        sequel = guest.post(f"{game}/rematch", params=b).json()
        assert host.post(f"{game}/rematch").json() == sequel
        host.portal.call(app.state.rooms.close)
        assert guest.get(first, params=b).json()["sequel"] == sequel["id"]
        game = f"{GAMES}/{sequel['id']}"
        state = guest.get(game, params=b).json()
        assert "".join(seat["name"] for seat in state["seats"]) == order
        assert [seat["name"] for seat in state["seats"] if seat["yours"]] == ["B"]
        assert sorted(tokens(host, game)) == sorted(links)
    assert {s["name"]: s["wins"] for s in state["seats"]} == {"A": 2, "B": 0, "C": 2, "D": 0}
    assert guest.get(create(host), params=b).status_code == 403


def test_only_its_owner_deletes_a_game_with_its_copies_and_can_undo_that(host, guest):
    ann = host.post("/api/v1/profiles", json={"name": "Ann"}).json()["key"]
    game = create(host, seats=[{}, {"name": "Player"}], profile=ann)
    do(host, game, "resign", seat=1)
    (path,) = games_folder().iterdir()
    path.with_stem("copy").write_bytes(stored := path.read_bytes())
    (listed,) = host.get(GAMES).json()["games"]
    assert (listed["outcome"], listed["owned"]) == ("Ann won", False)
    assert host.delete(game).json() == {"detail": "only Ann may delete this game"}
    token = tokens(host, game)[0]
    assert guest.delete(game, params={"profile": ann, "token": token}).status_code == 403
    receipt = host.delete(game, params={"profile": ann}).json()["receipt"]
    assert not list(games_folder().iterdir()) and host.get(game).status_code == 404
    for path_of_host in ("/api/v1/profiles", f"/api/v1/deleted/{receipt}"):
        assert guest.post(path_of_host, json={"name": "Eve"}).status_code == 403
    assert host.post(f"/api/v1/deleted/{receipt}").is_success and path.read_bytes() == stored
    assert host.post(f"/api/v1/deleted/{receipt}").status_code == 422
