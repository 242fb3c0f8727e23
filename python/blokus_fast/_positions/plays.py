"""Groups tokens into moves and their labels, in a line of text or in the row of a sheet."""

import contextlib
import csv
import re
from collections import defaultdict
from itertools import takewhile
from typing import NamedTuple

from blokus_fast._positions.captions import Colors
from blokus_fast._positions.codes import read_code
from blokus_fast._positions.tokens import COLOR_WORD, PLAYERS, Token, has_move, tokenize
from blokus_fast._safe_text import quote
from blokus_fast.move import Move
from blokus_fast.pieces import PIECES, pieces_named
from blokus_fast.variants import COLOR_NAMES, Color

_PASS, _WHO = "pass(?:es|ed)?|skip(?:s|ped)?|blocked|0000", rf"{COLOR_WORD}|p(?:layer ?)?[0-4]"
_WORDS = r"round \d++|move[sd]?|turn|play(?:s|ed|er(?=: [a-z]))?|place[sd]|puts?|piece|at|on|then"
_FILLER = rf"(?i)['\u2019]s\b|\b(?:{_WORDS})\b|^ *+[-*+] \[x\](?= )"
# Two characters stand for each token: its role, then its gap. A square that has lost a character
# must not pass for a weak label. Spaces and tabs join squares only if those form a piece.
_GROUP = r"(\?.|(?<=s,)[nw].|(?<=s )w\$|w,(?=s))|(?:s,)+s.|s([ \t])(?:s\2)*s(?!,s).|.."
_PIECE = rf"(?<![\w,])(?<!player )(?:{'|'.join(PIECES)})"
_PLACED = rf"(?i){_PIECE}(?:\s++|[/:])[0-7](?:[\s@]++|:)[a-z][0-9]++\b(?![ ,-]*+[a-z]\d)"
_NUMBERS = r"(?:move|turn|round|ply|step|) ?(?:#|no\.?|nr\.?|number|)"
_MOVES, _TURNS = f"{_WHO}|colou?r|squares|cells|coordinates", "moves?|turn|round|ply|step|minutes"
_HEADING = rf"(?: ?(?:{_MOVES}|{_TURNS}|square|player|piece|played|placement|n[or]\.?|#))+"
_NOTES = re.compile("comment|note|remark|(best|better|hint|alternative|suggest|anchor|corner)")


class Play(NamedTuple):
    """A move, or None for a pass, with the colours, players and pieces that are named for it."""

    labels: list[Token]
    move: Move | None

    def misfit(self, turn: Color, colors: Colors) -> str | None:
        """How a label contradicts the move, if one does. Y may be a colour or a piece."""
        for _, name, key, *_ in self.labels:
            if (move := self.move) and move.piece not in pieces_named(key):
                if pieces_named(key) and not colors(key):
                    return f"{move} is the piece {move.piece}, not {quote(name)}"
                if turn not in colors(key):
                    return f"{move} is given to {name}, but {turn} is to move"
        return None


def split_plays(text: str, earlier: list[Play | int]) -> list[Play | int]:
    """The plays and move numbers. Some `earlier` ones show the writer's habits."""
    numbered = any(isinstance(entry, int) for entry in earlier) if earlier else None
    names = (n for play in earlier if isinstance(play, Play) for n in play.labels if n.after == " ")
    bare = not earlier or any(name.kind == "square" or pieces_named(name.key) for name in names)
    if not (numbered and re.match(r"\W*+2\s++[01]\s", text)):  # Else: move 2, with the piece 1.
        text = re.sub(_PLACED, lambda placed: str(_move(placed[0]) or placed[0]), text)
    tokens = tokenize(re.sub(_FILLER, " ", text))
    shape, labels, plays, last = "", list[Token](), list[Play | int](), None
    for at, token in enumerate(tokens):
        shape += _role(tokens, at, shape[-2:], numbered, bare) + token.gap
    for match in re.finditer(_GROUP, re.sub(r"[ ,]\Z", "$", shape)):
        group, role = tokens[match.start() // 2 : match.end() // 2], match[0][0]
        if match[1]:
            raise ValueError(f"cannot read {quote(group[0].text)}: put # before a note")
        whole = ",".join(token.text for token in group)
        words = whole.split(",") if match[2] and not _move(whole) else [whole]
        for word in words if role in "scp" else ():
            move = Move(word) if role == "s" else read_code(word) if role == "c" else None
            plays.append(last := Play(labels, move))
            labels = []
        plays += [int(whole)] if role == "n" else []
        labels += group * (role in "lw")
        # Labels belong to the move after them, or else to the one before.
        if last and (match.end() == len(shape) or ";" in group[-1].after):
            last.labels.extend(labels)
            labels, last = [], None
    return [*plays, Play(labels, None)] if labels else plays


def _role(tokens: list[Token], at: int, previous: str, numbered: bool | None, bare: bool) -> str:
    """Square, code, pass, number of a move, label or weak label, by its initial; or else ?."""
    (kind, text, key, after, gap), ahead = tokens[at], tokens[at + 1 : at + 7]
    pieces, near = pieces_named(key), tokens[max(at - 6, 0) : at + 7]
    small = any(token.kind == "square" and token.text.islower() for token in near)
    if re.fullmatch(_PASS, key) or kind == "code":
        return "c" if kind == "code" else "p"
    if kind == "square":
        # L4 may be a piece, and P1 a player, if its form or the squares after it show that.
        run = [token.text for token in takewhile(lambda t: t.kind == "square", ahead)]
        run = [name for name in run if not (small and name.isupper())]
        is_marked = ":" in after or (text.isupper() and (small or re.match("[])*]", after)))
        is_piece = (len(run) < 2 or ahead[0].gap == gap) and _move(",".join([text, *run]))
        is_open = bare and is_piece and gap == " " and text.isupper() and not is_marked
        rest = is_open and previous[:1] != "s" and _move(" ".join(run))
        if rest and (rest.piece in pieces or key in PLAYERS):
            raise ValueError(f"{text} may be a name or a square: write [{text}], or use commas")
        heads = not is_piece if run else key in PLAYERS and has_move(ahead)
        is_name = is_marked or (heads and previous[:1] != "s" and ";" not in after)
        is_joined = previous == "s," or (gap == "," and run)
        return "l" if (pieces or key in PLAYERS) and is_name and not is_joined else "s"
    if kind == "number":
        is_dotted = after[:1] in (".", ")") or (at and tokens[at - 1].after.endswith("#"))
        is_count = numbered or (numbered is None and (key != "2" or gap == ","))
        return "n" if is_dotted or (is_count and not at and "]" not in after) else "?w"[any(pieces)]
    is_weak = len(key) == 1 and (text.islower() or not small)
    return "?" if not (pieces or key in COLOR_NAMES or key in PLAYERS) else "w" if is_weak else "l"


def _move(text: str) -> Move | None:
    with contextlib.suppress(ValueError):
        return Move(text)
    return None


class Sheet:
    """The columns under a header, if the line is one. A column of any name may hold the moves."""

    def __init__(self, line: str) -> None:
        self.names, self._moves = list[str](), set[int]()
        for mark in "" if has_move(tokenize(line)) or re.match(r"#+ \w", line) else ",;\t|":
            names = [name[:60].lower() for name in _cells(line, mark)]  # Each row reads them again.
            known = [name for name in names if re.fullmatch(_HEADING, name.split(" (")[0])]
            if names[1:] and len(known) > 2 * any(re.match(rf"\d|{_PASS}", n) for n in names):
                self.names, self._mark = names, mark

    def read(self, line: str) -> tuple[list[str], str] | None:
        """The text of each colour's move in a row, and its notes. None if the line is no row."""
        cells = _cells(line, self._mark) if self.names else []
        if len(cells) < 2 or any(cells[len(self.names) :]):
            return None
        row = list(enumerate(zip(self.names, cells, map(tokenize, cells), strict=False)))
        prose = (re.search("[a-z]{3}", re.sub(f"(?i){_WHO}|[a-z]+omino", "", c)) for c in cells)
        bare = {at: len(t) for at, (_, _, t) in row if not next(prose) and has_move(t)}
        most = max((n for at, n in bare.items() if not _NOTES.match(self.names[at])), default=0)
        alone = [at for at, cell in enumerate(cells) if re.search(rf"(?i)[a-z]\d|{_PASS}", cell)]
        parts, notes, owner, number = defaultdict[str, list[str]](list), [], "", ""
        for at, (name, cell, tokens) in row:
            owner = who[0].title() if (who := re.search(rf"\b(?:{_WHO})\b", name)) else owner
            self._moves |= {at} if has_move(tokens) and (at in bare or not most) else set()
            is_label = re.fullmatch(f"{_WHO}|{_PASS}|[bwyrg]", cell.lower())
            if has_move(tokens) and alone == [at] and _NOTES.match(name) and self._moves - {at}:
                raise ValueError(f"{quote(cell)} may be a move, but it is under {quote(name)}")
            heads = _WHO if cell in ("3", "4", "5") and most >= int(cell) else _MOVES  # A count.
            # Commas may have split a move, so one square beside one square is no note.
            if (noted := _NOTES.match(name)) and (at not in bare or (most and most + bare[at] > 2)):
                notes += [f"{name}: {cell}" if noted[1] else cell] * bool(cell)
            elif re.search("(?:piece|shape|tile)(?!s? [lrp])", name) and pieces_named(cell):
                parts[owner].insert(0, f"[{cell}]")
            elif re.fullmatch("player|colou?r|side|who", name) and (is_label or cell.isdecimal()):
                parts[owner].insert(0, "player " * cell.isdecimal() + f"{cell}:")
            elif tokens and (at in self._moves or is_label or re.fullmatch(heads, name)):
                parts[owner].append(cell)
            elif cell.rstrip(".").isdecimal():
                number = number or f"{cell}." * bool(name and re.fullmatch(_NUMBERS, name))
            elif tokens:
                notes.append(f"{name}: {cell}")
        first = COLOR_NAMES[[*re.findall(rf"\b(?:{COLOR_WORD})\b", str(self.names[:9])), "b"][0]]
        owners = sorted(parts, key=lambda o: (COLOR_NAMES.get(o.lower(), first) - first) % 4)
        return ["\t".join([number, f"{o}:", *parts[o]]) for o in owners], "; ".join(notes)


def _cells(line: str, mark: str) -> list[str]:
    reader = csv.reader([line.replace("\n", " ")], delimiter=mark, skipinitialspace=True)
    return [cell.strip().strip("*`") for cell in next(reader)]
