import hashlib
import re
import zlib
from pathlib import Path

import pytest

import blokus_fast as bf
from blokus_fast import _core, networks

FOLDER = Path(networks.__file__).parent
GOOD = (FOLDER / "duo.blknet").read_bytes()


def signed(body):
    return body + hashlib.sha256(body).digest()


def with_weights(weights):
    length = int.from_bytes(GOOD[12:16], "little")
    return signed(GOOD[: 16 + length] + zlib.compress(weights))


BAD = {
    "empty": (b"", "not a blokus-fast network"),
    "foreign": (b"PK\x03\x04" + bytes(1000), "not a blokus-fast network"),
    "cut": (GOOD[:-100], "damaged"),
    "flipped": (GOOD[:5000] + bytes([GOOD[5000] ^ 1]) + GOOD[5001:], "damaged"),
    "newer": (signed(GOOD[:8] + b"\x09" + GOOD[9:-32]), "format 9 needs a newer"),
    "short": (with_weights(bytes(10)), "wrong number of weights"),
    "wild": (with_weights(b"\x7f" * _core.NETWORK_BYTES), "out of range"),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_file_is_refused_by_name(tmp_path, fault):
    path = tmp_path / "mine.blknet"
    path.write_bytes(BAD[fault][0])
    with pytest.raises(ValueError, match=f"{re.escape(str(path))}: .*{BAD[fault][1]}"):
        bf.Engine(network=path)


def test_a_network_plays_only_its_variant():
    with pytest.raises(ValueError, match="trained for duo, not classic"):
        bf.Engine(network=FOLDER / "duo.blknet").play(bf.Board())


def test_shipped_networks_are_small_and_carry_their_recipe():
    assert sum(path.stat().st_size for path in FOLDER.glob("*.blknet")) < 5_000_000
    for variant in set(bf.VARIANTS) - {"solo"}:
        network = networks.shipped(variant)
        assert network.plays(variant)
        assert network.plays(network.recipe[-1]["variant"])
        assert all(step["cpu_hours"] > 0 and step["games"] > 0 for step in network.recipe)
