"""Random games in random mixes of forms read back as themselves, or are refused with a cause."""

import collections
import random
import re

import pytest

import blokus_fast as bf
from blokus_fast.records import read_game
from records import writers

SEEDS = [range(600), pytest.param(range(600, 20_000), marks=pytest.mark.slow)]
# All that may stop an undamaged text: each of these could stand for two games.
AMBIGUOUS = "order is unclear|may be a name or a square|is given to [BYRG],"


def outcome(lines, given, rng, damage):
    """The board that the lines read as, or None if they are refused with a cause."""
    try:
        return read_game(writers.dressed(lines, rng), *given.values()).board()
    except ValueError as error:
        assert str(error).isprintable() and len(str(error).split()) > 3
        assert damage or re.search(AMBIGUOUS, str(error)), lines
        return None


def replayed(like, moves, openers):
    """The games that the moves make, where they are legal."""
    for opener in openers:
        board = bf.Board(like.variant, scoring=like.scoring, start=like.start)
        board.turn = opener
        try:
            for squares in moves:
                board.push(" ".join(squares))
        except ValueError:
            continue
        yield board


def damaged(entries, names, size, rng):
    """The entries with one move or label damaged."""
    at = rng.choice([0, -1, rng.randrange(len(entries))]) % len(entries)
    entry, which = entries[at], rng.randrange(len(entries[at].squares))
    square, rest = entry.squares[which], entry.squares[:which] + entry.squares[which + 1 :]
    moved = f"{chr(ord(square[0]) + rng.choice([0, 1]))}{int(square[1:]) + rng.choice([-1, 1])}"
    scraps = [moved, square[0], square[1:], square[:-1] + "o", f"{square}0", f"?{square[1:]}"]
    changes = [
        *({"squares": (*rest[:which], scrap, *rest[which:])} for scrap in scraps),
        {"squares": rest},
        {"squares": ()},
        {"squares": ("???",)},
        {"who": rng.choice(names)},
        {"who": entry.who[:-1] + "x"},
        {"piece": rng.choice(list(bf.PIECES))},
        {"number": str(rng.randrange(size))},
        None,
    ]
    change = rng.choice(changes)
    return [*entries[:at], *([entry._replace(**change)] if change else []), *entries[at + 1 :]]


def written_list(seed, damage):
    rng = random.Random(seed)
    board = writers.random_board(rng)
    (lines, given), names = writers.rules_of(board, rng), writers.names_of(board, rng)
    entries, opener = writers.entries_of(board, names, rng), board.root().turn
    entries = (damaged(entries, names, board.size, rng) or entries) if damage else entries
    form, labelled = rng.choice(["list", "list", "sheet", "columns"]), rng.random() < 0.6
    if opener and not labelled:
        lines.append(f"{str(opener).title()} opens")
    if form == "list":
        lines += writers.write_list(entries, rng, labelled=labelled)
    else:
        by_color = form == "columns" and len(names[0]) > 1 and all(e.who in names for e in entries)
        columns = names[opener:] + names[:opener] if by_color else None
        lines += writers.write_sheet(entries, rng, labelled=labelled, names=columns)
    return board, entries, names, lines, outcome(lines, given, rng, damage)


@pytest.mark.parametrize("seeds", SEEDS)
def test_a_list_reads_as_its_game(seeds):
    refused = 0
    for seed in seeds:
        board, _, _, lines, read = written_list(seed, damage=False)
        refused += read is None
        assert read is None or (read, read.history) == (board, board.history), (seed, lines)
    assert refused < len(seeds) / 100


@pytest.mark.parametrize("seeds", SEEDS)
def test_a_damaged_list_reads_as_no_other_game(seeds):
    counts = collections.Counter()
    for seed in seeds:
        board, entries, names, lines, read = written_list(seed, damage=True)
        # What is left may be a legal game, even where only a piece's name is, as in `4. L4`.
        left = [entry for entry in entries if entry.squares not in ((), ("???",))]
        openers = {0, board.root().turn, *(names.index(e.who) for e in left[:1] if e.who in names)}
        legal = [
            *replayed(board, [e.squares for e in left], openers),
            *replayed(board, [e.squares if e in left else [e.piece] for e in entries], openers),
        ]
        counts["refused" if read is None else "same" if read == board else "legal"] += 1
        assert read is None or read == board or read in legal, (seed, lines)
    assert counts["refused"] > len(seeds) / 2 and counts["same"] and counts["legal"]


def written_grid(seed, damage):
    rng = random.Random(seed)
    board = writers.random_board(rng)
    (lines, given), grid = writers.rules_of(board, rng), board.to_numpy()

    def spoil(labels):
        if damage == "label":
            labels[rng.randrange(len(labels))] = rng.choice([*labels, "?", "z", "0"])
        return labels

    if damage == "move":
        color, move = rng.choice(board.history)
        cells = rng.choice([move.cells, [rng.choice(move.cells)]])
        dx, dy = rng.choice([(0, 0), (0, 1), (1, 0)])
        for x, y in cells:
            grid[y, x] = -1
        for x, y in cells if rng.random() < 0.7 else ():
            grid[y - dy, x - dx] = color if dx or dy else rng.choice(board.colors)
    drawing, from_zero = writers.write_grid(grid, rng, spoil)
    names = writers.names_of(board, rng)
    if names[0][-1] == "1":  # Numbers name single colours only where each player has one.
        is_clear = board.info.players == len(names)
        names = [f"Player {c + (not from_zero)}" if is_clear else str(c) for c in board.colors]
    elif names[0] == "B" and board.info.sides == 2:
        names = list(map(str, board.colors))
    turn = writers.turn_of(board, names, rng)
    lines = [*lines, *drawing, *turn] if rng.random() < 0.5 else [*lines, *turn, *drawing]
    return board, grid, lines, outcome(lines, given, rng, damage)


def same(read, board):
    """Squares cannot show the bonus for ending on the single one."""
    return re.sub(":last=.*", "", read.to_text()) == re.sub(":last=.*", "", board.to_text())


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("damage", [None, "label"])
def test_a_grid_reads_as_its_position(seeds, damage):
    refused = 0
    for seed in seeds:
        board, _, lines, read = written_grid(seed, damage)
        refused += read is None
        assert read is None or same(read, board), (seed, lines)
    assert refused > len(seeds) / 3 if damage else refused < len(seeds) / 10


@pytest.mark.parametrize("seeds", SEEDS)
def test_a_grid_with_a_damaged_move_reads_as_what_is_drawn(seeds):
    refused = 0
    for seed in seeds:
        _, grid, lines, read = written_grid(seed, "move")
        refused += read is None
        if read is not None:
            rules = {"turn": read.turn, "scoring": read.scoring, "start": read.start}
            assert same(read, bf.Board.from_numpy(read.to_numpy(), read.variant, **rules))
            if not (read.to_numpy() == grid).all():
                # Where the text does not say which way up it is, the other way may be legal.
                assert (read.to_numpy()[::-1] == grid).all(), (seed, lines)
                assert not re.search("top|bottom", "".join(lines)), (seed, lines)
                with pytest.raises(ValueError):
                    bf.Board.from_numpy(grid, read.variant, **rules)
    assert refused > len(seeds) / 3
