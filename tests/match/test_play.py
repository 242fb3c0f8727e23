import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import blokus_fast as bf
from blokus_fast.match import Entrant, Sprt, play_match, resume_match

BASELINES = ["largest", "random"]


def moves(report):
    return [game.moves for game in report.games]


@pytest.mark.parametrize(
    ("variant", "games"),
    [
        ("solo", 2),
        ("junior", 2),
        ("teams", 2),
        ("two-player", 2),
        ("three-player", 3),
        ("classic", 4),
    ],
)
def test_every_game_is_saved_with_its_players(variant, games, tmp_path):
    report = play_match(BASELINES, variant, games=1, scoring="basic", seed=1, folder=tmp_path)
    assert len(report.games) == len(list(tmp_path.glob("*.blksgf"))) == games
    for result in report.games:
        game = bf.Game.load(tmp_path / f"game-{result.number:05}.blksgf")
        board = game.board()
        assert (board.variant, board.scoring, board.is_game_over()) == (variant, "basic", True)
        assert tuple(board.side_scores()) == result.scores
        sides = board.info.side_of[: board.info.players]
        assert game.players == [BASELINES[result.lineup[side]] for side in sides]
    assert sum(standing.score.value for standing in report.standings) == pytest.approx(1)
    assert json.loads((tmp_path / "report.json").read_text()) == report.to_json()


def test_more_engines_than_sides_play_a_round_robin():
    report = play_match(["random", "largest", "random"], "duo", games=24, seed=1)
    assert [(s.name, s.games) for s in report.standings] == [
        ("random", 16),
        ("largest", 16),
        ("random-2", 16),
    ]
    assert max(report.standings, key=lambda standing: standing.score.value).name == "largest"


def test_a_seed_repeats_a_match_on_any_executor():
    engines = ["engine nodes=20 memory=16", "random"]
    alone = play_match(engines, "duo", games=4, seed=5)
    with ThreadPoolExecutor(3) as executor:
        assert moves(play_match(engines, "duo", games=4, seed=5, executor=executor)) == moves(alone)
    assert moves(play_match(engines, "duo", games=4, seed=6)) != moves(alone)
    assert alone.standings[0].cpu_seconds > 0


def test_each_seat_has_an_engine_of_its_own(monkeypatch):
    seen = set()
    play = bf.Engine.play

    def spy(engine, board, **limits):
        seen.add((engine, board.player))
        return play(engine, board, **limits)

    monkeypatch.setattr(bf.Engine, "play", spy)
    play_match(["random", Entrant.engine(nodes=2, memory=16)], "three-player", games=3, seed=1)
    assert len(seen) == len({engine for engine, _ in seen}) == 6


def test_a_cpu_budget_is_handed_to_the_engine_as_it_runs_down(monkeypatch):
    clocks = []

    def spy(engine, board, *, clock):
        clocks.append(clock.remaining)
        return list(board.legal_moves)[-1]

    monkeypatch.setattr(bf.Engine, "play", spy)
    report = play_match(
        ["engine cpu=1", "random"], "duo", games=2, cpu_budget=lambda done: 10 + 10 * len(done)
    )
    first, second = clocks[: clocks.index(20)], clocks[clocks.index(20) :]
    assert first[0] == 10 and first == sorted(first, reverse=True)
    assert 20 - report.games[1].seats[1].cpu_seconds <= second[-1] <= 20


@pytest.mark.parametrize(("engines", "accepted"), [(BASELINES, "H1"), (BASELINES[::-1], "H0")])
def test_sprt_stops_early_and_stays_decided(engines, accepted, tmp_path):
    report = play_match(engines, "duo", games=1000, seed=1, sprt=Sprt(0, 100), folder=tmp_path)
    assert report.sprt.accepted == accepted
    assert len(report.games) == 2 * report.sprt.openings < 200
    assert f"{accepted} accepted" in str(report)
    assert resume_match(tmp_path).to_json() == report.to_json()


def test_resuming_plays_only_the_missing_games(tmp_path):
    first = play_match(BASELINES, "duo", games=4, folder=tmp_path)
    (tmp_path / "game-00002.json").unlink()
    second = resume_match(tmp_path, games=6)
    assert moves(second) == moves(play_match(BASELINES, "duo", games=6, seed=first.seed))
    # The CPU times show that these were read and not played again.
    assert [second.games[i] for i in (0, 2, 3)] == [first.games[i] for i in (0, 2, 3)]
    assert play_match(BASELINES, "duo", games=6, folder=tmp_path).games == second.games


def test_a_folder_never_mixes_two_matches(tmp_path):
    play_match(BASELINES, "duo", games=2, seed=1, folder=tmp_path)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(ValueError, match="differs in engines, seed"):
        play_match(["random", "random"], "duo", games=2, seed=2, folder=tmp_path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize("name", ["match.json", "game-00001.json"])
@pytest.mark.parametrize(
    "text", ["", "[]", '{"version": 1}', '{"version": 2}', "[" * 5000], ids=len
)
def test_a_damaged_file_is_named(name, text, tmp_path):
    play_match(BASELINES, "duo", games=2, folder=tmp_path)
    (tmp_path / name).write_text(text)
    with pytest.raises(ValueError, match=name):
        resume_match(tmp_path)


def test_files_resaved_on_windows_still_resume(tmp_path):
    report = play_match(BASELINES, "duo", games=2, folder=tmp_path)
    for file, encoding in zip(tmp_path.glob("*.json"), ["utf-8-sig", "utf-16"] * 2, strict=True):
        file.write_text(file.read_text(), encoding, newline="\r\n")
    assert resume_match(tmp_path).games == report.games


@pytest.mark.parametrize(
    "wrong",
    [
        {"engines": "random"},
        {"engines": [1, 2]},
        {"engines": ["random"] * 5},
        {"games": 0},
        {"seed": "1"},
        {"sprt": (0, 5)},
        {"engines": ["random"] * 3, "sprt": Sprt(0, 5)},
        {"timeout": -1},
        {"executor": 2},
        {"folder": 3},
        {"cpu_budget": lambda done: 0},
    ],
)
def test_wrong_arguments_are_refused(wrong):
    with pytest.raises((TypeError, ValueError)):
        play_match(**{"engines": BASELINES, "variant": "duo", "games": 2, **wrong})
