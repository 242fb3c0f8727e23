"""What the words around a diagram or a list of moves say about its game."""

import re
from collections.abc import Callable
from typing import NamedTuple

from blokus_fast._core import ALL_PLACED_BONUS, MONOMINO_LAST_BONUS, Position
from blokus_fast._positions.tokens import COLOR_WORD, PLAYERS, Lines, has_move, tokenize
from blokus_fast._safe_text import quote
from blokus_fast.pieces import PIECES
from blokus_fast.variants import VARIANTS, Color, find_variant, variants_named

Colors = Callable[[str], list[Color]]
# These match a line's tokens, with a comma for any punctuation. ~ is a space or such a comma.
_NAMED, _SQUARE, _FEW = rf"(?:{COLOR_WORD}|player\d)", r"[a-t][0-9]{1,2}\b", r"(?:~\w+){0,3}?"
_WHO, _MOVE = f"({_NAMED}|[bwyrgxop])(?: player)?", "(?:move|turn|go|play)"
_LAST, _PLAYED = "(?:last|prev(?:ious)?|latest|most recent|prior)", "(?:moved|played|placed|went)"
_START, _END = "(?:(?<=, )|(?<=, it s )|(?<=it is )|(?<=now )|(?<=before ))", "(?=(?: now)? ,)"
_ROLE, _WORDS = f"(?: ?(?:{_MOVE}|player|mover|colou?r|side|up))?", "(junior|classic|solo|teams?)"
_EDGE = rf"@ (?:row|line){_FEW} first|first (?:row|line)(?: \w+){{0,3}}~@|@ first"
_COUNT, _EVENT = "(two|three|[23])", "(?:club|night|league|school|cup|open)"
_FROM = rf"(?:{_START}|(?:rows?|lines?|listed|printed){_FEW}~)from(?: the)?"
# Each takes its words out of the line, so that what is left at the end was not understood.
_STATEMENTS = rf"""
    unclear (?:not|isn t|was) {_WHO} (?:s|to) {_MOVE}|{_START}{_MOVE} [0-9]+~{_NAMED}(?=[ ,]*+$)
    unclear before{_FEW} {_LAST}|after {_WHO} s (?:next|best)|after(?=[ ,]*+$)
    last    after {_MOVE} [0-9]+(?: by)?~{_WHO}{_END}
    title   blokus {_WORDS} {_EVENT}|2 ?vs? ?2
    aside   (?:after )?(?:{_MOVE}|round|game|table) [0-9]+(?! players? ,)|(?:no|cannot|can t) moves?
    aside   {_WORDS}(?: \w+)? {_EVENT}|(?:numbered|counted)(?: \w+)+|not basic|top [0-9]+ players
    first   {_WHO}~(?:opens|opened|starts|started|beg[ia]ns?|to (?:open|start)){_END}
    first   {_WHO} (?:is |to {_MOVE} |{_PLAYED} |moves |plays |goes )?first{_END}
    first   (?:opener|opened by|(?:first|starting)(?: to)?{_ROLE})~{_WHO}{_END}
    last    (?:after|following|end of) {_WHO} s(?: \w+){{0,2}}(?: {_MOVE})?(?= ,| it | {_NAMED})
    last    (?:after|following) {_WHO}(?:(?: \w+)? (?:{_MOVE}s?|{_PLAYED}))?{_END}
    last    {_WHO} (?:(?:has just|has|just) {_PLAYED}|(?:{_PLAYED}|was) last)(?! by)
    last    {_WHO} (?:s|made the|played the) last {_MOVE}(?! by)|{_START}{_PLAYED} , {_WHO}{_END}
    last    {_START}{_WHO} {_PLAYED}(?: a piece)?(?=[ ,]*+$| , (?:now )?{_NAMED})
    last    (?:after|{_LAST})(?: {_MOVE}| {_PLAYED})?(?: was)?(?:~[A-Z][0-9]?)?(~{_SQUARE})+
    last    (?:after (?:a |the )?move|{_LAST}(?: to)?{_ROLE})(?: was)?(?: by)?~{_WHO}(?! s \w| to )
    last    (?:just|last) {_PLAYED}(?: by)?~{_WHO}(?! s | to )|{_WHO} s {_MOVE} was last
    unclear {_START}(?:after|{_LAST}(?:ly)?|(?:just )?{_PLAYED}) , {_WHO} (?:s|to) {_MOVE}
    unclear {_WHO} s {_MOVE} , (?:done|over|ended|finished|made|{_PLAYED}){_END}
    next    (?:next|current|active|waiting for)(?: to)?{_ROLE}(?: is)?~{_WHO}{_END}
    next    (?:to ?move|(?:next|current)player) , ([0-4]){_END}|({COLOR_WORD})s {_MOVE}{_END}
    next    {_START}(?:(?:\w+ )?to {_MOVE}|(?:whose |on )?turn(?: of)?|on move|now)~{_WHO}{_END}
    next    {_WHO}~(?:is )?(?:next )?(?:to (?:{_MOVE}|reply|place)|on (?:the )?(?:move|turn))
    next    {_WHO} (?:(?:\w+s )?next|(?:will|must|has the) {_MOVE}){_END}|what should {_WHO} play
    next    {_START}{_WHO} (?:s (?:best |next )?{_MOVE}(?: to {_MOVE})?|turn|moves|i?s up){_END}
    drawn   {_SQUARE}(?:~{_SQUARE})+|(?:then|plays|played|{COLOR_WORD})~{_SQUARE}
    vague   not(?: \w+){{1,3}} first|(?:\w+ ){{1,2}}first , (?:false|no)
    bottom  {_EDGE.replace("@", "bottom")}|bottom (?:to top|up)|top row{_FEW} last|{_FROM} bottom
    top     {_EDGE.replace("@", "top")}|top (?:to bottom|down)|bottom row{_FEW} last|{_FROM} top
    turned  mirror(?:ed| image)|rotated|transposed|right to left|(?:seen|viewed) from|x , y|[nt] , a
    turned  columns?{_FEW}~(?:major|revers\w+|flipped|first|right|[nt] (?:to )?a)|reversed columns
    vague   top|bottom\w*|upside|flip\w*|revers\w+|inverted|origin|numpy|first(?: line|{_END})
    vague   (?:row|rank)s?~\w+|(?:up|down)wards?|(?:in|de)creas\w+|(?:a|de)scending|y~(?:x|up)|at a1
    bonus   (blue|yellow|red|green) {ALL_PLACED_BONUS + MONOMINO_LAST_BONUS} all placed
    scoring (basic|advanced) scoring|scoring~(basic|advanced)
    start   (?:any|own) corner
    variant (duo|trigon|nexos|callisto|gembloq|solitaire)|{_COUNT} ?(?:player|p|person|handed)
    variant blokus (?:{_WORDS}|(jr))|(?:{_START}|for |with |blokus |classic |game ){_COUNT} players
    variant (?:classic|players|blokus for|game for)~{_COUNT}{_END}
    variant (?:variant|game|mode|rules)~{_WORDS}{_END}|{_START}(one|1|single) player{_END}
    variant {_START}{_WORDS}(?= ,| (?:blokus|game|match|variant|rules|moves|puzzle|play))
    title   (junior|solo|teams)|{_COUNT} players
    unclear to (?:move|go)|s turn|{_NAMED}{_FEW}~(?:turn|moved?|next|last|done|finished|thinking)
    unclear {_NAMED}(?: s| is| to)? (?:{_PLAYED}|play(?:s|ing)?|reply|answer|continue|now){_END}
    unclear (?<=^, )(?:(?:mover|player|side|colou?r|over to|(?:now )?playing)~)?{_NAMED}(?=[ ,]*+$)
    unclear (?:turn|move|next|after|{_LAST}){_FEW}~{_NAMED}|(?:s move|turn , (?!nu)[a-z]+){_END}
""".replace("~", " (?:, )?")
_PATTERNS = [(kind, rf"\b(?:{rest})\b") for kind, rest in re.findall(r"(\w+) +(.+)", _STATEMENTS)]


class Fact(NamedTuple):
    """One statement in a caption."""

    kind: str
    value: str
    line: int
    text: str

    def error(self, cause: str) -> ValueError:
        """An error that quotes the caption."""
        return ValueError(f"line {self.line}: {quote(self.text.strip(' ,;'), 60)} {cause}")


def _statements(line: str) -> list[tuple[str, str]]:
    words, has_squares = ",", has_move(tokens := tokenize(line))
    for kind, text, key, after, _ in tokens:
        is_player = key in PLAYERS and not (kind == "square" and has_squares)
        key = f"player{key[1]}" if is_player else text if key[1:] and text in PIECES else key
        words += f" {key}" if re.fullmatch(r"[-_'\u2019*]*+| \**+|\*++ ", after) else f" {key} ,"
    found, words = [], f"{words} ,"
    for kind, pattern in _PATTERNS if len(words) > 5 else ():
        if values := dict.fromkeys(m[m.lastindex or 0] for m in re.finditer(pattern, words)):
            found += [(kind, value.replace("player", "p")) for value in values]
            words = re.sub(pattern, ",", words)
    return found


class Captions:
    """The statements in some numbered lines."""

    def __init__(self, lines: Lines) -> None:
        self._facts = [Fact(*said, n, line) for n, line in lines for said in _statements(line)]

    def about(self, *kinds: str) -> list[Fact]:
        """The statements of these kinds."""
        return [fact for fact in self._facts if fact.kind in kinds]

    def rule(self, kind: str, given: str | None) -> str | None:
        """The scoring or start rule, if it is given or stated."""
        for fact in self.about(kind):
            if (given := given or fact.value.replace(" ", "-")) != fact.value.replace(" ", "-"):
                raise fact.error(f"contradicts the rule {given}")
        return given

    def variants(self, given: str | None, size: int | None) -> tuple[list[str], set[str]]:
        """The variants that fit, the likeliest first, and the names that are given or stated."""
        stated = {find_variant(given).name} if given else set()
        every = (*variants_named("classic"), "duo", "junior")
        names = [*stated] or [name for name in every if size in (None, VARIANTS[name].size)]
        for fact in self.about("variant"):
            if not set(names) & set(family := variants_named(fact.value)):
                raise fact.error(f"names {family[0]}, but this is {' or '.join(names)}")
            names, stated = [name for name in names if name in family], stated | {family[0]}
        for fact in self.about("title"):
            if (name := variants_named(fact.value)[0]) in names and len(names) > 1:
                raise fact.error(f"may mean the variant {name}: say which variant it is")
        return names, stated

    def turns(self, position: Position, count: int, colors: Colors) -> set[int]:
        """Which of `count` colours may be to move. `colors` gives those that a name stands for."""
        turns = set(range(count))
        for fact in () if position.over() else self.about("last", "next"):
            if not (named := [(c + (fact.kind == "last")) % count for c in colors(fact.value)]):
                raise fact.error("names a colour or move that is not on the board")
            if not (turns := turns & {position.with_turn(color).turn() for color in named}):
                raise fact.error("contradicts another caption about whose turn it is")
        return turns
