import os
import sys

import pytest

# The test processes share the cores, and threads of BLAS that wait for work keep one busy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def _main_module_is_put_back():
    """Streamlit's AppTest leaves its page as `__main__`, which every process that is spawned later would run."""
    main = sys.modules["__main__"]
    yield
    sys.modules["__main__"] = main
