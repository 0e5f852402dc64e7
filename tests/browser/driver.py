"""A dashboard server and a visitor to it.

Outside pytest: `with serve() as url, chromium() as browser: visitor = Visitor(browser, url).open()`.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PATIENCE_MS = 90_000
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# A request to any other host is recorded, and fails before it leaves the machine.
_OFFLINE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
# The page is busy from a message to the server until the answer, which on a slow machine may be long in coming.
_WATCH_SOCKET = """
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {
        window.askedAt = performance.now();
        this.addEventListener('message', () => { window.askedAt = window.idleSince = 0; }, {once: true});
        return send.call(this, message);
    };
"""
# Without a graphics card, spinners and fades take more of the processor than the dashboard does.
_NO_MOTION = """
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('*, *::before, *::after { animation: none !important; transition: none !important }');
    document.adoptedStyleSheets = [sheet];
"""
_IDLE = """() => {
    if (document.querySelector('[data-testid=stException]')) return true;
    const app = document.querySelector('[data-testid=stApp]');
    const busy = !app || app.dataset.testScriptState !== 'notRunning' || !document.querySelector('h1')
        || (window.askedAt && performance.now() - window.askedAt < 10000)
        || document.querySelector('[class*=st-key-working-], [data-testid=stSkeleton], [data-stale=true]');
    if (busy || !window.idleSince) window.idleSince = performance.now();
    return performance.now() - window.idleSince > 350;
}"""
expect.set_options(timeout=60_000)


@contextmanager
def serve(*flags, **options):
    """Start the dashboard on a free port of this machine, and yield its address."""
    with server_process(*flags, **options) as (url, _):
        yield url


@contextmanager
def server_process(*flags, command=(sys.executable, "-m", "reidlib"), cwd=ROOT, **environment):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as home:
        settings = {"STREAMLIT_SERVER_PORT": str(port), "STREAMLIT_SERVER_HEADLESS": "true", "REIDLIB_HOME": home}
        server = subprocess.Popen(
            [*command, *flags], cwd=cwd, env={**os.environ, **settings, **environment}, stdout=subprocess.DEVNULL
        )
        try:
            url = f"http://127.0.0.1:{port}"
            _wait_until_up(url, server)
            yield url, server
        finally:
            server.kill()
            server.wait()


def _wait_until_up(url, server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(PATIENCE_MS // 200):
        assert server.poll() is None, "the dashboard ended as it started"
        try:
            direct.open(f"{url}/_stcore/health", timeout=5).close()
            return
        except OSError:
            time.sleep(0.2)
    raise TimeoutError("the dashboard did not start")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*_QUIET, *_OFFLINE])
        yield browser
        browser.close()


class Visitor:
    """One browser profile. Widgets are found by the key that the page gave them; each action waits for the page."""

    def __init__(self, browser, url, locale="en-US", size=(1366, 900)):
        self.url = url
        self.outside_requests = []
        self.context = browser.new_context(locale=locale, viewport={"width": size[0], "height": size[1]})
        self.context.on("request", self._note_if_outside)
        self.context.add_init_script(_WATCH_SOCKET + _NO_MOTION)
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)

    def _note_if_outside(self, request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob", "about") and address.netloc != urlsplit(self.url).netloc:
            self.outside_requests.append(request.url)

    def open(self, address=""):
        """Load an address afresh, which starts a new session."""
        self.page.goto(f"{self.url}/{address}")
        return self.settle()

    def settle(self):
        """Wait until the page has run and its background work has ended."""
        self.page.evaluate("window.idleSince = 0")
        self.page.wait_for_function(_IDLE, polling=50)
        assert self.page.locator("[data-testid=stException]").count() == 0, "the page raised an exception"
        return self

    def widget(self, key):
        exact = ", ".join(f".st-key-{key}{suffix}" for suffix in ("", "-en", "-ja"))
        return self.page.locator(f"{exact}, [class*='st-key-{key}-en-'], [class*='st-key-{key}-ja-']")

    def click(self, key):
        self.widget(key).locator("button:visible").first.click()
        return self.settle()

    def pick(self, key, label):
        """Choose a radio option, a segment or a pill by its label."""
        self.widget(key).get_by_text(label).first.click()
        return self.settle()

    def select(self, key, label):
        """Choose an option of a selectbox or a multiselect."""
        field = self.widget(key).locator("input")
        # A list closes when the page scrolls, so the scrolling must be over before it opens.
        field.scroll_into_view_if_needed()
        self.settle()
        field.click()
        self.page.get_by_role("option", name=label, exact=True).click()
        self.page.keyboard.press("Escape")
        return self.settle()

    def type(self, key, text):
        field = self.widget(key).locator("input, textarea").first
        field.fill(str(text))
        field.blur()
        return self.settle()

    def upload(self, key, path):
        uploader = self.widget(key).locator("input[type=file]").element_handle()
        uploader.set_input_files(path)
        # Our uploaders are replaced by empty ones once the file has been taken.
        self.page.wait_for_function("input => !input.isConnected", arg=uploader, polling=50)
        return self.settle()

    def download(self, key, folder):
        with self.page.expect_download() as event:
            self.widget(key).locator("button:visible").first.click()
        path = Path(folder) / event.value.suggested_filename
        event.value.save_as(path)
        return path

    def go(self, address):
        """Follow the navigation bar to a page, keeping the session. The first page's address is ""."""
        link = self.page.locator(f"header a[href$='/{address}']:visible, [role=dialog] a[href$='/{address}']:visible")
        if link.count() == 0:
            self.page.locator("[data-testid=stTopNavSection]:visible").last.click()
            link = self.page.locator(f"a[href$='/{address}']:visible")
        link.last.click()
        return self.settle()

    def speak(self, language):
        return self.pick("language", {"en": "English", "ja": "日本語"}[language])

    def text(self):
        return self.page.locator("[data-testid=stMain]").inner_text()

    def screenshot(self, path):
        """Save the whole page, which scrolls inside its own frame."""
        size = self.page.viewport_size
        height = self.page.locator("[data-testid=stMainBlockContainer]").evaluate("block => block.scrollHeight")
        self.page.set_viewport_size({"width": size["width"], "height": max(height, size["height"])})
        self.settle().page.screenshot(path=path)
        self.page.set_viewport_size(size)
