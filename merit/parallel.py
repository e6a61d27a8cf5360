"""Map a function over items on several cores. A run's own workers are in `merit.run.pool`."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import Any, TypeVar

from merit.capacity import cores
from merit.errors import MeritError
from merit.processes import become_worker, thread_limits

Item = TypeVar("Item")
Result = TypeVar("Result")
_QUEUED = 4  # items for each worker
_task: Any = None  # in a worker


def workers_for(shares: int, asked: int | None) -> int:
    """`shares` is how many workers the work would keep busy for longer than they take to start."""
    if asked is not None and asked < 1:
        raise MeritError("workers must be at least 1")
    return asked or max(1, min(cores(), shares))


def parallel_map(
    task: Callable[[Any], Result],
    items: Iterable[Item],
    workers: int,
    argument: Callable[[Item], Any] = lambda item: item,
) -> Iterator[tuple[Item, Result]]:
    """Each item with `task(argument(item))`, in order. Only a few items are held at a time."""
    if workers == 1:
        yield from ((item, task(argument(item))) for item in items)
        return
    # Not multiprocessing, which would run an unguarded user's script again, or fork its threads.
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_start, initargs=(task,), env=thread_limits(1))
    queue: deque[tuple[Item, Future[Result]]] = deque()
    try:
        for item in items:
            queue.append((item, pool.submit(_call, argument(item))))
            if len(queue) > _QUEUED * workers:
                yield queue[0][0], queue.popleft()[1].result()
        yield from ((item, future.result()) for item, future in queue)
    finally:
        pool.shutdown(kill_workers=True)


def _start(task: Callable[[Any], Any]) -> None:
    global _task
    _task = task
    become_worker()


def _call(argument: Any) -> Any:
    return _task(argument)
