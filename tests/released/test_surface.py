"""A program written against a release keeps working."""

import json
from pathlib import Path

import pytest

from released.surface import run, surface

RELEASED = set(Path(__file__).with_name("surface.txt").read_text().splitlines())


def test_nothing_released_is_gone_or_changed_or_needs_a_new_argument():
    present = {fact for fact, _ in surface()}
    assert sorted(fact for fact in RELEASED - present if not fact.startswith("required")) == []
    called = {fact.split()[1] for fact in RELEASED if fact.startswith(("parameter", "required"))}
    required = (fact for fact in present - RELEASED if fact.startswith("required"))
    assert sorted(fact for fact in required if fact.split()[1] in called) == []


@pytest.mark.parametrize(("variant", "signature"), [("classic", "a06081bc"), ("duo", "3b64afb8")])
def test_the_search_signature(variant, signature):
    """A refactoring keeps these. A change to the search or to a network records new ones."""
    report = json.loads(run("bench", "--game", variant, "--nodes", "300", "--json"))
    assert report["signature"] == signature
