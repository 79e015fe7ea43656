"""With one package and one row, a layer is everywhere. `test_layers.py` runs this in a process of its own."""

import csv
import io
import json
import pickle
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest

import spanwise
from spanwise import Doc

TEXT = "Please STOP now"
SHOUT = {"start": 7, "end": 11, "text": "STOP", "label": "SHOUT", "loudness": 2.0}
DEFAULT_KEYS = ["text", "sentences", "words", "entities", "times"]
nlp = spanwise.load("en")


def test_a_call_that_does_not_name_it_is_unchanged():
    doc = nlp(TEXT)
    assert (list(doc.to_dict()), doc.shouts) == (DEFAULT_KEYS, None)
    assert doc.to_dict()["words"][0] == {"start": 0, "end": 6, "text": "Please"}
    assert nlp.layers == tuple(DEFAULT_KEYS[1:])


def test_also_and_only_name_it_and_what_it_needs_stays_out_of_the_doc():
    assert nlp(TEXT, only="shouts").to_dict() == {"text": TEXT, "shouts": [SHOUT]}
    doc, everything = (nlp(TEXT, also=also, reference="2025-03-12") for also in (["case", "shouts"], "all"))
    assert everything.to_dict().items() >= doc.to_dict().items()
    assert list(doc.to_dict()) == [*DEFAULT_KEYS, "shouts"]
    assert [word.case for word in doc.words] == ["other", "upper", "other"]
    assert replace(doc, words=None).shouts[0].loudness == Decimal(2)
    assert pickle.loads(pickle.dumps(doc)) == doc


@pytest.mark.parametrize("format", ["jsonl", "csv", "csv-spans"])
def test_it_goes_through_files(tmp_path, format):
    only = ["entities", "shouts"] + ["case"] * (format != "csv-spans")
    doc = nlp(Doc(TEXT, meta={"id": "7"}), only=only)
    path = tmp_path / f"out.{format.partition('-')[0]}"
    spanwise.write([doc], path, format=format)
    assert spanwise.read(path) == [doc]


@pytest.mark.parametrize("own", [3, "many", [[0, 6]], [{"start": 0, "end": 6, "by": "Al"}], None])
def test_a_field_of_the_users_own_with_its_name_passes_through(run, own):
    row = {"text": TEXT, "shouts": own, "case": "A-17"}
    assert Doc.from_dict(row).meta == {"shouts": own, "case": "A-17"}
    command = "analyze", "--from", "jsonl", "--only", "sentences"
    assert json.loads(run(*command, stdin=json.dumps(row)).out).items() > row.items()
    both = json.loads(run(*command, "--also", "shouts", stdin=json.dumps(row)).out)
    assert (both["shouts"], Doc.from_dict(both).meta) == ([SHOUT], {"shouts": own, "case": "A-17"})


def test_a_column_of_the_users_own_with_its_name_passes_through(run):
    Path("in.csv").write_text(f"text,shouts,case\n{TEXT},[],A-17\n")
    [row] = csv.DictReader(io.StringIO(run("analyze", "in.csv", "--to", "csv").out))
    assert (row["shouts"], row["case"]) == ("[]", "A-17")
    [row] = csv.DictReader(io.StringIO(run("analyze", "in.csv", "--to", "csv", "--also", "all").out))
    assert (row["input shouts"], row["case"], json.loads(row["shouts"])) == ("[]", "A-17", [SHOUT])


def test_the_pictures_show_it(run):
    view = run("analyze", "--text", TEXT, "--also", "all", "--to", "view").out
    assert "  shouts    STOP  SHOUT  2\n" in view
    assert "STOP/upper" in view
    assert "<dt>Shouts</dt>" in nlp(TEXT, also="shouts")._repr_html_()


def test_the_service_offers_and_describes_it():
    from fastapi.testclient import TestClient

    from spanwise.server.app import App
    from spanwise.server.gate import Gate
    from spanwise.server.service import Service

    client = TestClient(App(Service(nlp, None, Gate(1000, 4, None))))
    reply = client.post("/analyze", json={"texts": [TEXT], "only": [], "also": ["shouts"]})
    assert reply.json() == {"docs": [{"text": TEXT, "shouts": [SHOUT]}]}
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert schemas["Doc"]["properties"]["shouts"]["items"] == {"$ref": "#/components/schemas/Shout"}
    assert {"type": "number"} in schemas["Shout"]["properties"]["loudness"]["anyOf"]


def test_spacy_gets_its_spans():
    import spacy

    language = spacy.blank("en")
    language.add_pipe("spanwise", config={"options": {"also": ["shouts"]}})
    doc = language(TEXT)
    assert [span._.spanwise for span in doc.spans["shouts"]] == [SHOUT]


def test_it_is_scored():
    words = [{"start": 0, "end": 6, "case": "upper"}, {"start": 7, "end": 11, "case": "upper"}]
    gold = [Doc(TEXT, shouts=[(0, 6, "SHOUT"), (7, 11, "SHOUT")], words=words)]
    scores = spanwise.evaluate(nlp, gold, only="shouts")
    assert (scores["precision"], scores["recall"]) == (1, 0.5)
    assert spanwise.evaluate(nlp, gold, only="case")["labels"]["upper"]["recall"] == 0.5


def test_a_doc_that_was_pickled_before_it_existed_lacks_it():
    doc = pickle.loads((Path(__file__).parent.parent / "release/0.1.0/doc.pickle").read_bytes())
    assert (doc.shouts, doc.meta) == (None, {"id": 7})
