import re

import numpy as np
import pandas as pd
import pytest

pytestmark = pytest.mark.browser


def test_a_release_made_from_raw_alone_gets_the_rate_that_was_shown_when_uploaded_with_its_key(visit, tmp_path):
    rng = np.random.default_rng(0)
    people = {
        "customer_id": [f"C{number:04}" for number in range(300)],
        "age": rng.integers(20, 80, 300),
        "sex": rng.choice(["F", "M"], 300),
        "spent": rng.integers(1_000, 90_000, 300),
    }
    pd.DataFrame(people).to_csv(tmp_path / "raw.csv", index=False)
    maker = visit().upload("upload-raw", tmp_path / "raw.csv").go("what-if")
    assert "300 of 300 people" in maker.text()

    maker.click("add-step").select("add-kind", "Add noise").select("add-columns-noise", "spent").click("add-step")
    maker.widget("step-3-size").get_by_role("slider").press("ArrowRight")
    assert "spent: noise, 11% of the spread" in maker.settle().text()
    shown = re.search(r"\d+ of 300 people", maker.text())[0]
    rate = maker.widget("figure-success_rate").get_by_test_id("stMetricValue").inner_text()
    release, key = (maker.download(f"download-{name}", tmp_path) for name in ("release", "key"))

    reviewer = visit().upload("upload-raw", tmp_path / "raw.csv").upload("upload-anon", release)
    reviewer.pick("link", "Key file").upload("upload-key", key).go("results")

    assert shown != "300 of 300 people" and "customer_id" not in release.read_text("utf-8")
    assert f"{shown} ({rate})" in reviewer.text()
