"""The game screen's keys: what they do, the reminders at the bottom and the help."""

from textual.binding import Binding, BindingType

from blokus_fast._play import Snapshot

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
    "h": "hint",
    "left_square_bracket,pageup": "step(-1)",
    "right_square_bracket,pagedown": "step(1)",
    "t": "switch('territory')",
    "c": "switch('letters')",
    "question_mark,f1": "help",
    "q": "app.quit",
}
_GAME_ACTIONS = {
    "r": "rotate_or_review",
    "u,ctrl+z": "undo",
    "y,ctrl+y": "redo",
    "home": "step(-1000000)",
    "end": "step(1000000)",
    "v": "variation(1)",
    "p": "pause",
    "a": "switch('analysis')",
    "e": "switch('evaluation')",
    "m": "switch('moves')",
    "number_sign": "switch('numbers')",
    "g": "ask_move",
    "o": "real_game",
    "x": "mistake(1)",
    "X": "mistake(-1)",
    "i": "retry",
    "T": "threats",
    "P": "promote",
    "D": "delete",
    "C": "comment",
    "S": "skip",
    "L": "resign",
    "s": "save",
    "n": "app.new_game",
}
PLACING: list[BindingType] = [Binding(keys, action) for keys, action in _ACTIONS.items()]
GAME: list[BindingType] = [Binding(keys, action) for keys, action in _GAME_ACTIONS.items()]

# Keys are in braces.
_HELP = """\
[b]Pieces[/]                              [b]Game[/]
{Tab}     next piece that fits        {h}    hint; again for another
{1} to {5}  next piece of that size     {u y}  undo, redo   {L} resign
{Arrows}  move it                     {s}    save as      {S} skip a turn
{r R}     rotate; so does the wheel   {n q}  new game, quit
{f F}     flip; so does a right click [b]Study[/]
{Space b} next, previous legal place  {p}    pause the engines, play on
{Enter}   place it; so does a click   {\\[ ]}  back, forward  {g} go to a move
{Esc}     put it back                 {v o}  next variation, real game
[b]Coach[/]                               {P D}  promote, delete variation
{r}       review, with no piece held  {C}    comment      {m} move list
{x X}     next, previous mistake      {a e}  analysis, evaluation bar
{i T}     retry my mistakes, threats  {t c #} territory, letters, numbers

[b]Rules[/]  Your first piece covers your start square. Each later one
touches your own colour at a corner and never along an edge. Each
square left in your tray at the end costs a point.

[b]Marks[/]  <> open corner   ╺╸ last move   \\[] fits   >< clashes
       () a better move   !! a reply or threat   ░░ the area at stake"""
HELP = _HELP.replace("{", "[$accent]").replace("}", "[/]")


def reminders(state: Snapshot, *, holding: bool) -> list[tuple[str, str, str]]:
    """The most useful (key, label, action) entries now, most useful first."""
    hint, undo = ("h", "hint", "hint"), ("u", "undo", "undo")
    piece, new = ("Tab", "piece", "cycle(1)"), ("n", "new game", "app.new_game")
    steps = [("[", "back", "step(-1)"), ("]", "forward", "step(1)")]
    views = [(name[0], name, f"switch('{name}')") for name in ("territory", "analysis")]
    bar = ("e", "eval", "switch('evaluation')")
    review = ("r", "review", "review")
    if holding:
        keys = [
            ("Enter", "place", "place"),
            ("Space", "next", "next_place(1)"),
            ("r", "rotate", "rotate(True)"),
            ("f", "flip", "flip(True)"),
            *(piece, ("Esc", "drop", "drop"), hint, undo),
        ]
    elif state.verdict:
        keys = [
            review,
            new,
            ("Home", "first move", "step(-1000000)"),
            steps[0],
            undo,
            ("s", "save", "save"),
        ]
    elif state.studying:
        keys = [("o", "real game", "real_game")] * state.aside
        keys += [*steps, ("p", "play on", "pause"), review, ("m", "moves", "switch('moves')")]
        keys += [*views, piece, hint, bar, new]
    else:
        keys = [("o", "real game", "real_game")] * state.retrying
        keys += [piece, hint, undo, ("y", "redo", "redo"), views[0], bar, views[1]]
        keys += [("p", "pause", "pause"), new]
    return [*keys, ("?", "help", "help"), ("q", "quit", "app.quit")]
