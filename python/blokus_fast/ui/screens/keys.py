"""The game screen's keys: what they do, the reminders at the bottom and the help."""

from textual.binding import Binding, BindingType

from blokus_fast._controller.snapshot import Snapshot

_ACTIONS = {
    "tab": "cycle(1)",
    "shift+tab": "cycle(-1)",
    **{str(size): f"cycle(1, {size})" for size in range(1, 6)},
    "left": "arrow(-1, 0)",
    "right": "arrow(1, 0)",
    "up": "arrow(0, 1)",
    "down": "arrow(0, -1)",
    "r": "rotate(True)",
    "R": "rotate(False)",
    "f": "flip(True)",
    "F": "flip(False)",
    "space": "next_place(1)",
    "b,backspace": "next_place(-1)",
    "enter": "place",
    "escape": "drop",
    "u,ctrl+z": "undo",
    "y,ctrl+y": "redo",
    "h": "hint",
    "left_square_bracket,pageup": "step(-1)",
    "right_square_bracket,pagedown": "step(1)",
    "home": "step(-1000000)",
    "end": "step(1000000)",
    "v": "variation(1)",
    "p": "pause",
    "a": "switch('analysis')",
    "e": "switch('evaluation')",
    "t": "switch('territory')",
    "c": "switch('letters')",
    "s": "save",
    "n": "app.new_game",
    "question_mark,f1": "help",
    "q": "app.quit",
}
BINDINGS: list[BindingType] = [Binding(keys, action) for keys, action in _ACTIONS.items()]

HELP = """\
[b]Pieces[/]                                [b]Game[/]
[$accent]Tab[/]     next piece that fits          [$accent]h[/]    hint; again for another
[$accent]1[/] to [$accent]5[/]  next piece of that size       [$accent]u y[/]  undo, redo
[$accent]Arrows[/]  move it                       [$accent]s[/]    save under a name
[$accent]r R[/]     rotate right, left            [$accent]n q[/]  new game, quit
[$accent]f F[/]     flip sideways, upside down
[$accent]Space b[/] next, previous legal place    [b]Study[/]
[$accent]Enter[/]   place it                      [$accent]p[/]    pause the engines, play on
[$accent]Esc[/]     put it back                   [$accent]\\[ ][/]  one move back, forward
                                      [$accent]v[/]    next variation
[b]Mouse[/]                                 [$accent]a e[/]  analysis, evaluation bar
Click a piece, then the board.        [$accent]t[/]    territory
The wheel rotates; right click flips. [$accent]c[/]    letters on the colours

[b]Rules[/]  Your first piece covers your start square. Each later one
touches your own colour at a corner and never along an edge. Each
square left in your tray at the end costs a point.

[b]Marks[/]  <> open corner   ╺╸ last move   \\[] fits   >< clashes"""


def reminders(state: Snapshot, *, holding: bool) -> list[tuple[str, str, str]]:
    """The most useful (key, label, action) entries now, most useful first."""
    hint, undo = ("h", "hint", "hint"), ("u", "undo", "undo")
    piece, new = ("Tab", "piece", "cycle(1)"), ("n", "new game", "app.new_game")
    steps = [("[", "back", "step(-1)"), ("]", "forward", "step(1)")]
    views = [(name[0], name, f"switch('{name}')") for name in ("territory", "analysis")]
    bar = ("e", "eval", "switch('evaluation')")
    if holding:
        keys = [
            ("Enter", "place", "place"),
            ("Space", "next", "next_place(1)"),
            ("r", "rotate", "rotate(True)"),
            ("f", "flip", "flip(True)"),
            *(piece, ("Esc", "drop", "drop"), hint, undo),
        ]
    elif state.board.is_game_over():
        keys = [
            new,
            ("Home", "first move", "step(-1000000)"),
            steps[0],
            undo,
            ("s", "save", "save"),
        ]
    elif state.studying:
        keys = [*steps, ("p", "play on", "pause"), *views, piece, hint, bar, new]
    else:
        keys = [piece, hint, undo, ("y", "redo", "redo"), views[0], bar, views[1]]
        keys += [("p", "pause", "pause"), new]
    return [*keys, ("?", "help", "help"), ("q", "quit", "app.quit")]
