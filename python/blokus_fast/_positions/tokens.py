"""Splits what people type or paste into tokens, for lists, sheets and diagrams alike."""

import re
from typing import NamedTuple

from blokus_fast._positions.codes import CODE
from blokus_fast._safe_text import plain_lines
from blokus_fast.variants import COLOR_NAMES

Lines = list[tuple[int, str]]
MAX_LENGTH = 100_000
COLOR_WORD = "|".join(name for name in COLOR_NAMES if len(name) > 1)
PLAYERS = {"p0": "0", "p1": "1|one", "p2": "2|two", "p3": "3|three", "p4": "4|four"}

_NTH = "|".join(f"(?P<{player}>{nth})" for player, nth in PLAYERS.items())
_TOKEN = re.compile(
    rf"""(?a:player[-\ _\#:="]{{0,4}}(?:{_NTH}) | (?P<code>{CODE.pattern}) | (?P<number>\d{{1,9}}))
    (?![^\W_]) | (?a:(?P<square>[a-z]\d{{1,3}}) (?!\d)) | (?P<word>[^\W_]++)""",
    re.IGNORECASE | re.VERBOSE,
)
_GAPS = {";": r"[;\[\](){}]", "\t": "[\"'`\t|]", ",": r"^[-+/]?$|^ *+, *+$", " ": ""}
_UNSEEN = re.compile(r"\x1b\[[0-9;]*+m|[\ufeff\ufe0f\u200b-\u200f]")
# Plain characters for coloured, typeset and wide ones.
PLAIN = str.maketrans("🟦🟨🟥🟩🟪🟧⬜⬛□·•│┃║\u2212\u2013\u2014\n\xa0", "BYRGBY.....|||---  ")
PLAIN |= {0xFEE0 + code: code for code in range(33, 127)} | {0x2010: ord("-"), 0x2011: ord("-")}
# An array is one line, however it was wrapped, and so is a row with line ends in a quoted cell.
# Python before 3.11.5 may keep a possessive loop's failed turn, unless it ends in `|(?!)`.
_ARRAY = r"(?:[0-9]{1,2}[ :]{1,3})?\[(?:(?![a-zA-Z][0-9])[^\[\]]|(?!)){27,}+\]"
_LINE = re.compile(rf'{_ARRAY}|(?:[,;\t]"[^"]*+"(?![^,;\t\n])|(?!{_ARRAY}).|(?!))++|\n')


class Token(NamedTuple):
    """A `square`, `code`, `number` or `word`. Its key is in small letters, and p1 for Player 1."""

    kind: str
    text: str
    key: str
    after: str
    gap: str
    """What the marks after it amount to: a comma, a space, a tab or a semicolon."""


def split_lines(text: str) -> Lines:
    """Each line that is not empty, with its number."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"a diagram or list of moves may have at most {MAX_LENGTH:,} characters")
    lines, number = [], 1
    for line in _LINE.findall(_UNSEEN.sub("", plain_lines(text))):
        lines += [(number, line)] if line.strip(" \n") else []
        number += line.count("\n")
    return lines


def tokenize(text: str) -> list[Token]:
    """Every letter and digit of the text is in one of these."""
    found, tokens = list(_TOKEN.finditer(text := text.translate(PLAIN))), []
    for match, following in zip(found, [*found[1:], None], strict=False):
        kind, after = match.lastgroup or "", text[match.end() : following and following.start()]
        gap = next(gap for gap, marks in _GAPS.items() if re.search(marks, after))
        kind, key = ("word", kind) if kind in PLAYERS else (kind, match[0].lower())
        tokens.append(Token(kind, match[0], key, after, gap))
    return tokens


def has_move(tokens: list[Token]) -> bool:
    """Whether any token looks like a square or a code."""
    return any(token.kind in ("square", "code") and token.key not in PLAYERS for token in tokens)
