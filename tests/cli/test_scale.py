"""`analyze --workers` and `--ray` print what one process prints."""

import json
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pyarrow
import pyarrow.parquet
import pytest

STORED = Path(__file__).parent.parent / "stored" / "1"
SMALL = ("--model", STORED / "en.spanwise")
ROWS = [{"id": number, "text": f"Ask Omar {number} times, in Oslo."} for number in range(30_000)]


def write(name, rows, last=""):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows) + last)


@contextmanager
def started(*arguments):
    """The command, held up by its full pipe once its first line has been read."""
    command = [sys.executable, "-m", "spanwise", "analyze", *map(str, arguments)]
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline()
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def ours(err):
    """Without the lines of Ray's own log."""
    return "".join(line for line in err.splitlines(keepends=True) if line.startswith(("warning:", "error:")))


def children(process, name):
    found = []
    for child in process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            found += [child] * (name in " ".join(child.cmdline()))
    return found


def test_workers_keep_the_order_and_stop_at_a_bad_row(run):
    write("a.jsonl", ROWS[:7000], "{bad\n")
    alone = run("analyze", "a.jsonl", *SMALL)
    assert (alone.code, alone.out.count("\n"), "line 7001" in alone.err) == (1, 7000, True)
    assert run("analyze", "a.jsonl", *SMALL, "--workers", 2) == alone


def test_workers_take_every_option_and_format(run):
    Path("names.txt").write_text("上海滩牌\tBRAND\n")
    options = ["--dictionary", "names.txt", "--reference", "2025-03-12", "--format", "csv-spans"]
    alone = run("analyze", *options, stdin="明天去上海滩牌\n\nOslo\n")
    assert "BRAND" in alone.out
    assert run("analyze", *options, "--workers", 2, stdin="明天去上海滩牌\n\nOslo\n") == alone


def test_a_killed_worker_is_reported(run):
    write("a.jsonl", ROWS)
    with started("a.jsonl", *SMALL, "--workers", 2) as (process, _):
        children(process, "spawn_main")[0].kill()
        _, err = process.communicate()
        assert (process.returncode, err.count("\n"), "A worker was killed" in err) == (1, 1, True)


def test_workers_end_with_a_killed_parent(run):
    write("a.jsonl", ROWS)
    with started("a.jsonl", *SMALL, "--workers", 2) as (process, _):
        assert children(process, "spawn_main")
        process.kill()
        process.communicate(timeout=120)  # The workers hold these pipes open for as long as they live.


def test_ray_gives_the_same_though_its_worker_is_killed(run):
    Path("in").mkdir()
    odd = [{"text": "half \ud83d\u2028", "id": "x", "sent": "2025-03-12", "entities": [[0, 1, "A"]]}]
    write("in/a.jsonl", ROWS + odd, "{bad\n")
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(ROWS[:3000]), "in/b.parquet")
    options = ("in", *SMALL, "--on-error", "skip")
    alone = run("analyze", *options)
    assert (alone.out.count("\n"), alone.err.count("warning")) == (33_001, 2)

    with started(*options, "--ray", "local", "--workers", 1) as (process, first):
        everything = process.children(recursive=True)
        assert not children(process, "dashboard.py")  # that server would call out
        [worker] = children(process, "ray::MapWorker")
        worker.kill()
        out, err = first + process.stdout.read(), process.stderr.read()
        assert (process.wait(), ours(err)) == (0, alone.err)
    assert out == alone.out
    assert not [each for each in psutil.wait_procs(everything, timeout=60)[1] if each.status() != "zombie"]


def test_ray_joins_a_cluster_by_its_address(run):
    write("a.jsonl", ROWS[:5000], "{bad\n")
    alone = run("analyze", "a.jsonl", *SMALL)
    code = """
import subprocess, sys
from spanwise.parallel.ray_data import connected
with connected("local", cpus=2) as ray:
    sys.exit(subprocess.run([*sys.argv[1:], ray.get_runtime_context().gcs_address]).returncode)
"""
    command = [
        sys.executable,
        "-c",
        code,
        sys.executable,
        "-m",
        "spanwise",
        "analyze",
        "a.jsonl",
        *SMALL,
        "--ray",
    ]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.returncode, ours(ran.stderr)) == (1, alone.err)
    assert ran.stdout == alone.out


@pytest.mark.parametrize(
    ("given", "message"), [((), "Ray reads files"), (("a.jsonl",), 'pip install ".[ray]"')]
)
def test_what_ray_needs_is_said(run, monkeypatch, given, message):
    write("a.jsonl", ROWS[:1])
    monkeypatch.setattr("spanwise.errors.find_spec", lambda module: None)
    assert message in run("analyze", *given, "--ray", "local").err


def test_an_address_with_no_ray_is_refused(run):
    write("a.jsonl", ROWS[:1])
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        for address in (f"127.0.0.1:{silent.getsockname()[1]}", "cluster"):
            assert f"There is no Ray at {address}" in run("analyze", "a.jsonl", "--ray", address).err
