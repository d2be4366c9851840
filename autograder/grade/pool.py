"""Grade many submissions on all cores. No one of them can stop the rest."""

import errno
import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from autograder.errors import TeachError
from autograder.grade import worker
from autograder.grade.survey import Survey
from autograder.sandbox.parent.choice import NotConfined
from autograder.sandbox.parent.launch import ONE_THREAD
from autograder.sandbox.parent.process import SandboxError
from autograder.store.results import Result

_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_MOST_WORKERS = 61 if os.name == "nt" else sys.maxsize  # ProcessPoolExecutor refuses more there.


def grade_all(
    job: worker.Job, students: Sequence[str], workers: int
) -> Generator[tuple[str, Result | Exception], None, None]:
    """Each student's result as it comes, or the fault of ours or the machine's that kept them from one."""
    waiting, suspects = deque(students), deque[str]()
    while waiting or suspects:
        # After a worker has died, those that were in hand are tried one by one, to find the cause.
        queue, size = (suspects, 1) if suspects else (waiting, min(workers, len(waiting), _MOST_WORKERS))
        running: dict[Future[Result], str] = {}
        with _pool(job, size) as (pool, model):
            try:
                yield from _drain(queue, running, pool, model, most=1 if queue is suspects else 2 * size)
            except BrokenProcessPool as error:
                if queue is suspects:
                    yield from ((student, error) for student in running.values())
                else:
                    suspects.extend(running.values())


def _drain(
    queue: deque[str], running: dict[Future[Result], str], pool: ProcessPoolExecutor, model: Survey, most: int
) -> Iterator[tuple[str, Result | Exception]]:
    while queue or running:
        while queue and len(running) < most:
            future = pool.submit(worker.grade, queue[0], model)
            running[future] = queue.popleft()
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            outcome: Result | Exception
            try:
                outcome = future.result()
            except Exception as error:
                if (
                    isinstance(error, BrokenProcessPool | NotConfined)
                    or getattr(error, "errno", None) in _FULL
                ):
                    raise
                outcome = error
            yield running.pop(future), outcome


@contextmanager
def _pool(job: worker.Job, size: int) -> Iterator[tuple[ProcessPoolExecutor, Survey]]:
    os.environ.update(ONE_THREAD)
    context = multiprocessing.get_context("spawn")
    theirs, lifeline = context.Pipe(duplex=False)
    # The lifeline is closed first, so that leaving the pool does not wait for work in hand.
    with ProcessPoolExecutor(size, context, worker.start, (job, theirs)) as pool, theirs, lifeline:
        # Workers start here, and inherit the deafness to Ctrl-C: it is for this process to end them.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            surveyed = pool.submit(worker.survey)
            for _ in range(size - 1):
                pool.submit(worker.warm_up)
        finally:
            signal.signal(signal.SIGINT, handler)
        try:
            model = surveyed.result()
        except (SandboxError, BrokenProcessPool) as error:
            raise TeachError(f"Grading cannot start: {error}") from error
        yield pool, model
