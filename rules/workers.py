"""Heavy work, off the event loop and only a little at once."""

import asyncio
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar, TypeVarTuple

from rules.text.refusals import Refusal

Result = TypeVar("Result")
Given = TypeVarTuple("Given")


# A thread that never paused would keep the interpreter's lock from every other channel.
SLICE_SECONDS, PAUSE_SECONDS = 0.002, 0.001
_QUIET_SECONDS = 0.05


class _Callers:
    """Tells whether one task has had all the workers to itself for a while."""

    def __init__(self) -> None:
        self._latest, self._since = 0, 0.0

    def note(self) -> None:
        if (caller := id(asyncio.current_task())) != self._latest:
            self._latest, self._since = caller, time.monotonic()

    @property
    def are_several(self) -> bool:
        return time.monotonic() < self._since + _QUIET_SECONDS


_CALLERS = _Callers()


def _one_slice(work: Generator[None, None, Result]) -> tuple[Result] | None:
    until = time.perf_counter() + SLICE_SECONDS
    try:
        while time.perf_counter() < until or not _CALLERS.are_several:
            next(work)
    except StopIteration as finished:
        return (finished.value,)
    time.sleep(PAUSE_SECONDS)
    return None


class Workers:
    def __init__(self, threads: int, most_jobs: int = 0) -> None:
        self._threads = ThreadPoolExecutor(threads)
        self._free_places = most_jobs

    async def run(self, work: Callable[[*Given], Result], *given: *Given) -> Result:
        _CALLERS.note()
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *given)

    async def in_slices(self, work: Generator[None, None, Result]) -> Result:
        """For Python's own work, which would otherwise keep the interpreter from other channels."""
        while True:
            if finished := await self.run(_one_slice, work):
                return finished[0]

    @contextmanager
    def admission(self) -> Iterator[None]:
        """For a job that can still be refused, so that the queue stays short."""
        if not self._free_places:
            raise Refusal("I am busy with a lot of heavy work. Try again in a few seconds.")
        self._free_places -= 1
        try:
            yield
        finally:
            self._free_places += 1


# Apart, so that a flood of one kind keeps no other waiting.
RULES = Workers(threads=4)  # a crowded table takes one, and leaves the rest to other channels
ODDS = Workers(threads=1, most_jobs=32)
THINKING = Workers(threads=1)
FILES = Workers(threads=1, most_jobs=8)
RECAPS = Workers(threads=1, most_jobs=8)
PICTURES = Workers(threads=1)  # a saved result's picture is never refused
