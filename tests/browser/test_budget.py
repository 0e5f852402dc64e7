import pytest
from playwright.sync_api import expect

from reidlib.dp import Plan, verify_trail

pytestmark = pytest.mark.browser


def sees(visitor, *texts):
    for text in texts:
        expect(visitor.page.locator("[data-testid=stMain]")).to_contain_text(text)


def test_a_visitor_fits_the_example_plan_and_runs_a_budget_to_an_emergency(visit, tmp_path):
    visitor = visit("budget")
    sees(visitor, "spends 44.1 a year", "2 Mar (day 61)")
    sees(visitor.click("fit-zcdp"), "stays within its cap of 8")
    assert Plan.from_yaml(visitor.download("save-plan", tmp_path).read_bytes()).accounting == "zcdp"

    visitor.click("go-to-queries").click("practice")
    sees(visitor.type("ask-epsilon", 3.5).click("ask"), "Notice for the data protection officer", "Count: about")
    answer = visitor.widget("answer").locator("h3").inner_text()
    sees(visitor.type("ask-epsilon", 0.5).click("ask"), "officer's approval. Nothing was spent.", answer)
    sees(visitor.type("secret-officer", "practice-officer").click("ask"), "The budget is used up")
    sees(visitor.type("ask-epsilon", 1).click("ask"), "Refused, because the budget is used up")

    visitor.pick("emergency", "This is an emergency").type("reason", "Outbreak")
    visitor.type("secret-officer", "practice-officer").type("secret-chief", "practice-chief").click("ask")
    sees(visitor, "125% of the budget is spent", "Refusals: 2. Emergency queries: 1.")
    sees(visitor, verify_trail(visitor.download("trail-json", tmp_path).read_bytes()))
    sees(visitor.speak("ja"), "緊急クエリで上限を超えました")
