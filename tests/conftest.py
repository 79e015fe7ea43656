import io
import os
import re
import shutil
import subprocess
import sys
import warnings
from contextlib import contextmanager
from typing import NamedTuple

import httpx
import pytest

from spanwise.cli.main import main


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary):
    """Run `spanwise` with these arguments, in this process and in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["spanwise", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with warnings.catch_warnings(), pytest.raises(SystemExit) as stopped:
            main()
        out, err = (stream.decode() for stream in capsysbinary.readouterr())
        code = stopped.value.code
        return Result(1, out, f"{err}{code}\n") if isinstance(code, str) else Result(code or 0, out, err)

    return run


class Served(NamedTuple):
    process: subprocess.Popen
    url: str
    client: httpx.Client


@contextmanager
def _serving(*arguments):
    command = [sys.executable, "-m", "spanwise", "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = process.stderr.readline()
            url = re.search(r"http://127\.0\.0\.1:\d+", line)
            assert url, line
            with httpx.Client(base_url=url[0], timeout=120, trust_env=False) as client:
                yield Served(process, url[0], client)
        finally:
            process.terminate()
        assert (process.stderr.read(), process.wait()) == ("", 0)


@pytest.fixture(scope="session")
def serving():
    """`spanwise serve` with these arguments, on loopback, in a process of its own."""
    return _serving


OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PATIENCE = 120_000  # milliseconds


@pytest.fixture(scope="module")
def browser():
    """Chromium. CHROMIUM may name its program."""
    from playwright.sync_api import expect, sync_playwright

    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("Chromium is not installed.")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture
def page(browser):
    """A phone's screen. Nothing may come from elsewhere, break the page's policy or stick out at its side."""
    page, faults = browser.new_page(viewport={"width": 360, "height": 700}), []
    page.set_default_timeout(PATIENCE)
    own = ("http://127.0.0.1:", "file:", "data:")
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not faults
    page.close()


@pytest.fixture(scope="session")
def accessibility_faults():
    """Run axe-core on a page as it stands, and give a line for each element that breaks a rule."""
    from axe_playwright_python.sync_playwright import Axe

    def faults(page):
        return [
            f"{rule['id']}: {node['html'][:120]} {node['failureSummary']}"
            for rule in Axe().run(page).response["violations"]
            for node in rule["nodes"]
        ]

    return faults
