"""The pages, their addresses and their order. A page's script is `pages/<name>.py` and its title `page.<name>`."""

from __future__ import annotations

from pathlib import Path

from reidlib.paths import APP_ROOT

STEPS = ("data", "columns", "attacker", "results", "what_if", "budget", "report")
EXTRAS = ("queries", "unicity", "tour")


def script(name: str) -> Path:
    return APP_ROOT / "pages" / f"{name}.py"


def address(name: str) -> str:
    return name.replace("_", "-")
