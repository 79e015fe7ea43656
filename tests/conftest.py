import io
import re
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
