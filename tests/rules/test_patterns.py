import json
import pickle
import re

import pytest
import regex

import spanwise
from spanwise import SpanwiseError
from spanwise.entities.patterns import Pattern, read_patterns

ORDER = {"ORDER": r"SO-\d{6}"}
SLOW = {"SLOW": "(a|aa)+$"}


def found(patterns, text, **loading):
    nlp = spanwise.load("zh", patterns=patterns, **loading)
    return [(each.text, each.label) for each in nlp(text, only=["entities"]).entities if each.score == 1]


def test_a_match_is_an_entity_with_the_usual_keys():
    doc = spanwise.load(patterns=ORDER)("😀订单SO-123456已发货。Order SO-654321 is late.", labels=["ORDER"])
    assert doc.to_dict()["entities"] == [
        {"start": 3, "end": 12, "text": "SO-123456", "label": "ORDER", "score": 1.0},
        {"start": 22, "end": 31, "text": "SO-654321", "label": "ORDER", "score": 1.0},
    ]


def test_labels_names_the_labels_of_patterns():
    nlp = spanwise.load("zh", patterns=ORDER)
    assert "ORDER" not in {each.label for each in nlp("订单SO-123456", labels=["PER"]).entities}
    assert "ORDER" in {each.label for each in nlp("订单SO-123456", labels="all").entities}
    with pytest.raises(SpanwiseError, match=r"no label 'ORDERS'.*ORDER"):
        nlp("", labels=["ORDERS"])


@pytest.mark.parametrize(
    ("patterns", "expected"),
    [
        ({"A": ["#1", "#2"]}, [("#1", "A"), ("#2", "A")]),
        ([("A", "#1"), ("B", "1 #2")], [("1 #2", "B")]),
        ([("A", "1 #"), ("B", "#1 ")], [("#1 ", "B")]),
        ([("A", "#1"), ("B", "#1")], [("#1", "A")]),
        ({"A": "2*"}, [("2", "A")]),
        ({"A": r"#\K\d"}, [("1", "A"), ("2", "A")]),
        ({"A": r"(#)(2)"}, [("#2", "A")]),
        ({"A": re.compile(r"\bx\b", re.IGNORECASE | re.ASCII)}, [("X", "A")]),
        ({"A": regex.compile("x", regex.IGNORECASE)}, [("X", "A")]),
        ({}, []),
    ],
)
def test_which_matches_are_entities(patterns, expected):
    assert found(patterns, "见#1 #2和X了") == expected


def test_a_dictionary_wins_a_tie_and_loses_to_a_longer_match():
    dictionary = {"SO-123456": "KNOWN", "SO": "WORD"}
    expected = [("SO-123456", "KNOWN"), ("SO-654321", "ORDER")]
    assert found(ORDER, "SO-123456，SO-654321", dictionary=dictionary) == expected


def test_a_slow_pattern_stops_with_its_label_and_not_the_text():
    nlp = spanwise.load("en", patterns=SLOW, pattern_timeout=0.05)
    for each in (nlp, pickle.loads(pickle.dumps(nlp))):
        with pytest.raises(
            SpanwiseError, match=r"SLOW passed its time limit: it took over 0\.05 s"
        ) as raised:
            each("a" * 80 + "!", labels=["SLOW"])
        assert "aaa" not in str(raised.value)
    assert [each.text for each in nlp("aaa", labels=["SLOW"]).entities] == ["aaa"]


def test_the_limit_is_for_all_the_matches_in_a_text():
    nlp = spanwise.load("en", patterns={"SLOW": "(a|aa)+b|!"}, pattern_timeout=0.05)
    with pytest.raises(SpanwiseError, match="time limit"):
        nlp(("a" * 18 + "!") * 5000, only=["entities"], labels=["SLOW"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"patterns": {"A": "("}}, "pattern for A is not a regular expression: missing"),
        ({"patterns": {"A": "\bx"}}, "backspace"),
        ({"patterns": {"A": ""}}, "Give a regular expression"),
        ({"patterns": {"A": re.compile(b"x")}}, "Give a regular expression"),
        ({"patterns": {r"SO-\d": "ORDER"}}, "is not a label"),
        ({"patterns": [r"SO-\d"]}, "Pattern 1: .* has no label"),
        ({"patterns": 5}, "cannot be made from int"),
        ({"patterns": ORDER, "pattern_timeout": 0}, "pattern_timeout is 0"),
        ({"patterns": ORDER, "pattern_timeout": float("nan")}, "pattern_timeout is nan"),
        ({"patterns": ORDER, "fold": "case"}, "fold applies to a dictionary"),
        ({"patterns": ORDER, "keep_longer": "no"}, "keep_longer cannot be"),
        ({"patterns": ORDER, "model": "tests/stored/1/words.spanwise"}, "finds no entities"),
    ],
)
def test_bad_arguments_are_refused_at_load(arguments, message, request, monkeypatch):
    monkeypatch.chdir(request.config.rootpath)
    with pytest.raises(SpanwiseError, match=message):
        spanwise.load(**arguments)


def test_a_model_file_cannot_hold_patterns(tmp_path, request):
    nlp = spanwise.load(request.config.rootpath / "tests/stored/1/en.spanwise", patterns=ORDER)
    with pytest.raises(SpanwiseError, match="or patterns"):
        nlp.save(tmp_path / "model.spanwise")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.txt", "\ufeff# orders\r\nORDER = SO-\\d{5,6}\r\n\r\n"),
        ("p.tsv", "ORDER\tSO-\\d{5,6}\n"),
        ("p.tsv", "Regex\tLabel\nSO-\\d{5,6}\tORDER\n"),
        ("p.csv", 'label,pattern,note\nORDER,"SO-\\d{5,6}",sales\n'),
        ("p.csv", "标签;正则\nORDER;SO-\\d{5,6}\n"),
        ("p.json", r'{"ORDER": "SO-\\d{5,6}"}'),
        ("p.json", r'{"ORDER": ["SO-\\d{5,6}"]}'),
        ("p.json", r'[["ORDER", "SO-\\d{5,6}"]]'),
        ("p.jsonl", r'{"label": "ORDER", "pattern": "SO-\\d{5,6}"}'),
    ],
)
def test_files(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert list(read_patterns(tmp_path / name)) == [Pattern("ORDER", r"SO-\d{5,6}")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("p.txt", "A=a\nSO-\\d\n", "line 2: this is not LABEL=pattern"),
        ("p.txt", "A=a\nB=[\n", "line 2: the pattern for B is not"),
        ("p.csv", "label,pattern\nA,a{1,2}\n", "line 2: the row has 3 cells"),
        ("p.csv", "label,pattern,note\nA,a{1,2}\n", "line 2: the pattern ends at a comma"),
        ("p.json", r'{"A": "\d"}', "line 1: this is not JSON.*backslash twice"),
        ("p.json", r'{"A": "\bx"}', "backspace"),
        ("p.json", '{"A": "a", "A": "b"}', "'A' stands twice"),
    ],
)
def test_bad_files(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(SpanwiseError, match=f"{name}.*{message}"):
        list(read_patterns(tmp_path / name))


def test_the_command(run, tmp_path):
    (tmp_path / "p.txt").write_text("ORDER=SO-\\d{6}\n")
    (tmp_path / "d.csv").write_text("word,label,id\nLuma Tab,GADGET,7\n")
    rules = ["--patterns", "p.txt", "--patterns", "KEY=k=\\d", "--dictionary", "d.csv", "--fold", "case"]
    result = run("analyze", *rules, "--labels", "ORDER,KEY,GADGET", "--text", "SO-123456 k=1 LUMA TAB")
    entities = json.loads(result.out)["entities"]
    assert [(each["text"], each.get("id")) for each in entities] == [
        ("SO-123456", None),
        ("k=1", None),
        ("LUMA TAB", "7"),
    ]
    assert "also an input" in run("analyze", *rules, "--text", "a", "-o", "p.txt").err
    assert "neither a file nor LABEL=REGEX" in run("analyze", "--patterns", "q.txt", "--text", "a").err
    assert run("cut", *rules[4:], "-d", "|", "--text", "luma tab").out == "luma tab\n"


def test_the_service_outlives_a_slow_pattern(serving):
    rules = ["--patterns", "SLOW=(a|aa)+$", "--pattern-timeout", "0.05"]
    with serving("--lang", "en", *rules) as served:
        slow, quick = (
            served.client.post("/analyze", json={"texts": [text], "labels": ["SLOW"]})
            for text in ("a" * 80 + "!", "aaa")
        )
    assert (slow.status_code, "time limit" in slow.json()["detail"]) == (422, True)
    assert [each["text"] for each in quick.json()["docs"][0]["entities"]] == ["aaa"]
