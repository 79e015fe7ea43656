"""The kernel's choice among candidate spans, beside the reference's."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spanwise.entities.bundled import bundled_tagger
from spanwise.kernel.spans import compiled_spans
from spanwise.runtime.calibration import Calibration
from spanwise.runtime.decoding import Found

# With so few characters, names often come again.
TEXTS = st.text("苏州市 A\ud800", min_size=12, max_size=30)
CANDIDATES = st.builds(
    lambda start, width, label, percent: Found(start, start + width, label, percent / 101),
    st.integers(0, 8),
    st.integers(1, 4),
    st.integers(0, 3),
    st.integers(0, 101),
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    TEXTS,
    st.lists(CANDIDATES, max_size=6),
    st.sampled_from([1, 1, 1, 30]),
    st.sampled_from([None, Calibration(0.8, 0.4)]),
    st.fixed_dictionaries({"pool": st.booleans(), "repeats": st.booleans()}),
)
def test_the_choice_is_the_references(text, candidates, times, calibration, choices):
    tagger, candidates = bundled_tagger("zh", 1), candidates * times
    recipe = tagger.recipe.model_copy(update={"head": tagger.recipe.head.model_copy(update=choices)})
    tagger = replace(tagger, recipe=recipe, calibration=calibration)
    assert tagger._spans([text], [candidates], 0.3) == [tagger._chosen(text, candidates, 0.3)]


@pytest.mark.parametrize(
    "row",
    [(0, 3, 0, 0.5), (-1, 1, 0, 0.5), (1, 1, 0, 0.5), (0, 1, 1, 0.5), (0, 1, 0, float("nan")), (0, 1), None],
)
def test_a_candidate_that_does_not_fit_is_refused(row):
    with pytest.raises(ValueError, match="candidates"):
        compiled_spans().of_candidates("苏州", [row], ("LOC",), True, (1, 0), 0, 0.85)
