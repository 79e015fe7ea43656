"""Where output goes: no command loses an input, a log or a file's rights, or leaves half a file."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import warnings
from pathlib import Path

import pytest

from spanwise.cli.main import main

ROW = '{"text": "in Oslo", "entities": [[3, 7, "LOC"]]}\n'
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, modes and /dev")


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Run `spanwise` as if with `< stdin >> stdout`, and give its exit status or its message."""
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    for name in ("d.jsonl", "in/d.jsonl"):
        Path(name).write_text(ROW)
    Path("map.json").write_text("{}")

    def shell(arguments, stdin=os.devnull, stdout=os.devnull):
        with Path(stdin).open() as read, Path(stdout).open("a") as written, monkeypatch.context() as patch:
            for name, value in {
                "argv": ["spanwise", *arguments.split()],
                "stdin": read,
                "stdout": written,
            }.items():
                patch.setattr(sys, name, value)
            with warnings.catch_warnings(), pytest.raises(SystemExit) as stopped:
                main()
        return stopped.value.code

    return shell


COMMANDS = ["analyze", "cut", "summarize", "redact", "restore --mapping map.json", "convert"]


@pytest.mark.parametrize("command", COMMANDS)
def test_no_redirection_makes_an_input_the_output(shell, command):
    assert "also an input" in shell(f"{command} - -o d.jsonl", stdin="d.jsonl")
    assert "both read and" in shell(f"{command} d.jsonl", stdout="d.jsonl")
    assert "both read and" in shell(f"{command} - -o -", stdin="d.jsonl", stdout="d.jsonl")
    assert re.search("both read and|is a folder", shell(f"{command} in", stdout="in/d.jsonl"))
    assert Path("d.jsonl").read_text() == Path("in/d.jsonl").read_text() == ROW


def test_a_report_may_be_kept_beside_its_data(shell):
    assert not shell("check in", stdout="in/report.txt")


@posix
@pytest.mark.parametrize("name", ["-", "/dev/stdout", "/dev/fd/{}"])
def test_a_log_is_added_to(shell, name):
    Path("app.log").write_text("before\n")
    with Path("app.log").open("a") as log:
        assert not shell(f"convert d.jsonl --to csv -o {name.format(log.fileno())}", stdout="app.log")
    assert Path("app.log").read_text().startswith("before\ntext,entities\n")
    assert not Path("-").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        *((f"{command} d.jsonl -o out.xlsx", "Name a .csv") for command in COMMANDS),
        ("convert d.jsonl --to csv -o out.XLSX", "Name a .csv"),
        ("convert d.jsonl -o out.html", "Name the format"),
        ("convert d.jsonl -o out.jsonl.bz2", "end it in .gz"),
        ("convert d.jsonl --to brat -o -", "cannot go to standard output"),
        ("cut d.jsonl -o out.parquet", "cannot be written as"),
        ("redact d.jsonl -o out.csv", "would hold jsonl"),
        ("redact d.jsonl --mapping -", "not a plain file"),
        ("vectors d.jsonl -o -", "not a plain file"),
    ],
)
def test_a_name_that_would_mislead_is_refused(shell, arguments, message):
    assert message in shell(arguments)
    assert sorted([path.name for path in Path().iterdir()]) == ["d.jsonl", "in", "map.json"]


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_rights_and_its_links(shell, mode):
    Path("out.jsonl").write_text("old")
    Path("out.jsonl").chmod(mode)
    Path("link.jsonl").symlink_to("out.jsonl")
    assert not shell("convert d.jsonl -o link.jsonl")
    assert Path("out.jsonl").stat().st_mode & 0o777 == mode
    assert json.loads(Path("out.jsonl").read_text())["text"] == "in Oslo"


@posix
@pytest.mark.parametrize("to", ["jsonl", "brat"])
def test_sigterm_leaves_nothing(tmp_path, to):
    command = [sys.executable, "-m", "spanwise", "convert", "-", "--to", to, "-o", tmp_path / "out"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        while process.poll() is None and not any(tmp_path.iterdir()):
            time.sleep(0.02)
        process.terminate()
        assert process.wait() == -signal.SIGTERM
    assert list(tmp_path.iterdir()) == []


@posix
def test_escape_codes_in_a_name_are_spelled_out(run):
    name = "a\x1b]0;x\x07.jsonl"
    missing = run("convert", name).err
    Path(name).write_text(ROW.replace("3, 7", "2, 7"))
    said = missing + run("convert", name, "-o", f"out-{name}").err
    assert (said.count("a\\x1b]0;x\\x07.jsonl"), set(said) & {"\x1b", "\x07"}) == (3, set())


@pytest.mark.parametrize("to", ["jsonl", "huggingface", "label-studio"])
def test_json_stays_valid_when_a_field_is_not_a_number(run, to):
    row = ROW.replace("{", '{"a": NaN, "b": [-Infinity, "NaN"], ')
    out = run("convert", "-", "--to", to, stdin=row).out
    json.loads(out, parse_constant=pytest.fail)
    assert '"a": null, "b": ["-Infinity", "NaN"]' in out
