"""Take the manual's screenshots again: python -m tests.browser.screenshots"""

from tests.browser.driver import ROOT, Visitor, chromium, serve

SAMPLES = {"en": "patients", "ja": "customers"}
PAGES = ("results", "", "columns", "attacker", "what-if", "report")

if __name__ == "__main__":
    with serve() as url, chromium() as browser:
        for language, sample in SAMPLES.items():
            visitor = Visitor(browser, url, locale=language, size=(1240, 760)).open().click(f"sample-{sample}")
            for address in PAGES:
                visitor.go(address).page.mouse.move(0, 400)
                visitor.page.screenshot(path=ROOT / "docs" / "images" / f"{address or 'data'}-{language}.png")
