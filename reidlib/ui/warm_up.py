"""Work that the server does as it starts, so that the first visitor does not wait for it."""

from __future__ import annotations

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from reidlib.study.assessment import assess_study
from reidlib.study.samples import SAMPLES, load_sample
from reidlib.ui import charts


@asynccontextmanager
async def warm_up(_: Any) -> AsyncIterator[None]:
    """Compile the kernels, or load them from their cache, while the visitor reads the first page."""
    # Plotly loads its parts on first use, which is not safe when a room of visitors asks for them at once.
    charts.rate_bars(["a"], [0.5]).add_scatter(x=[0], y=[0]).to_json()
    threading.Thread(target=lambda: assess_study(*load_sample(SAMPLES[0])), name="reid-warm-up", daemon=True).start()
    yield
