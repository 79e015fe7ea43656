"""The same two entries, as people save them."""

import pytest

from spanwise import SpanwiseError, SpanwiseWarning
from spanwise.words.entries import Entry, read_entries

WORDS = [Entry("星河科技"), Entry("Luma Tab")]
LABELLED = [Entry("星河科技", "ORG"), Entry("Luma Tab", "GADGET")]
WITH_IDS = [Entry("星河科技", "ORG", id="C1"), Entry("Luma Tab", "GADGET", id="7")]


@pytest.fixture
def read(tmp_path):
    def read(suffix, content):
        (path := tmp_path / f"names.{suffix}").write_bytes(content.encode())
        return list(read_entries(path))

    return read


@pytest.mark.parametrize(
    ("suffix", "content", "expected"),
    [
        ("csv", "星河科技,ORG\nLuma Tab,GADGET", LABELLED),
        ("txt", "星河科技,ORG\nLuma Tab,GADGET\n", LABELLED),
        ("txt", "星河科技，ORG\nLuma Tab，GADGET\n", LABELLED),
        ("CSV", '"星河科技"; "ORG";\r\n;;\r\nLuma Tab ;GADGET;\r\n', LABELLED),
        ("csv", "星河科技,ORG,C1\rLuma Tab,GADGET,7\r", WITH_IDS),
        ("tsv", '星河科技\tORG\tC1\n"Luma Tab"\tGADGET\t7\n', WITH_IDS),
        ("tsv", "星河科技\t5\tnt\nLuma Tab\tGADGET\t0\n", LABELLED),
        ("csv", "\ufeffword,label,id\r\n星河科技,ORG,C1\r\nLuma Tab,GADGET,7\r\n,,\r\n", WITH_IDS),
        ("csv", "sep=;\nOur names;;\n\nID;Entity Type;Name\nC1;ORG;星河科技\n7;GADGET;Luma Tab\n", WITH_IDS),
        ("csv", ",word,name,label\n0,星河科技,a,ORG\n,word,name,label\n1,Luma Tab,b,GADGET\n", LABELLED),
        ("txt", "名称\t类型\t编号\t备注\n星河科技\tORG\tC1\nLuma Tab\tGADGET\t7\t新\n", WITH_IDS),
        ("csv", "word,freq,tag\n星河科技,5,n\nLuma Tab,0,nz\n", WORDS),
        ("csv", "word\n星河科技\nLuma Tab\n", WORDS),
        ("csv", '星河科技 5 n,\n"Luma Tab",\n', WORDS),
        ("json", '["星河科技", "Luma Tab"]', WORDS),
        ("json", '{"words": ["星河科技", "Luma Tab"]}', WORDS),
        ("json", '\ufeff{"星河科技": "ORG", "Luma Tab": "GADGET"}', LABELLED),
        ("json", '{"ORG": ["星河科技"], "GADGET": ["Luma Tab"]}', LABELLED),
        ("json", '[["星河科技", "ORG", "C1"], {"text": "Luma Tab", "type": "GADGET", "id": 7}]', WITH_IDS),
        (
            "json",
            '{"星河科技": {"label": "ORG", "id": "C1"}, "Luma Tab": {"label": "GADGET", "id": 7}}',
            WITH_IDS,
        ),
        ("jsonl", '{"label": "ORG", "pattern": "星河科技"}\n\n["Luma Tab", "GADGET"]\n', LABELLED),
        ("jsonl", '{"word": "星河科技", "label": "ORG"}\n', LABELLED[:1]),
        ("json", '{"和尚未": ["和", "尚未"]}', [Entry("和尚未", splits=(1,))]),
        ("csv", 'word,id\n"Luma, Inc.",007\n', [Entry("Luma, Inc.", "ENTITY", id="007")]),
        ("csv", "星河,公司\n云帆,公司\n", [Entry("星河", "公司"), Entry("云帆", "公司")]),
        ("tsv", "名称\t5\n", [Entry("名称")]),
        (
            "txt",
            "name\nWashington, DC\n一不做，二不休\n",
            [*map(Entry, ["name", "Washington, DC", "一不做，二不休"])],
        ),
        ("txt", "甲\n乙\n星河科技,ORG\n", [Entry("甲"), Entry("乙"), LABELLED[0]]),
        ("csv", "```csv\nword\n星河科技\nLuma Tab\n```\n", WORDS),
        ("csv", "", []),
        ("json", "{}", []),
    ],
)
def test_a_file_gives_its_entries(read, suffix, content, expected):
    assert read(suffix, content) == expected


@pytest.mark.parametrize(
    ("suffix", "content", "message"),
    [
        ("csv", "公司,行业\n星河科技,软件\n", "line 1: cannot tell whether '行业' is the label of '公司'"),
        ("tsv", "COMPANY\tTYPE\n星河科技\tORG\n", "line 1: this looks like a header"),
        ("csv", "ORG,星河科技\n", "line 1: 'ORG' looks like a label"),
        ("csv", "星河科技,1001\n", "line 1: cannot tell what '1001' is"),
        ("csv", "星河科技,ORG,5\n", "line 1: '5' could be an id or a frequency"),
        ("csv", "星河科技,ORG\nLuma, LLC,ORG\n", "line 2: the row has more cells"),
        ("csv", "word,label\nLuma, Inc.,ORG\n", "line 2: the row has 3 cells, and the header 2"),
        ("csv", "name,text,label\n", "line 1: 'name' and 'text' could both be the word"),
        ("csv", 'word,label\n甲,ORG\n"乙,ORG\n丙,ORG\n', "line 3: a quotation mark is not closed"),
        ("csv", 'word,label\n"甲,ORG\n乙",ORG\n', "line 2: the word runs over a line break"),
        ("csv", "word,label\n\n,ORG\n", "line 3: the word is empty"),
        ("json", '[\n"甲",\n]', "this is not JSON"),
        ("json", '{"ORG": "星河科技"}', "the keys look like labels"),
        ("json", '["甲", {"company": "乙"}]', "entry 2: none of the keys .* is 'word'"),
        ("json", '[{"word": "甲", "sort": "ORG"}]', "entry 1: none of the keys .* is 'label'"),
        ("jsonl", '"甲"\n\n5\n', "line 3: 5 is not an entry"),
        pytest.param("json", "[" * 100_000, "too deep", id="deep"),
    ],
)
def test_an_unclear_file_is_refused_with_the_cause(read, suffix, content, message):
    with pytest.raises(SpanwiseError, match=rf"names\.{suffix}.*{message}"):
        read(suffix, content)


def test_a_column_that_may_hold_the_labels_is_not_passed_over_in_silence(read):
    with pytest.warns(SpanwiseWarning, match="the column 'sort' is not read"):
        assert read("csv", "word,sort\n星河科技,ORG\n") == WORDS[:1]
