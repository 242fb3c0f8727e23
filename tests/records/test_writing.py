import copy
import pickle
import random

import pytest
from hypothesis import given, strategies as st

from blokus_fast import VARIANTS, Board, Color, Game, IllegalMoveError
from blokus_fast.records import final_score


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("rules", [{}, {"scoring": "basic", "start": "any-corner"}])
def test_a_whole_game_keeps_its_rules_moves_and_players(variant, rules, tmp_path):
    board, chooser = Board(variant, **rules), random.Random(1)
    while not board.is_game_over():
        board.push(chooser.choice(board.moves()))
    game = Game.from_board(board)
    game.players = names = [f"Player {number}" for number in range(board.info.players)]
    game.save(tmp_path / "青.blksgf")
    again = Game.load(str(tmp_path / "青.blksgf"))
    assert (again.board(), again.board().history) == (board, board.history)
    assert (again.players, again.result) == (names, final_score(board))


@given(
    st.text(st.sampled_from("[]\\():; \n") | st.characters(codec="utf-8", exclude_characters="\r"))
)
def test_any_text_stays_text(text):
    game = Game("duo")
    game.players = [text, "Other"]
    game.root.add_variation("e10", comment=text)
    again = Game.loads(game.dumps().encode())
    assert (again.players, again.end().comment) == ([text, "Other"], text)
    assert len(list(again.mainline())) == 1


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 999)), max_size=12))
def test_any_tree_of_variations_is_read_back(choices):
    game = Game("junior")
    nodes = [game.root]
    for parent, move in choices:
        node = nodes[parent % len(nodes)]
        moves = node.board().moves()
        nodes.append(node.add_variation(moves[move % len(moves)]))

    def shape(node):
        return node.color, node.move, [shape(child) for child in node.variations]

    assert shape(Game.loads(game.dumps()).root) == shape(game.root)


def test_unknown_properties_survive():
    unknown = "XY[1][]LB[a1:x\\:y]1L[9.5]"
    assert f";1[a20]{unknown}\n" in Game.loads(f"(;GM[Blokus];1[a20]{unknown})").dumps()


def test_a_property_name_cannot_inject_text():
    game = Game()
    game.root.properties["C[];1"] = ["a20"]
    with pytest.raises(ValueError, match="not all capitals"):
        game.dumps()


def test_setup_waived_rules_and_a_changed_turn_are_saved():
    board = Board.from_pieces("classic", [(Color.RED, "j10,j11")], turn=Color.GREEN)
    board.push("a1")
    board.push_as(Color.YELLOW, "c7", strict=False)
    board.push_as(Color.YELLOW, "d8,d9")
    board.turn = Color.BLUE
    assert Game.loads(Game.from_board(board).dumps()).board() == board


def test_an_illegal_variation_is_not_added():
    game = Game("duo")
    with pytest.raises(IllegalMoveError):
        game.root.add_variation("a1")
    assert game.root.variations == []


def test_the_board_before_a_move_has_that_colour_to_move():
    game = Game.loads("(;GM[Blokus];1[a20];C[no move];1[b19,c19];2[t20])")
    assert [game.board(n).move_number for n in (1, 2, 3, 4)] == [1, 2, 3, 4]
    assert game.board(2).turn == Color.BLUE
    with pytest.raises(ValueError, match="from 1 to 4"):
        game.board(5)


def test_a_variation_can_become_the_main_line():
    game = Game.loads("(;GM[Blokus](;1[a20])(;1[a19,a20](;2[t20])(;2[s20,t20])))")
    game.root.variations[1].variations[1].promote_to_main()
    assert [str(node.move) for node in game.mainline()] == ["a19,a20", "s20,t20"]


def test_saving_one_game_of_a_collection_keeps_the_others(tmp_path):
    path = tmp_path / "all.blksgf"
    Game.save_all(path, [Game("duo"), Game("teams"), Game("junior")])
    first = Game.load(path)
    first.root.add_variation("e10")
    first.save(path)
    first.save(tmp_path / "one.blksgf")
    assert Game.load_all(path) == [first, Game("teams"), Game("junior")]
    assert Game.load_all(tmp_path / "one.blksgf") == [first]


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.blksgf"
    Game("duo").save(path)
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        Game("junior").save(path)
    assert list(tmp_path.iterdir()) == [path]
    assert Game.load(path) == Game("duo")


def test_copies_are_independent():
    game = Game.loads("(;GM[Blokus Duo];B[e10])")
    for twin in copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        assert twin == game
        twin.end().add_variation("j5")
        assert twin != game
