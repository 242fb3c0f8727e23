"""Hands out the games of a match and collects their results."""

import contextlib
import dataclasses
import itertools
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor

from blokus_fast import _checks
from blokus_fast._files import claim
from blokus_fast._processes import as_finished
from blokus_fast.board import Board
from blokus_fast.match import _openings
from blokus_fast.match._entrants import Competitor, read_entrants
from blokus_fast.match._folder import Folder, Plan
from blokus_fast.match._referee import play_game
from blokus_fast.match._report import Report
from blokus_fast.match._results import GameResult
from blokus_fast.match._schedule import Fixture, Settings, fixtures
from blokus_fast.match._scoring import outcomes
from blokus_fast.match._statistics import SequentialTest, Sprt

DEFAULT_GAMES = 100
DEFAULT_TIMEOUT = 300.0
MOST_OPENING_MOVES = 10
_MOST_GAMES = 10**7
_IN_FLIGHT = 1024
_Task = tuple[Settings, Fixture, float, bytes]


def play_match(
    engines: Iterable[Competitor],
    variant: str = "classic",
    *,
    scoring: str = "advanced",
    start: str = "own-corner",
    games: int | None = None,
    seed: int | None = None,
    openings: str | os.PathLike[str] = "random",
    opening_moves: int = 1,
    sprt: Sprt | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    folder: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    in_flight: int = _IN_FLIGHT,
    cpu_budget: Callable[[Sequence[GameResult]], float] | None = None,
    progress: bool = False,
) -> Report:
    """Play a match, or the rest of the one in `folder`, and report on it.

    `games` is rounded up so that every opening is played from every seat; without it, a match in
    `folder` keeps its length, and any other has 100. `openings` is "random", "balanced", "none" or
    the path of saved games. In an opening each colour makes `opening_moves` moves, and `seed`
    selects them. A GTP engine or bot that takes `timeout` seconds over a reply loses the game.

    Without an `executor` the games are played here, one by one; with one, at most `in_flight`
    are handed out at a time. As each is handed out, `cpu_budget` is given the results so far and
    returns the `cpu` option for our engine in that game. `progress` draws a bar on stderr.
    """
    board = Board(variant, scoring=scoring, start=start)
    stored = None if folder is None else Folder(folder).load_plan()
    if seed is None:
        seed = stored.settings.seed if stored else _checks.seed(None) % 10**9
    rounds = _checks.integer("opening_moves", opening_moves, 0, MOST_OPENING_MOVES)
    kind = str(openings) if openings in _openings.KINDS else _openings.STORED
    if kind == "balanced" and board.info.sides != 2:
        raise ValueError(f"balanced openings need two sides: use none or random in {board.variant}")
    settings = Settings(
        read_entrants(engines),
        board.variant,
        scoring,
        start,
        _checks.seed(seed),
        rounds,
        kind,
        _openings.stored(openings, board, rounds) if kind == _openings.STORED else (),
    )
    if sprt is not None and _checks.instance("sprt", sprt, Sprt) and len(settings.engines) != 2:
        raise ValueError("the SPRT needs exactly two engines")
    if games is None:
        games = stored.games if stored and stored.settings == settings else DEFAULT_GAMES
    plan = Plan(settings, games, _checks.seconds("timeout", timeout), sprt)
    in_flight = _checks.integer("in_flight", in_flight, 1, _MOST_GAMES)
    return _run(plan, folder, executor, progress, in_flight, cpu_budget)


def resume_match(
    folder: str | os.PathLike[str],
    *,
    games: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> Report:
    """Finish the match in `folder` with its own settings, or extend it to `games`.

    This runs the commands and bots that the folder names.
    """
    plan = Folder(folder).require_plan()
    return _run(plan if games is None else plan._replace(games=games), folder, executor, progress)


def _run(
    plan: Plan,
    folder: str | os.PathLike[str] | None,
    executor: Executor | None,
    progress: bool,
    in_flight: int = _IN_FLIGHT,
    cpu_budget: Callable[[Sequence[GameResult]], float] | None = None,
) -> Report:
    settings, games = plan.settings, _checks.integer("games", plan.games, 1, _MOST_GAMES)
    plan = plan._replace(games=games + -games % settings.games_an_opening())
    if executor is not None:
        _checks.instance("executor", executor, Executor)
    store = None if folder is None else Folder(folder)
    with claim(store.path) if store else contextlib.nullcontext():
        tally = _Tally(plan, store.open(plan) if store else [])
        results = as_finished(play_game, _tasks(plan, tally, cpu_budget), executor, in_flight)
        with contextlib.closing(results), _progress_bar(tally, plan.games, progress) as advance:
            while not tally.decided and (result := next(results, None)):
                if store:
                    store.save_game(settings, result)
                tally.add(result)
                advance()
        report = Report(settings, tally.results.values(), tally.test.result if tally.test else None)
        if store:
            store.save_report(plan, report)
    return report


class _Tally:
    """The results so far. Whole openings are counted in order, so quick games get no head start."""

    def __init__(self, plan: Plan, results: Iterable[GameResult]) -> None:
        self.results: dict[int, GameResult] = {}
        self.test = SequentialTest(plan.sprt) if plan.sprt else None
        self._size = plan.settings.games_an_opening()
        self._counted = self._scored = 0
        self._points = 0.0
        for result in results:
            if result.number <= plan.games:
                self.add(result)

    @property
    def decided(self) -> bool:
        return bool(self.test and self.test.result.accepted)

    def add(self, result: GameResult) -> None:
        self.results[result.number] = result
        while True:
            numbers = range(self._counted + 1, self._counted + self._size + 1)
            if not all(number in self.results for number in numbers):
                return
            scores = [score for score, _ in outcomes([self.results[n] for n in numbers], 0)]
            self._counted += self._size
            self._scored += len(scores)
            self._points += sum(scores)
            if self.test:
                self.test.add(scores)

    def __str__(self) -> str:
        score = f"score {self._points / self._scored:.1%}" if self._scored else ""
        return f"{score} LLR {self.test.result.llr:.2f}" if self.test else score


def _tasks(
    plan: Plan, tally: _Tally, cpu_budget: Callable[[Sequence[GameResult]], float] | None
) -> Iterator[_Task]:
    run = os.urandom(8)
    for fixture in itertools.islice(fixtures(plan.settings), plan.games):
        if fixture.number not in tally.results:
            settings = plan.settings
            if cpu_budget is not None:
                budget = cpu_budget(list(tally.results.values()))
                settings = _with_cpu(settings, _checks.seconds("the CPU budget", budget))
            yield settings, fixture, plan.timeout, run


def _with_cpu(settings: Settings, seconds: float) -> Settings:
    engines = tuple(
        dataclasses.replace(e, options={**e.options, "cpu": seconds}) if e.kind == "engine" else e
        for e in settings.engines
    )
    return dataclasses.replace(settings, engines=engines)


@contextlib.contextmanager
def _progress_bar(tally: _Tally, total: int, shown: bool) -> Iterator[Callable[[], None]]:
    if not shown:
        yield lambda: None
        return
    from tqdm import tqdm

    interval = 0.2 if os.isatty(2) else 10  # A log file needs no animation.
    with tqdm(total=total, initial=len(tally.results), unit="game", mininterval=interval) as bar:

        def advance() -> None:
            bar.set_postfix_str(str(tally), refresh=False)
            bar.update()

        yield advance
