import csv
import io
import json
from pathlib import Path

import pytest

BY_RULE = ("--labels", "EMAIL,PHONE,ADDRESS,ID")


def table(text, **options):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline=""), **options))


def test_text_goes_there_and_back_and_only_its_owner_can_read_the_mapping(run):
    text = "Peter Holmes wrote from a@example.org.\r\n\r\nNot [EMAIL_1], but a@example.org"
    Path("map.json").write_text("old")
    Path("map.json").chmod(0o644)
    result = run("redact", "--mapping", "map.json", stdin=text)
    assert result == (0, "[PER_1] wrote from [EMAIL_2].\r\n\r\nNot [EMAIL_1], but [EMAIL_2]", "")
    assert Path("map.json").stat().st_mode & 0o777 == 0o600
    assert run("restore", "--mapping", "map.json", stdin=result.out) == (0, text, "")


def test_no_mapping_is_written_unasked(run):
    assert run("redact", "--text", "a@example.org") == (0, "[EMAIL_1]\n", "")
    assert list(Path().iterdir()) == []


def test_your_own_patterns_are_hidden_too(run):
    assert run("redact", "--text", "see SO-123456", "--patterns", r"ORDER=SO-\d{6}").out == "see [ORDER_1]\n"


def test_a_table_keeps_its_shape_and_its_columns_names_are_cues(run):
    source = 'id;手机;note\n[PHONE_1];5550164;"At 5 Seel Street, Leeds;\n""ring"" 5550164"\n=1+1;;\n'
    Path("in.csv").write_text(source, "gb18030")
    run("redact", "in.csv", "--encoding", "gb18030", "-o", "out.csv", "--mapping", "map.json", *BY_RULE)
    assert table(Path("out.csv").read_text("utf-8"), delimiter=";") == [
        ["id", "手机", "note"],
        ["[PHONE_1]", "[PHONE_2]", 'At [ADDRESS_1];\n"ring" [PHONE_2]'],
        ["'=1+1", "", ""],
    ]
    back = run("restore", "out.csv", "--mapping", "map.json").out
    assert table(back, delimiter=";") == table(source, delimiter=";")


def test_only_the_named_columns_are_redacted(run):
    source = "a,b,c\n" + ",".join(["a@example.org"] * 3)
    result = run("redact", "--column", "a", "--column", "C", *BY_RULE, stdin=source)
    assert table(result.out)[1] == ["[EMAIL_1]", "a@example.org", "[EMAIL_1]"]


def test_a_table_with_no_header_leaks_no_first_row(run):
    result = run("redact", "--from", "csv", *BY_RULE, stdin="1,a@example.org\n2,b@example.org\n")
    assert table(result.out) == [["1", "[EMAIL_1]"], ["2", "[EMAIL_2]"]]


def test_json_changes_only_where_something_is_hidden(run):
    source = (
        '{"n": 1.10, "to": {"all": ["a@example.org"]}, "tel": 13812345678}\n{"at":"5 Seel Street\\nLeeds"}\n'
    )
    Path("in.jsonl").write_text(source)
    result = run("redact", "in.jsonl", "--mapping", "map.json", *BY_RULE)
    assert (
        result.out == '{"n": 1.10, "to": {"all": ["[EMAIL_1]"]}, "tel": "[PHONE_1]"}\n{"at":"[ADDRESS_1]"}\n'
    )
    back = run("restore", "--from", "jsonl", "--mapping", "map.json", stdin=result.out).out
    assert back == source.replace("13812345678", '"13812345678"')
    first = json.loads(run("redact", "in.jsonl", "--field", "to", *BY_RULE).out.splitlines()[0])
    assert (first["to"], first["tel"]) == ({"all": ["[EMAIL_1]"]}, 13812345678)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("redact in.csv --field nmae", "names all the columns 'nmae'"),
        ("redact in.jsonl --field nmae", "no row has a value under 'nmae'"),
        ("redact in.csv --from jsonl", "in.csv, line 1: this is not valid JSON"),
        ("redact in.csv --from xml", "no format 'xml'"),
        ("redact in.csv -o in.csv", "also an input"),
        ("redact in.csv --mapping in.csv", "also an input"),
        ("redact in.csv --mapping x -o x", "both the output and the mapping"),
        ("redact in.csv --mapping .", "not a plain file"),
        ("redact in.csv --mapping x --style mask", "cannot be undone"),
        ("restore in.csv --mapping in.jsonl", "in.jsonl is not a mapping"),
    ],
)
def test_refusals_write_and_quote_nothing(run, arguments, message):
    Path("in.csv").write_text("name\nsecret\n")
    Path("in.jsonl").write_text('{"name": "secret"}\n')
    code, out, err = run(*arguments.split())
    assert (code, out, len(list(Path().iterdir()))) == (1, "", 2)
    assert message in err
    assert "secret" not in err
