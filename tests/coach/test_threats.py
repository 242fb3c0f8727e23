"""What rivals threaten, and the analysis of many positions."""

import json

import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast.cli import main
from reason_referee import does, squares_of
from referee import Referee, parse


def run(*arguments, **options):
    given = ["analyse", "--nodes", "60", "--seed", "1", *map(str, arguments)]
    return CliRunner().invoke(main, given, catch_exceptions=False, **options)


@pytest.mark.parametrize(("variant", "rivals"), [("duo", 1), ("classic", 3), ("teams", 2)])
def test_each_rival_has_a_legal_threat_that_the_referee_confirms(uneven_game, variant, rivals):
    game = uneven_game(variant, 1)
    named = 0
    for turn in (4, 5, 6):
        board = game.board(turn * len(game.board().colors) + 1)
        found, referee = bf.threats(board, nodes=300), Referee(variant)
        for color, move in board.history:
            referee.place(color, parse(move))
        assert len({threat.color for threat in found}) == rivals
        assert [t.cost for t in found] == sorted((t.cost for t in found), reverse=True)
        assert found[0].cost > 0
        named += any(threat.kind for threat in found)
        for threat in found:
            assert threat.move in board.moves(threat.color)
            phrase = threat.text.partition("threatens to ")[2].partition(". ")[0]
            area = squares_of(threat.to_json()["squares"])
            assert not phrase or does(referee, threat.color, parse(threat.move), [0], phrase, area)
    assert named >= 2
    assert bf.threats(game.board()) == bf.threats(bf.Board("solo")) == []


def test_analyse_says_what_is_threatened(uneven_game):
    position = uneven_game("duo", 1).board(9).to_text()
    (threat,) = json.loads(run(position, "--json").stdout)["threats"]
    assert threat["color"] == "yellow"
    assert f"{threat['move']}: {threat['text']}" in " ".join(run(position).stdout.split())


def test_many_positions_get_one_line_each_in_order_whatever_the_workers(uneven_game):
    positions = [uneven_game("duo", 1).board(number).to_text() for number in range(1, 9)]
    listing = "\r\n".join(["\ufeff# mine", *positions[:4], "", "bf1:duo:nonsense", *positions[4:]])
    result = run("--batch", "-", "-j", 3, input=listing)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 2 and "line 7" in result.stderr and "error" in lines.pop(4)
    assert [line["position"] for line in lines] == positions
    alone = [json.loads(line) for line in run(*positions, "-j", 1).stdout.splitlines()]
    assert [line["candidates"] for line in alone] == [line["candidates"] for line in lines]
    assert json.loads(run(positions[5], "--json").stdout)["candidates"] == lines[5]["candidates"]
