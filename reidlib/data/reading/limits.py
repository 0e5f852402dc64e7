"""The largest input that is read. Anything past a limit is refused before it is loaded."""

from __future__ import annotations

from reidlib.problems import refusal

MEGABYTE = 2**20
MAX_BYTES = 1024 * MEGABYTE
MAX_UNPACKED_BYTES = 2048 * MEGABYTE  # of a workbook or a Parquet file, which are compressed
MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 200_000_000
MAX_SHEET_CELLS = 50_000_000
MAX_CELL_LENGTH = 100_000


def check_size(name: str, n_bytes: int) -> None:
    """Refuse a file that is too large."""
    if n_bytes > MAX_BYTES:
        raise refusal("file_too_large", file=name, limit=MAX_BYTES // MEGABYTE)


def check_unpacked_size(name: str, n_bytes: int) -> None:
    """Refuse a compressed file that would be too large once unpacked."""
    if n_bytes > MAX_UNPACKED_BYTES:
        raise refusal("file_unpacks_too_large", file=name, limit=MAX_UNPACKED_BYTES // MEGABYTE)


def check_shape(name: str, n_rows: int, n_columns: int) -> None:
    """Refuse a table with too many rows, columns or cells."""
    if n_rows > MAX_ROWS:
        raise refusal("file_too_many_rows", file=name, limit=MAX_ROWS)
    if n_columns > MAX_COLUMNS:
        raise refusal("file_too_many_columns", file=name, limit=MAX_COLUMNS)
    check_cell_count(name, n_rows * n_columns)


def check_sheet_shape(name: str, n_rows: int, n_columns: int) -> None:
    """Refuse a sheet that spans too much; a sheet's cell takes more memory than a text file's."""
    check_shape(name, n_rows, n_columns)
    if n_rows * n_columns > MAX_SHEET_CELLS:
        raise refusal("file_too_many_cells", file=name, limit=MAX_SHEET_CELLS)


def check_cell_count(name: str, n_cells: int) -> None:
    """Refuse a table with too many cells."""
    if n_cells > MAX_CELLS:
        raise refusal("file_too_many_cells", file=name, limit=MAX_CELLS)
