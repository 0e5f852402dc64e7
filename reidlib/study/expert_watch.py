"""Calling the library from a background job: hearing its warnings, and stopping it between blocks of pairs."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar, copy_context
from typing import Any

from reidlib.engine.blocks import RUNNER, run_blocks
from reidlib.problems import Problem, ProblemWarning
from reidlib.progress import Progress

_HEARD: ContextVar[list[Problem] | None] = ContextVar("heard", default=None)


class _Ear:
    """Python's warning hooks belong to the process, so one is shared by all jobs and sorts warnings by thread."""

    def __init__(self) -> None:
        self._lock, self._n_listening, self._undo = threading.Lock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if self._n_listening == 0:
                self._undo.enter_context(warnings.catch_warnings())
                warnings.simplefilter("always", ProblemWarning)
                warnings.showwarning = _sorting(warnings.showwarning)
            self._n_listening += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._n_listening -= 1
            if self._n_listening == 0:
                self._undo.close()


_EAR = _Ear()


@contextmanager
def watched(progress: Progress) -> Iterator[list[Problem]]:
    """Collect this thread's warnings as problems, and let `progress` cancel the engine's sweeps."""
    heard: list[Problem] = []
    outside = copy_context()

    def run(calls: Sequence[Callable[[], Any]]) -> Iterator[Any]:
        results = run_blocks(calls)
        for _ in calls:
            progress.reach(0)
            # In the outer context the blocks run wherever they would have: in threads, or on a cluster.
            yield outside.copy().run(next, results)

    hearing, running = _HEARD.set(heard), RUNNER.set(run)
    try:
        with _EAR:
            yield heard
    finally:
        RUNNER.reset(running)
        _HEARD.reset(hearing)


def _sorting(show: Callable[..., None]) -> Callable[..., None]:
    def sort(message: Warning | str, *place: Any, **more: Any) -> None:
        heard = _HEARD.get()
        if heard is not None and isinstance(message, ProblemWarning):
            heard.append(message.problem)
        else:
            show(message, *place, **more)

    return sort
