import json
import re
from math import inf

import pytest
from click.testing import CliRunner

from blokus_fast._elo import Pairing
from blokus_fast.cli import main
from blokus_fast.levels import level_ratings
from blokus_fast.match import Entrant, play_match, play_tournament, resume_match
from blokus_fast.match._ratings import fit
from blokus_fast.vector import Actions

BOT = """
from blokus_fast.vector import Actions
def choose(board, index, word):
    assert word == "7 up"
    return Actions(board.variant).from_move(board.legal_moves[index])
"""


def nth(board, index=-1):
    return Actions(board.variant).from_move(board.legal_moves[index])


def test_ratings_are_those_that_explain_the_scores():
    true = [1000, 1200, 900, 1500]
    pairs = [(0, 1), (0, 2), (1, 3), (2, 3)]
    pairings = [Pairing(a, b, 1 / (1 + 10 ** ((true[b] - true[a]) / 400)), 4000) for a, b in pairs]
    found = fit(4, pairings, {1: 1200}).ratings
    assert [rating.value for rating in found] == pytest.approx(true, abs=1)
    assert 5 < found[0].high - found[0].value < 20 and found[1].low == found[1].high


def test_a_sweep_gives_a_bound_that_passes_along_a_chain():
    pairings = [
        Pairing(0, 1, 1, 20),
        Pairing(1, 2, 1, 20),
        Pairing(2, 3, 1, 20),
        Pairing(3, 4, 0, 9),
    ]
    found = fit(5, pairings, {1: 1000})
    best, _, below, lowest, loose = found.ratings
    lead = best.low - 1000
    assert (1 / (1 + 10 ** (-lead / 400))) ** 20 == pytest.approx(0.05)
    assert (best.value, best.high, below.value, below.low) == (inf, inf, -inf, -inf)
    assert (below.high, lowest.high) == pytest.approx((1000 - lead, 1000 - 2 * lead))
    assert (loose.low, loose.high, found.gaps, found.order[:2]) == (-inf, inf, {}, [0, 1])


def test_a_round_robin_of_callables_and_baselines_is_anchored_and_resumes(tmp_path):
    entrants = [nth, Entrant.bot(nth, "smallest", index=0), "largest", "random", "engine level=4"]
    result = play_tournament(entrants, "duo", games=6, seed=1, folder=tmp_path)
    ranking = re.findall(r"(?m)^[1-5] (level 4|\w+)", str(result))
    assert (ranking[0], ranking[-1], len(result.matches)) == ("level 4", "smallest", 10)
    assert result.ratings["level 4"].value == pytest.approx(level_ratings("duo")[4])
    assert result.scores["nth", "random"].value + result.scores["random", "nth"].value == 1
    entrants[0] = Entrant.bot(lambda board: 1 / 0, "nth")  # It would forfeit, if it played again.
    assert str(play_tournament(entrants, "duo", games=6, folder=tmp_path)) == str(result)
    with pytest.raises(ValueError, match="Python object"):
        resume_match(tmp_path / "1-2", games=8)


def test_a_gauntlet_in_classic_from_the_command_line(tmp_path):
    flags = ["--gauntlet", "--anchor", "2", "-n", "8", "-j", "1", "-o", str(tmp_path), "--json"]
    result = CliRunner().invoke(main, ["tournament", "largest", "random", *flags, "-r", "1"])
    largest, random, level = json.loads(result.stdout)["engines"]
    assert set(largest["scores"]) == {"random", "level 2"} and set(random["scores"]) == {"largest"}
    low, high = (engine["rating"]["value"] or -inf for engine in (random, largest))
    assert level["anchor"] and low < high


def test_a_bot_in_a_file_takes_arguments_and_returns_an_action(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    bot = f"'{tmp_path}/bot.py:choose' index=-1 'word=7 up'"
    play_match([bot, "random"], "duo", games=2, seed=1, folder=tmp_path / "m")
    report = resume_match(tmp_path / "m", games=4)
    direct = play_match([nth, "random"], "duo", games=4, seed=1)
    assert [game.moves for game in report.games] == [game.moves for game in direct.games]


@pytest.mark.parametrize(
    ("bot", "reason"), [(lambda b: 1 / 0, "crashed"), (lambda b: -5, "illegal")]
)
def test_a_faulty_callable_forfeits(bot, reason):
    assert play_match([bot, "random"], "duo", games=2).standings[0].forfeits == {reason: 2}
