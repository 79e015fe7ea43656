"""Our JSON Lines, CLUENER, CMeEE, spaCy, Hugging Face and SQuAD."""

import json
import unicodedata

import pytest

from spanwise import SpanwiseError, SpanwiseWarning, read

TEXT = "《林海的夏天》由林海执导"
ROWS = {
    "ours": {"text": TEXT, "entities": [{"start": 8, "end": 10, "text": "林海", "label": "PER"}]},
    "triples": {"text": TEXT, "entities": [[8, 10, "PER"]]},
    "data frame": {"Text": TEXT, "entities": [[8.0, "10", "PER"]]},
    "cluener": {"text": TEXT, "label": {"PER": {"林海": [[8, 9]]}}},
    "cmeee v1": {"text": TEXT, "entities": [{"start_idx": 8, "end_idx": 9, "type": "PER", "entity": "林海"}]},
    "cmeee v2": {
        "text": TEXT,
        "entities": [{"start_idx": 8, "end_idx": 10, "type": "PER", "entity": "林海"}],
    },
    "spacy": [TEXT, {"entities": [[8, 10, "PER"]]}],
    "huggingface": {"tokens": list(TEXT), "ner_tags": [*"OOOOOOOO", "B-PER", "I-PER", *"OO"]},
}
LAYOUTS = {
    "lines": lambda row: f"{json.dumps(row)}\n{json.dumps(row)}",
    "windows": lambda row: f"\ufeff\r\n{json.dumps(row)}\r\n\r\n{json.dumps(row)}\r\n\r\n",
    "array": lambda row: json.dumps([row, row]),
    "indented": lambda row: json.dumps([row, row], indent=2),
    "one after another": lambda row: json.dumps(row, indent=1) * 2,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", ROWS)
def test_the_second_mention_is_the_span(save, marked, name, layout):
    assert marked(read(save(LAYOUTS[layout](ROWS[name])))) == [(TEXT, [(8, 10, "PER")])] * 2


def test_the_older_cmeee_form(save, marked):
    with pytest.warns(SpanwiseWarning, match="line 1: an empty span"):
        docs = read(save("左肺炎症|||0    3    dis|||0    1    bod|||2    1    sym|||\n无|||\n"))
    assert marked(docs) == [("左肺炎症", [(0, 2, "bod"), (0, 4, "dis")]), ("无", [])]


def test_the_text_is_untouched_and_other_fields_are_kept(save):
    text = " 涨幅居前的有东海实业b27.45元\u2028\x85 "
    [doc] = read(save([{"id": 7, "text": text, "entities": [[7, 12, "ORG"]], "label": "up"}]))
    assert (doc.text, doc.entities[0].text, doc.meta) == (text, "东海实业b", {"id": 7, "label": "up"})


def test_edge_spaces_and_repeats_are_repaired_and_counted(save, marked):
    row = {"text": "in Oslo now", "entities": [[2, 8, "LOC"], [3, 7, "LOC"]]}
    with pytest.warns(SpanwiseWarning) as seen:
        assert marked(read(save([row, row]))) == [("in Oslo now", [(3, 7, "LOC")])] * 2
    assert [str(warning.message).split(": ")[1] for warning in seen] == [
        "white space was trimmed from a span's edge (2 times, first here)",
        "a repeated span was skipped (2 times, first here)",
    ]


@pytest.mark.parametrize("quoted", [True, False])
def test_accents_decomposed_after_labelling(save, quoted):
    span = {"start": 11, "end": 16, "label": "LOC"} | ({"text": "Malmö"} if quoted else {})
    text = unicodedata.normalize("NFD", "Zoé dîne à Malmö ce soir")
    with pytest.warns(SpanwiseWarning, match="a letter and its accent as one"):
        [doc] = read(save([{"text": text, "entities": [span]}]))
    assert (doc.text, doc.entities[0].text) == (text, "Malmo\u0308")


def test_decomposed_accents_with_their_own_offsets_are_left_alone(save):
    [doc] = read(save([{"text": "Zoe\u0301 in Oslo", "entities": [[0, 4, "PER"], [8, 12, "LOC"]]}]))
    assert [entity.text for entity in doc.entities] == ["Zoe\u0301", "Oslo"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "Oslo", "entities": [[0, 9, "LOC"]]}', "0 to 9 is not a span of a text of 4"),
        ('{"text": "Oslo", "entities": [{"start": 0, "end": 3, "text": "Oslo"}]}', "is 'Osl', not 'Oslo'"),
        ('{"text": "Oslo", "entities": [[0.5, 4, "LOC"]]}', "start should be a whole number"),
        ('{"text": null}', "should be a string"),
        ('{"body": "Oslo"}', r"only \['body'\].*--field"),
        ('{"text": "Oslo",', "not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(7),
)
def test_a_bad_row_is_named_or_skipped(save, line, message):
    good = json.dumps(ROWS["ours"])
    path = save(f"{good}\n\n{line}\n{good}\n")
    with pytest.raises(SpanwiseError, match=f"line 3: .*{message}"):
        read(path)
    with pytest.warns(SpanwiseWarning, match="line 3: a bad row was skipped"):
        assert len(read(path, on_error="skip")) == 2


def test_a_row_of_an_array_has_its_own_line(save):
    with pytest.raises(SpanwiseError, match="line 5: "):
        read(save(json.dumps([{"text": "a"}, {"text": 1}], indent=1)))


def test_integer_tags_are_never_guessed(save, marked):
    path = save([{"id": "0", "tokens": ["Oslo", "waits"], "pos_tags": [5, 9], "ner_tags": [1, 0]}])
    with pytest.raises(SpanwiseError, match="--tag-names"):
        read(path)
    with pytest.raises(SpanwiseError, match="the tag 1 has no name"):
        read(path, tag_names=["O"])
    assert marked(read(path, tag_names=["O", "B-LOC"])) == [("Oslo waits", [(0, 4, "LOC")])]


def test_parquet_names_its_tags_as_the_datasets_library_stores_them(tmp_path, marked):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    features = {"ner_tags": {"feature": {"names": ["O", "B-LOC"], "_type": "ClassLabel"}, "_type": "List"}}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    table = pyarrow.table({"tokens": [["Oslo", "waits"]], "ner_tags": [[1, 0]]}, metadata=metadata)
    parquet.write_table(table, tmp_path / "a.parquet")
    assert marked(read(tmp_path / "a.parquet")) == [("Oslo waits", [(0, 4, "LOC")])]


def test_parquet_without_its_extra(save, monkeypatch):
    monkeypatch.setattr("spanwise.errors.find_spec", lambda name: None)
    with pytest.raises(SpanwiseError, match="Install the parquet extra"):
        read(save(b"PAR1", "a.parquet"))


CONTEXT = "  Oslo is north of Rome, and Rome is old."


def test_squad_nested(save, marked):
    questions = [
        {"id": "a", "question": "What is old?", "answers": [{"text": "Rome", "answer_start": 29}] * 2},
        {"id": "b", "question": "Which is old?", "answers": [{"text": "Rome", "answer_start": 27}]},
        {"id": "c", "question": "Who came?", "answers": [], "is_impossible": True},
    ]
    content = {"data": [{"title": "Cities", "paragraphs": [{"context": CONTEXT, "qas": questions}]}]}
    written = json.dumps(content, indent=1)
    line = written[: written.index("Which")].count("\n") + 1
    with pytest.warns(SpanwiseWarning, match=f"line {line}: an answer was moved"):
        docs = read(save(written))
    assert marked(docs) == [(CONTEXT, [(29, 33, "ANSWER")])] * 2 + [(CONTEXT, [])]
    assert docs[0].meta == {"title": "Cities", "id": "a", "question": "What is old?"}


def test_a_question_whose_answer_is_lost_does_not_become_unanswerable(save, marked):
    rows = [
        {"context": CONTEXT, "question": "Where?", "answers": {"text": [answer], "answer_start": [2]}}
        for answer in ("Oslo", "Paris")
    ]
    with pytest.warns(SpanwiseWarning, match="line 2: an? (answer|question).* skipped"):
        assert marked(read(save(rows))) == [(CONTEXT, [(2, 6, "ANSWER")])]


def test_cmrc_in_its_own_keys(save, marked):
    context = "苏州有147座桥，苏州很美。"
    answers = {"哪里？": ["苏州", "苏州"], "几座？": [147.0, "147座"], "多高？": ["很高"]}
    questions = [
        {"query_id": f"Q{number}", "query_text": question, "answers": given}
        for number, (question, given) in enumerate(answers.items())
    ]
    content = json.dumps(
        [{"context_id": "C", "context_text": context, "qas": questions, "title": "桥"}], indent=1
    )
    with pytest.warns(SpanwiseWarning) as seen:
        docs = read(save(content))
    assert marked(docs) == [(context, [(0, 2, "ANSWER")]), (context, [(3, 6, "ANSWER"), (3, 7, "ANSWER")])]
    assert docs[1].meta == {"title": "桥", "id": "Q1", "question": "几座？"}
    assert "line 8: an answer with no start stands in several places" in str(seen[0].message)


def test_hugging_face_rows_with_words(save, marked):
    rows = [{"words": ["in", "Oslo"], "ner": ["O", "B-LOC"]}, {"words": [], "ner": []}]
    assert marked(read(save(rows))) == [("in Oslo", [(3, 7, "LOC")]), ("", [])]
    ours = [{"text": "Hi", "words": [[0, 2]], "tags": ["mail"]}, {"text": "", "words": [], "tags": ["chat"]}]
    assert [doc.meta for doc in read(save(ours))] == [{"tags": ["mail"]}, {"tags": ["chat"]}]
