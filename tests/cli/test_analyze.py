import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import spanwise
from spanwise import Doc, Time
from spanwise.display.terminal import View

WORDS = ("analyze", "--only", "words")
COMMAND = [sys.executable, "-c", "from spanwise.cli.main import main; main()", *WORDS]


def rows(result):
    assert result.code == 0, result.err
    return [json.loads(line) for line in result.out.splitlines()]


def test_it_gives_what_the_library_gives_and_keeps_empty_lines(run):
    texts = ["我们明天在成都招聘", "", "Lena Voss flies to Oslo on Friday.", "a\u2028b"]
    found = rows(run("analyze", "--reference", "2025-03-12T10:00", stdin="\ufeff" + "\r\n".join(texts)))
    assert found == [spanwise.analyze(text, reference="2025-03-12T10:00").to_dict() for text in texts]


@pytest.mark.parametrize(
    ("text", "options", "values"),
    [
        ("on Monday", ["--prefer", "future"], ["2025-03-17"]),
        ("on 3/4/2025", ["--day-first"], ["2025-04-03"]),
        ("from March to May 2025", ["--no-ranges"], ["2025-03", "2025-05"]),
    ],
)
def test_options_of_times(run, text, options, values):
    [row] = rows(run("analyze", "--text", text, "--only", "times", "--reference", "2025-03-12", *options))
    assert (list(row), [time["value"] for time in row["times"]]) == (["text", "times"], values)


def test_each_row_may_have_its_own_time(run):
    Path("a.csv").write_text("sent,text\n2024-02-28,tomorrow\n,tomorrow\nsoon,tomorrow\n")
    options = ["--reference-field", "sent", "--reference", "2025-03-12", "--on-error", "skip"]
    result = run("analyze", "a.csv", "--only", "times", *options)
    assert [row["times"][0]["value"] for row in rows(result)] == ["2024-02-29", "2025-03-13"]
    assert "line 4: a bad row was skipped (once): 'soon' is not a time" in result.err


def test_a_dictionary(run):
    Path("words.txt").write_text("在成都招\n", "utf-8")
    [row] = rows(run(*WORDS, "--text", "我们在成都招聘", "--dictionary", "words.txt"))
    assert "在成都招" in [word["text"] for word in row["words"]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"id": "007", "body": "Hi, you"}\n\n'),
        ("a.json", '[\n {"id": "007",\n  "body": "Hi, you"}\n]'),
        ("a.csv", 'Messages\n\nid;Body\r\n007;"Hi, you"\r\n;\r\n'),
        ("a.export", "id\tbody\n007\tHi, you\n"),
    ],
)
def test_fields_pass_through(run, name, content):
    Path(name).write_bytes(content.encode())
    [row] = rows(run(*WORDS, name, "--field", "body"))
    assert (row["id"], row["text"], len(row["words"])) == ("007", "Hi, you", 3)


def test_fields_with_our_names_are_not_lost(run):
    Path("a.jsonl").write_text('{"text": "Hi", "reference": "INV-7"}\n{"text": "Hi", "id": 1, "times": 3}\n')
    result = run(*WORDS, "a.jsonl")
    assert [row["meta"] for row in rows(result)] == [{"reference": "INV-7"}, {"id": 1, "times": 3}]
    assert 'line 1: a "reference" that is no ISO 8601 time' in result.err


def test_a_text_for_each_file(run):
    Path("mail").mkdir()
    for name in "ba":
        Path(f"mail/{name}.txt").write_bytes(f"Dear {name},\r\nhello".encode())
    found = rows(run(*WORDS, "mail", "--from", "file"))
    assert [(Path(row["file"]).name, row["text"]) for row in found] == [
        ("a.txt", "Dear a,\r\nhello"), ("b.txt", "Dear b,\r\nhello"),
    ]  # fmt: skip


def test_a_bad_row_stops_after_the_good_ones_or_is_skipped(run):
    content = '{"text": "one"}\n{"text": \n{"text": "three"}\n'
    stopped = run(*WORDS, "--from", "jsonl", stdin=content)
    assert (stopped.code, json.loads(stopped.out)["text"]) == (1, "one")
    assert stopped.err.startswith("error: standard input, line 2: this is not valid JSON")
    skipped = run(*WORDS, "--from", "jsonl", "--on-error", "skip", stdin=content)
    assert [row["text"] for row in rows(skipped)] == ["one", "three"]
    assert "line 2: a bad row was skipped (once)" in skipped.err


def test_output_as_csv_and_as_columns(run):
    Path("a.csv").write_text("id,text\n1,=HYPERLINK(1)\n2,\n3,Lena Voss lives in Oslo.\n")
    table = list(csv.DictReader(io.StringIO(run("analyze", "a.csv", "--format", "csv").out)))
    assert [(row["id"], row["text"][:2]) for row in table] == [("1", "'="), ("2", ""), ("3", "Le")]
    run("analyze", "a.csv", "-o", "out.conll")
    back = spanwise.read("out.conll")[-1]
    assert back.meta == {"id": "3"}
    assert [span.text for span in back.entities] == [
        span["text"] for span in json.loads(table[2]["entities"])
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.txt", "no such file"),
        ("gbk.txt", "--encoding"),
        ("gbk.txt --text a", "one or the other"),
        ("gbk.txt -o gbk.txt", "also an input"),
        ("--only nouns", "no layer 'nouns'"),
        ("--lang fr", "no language 'fr'"),
        ("--format pdf", "not a format"),
        ("--from pdf", "or lines, or file"),
        ("--reference yesterday", "not a time"),
        ("--threshold 2", "from 0 to 1"),
        ("--text a --model missing.spanwise", "missing.spanwise"),
    ],
)
def test_errors_are_one_line(run, arguments, message):
    Path("gbk.txt").write_bytes("我们在成都".encode("gbk"))
    result = run("analyze", *arguments.split())
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert message in result.err


def test_output_is_utf8_in_any_locale_and_survives_a_lone_surrogate():
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    content = '{"text": "成都\\ud83d"}'.encode()
    done = subprocess.run([*COMMAND, "--from", "jsonl"], input=content, env=environment, capture_output=True)
    assert done.stdout.startswith(content[:-1]), done.stderr


def test_it_streams_and_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "long.txt").write_bytes("我们在成都招聘\n".encode() * 200_000 + b"\xff never reached")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, tmp_path / "long.txt"], **pipes) as process:
        assert json.loads(process.stdout.readline())["text"] == "我们在成都招聘"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_view_shows_nesting_and_values():
    doc = Doc(
        "苏州大学明天开学",
        words=[(0, 2), (2, 4), (4, 6), (6, 8)],
        entities=[(0, 2, "LOC"), {"start": 0, "end": 4, "label": "ORG", "score": 0.984}],
        times=[Time(4, 6, "明天", "DATE", value="2025-03-13")],
    )
    assert View(colour=False, width=34).render(doc).splitlines() == [
        "苏州大学明天开学",
        "  words     苏州 | 大学 | 明天",
        "            开学",
        "  entities  苏州大学  ORG  0-4  0.98",
        "            └ 苏州    LOC  0-2",
        "  times     明天  DATE  2025年3月13日（周四）",
        "",
    ]
    assert "\x1b[1;4;32m苏州\x1b[0m\x1b[1;35m大学\x1b[0m" in View(colour=True, width=80).render(doc)


def test_the_view_keeps_markup_and_control_characters_as_text(run):
    out = run(*WORDS, "--format", "view", "--text", "[bold red]hi[/] :smile: \x1b]0;title\x07\r\u202e").out
    assert out.splitlines()[0] == "[bold red]hi[/] :smile: \\x1b]0;title\\x07\\r\\u202e"
    assert not set(out) & set("\x1b\x07\r\u202e")
