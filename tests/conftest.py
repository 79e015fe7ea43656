import io
import sys
import warnings
from typing import NamedTuple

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
