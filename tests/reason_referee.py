"""Confirms a review's reasons by the independent referee, from the JSON alone."""

import re

from referee import CORNERS, EDGES, SIDES, Referee, beside, normalised, parse, piece_of, size_of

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


def after(referee, color, move):
    """None if the move is illegal."""
    if move not in referee.moves(color):
        return None
    referee = referee.copy()
    referee.place(color, move)
    return referee


def cells(referee, color):
    return set().union(*referee.placed[color])


def dead(referee, color):
    return set(referee.hands[color]) - reach(referee, color)[1]


def squares_of(names):
    return set().union(*map(parse, names))


def named_squares(text):
    return squares_of(re.findall(r"\b[a-t]\d+\b", text))


def named_piece(text, lead):
    """The piece that follows some words, or None."""
    from blokus_fast import PIECES  # Only for the shape that goes with a name.

    if not (found := re.search(rf"{lead} (single square|domino|[A-Z]\d?)\b", text)):
        return None
    piece = PIECES[{"single square": "1", "domino": "2"}.get(found[1], found[1])]
    return piece_of(normalised(piece.orientations[0]))


def does(before, color, move, rivals, text, area=None, gate=None):
    """Whether a move does what a phrase says to one of the rivals, with this area and gate."""
    if not (then := after(before, color, move)):
        return False
    named = [c for c in rivals if re.search(rf"\b{COLORS[c]}\b", text)] or rivals
    around = re.compile(r"the area around \w+")
    at, heart = named_squares(around.sub("", text)), named_squares(" ".join(around.findall(text)))
    piece = piece_of(normalised(move))
    if named_piece(text, "(?:with|places?) the") not in (None, piece) or not at <= move:
        return False
    if (gate is not None and not (gate and gate <= move)) or (at and gate not in (None, at)):
        return False

    def shown(true):
        return heart <= true and (area is None or heart <= area <= true)

    def lost(rival, moves):
        return reach(before, rival, moves)[0] - reach(then, rival, moves)[0] - move

    def opened():
        return reach(then, color, 1)[0] - reach(before, color, 1)[0]

    def against(rival):
        half, size = 3 if before.size == 20 else 2, before.size
        middle = {s for s in before.board if all(abs(v + 0.5 - size / 2) < half for v in s)}
        own, wall = cells(before, color), cells(before, rival)
        match text.split()[0].removesuffix("s"), text.split()[1]:
            case "seal", _:
                return bool(heart) and shown(lost(rival, EVER))
            case "spoil", _:
                spoilt = named_piece(text, "for \\S+")
                return spoilt in dead(then, rival) - dead(before, rival)
            case "slip", _:
                gaps = {
                    (x, y)
                    for x, y in move
                    for px, py in beside({(x, y)}, CORNERS) & own
                    if {(x, py), (px, y)} <= wall
                }
                return bool(at) and at <= gaps and shown(opened())
            case "get", "to":
                return bool(move & middle) and not middle & (own | wall) and shown(middle)
            case "get", "in":
                return bool(heart) and shown(lost(rival, 2))
            case "cut", _:
                return bool(at) and at <= open_corners(before, rival) and shown(lost(rival, 1))
            case "open", _:
                return bool(heart) and shown(opened())
            case "place", "the":
                return sum(piece_of(normalised(m)) == piece for m in before.moves(color)) <= 3
            case "place", "your":
                return not then.hands[color]
            case "place", number:
                return int(number) == len(move)
            case "keep", _:
                return [size_of(left) for left in then.hands[color]] == [1]
        return False

    return any(map(against, named))


def confirmed(review, number, reason):
    """Whether all that a reason for a move says, and draws, is a fact."""
    now = Referee(review["variant"], review["scoring"])
    for earlier in review["moves"][: number - 1]:
        now.place(COLORS.index(earlier["color"]), parse(earlier["move"]))
    judged = review["moves"][number - 1]
    lines = judged["line"], judged["alternative"]["line"]
    played, better = (parse(line[0]) for line in lines)
    own, color, kind = COLORS.index(judged["color"]), COLORS.index(reason["color"]), reason["kind"]
    rivals = [c for side in SIDES[now.variant] if own not in side for c in side]
    text, area, gate = reason["text"], squares_of(reason["squares"]), squares_of(reason["gate"])
    numbers = list(map(int, re.findall(r"\b\d+\b", text)))
    bad, good = after(now, own, played), after(now, own, better)
    if "reply" in reason:
        return _punishes(now, own, rivals, played, better, reason)
    if reason["remedy"] and not does(now, own, better, rivals, reason["remedy"]):
        return False
    if kind.startswith("missed-"):
        phrase = text.removeprefix("misses the chance to ")
        return not gate & played and does(now, own, better, rivals, phrase, area, gate)
    match kind:
        case "single-square":
            return len(played) == 1 and bool(bad.hands[own]) and not dead(good, own)
        case "saved-hole":
            piece = named_piece(text, "your own")
            places = (move for move in now.moves(own) if piece_of(normalised(move)) == piece)
            return piece in dead(bad, own) - dead(good, own) and area == set().union(*places)
        case "saved-piece":
            end, piece = follow(now, lines[1], one_round=False), named_piece(text, "spends the")
            spent = (piece_of(normalised(move)) for move in (played, area))
            return set(spent) == {piece} and area in end.placed[own] and named_squares(text) <= area
        case "reserved-area":
            others = set().union(*(reach(now, c)[0] for c in now.colors if c != own))
            return not played & others and any(better & m for c in rivals for m in now.moves(c))
        case "small-piece":
            return numbers == [len(played), len(better)] == sorted(set(numbers))
    at_the_end = kind in ("unfinished", "rival-finishes")
    bad, good = (follow(now, line, one_round=not at_the_end) for line in lines)
    if (at_the_end and (bad.turn()[1] or good.turn()[1])) or "the engine's line" not in text:
        return False
    match kind:
        case "unfinished":
            return bool(bad.hands[own]) and not good.hands[own]
        case "rival-finishes":
            return color in rivals and bool(good.hands[color]) and not bad.hands[color]
        case "less-room":
            return numbers == [len(reach(r, own, 2)[0]) for r in (bad, good)] == sorted({*numbers})
        case "fewer-corners":
            return numbers == [len(open_corners(r, own)) for r in (bad, good)] == sorted({*numbers})
    return False


def _punishes(now, own, rivals, played, better, reason):
    bad, good = after(now, own, played), after(now, own, better)
    line = bad.copy()
    for name, move in zip(reason["reply_colors"], reason["reply"], strict=True):
        rival, moves = line.turn()
        if COLORS.index(name) != rival or (reply := parse(move)) not in moves:
            return False
        line.place(rival, reply)
    area, gate = squares_of(reason["squares"]), squares_of(reason["gate"])
    lead, phrase = f"lets {COLORS[rival]} ", reason["text"].split(" ", 2)[2]
    if rival not in rivals or not reason["text"].startswith(lead):
        return False
    if reason["kind"] == "spot":
        if not named_squares(phrase) == gate == reply & better != set():
            return False
    elif not does(bad, rival, reply, [own], phrase, area, gate):
        return False

    remedy, in_spite = reason["remedy"], after(good, rival, reply)
    if "stops that reply" in remedy:
        return in_spite is None and named_squares(remedy) <= reply & better
    if "in spite of" in remedy and (piece := named_piece(remedy, "your")):
        return piece not in dead(in_spite, own)
    if "in spite of" in remedy:
        moves = {"block": EVER, "detour": 2, "cut-off": 1}[reason["kind"]]
        return 2 * len(area & (reach(in_spite, own, moves)[0] | better)) > len(area)
    if remedy.startswith("stands in"):
        return not area <= reach(in_spite, rival, 1)[0]
    return not remedy or does(now, own, better, rivals, remedy)
