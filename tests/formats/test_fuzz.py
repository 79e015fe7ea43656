"""Any bytes give documents or our own error, never another exception."""

import json
import random
import warnings

import pytest

from spanwise import Doc, SpanwiseError, SpanwiseWarning, read
from spanwise.checks.corpus import Corpus
from spanwise.checks.report import full_report
from spanwise.formats import reading, registry, writing
from spanwise.formats.notes import Notes
from spanwise.formats.source import ReadOptions, Record
from spanwise.formats.texts import Texts

ROUNDS = 150
REGION = {"start": 2, "end": 6, "text": "Oslo", "labels": ["LOC"]}
ANSWER = {"question": "Where?", "answers": [{"text": "Oslo", "answer_start": 2}]}
ROWS = {
    "jsonl": Doc(
        "🚀 Oslo", words=[(2, 6)], entities=[(2, 6, "L")], times=[(0, 1)], reference="2025-03-12"
    ).to_dict(),
    "doccano": {"text": "🚀\r\nOslo", "entities": [{"label": "L", "start_offset": 4, "end_offset": 8}]},
    "label-studio": {"data": {"text": "🚀 Oslo"}, "annotations": [{"result": [{"value": REGION}]}]},
    "spacy": ["é Oslo", {"entities": [[2, 6, "LOC"]]}],
    "huggingface": {"tokens": ["in", "Oslo"], "ner_tags": ["O", "B-LOC"], "text": "in Oslo"},
    "cluener": {"text": "去苏州", "label": {"LOC": {"苏州": [[1, 2]]}}},
    "cmeee": {"text": "去苏州", "entities": [{"start_idx": 1, "end_idx": 2, "type": "L", "entity": "苏州"}]},
    "squad": {"data": [{"paragraphs": [{"context": "a Oslo", "qas": [ANSWER]}]}]},
}
FILES = [
    ("columns", "# text = in Oslo\n1\tin\tO\t-\n2\tOslo\tB-LOC\t-\n\n"),
    ("columns", "苏0 B-LOC\n州1 E-LOC\n"),
    ("conllu", "1-2\tdel\t_\t_\t_\t_\t_\t_\t_\t_\n1\tde\t_\tADP\t_\t_\t0\t_\t_\tNER=B-X\n\n"),
    ("segmented", "我们/r  爱/v  苏州/ns\n"),
    ("cmeee-text", "左肺炎症|||0    3    dis|||\n"),
    ("csv", 'id,word,tag\n1,",",O\n1,Oslo,B-LOC\n'),
    ("csv", 'id\ttext\tlabel\twords\n1\t"in\nOslo"\t"[[3, 7, ""LOC""]]"\t[[0, 2]]\n'),
    ("csv", "text;start;end;label;layer\nin Oslo;3;7;LOC;\nin Oslo;0;2;DATE;times\n"),
    ("brat", "T1\tLOC 0 2;3 7\tin Oslo\nR1\tIn Arg1:T1\n"),
    *((name, json.dumps(row, ensure_ascii=False) + "\n") for name, row in ROWS.items()),
    ("label-studio", json.dumps([{"text": "a Oslo", "ner": [REGION]}], indent=1)),
]
SCRAPS = [bytes([byte]) for byte in b'\0\r\n\t "#,-/09;[]{}|\xff'] + [b"9" * 5000, "²\u0301\u3000".encode()]
VALUES = [
    None,
    True,
    -1,
    0,
    3,
    10**30,
    1.5,
    float("nan"),
    "",
    " ",
    "\ud800",
    "O",
    [],
    [[]],
    [None],
    {},
    {"a": 1},
]


def damaged(content, rng):
    content = bytearray(content)
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randint(0, len(content)), rng.randint(0, len(content))
        new = rng.choice([b"", rng.choice(SCRAPS), rng.randbytes(1), content[other : other + 12]])
        content[at : at + rng.choice([0, 0, 1, 1, 4, 999])] = new
    return bytes(content)


def retyped(node, rng):
    """The JSON value with about one part in ten left out, or replaced by a value of another kind."""
    if rng.random() < 0.07:
        return rng.choice(VALUES)
    if isinstance(node, dict):
        return {key: retyped(value, rng) for key, value in node.items() if rng.random() > 0.03}
    return [retyped(item, rng) for item in node if rng.random() > 0.03] if isinstance(node, list) else node


def outcome(path, name, rng):
    """Read the file in one of the ways that a user might, then check what came and write it."""
    options = {"format": rng.choice([None, name]), "on_error": rng.choice(["stop", "skip"])}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SpanwiseWarning)
        try:
            if rng.random() < 0.1:
                docs = [record.doc for record in Texts(ReadOptions(**options), Notes()).read(path)]
            else:
                docs = read(path, **options)
        except SpanwiseError as error:
            assert "\n" not in str(error)
            return "error"
    records = [Record(doc, "in", 1) for doc in docs]
    full_report([Corpus("in", records)] * 2)
    to = rng.choice([name for name, writer in writing.WRITERS.items() if writer.write])
    "".join(writing.WRITERS[to].write(records, writing.target_for(to, None, scheme=None, notes=Notes())))
    return "documents"


@pytest.mark.parametrize(("name", "content"), FILES, ids=[name for name, _ in FILES])
def test_damaged_files(save, name, content):
    rng = random.Random(content)
    save("in Oslo", "a.txt")
    file = "a.ann" if name == "brat" else "b.data"
    assert list(reading.records(save(content, file), ReadOptions(), Notes()))
    seen = {outcome(save(damaged(content.encode() * 2, rng), file), name, rng) for _ in range(ROUNDS)}
    assert seen == {"documents", "error"}


@pytest.mark.parametrize("name", ROWS)
def test_json_with_values_of_the_wrong_kind(save, name):
    rng = random.Random(name)
    contents = ("\n".join(json.dumps(retyped(ROWS[name], rng)) for _ in range(2)) for _ in range(ROUNDS))
    assert {outcome(save(content), name, rng) for content in contents} == {"documents", "error"}


@pytest.mark.parametrize("name", [format.name for format in registry.FORMATS])
def test_each_reader_on_noise_and_on_the_other_formats(save, name):
    rng = random.Random(name)
    contents = [*(rng.randbytes(size) for size in range(10)), *(content for _, content in FILES)]
    assert "error" in {outcome(save(content), name, rng) for content in contents}
