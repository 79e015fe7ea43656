"""Folding, tokens and windows."""

import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from spanwise.text.folding import fold, folding_table
from spanwise.text.graphemes import GRAPHEME
from spanwise.text.tokens import tokenise
from spanwise.text.windows import overlap_for, windows

ANY_TEXT = st.text(st.characters(exclude_categories=()) | st.sampled_from("a1., \n\u0301中"))
seeded = settings(derandomize=True, deadline=None, database=None)


def test_width_case_digits_and_script_fold():
    assert fold("Ａb\u3000９5臺灣İß", folding_table(case=True, digits=True, script=True)) == "ab 00台湾iß"
    assert fold("Ａb\u3000９5臺灣", folding_table(case=False, digits=False, script=False)) == "Ab 95臺灣"


@seeded
@given(ANY_TEXT)
def test_folding_keeps_offsets(text):
    table = folding_table(case=True, digits=True, script=True)
    assert list(fold(text, table)) == [fold(character, table) for character in text]


def test_a_span_may_end_at_any_punctuation():
    assert tokenise("Oslo's IL-2 costs 1,200.5 in Cafe\u0301茶").items == [
        "Oslo", "'", "s", "IL", "-", "2", "costs", "1,200.5", "in", "Cafe\u0301", "茶",
    ]  # fmt: skip


@seeded
@given(ANY_TEXT)
def test_tokens_hold_all_but_the_white_space(text):
    units = tokenise(text)
    assert "".join("".join(units.items).split()) == "".join(text.split())
    for number, token in enumerate(units.items):
        start, end = units.offsets(number, number + 1)
        assert text[start:end] == token
        assert units.locate(start, end) == (number, number + 1)


@seeded
@given(st.text(st.characters(max_codepoint=127) | st.sampled_from("a1.,\r\n\x1c")))
def test_ascii_has_the_same_tokens_alone_as_in_other_text(text):
    assert [*tokenise(text).items, "é"] == tokenise(f"{text} é").items


@seeded
@given(st.integers(0, 400), st.integers(32, 70), st.integers(1, 12))
def test_one_window_owns_each_start_and_holds_its_widest_span(length, size, width):
    parts = windows(length, size=size, overlap=overlap_for(width))
    assert all(part.stop - part.start <= size for part in parts)
    for start in range(length):
        [owner] = [part for part in parts if part.own_start <= start < part.own_stop]
        assert owner.start <= start
        assert min(start + width, length) <= owner.stop


@seeded
@given(st.text(st.sampled_from("🇳🇴🇨a \r\n\u0301\u200d\u0903\u0600\ufe0f👩🏽각"), max_size=12))
def test_the_pattern_for_graphemes_is_unicodes(text):
    assert regex.findall(GRAPHEME, text) == regex.findall(r"\X", text)


def test_a_long_run_of_flags_is_read_in_one_pass():
    """With \\X alone this takes many minutes."""
    assert tokenise("🇳🇴" * 300_000).items == ["🇳🇴"] * 300_000
