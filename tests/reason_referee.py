"""Confirms a review's reasons by the independent referee, from the JSON alone."""

import re

from referee import CORNERS, EDGES, SIDES, Referee, beside, normalised, parse, piece_of

COLORS = ["blue", "yellow", "red", "green"]
EVER = 99


def reach(referee, color, moves=EVER):
    """The squares and the pieces of every placement within some moves, if pieces may be reused."""
    own = set().union(*referee.placed[color])
    taken = {square for pieces in referee.placed for piece in pieces for square in piece}
    allowed = referee.board - taken - beside(own, EDGES)
    fresh = (beside(own, CORNERS) if own else {referee.starts[color]}) & allowed
    corners, squares, pieces = set(), set(), set()
    while fresh and moves:
        for piece in set(referee.hands[color]):
            for shape in piece:
                for ox, oy in {(x - px, y - py) for x, y in fresh for px, py in shape}:
                    if (covered := {(x + ox, y + oy) for x, y in shape}) <= allowed:
                        squares |= covered
                        pieces.add(piece)
        corners |= fresh
        fresh, moves = beside(squares, CORNERS) & allowed - corners, moves - 1
    return squares, pieces


def land(referee, color):
    return reach(referee, color)[0].union(*referee.placed[color])


def open_corners(referee, color):
    own = set().union(*referee.placed[color])
    return beside(own, CORNERS) & set().union(*referee.moves(color))


def follow(referee, line, *, one_round):
    referee, gone = referee.copy(), []
    for move in line:
        color = referee.turn()[0]
        if one_round and color in gone:
            break
        referee.play(move)
        gone.append(color)
    return referee


def confirmed(review, number, reason):
    """Whether a reason given for a move is a fact."""
    now = Referee(review["variant"], review["scoring"])
    for earlier in review["moves"][: number - 1]:
        now.place(COLORS.index(earlier["color"]), parse(earlier["move"]))
    judged = review["moves"][number - 1]
    lines = judged["line"], judged["alternative"]["line"]
    played, better = (parse(line[0]) for line in lines)
    own, color, kind = COLORS.index(judged["color"]), COLORS.index(reason["color"]), reason["kind"]
    rivals = [c for side in SIDES[now.variant] if own not in side for c in side]
    at_the_end = kind in ("unfinished", "single-square", "rival-finishes")
    bad, good = (follow(now, line, one_round=not at_the_end) for line in lines)
    numbers = list(map(int, re.findall(r"\b\d+\b", reason["text"])))
    squares = set().union(*map(parse, reason["squares"]))
    about_a_rival = kind in ("rival-finishes", "missed-block", "rival-room", "rival-corners")
    if color not in (rivals if about_a_rival else [own]) or (
        at_the_end and (bad.turn()[1] or good.turn()[1])
    ):
        return False
    match kind:
        case "unfinished":
            return bool(bad.hands[own]) and not good.hands[own]
        case "single-square":
            return len(played) == 1 and (bad.scores()[own], good.scores()[own]) == (15, 20)
        case "rival-finishes":
            return bool(good.hands[color]) and not bad.hands[color]
        case "centre":
            half = 3 if now.size == 20 else 2
            middle = {s for s in now.board if all(abs(v + 0.5 - now.size / 2) < half for v in s)}
            return not land(bad, own) & middle and squares == land(good, own) & middle != set()
        case "sealed":
            return squares == land(good, own) - land(bad, own) and numbers == [len(squares)]
        case "missed-block":
            return squares == land(bad, color) - land(good, color) and numbers == [len(squares)]
        case "dead-piece":
            dead, spared = (set(r.hands[own]) - reach(r, own)[1] for r in (bad, good))
            return _named_piece(reason["text"]) in dead - spared
        case "reserved-area":
            others = set().union(*(reach(now, c)[0] for c in now.colors if c != own))
            return not played & others and any(better & m for c in rivals for m in now.moves(c))
        case "small-piece":
            return numbers == [len(played), len(better)] == sorted(set(numbers))
        case "less-room" | "rival-room":
            counts = [len(reach(r, color, 2)[0]) for r in (bad, good)]
            return numbers == counts == sorted(set(counts), reverse=about_a_rival)
        case "fewer-corners" | "rival-corners":
            counts = [len(open_corners(r, color)) for r in (bad, good)]
            return numbers == counts == sorted(set(counts), reverse=about_a_rival)
        case "fewer-moves":
            return numbers == [len(r.moves(own)) for r in (bad, good)] == sorted(set(numbers))
        case "easy-piece":
            pieces = [piece_of(normalised(move)) for move in now.moves(own)]
            counts = [pieces.count(piece_of(normalised(move))) for move in (played, better)]
            return numbers == counts == sorted(set(counts), reverse=True)
    return False


def _named_piece(text):
    from blokus_fast import PIECES  # Only for the shape that goes with a name.

    name = text.partition("your ")[2]
    piece = PIECES[{"single square": "1", "domino": "2"}.get(name, name)]
    return piece_of(normalised(piece.orientations[0]))
