import hashlib
import json
import re
import zlib
from pathlib import Path

import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast import _networks
from blokus_fast.cli import main

FOLDER = Path(__file__).parents[2] / "networks"
GOOD = (FOLDER / "duo.blknet").read_bytes()
OLD = Path(__file__).parents[1] / "released/stored/129ea22/junior.blknet"


def with_weights(weights, **changes):
    """A file of version 2."""
    fields = {"variant": "duo", "recipe": [], "sharpening": 1, "mixing_bits": 8}
    text = json.dumps(fields | {"tensors": {"site": [55, 64]}} | changes).encode()
    head = GOOD[:8] + (2).to_bytes(4, "little") + len(text).to_bytes(4, "little")
    body = head + text + zlib.compress(weights)
    return body + hashlib.sha256(body).digest()


BAD = {
    "empty": (b"", "not a blokus-fast network"),
    "foreign": (b"PK\x03\x04" + bytes(1000), "not a blokus-fast network"),
    "cut": (GOOD[:-100], "damaged"),
    "flipped": (GOOD[:5000] + bytes([GOOD[5000] ^ 1]) + GOOD[5001:], "damaged"),
    "newer": (GOOD[:8] + b"\x09" + GOOD[9:], "format 9 needs a newer"),
    "old and cut": (with_weights(bytes(10))[:-1], "damaged"),
    "short": (with_weights(bytes(10)), "wrong number of weights"),
    "wild": (with_weights(b"\x7f" * 2 * 55 * 64), "out of range"),
    "unknown": (with_weights(bytes(2), tensors={"wings": [1]}), "unknown tensor 'wings'"),
    "wider": (with_weights(bytes(130), tensors={"access": [1, 65]}), "unknown tensor 'access'"),
    "uncalibrated": (with_weights(b"", tensors={}, sharpening=-1), "out of range"),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_file_is_refused_by_name(tmp_path, fault):
    path = tmp_path / "mine.blknet"
    path.write_bytes(BAD[fault][0])
    with pytest.raises(ValueError, match=f"{re.escape(str(path))}: .*{BAD[fault][1]}"):
        bf.Engine(network=path)


def test_tensors_go_by_name_and_absent_ones_are_zero(tmp_path):
    path = tmp_path / "mine.blknet"
    path.write_bytes(
        with_weights(b"\1\0" + b"\2\0" * 64, tensors={"owner_bias": [1], "site": [1, 64]})
    )
    weights = memoryview(_networks.load(path).weights).cast("h").tolist()
    assert (weights[-32], sum(weights)) == (1, 129)


def test_a_tensor_without_its_first_axis_is_the_first_of_them(tmp_path):
    loaded = []
    for shape, more in ([32, 64], b""), ([2, 32, 64], bytes(4096)):
        (tmp_path / "net").write_bytes(
            with_weights(b"\1\0" * 2048 + more, tensors={"narrow": shape})
        )
        loaded.append(_networks.load(tmp_path / "net").weights)
    assert loaded[0] == loaded[1]
    assert sum(loaded[0]) == 2048


def test_a_network_carries_its_own_calibration(tmp_path):
    chances = []
    for power in (1, 2):
        _networks.save(tmp_path / "net", _networks.shipped("duo").described("[]", power))
        engine = bf.Engine(network=tmp_path / "net", seed=1)
        searched = engine.analyse(bf.Board("duo"), nodes=1)[0].win_chance
        chances.append([engine.evaluate([bf.Board("duo")]).win_chances[0, 0], searched])
    for plain, sharp in zip(*chances, strict=True):
        assert sharp / (1 - sharp) == pytest.approx((plain / (1 - plain)) ** 2, rel=1e-3)


def test_league_weights_must_suit_their_network():
    duo, classic = _networks.shipped("duo"), _networks.shipped("classic")
    for network, league in (duo, classic.league), (classic, classic), (duo, duo):
        with pytest.raises(ValueError, match="league weights do not fit"):
            network.with_league(league)


def test_a_network_plays_only_its_variant():
    with pytest.raises(ValueError, match="trained for duo, not classic"):
        bf.Engine(network=FOLDER / "duo.blknet").play(bf.Board())


def test_shipped_networks_are_small_and_carry_their_recipe():
    assert sum(path.stat().st_size for path in FOLDER.glob("*.blknet")) < 5_000_000
    for variant in set(bf.VARIANTS) - {"solo"}:
        network = _networks.shipped(variant)
        assert network.plays(variant)
        assert network.to_bytes() in {path.read_bytes() for path in FOLDER.glob("*.blknet")}
        recipe = _networks.recipe_of(network)
        assert network.plays(recipe[-1]["variant"])
        assert all(step["cpu_hours"] > 0 for step in recipe)


def test_an_old_file_is_saved_again_in_the_present_format(tmp_path):
    new = tmp_path / "new.blknet"
    result = CliRunner().invoke(main, ["network", str(OLD), "--save", str(new), "--json"])
    assert json.loads(result.stdout)["variant"] == "junior"
    assert new.read_bytes()[8:12] == GOOD[8:12] != OLD.read_bytes()[8:12]
    found = [bf.Engine(network=path).analyse(bf.Board("junior"), nodes=50) for path in (OLD, new)]
    assert found[0] == found[1]

    refused = CliRunner().invoke(main, ["network", str(FOLDER / "duo.blknet"), "--save", str(new)])
    assert (refused.exit_code, "exists" in refused.stderr) == (2, True)
