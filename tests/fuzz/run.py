"""Coverage-guided fuzzing with atheris.

    python tests/fuzz/run.py record|list|diagram|position|gtp [libFuzzer's flags]

An input that fails is written to the current folder.
"""

import sys
import tempfile
from pathlib import Path

import atheris


def main():
    with atheris.instrument_imports(include=["blokus_fast"]):
        from targets import TARGETS

    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(__doc__)
    if "_trace_branch" not in sys.modules["blokus_fast"].Board.push.__code__.co_names:
        sys.exit("atheris cannot trace an editable install: use `pip install .`")
    check, seeds, words = TARGETS[sys.argv[1]]
    # libFuzzer ends the process itself, so this folder stays behind with the inputs it found.
    folder = Path(tempfile.mkdtemp(prefix="blokus-fuzz-"))
    corpus, dictionary = folder / "corpus", folder / "words"
    corpus.mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in words)
    dictionary.write_text("".join(f'"{word}"\n' for word in escaped))
    flags = [f"-dict={dictionary}", "-max_len=2048", "-timeout=60", *sys.argv[2:]]
    atheris.Setup([sys.argv[0], str(corpus), *flags], check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
