import pytest

from spanwise.runtime.decoding import Found
from spanwise.runtime.readings import pooled, repeats


def test_the_best_of_overlapping_readings_gets_their_joint_probability():
    whole, part, apart = Found(0, 6, 0, 0.4), Found(0, 2, 1, 0.35), Found(6, 8, 1, 0.2)
    assert pooled([part, apart, whole], 8) == [(0, 6, 0, pytest.approx(0.61)), apart]


def test_parts_that_beat_the_whole_each_gain_from_it():
    kept = pooled([Found(0, 6, 0, 0.3), Found(0, 3, 0, 0.4), Found(3, 6, 0, 0.5)], 6)
    assert kept == [(3, 6, 0, pytest.approx(0.65)), (0, 3, 0, pytest.approx(0.58))]


def again(text, name, score=0.95, doubtful=()):
    first = Found(text.index(name), text.index(name) + len(name), 2, score)
    return [
        (span.start, text[span.start : span.end], span.label) for span in repeats(text, [first], doubtful)
    ]


def test_a_sure_name_is_found_again():
    assert again("Borex Ltd sued. Borex lost.", "Borex") == [(16, "Borex", 2)]
    assert again("青岚科技上市。看好青岚科技", "青岚科技") == [(9, "青岚科技", 2)]
    assert again("Borex Ltd sued. Borex lost.", "Borex", score=0.6) == []


@pytest.mark.parametrize("other", ["Borexia", "Borex.pdf", "a@Borex", "example.org/Borex", "borex"])
def test_part_of_a_word_or_an_address_is_no_mention(other):
    assert again(f"Borex wrote {other} today", "Borex") == []


def test_a_short_name_needs_the_models_doubt():
    text = "美的上市，完美的一天，美的涨停"
    assert again(text, "美的") == []
    assert again(text, "美的", doubtful=[Found(11, 13, 0, 0.05)]) == [(11, "美的", 2)]


def test_many_names_are_found_as_few_are():
    names = [f"Name{number:03}" for number in range(100)]
    text = " ".join([*names, "\ud800", *names])
    found = repeats(text, [Found(8 * number, 8 * number + 7, 0, 0.9) for number in range(100)], [])
    assert sorted(text[span.start : span.end] for span in found) == names
    assert min(span.start for span in found) == 802
