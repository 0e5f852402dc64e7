import os

import pytest

from tests.browser.driver import CHROMIUM, Visitor, chromium, serve


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        assert not os.environ.get("CI"), "CI must install Chromium"
        pytest.skip("there is no Chromium on PATH")
    with chromium() as started:
        yield started


@pytest.fixture(scope="session")
def server(browser):
    with serve() as url:
        yield url


@pytest.fixture
def visit(browser, server):
    """Return a function that opens an address as a new visitor. No visitor's browser may call outside."""
    visitors = []

    def open_as_new_visitor(address="", url=server, **options):
        visitors.append(Visitor(browser, url, **options))
        return visitors[-1].open(address)

    yield open_as_new_visitor
    for visitor in visitors:
        visitor.context.close()
    assert [request for visitor in visitors for request in visitor.outside_requests] == []
