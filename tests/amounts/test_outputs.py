"""Amounts reach every file, picture and interface with their exact values."""

import csv
import io
import json
import pickle
import re
from decimal import Decimal
from pathlib import Path

import pytest

import spanwise
from spanwise import Doc, SpanwiseError
from spanwise.display.details import meaning_of
from spanwise.server import schemas

TEXT = "It lost -$0.10 a share, 12.5% of €1.7 billion, on about 3 to 5 tonnes."
VALUES = [Decimal("-0.1"), Decimal("12.5"), 1_700_000_000, 3]


def analyzed(text=TEXT):
    return spanwise.analyze(text, only=["amounts"])


def test_the_layer_comes_only_when_asked_for():
    assert "amounts" not in spanwise.analyze(TEXT, only=["times"]).to_dict()
    assert [each.value for each in spanwise.analyze(TEXT, only=["times"], also=["amounts"]).amounts] == VALUES


def test_json_holds_exact_numbers(run):
    line = run("analyze", "--only", "amounts", stdin=TEXT).out
    assert re.findall(r'"value": ?([^,]*)', line) == ["-0.1", "12.5", "1700000000", "3"]
    assert Doc.from_dict(json.loads(line)).amounts == analyzed().amounts


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_a_file_gives_back_the_same_decimals(tmp_path, suffix):
    doc = analyzed(
        f"{TEXT} Then 0.123456789012345678 ETH, $9,007,199,254,740,993, 1e30 kg and a third of it."
    )
    assert len(doc.amounts) == 8
    spanwise.write([doc], tmp_path / f"out.{suffix}")
    [back] = spanwise.read(tmp_path / f"out.{suffix}")
    assert back.amounts == doc.amounts == pickle.loads(pickle.dumps(doc)).amounts
    assert {type(each.value) for each in back.amounts} == {Decimal}


def test_a_spreadsheet_gets_plain_numbers(run):
    rows = csv.DictReader(
        io.StringIO(run("analyze", "--only", "amounts", "--to", "csv-spans", stdin=TEXT).out)
    )
    assert [(row["value"], row["high"], row["unit"]) for row in rows] == [
        ("-0.1", "", "USD"),
        ("12.5", "", "%"),
        ("1700000000", "", "EUR"),
        ("3", "5", "t"),
    ]


def test_the_pictures_show_the_value(run):
    assert meaning_of(analyzed().amounts[-1])[0] == "3 to 5 t APPROX"
    for view in ("html", "view"):
        assert "1,700,000,000 EUR" in run("analyze", "--only", "amounts", "--to", view, stdin=TEXT).out


def test_the_service_gives_what_its_schema_says(serving):
    with serving() as served:
        reply = served.client.post("/analyze", json={"texts": [TEXT], "only": ["amounts"]})
        described = served.client.get("/openapi.json").json()["components"]["schemas"]["Amount"]
    assert {"type": "number"} in described["properties"]["value"]["anyOf"]
    assert [each["value"] for each in reply.json(parse_float=Decimal)["docs"][0]["amounts"]] == VALUES
    assert schemas.Docs.model_validate_json(reply.text, strict=True).docs[0].amounts[-1].high == 5


def test_spacy_gets_them_and_can_store_them():
    spacy = pytest.importorskip("spacy")
    import spanwise.spacy_component  # noqa: F401

    nlp = spacy.blank("en")
    nlp.add_pipe("spanwise", config={"options": {"only": ["amounts"]}})
    doc = spacy.tokens.Doc(nlp.vocab).from_bytes(nlp("We paid €1.7 billion for 1e30 kg.").to_bytes())
    assert [(span.label_, span._.spanwise["value"]) for span in doc.spans["amounts"]] == [
        ("MONEY", 1_700_000_000),
        ("QUANTITY", 1e30),
    ]


@pytest.mark.parametrize("own", [[3, 5], "12 apples", [{"start": 0, "end": 1, "value": "lots"}]])
def test_a_users_own_amounts_pass_through(own):
    assert Doc.from_dict({"text": "abc", "amounts": own}).meta == {"amounts": own}


@pytest.mark.parametrize("value", ["lots", float("nan"), "1e999999", True])
def test_a_value_must_be_a_number(value):
    with pytest.raises(SpanwiseError, match=r"is not a number\. Give a value"):
        Doc("abc", amounts=[{"start": 0, "end": 1, "value": value}])


def test_the_worked_example_writes_the_table_that_it_shows(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "amounts.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    [shown] = re.findall(r"```csv\n(.*?)```", page, re.DOTALL)
    assert Path("contracts.csv").read_text("utf-8-sig") == shown
