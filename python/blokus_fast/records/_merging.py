"""Two versions of one record: whether one has all of the other, and how to join them."""

import collections

from blokus_fast.records._node import GameNode
from blokus_fast.records._sgf import write_tree
from blokus_fast.records._steps import Step, is_stop, step_of


def covers(new: GameNode, old: GameNode) -> bool:
    """Whether nothing is lost if one tree takes another's place."""
    pending = [(new, old)]
    while pending:
        new, old = pending.pop()
        kept = (
            old.comment in new.comment
            if name == "C"
            else new.properties.get(name, [])[: len(values)] == values
            for name, values in old.properties.items()
        )
        ours, theirs = _children(new), _children(old)
        if not (all(kept) and theirs.keys() <= ours.keys()):
            return False
        pending += ((ours[key], child) for key, child in theirs.items())
    return True


def carry_over(base: GameNode | None, ours: GameNode, theirs: GameNode) -> None:
    """Make in `theirs` the changes that `ours` has made since `base`, which uses `ours` up.

    Where both have changed something, nothing is deleted, and two comments are joined.
    """
    pending = [(base, ours, theirs)]
    while pending:
        base, ours, theirs = pending.pop()
        _carry_properties(base.properties if base else {}, ours, theirs)
        before, own, other = _children(base) if base else {}, _children(ours), _children(theirs)
        for key, child in own.items():
            if key in other:
                pending.append((before.get(key), child, other[key]))
            elif key not in before or write_tree(before[key]) != write_tree(child):
                child.parent = theirs
                theirs.variations.append(child)
        for key in (before.keys() - own.keys()) & other.keys():
            if write_tree(before[key]) == write_tree(other[key]):
                theirs.variations.remove(other[key])


def _carry_properties(before: dict[str, list[str]], ours: GameNode, theirs: GameNode) -> None:
    for name in before | ours.properties:
        old, own, other = before.get(name), ours.properties.get(name), theirs.properties.get(name)
        if own == old:
            continue
        if name == "C" and other != old:
            if ours.comment not in theirs.comment:
                lead = "" if theirs.comment in ours.comment else f"{theirs.comment}\n"
                theirs.comment = lead + ours.comment
        elif own is not None:
            theirs.properties[name] = own
        elif other == old:
            del theirs.properties[name]


def _children(node: GameNode) -> dict[tuple[Step, int], GameNode]:
    """By their steps, and their order among those with the same step."""
    seen, found = collections.Counter[Step](), {}
    for child in node.variations:
        if not is_stop(child):
            step = step_of(child.properties)
            found[step, seen[step]] = child
            seen[step] += 1
    return found
