"""A hierarchy drawn as a tree that folds."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from itertools import count, islice

from reidlib.data.hierarchy.tree import Branch
from reidlib.ui.words import plain

_MOST_CHILDREN = 60
_MOST_NODES = 3000
_MOST_OPEN_LINES = 20
_INDENT = "margin-left:.3rem;padding-left:1rem;border-left:1px solid rgba(128,128,128,.4)"
_LEAF = "display:inline-block;margin:.15rem .3rem .15rem 0;padding:0 .5rem;border-radius:.4rem;background:#8882"


def tree_html(top: Branch) -> str:
    """Return the tree as HTML, opened as deep as fits a screen. A very large one is cut short, and says so."""
    depth, n_lines, level = 0, len(top.children), list(top.children.values())
    while level:
        level = [child for branch in level for child in branch.children.values() if child.children]
        n_lines += len(level)
        if depth and n_lines > _MOST_OPEN_LINES:
            break
        depth += 1
    return f'<div style="line-height:1.8;overflow-wrap:anywhere">{_children(top, depth, count())}</div>'


def _children(branch: Branch, n_open: int, drawn: Iterator[int]) -> str:
    shown = [item for item in islice(branch.children.items(), _MOST_CHILDREN) if next(drawn) < _MOST_NODES]
    parts = [_node(label, child, n_open, drawn) for label, child in shown]
    if n_more := len(branch.children) - len(shown):
        parts.append(f"<small>{escape(plain('hierarchy.more', n=n_more))}</small>")
    return "".join(parts)


def _node(label: str, branch: Branch, n_open: int, drawn: Iterator[int]) -> str:
    rows = escape(plain("hierarchy.rows", n=branch.n_rows))
    text = f'{escape(label or plain("hierarchy.empty_value"))} <small style="opacity:.7">{rows}</small>'
    if not branch.children:
        return f'<span style="{_LEAF}">{text}</span>'
    below = f'<div style="{_INDENT}">{_children(branch, n_open - 1, drawn)}</div>'
    return f'<details{" open" if n_open > 0 else ""}><summary style="cursor:pointer">{text}</summary>{below}</details>'
