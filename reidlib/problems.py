"""Errors and warnings as a code plus facts, so that a program can match them and either language can explain them."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from reidlib.text import Phrase, catalog

_HEARD: ContextVar[list[Problem] | None] = ContextVar("heard", default=None)


class Problem(Phrase):
    """Something the reader should know. Its wording is the catalog entry `problem.<code>`.

    Cell values go only in the fact named `examples`, which exception text and reports leave out.
    """

    prefix = "problem."

    @property
    def is_note(self) -> bool:
        """Whether this only informs (`level: note` in the catalog) and casts no doubt on a result."""
        return catalog()[self.prefix + self.code].get("level") == "note"


class InputError(ValueError):
    """Input that cannot be used. `problems` holds every reason that was found."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return " ".join(problem.sentence(private=True) for problem in self.problems)


class ProblemWarning(UserWarning):
    """A result was computed, but `problem` may make it misleading."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem

    def __str__(self) -> str:
        return self.problem.sentence(private=True)


def refusal(code: str, /, **facts: Any) -> InputError:
    """Return the error for a single problem: `raise refusal("column_missing", ...)`."""
    return InputError(Problem(code, **facts))


def warn(code: str, /, **facts: Any) -> None:
    """Warn the caller of a library function."""
    if (heard := _HEARD.get()) is not None:
        heard.append(Problem(code, **facts))
    else:
        warnings.warn(ProblemWarning(Problem(code, **facts)), stacklevel=3)


@contextmanager
def collected_warnings() -> Iterator[list[Problem]]:
    """Gather what `warn` is given in this thread. Python's own hooks would catch other visitors' warnings too."""
    heard: list[Problem] = []
    token = _HEARD.set(heard)
    try:
        yield heard
    finally:
        _HEARD.reset(token)


def require_choice(argument: str, value: Any, choices: Sequence[str]) -> None:
    """Refuse an argument that is not one of its choices."""
    if not isinstance(value, str) or value not in choices:
        raise refusal("argument_choice", argument=argument, given=str(value), choices=list(choices))
