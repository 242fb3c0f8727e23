"""Python, C and JavaScript have the same rules and the same engine."""

import json
import random
from pathlib import Path

import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast._web.geometry import with_geometry
from blokus_fast.cli import main
from builds import compile_c, run

pytestmark = pytest.mark.embedding
OPPOSED = [name for name, info in bf.VARIANTS.items() if info.sides > 1]


@pytest.mark.parametrize("games", [3, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.parametrize("variant", OPPOSED)
def test_all_three_play_the_same_games(selfplay, node, variant, games):
    cases, expected = [(level, seed) for level in (2, 5.5, 7) for seed in range(games)], []
    for level, seed in cases:
        board, engine = bf.Board(variant), bf.Engine(seed=seed)
        while not board.is_game_over():
            board.push(engine.play(board, level=level))
        moves = [str(move) for _, move in board.history]
        assert run(selfplay, variant, level, seed).split() == moves
        expected.append(f"{' '.join(moves)} {board.to_text()}")
    assert len(set(expected)) == len(cases)
    assert expected == node(f"""
        for (const [level, seed] of {json.dumps(cases)}) {{
          const [board, engine] = [new Board("{variant}"), new Engine({{ seed }})];
          while (!board.isGameOver()) board.push(await engine.play(board, {{ level }}));
          console.log(board.history.join(" "), board.toText());
          engine.close();
        }}""")


def test_their_counts_and_signatures_agree(prefix, node):
    counts, expected = compile_c(Path(__file__).with_name("counts.c"), prefix), []
    for variant in bf.VARIANTS:
        bench = CliRunner().invoke(main, ["bench", "-g", variant, "--nodes", "200", "--json"])
        expected.append(f"{bf.perft(bf.Board(variant), 3)} {json.loads(bench.stdout)['signature']}")
        assert run(counts, variant, 3, 200).strip() == expected[-1]
    script = f"""
        for (const board of {json.dumps(list(bf.VARIANTS))}.map((name) => new Board(name))) {{
          const signature = await new Engine({{ seed: 1 }}).signature(board, {{ nodes: 200 }});
          console.log(board.perft(3), signature);
        }}"""
    assert node(script) == expected
    without_relaxed_simd = "data:text/javascript,WebAssembly.validate = () => false"
    assert node(script, "--import", without_relaxed_simd) == expected


def test_http_gives_every_pose_as_javascript_does(node):
    board = bf.Board("duo")
    reply = with_geometry({"legal_moves": list(map(str, board.legal_moves))}, board.size, "top")
    (line,) = node(
        """
        const moves = new Board("duo", { rowZero: "top" }).legalMoves();
        console.log(JSON.stringify(moves.map((move) => ({ ...move }))));"""
    )
    theirs = {move["text"]: move for move in json.loads(line)}
    for text, ours in json.loads(json.dumps(reply["geometry"])).items():
        assert ours.items() <= theirs.pop(text).items()
    assert not theirs


def test_javascript_sees_a_position_as_python_does(node):
    rng, boards = random.Random(1), []
    for variant in list(bf.VARIANTS) * 3:
        boards.append(board := bf.Board(variant, scoring=rng.choice(["basic", "advanced"])))
        for _ in range(rng.randrange(70)):
            if not board.is_game_over():
                board.push(rng.choice(board.legal_moves))
    lines = node(f"""
        for (const text of {json.dumps([board.to_text() for board in boards])}) {{
          const board = new Board(text);
          const [variant, scoring] = [board.variant, text.match(/basic/)?.[0]];
          const options = {{ variant, scoring, rowZero: "top" }};
          const again = Board.fromArray(board.toArray(options), options);
          const moves = board.legalMoves().map((m) => [m.text, m.piece, m.orientation, m.cells]);
          const hands = board.colors.map((color) => board.piecesLeft(color));
          const results = [board.scores(), board.winners(), again.toText().split(":")[2]];
          console.log(JSON.stringify([board.toArray(), moves, hands, ...results]));
        }}""")
    for board, line in zip(boards, lines, strict=True):
        moves = [
            [str(m), m.piece, m.orientation, list(map(list, m.cells))] for m in board.legal_moves
        ]
        hands = [board.pieces_left(color) for color in board.colors]
        results = [board.scores(), board.winners(), board.to_text().split(":")[2]]
        assert json.loads(line) == [board.to_numpy().tolist(), moves, hands, *results]
