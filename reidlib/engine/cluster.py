"""Running the engine's blocks on a Dask cluster. The workers need the same version of reidlib, and receive the data."""

from __future__ import annotations

import io
import pickle
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np

from reidlib import __version__
from reidlib.engine.blocks import RUNNER, Result
from reidlib.problems import refusal

_CONNECT_SECONDS = 10
_LEAST_TASKS, _MOST_CALLS_A_TASK = 64, 32
_SHARED_FROM_BYTES = 2**14


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    """Run every sweep inside this block on the workers of the Dask scheduler at `address`."""
    try:
        import dask
        from distributed import Client, KilledWorker
    except ImportError:
        raise refusal("cluster_not_installed") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise refusal("cluster_unreachable", address=address) from None
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
        _require_workers(client, address)
        token = RUNNER.set(partial(_on_workers, client))
        try:
            yield
        except KilledWorker:
            raise refusal("cluster_workers_died", address=address) from None
        finally:
            RUNNER.reset(token)


def _require_workers(client: Any, address: str) -> None:
    def version() -> str | None:
        # Defined here so that it travels whole, and runs on a worker that cannot import reidlib.
        try:
            return __import__("reidlib").__version__
        except ImportError:
            return None

    try:
        client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
    except TimeoutError:
        raise refusal("cluster_without_workers", address=address) from None
    if set(client.run(version).values()) != {__version__}:
        raise refusal("cluster_version", address=address, version=__version__)


def _on_workers(client: Any, calls: Sequence[Callable[[], Result]]) -> Iterator[Result]:
    step = min(_MOST_CALLS_A_TASK, 1 + len(calls) // _LEAST_TASKS)
    ahead = 3 * max(1, sum(client.nthreads().values()))
    sent: dict[tuple[Any, ...], tuple[np.ndarray, Any]] = {}
    running: deque[Any] = deque()
    for start in range(0, len(calls), step):
        packer = _Packer(client, sent)
        running.append(
            client.submit(_unpack_and_run, packer.pack(calls[start : start + step]), packer.used, pure=False)
        )
        if len(running) > ahead:
            yield from running.popleft().result()
    while running:
        yield from running.popleft().result()


class _Packer(pickle.Pickler):
    """Pickles calls without their large arrays. Every block holds all of RAW, so those are sent once, on their own."""

    def __init__(self, client: Any, sent: dict[tuple[Any, ...], tuple[np.ndarray, Any]]) -> None:
        self._buffer = io.BytesIO()
        super().__init__(self._buffer, pickle.HIGHEST_PROTOCOL)
        self._client, self._sent = client, sent
        self._places: dict[tuple[Any, ...], int] = {}
        self.used: list[Any] = []

    def pack(self, calls: Sequence[Callable[[], Any]]) -> bytes:
        self.dump(calls)
        return self._buffer.getvalue()

    def persistent_id(self, obj: Any) -> int | None:
        if type(obj) is not np.ndarray or obj.nbytes < _SHARED_FROM_BYTES:
            return None
        memory = (obj.ctypes.data, obj.shape, obj.strides, obj.dtype.str)
        if memory not in self._sent:
            # A task, unlike scattered data, is made again when its worker dies. Holding `obj` keeps its address unique.
            self._sent[memory] = obj, self._client.submit(np.copy, obj, pure=False)
        if memory not in self._places:
            self._places[memory] = len(self.used)
            self.used.append(self._sent[memory][1])
        return self._places[memory]


def _unpack_and_run(packed: bytes, arrays: list[np.ndarray]) -> list[Any]:
    # The kernels are compiled for writable arrays.
    writable = [np.require(array, requirements="W") for array in arrays]

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, pid: int) -> np.ndarray:
            return writable[pid]

    return [call() for call in Unpacker(io.BytesIO(packed)).load()]
