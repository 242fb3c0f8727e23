import random

import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast.cli import main


@pytest.fixture(scope="session")
def random_board():
    """Makes the position `back` moves before the end of a seeded random game."""

    def make(variant="duo", seed=1, back=0, **rules):
        board, chance = bf.Board(variant, **rules), random.Random(seed)
        while not board.is_game_over():
            board.push(chance.choice(board.legal_moves))
        for _ in range(back):
            board.pop()
        return board

    return make


@pytest.fixture
def run():
    """Runs the command and returns its standard output, or its errors if it is to fail."""

    def invoke(*arguments, status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stderr if status else result.stdout

    return invoke


@pytest.fixture(scope="session")
def hostile_game(random_board):
    """A whole game whose names and comments hold markup and control characters."""
    game = bf.Game.from_board(random_board())
    game.players = [
        '</title><img src=x onerror="window.broken=1">',
        "<b>$last</b> \x1b]0;title\x07\x9b31m\u202e é",
    ]
    for node in (game.root, *game.mainline()):
        node.comment = "</script><script>window.broken=1</script> &amp; <!--\nx]\\ \x1b[2J\x08"
    return bf.Game.loads(game.dumps())


@pytest.fixture(scope="session")
def hostile_review(hostile_game):
    review = bf.review(hostile_game, engine=bf.Engine(seed=1), nodes=200)
    assert len(review.key_moves) >= 2, "random play should hold errors for the tests to look at"
    return review
