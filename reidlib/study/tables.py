"""The files of one study."""

from __future__ import annotations

from dataclasses import dataclass

from reidlib.data.table import Table


@dataclass(frozen=True, eq=False)
class Tables:
    """The original, its release, and the key file that joins them where there is one."""

    raw: Table
    anon: Table
    key: Table | None = None
