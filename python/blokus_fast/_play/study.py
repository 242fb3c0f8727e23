"""Going through a record and adding to it. None of this can alter the played game."""

import itertools
from collections.abc import Callable, Mapping, Sequence

from blokus_fast._play.desk import Desk, OutOfTurnError
from blokus_fast._play.events import By, Kind
from blokus_fast._play.played import PlayedGame, kind_of
from blokus_fast._play.roles import HOST
from blokus_fast._play.snapshot import Entry
from blokus_fast._play.tree import MARKS, Twig, twigs
from blokus_fast.move import Move
from blokus_fast.records import (
    Cursor,
    GameNode,
    Step,
    has_line,
    placement_of,
    played_nodes,
    steps_to,
    stop_line,
)


class Study:
    """The host's commands. Those that go somewhere return False if there is nowhere to go."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def begin(self) -> None:
        """Make the engines and clocks wait."""
        self._desk.use_aid(HOST, "study")
        self._desk.set_studying()

    def leave(self) -> None:
        """Go back to the played game, also from a retry."""
        desk = self._desk
        desk.keeper.read_changes()
        retry, desk.record.retry = desk.record.retry, None
        desk.return_to_play()
        if retry:
            desk.commit(lazily=True)
        desk.settle_in()

    def play_on(self, terms: Mapping[str, object] | None = None, *, save: bool = True) -> None:
        """Play from here. That is a retry, unless undo or redo could have brought the game here.

        In an unfinished record from elsewhere, it begins the played game, on these `terms`.
        """
        desk = self._desk
        desk.keeper.read_changes()
        record, steps = desk.record, steps_to(desk.cursor.node)
        games = sorted(filter(None, (record.retry, record.played)), key=lambda game: game.over)
        if same := next((game for game in games if game.steps == steps), None):
            record.retry = same if same is record.retry else None
        elif near := next((game for game in games if _can_reach(game, steps)), None):
            desk.use_aid(HOST, "study")
            record.retry = near if near is record.retry else None
            _travel(desk, near, steps)
        elif desk.cursor.board.is_game_over():
            return
        else:
            desk.use_aid(HOST, "study")
            retry = bool(record.played) or record.over
            record.begin(steps, desk.seating() | dict({} if retry else terms or {}), retry=retry)
        desk.return_to_play()
        if save:
            desk.commit(lazily=True)
        desk.settle_in()

    def step(self, count: int) -> bool:
        """Study the position up to `count` moves on, or back if negative."""
        return self._wander(lambda cursor: cursor.step(count))

    def switch_variation(self, step: int) -> bool:
        """Study another reply to the previous move."""
        return self._wander(lambda cursor: cursor.switch_variation(step))

    def go_to(self, number: int) -> bool:
        """Study the position after this many `moves`."""
        return self._visit(number, stations)

    def go_to_twig(self, index: int) -> bool:
        """Study one of the `tree`."""
        return self._visit(index, lambda cursor: [twig.node for twig in twigs(cursor)])

    def tree(self) -> list[Twig]:
        """All the moves and variations."""
        return list(twigs(self._desk.cursor))

    def go_to_main(self, number: int | None = None) -> bool:
        """Study the real game: after this many moves, or where the present variation leaves it."""

        def go(cursor: Cursor) -> bool:
            nodes = [cursor.game.root, *played_nodes(cursor.game)]
            if number is not None:
                found = nodes[number : number + 1] if number >= 0 else []
            else:
                main = {cursor.game.root, *cursor.game.mainline()}
                found = [n for n in cursor.line() if n in main][-1:] * (cursor.node not in main)
            if found:
                cursor.go_to_main(found[0])
            return bool(found)

        return self._wander(go)

    def try_move(self, move: Move | str) -> None:
        """Make a move for any colour, in a variation."""
        self._add(lambda cursor: cursor.play(move))

    def try_line(self, line: Sequence[Move | str]) -> None:
        """Make several, or none if one is illegal."""
        board = self._desk.cursor.board.copy()
        for move in line:
            board.push(move)

        def play(cursor: Cursor) -> None:
            for move in line:
                cursor.play(move)

        self.begin()
        self._add(play)

    def skip(self) -> None:
        """Pass over the colour to move, in a variation."""

        def skip(cursor: Cursor) -> None:
            if not cursor.skip():
                raise OutOfTurnError("no other colour can move")

        self._add(skip)

    def comment(self, text: str) -> None:
        """Replace the comment on the present position."""
        self._desk.catch_up()
        self._desk.cursor.node.comment = text.strip()
        self._desk.commit()

    def mark(self, sign: str) -> None:
        """Give the last move one of the MARKS, or with no sign take its mark away."""
        self._desk.catch_up()
        node = self._desk.cursor.node
        if not node.move or sign not in ("", *MARKS):
            raise ValueError(f"only a move can be marked, with one of {' '.join(MARKS)}")
        for name, _ in MARKS.values():
            node.properties.pop(name, None)
        if sign:
            node.properties[MARKS[sign][0]] = [MARKS[sign][1]]
        self._desk.commit()

    def promote(self) -> None:
        """Put this variation first. It takes the place of any main line but a played game."""
        self._variation()
        desk = self._desk
        results = Cursor(desk.record.game)
        desk.cursor.line()[-1].promote_to_main()
        if not desk.record.played:
            results.update_result()
        desk.commit()

    def delete_variation(self) -> None:
        """Take this variation out of the record. That ends any retry in it."""
        self._cut(self._variation())

    def delete_from_here(self) -> None:
        """Take out the last move and all that follows it, unless it is of the played game."""
        desk = self._desk
        desk.catch_up()
        if not desk.cursor.node.parent:
            raise OutOfTurnError("there is no move to delete")
        if desk.record.played or not desk.studying:
            self._variation()
        self._cut(desk.cursor.node)

    def _cut(self, node: GameNode) -> None:
        desk, record = self._desk, self._desk.record
        results = Cursor(record.game)
        desk.cursor.cut(node)
        if not record.played:
            results.update_result()
        if record.retry and not has_line(record.game.root, record.retry.steps):
            record.retry = None
        desk.commit()

    def _variation(self) -> GameNode:
        self._desk.catch_up()
        branch = self._desk.cursor.branch()
        if not (self._desk.studying and branch):
            raise OutOfTurnError("this is the real game, and no variation")
        return branch

    def _visit(self, index: int, nodes: Callable[[Cursor], list[GameNode]]) -> bool:
        def go(cursor: Cursor) -> bool:
            found = nodes(cursor)[index : index + 1] if index >= 0 else []
            if found:
                cursor.go_to(found[0])
            return bool(found)

        return self._wander(go)

    def _wander(self, go: Callable[[Cursor], bool]) -> bool:
        desk = self._desk
        desk.use_aid(HOST, "study")
        if moved := go(desk.cursor):
            desk.set_studying()
        return moved

    def _add(self, change: Callable[[Cursor], None]) -> None:
        desk = self._desk
        end = desk.record.end()
        change(desk.cursor)
        if not desk.blank or desk.record.played:
            stop_line(end)
        desk.commit()


def moves(desk: Desk) -> list[Entry]:
    """The moves up to the present position, and in study those that follow it."""
    cursor, entries = desk.cursor, []
    main, past, last = True, True, -1
    for parent, node in itertools.pairwise(cursor.line()):
        main = main and parent.variations[0] is node
        past = past and parent is not cursor.node
        if (placement := placement_of(node)) and (past or desk.studying):
            siblings = (other for other in parent.variations if other is not node)
            last += past
            entries.append(
                Entry(placement, False, main, list(filter(None, map(placement_of, siblings))))
            )
    if last >= 0:
        entries[last] = entries[last]._replace(current=True)
    return entries


def stations(cursor: Cursor) -> list[GameNode]:
    """The start, and the node of each of those moves."""
    return [cursor.game.root, *filter(placement_of, cursor.line()[1:])]


def _can_reach(game: PlayedGame, steps: list[Step]) -> bool:
    """A guest's moves are not the host's to take back or make again in this way."""
    known = [*game.steps, *(turn.step for turn in reversed(game.undone))]
    return not (game.over or game.guests) and known[: len(steps)] == steps


def _travel(desk: Desk, game: PlayedGame, steps: list[Step]) -> None:
    if len(steps) < len(game.turns):
        desk.note(game, Kind.BACK, By.HOST, to=len(steps))
    while len(game.turns) < len(steps):
        turn = game.undone[-1]
        desk.note(game, kind_of(turn.step), turn.by, turn.step, seat=turn.seat)
