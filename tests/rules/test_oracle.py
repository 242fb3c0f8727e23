import json
import zlib

import pytest

import blokus_fast as bf


def final_score(board):
    if board.info.sides > 2:
        return " ".join(str(score + 89) for score in board.scores())
    first, second = board.side_scores()
    return "0" if first == second else f"{'B' if first > second else 'W'}+{abs(first - second)}"


def test_pentobi_games_are_reproduced(shared, kernel):
    games = [json.loads(line) for line in (shared / "oracle/games.jsonl").read_text().splitlines()]
    assert len(games) == 90
    for game in games:
        board = bf.Board(game["variant"])
        positions = []
        for color, count, crc, move in game["plies"]:
            positions.append(board.copy())
            assert (board.turn, len(board.legal_moves)) == (color, count)
            assert zlib.crc32(" ".join(sorted(map(str, board.legal_moves))).encode()) == crc
            board.push(move)
        assert board.is_game_over()
        assert final_score(board) == game["final_score"]
        for entry in game["perft"]:
            assert bf.perft(positions[entry["ply"]], entry["depth"]) == entry["leaves"]


PERFT = {
    "duo": [1, 414, 171_396, 89_204_762, 44_399_423_424],
    "classic": [1, 58, 3_364, 195_112, 11_316_496, 1_898_244_648],
}


@pytest.mark.parametrize("variant", PERFT)
def test_perft_from_the_start(kernel, variant):
    expected = PERFT[variant][:-1]
    assert [bf.perft(bf.Board(variant), depth) for depth in range(len(expected))] == expected


@pytest.mark.slow
@pytest.mark.parametrize("variant", PERFT)
def test_deepest_perft(kernel, variant):
    assert bf.perft(bf.Board(variant), len(PERFT[variant]) - 1) == PERFT[variant][-1]
