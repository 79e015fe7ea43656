"""Reading TimeML and TempEval-2, and scoring against them."""

from datetime import datetime

import pytest

import spanwise
from spanwise import Doc, SpanwiseError, SpanwiseWarning, Time
from spanwise.evaluation.times import score_times

TIMEML = """<?xml version="1.0"?>
<TimeML><DOCID>a1</DOCID>
<DCT><TIMEX3 tid="t0" type="DATE" value="2025-03-12">12 March</TIMEX3></DCT>
<TEXT>🚀 R&amp;D <EVENT>ends</EVENT> <TIMEX3 type="DATE" value="2025-05" mod="END">late May</TIMEX3>.</TEXT>
</TimeML>"""
TABLES = {
    "x.base-segmentation.tab": (
        "d1\t0\t0\t去年\nd1\t0\t1\t五月\nd1\t0\t2\t开工\nd1\t1\t0\t历时\nd1\t1\t1\t多年\n"
    ),
    "x.timex-extents.tab": "d1\t0\t0\ttimex3\tt1\t1\nd1\t0\t1\ttimex3\tt1\t1\nd1\t1\t1\ttimex3\tt2\t1\n",
    "x.timex-attributes.tab": "d1\t0\t0\ttimex3\tt1\t1\ttype\tDATE\nd1\t0\t0\ttimex3\tt1\t1\tval\t2024-05\n"
    "d1\t1\t1\ttimex3\tt2\t1\ttype\tDURATION\nd1\t1\t1\ttimex3\tt2\t1\tval\tundef\n",
    "dct.txt": "d1.fid:<DATE>2025-03-12</DATE>\n",
}


def write(folder, files):
    for name, content in files.items():
        (folder / name).write_text(content, "utf-8")
    return folder


@pytest.mark.parametrize("name", ["a.tml", "a.xml"])
def test_timeml(tmp_path, name):
    (doc,) = spanwise.read(write(tmp_path, {name: TIMEML}))
    assert doc.text == "🚀 R&D ends late May."
    assert doc.times == (Time(11, 19, "late May", "DATE", value="2025-05", mod="END"),)
    assert (doc.reference, doc.meta) == (datetime(2025, 3, 12), {"id": "a1"})


def test_timeml_that_is_not_xml(tmp_path):
    with pytest.raises(SpanwiseError, match=r"a\.tml, line 4: this is not XML"):
        spanwise.read(write(tmp_path, {"a.tml": TIMEML.replace("&amp;", " & ")}))


def test_timeml_without_a_full_date(tmp_path):
    with pytest.warns(SpanwiseWarning, match="no full date of writing"):
        (doc,) = spanwise.read(write(tmp_path, {"a.tml": TIMEML.replace("2025-03-12", "2025-XX")}))
    assert doc.reference is None


@pytest.mark.parametrize("name", ["", "x.base-segmentation.tab", "x.timex-extents.tab"])
def test_tempeval(tmp_path, name):
    (doc,) = spanwise.read(write(tmp_path, TABLES) / name)
    assert (doc.text, doc.reference) == ("去年五月开工\n历时多年", datetime(2025, 3, 12))
    assert doc.times == (Time(0, 4, "去年五月", "DATE", value="2024-05"), Time(9, 11, "多年", "DURATION"))


def test_tempeval_with_a_table_missing(tmp_path):
    (write(tmp_path, TABLES) / "x.timex-extents.tab").unlink()
    with pytest.raises(SpanwiseError, match=r"Put x\.timex-extents\.tab beside this one"):
        spanwise.read(tmp_path)


def test_tempeval_with_an_extent_on_no_token(tmp_path):
    write(tmp_path, TABLES | {"x.timex-extents.tab": "d1\t7\t0\ttimex3\tt1\t1\n"})
    with pytest.raises(SpanwiseError, match=r"x\.timex-extents\.tab, line 1: .* has no such token"):
        spanwise.read(tmp_path)


def doc_of(*rows):
    return Doc(
        "x" * 40,
        times=[
            Time(start, end, "x" * (end - start), label, value=value) for start, end, label, value in rows
        ],
    )


def test_scores_worked_out_on_paper():
    gold = doc_of(
        (0, 4, "DATE", "2015-XX-XX"), (5, 9, "TIME", "T1"), (10, 14, "DATE", None), (15, 19, "SET", "P1D")
    )
    found = doc_of(
        (0, 4, "DATE", "2015"),
        (5, 7, "DATE", "T2"),
        (7, 9, "TIME", "T1"),
        (10, 14, "TIME", "2020"),
        (30, 32, "SET", "P1D"),
    )
    scores = score_times([gold], [found])
    assert (scores["precision"], scores["recall"]) == (2 / 5, 2 / 4)
    assert (scores["relaxed"]["precision"], scores["relaxed"]["recall"]) == (3 / 5, 3 / 4)
    assert (scores["type"]["f1"], scores["type"]["accuracy"]) == (2 / 9, 1 / 3)
    assert (scores["value"]["f1"], scores["value"]["accuracy"]) == (2 / 9, 1 / 2)
    assert scores["labels"]["DATE"]["f1"] == 1 / 2


def test_scores_need_a_prediction_for_each_document():
    with pytest.raises(SpanwiseError, match="1 gold documents and 0 predicted"):
        score_times([doc_of()], [])
