"""A running `lexdrift serve` and a headless Chromium, for the explorer's benchmark and tests."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, Iterator, Optional
from urllib.parse import parse_qs, urlsplit

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

SECONDS_TO_WAIT = 60
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
         "--disable-dev-shm-usage", "--window-size=1300,1000"]
# Gives the page's clock once nothing is loading and a frame with all of it has been drawn.
WHEN_DRAWN = """
    const done = arguments[0];
    const check = () => document.querySelector("[aria-busy]") || !document.querySelector("main")
        ? setTimeout(check, 4)
        : requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    requestAnimationFrame(check);"""


@dataclass
class Server:
    url: str
    pid: int = 0

    @property
    def port(self) -> int:
        return urlsplit(self.url).port or 0

    @property
    def token(self) -> str:
        return parse_qs(urlsplit(self.url).query)["token"][0]

    def get(self, path: str, method: str = "GET", token: Optional[str] = None,
            **headers: str) -> tuple[int, bytes]:
        """The status and the body. The token is the right one unless another is given."""
        query = f"{'&' if '?' in path else '?'}token={self.token if token is None else token}"
        connection = HTTPConnection("127.0.0.1", self.port, timeout=SECONDS_TO_WAIT)
        try:
            connection.request(method, path + query, headers=headers)
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()


@contextmanager
def serving(program: Path, run: Path) -> Iterator[Server]:
    with subprocess.Popen([program, "serve", run], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          text=True) as process:
        assert process.stdout and process.stderr
        try:
            url = process.stdout.readline().strip()
            assert url, process.stderr.read()
            yield Server(url, process.pid)
        finally:
            process.terminate()


@contextmanager
def chromium(downloads: Path, *flags: str) -> Iterator[Any]:
    """Selenium's driver of the Chromium on the PATH."""
    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    assert browser and driver, "install the packages chromium and chromium-driver"
    options: Any = webdriver.ChromeOptions()
    options.binary_location = browser
    for flag in [*FLAGS, *flags, *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(flag)
    options.add_experimental_option("prefs", {
        "download.default_directory": str(downloads),
        "profile.default_content_setting_values.automatic_downloads": 1})
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    with webdriver.Chrome(service=Service(driver), options=options) as session:
        session.set_script_timeout(SECONDS_TO_WAIT)
        yield session


def drawn(session: Any) -> float:
    """Waits for the view, and gives the milliseconds since the page was asked for."""
    return float(session.execute_async_script(WHEN_DRAWN))


def load(session: Any, url: str) -> float:
    """Likewise for a page that is loaded anew."""
    session.get("about:blank")
    session.get(url)
    return drawn(session)
