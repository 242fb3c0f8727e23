"""Lines of play as values, which find their nodes in any copy of a record."""

from collections.abc import Iterable

from blokus_fast.board import Board
from blokus_fast.records import _replay
from blokus_fast.records._conventions import color_id
from blokus_fast.records._node import GameNode, add_node
from blokus_fast.records._sgf import Properties

Step = tuple[tuple[str, tuple[str, ...]], ...]
"""The properties by which a node changes the board. A node that only holds notes has none."""

_COLOR_IDS = frozenset("BW1234")
_PLACING = _COLOR_IDS | _replay.SETUP_NAMES


def step_of(properties: Properties) -> Step:
    """A node's step."""
    names = _PLACING.intersection(properties)
    if len(names) == 1 and names <= _COLOR_IDS:  # As nearly always.
        (name,) = names
        return ((name, tuple(properties[name])),)
    if names.isdisjoint(_COLOR_IDS) and "".join(properties.get("PL", ())) in _COLOR_IDS:
        names |= {"PL"}
    return tuple((name, tuple(properties[name])) for name in sorted(names))


def is_move(step: Step) -> bool:
    """Whether a step holds a move, and not only setup or a change of turn."""
    return any(name in _COLOR_IDS for name, _ in step)


def move_step(board: Board) -> Step:
    """The step of the last move on a board."""
    color, move = board.history[-1]
    return ((color_id(board, color), (str(move),)),)


def turn_step(board: Board) -> Step:
    """The step that gives the turn to the colour that has it on a board."""
    return (("PL", (color_id(board, board.turn),)),)


def skip_step(board: Board) -> Step | None:
    """The step that passes over the colour to move; None if no other can move."""
    after = board.copy()
    after.turn = (board.turn + 1) % len(board.colors)
    return None if after.turn == board.turn else turn_step(after)


def after_step(board: Board, step: Step) -> Board:
    """A new board. Raises ValueError if the step is against the rules."""
    return _replay.apply(board.copy(), _properties(step))


def steps_to(node: GameNode) -> list[Step]:
    """The steps from the root's position to a node's."""
    steps = []
    while node.parent:
        steps.append(step_of(node.properties))
        node = node.parent
    return [step for step in reversed(steps) if step]


def follow(node: GameNode, steps: Iterable[Step]) -> GameNode:
    """The node that these steps lead to. Those that the record lacks are added, unchecked."""
    for step in steps:
        node = _find(node, step) or add_node(_past_notes(node), _properties(step))
    return _past_notes(node)


def has_line(node: GameNode, steps: Iterable[Step]) -> bool:
    """Whether the record has these steps after a node, in any variation."""
    for step in steps:
        if not (found := _find(node, step)):
            return False
        node = found
    return True


def is_stop(node: GameNode) -> bool:
    """Whether a node is only there to end a line, so that its siblings are variations."""
    return bool(node.parent) and not (node.properties or node.variations)


def stop_line(node: GameNode) -> None:
    """Make whatever follows a node a variation."""
    if node.variations and not is_stop(node.variations[0]):
        node.variations = [child for child in node.variations if not is_stop(child)]
        add_node(node, {})
        node.variations.insert(0, node.variations.pop())


def end_main_line_at(node: GameNode) -> None:
    """Make the main line lead to a node, and no further. Nothing is taken out."""
    stop_line(node)
    while parent := node.parent:
        if len(parent.variations) > 1:
            others = (n for n in parent.variations if n is not node and not is_stop(n))
            parent.variations = [node, *others]
        node = parent


def split_off_move(node: GameNode) -> GameNode:
    """Give a node's move a node of its own, so that there is a place just before it."""
    name, later = _replay.move_name(node.properties) or "", node.variations
    node.variations = []
    child = add_node(node, {name: node.properties.pop(name)})
    child.variations = later
    for grandchild in later:
        grandchild.parent = child
    return child


def _properties(step: Step) -> Properties:
    return {name: list(values) for name, values in step}


def _find(node: GameNode, step: Step) -> GameNode | None:
    if node.variations and len(step) == 1:  # Nearly always, it is the next node's only property.
        ((name, values),) = step
        if node.variations[0].properties == {name: list(values)} and name in _COLOR_IDS:
            return node.variations[0]
    pending = node.variations[::-1]
    while pending:
        node = pending.pop()
        if (own := step_of(node.properties)) == step:
            return node
        if not own:
            pending += reversed(node.variations)
    return None


def _past_notes(node: GameNode) -> GameNode:
    for child in node.mainline():
        if step_of(child.properties) or is_stop(child):
            break
        node = child
    return node
