from itertools import pairwise

import numpy as np
import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from spanwise.words.english import english_cuts


def pieces(text):
    return [text[start:end] for start, end in pairwise(np.flatnonzero(english_cuts(text)))]


# Words are apart by a space, or by a bar where the text has nothing between them.
@pytest.mark.parametrize(
    "marked",
    [
        "Hello|, world|!",
        "I|'m sure they|’ll say it is|n't|, ca|n't or WO|N'T|.",
        "We can|not go|, and I do|nt wan|na|.",
        "Ann|'s dog|, the girls|' cats|, the U.S.|'s role",
        "O'Neil came at five o'clock|.",
        "'|Tis '|s|' he said",
        "Dr. J. Lee of Acme Inc.|, Ph.D.|, e.g. at 5 p.m.",
        "No. 5 said no|.",
        "So did I|. Then it sat|.",
        "$|1,250.50 is 7.5% of it|, or .5 in the '90s",
        "At 10:30 on 3/4/2025 call 555-0100|.",
        "(|https://example.org/a?b=1|)|, a.b@example.org|.",
        "a well|-|known e-mail|--|and|/|or a co-op",
        "AT&T uses C++ and snake_case",
        "Wait|... what|?! :) 👍🏽|👍",
        "nai\u0308ve Zoë",
    ],
)
def test_words(marked):
    words = [piece for piece in pieces(marked.replace("|", "")) if piece != " "]
    assert words == marked.replace("|", " ").split()


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.lists(
        st.sampled_from([*"an't.-:)1@ \n\r\u0301\u200d😀\ud800", "can", "not", "Mr", "n't"]) | st.characters()
    ).map("".join)
)
def test_pieces_join_to_the_text_and_respect_spaces_and_graphemes(text):
    found = pieces(text)
    assert "".join(found) == text
    assert all(len(piece) == 1 or piece == "\r\n" for piece in found if any(map(str.isspace, piece)))
    cuts = english_cuts(text)
    for grapheme in regex.finditer(r"\X", text):
        if not any(map(str.isspace, grapheme[0])):
            assert not cuts[grapheme.start() + 1 : grapheme.end()].any()
