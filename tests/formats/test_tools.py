"""The exports of doccano, Label Studio and brat."""

import csv
import io
import json

import pytest

from spanwise import Doc, SpanwiseError, SpanwiseWarning, read, write

SUZHOU = "🌸我住在苏州市区"


def surfaces(docs):
    return [entity.text for doc in docs for entity in doc.entities]


@pytest.mark.parametrize(
    "row",
    [
        {"id": 1, "text": "in Oslo", "label": [[3, 7, "LOC"]], "Comments": []},
        {"id": 1, "data": "in Oslo", "labels": [[3, 7, "LOC"]]},
        {"id": 1, "text": "in Oslo", "entities": [{"label": "LOC", "start_offset": 3, "end_offset": 7}]},
    ],
)
def test_doccano_forms(save, marked, row):
    docs = read(save([row]))
    assert (marked(docs), docs[0].meta) == ([("in Oslo", [(3, 7, "LOC")])], {"id": 1})


@pytest.mark.parametrize(
    ("text", "given", "right", "counting"),
    [
        ("🚀🚀 Lena joined Borex", (17, 22), (15, 20), "UTF-16"),
        ("🚀 Lena joined Borex today", (15, 20), (14, 19), "UTF-16"),
        ("Dear team,\r\nplease call\r\nHalden Mills today.", (23, 35), (25, 37), "CRLF as one"),
        ("🚀 Hi,\r\nBorex here", (7, 12), (7, 12), None),
        ("🚀 Lena joined Borex today", (14, 19), (14, 19), None),
        ("Hi,\r\nBorex here", (5, 10), (5, 10), None),
    ],
)
def test_doccano_offsets_are_settled_by_the_words(save, marked, text, given, right, counting):
    path = save([{"text": text, "label": [[*given, "ORG"]]}])
    if counting is None:
        assert marked(read(path)) == [(text, [(*right, "ORG")])]
        return
    with pytest.warns(SpanwiseWarning, match=counting):
        assert marked(read(path)) == [(text, [(*right, "ORG")])]


def test_doccano_asks_where_the_file_cannot_tell(save):
    path = save([{"text": "你好", "label": []}, {"text": SUZHOU, "label": [[5, 7, "LOC"]]}])
    with pytest.raises(SpanwiseError, match=r"line 2: a span is '州市' or '苏州'.*--offsets utf-16"):
        read(path, on_error="skip")
    assert surfaces(read(path, offsets="code-points")) == ["州市"]
    with pytest.warns(SpanwiseWarning, match="UTF-16"):
        assert surfaces(read(path, offsets="utf-16")) == ["苏州"]


def test_a_later_row_settles_an_earlier_one_and_the_order_stays(save):
    rows = [(SUZHOU, 5, 7), ("去南京", 1, 3), ("🌸去杭州", 3, 5)]
    with pytest.warns(SpanwiseWarning, match="line 1: .*UTF-16 units \\(2 times"):
        docs = read(save([{"text": text, "label": [[start, end, "LOC"]]} for text, start, end in rows]))
    assert surfaces(docs) == ["苏州", "南京", "杭州"]


def test_a_phrase_labelled_elsewhere_is_evidence(save):
    rows = [{"text": "苏州很美", "label": [[0, 2, "LOC"]]}, {"text": SUZHOU, "label": [[5, 7, "LOC"]]}]
    with pytest.warns(SpanwiseWarning, match="UTF-16"):
        assert surfaces(read(save(rows))) == ["苏州", "苏州"]


def annotation(start, end, label="LOC", text=None, **more):
    value = {"start": start, "end": end, "labels": [label]} | ({"text": text} if text else {})
    return {"result": [{"from_name": "ner", "to_name": "doc", "type": "labels", "value": value}], **more}


def test_label_studio_in_utf16(save, marked):
    task = {"id": 3, "data": {"text": SUZHOU}, "completions": [annotation(5, 7, text="苏州")]}
    with pytest.warns(SpanwiseWarning, match="UTF-16"):
        assert marked(read(save(json.dumps([task])))) == [(SUZHOU, [(4, 6, "LOC")])]


def test_label_studio_finds_the_labelled_field(save, marked):
    tasks = [
        {"id": 1, "data": {"source": "mail", "body": "Hi"}, "annotations": [{"result": []}]},
        {
            "id": 2,
            "data": {"source": "chat", "body": "in Oslo"},
            "annotations": [annotation(3, 7, text="Oslo")],
        },
        {"id": 3, "data": {"source": "chat", "body": "in Rome"}, "annotations": [annotation(3, 7)]},
    ]
    docs = read(save(json.dumps(tasks, indent=2)))
    assert marked(docs) == [("Hi", []), ("in Oslo", [(3, 7, "LOC")]), ("in Rome", [(3, 7, "LOC")])]
    assert docs[0].meta == {"id": 1, "source": "mail"}


def test_label_studio_takes_only_gold(save):
    old, new = annotation(0, 4, "OLD", updated_at="2024-01"), annotation(0, 4, "NEW", updated_at="2024-02")
    tasks = [
        {"annotations": [new, old]},
        {"annotations": [old | {"ground_truth": True}, new]},
        {"annotations": [old, new | {"was_cancelled": True}]},
        {"annotations": [new | {"was_cancelled": True}]},
        {"annotations": [], "predictions": [new]},
    ]
    with pytest.warns(SpanwiseWarning) as seen:
        docs = read(save([task | {"data": {"text": "Oslo"}} for task in tasks]))
    assert [doc.entities[0].label for doc in docs] == ["NEW", "OLD", "OLD"]
    said = " ".join(str(warning.message) for warning in seen)
    assert all(part in said for part in ("the latest", "cancelled annotation was skipped (2", "not gold"))


def test_label_studio_flat_exports(save, marked):
    regions = [{"start": 3, "end": 7, "text": "Oslo", "labels": ["LOC"]}]
    flat = save(json.dumps([{"text": "in Oslo", "id": 1, "ner": regions, "annotation_id": 4}]))
    table = save('id,text,label\n1,in Oslo,"' + json.dumps(regions).replace('"', '""') + '"\n', "a.csv")
    assert marked(read(flat)) == marked(read(table)) == [("in Oslo", [(3, 7, "LOC")])]


def test_brat_keeps_crlf_and_joins_fragments_across_white_space(save, marked):
    text = save("To Halden\r\nMills\r\nin Oslo", "notes/a.txt")
    spans = save("T1\tORG 3 9;11 16\tHalden Mills\r\nT2\tLOC 21 25\tOslo\r\n", "notes/a.ann")
    save("[entities]\nORG\n", "notes/annotation.conf")
    expected = [("To Halden\r\nMills\r\nin Oslo", [(3, 16, "ORG"), (21, 25, "LOC")])]
    assert [marked(read(path)) for path in (text, spans, text.parent)] == [expected] * 3


def test_brat_skips_what_is_no_single_span(save):
    save("east or west Sussex", "a.txt")
    path = save("T1 Region 0 4;13 19 east Sussex\nT2\tRegion 8 19\twest Sussex\nA1\tSure T2\n", "a.ann")
    with pytest.warns(SpanwiseWarning) as seen:
        assert surfaces(read(path)) == ["west Sussex"]
    assert "line 1: a discontinuous span was skipped (once)" in str(seen[0].message)
    assert "line 3: relations, events, attributes" in str(seen[1].message)


def test_brat_errors(save):
    path = save("T1\tLOC 0 4\tRome\n", "a.ann")
    with pytest.raises(SpanwiseError, match=r"Put a\.txt beside"):
        read(path)
    save("Oslo", "a.txt")
    with pytest.raises(SpanwiseError, match=r"a\.ann, line 1: .*'Oslo', not 'Rome'"):
        read(path)


@pytest.mark.parametrize(
    "spans",
    [
        "T1\tPER 1 5\tLena\nT2\tLOC 10 14\tOslo\n",
        "T1\tPER 0 5\t\ufeffLena\nT2\tLOC 10 14\tOslo\n",
        "T1\tPER 1 5\nT2\tLOC 10 14\n",
        "T1\tPER 0 4\tLena\nT2\tLOC 9 13\tOslo\n",  # An editor added the BOM later.
    ],
)
def test_brat_counts_a_bom(save, marked, spans):
    save("\ufeffLena\r\nin Oslo", "a.txt")
    assert marked(read(save(spans, "a.ann"))) == [("Lena\r\nin Oslo", [(0, 4, "PER"), (9, 13, "LOC")])]


def test_doccano_in_graphemes(save):
    family, flag = "👨\u200d👩\u200d👧", "🇳🇴"
    row = {"text": f"{family} met Lena in Oslo", "label": [[6, 10, "PER"], [14, 18, "LOC"]]}
    with pytest.raises(SpanwiseError, match="'met ' or 'Lena'"):
        read(save([row]))
    with pytest.warns(SpanwiseWarning, match="counting graphemes"):
        docs = read(save([row, {"text": f"{flag}{flag} Bergen is wet", "label": [[3, 9, "LOC"]]}]))
    assert surfaces(docs) == ["Lena", "Oslo", "Bergen"]
    path = save([{"text": f"{flag}我住在苏州市区", "label": [[4, 6, "LOC"]]}])
    with pytest.raises(SpanwiseError, match="or graphemes"):
        read(path)
    with pytest.warns(SpanwiseWarning, match="counting graphemes"):
        assert surfaces(read(path, offsets="graphemes")) == ["苏州"]
    with pytest.warns(SpanwiseWarning, match=r"--offsets graphemes changes that.*'在苏' or '苏州'"):
        read(save([{"text": "❤\ufe0f我住在苏州市区", "label": [[4, 6, "LOC"]]}]))


def test_doccano_gets_rows_that_a_data_frame_holds_without_gaps(tmp_path):
    pandas = pytest.importorskip("pandas")
    docs = [
        Doc("🚀 Oslo", entities=[(2, 6, "LOC")], meta={"n": 1, "filename": "a.txt"}),
        Doc("Hi\ud83d", entities=[], meta={"n": None, "score": float("nan")}),
        Doc("", entities=[]),
    ]
    with pytest.warns(SpanwiseWarning) as seen:
        write(docs, path := tmp_path / "out.jsonl", format="doccano")
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    assert not pandas.DataFrame(rows).isna().any(axis=None)
    assert [(row["text"], row["n"], row["input filename"]) for row in rows] == [
        ("🚀 Oslo", 1, "a.txt"), ("Hi\ufffd", "", ""),
    ]  # fmt: skip
    assert (len(seen), surfaces(read(path))) == (4, ["Oslo"])


@pytest.mark.parametrize("name", ["min.json", "export.csv"])
def test_label_studio_flat_exports_give_a_task_once(save, marked, name):
    def row(task, annotator, label, day):
        regions = [{"start": 0, "end": 4, "text": "Oslo", "labels": [label]}] if label else ""
        about = {"annotator": annotator, "annotation_id": day, "updated_at": f"2025-03-0{day}"}
        return {"text": "Oslo", "id": task, "label": regions} | about

    rows = [row(1, 1, "OLD", 1), row(2, 1, "OTHER", 2), row(1, 2, "NEW", 3), row(3, 2, None, 4)]
    table = io.StringIO()
    cells = [
        [json.dumps(cell) if isinstance(cell, list) else cell for cell in each.values()] for each in rows
    ]
    csv.writer(table).writerows([rows[0], *cells])
    with pytest.warns(SpanwiseWarning, match=r"the latest was taken \(once\)"):
        docs = read(save(json.dumps(rows) if name == "min.json" else table.getvalue(), name))
    assert marked(docs) == [("Oslo", [(0, 4, "NEW")]), ("Oslo", [(0, 4, "OTHER")]), ("Oslo", [])]


@pytest.mark.parametrize(
    "link",
    [
        "/data/upload/3/0a1b2c3d-my%20letter.txt",
        "/data/local-files/?d=mail/my letter.txt",
        "s3://bucket/my letter.txt",
        "https://example.org/my%20letter.txt?signature=1",
    ],
)
def test_label_studio_tasks_that_hold_a_link(save, marked, link):
    path = save([{"data": {"text": link}, "annotations": [annotation(3, 7)]}], "export.json")
    with pytest.raises(SpanwiseError, match=r"holds the link .*letter\.txt' beside the export"):
        read(path)
    save("in Oslo", "my letter.txt")
    with pytest.warns(SpanwiseWarning, match="read from beside the export"):
        assert marked(read(path)) == [("in Oslo", [(3, 7, "LOC")])]
    labelled_link = [{"data": {"text": link}, "annotations": [annotation(0, 4, text=link[:4])]}]
    assert read(save(labelled_link))[0].text == link


def test_label_studio_gets_no_number_that_its_parser_refuses(tmp_path):
    with pytest.warns(SpanwiseWarning, match="64 bits"):
        write(Doc("Hi", meta={"ids": [2**63 - 1, 2**63]}), path := tmp_path / "a.json", format="label-studio")
    assert json.loads(path.read_text())[0]["data"]["ids"] == [2**63 - 1, str(2**63)]
