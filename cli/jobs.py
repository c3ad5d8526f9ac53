"""Running a command over its inputs: in order, with a failed one reported and the rest going on."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import Any, Generic, NamedTuple, TypeVar

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.cli.terminal.output import print_error, print_json

T = TypeVar("T")

_MOST_WORKERS = 8


class Job(NamedTuple, Generic[T]):
    source: str | None
    """What to call the input in a heading or an error."""
    run: Callable[[], T]
    is_named_in_json: bool = False
    """For a photo from a folder, which its place among the lines does not identify."""


def print_reply(job: Job[T], reply: dict[str, Any]) -> None:
    print_json({"photo": job.source, **reply} if job.is_named_in_json else reply)


def workers_for(photos: int) -> int:
    if photos <= 1:
        return 1
    from tilesight.models.sessions import usable_cores

    return min(photos, usable_cores(), _MOST_WORKERS)


def run_jobs(
    jobs: Iterable[Job[T]],
    take: Callable[[Job[T], T], None],
    language: str,
    *,
    as_json: bool,
    workers: int = 1,
    count: int = 0,
) -> int:
    """Gives each result to `take`, with progress if there is a `count`. The status is 1 if any failed."""
    failed = False

    def report(job: Job[T], result: T | TilesightError) -> None:
        nonlocal failed
        if not isinstance(result, TilesightError):
            return take(job, result)
        failed = True
        if as_json:
            return print_reply(job, result.to_json(language))
        print_error(result, source=job.source, language=language)

    with closing(_results(jobs, workers)) as results:
        if not count:
            for job, result in results:
                report(job, result)
            return int(failed)
        from tilesight.cli.terminal.progress import Count

        with Count(count, message("command.done"), language) as progress:
            for job, result in results:
                with progress.paused():
                    report(job, result)
                    progress.advance()
    return int(failed)


def refuse_all(error: TilesightError, inputs: int, as_json: bool, language: str) -> int:
    """Reports a fault in the options. JSON still has its line for each input."""
    for _ in range(max(inputs, 1) if as_json else 1):
        print_error(error, as_json=as_json, language=language)
    return 1


def _attempt(job: Job[T]) -> tuple[Job[T], T | TilesightError]:
    try:
        return job, job.run()
    except TilesightError as error:
        # The tracebacks would keep the photo's pixels alive while earlier inputs finish.
        error.__context__ = error.__cause__ = None
        return job, error.with_traceback(None)


def _results(
    jobs: Iterable[Job[T]], workers: int
) -> Generator[tuple[Job[T], T | TilesightError], None, None]:
    if workers == 1:
        yield from map(_attempt, jobs)
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(workers)
    try:
        yield from pool.map(_attempt, jobs)
    finally:
        pool.shutdown(cancel_futures=True)
