"""Other people's real data lies beside the checkout and is never committed. Tests that read it skip without it."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the folder of real data is not beside this checkout")
