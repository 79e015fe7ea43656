import re
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from spanwise import Doc, Time
from spanwise.display.colours import COLOURS, Palette
from spanwise.display.html import card, marked
from spanwise.display.markup import stylesheet, tag

MARKUP = "</mark><script>&'\""


def plain(element):
    """Its text, without the notes on its spans."""
    inner = ("" if child.tag == "small" else plain(child) for child in element)
    return (element.text or "") + "".join(
        text + (child.tail or "") for text, child in zip(inner, element, strict=True)
    )


def test_spans_nest_and_carry_their_scores_and_values():
    entities = [{"start": 0, "end": 4, "label": "ORG", "score": 0.912}, (0, 2, "LOC")]
    doc = Doc("浙江大学明天", entities=entities, times=[Time(4, 6, "明天", "DATE", value="2025-03-13")])
    outer, time = ElementTree.fromstring(card(doc)).find("p")
    assert ["".join(each.itertext()) for each in (outer, outer[0], time)] == [
        "浙江LOC大学ORG 0.91",
        "浙江LOC",
        "明天2025年3月13日（周四）",
    ]


@settings(derandomize=True, deadline=None, database=None)
@given(st.sets(st.tuples(st.integers(0, 17), st.integers(1, 17)), max_size=25))
def test_however_spans_overlap_the_text_is_whole_and_each_is_drawn_once(places):
    spans = {(start, min(start + length, len(MARKUP)), "A") for start, length in places}
    drawn = ElementTree.fromstring(card(Doc(MARKUP, entities=spans)))
    assert plain(drawn.find("p")) == MARKUP
    assert sorted((mark.get("title"), plain(mark)) for mark in drawn.iter("mark")) == sorted(
        (f"A {start}-{end}", MARKUP[start:end]) for start, end, _ in spans
    )


def test_a_span_that_reaches_out_of_an_excerpt_is_drawn_in_part():
    doc = Doc("abcdefgh", entities=[(0, 3, "A"), (4, 8, "B"), (5, 7, "C")])
    drawn = ElementTree.fromstring(tag("p", marked(doc.text, doc.entities, 2, 6)[0]))
    assert (plain(drawn), [*map(plain, drawn.iter("mark"))]) == ("cdef", ["c", "ef", "f"])


def test_labels_share_no_colour_until_all_are_taken():
    palette, labels = Palette(), [*"ABCDEFGHIJKLMNOPQ", "PER", "LOC", "ORG"]
    hues = dict(re.findall(r"\.(c\d+) { --hue: (#\w+)", stylesheet("spans")))
    assert len({hues[palette[label]] for label in labels}) == len(labels) == COLOURS
    assert palette["one more"] in hues


def test_nothing_of_a_users_becomes_markup_in_a_notebook():
    time = Time(1, 2, "/", MARKUP, value=MARKUP, mod=MARKUP, rrule=MARKUP)
    doc = Doc(
        MARKUP + "\ud83d\u202e",
        words=[(0, 9)],
        entities=[(0, 9, MARKUP)],
        times=[time],
        meta={MARKUP: MARKUP},
    )
    style, _, rest = doc._repr_html_().partition("</style>")
    assert ".spanwise mark" in style
    drawn = ElementTree.fromstring(rest.encode())
    assert not list(drawn.iter("script"))
    assert plain(drawn.find("p")) == MARKUP + r"\ud83d"
