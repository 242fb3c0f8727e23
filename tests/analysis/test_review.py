import dataclasses
import json
import os
import subprocess

import pytest

import blokus_fast as bf
from blokus_fast.reviews import ReviewedMove
from blokus_fast.reviews._wording import SIGNS


class RecordingEngine(bf.Engine):
    def __init__(self):
        super().__init__(seed=1)
        self.searches = []

    def analyse(self, board, **options):
        self.searches.append((board.move_number, options))
        return super().analyse(board, **options)


def reviewed(number, before, after):
    """A move that took its side from one (win chance, margin) to another."""
    best, played = (
        bf.Candidate(bf.Move(move), chance, margin, margin, (), (), (), 1, False)
        for move, (chance, margin) in (("a1", before), ("b1", after))
    )
    return ReviewedMove(number, bf.Color.BLUE, 0, 0, played, best, best, "")


def perfect_margin(board, side):
    if board.is_game_over():
        return board.side_scores()[side] - board.side_scores()[1 - side]
    margins = [margin_after(board, move, side) for move in board.legal_moves]
    return max(margins) if board.side == side else min(margins)


def margin_after(board, move, side):
    after = board.copy()
    after.push(move)
    return perfect_margin(after, side)


@pytest.mark.parametrize("variant", bf.VARIANTS)
def test_every_move_of_every_variant_is_judged_in_every_form(random_board, variant):
    board = random_board(variant)
    review = bf.review(board, nodes=20)
    replay = board.root()
    for move, placement in zip(review.moves, board.history, strict=True):
        assert (move.color, move.move) == placement
        assert (move.number, move.player) == (replay.move_number, replay.player)
        assert move.side == replay.side
        assert move.cost >= 0
        assert (move.alternative is None) == (len(replay.legal_moves) == 1)
        if move.alternative:
            assert move.alternative.move != move.move
            assert move.alternative.move in replay.legal_moves
        replay.push(move.move)
    assert len(json.loads(json.dumps(review.to_json()))["moves"]) == len(board.history)
    assert bf.Game.loads(review.to_game().dumps()).board() == board
    assert review.to_html().count("&quot;verdict&quot;") == len(board.history)
    assert review.to_text().isascii()
    assert max(map(len, review.to_text().splitlines())) <= 80


def test_endgame_figures_are_those_of_perfect_play(random_board):
    errors = 0
    for seed in range(6):
        whole, board = random_board(seed=seed), random_board(seed=seed, back=2)
        board = bf.Board.from_pieces("duo", board.history, turn=board.turn)
        played = whole.history[-2].move
        best, got = perfect_margin(board, board.side), margin_after(board, played, board.side)
        board.push(played)
        (move,) = bf.review(board, nodes=50_000).moves
        assert (move.best.margin, move.played.margin) == pytest.approx((best, got))
        errors += best > got
    assert errors


def test_the_move_played_gets_as_much_search_as_the_alternative(random_board, monkeypatch):
    monkeypatch.setattr("blokus_fast.reviews._search.find_reasons", lambda *_: ())
    engine = RecordingEngine()
    board = random_board(back=12)
    review = bf.review(board, engine=engine, nodes=200)
    weighed = [move for move in review.moves if move.cost > 0 and not move.results]
    assert weighed
    for move in weighed:
        played, other = [o for n, o in engine.searches if n == move.number and o["moves"]][-2:]
        assert (played["moves"], other["moves"]) == ([move.move], [move.alternative.move])
        assert played["nodes"] == other["nodes"]
    assert sum(options["nodes"] for _, options in engine.searches) <= 275 * len(board.history)


def test_with_four_sides_no_figure_is_a_worst_case(random_board):
    proofs = set()
    for nodes in (30, 100, 300):
        early, board = random_board("classic", back=14), random_board("classic")
        ending = bf.Board.from_pieces("classic", early.history, turn=early.turn)
        for _, move in board.history[-14:]:
            ending.push(move)
        for move in bf.review(ending, nodes=nodes).moves:
            proofs.add((move.best.proven, move.played.proven))
    assert proofs == {(False, False)}


def test_lost_points_count_but_rank_after_turning_points():
    moves = (
        reviewed(1, (0.55, 1), (0.45, 0)),
        reviewed(2, (0.01, -20), (0.00, -32)),
        reviewed(3, (1.00, 1), (0.00, -1)),
        reviewed(4, (0.50, 0), (0.49, -0.5)),
    )
    assert [move.verdict for move in moves] == ["inaccuracy", "mistake", "blunder", "good"]
    assert [move.number for move in bf.Review(bf.Game(), moves).key_moves] == [3, 1, 2]


def test_progress_runs_from_nothing_to_the_total(random_board):
    calls = []
    bf.review(random_board(), nodes=5, progress=lambda *call: calls.append(call))
    total = calls[0][1]
    assert calls == [(done, total) for done in range(total + 1)]


def test_annotating_keeps_the_record_and_adds_marks_and_better_lines(hostile_game, hostile_review):
    game = bf.Game.loads(hostile_review.to_game().dumps())
    assert game.players == hostile_game.players
    assert "review" not in hostile_game.dumps()
    nodes = zip(game.mainline(), hostile_game.mainline(), hostile_review.moves, strict=True)
    for node, original, move in nodes:
        assert node.comment.startswith(f"{original.comment}\n\nblokus-fast review: {move.verdict}")
        assert node.properties.get("BM") == {"blunder": ["2"], "mistake": ["1"]}.get(move.verdict)
        siblings = [other.move for other in node.parent.variations[1:]]
        assert siblings == ([move.best.move] if move.verdict in SIGNS else [])


def test_a_second_review_replaces_the_first(hostile_review):
    once = hostile_review.to_game()
    assert bf.Review(once, hostile_review.moves).to_game() == once
    comments = [move.comment for move in bf.review(once, nodes=2).moves]
    assert comments == [move.comment for move in hostile_review.moves]
    forgiven = tuple(dataclasses.replace(move, best=move.played) for move in hostile_review.moves)
    assert "BM[" in once.dumps()
    assert "BM[" not in bf.Review(once, forgiven).to_game().dumps()


def test_a_mark_already_in_the_record_stays(hostile_review):
    game = bf.Game.loads(hostile_review.game.dumps())
    for node in game.mainline():
        node.properties["TE"] = ["1"]
    annotated = bf.Review(game, hostile_review.moves).to_game().dumps()
    assert annotated.count("TE[1]") == len(hostile_review.moves)
    assert "BM[" not in annotated and "DO[" not in annotated


def test_pentobi_opens_the_annotated_game(hostile_review, tmp_path):
    if not (pentobi := os.environ.get("PENTOBI_GTP")):
        pytest.skip("PENTOBI_GTP is not set")
    hostile_review.to_game().save(tmp_path / "reviewed.blksgf")
    replies = subprocess.run(
        [pentobi, "--nobook", "--quiet", "--level", "1"],
        input="loadsgf reviewed.blksgf\nfinal_score\n",
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    assert replies.split() == ["=", "=", hostile_review.game.result]


def test_setups_and_moves_out_of_turn_are_reviewed():
    game = bf.Game.loads("(;GM[Blokus Duo];B[e10];B[f11,g11];AE[f11,g11]B[f9,g9];W[j5])")
    review = bf.review(game, nodes=50)
    assert [(m.number, m.color, str(m.move)) for m in review.moves] == [
        (1, 0, "e10"),
        (2, 0, "f11,g11"),
        (3, 0, "f9,g9"),
        (4, 1, "j5"),
    ]
    assert bf.Game.loads(review.to_game().dumps()).board() == game.board()


def test_a_game_without_moves_has_an_empty_review():
    review = bf.review(bf.Game("duo"))
    assert "no moves" in str(review)
    assert review.to_json()["moves"] == []
    assert "&quot;moves&quot;: []" in review.to_html()


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"game": "game.blksgf"}, TypeError),
        ({"engine": "strong"}, TypeError),
        ({"progress": 1}, TypeError),
        ({"time": float("nan")}, ValueError),
        ({"nodes": 0}, ValueError),
        ({"level": 10}, ValueError),
    ],
)
def test_bad_arguments_are_refused_by_name(options, error):
    with pytest.raises(error, match=next(iter(options))):
        bf.review(**{"game": bf.Board("duo")} | options)
