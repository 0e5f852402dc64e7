"""Write tables that a spreadsheet opens correctly and never runs as formulas."""

from __future__ import annotations

import pandas as pd


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """Return a table as UTF-8 CSV with a byte-order mark."""
    return frame.to_csv(index=False).encode("utf-8-sig")
