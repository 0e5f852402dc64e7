import sys

import pytest


@pytest.fixture(autouse=True)
def _main_module_is_put_back():
    """Streamlit's AppTest leaves its page as `__main__`, which every process that is spawned later would run."""
    main = sys.modules["__main__"]
    yield
    sys.modules["__main__"] = main
