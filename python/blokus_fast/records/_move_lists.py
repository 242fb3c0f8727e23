"""Reads a list of moves, as people type it or a spreadsheet saves it."""

import math
import re
from collections.abc import Iterator

from blokus_fast import _positions
from blokus_fast._positions import Captions, Colors, Lines, Play, has_move, tokenize
from blokus_fast._safe_text import quote
from blokus_fast.board import Board, position_of
from blokus_fast.move import Move
from blokus_fast.pieces import pieces_named
from blokus_fast.records._game import Game
from blokus_fast.variants import SCORINGS, STARTS, VARIANTS, Color, colors_named

_STATEMENTS = ("next", "last", "first", "variant", "scoring", "start")
# A note is about the rules only if it says so, or is no more than a variant's name.
_RULES = r"""(?ix) (?:variant|rules):[ ][^;]+ | (?:^|(?<=[:;][ ])) (?:blokus[ ])?
    (?:duo|junior|(?:two|three|[23]).players?|(?<=blokus[ ])(?:teams|solo)) (?=;|$)"""
_HINT = " (say so if the variant is not {}, another colour opens, or the start is any-corner)"


def read_moves(
    lines: Lines, variant: str | None, scoring: str | None, start: str | None
) -> tuple[Game, list[str]]:
    """The game that the moves make, and what was assumed. Titles and notes become its comments."""
    captions: Lines = []
    entries = list(_entries(lines, captions))
    plays = [(line, play) for line, play in entries if isinstance(play, Play) and play.move]
    if not plays:
        forms = "a list of moves, a game record, a diagram or a position text"
        raise ValueError(f"{quote(lines[0][1].strip())} does not begin {forms}")
    said, (opening, first) = Captions(captions), plays[0]
    variants, stated = said.variants(variant, None)
    if first.move and set(first.move.cells) & set(VARIANTS["duo"].starts):
        variants.sort(key=lambda name: VARIANTS[name].size)
    scoring, start = said.rule("scoring", scoring), said.rule("start", start)
    board = Board(variants[0], scoring=scoring or SCORINGS[0], start=start or STARTS[0])
    first_player = all(label.key != "p0" for _, play in plays for label in play.labels)

    def colors(name: str) -> list[Color]:
        return colors_named(name, board.info, first_player)

    openers = [color for fact in said.about("first") for color in colors(fact.value)]
    # Y and W name an opener only in a list that has other colours' names.
    keys = {label.key for _, play in plays for label in play.labels if colors(label.key)}
    labels = first.labels if not (plays[1:] and all(map(pieces_named, keys))) else []
    named = (color for label in labels for color in colors(label.key))
    fitting = (c for c in (Color.BLUE, *named) if not first.misfit(c, colors))
    fitting = (c for c in fitting if first.move and not board.why_illegal(first.move, c))
    opener = board.turn = next(iter(openers or fitting), Color.BLUE)
    # A lone title such as `Blue: ???`, for the colour before the opener, is a damaged first move.
    short = [(n, tokenize(line.lstrip("0123456789"))) for n, line in captions if n < opening]
    lone = [(n, c) for n, words in short if 0 < len(words) < 3 for c in colors(words[0].key)[:1]]
    if len(lone) == 1 and board.colors[opener - 1] == lone[0][1] and not openers:
        raise ValueError(f"line {lone[0][0]}: {lone[0][1]} has no move after it")
    # If one move has a letter or digit more than all the others, that was a square.
    *others, (line, most) = sorted(plays, key=lambda pair: len(pair[1].labels))
    for label in most.labels if others and len(others[-1][1].labels) < len(most.labels) else ():
        if len(label.text) == 1 and label.after == " " and most is not first:
            raise ValueError(f"line {line}: {quote(label.text)} may be a square that is cut short")
    notes, number, numbered_at = dict[int, list[str]](), 0, -1
    for line, entry in entries:
        made, skips = len(board.history), not all(map(board.count_moves, board.colors))
        steps = made - numbered_at, math.ceil((made - numbered_at) / len(board.colors))
        try:
            if isinstance(entry, str):
                notes.setdefault(made, []).append(entry)
            elif isinstance(entry, Play):
                _play(board, entry, colors)
            elif entry > number + 1 and entry - number not in steps and not skips:
                raise ValueError(f"the numbers jump to {entry}: add the missing move")
            else:
                number, numbered_at = entry, made
        except ValueError as error:
            hint = _HINT.format(board.variant) * (entry is first and "first piece" in str(error))
            raise ValueError(f"line {line}, move {made + 1}: {error}{hint}") from None
    turns = said.turns(position_of(board), len(board.colors), colors)
    for fact in said.about("next", "last") if board.turn not in turns else ():
        if fact.line > opening or opener not in turns:
            raise fact.error(f"does not fit the moves, after which {board.turn} is to move")
    game, assumed = Game.from_board(board), [board.variant] * (board.variant not in stated)
    for made, node in enumerate((game.root, *game.mainline())):
        node.comment = "\n".join(notes.get(made, ()))
    return game, assumed + [f"{opener} opens"] * bool(opener and not openers)


def read_move(text: str, board: Board) -> Move | None:
    """The next move, if the text is one with labels, such as `Blue a20`. They must fit it."""
    try:
        (play,) = (play for play in _positions.split_plays(text, []) if isinstance(play, Play))
    except ValueError:
        return None
    if cause := play.misfit(board.turn, lambda name: colors_named(name, board.info, 1)):
        raise ValueError(cause)
    return play.move if play.labels else None


def _entries(lines: Lines, captions: Lines) -> Iterator[tuple[int, Play | int | str]]:
    """Each play, move number and note with its line. Lines about the game go to `captions`."""
    sheet, earlier = _positions.Sheet(""), list[Play | int]()
    for number, line in lines:
        if (head := _positions.Sheet(line)).names and (not earlier or head.names == sheet.names):
            sheet = head
            captions += [(number, line)] * bool(Captions([(number, line)]).about("variant"))
            continue
        text, comment = [*re.split(r"#(?![0-9])", line, maxsplit=1), ""][:2]
        try:
            parts, note = sheet.read(line) or ([text], comment.strip("# "))
            captions += [(number, rule) for rule in re.findall(_RULES, note)]
            is_words = not has_move(tokenize(" ".join(parts)))
            if is_words and (not earlier or Captions([(number, text)]).about(*_STATEMENTS)):
                captions += [(number, line)] * (not has_move(tokenize(comment)))
                parts, note = [], line.strip("#,;\t ") * bool(tokenize(line))
            for part in parts:
                found = _positions.split_plays(part, earlier)
                earlier = (earlier + found)[:20]
                yield from ((number, entry) for entry in found)
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
        yield from [(number, note)] if note else ()


def _play(board: Board, play: Play, colors: Colors) -> None:
    for label in () if play.move else play.labels:
        if all(map(board.count_moves, colors(label.key))):
            raise ValueError(f"{quote(label.text)} has no move after it, and may not pass")
    if not play.move and all(map(board.count_moves, board.colors)):
        raise ValueError("a colour that can move may not pass: give its move")
    if not board.is_game_over() and (cause := play.misfit(board.turn, colors)):
        raise ValueError(cause + ": add the missing move" * cause.endswith("to move"))
    if play.move:
        board.push(play.move)
