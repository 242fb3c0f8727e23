import pytest
from hypothesis import given, settings, strategies as st

from fuzz.targets import TARGETS, mutations


@pytest.mark.parametrize(
    ("target", "examples"),
    [("record", 400), ("list", 200), ("diagram", 200), ("position", 100), ("gtp", 100)],
)
def test_damaged_input_is_read_or_refused_cleanly(target, examples):
    @settings(max_examples=examples)
    @given(mutations(target))
    def run(data):
        TARGETS[target][0](data)

    run()


@settings(max_examples=60)
@given(st.lists(st.lists(st.sampled_from(TARGETS["gtp"][2]), max_size=4), max_size=12))
def test_any_sequence_of_gtp_words_is_answered(lines):
    TARGETS["gtp"][0](b"\n".join(b" ".join(words) for words in lines))
