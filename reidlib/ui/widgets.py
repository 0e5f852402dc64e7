"""Widgets whose values live in our own state.

Streamlit forgets a widget's value on a change of page, and silently on a change of language. So each widget here is
set from our state before it is drawn, and reports back through a callback. In the browser its container has the class
`st-key-<key>-<language>`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from reidlib.problems import InputError, Problem
from reidlib.ui.state import language, slot, uploads_allowed
from reidlib.ui.words import md

T = TypeVar("T")


@dataclass
class _Memory:
    values: dict[str, Any] = field(default_factory=dict)
    refusals: dict[str, tuple[Problem, ...]] = field(default_factory=dict)
    n_uploads: dict[str, int] = field(default_factory=dict)


def bound(
    widget: Callable[..., Any], label: str, *, key: str, value: T, on_change: Callable[[T], Any], **options: Any
) -> T:
    """Draw any Streamlit input showing `value`; `on_change` gets the new value before the next run.

    For example `bound(st.radio, md("link.method"), key="link", value=link.method, on_change=set_method, options=...)`.
    An `InputError` from `on_change` is shown under the widget. A `format_func` may run outside the visitor's
    session, so give it ready-made labels (`labels.get`) and do not call `md` in it.
    """
    widget_key = f"{key}-{language()}"
    st.session_state[widget_key] = value
    widget(label, key=widget_key, on_change=lambda: attempt(key, on_change, st.session_state[widget_key]), **options)
    show_refusal(key)
    return value


def remembered(widget: Callable[..., Any], label: str, *, key: str, default: T, **options: Any) -> T:
    """Draw an input that belongs to a view and not to the study, and return its value.

    It falls back to `default` when the remembered value is not among the present options or bounds.
    """
    values = slot(_Memory).values
    value = values.get(key, default)
    if not _offered(value, options):
        value = default
    return bound(widget, label, key=key, value=value, on_change=partial(values.__setitem__, key), **options)


def _offered(value: Any, options: dict[str, Any]) -> bool:
    if "options" in options:
        return all(item in options["options"] for item in (value if isinstance(value, list) else [value]))
    if isinstance(value, int | float):
        low, high = options.get("min_value"), options.get("max_value")
        return (low is None or low <= value) and (high is None or value <= high)
    return True


def uploader(
    label: str, *, key: str, take: Callable[[bytes, str], Any], types: Sequence[str] | None = None, **options: Any
) -> None:
    """Draw an uploader that hands a file's bytes and name to `take`, and then empties itself.

    The page shows what is loaded from our state. An `InputError` from `take` is shown under the uploader.
    """
    if not uploads_allowed():
        st.caption(f"{label}: {md('ui.uploads_off')}")
        return
    n_uploads = slot(_Memory).n_uploads
    widget_key = f"{key}-{language()}-{n_uploads.get(key, 0)}"

    def receive() -> None:
        if (file := st.session_state[widget_key]) is not None:
            n_uploads[key] = n_uploads.get(key, 0) + 1
            attempt(key, take, file.getvalue(), file.name)

    st.file_uploader(label, type=types, key=widget_key, on_change=receive, **options)
    show_refusal(key)


def download(label: str, data: bytes | Callable[[], bytes], file_name: str, *, key: str, **options: Any) -> None:
    """Draw a download button. A callable is run on the click, outside the session, so it must not call `md`."""
    options.setdefault("icon", ":material/download:")
    st.download_button(label, data, file_name, key=f"{key}-{language()}", on_click="ignore", **options)


def attempt(key: str, action: Callable[..., Any], *arguments: Any) -> None:
    """Run a callback, and keep its refusal, if any, for `show_refusal(key)` until the next attempt."""
    refusals = slot(_Memory).refusals
    refusals.pop(key, None)
    try:
        action(*arguments)
    except InputError as error:
        refusals[key] = error.problems


def show_refusal(key: str) -> None:
    show_errors(slot(_Memory).refusals.get(key, ()))


def forget_refusals() -> None:
    """Drop every kept refusal, once what they were about is out of sight."""
    slot(_Memory).refusals.clear()


def show_errors(problems: Iterable[Problem]) -> None:
    for problem in problems:
        st.error(md(problem), icon=":material/error:")


def show_problems(problems: Iterable[Problem]) -> None:
    """Show warnings as alerts, and notes quietly below them."""
    for problem in sorted(problems, key=lambda problem: problem.is_note):
        if problem.is_note:
            st.caption(f":material/info: {md(problem)}")
        else:
            st.warning(md(problem), icon=":material/warning:")
