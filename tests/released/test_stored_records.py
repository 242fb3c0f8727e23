"""What holds alike for the records of each release that had a library."""

from pathlib import Path

import pytest

import blokus_fast as bf

RELEASES = [Path(__file__).with_name("stored") / name for name in ("502afaf", "1.0.0")]
ANNOTATED = [release / "annotated.blksgf" for release in RELEASES]
SAVED = [path for release in RELEASES for path in sorted(release.glob("library/games/*"))]


@pytest.mark.parametrize("path", ANNOTATED + SAVED, ids=lambda path: path.stem)
def test_a_record_is_read_whole(path):
    assert bf.Game.load(path).dumps() == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("path", ANNOTATED, ids=lambda path: path.parent.name)
def test_a_new_review_replaces_the_stored_one(path):
    review = bf.review(bf.Game.load(path), nodes=20)
    assert [move.comment for move in review.moves] == ["My own note", *[""] * 5]
    assert all(n.comment.count("blokus-fast review") == 1 for n in review.to_game().mainline())
