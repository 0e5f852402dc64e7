"""Load a Parquet file, once its metadata shows that it fits."""

from __future__ import annotations

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from reidlib.data.reading import limits
from reidlib.problems import InputError, refusal


def read_parquet(data: bytes, name: str) -> pd.DataFrame:
    """Return the file's columns, with an index that pandas saved among them."""
    try:
        metadata = pq.read_metadata(pa.BufferReader(data))
        _check_metadata(metadata, name)
        # Text stays dictionary-encoded until it is known how large it would be written out.
        texts = [field.name for field in metadata.schema.to_arrow_schema() if _is_text(field.type)]
        table = pq.ParquetFile(pa.BufferReader(data), metadata=metadata, read_dictionary=texts).read()
        limits.check_unpacked_size(name, sum(_written_size(chunk) for column in table for chunk in column.chunks))
        frame = table.to_pandas(ignore_metadata=True, integer_object_nulls=True)
        frame = frame.rename(columns={"__index_level_0__": "index"})
        return _with_range_index(frame, table.schema.pandas_metadata or {})
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError):
        raise refusal("file_parquet_damaged", file=name) from None


def _check_metadata(metadata: pq.FileMetaData, name: str) -> None:
    limits.check_shape(name, metadata.num_rows, metadata.num_columns)
    groups = [metadata.row_group(number) for number in range(metadata.num_row_groups)]
    chunks = [group.column(number) for group in groups for number in range(group.num_columns)]
    limits.check_unpacked_size(name, sum(chunk.total_uncompressed_size for chunk in chunks))
    limits.check_cell_count(name, sum(chunk.num_values for chunk in chunks))


def _is_text(kind: pa.DataType) -> bool:
    return kind in (pa.string(), pa.large_string(), pa.binary(), pa.large_binary())


def _written_size(chunk: pa.Array) -> int:
    if pa.types.is_dictionary(chunk.type) and _is_text(chunk.type.value_type):
        return pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0
    return chunk.nbytes


def _with_range_index(frame: pd.DataFrame, saved: dict) -> pd.DataFrame:
    """pandas stores an evenly spaced index, such as ids from 1, in the metadata alone."""
    for index in saved.get("index_columns", []):
        if isinstance(index, dict) and index.get("name") is not None:
            values = range(index["start"], index["stop"], index["step"])
            if len(values) == len(frame) and index["name"] not in frame:
                frame.insert(0, index["name"], values)
    return frame
