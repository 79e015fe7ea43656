import json
from datetime import datetime

import pytest

from spanwise import Doc, Span, SpanwiseError, Time


def test_spans_come_in_text_order_with_their_text():
    doc = Doc("Oslo is cold", entities=[(8, 12, "FEEL"), {"start": 0, "end": 4, "label": "LOC"}], words=[])
    assert doc.entities == (Span(0, 4, "Oslo", "LOC"), Span(8, 12, "cold", "FEEL"))
    assert (doc.words, doc.times) == ((), None)


@pytest.mark.parametrize("meta", [{}, {"id": 7, "meta": {"a": 1}}, {"text": "mine", "id": 7}])
def test_json_round_trip(meta):
    time = Time(0, 2, "明天", "DATE", value="2025-03-13", begin=datetime(2025, 3, 13))
    doc = Doc(
        "明天见",
        times=[time],
        entities=[Span(2, 3, "见", "A", 0.5)],
        reference="2025-03-12T10:00+08:00",
        meta=meta,
    )
    row = json.loads(json.dumps(doc.to_dict()))
    assert "words" not in row
    assert row["text"] == "明天见"
    assert Doc.from_dict(row) == doc


@pytest.mark.parametrize(
    "span", [(0, 5), (2, 2), (-1, 2), (0.0, 2), (0,), (0, 2, 3), "ab", None, Span(0, 2, "sl"), {"start": 0}]
)
def test_a_bad_span_is_refused(span):
    with pytest.raises(SpanwiseError, match="entities: "):
        Doc("Oslo", entities=[span])
