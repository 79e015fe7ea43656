"""Tables and JSON rows through the commands that take texts."""

import csv
import io
import json
from datetime import datetime
from pathlib import Path

import pytest

import spanwise
from spanwise import Doc, SpanwiseError
from spanwise.formats.dates import written_time

TICKETS = 'id,body,Created\n7,"我们在成都\n招聘",2025/3/12 10:00\n8,明天,12 Mar 2025\n'


def table(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", TICKETS),
        ("a.jsonl", '{"Body": "我们在成都\\n招聘"}\n{"Body": "明天"}\n'),
        ("a.txt", TICKETS),
    ],
)
def test_cut_reads_rows(run, name, content):
    Path(name).write_text(content, "utf-8")
    assert run("cut", name, "--field", "body") == (0, "我们 在 成都 招聘\n明天\n", "")


def test_results_stand_beside_the_rows_own_fields(run):
    run("cut", "--field", "body", "-o", "out.csv", stdin=TICKETS)
    assert table(Path("out.csv").read_text("utf-8"))[::2] == [
        ["id", "body", "Created", "tokens"], ["8", "明天", "12 Mar 2025", "明天"],
    ]  # fmt: skip
    run("cut", "-o", "out.tsv", stdin="在成都\n")
    assert Path("out.tsv").read_text("utf-8-sig") == "text\ttokens\n在成都\t在 成都\n"
    assert objects(run("cut", "--field", "body", "--json", stdin=TICKETS).out)[1] == {
        "text": "明天", "tokens": ["明天"], "id": "8", "Created": "12 Mar 2025",
    }  # fmt: skip


def test_summarize_skips_what_it_cannot_read_or_shorten(run):
    rows = '{"text": "Hi\\n\\nIt rains.", "source": "web"}\n{"text"\n'
    rows += '{"text": "Идёт дождь"}\n{"text": "Go.", "id": 4}\n'
    Path("a.jsonl").write_text(rows, "utf-8")
    assert "a.jsonl, line 2: this is not valid JSON" in run("summarize", "a.jsonl").err
    result = run("summarize", "a.jsonl", "--on-error", "skip")
    assert (result.out, "a bad row was skipped (2 times" in result.err) == ("Hi | It rains.\nGo.\n", True)
    first, last = objects(run("summarize", "a.jsonl", "--on-error", "skip", "--json").out)
    assert (first["source"], first["meta"], last["id"]) == ("Hi\n\nIt rains.", {"source": "web"}, 4)


def test_redact_leaves_out_a_bad_row_whole(run):
    rows = '{"Mail To": "a@example.org"}\n{"Mail To": b@example.org\n'
    result = run("redact", "--field", "mail_to", "--labels", "EMAIL", "--on-error", "skip", stdin=rows)
    assert result.out == '{"Mail To": "[EMAIL_1]"}\n'
    assert "line 2: a bad row was skipped" in result.err


@pytest.mark.parametrize("to", ["csv", "csv-spans"])
@pytest.mark.parametrize("rows", [TICKETS, '{"id": 7, "body": "明天", "Created": "2025-03-12"}'])
def test_a_table_keeps_the_column_of_the_text(run, to, rows):
    options = ["--field", "body", "--reference-field", "created", "--only", "times"]
    header, *_, last = table(run("analyze", *options, "--to", to, stdin=rows).out)
    assert (header[:4], last[1], last[3]) == (["id", "body", "Created", "text"], "明天", "明天")
    assert "2025-03-13" in "".join(last[4:])


def test_a_table_of_spans_gives_sentences_and_a_long_text_once(tmp_path):
    def doc(text, **meta):
        found = [(at, at + 4, "LOC") for at in range(len(text)) if text.startswith("Oslo", at)]
        return Doc(text, entities=found, meta={"id": "", "note": ""} | meta)

    docs = [
        doc("It rains. We left Oslo today. " * 100, id="1"),
        doc("Oslo, Oslo", id="2", note="long " * 300),
        doc("to Oslo " * 500),
    ]
    spanwise.write(docs, path := tmp_path / "spans.csv", format="csv-spans")
    rows = list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))
    assert [(row["id"], row["text"], row["sentence"]) for row in rows[:2]] == [
        ("1", docs[0].text, "We left Oslo today."), ("1", "", "We left Oslo today."),
    ]  # fmt: skip
    assert [(row["text"], len(row["note"])) for row in rows[100:102]] == [
        ("Oslo, Oslo", 1500),
        ("Oslo, Oslo", 0),
    ]
    assert rows[300]["sentence"] == f"…{docs[2].text[1287:1891]}…"
    assert spanwise.read(path) == docs

    lines = path.read_text("utf-8").splitlines()
    path.write_text("\n".join([lines[0], *lines[2:]]), "utf-8")
    with pytest.raises(SpanwiseError, match=r"line 2: .*first row only"):
        spanwise.read(path)


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("2025-03-12", ["12 Mar 2025", "12-Mar-25", "March 12th, 2025", "2025.3.12", "20250312", 20250312]),
        (
            "2025-03-12",
            ["2025年3月12日", "２０２５／３／１２", "Wednesday, 12 March 2025", "12/3/2025", "12.03.25"],
        ),
        ("2025-03-12T15:04", ["2025/3/12 15:04", "2025/3/12 下午3:04", "2025年3月12日 星期三 15时4分"]),
        ("2025-03-12T15:04", ["Mar 12, 2025 at 3:04\u202fPM", "20250312150400", "2025-03-12 15:04 CST"]),
        ("2025-03-12T15:04+08:00", ["Wed, 12 Mar 2025 15:04:00 +0800", "2025/03/12 15:04 GMT+8"]),
        ("2025-03-12T15:04+08:00", ["Wed Mar 12 2025 15:04:00 GMT+0800 (China Standard Time)"]),
        ("2023-11-26T15:06:40Z", [1701011200, "1701011200000", 1701011200.0, "2023-11-26 15:06:40 UTC"]),
    ],
)
def test_dates_as_people_write_them(expected, spellings):
    for spelling in spellings:
        found = written_time(spelling, day_first=True, doubt=pytest.fail)
        assert found.isoformat() == datetime.fromisoformat(expected).isoformat(), spelling


@pytest.mark.parametrize(
    "value",
    ["March 2025", "12 Mar", "10:00", "45728", "45728.5", "2025/13/3", "2025-02-30", "Friday", True, [1]],
)
def test_no_part_of_a_date_is_invented(value):
    with pytest.raises(SpanwiseError, match=r"is not a time|Format its column"):
        written_time(value, day_first=False, doubt=pytest.fail)


def test_the_order_of_day_and_month_is_never_guessed_in_silence(run):
    def tomorrow(date, *options):
        rows = json.dumps({"text": "tomorrow", "label": [], "Sent": date})
        result = run("analyze", "--only", "times", "--reference-field", "sent", *options, stdin=rows)
        return [row["times"][0]["value"] for row in objects(result.out)], result.err

    assert tomorrow("3/4/2025", "--day-first") == (["2025-04-04"], "")
    assert tomorrow("3/14/2025", "--from", "doccano") == (["2025-03-15"], "")
    assert tomorrow("", "--reference", "4 March 2025") == (["2025-03-05"], "")
    values, said = tomorrow("3/4/2025")
    assert (values, "month first; --day-first changes that" in said) == (["2025-03-05"], True)
    assert "add --day-first" in tomorrow("14/3/2025")[1]
    assert "Leave out --day-first" in tomorrow("3/14/2025", "--day-first")[1]
