"""Hands out the games of a match and collects their results."""

import concurrent.futures
import contextlib
import dataclasses
import itertools
import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future

from blokus_fast import _checks
from blokus_fast.board import Board
from blokus_fast.match._entrants import Entrant, read_entrants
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
_Task = tuple[Settings, Fixture, float, bytes]


def play_match(
    engines: Iterable[Entrant | str],
    variant: str = "classic",
    *,
    scoring: str = "advanced",
    start: str = "own-corner",
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    opening_moves: int = 1,
    sprt: Sprt | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    folder: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    in_flight: int = 1024,
    cpu_budget: Callable[[Sequence[GameResult]], float] | None = None,
    progress: bool = False,
) -> Report:
    """Play a match, or the rest of the one in `folder`, and report on it.

    `games` is rounded up so that every opening is played from every seat. `seed` selects the
    openings, in which each colour makes `opening_moves` random moves. A GTP engine or bot that
    takes `timeout` seconds over a reply loses the game.

    Without an `executor` the games are played here, one by one; with one, at most `in_flight`
    are handed out at a time. As each is handed out, `cpu_budget` is given the results so far and
    returns the `cpu` option for our engine in that game. `progress` draws a bar on stderr.
    """
    board = Board(variant, scoring=scoring, start=start)
    store = None if folder is None else Folder(folder)
    stored = store.load_plan() if store else None
    if seed is None:
        seed = stored.settings.seed if stored else _checks.seed(None) % 10**9
    settings = Settings(
        read_entrants(engines),
        board.variant,
        scoring,
        start,
        _checks.seed(seed),
        _checks.integer("opening_moves", opening_moves, 0, MOST_OPENING_MOVES),
    )
    games = _checks.integer("games", games, 1, _MOST_GAMES)
    games += -games % settings.games_an_opening()
    plan = Plan(settings, games, _checks.seconds("timeout", timeout), sprt)
    if sprt is not None and _checks.instance("sprt", sprt, Sprt) and len(settings.engines) != 2:
        raise ValueError("the SPRT needs exactly two engines")
    if executor is not None:
        _checks.instance("executor", executor, Executor)
    in_flight = _checks.integer("in_flight", in_flight, 1, _MOST_GAMES)

    tally = _Tally(plan, store.open(plan) if store else [])
    results = _results(_tasks(plan, tally, cpu_budget), executor, in_flight)
    with contextlib.closing(results), _progress_bar(tally, games, bool(progress)) as advance:
        while not tally.decided and (result := next(results, None)):
            if store:
                store.save_game(settings, result)
            tally.add(result)
            advance()
    report = Report(settings, tally.results.values(), tally.test.result if tally.test else None)
    if store:
        store.save_report(report)
    return report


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
    return play_match(
        **vars(plan.settings),
        games=plan.games if games is None else games,
        sprt=plan.sprt,
        timeout=plan.timeout,
        folder=folder,
        executor=executor,
        progress=progress,
    )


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


def _results(
    tasks: Iterator[_Task], executor: Executor | None, in_flight: int
) -> Generator[GameResult, None, None]:
    """Results as they come. Closing the generator withdraws the games that have not begun."""
    if executor is None:
        yield from itertools.starmap(play_game, tasks)
        return
    pending: set[Future[GameResult]] = set()
    try:
        while True:
            for task in itertools.islice(tasks, in_flight - len(pending)):
                pending.add(executor.submit(play_game, *task))
            if not pending:
                return
            done, pending = concurrent.futures.wait(pending, return_when="FIRST_COMPLETED")
            if any(future.cancelled() for future in done):
                raise ConnectionError("the executor dropped a game; is the scheduler running?")
            # Successes first, so that a failure loses none of them.
            for future in sorted(done, key=lambda future: future.exception() is not None):
                yield future.result()
    finally:
        for future in pending:
            future.cancel()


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
